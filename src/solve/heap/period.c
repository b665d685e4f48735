#include "solve/heap/period.h"

#include "solve/heap/saltus.h"

#include <inttypes.h>

#define HASH_BASE UINT64_C(0x9E3779B97F4A7C15)

enum { FIRST_ATTEMPT = 32, POLL_MASK = (1 << 20) - 1 };

/* The theorems' least s. */
static uint64_t first_regular(const struct canonical_rules *rules) {
  return greater(1, greater(rules->given.threshold, rules->largest_floor));
}

/* No shorter table proves anything. */
static uint64_t shortest_proof(const struct canonical_rules *rules) {
  return rules->most_parts * (lesser(first_regular(rules), HEAP_TABLE_LIMIT) + 2) +
         lesser(rules->largest_take, HEAP_TABLE_LIMIT);
}

const char *period_obstacle(const struct heap_solver *solver) {
  const struct canonical_rules *rules = &solver->rules;
  if (rules->given.growing) return "no theorem gives a period when the takes grow with the heap";
  if (rules->unequal) return "no theorem gives a period when the parts must be unequal";
  if (rules->endless_split) return "no theorem gives a period when any take may split the heap";
  if (!optimisation_is_on(solver->context, OPTIMISATION_PERIODS))
    return "--without has switched periods off";
  if (shortest_proof(rules) > HEAP_PERIOD_LIMIT)
    return "its takes or its special heaps are too large for a proof of a period";
  return NULL;
}

uint64_t period_next_attempt(const struct heap_solver *solver, bool eager) {
  if (period_obstacle(solver)) return HEAP_ENDLESS;
  uint64_t checked = solver->period_checked;
  /* Without splits, a heap costs about as much as a look at it. */
  uint64_t step = eager && solver->rules.most_parts > 1 ? checked / 8 : checked;
  return greater(greater(checked + greater(step, FIRST_ATTEMPT), solver->table.count + 1),
                 shortest_proof(&solver->rules));
}

/* What must repeat: the values, or with a saltus their differences. */
static inline uint64_t symbol(const struct heap_table *table, bool differences, uint64_t heap) {
  uint64_t nimber = heap_table_get(table, heap);
  return differences ? nimber - heap_table_get(table, heap - 1) : nimber;
}

/* The least n with g(m + period) = g(m) + saltus for all m from n to the table's end. */
static uint64_t repeats_from(const struct heap_solver *solver, const struct heap_period *period) {
  uint64_t heap = solver->table.count - period->period;
  while (heap > solver->solid && tabulated(solver, heap - 1) + period->saltus ==
                                     tabulated(solver, heap - 1 + period->period))
    heap--;
  return heap;
}

static bool try_shift(const struct heap_solver *solver, uint64_t window, uint64_t shift,
                      struct heap_period *period) {
  uint64_t last = solver->table.count - 1;
  uint64_t now = tabulated(solver, last), before = tabulated(solver, last - shift);
  if (solver->rules.endless_take ? now <= before : now != before) return false;
  *period = (struct heap_period){.period = shift, .saltus = now - before};
  period->preperiod = repeats_from(solver, period);
  return period->preperiod + shift <= window;
}

/* The least shift by which the heaps from `window` on repeat earlier regular ones, by Rabin and
   Karp's rolling hash. Nearly periodic tables would make direct comparison quadratic. */
static bool find_repeat(const struct heap_solver *solver, uint64_t window,
                        struct heap_period *period) {
  const struct heap_table table = solver->table;
  bool differences = solver->rules.endless_take;
  uint64_t start = window + differences, wanted = 0, weight = 1;
  for (uint64_t heap = table.count; heap-- > start; weight *= HASH_BASE)
    wanted = wanted * HASH_BASE + symbol(&table, differences, heap);
  uint64_t hash = wanted, longest = window - first_regular(&solver->rules);
  for (uint64_t shift = 1; shift <= longest; shift++) {
    hash = hash * HASH_BASE + (symbol(&table, differences, start - shift) -
                               weight * symbol(&table, differences, table.count - shift));
    if (hash == wanted && try_shift(solver, window, shift, period)) return true;
    if ((shift & POLL_MASK) == 0) context_poll(solver->context);
  }
  return false;
}

/* The theorems' s + p, for the longest range of n that the table covers. A saltus is guessed from
   half of the table. Any shift that passes is a period, so the least is the least period. */
static uint64_t window_start(const struct heap_solver *solver) {
  const struct canonical_rules *rules = &solver->rules;
  uint64_t span = solver->table.count - greater(rules->largest_take, 1);
  return span / (rules->endless_take ? 2 : rules->most_parts);
}

bool period_attempt(struct heap_solver *solver) {
  assert(!period_obstacle(solver));
  const struct canonical_rules *rules = &solver->rules;
  uint64_t count = solver->table.count;
  if (count == solver->period_checked || count < shortest_proof(rules)) return false;
  struct heap_period period = {0};
  uint64_t window = window_start(solver);
  if (window > first_regular(rules) && find_repeat(solver, window, &period)) {
    if (rules->endless_take)
      period.theorem =
          saltus_theorem(solver, &period, greater(period.preperiod, first_regular(rules)));
    else
      period.theorem = rules->most_parts > 1 ? "the Guy-Smith theorem"
                                             : "a repeated window as long as the largest take";
  }
  solver->period_checked = count;
  if (period.theorem && optimisation_fires(solver->context, OPTIMISATION_PERIODS))
    solver->period = period;
  return period.theorem != NULL;
}

uint64_t period_value(const struct heap_solver *solver, uint64_t heap) {
  const struct heap_period *period = &solver->period;
  assert(period->theorem && heap >= period->preperiod);
  uint64_t past = heap - period->preperiod;
  /* A saltus is at most the period, so this fits 64 bits. */
  uint64_t nimber = tabulated(solver, period->preperiod + past % period->period) +
                    past / period->period * period->saltus;
  if (nimber > INT64_MAX)
    fail(solver->context, NOWHERE,
         "integer overflow: heap %" PRIu64 " of '%s' has the value %" PRIu64, heap, solver->name,
         nimber);
  return nimber;
}
