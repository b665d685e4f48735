/* Everything here is a guess about time, never about values: the fused function stores a value only
   when all of a state's options are solved, in whatever order it is called. */
#include "native/fill/sweep.h"

enum {
  FREE_CELLS = 1 << 23,
  MOST_LEAKING_FIELDS = 3,
  FIRST_REVIEW = 64, /* misses */
  DENSITY_PROBES = 256,
  SPARSEST = 12,   /* play must reach one cell in this many, below a state that it has solved */
  PATIENCE = 32,   /* sweeps may take this many times as long as the search has */
  MOST_GROWTH = 4, /* of a box, to take in the options of its corner */
  SAMPLE_STEPS = 1 << 24, /* of the evaluator, for states that play has reached */
  MOST_FAILURES = 4
};

static const double GRACE_SECONDS = 0.1;

struct sweep {
  struct sweeper *sweeper;
  struct filler *filler;
  struct table *table;
  struct context *context;
  struct options options; /* of the samples */
  size_t option_ends[SWEEP_SAMPLES];
  struct order order;
  bool leaks; /* however the box is widened, some option lies outside */
};

/* Sample i is renewed at every 2 ** i questions. */
static size_t sample_count(const struct sweeper *sweeper) {
  size_t count = bit_length(sweeper->questions);
  return count < SWEEP_SAMPLES ? count : SWEEP_SAMPLES;
}

static void expand_samples(void *data) {
  struct sweep *sweep = data;
  struct ruleset *ruleset = sweep->filler->solver.ruleset;
  for (size_t i = 0; i < sample_count(sweep->sweeper); i++) {
    uint64_t key = sweep->sweeper->samples[i];
    if (!ruleset->reduce || !ruleset->reduce(ruleset, key, &sweep->options))
      ruleset->expand(ruleset, key, &sweep->options);
    sweep->option_ends[i] = sweep->options.parts.count;
  }
}

static bool comes_after(const struct table *table, const struct order *order, uint64_t key,
                        uint64_t other) {
  for (unsigned i = 0; i < order->count; i++) {
    uint64_t mine = table_field(table, key, order->fields[i]);
    uint64_t theirs = table_field(table, other, order->fields[i]);
    if (mine != theirs) return (mine > theirs) != order_descends(order, order->fields[i]);
  }
  return false;
}

static bool is_own(const struct sweep *sweep, struct state part) {
  return part.ruleset == sweep->filler->solver.ruleset;
}

static bool suits_samples(const struct sweep *sweep, const struct order *order) {
  for (size_t i = 0, at = 0; i < sample_count(sweep->sweeper); i++)
    for (; at < sweep->option_ends[i]; at++) {
      struct state part = sweep->options.parts.items[at];
      if (is_own(sweep, part) &&
          comes_after(sweep->table, order, part.key, sweep->sweeper->samples[i]))
        return false;
    }
  return true;
}

/* Prefers the table's own order. */
static bool extend_order(struct sweep *sweep, unsigned *used) {
  for (unsigned descends = 0; descends < 2; descends++)
    for (unsigned field = 0; field < sweep->table->fields; field++) {
      struct order order = sweep->order;
      order.fields[order.count++] = field;
      order.descending |= descends << field;
      if ((*used >> field & 1) || !suits_samples(sweep, &order)) continue;
      sweep->order = order;
      *used |= 1U << field;
      return true;
    }
  return false;
}

static bool find_order(struct sweep *sweep) {
  struct native_host *host = sweep->filler->solver.host;
  bool found = host->attempt(host, SAMPLE_STEPS, expand_samples, sweep);
  for (unsigned used = 0; found && sweep->order.count < sweep->table->fields;)
    found = extend_order(sweep, &used);
  return found;
}

/* Play often keeps one field below another, as with sorted heaps or the ends of an interval. */
static struct wedge wedge_of_samples(const struct sweep *sweep) {
  struct wedge wedge = wedge_of_diagonal(sweep->table);
  for (size_t at = 0; wedge.is_narrow && at < sweep->options.parts.count; at++) {
    struct state part = sweep->options.parts.items[at];
    if (is_own(sweep, part) && table_key_has_fields(sweep->table, part.key))
      wedge_widen(&wedge, sweep->table, part.key);
  }
  for (size_t i = 0; i < sample_count(sweep->sweeper); i++)
    wedge_widen(&wedge, sweep->table, sweep->sweeper->samples[i]);
  return wedge;
}

/* How far the field lies from where the sweep starts. It is its own inverse. */
static uint64_t from_start(const struct sweep *sweep, unsigned field, uint64_t at) {
  uint64_t corner = sweep->sweeper->box.high[field];
  if (!order_descends(&sweep->order, field)) return at;
  return at < corner ? corner - at : 0;
}

static uint64_t side_below(const struct sweep *sweep, uint64_t key, unsigned field) {
  return from_start(sweep, field, table_field(sweep->table, key, field)) + 1;
}

static double volume_below(const struct sweep *sweep, uint64_t key) {
  double volume = 1;
  for (unsigned field = 0; field < sweep->table->fields; field++)
    volume *= (double)side_below(sweep, key, field);
  return volume;
}

static bool is_dense_below(const struct sweep *sweep, uint64_t key) {
  uint64_t random = key;
  unsigned known = 0;
  for (unsigned probe = 0; probe < DENSITY_PROBES; probe++) {
    uint64_t point = 0;
    for (unsigned field = 0; field < sweep->table->fields; field++) {
      uint64_t at = (hash_word(++random) >> 16) % side_below(sweep, key, field);
      point |= from_start(sweep, field, at) << table_field_shift(sweep->table, field);
    }
    known += table_get(sweep->table, point) != ENTRY_UNKNOWN;
  }
  return known >= DENSITY_PROBES / SPARSEST;
}

/* All that a solved state leads to is in the table, so the largest one shows how full play leaves a
   box. A search that has solved nothing yet is still descending, and counts as dense. */
static bool seems_dense(const struct sweep *sweep) {
  const uint64_t *witness = NULL;
  for (size_t i = 0; i < sample_count(sweep->sweeper); i++) {
    const uint64_t *key = &sweep->sweeper->samples[i];
    if (table_get(sweep->table, *key) < ENTRY_NIMBER) continue;
    if (!witness || volume_below(sweep, *key) > volume_below(sweep, *witness)) witness = key;
  }
  return !witness || is_dense_below(sweep, *witness);
}

/* A move may raise a field past all that the search has met, and one option outside the box spoils
   every state that leads to it. The corner's own options show how far that goes. */
static void widen_by_options(void *data) {
  struct sweep *sweep = data;
  struct sweeper *sweeper = sweep->sweeper;
  struct ruleset *ruleset = sweep->filler->solver.ruleset;
  double most = MOST_GROWTH * subbox_volume(&sweeper->box);
  for (int round = 0; round < MOST_GROWTH; round++) {
    struct subbox box = sweeper->box;
    options_truncate(&sweep->options, 0);
    ruleset->expand(ruleset, subbox_corner(&box), &sweep->options);
    for (size_t at = 0; at < sweep->options.parts.count; at++) {
      struct state part = sweep->options.parts.items[at];
      if (is_own(sweep, part) && table_key_has_fields(sweep->table, part.key))
        subbox_widen(&box, part.key);
    }
    sweep->leaks = subbox_corner(&box) != subbox_corner(&sweeper->box);
    if (subbox_volume(&box) > most) return;
    sweeper->box = box;
  }
}

/* Where options lead out of the box, a sweep solves about a simplex. With many fields that is tiny,
   so it gets little memory that the search would not soon take anyway. */
static bool is_worth_its_memory(const struct sweep *sweep) {
  if (!sweep->leaks || sweep->table->fields <= MOST_LEAKING_FIELDS) return true;
  return subbox_volume(&sweep->sweeper->box) <= FREE_CELLS + SPARSEST * (double)sweep->table->count;
}

/* False if it left many states. */
static bool run_sweep(const struct sweep *sweep) {
  struct sweeper *sweeper = sweep->sweeper;
  double start = clock_seconds();
  double allowed = PATIENCE * (start - sweeper->start + GRACE_SECONDS) - sweeper->time_spent;
  sweeper->box.order = sweep->order;
  if (sweeper->box.wedge.is_narrow && !optimisation_fires(sweep->context, OPTIMISATION_WEDGE))
    sweeper->box.wedge = (struct wedge){0};
  struct fill_report report = fill_subbox(sweep->filler, &sweeper->box, start + allowed);
  if (!report.finished && sweeper->box.wedge.is_narrow) {
    sweeper->box.wedge = (struct wedge){0};
    report = fill_subbox(sweep->filler, &sweeper->box, start + allowed);
  }
  double spent = clock_seconds() - start;
  sweeper->time_spent += spent;
  sweeper->start += spent;
  sweeper->count_after_sweep = sweep->table->count;
  sweeper->failures += !report.finished;
  if (report.finished) sweeper->misses = sweeper->next_review = 0;
  return report.finished && report.missed < report.visited / SPARSEST;
}

static bool has_seen_enough(struct sweeper *sweeper, const struct table *table) {
  subbox_widen(&sweeper->box, table->corner);
  double seen = (double)table->count - (double)sweeper->count_after_sweep;
  return subbox_volume(&sweeper->box) <= SWEPT_CELLS_PER_STATE * seen;
}

static void free_options(void *data) {
  struct sweep *sweep = data;
  options_free(sweep->context, &sweep->options);
}

static void review(struct sweeper *sweeper, struct filler *filler) {
  struct native_host *host = filler->solver.host;
  struct ruleset *ruleset = filler->solver.ruleset;
  struct sweep sweep = {.sweeper = sweeper,
                        .filler = filler,
                        .table = &ruleset->values,
                        .context = host->runtime->context};
  if (!has_seen_enough(sweeper, sweep.table)) return;
  struct cleanup cleanup;
  cleanup_push(sweep.context, &cleanup, free_options, &sweep);
  bool pays = find_order(&sweep) && seems_dense(&sweep);
  sweeper->box.wedge = wedge_of_samples(&sweep);
  if (pays) host->attempt(host, SPECULATIVE_STEPS, widen_by_options, &sweep);
  cleanup_finish(sweep.context);
  bool has_swept = pays && is_worth_its_memory(&sweep) &&
                   optimisation_fires(sweep.context, OPTIMISATION_SWEEP) && run_sweep(&sweep);
  native_game_of(host, ruleset)->descent.descends =
      !has_swept && optimisation_fires(sweep.context, OPTIMISATION_DESCEND);
}

void sweeper_note(struct sweeper *sweeper, struct filler *filler, uint64_t key, bool solved) {
  const struct table *table = &filler->solver.ruleset->values;
  if (!table_key_has_fields(table, key) || sweeper->failures == MOST_FAILURES) return;
  if (!sweeper->questions++) {
    sweeper->start = clock_seconds();
    sweeper->box.table = table;
  }
  unsigned sample = (unsigned)__builtin_ctzll(sweeper->questions);
  if (sample < SWEEP_SAMPLES) sweeper->samples[sample] = key;
  if (solved) return;
  subbox_widen(&sweeper->box, key);
  if (++sweeper->misses < FIRST_REVIEW || sweeper->misses < sweeper->next_review) return;
  sweeper->next_review = sweeper->misses + sweeper->misses / 2;
  review(sweeper, filler);
}
