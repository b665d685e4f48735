/* Misère play of subtraction games.

   Suppose that every heap of value 0 that has a move has one to value 1. Then, by induction, each
   heap's misère value is its normal one with 0 and 1 exchanged, and it acts as a nim heap in any
   sum. Ferguson's pairing shows this for every game whose only rule is a set of takes: g(n) = 1
   just when g(n - k) = 0 for the least take k. For other games it is checked over a period. */
#include "solve/heap/closed_form.h"
#include "solve/heap/period.h"

/* Misère play has a search to fall back on, so a proof gets less than the usual effort. */
enum { LONGEST_TABLE = 1 << 22, MOST_SPECIAL_HEAPS_TO_COMPARE = 1 << 10 };

static uint64_t exchanged(uint64_t nimber) { return nimber < 2 ? nimber ^ 1 : nimber; }

/* HEAP_ENDLESS stands for any value. */
static bool holds_value(struct heap_solver *solver, uint64_t low, uint64_t high, uint64_t nimber) {
  uint64_t heap = high;
  if (nimber != HEAP_ENDLESS) return heap_find_value(solver, high, low, nimber, &heap);
  while (heap > low && !is_state(solver, heap)) heap--;
  return is_state(solver, heap);
}

static bool takes_to(struct heap_solver *solver, uint64_t heap, uint64_t nimber) {
  const struct canonical_rules *rules = &solver->rules;
  for (size_t i = 0; i < rules->singles.count && rules->singles.items[i].amount <= heap; i++) {
    struct single_take take = rules->singles.items[i];
    if (can_take(solver, heap, take.amount, take.least_rest) &&
        (nimber == HEAP_ENDLESS || heap_value(solver, heap - take.amount) == nimber))
      return true;
  }
  for (size_t i = 0; i < rules->intervals.count; i++) {
    struct heap_take take = rules->intervals.items[i];
    uint64_t low = greater(take.least_rest, heap - lesser(take.most, heap));
    if (heap >= take.least && low <= heap - take.least &&
        holds_value(solver, low, heap - take.least, nimber))
      return true;
  }
  return false;
}

static bool special_heaps_are_tame(struct heap_solver *solver) {
  const struct heap_rules *given = &solver->rules.given;
  for (uint64_t heap = 0, misere; heap < given->threshold; heap++) {
    uint64_t nimber = heap_value(solver, heap);
    if (is_state(solver, heap) &&
        !(given->special_misere && given->special_misere(given->data, heap, &misere) &&
          misere == exchanged(nimber)))
      return false;
  }
  return true;
}

/* Whether the takes alone give this heap the value that it has. */
static bool follows_takes(struct heap_solver *solver, uint64_t heap) {
  context_poll(solver->context);
  if (!is_state(solver, heap)) return false;
  uint64_t nimber = 0;
  while (takes_to(solver, heap, nimber)) nimber++;
  return nimber == tabulated(solver, heap);
}

static bool is_pure_subtraction(struct heap_solver *solver) {
  struct canonical_rules *rules = &solver->rules;
  uint64_t threshold = rules->given.threshold, floor = greater(rules->largest_floor, solver->solid);
  if (rules->nimbers.count > 0 || threshold > MOST_SPECIAL_HEAPS_TO_COMPARE) return false;
  uint64_t least_floor = rules->given.growing ? rules->given.growing_least_rest : floor;
  if (rules->takes.count > 0) least_floor = lesser(least_floor, rules->takes.items[0].least_rest);
  for (uint64_t heap = least_floor; heap < floor; heap++)
    if (is_state(solver, heap)) return false;
  canonical_rules_grow(solver->context, rules, threshold);
  for (uint64_t heap = floor; heap < threshold; heap++)
    if (!follows_takes(solver, heap)) return false;
  return true;
}

static bool zeros_reach_one_below(struct heap_solver *solver, uint64_t end) {
  const struct canonical_rules *rules = &solver->rules;
  for (uint64_t heap = rules->given.threshold; heap < end; heap++) {
    context_poll(solver->context);
    if (heap_value(solver, heap) == 0 && !takes_to(solver, heap, 1) &&
        (rules->nimbers.count > 0 || takes_to(solver, heap, HEAP_ENDLESS)))
      return false;
  }
  return true;
}

/* Past `end`, heaps of value 0 have the options of earlier ones, or with a saltus do not occur. */
static bool zeros_reach_one(struct heap_solver *solver) {
  const struct canonical_rules *rules = &solver->rules;
  if (moves_to_nimber(rules, 1)) return true;
  if (period_obstacle(solver) || !solver_advance(solver, LONGEST_TABLE, true)) return false;
  uint64_t end =
      greater(solver->period.preperiod, greater(rules->given.threshold, rules->largest_floor)) +
      rules->largest_take + solver->period.period;
  return zeros_reach_one_below(solver, end);
}

static bool regular_heaps_are_tame(struct heap_solver *solver) {
  const struct closed_form *form = &solver->closed_form;
  if (closed_form_find(solver)) return zeros_reach_one_below(solver, form->origin + form->permuted);
  return is_pure_subtraction(solver) || zeros_reach_one(solver);
}

bool heap_prove_tame(struct heap_solver *solver) {
  if (solver->tameness == TAME_UNTRIED) {
    bool proved = optimisation_is_on(solver->context, OPTIMISATION_TAME_HEAPS) &&
                  solver->rules.splits.count == 0 &&
                  solver->rules.given.threshold <= LONGEST_TABLE &&
                  special_heaps_are_tame(solver) && regular_heaps_are_tame(solver) &&
                  optimisation_fires(solver->context, OPTIMISATION_TAME_HEAPS);
    solver->tameness = proved ? TAME_PROVED : TAME_UNPROVED;
  }
  return solver->tameness == TAME_PROVED;
}

uint64_t heap_misere_value(struct heap_solver *solver, uint64_t heap) {
  assert(solver->tameness == TAME_PROVED);
  return exchanged(heap_value(solver, heap));
}
