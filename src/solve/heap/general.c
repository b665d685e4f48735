#include "solve/heap/general.h"

#include "solve/heap/marks.h"
#include "solve/heap/multiset.h"
#include "solve/heap/triples.h"

#include <string.h>

enum { HEAPS_IN_RUN = 1024, BYTES_CLEARED_FOR_A_MARK = 64 };

typedef void multiset_change(struct multiset *multiset, uint64_t nimber);

struct general {
  struct heap_solver *solver;
  struct multiset multiset; /* the constants, and the windows of the last tabulated heap */
  uint8_t *marks;           /* clear between uses */
  struct triples *triples;  /* one for each split rule */
};

/* A window looks at each remainder twice, so it pays from three takes on. */
static bool is_window(const struct heap_split *split) { return split->most - split->least >= 2; }

static void mark_split(const struct general *state, size_t rule, uint64_t total) {
  const struct heap_solver *solver = state->solver;
  const struct heap_split *split = &solver->rules.splits.items[rule];
  context_poll(solver->context);
  if (split->parts == 3)
    mark_triples(solver, &state->triples[rule], total, split->least_part, state->marks);
  else
    mark_splits_into_states(solver, splits_of(total, split->least_part, split->unequal),
                            state->marks);
}

static void count_split(struct general *state, size_t rule, uint64_t total,
                        multiset_change *change) {
  mark_split(state, rule, total);
  for (uint64_t nimber = 0; nimber < state->solver->value_limit; nimber++)
    if (state->marks[nimber]) change(&state->multiset, nimber);
  memset(state->marks, 0, state->solver->value_limit);
}

static inline void count_take(struct general *state, const struct heap_take *take, uint64_t rest,
                              multiset_change *change) {
  if (rest >= take->least_rest && is_state(state->solver, rest))
    change(&state->multiset, tabulated(state->solver, rest));
}

/* Moves the windows from the heap before to this one. */
static void slide(struct general *state, uint64_t heap) {
  const struct canonical_rules *rules = &state->solver->rules;
  for (size_t i = 0; i < rules->intervals.count; i++) {
    const struct heap_take *take = &rules->intervals.items[i];
    if (heap >= take->least) count_take(state, take, heap - take->least, multiset_add);
    if (heap > take->most) count_take(state, take, heap - take->most - 1, multiset_remove);
  }
  for (size_t i = 0; i < rules->splits.count; i++) {
    const struct heap_split *split = &rules->splits.items[i];
    if (!is_window(split)) continue;
    if (heap >= split->least) count_split(state, i, heap - split->least, multiset_add);
    if (heap > split->most) count_split(state, i, heap - split->most - 1, multiset_remove);
  }
}

static void fill_windows(struct general *state, uint64_t heap) {
  const struct canonical_rules *rules = &state->solver->rules;
  for (size_t i = 0; i < rules->intervals.count; i++) {
    const struct heap_take *take = &rules->intervals.items[i];
    context_poll(state->solver->context);
    for (uint64_t amount = take->least; amount <= lesser(take->most, heap); amount++)
      count_take(state, take, heap - amount, multiset_add);
  }
  for (size_t i = 0; i < rules->splits.count; i++) {
    const struct heap_split *split = &rules->splits.items[i];
    if (!is_window(split)) continue;
    for (uint64_t amount = split->least; amount <= lesser(split->most, heap); amount++)
      count_split(state, i, heap - amount, multiset_add);
  }
}

static void start(struct heap_solver *solver, void *data) {
  struct general *state = data;
  const struct canonical_rules *rules = &solver->rules;
  state->solver = solver;
  multiset_init(solver->context, &state->multiset, solver->value_limit);
  state->marks = memory_allocate(solver->context, solver->value_limit + 1, 1);
  state->triples =
      memory_allocate(solver->context, rules->splits.count + 1, sizeof *state->triples);
  for (size_t i = 0; i < rules->nimbers.count; i++)
    if (rules->nimbers.items[i] < solver->value_limit)
      multiset_add(&state->multiset, rules->nimbers.items[i]);
  if (solver->table.count > 0) fill_windows(state, solver->table.count - 1);
}

static void stop(struct context *context, void *data) {
  struct general *state = data;
  for (size_t i = 0; state->triples && i < state->solver->rules.splits.count; i++)
    triples_free(context, &state->triples[i]);
  memory_free(context, state->triples);
  memory_free(context, state->marks);
  multiset_free(context, &state->multiset);
}

static void mark_narrow_rules(const struct general *state, uint64_t heap) {
  const struct canonical_rules *rules = &state->solver->rules;
  mark_singles(state->solver, heap, state->marks, 1);
  for (size_t i = 0; i < rules->splits.count; i++) {
    const struct heap_split *split = &rules->splits.items[i];
    if (is_window(split)) continue;
    for (uint64_t amount = split->least; amount <= lesser(split->most, heap); amount++)
      mark_split(state, i, heap - amount);
  }
}

static void clear_marks(const struct general *state, uint64_t heap) {
  const struct heap_solver *solver = state->solver;
  if (solver->rules.splits.count == 0 &&
      solver->rules.singles.count < solver->value_limit / BYTES_CLEARED_FOR_A_MARK + 1)
    mark_singles(solver, heap, state->marks, 0);
  else
    memset(state->marks, 0, solver->value_limit);
}

static uint64_t solve_heap(struct general *state, uint64_t heap) {
  slide(state, heap);
  mark_narrow_rules(state, heap);
  uint64_t nimber = multiset_next_absent(&state->multiset, 0);
  while (state->marks[nimber]) nimber = multiset_next_absent(&state->multiset, nimber + 1);
  clear_marks(state, heap);
  return nimber;
}

static void run(struct heap_solver *solver, void *state, uint64_t end) {
  uint64_t value_limit = solver->value_limit;
  end = lesser(end, solver->table.count + HEAPS_IN_RUN);
  while (solver->table.count < end && solver->value_limit == value_limit) {
    context_poll(solver->context);
    table_append(solver, solve_heap(state, solver->table.count));
  }
}

const struct kernel general_kernel = {"a mex over every split", sizeof(struct general), start, run,
                                      stop};
