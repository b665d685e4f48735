#include "solve/heap/subtraction.h"

#include <string.h>

enum {
  SPAN = 4096,
  BLOCKS_IN_TASK = 8,
  LANES_IN_BATCH = 4,
  MOST_VALUES = 1 << 16,
  PLANES_IN_SPAN = 1 << 17,
  TAKES_IN_CACHE = 64,    /* their cells stay in the first cache from one block to the next */
  TAKES_IN_SPAN = 1 << 14 /* with more than this a span is shortened, so that polls stay frequent */
};

struct subtraction {
  struct heap_solver *solver;
  size_t stride;        /* planes for each block */
  struct plane *planes; /* for each block of the span */
  size_t block_capacity;
  uint64_t *constants; /* the constant options, as bits */

  /* The span. Takes from `far_first` to `far_end` are possible from every heap in it. */
  uint64_t first;
  size_t block_count, far_first, far_end;
};

/* A heap costs a step for each plane, so large values must come with many takes. */
bool subtraction_applies(const struct heap_solver *solver) {
  uint64_t most = greater(8 * MOST_PLANES, lesser(4 * solver->rules.singles.count, MOST_VALUES));
  return optimisation_is_on(solver->context, OPTIMISATION_BIT_PARALLEL) &&
         solver->rules.splits.count == 0 && solver->rules.intervals.count == 0 &&
         solver->value_limit <= most;
}

static void start(struct heap_solver *solver, void *data) {
  struct subtraction *state = data;
  optimisation_fires(solver->context, OPTIMISATION_BIT_PARALLEL);
  state->solver = solver;
  state->stride = solver->value_limit / 8;
  state->constants =
      memory_allocate(solver->context, solver->value_limit / 64 + 1, sizeof(uint64_t));
  for (size_t i = 0; i < solver->rules.nimbers.count; i++) {
    uint64_t nimber = solver->rules.nimbers.items[i];
    if (nimber < solver->value_limit) state->constants[nimber / 64] |= UINT64_C(1) << nimber % 64;
  }
}

static void stop(struct context *context, void *data) {
  struct subtraction *state = data;
  memory_free(context, state->planes);
  memory_free(context, state->constants);
}

static size_t planes_in_use(const struct heap_solver *solver) {
  return round_up(solver->largest + 1, 16) / 8;
}

/* How many of the takes are possible from this heap and from every later one. */
static size_t certain_takes(const struct heap_solver *solver, uint64_t heap) {
  uint64_t floor = greater(solver->solid, solver->rules.largest_floor);
  return heap < floor ? 0 : singles_below(&solver->rules, heap - floor + 1);
}

/* As the routine `add_takes`, one option at a time, for values too many to try each plane. Bytes
   are read in batches before any is written, so that no load waits to see where a store goes. */
static void scatter_takes(struct plane *planes, const uint16_t *cells,
                          const struct single_take *takes, size_t take_count) {
  static const uint8_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
  for (size_t take = 0; take < take_count; take++) {
    const uint16_t *options = cells - takes[take].amount;
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < VECTOR_BYTES; lane += LANES_IN_BATCH) {
      uint8_t *places[LANES_IN_BATCH];
      unsigned sets[LANES_IN_BATCH];
#pragma GCC unroll 8
      for (unsigned i = 0; i < LANES_IN_BATCH; i++) {
        size_t nimber = options[lane + i];
        places[i] = planes[nimber / 8].lanes;
        sets[i] = places[i][lane + i] | bits[nimber % 8];
      }
#pragma GCC unroll 8
      for (unsigned i = 0; i < LANES_IN_BATCH; i++) places[i][lane + i] = (uint8_t)sets[i];
    }
  }
}

static void add_takes(const struct subtraction *state, size_t block, size_t first, size_t end) {
  const struct heap_solver *solver = state->solver;
  struct plane *planes = &state->planes[block * state->stride];
  const struct single_take *takes = solver->rules.singles.items + first;
  uint64_t heap = state->first + block * VECTOR_BYTES;
  if (first >= end) return;
  if (planes_in_use(solver) > MOST_PLANES)
    scatter_takes(planes, (const uint16_t *)solver->table.cells + heap, takes, end - first);
  else
    solver->vector->add_takes(planes, planes_in_use(solver), &solver->table, heap, takes,
                              end - first);
}

static void add_far_takes(void *data, unsigned task) {
  const struct subtraction *state = data;
  size_t first = task * BLOCKS_IN_TASK, end = lesser(first + BLOCKS_IN_TASK, state->block_count);
  memset(&state->planes[first * state->stride], 0,
         (end - first) * state->stride * sizeof *state->planes);
  for (size_t take = state->far_first; take < state->far_end; take += TAKES_IN_CACHE)
    for (size_t block = first; block < end; block++)
      add_takes(state, block, take, lesser(take + TAKES_IN_CACHE, state->far_end));
}

/* A block's takes, but for those that `add_takes` can gather. */
struct block_takes {
  const struct single_take *takes;
  size_t near_end;               /* ends the takes that may reach into the block */
  size_t doubtful, doubtful_end; /* the takes that only some of its heaps allow */
  const struct plane *planes;
  size_t plane_count;
};

static inline uint64_t bit_in_word(uint32_t nimber, size_t word) {
  return (uint64_t)(nimber / 64 == word) << nimber % 64;
}

static inline uint64_t gathered_word(const struct block_takes *block, unsigned lane, size_t word) {
  uint64_t bits = 0;
  for (size_t plane = lesser(8 * word + 8, block->plane_count); plane > 8 * word; plane -= 2)
    bits = bits << 16 | (uint64_t)block->planes[plane - 1].lanes[lane] << 8 |
           block->planes[plane - 2].lanes[lane];
  return bits;
}

/* The options of the next heap among the values 64 * word to 64 * word + 63. */
static uint64_t option_word(const struct subtraction *state, const struct block_takes *block,
                            unsigned lane, size_t word) {
  const struct heap_solver *solver = state->solver;
  uint64_t heap = solver->table.count;
  uint64_t bits = state->constants[word] | gathered_word(block, lane, word);
  for (size_t i = block->doubtful; i < block->doubtful_end; i++) {
    struct single_take take = block->takes[i];
    if (can_take(solver, heap, take.amount, take.least_rest))
      bits |= bit_in_word(tabulated(solver, heap - take.amount), word);
  }
  for (size_t i = 0; i < block->near_end; i++)
    bits |= bit_in_word(tabulated(solver, heap - block->takes[i].amount), word);
  return bits;
}

/* The usual case, with all values in one word. It returns the lane of the first new record. */
static unsigned solve_small_values(const struct subtraction *state, const struct block_takes *block,
                                   unsigned lane_count) {
  struct heap_table *table = &state->solver->table;
  uint8_t *cells = (uint8_t *)table->cells + table->count;
  const struct block_takes near = *block;
  const uint64_t constants = state->constants[0], largest = state->solver->largest;
  unsigned lane = 0;
  for (; lane < lane_count; lane++, cells++) {
    uint64_t bits = constants | gathered_word(&near, lane, 0);
    for (size_t i = near.near_end; i-- > 0;) bits |= UINT64_C(1) << *(cells - near.takes[i].amount);
    uint64_t nimber = (uint64_t)__builtin_ctzll(~bits | UINT64_C(1) << 63);
    if (nimber > largest) break;
    *cells = (uint8_t)nimber;
  }
  table->count += lane;
  return lane;
}

static struct block_takes gather_block(const struct subtraction *state, size_t index,
                                       size_t short_takes) {
  const struct heap_solver *solver = state->solver;
  uint64_t first = solver->table.count;
  size_t certain = certain_takes(solver, first), near_end = lesser(short_takes, certain);
  add_takes(state, index, near_end, lesser(state->far_first, certain));
  add_takes(state, index, greater(state->far_end, near_end), certain);
  size_t reachable = certain;
  while (reachable < solver->rules.singles.count &&
         solver->rules.singles.items[reachable].amount < first + VECTOR_BYTES)
    reachable++;
  return (struct block_takes){solver->rules.singles.items,
                              near_end,
                              certain,
                              reachable,
                              &state->planes[index * state->stride],
                              planes_in_use(solver)};
}

static void solve_block(const struct subtraction *state, const struct block_takes *block,
                        unsigned lane_count) {
  struct heap_solver *solver = state->solver;
  uint64_t value_limit = solver->value_limit;
  unsigned lane = 0;
  if (solver->largest < 63 && block->doubtful == block->doubtful_end)
    lane = solve_small_values(state, block, lane_count);
  for (; lane < lane_count && solver->value_limit == value_limit; lane++) {
    size_t word = 0;
    uint64_t bits;
    while ((bits = option_word(state, block, lane, word)) == UINT64_MAX) word++;
    table_append(solver, 64 * word + (uint64_t)__builtin_ctzll(~bits));
  }
}

static void gather_span(struct subtraction *state, uint64_t end) {
  struct heap_solver *solver = state->solver;
  state->first = solver->table.count;
  state->far_end = certain_takes(solver, state->first);
  uint64_t span = greater(SPAN / (1 + state->far_end / TAKES_IN_SPAN), VECTOR_BYTES);
  span = lesser(span, PLANES_IN_SPAN / state->stride * VECTOR_BYTES);
  state->block_count = round_up(lesser(span, end - state->first), VECTOR_BYTES) / VECTOR_BYTES;
  state->far_first =
      lesser(singles_below(&solver->rules, state->block_count * VECTOR_BYTES), state->far_end);
  if (state->block_count > state->block_capacity)
    state->planes = memory_grow(solver->context, state->planes, &state->block_capacity,
                                state->block_count, state->stride * sizeof *state->planes);
  uint64_t cycles =
      (state->far_end - state->far_first) * state->block_count * planes_in_use(solver);
  unsigned task_count = (unsigned)round_up(state->block_count, BLOCKS_IN_TASK) / BLOCKS_IN_TASK;
  thread_pool_run(&solver->pool, cycles, task_count, add_far_takes, state);
}

static void run(struct heap_solver *solver, void *data, uint64_t end) {
  struct subtraction *state = data;
  uint64_t value_limit = solver->value_limit;
  size_t short_takes = singles_below(&solver->rules, VECTOR_BYTES);
  gather_span(state, end);
  for (size_t i = 0; i < state->block_count && solver->value_limit == value_limit; i++) {
    context_poll(solver->context);
    struct block_takes block = gather_block(state, i, short_takes);
    solve_block(state, &block, (unsigned)lesser(VECTOR_BYTES, end - solver->table.count));
  }
}

const struct kernel subtraction_kernel = {"a bit-parallel mex", sizeof(struct subtraction), start,
                                          run, stop};
