#include "native/fill/bands.h"

#include "base/order.h"

#include <setjmp.h>

enum { LONGEST_STRETCH = 1024, BANDS_PER_THREAD = 4, MOST_BANDS = 63 };

/* A thread that tried again at once would keep taking cache lines from the one that it trails. */
static const double WAIT_SECONDS = 10e-6;

struct job {
  const struct fused_solver *solver;
  const struct subbox *subbox;
  struct scratch *scratches;
  unsigned field, band_count;
  atomic_uint next_band;
  atomic_uint_fast64_t finished; /* a bit for each band */
  atomic_bool abandoned;
};

bool solve_stretch(const struct fused_solver *solver, const struct subbox *subbox,
                   struct line *line) {
  unsigned field = subbox->order.fields[subbox->order.count - 1];
  uint64_t at = subbox_steps(subbox, line->key, field);
  struct stretch wanted = subbox_stretch(subbox, line->key, field);
  line->unit = subbox_unit(subbox, field);
  if (at >= wanted.end) {
    line->key += (subbox_side(subbox, field) - 1 - at) * line->unit;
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
  uint64_t side = subbox_side(job->subbox, job->field);
  uint64_t start = side * band / job->band_count;
  uint64_t end = side * (band + 1) / job->band_count;
  struct subbox subbox = subbox_slice(job->subbox, job->field, start, end - start);
  line->key = subbox_first(&subbox);
  for (unsigned misses_in_lead = 0; !atomic_load(&job->abandoned);) {
    bool is_leading = leads(job, band);
    if (solve_stretch(job->solver, &subbox, line)) {
      if (!subbox_advance(&subbox, &line->key)) return true;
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

static void run_worker(void *data, unsigned index) {
  struct job *job = data;
  jmp_buf escape;
  struct native_host host = *job->solver->host;
  host.escape = &escape;
  if (setjmp(escape) == 0) {
    if (solve_bands(job, (struct line){.host = &host, .scratch = &job->scratches[index]})) return;
  }
  atomic_store(&job->abandoned, true);
}

bool solve_in_bands(struct workers *workers, const struct fused_solver *solver,
                    const struct subbox *subbox, unsigned field) {
  assert(solver->traits.is_shareable && !solver->host->escape);
  struct context *context = solver->host->runtime->context;
  unsigned threads = workers->pool.size;
  if (!workers->scratches) {
    if (memory_available(context) / 4 < threads * sizeof(struct scratch)) return false;
    workers->scratches = memory_allocate(context, threads, sizeof(struct scratch));
  }
  size_t bands =
      lesser(lesser((size_t)threads * BANDS_PER_THREAD, MOST_BANDS), subbox_side(subbox, field));
  struct job job = {.solver = solver,
                    .subbox = subbox,
                    .scratches = workers->scratches,
                    .field = field,
                    .band_count = (unsigned)bands};
  thread_pool_run(&workers->pool, UINT64_MAX, threads, run_worker, &job);
  for (unsigned i = 0; i < threads; i++) {
    solver->ruleset->values.count += workers->scratches[i].count;
    workers->scratches[i].count = 0;
  }
  return !atomic_load(&job.abandoned);
}

void workers_free(struct context *context, struct workers *workers) {
  thread_pool_stop(&workers->pool);
  memory_free(context, workers->scratches);
}
