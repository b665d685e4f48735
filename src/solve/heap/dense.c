#include "solve/heap/dense.h"

enum {
  RECENT_HEAPS = 512,
  MARKS_FOR_A_VALUE = 14 /* in the stretch; past that, new values are too few to be worth it */
};

static uint64_t recent_mean(const struct heap_solver *solver) {
  uint64_t sum = 0;
  for (uint64_t i = 1; i <= RECENT_HEAPS; i++) sum += tabulated(solver, solver->table.count - i);
  return sum / RECENT_HEAPS;
}

static uint64_t marking_cycles(uint64_t splits) { return splits + splits / 4; }

static uint64_t full_sweep_cycles(const struct block *block) {
  return block_sweep_cycles(block, block->take_count * block->first_heap / 2);
}

/* The last sweep for a heap runs to the end, and those for its smaller values about half way. */
uint64_t dense_plan(struct dense *dense) {
  const struct block *block = dense->block;
  uint64_t mean = recent_mean(block->solver), stretch = LEAST_FAR_PART + MARKS_FOR_A_VALUE * mean;
  uint64_t sweeping = marking_cycles(stretch) +
                      full_sweep_cycles(block) * (2 * SWEEP_VALUES + mean) / (2 * SWEEP_VALUES);
  uint64_t marking = marking_cycles(block->first_heap / 2);
  dense->stretch = marking < sweeping ? HEAP_TABLE_LIMIT : stretch;
  return lesser(marking, sweeping);
}

/* From this smaller part on, the larger one is before the block. */
static uint64_t first_older_part(const struct block *block, uint64_t total) {
  return greater(block->least_part, total + 1 - lesser(block->first_heap, total + 1));
}

static bool is_stopping(const struct block *block) {
  return atomic_load(&block->solver->context->requests) & (REQUEST_INTERRUPT | REQUEST_TIMEOUT);
}

static void mark_stretch(void *data, unsigned lane) {
  const struct dense *dense = data;
  const struct block *block = dense->block;
  uint64_t total = block->base + lane;
  uint8_t *marks = block_splits(block, lane);
  struct split_range splits =
      splits_of(total, first_older_part(block, total), block->solver->rules.unequal);
  splits.end = lesser(splits.end, dense->stretch);
  memset(marks, 0, block->solver->value_limit);
  if (!is_stopping(block)) mark_splits(&block->solver->table, splits, marks);
}

/* Sweeps until some value is proved to be missing from the older splits and from the marks. */
static uint32_t sweep_to_mex(const struct dense *dense, uint64_t heap, uint8_t *options,
                             uint32_t swept) {
  const struct block *block = dense->block;
  uint32_t limit = (uint32_t)block->solver->value_limit, nimber = 0;
  uint64_t from = greater(dense->stretch, block->least_part);
  if (from > heap / 2) return limit;
  while ((nimber = block_next_missing(block, options, nimber)) >= swept && nimber < limit) {
    swept = (uint32_t)lesser(nimber + SWEEP_VALUES, limit);
    block_sweep(block, heap, from, (struct value_range){nimber, swept}, options);
  }
  return swept;
}

static void sweep_ahead(void *data, unsigned index) {
  struct dense *dense = data;
  const struct block *block = dense->block;
  uint64_t heap = block->first_heap + index;
  uint8_t *options = dense->options[index] = block_unite(block, heap, block_options(block, index));
  dense->swept[index] = is_stopping(block) ? 0 : sweep_to_mex(dense, heap, options, 0);
}

static uint32_t finish_heap(const struct dense *dense, uint64_t heap) {
  const struct block *block = dense->block;
  uint8_t *options = dense->options[heap - block->first_heap];
  for (unsigned i = 0; i < block->take_count; i++) {
    uint64_t total = heap - block->most_take + block->lanes[i];
    struct split_range newer = {total, block->least_part, first_older_part(block, total)};
    mark_splits(&block->solver->table, newer, options);
  }
  block_mark_others(block, heap, options);
  sweep_to_mex(dense, heap, options, dense->swept[heap - block->first_heap]);
  return block_next_missing(block, options, 0);
}

/* A task that sees a request to stop leaves its work undone, and the next poll then fails. */
static void work_ahead(struct dense *dense) {
  const struct block *block = dense->block;
  struct thread_pool *pool = &block->solver->pool;
  unsigned heaps = (unsigned)(block->end_heap - block->first_heap);
  unsigned lanes = block_lane_count(block);
  thread_pool_run(pool, lanes * marking_cycles(lesser(dense->stretch, block->first_heap / 2)),
                  lanes, mark_stretch, dense);
  thread_pool_run(pool, heaps * full_sweep_cycles(block), heaps, sweep_ahead, dense);
}

void dense_solve(struct dense *dense) {
  const struct block *block = dense->block;
  struct heap_solver *solver = block->solver;
  uint64_t value_limit = solver->value_limit;
  work_ahead(dense);
  for (uint64_t heap = block->first_heap;
       heap < block->end_heap && solver->value_limit == value_limit; heap++) {
    context_poll(solver->context);
    table_append(solver, finish_heap(dense, heap));
  }
}
