/* A subbox is filled in slabs along its slowest field. Whether threads help, and along which field,
   depends on where the moves lead and on what else the cores are doing, so it is found by trial.

   A fill also meets states that play cannot reach. Their errors are dropped, and since their rules
   may even run for ever, it has a deadline. */
#include "native/fill/fill.h"

#include <math.h>

enum {
  FREE_MISSES = 1024,
  CELLS_PER_POLL = 1024,
  FIRST_SLAB_CELLS = 1024,
  MOST_LOST_TRIALS = 6, /* each doubles the wait for the next */
  MOST_NEIGHBOUR_GROWTH = 4
};

static const double SLAB_SECONDS = 4e-3;
static const double GRACE_SECONDS = 0.1;
static const double WORTH_OF_THREADS = 1.15; /* the least gain for which to keep more cores busy */

struct fill {
  struct filler *filler;
  struct context *context;
  struct subbox slab;
  struct line line; /* its key is the next to solve */
  struct fill_report report;
  double deadline;
  bool is_slab_done, has_given_up;
};

static void check_time(struct fill *fill) {
  fill->context->progress = (struct progress){"states", fill->slab.table->count, 0};
  context_poll(fill->context);
  fill->has_given_up |= clock_seconds() > fill->deadline;
}

static void pass_state(struct fill *fill, bool missed) {
  fill->report.visited++;
  fill->report.missed += missed;
  fill->is_slab_done = !subbox_advance(&fill->slab, &fill->line.key);
  uint64_t excused = fill->slab.wedge.is_narrow ? 0 : fill->report.visited / 2;
  fill->has_given_up |= fill->report.missed > FREE_MISSES + excused;
}

/* Stops early where another game's box is too small. */
static void solve_states(void *data) {
  struct fill *fill = data;
  struct line *line = &fill->line;
  unsigned fastest = fill->slab.order.fields[fill->slab.order.count - 1];
  for (uint64_t checked = fill->report.visited; !fill->is_slab_done && !fill->has_given_up;) {
    uint64_t first = subbox_steps(&fill->slab, line->key, fastest);
    bool solved = solve_stretch(&fill->filler->solver, &fill->slab, line);
    fill->report.visited += subbox_steps(&fill->slab, line->key, fastest) - first;
    if (line->outside.ruleset) return;
    pass_state(fill, !solved);
    if (fill->report.visited - checked < CELLS_PER_POLL) continue;
    check_time(fill);
    checked = fill->report.visited;
  }
}

static double box_volume_round(const struct table *table, uint64_t key) {
  struct subbox box = {.table = table};
  for (unsigned field = 0; table->cells && field < table->fields; field++)
    box.high[field] = table->extents[field] - 1;
  subbox_widen(&box, key);
  return subbox_volume(&box);
}

static bool cover_neighbour(const struct fill *fill, struct state state) {
  struct table *table = &state.ruleset->values;
  return table_key_has_fields(table, state.key) &&
         box_volume_round(table, state.key) <=
             MOST_NEIGHBOUR_GROWTH * box_volume_round(fill->slab.table, 0) &&
         table_cover(fill->context, table, state.key);
}

/* An attempt that fails after some progress may just have used up its steps. */
static void solve_alone(struct fill *fill) {
  struct native_host *host = fill->filler->solver.host;
  fill->line = (struct line){.key = subbox_first(&fill->slab)};
  for (fill->is_slab_done = false; !fill->is_slab_done && !fill->has_given_up; check_time(fill)) {
    uint64_t first = fill->line.key;
    bool is_stuck =
        !host->attempt(host, SPECULATIVE_STEPS, solve_states, fill) && fill->line.key == first;
    struct state outside = fill->line.outside;
    fill->line.outside.ruleset = NULL;
    if (is_stuck || (outside.ruleset && !cover_neighbour(fill, outside))) pass_state(fill, true);
  }
}

static void solve_slab(struct fill *fill, enum sharing sharing) {
  struct filler *filler = fill->filler;
  unsigned field = fill->slab.order.fields[sharing == SHARING_SECOND];
  if (sharing != SHARING_NONE && optimisation_fires(fill->context, OPTIMISATION_BANDS) &&
      solve_in_bands(filler->workers, &filler->solver, &fill->slab, field)) {
    fill->report.visited += (uint64_t)subbox_volume(&fill->slab);
    check_time(fill);
  } else {
    solve_alone(fill);
  }
}

static enum sharing choose_sharing(struct filler *filler, const struct subbox *subbox) {
  if (!filler->solver.traits.is_shareable || filler->rate <= 0 ||
      !optimisation_is_on(filler->solver.host->runtime->context, OPTIMISATION_BANDS) ||
      !thread_pool_would_share(&filler->workers->pool, UINT64_MAX))
    return SHARING_NONE;
  if (filler->slabs_to_trial) {
    filler->slabs_to_trial--;
    return filler->sharing;
  }
  do filler->tried = (filler->tried + 1) % SHARING_COUNT;
  while (filler->tried == filler->sharing ||
         (filler->tried == SHARING_SECOND && subbox->order.count < 2));
  return filler->tried;
}

static double merit_of(enum sharing sharing, double rate) {
  return sharing == SHARING_NONE ? rate * WORTH_OF_THREADS : rate;
}

static void note_rate(struct filler *filler, enum sharing sharing, double rate) {
  if (sharing != filler->sharing) {
    bool has_won = merit_of(sharing, rate) > merit_of(filler->sharing, filler->rate);
    filler->lost_trials =
        has_won ? 0 : filler->lost_trials + (filler->lost_trials < MOST_LOST_TRIALS);
    filler->slabs_to_trial = 1U << filler->lost_trials;
    if (!has_won) return;
    filler->sharing = sharing;
  }
  filler->rate = rate;
}

/* A band trails the one before by up to a plane, so threads need a few planes each. */
static uint64_t slab_depth(const struct filler *filler, const struct subbox *subbox,
                           enum sharing sharing) {
  double side = (double)subbox_side(subbox, subbox->order.fields[0]);
  double cells = filler->rate > 0 ? filler->rate * SLAB_SECONDS : FIRST_SLAB_CELLS;
  double fewest = sharing == SHARING_NONE ? 1 : 2 * (double)filler->workers->pool.size;
  return (uint64_t)fmin(fmax(cells * side / subbox_volume(subbox), fewest), side);
}

static void lift_deadline(void *host) { ((struct native_host *)host)->deadline = 0; }

struct fill_report fill_subbox(struct filler *filler, const struct subbox *subbox,
                               double deadline) {
  assert(subbox->table == &filler->solver.ruleset->values &&
         subbox->order.count == subbox->table->fields);
  struct native_host *host = filler->solver.host;
  struct table *table = &filler->solver.ruleset->values;
  struct fill fill = {.filler = filler, .context = host->runtime->context, .deadline = deadline};
  if (!table_cover(fill.context, table, subbox_corner(subbox))) return fill.report;
  if (filler->solver.traits.mirrored && !mirrors_of(table))
    mirrors_make(fill.context, table, filler->solver.traits.mirrored);
  struct cleanup cleanup;
  cleanup_push(fill.context, &cleanup, lift_deadline, host);
  host->deadline = deadline + GRACE_SECONDS;
  unsigned slowest = subbox->order.fields[0];
  for (uint64_t at = 0; at < subbox_side(subbox, slowest) && !fill.has_given_up;
       at += subbox_side(&fill.slab, slowest)) {
    enum sharing sharing = choose_sharing(filler, subbox);
    uint64_t depth = slab_depth(filler, subbox, sharing);
    bool is_last = subbox_side(subbox, slowest) - at < depth + depth / 2;
    fill.slab = subbox_slice(subbox, slowest, at, is_last ? UINT64_MAX : depth);
    double start = clock_seconds();
    solve_slab(&fill, sharing);
    note_rate(filler, sharing, subbox_volume(&fill.slab) / (clock_seconds() - start + 1e-6));
  }
  cleanup_finish(fill.context);
  fill.report.finished = !fill.has_given_up;
  return fill.report;
}
