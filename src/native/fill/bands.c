#include "native/fill/bands.h"

#include "base/order.h"

#include <setjmp.h>

enum { LONGEST_STRETCH = 1024, BANDS_PER_THREAD = 4, MOST_BANDS = 63 };

/* A thread that tried again at once would keep taking cache lines from the one that it trails. */
static const double WAIT_SECONDS = 10e-6;

struct job {
  const struct fused_solver *solver;
  const struct region *region;
  struct desk *desks;
  unsigned field, band_count;
  atomic_uint next_band;
  atomic_uint_fast64_t finished; /* a bit for each band */
  atomic_bool abandoned;
};

bool solve_stretch(const struct fused_solver *solver, const struct region *region,
                   struct line *line) {
  unsigned field = region->order.fields[region->order.count - 1];
  uint64_t at = region_steps(region, line->key, field);
  struct stretch wanted = region_stretch(region, line->key, field);
  line->unit = region_unit(region, field);
  if (at >= wanted.end) {
    line->key += (region_side(region, field) - 1 - at) * line->unit;
    return true;
  }
  uint64_t start = greater(at, wanted.start);
  line->key += (start - at) * line->unit;
  line->last = line->key + (lesser(wanted.end - start, LONGEST_STRETCH) - 1) * line->unit;
  return solver->fused(solver->ruleset, solver->arguments, line->key, line) != FUSED_MISS;
}

static bool leads(struct job *job, unsigned band) {
  uint64_t earlier = (UINT64_C(1) << band) - 1;
  return (atomic_load(&job->finished) & earlier) == earlier;
}

static void wait_a_little(void) {
  double end = clock_seconds() + WAIT_SECONDS;
  do thread_yield();
  while (clock_seconds() < end);
}

/* Even the leading band misses once when a later one brings in a new bit of a nimber. */
static bool solve_band(struct job *job, unsigned band, struct line *line) {
  uint64_t side = region_side(job->region, job->field);
  uint64_t start = side * band / job->band_count;
  uint64_t end = side * (band + 1) / job->band_count;
  struct region region = region_slice(job->region, job->field, start, end - start);
  line->key = region_first(&region);
  for (unsigned misses_in_lead = 0; !atomic_load(&job->abandoned);) {
    bool is_leading = leads(job, band);
    if (solve_stretch(job->solver, &region, line)) {
      if (!region_advance(&region, &line->key)) return true;
      misses_in_lead = 0;
    } else if (!is_leading) {
      wait_a_little();
    } else if (++misses_in_lead > 1) {
      break;
    }
    native_poll(line->host, 0, 0);
  }
  return false;
}

static bool solve_bands(struct job *job, struct line line) {
  for (;;) {
    unsigned band = atomic_fetch_add(&job->next_band, 1);
    if (band >= job->band_count) return true;
    if (!solve_band(job, band, &line)) return false;
    atomic_fetch_or(&job->finished, UINT64_C(1) << band);
  }
}

static void work_at_desk(void *data, unsigned index) {
  struct job *job = data;
  jmp_buf escape;
  struct native_host host = *job->solver->host;
  host.escape = &escape;
  if (setjmp(escape) == 0) {
    if (solve_bands(job, (struct line){.host = &host, .desk = &job->desks[index]})) return;
  }
  atomic_store(&job->abandoned, true);
}

bool solve_in_bands(struct workshop *workshop, const struct fused_solver *solver,
                    const struct region *region, unsigned field) {
  struct context *context = solver->host->runtime->context;
  unsigned threads = workshop->pool.size;
  if (!workshop->desks) {
    if (memory_available(context) / 4 < threads * sizeof(struct desk)) return false;
    workshop->desks = memory_allocate(context, threads, sizeof(struct desk));
  }
  size_t bands =
      lesser(lesser((size_t)threads * BANDS_PER_THREAD, MOST_BANDS), region_side(region, field));
  struct job job = {.solver = solver,
                    .region = region,
                    .desks = workshop->desks,
                    .field = field,
                    .band_count = (unsigned)bands};
  thread_pool_run(&workshop->pool, UINT64_MAX, threads, work_at_desk, &job);
  for (unsigned i = 0; i < threads; i++) {
    solver->ruleset->values.count += workshop->desks[i].count;
    workshop->desks[i].count = 0;
  }
  return !atomic_load(&job.abandoned);
}

void workshop_free(struct context *context, struct workshop *workshop) {
  thread_pool_stop(&workshop->pool);
  memory_free(context, workshop->desks);
}
