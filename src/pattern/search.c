#include "pattern/search.h"

#include "base/memory.h"
#include "pattern/joins.h"
#include "pattern/offer.h"
#include "pattern/parts.h"
#include "pattern/period.h"

enum {
  PERIOD_PREFERENCE = 50, /* percent of its cost, which a formula must beat to displace a period */
  TRUSTED_PERIODS = 8,
  SHORT_COST = 40,       /* with a formula this cheap in hand, the last round is smaller */
  BYTES_PER_TERM = 1400, /* of a round, at the most */
  CLASS_LIMIT = 48,      /* the longest period tried for a slope in each residue class */
  BUDGET_PER_TERM = 4,   /* rows on which one join may try its offers */
  BUDGET_IN_PASSES = 24, /* and besides, this many times the whole sample */
  PART_SLACK = 14,       /* the whole must pass the strict bound, so its parts are held to less */
  JOIN_REACH = 6         /* a formula this far past the bank's reach is unlikely to be bettered */
};

/* The second round differs from the first in keeping clear of nearly every possible exception. */
static const struct round small_round = {1500, 12, false}, small_inner_round = {1500, 3, true};
static const struct round medium_round = {12000, 8, true}, refining_round = {36000, 8, false},
                          full = {140000, 8, false};

const struct formula *search_part(const struct search *search, const struct sample *part,
                                  int64_t spent, enum search_effort effort) {
  if (!part->fitted) return NULL;
  int64_t bound = sample_cost_bound(search->scratch.context, part, 0) + PART_SLACK;
  if (bound > search->bound - spent) bound = search->bound - spent;
  return search_formula(search->environment, part, bound, effort);
}

void search_add_split(struct search *search, struct splits *splits, struct split split) {
  size_t at = 0;
  for (size_t i = 0; i < splits->count; i++) {
    if (splits->items[i].signature == split.signature) return;
    at += splits->items[i].score >= split.score;
  }
  if (at == SPLIT_LIMIT) return;
  if (splits->count < SPLIT_LIMIT) splits->count++;
  for (size_t i = splits->count - 1; i > at; i--) splits->items[i] = splits->items[i - 1];
  split.formula = formula_copy(search->environment->arena, split.formula, NULL);
  splits->items[at] = split;
}

static void run_step(struct search *search, void (*step)(struct search *search)) {
  context_poll(search->scratch.context);
  size_t terms = search->bank ? search->bank->capacity : medium_round.capacity;
  search->budget = (int64_t)(BUDGET_PER_TERM * terms + BUDGET_IN_PASSES * search->sample->count);
  step(search);
}

static bool period_runs_on(struct search *search, struct repetition repetition) {
  const struct sample *sample = search->sample;
  struct exceptions exceptions;
  cycle_find_exceptions(search->scratch.context,
                        repetition_cycle(&search->scratch, sample, 0, repetition), &exceptions);
  return exceptions_run_on(exceptions.places, exceptions.count, (int64_t)sample->count - 1);
}

/* A period that has come round often is easier to read and to trust than a slightly shorter trick
   that imitates it. One that has not may itself be the imitation, as of a Beatty sequence. */
static void offer_period(struct search *search, struct repetition repetition) {
  if (period_runs_on(search, repetition)) return;
  const struct formula *before = search->best;
  offer(search, repetition_formula(&search->scratch, search->sample, repetition));
  if (search->best != before && repetition.period * TRUSTED_PERIODS <= search->sample->count)
    search->bound = search->best->cost * PERIOD_PREFERENCE / 100;
}

static void try_periods(struct search *search) {
  const struct sample *sample = search->sample;
  size_t variable = 0;
  int64_t step = 0;
  struct repetition repetition;
  if (!sample_is_sequence(sample, &variable, &step)) return;
  if (sample_find_repetition(search->scratch.context, sample, &repetition))
    offer_period(search, repetition);
  for (size_t period = 2; period <= CLASS_LIMIT && !sample->boolean; period++)
    if (sample_is_linear_in_classes(sample, period, &repetition)) offer_period(search, repetition);
}

/* True if a larger round would hardly find anything cheaper. A formula in hand is not given up
   for want of the memory to better it. */
static bool run_round(struct search *search, struct round round) {
  const struct sample *sample = search->sample;
  if (search->best && memory_available(search->scratch.context) < BYTES_PER_TERM * round.capacity)
    return true;
  search->bank = bank_build(&search->scratch, search->environment, sample, round, search->bound);
  search->keys.count = 0;
  run_step(search, join_direct);
  if (sample->boolean) {
    run_step(search, join_equalities);
    run_step(search, join_orders);
  } else {
    run_step(search, join_linear);
    run_step(search, join_xor);
    run_step(search, join_constants);
    run_step(search, join_pairs);
  }
  run_step(search, join_lookups);
  run_step(search, join_cases);
  bool settled = search->bound <= search->bank->reach + (search->best ? JOIN_REACH : 1);
  search->bank = NULL;
  arena_free(&search->scratch);
  return settled;
}

static void run_parts(struct search *search) {
  run_step(search, parts_by_variable);
  run_step(search, parts_by_key);
  run_step(search, parts_by_condition);
}

static void run_rounds(struct search *search) {
  run_step(search, try_periods);
  if (run_round(search, small_round) || search->effort == EFFORT_LOW) return;
  if (run_round(search, small_inner_round) || run_round(search, medium_round)) return;
  run_parts(search);
  if (search->effort != EFFORT_FULL) return;
  run_round(search, search->best && search->bound <= SHORT_COST ? refining_round : full);
}

const struct formula *search_formula(const struct environment *environment,
                                     const struct sample *sample, int64_t bound,
                                     enum search_effort effort) {
  struct context *context = environment->arena->context;
  struct search search = {environment, sample, effort, .bound = bound,
                          .scratch = {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, arena_free, &search.scratch);
  offer_prepare(&search);
  run_rounds(&search);
  cleanup_finish(context);
  return search.best;
}
