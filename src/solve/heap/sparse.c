#include "solve/heap/sparse.h"

enum {
  RARE_SHARE = 8, /* of the heaps, at most, so that their list stays small beside the table */
  RARE_ALLOWANCE = 2048,
  COLUMN = 8, /* lanes */
  SWEEP_START_CYCLES = 100,
  HIT_CYCLES = 40,
  VALUE_CYCLES = 2 /* what the likely probes and the sweeps cost, for each value in the table */
};

static enum take_parity parity_of_takes(const struct block *block) {
  for (unsigned i = 0; i < block->take_count; i++)
    if (block->lanes[i] % 2 == 1) return TAKES_OF_BOTH_PARITIES;
  return block->most_take % 2 == 1 ? TAKES_ODD : TAKES_EVEN;
}

void sparse_free(struct context *context, struct sparse *sparse) {
  rare_heaps_free(context, &sparse->rare_heaps);
  sieve_free(context, sparse->sieve);
}

bool sparse_plan(struct sparse *sparse, uint64_t cycles) {
  const struct block *block = sparse->block;
  struct heap_solver *solver = block->solver;
  struct rare_heaps *rare_heaps = &sparse->rare_heaps;
  uint64_t unmixed_cycles = VALUE_CYCLES * solver->largest;
  rare_heaps_choose(solver, rare_heaps, block->least_part, parity_of_takes(block));
  if (rare_heaps->rare_count > block->first_heap / RARE_SHARE + RARE_ALLOWANCE ||
      unmixed_cycles > cycles)
    return false;
  rare_heaps_list(solver, rare_heaps, block->least_part, block->first_heap);
  if (!sparse->sieve) sieve_start(solver, &sparse->sieve, block->least_part);
  sieve_plan(sparse->sieve, block->base);
  sparse->planned_rare = rare_heaps->list.count;
  sparse->tiny_rare = rare_heaps_rank(rare_heaps, COLUMN);
  sparse->exact = sieve_cheapest_rows(sparse->sieve, rare_heaps, block->take_count);
  if (sparse->exact.cycles > (double)(cycles - unmixed_cycles)) return false;
  sieve_add_exact_rows(sparse->sieve, rare_heaps, sparse->exact);
  return true;
}

bool sparse_is_stale(const struct sparse *sparse) {
  return sparse->rare_heaps.list.count > sparse->planned_rare + sparse->planned_rare / 4 + 64;
}

static inline uint32_t value_with(const struct heap_table *table, uint64_t total,
                                  struct rare_heap rare) {
  return rare.nimber ^ heap_table_get(table, total - rare.heap);
}

static inline __attribute__((always_inline)) void
mark_rare_of_width(void *cells, unsigned width, uint64_t total, const struct rare_heap *rare,
                   const struct rare_heap *end, uint8_t *marks) {
  const struct heap_table table = {cells, 0, width};
  for (; end - rare >= MARKS_IN_BATCH; rare += MARKS_IN_BATCH) {
    uint32_t nimbers[MARKS_IN_BATCH];
#pragma GCC unroll 8
    for (unsigned i = 0; i < MARKS_IN_BATCH; i++) nimbers[i] = value_with(&table, total, rare[i]);
    mark_batch(nimbers, marks);
  }
  for (; rare < end; rare++) marks[value_with(&table, total, *rare)] = 1;
}

/* Marks the splits of `total` with a rare part of a rank in first..end-1. Where equal parts are not
   allowed it leaves out the value 0, which is then not mixed. */
static void mark_rare(const struct sparse *sparse, uint64_t total, size_t first, size_t end,
                      uint8_t *marks) {
  const struct rare_heap *rare = sparse->rare_heaps.list.items;
  const struct heap_solver *solver = sparse->block->solver;
  while (end > first && rare[end - 1].heap + sparse->block->least_part > total) end--;
  if (first >= end) return;
  uint8_t zero = marks[0];
  if (solver->table.width == 1)
    mark_rare_of_width(solver->table.cells, 1, total, rare + first, rare + end, marks);
  else
    mark_rare_of_width(solver->table.cells, 2, total, rare + first, rare + end, marks);
  if (solver->rules.unequal && total % 2 == 0) marks[0] = zero;
}

/* Marks the splits of a column's totals with each of these rare parts. A word of cells serves
   several totals. Lanes count in the order of memory, whichever end of the word comes first. */
static inline __attribute__((always_inline)) void mark_lanes(const uint8_t *cells, unsigned width,
                                                             const struct rare_heap *rare,
                                                             const struct rare_heap *end,
                                                             uint8_t *marks, size_t stride) {
  const uint64_t cell = (UINT64_C(1) << 8 * width) - 1, ones = UINT64_MAX / cell;
  const unsigned step = sizeof(uint64_t) / width;
  const bool reversed = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
  for (; rare < end; rare++) {
    uint64_t words[2];
    memcpy(words, cells - (size_t)rare->heap * width, COLUMN * width);
    uint64_t nimbers = rare->nimber * ones;
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < COLUMN; lane++) {
      unsigned place = reversed ? step - 1 - lane % step : lane % step;
      marks[lane * stride + ((words[lane / step] ^ nimbers) >> 8 * width * place & cell)] = 1;
    }
  }
}

/* As `mark_rare`, for all the totals of a column. The other parts must be known. */
static void mark_column(const struct sparse *sparse, unsigned index, size_t first, size_t end) {
  const struct block *block = sparse->block;
  const struct heap_table *table = &block->solver->table;
  const struct rare_heap *rare = sparse->rare_heaps.list.items;
  uint64_t total = block->base + COLUMN * index;
  uint8_t *marks = block_splits(block, COLUMN * index), zeros[COLUMN];
  for (; end > first && rare[end - 1].heap + block->least_part > total; end--)
    for (unsigned lane = 0; lane < COLUMN; lane++)
      mark_rare(sparse, total + lane, end - 1, end, marks + lane * block->stride);
  if (first >= end) return;
  for (unsigned lane = 0; lane < COLUMN; lane += 2) zeros[lane] = marks[lane * block->stride];
  const uint8_t *cells = (const uint8_t *)table->cells + total * table->width;
  if (table->width == 1)
    mark_lanes(cells, 1, rare + first, rare + end, marks, block->stride);
  else
    mark_lanes(cells, 2, rare + first, rare + end, marks, block->stride);
  for (unsigned lane = 0; block->solver->rules.unequal && lane < COLUMN; lane += 2)
    marks[lane * block->stride] = zeros[lane];
}

/* Starts a column's totals with what the sieve found, and the rare heaps that are beyond it. */
static void fill_column(void *data, unsigned index) {
  const struct sparse *sparse = data;
  const struct block *block = sparse->block;
  const struct heap_solver *solver = block->solver;
  uint8_t *column = block_splits(block, COLUMN * index + COLUMN - 1);
  sieve_column(sparse->sieve, index, column);
  for (unsigned lane = 0; lane < COLUMN; lane++)
    solver->vector->copy_masked(block_splits(block, COLUMN * index + lane), column,
                                (uint8_t)(1U << lane), solver->value_limit);
  mark_column(sparse, index, sparse->exact.rank_end, sparse->old_rare);
}

/* Adds the splits with a part inside the block: the other part is small, or this one is rare. */
static void open_lane(struct sparse *sparse, unsigned lane, bool first) {
  uint64_t total = sparse->block->base + lane;
  uint8_t *marks = block_splits(sparse->block, lane);
  if (first || lane % COLUMN == 0) {
    if (!sparse->filled_ahead) fill_column(sparse, lane / COLUMN);
    mark_column(sparse, lane / COLUMN, sparse->tiny_rare, sparse->exact.rank_first);
  }
  mark_rare(sparse, total, 0, sparse->tiny_rare, marks);
  if (sparse->old_rare < sparse->rare_heaps.list.count)
    mark_rare(sparse, total, sparse->old_rare, sparse->rare_heaps.list.count, marks);
}

/* Sweeps for the missing values from `first` on, as far as the next mixed one, and tells the sieve
   what they cost. False if one of them is no option. */
static bool find_unmixed(const struct sparse *sparse, uint64_t heap, uint8_t *options,
                         uint32_t first) {
  const struct block *block = sparse->block;
  uint64_t limit = lesser(block->solver->value_limit, first + SWEEP_VALUES);
  uint32_t missed[SWEEP_VALUES], count = 0, next = first;
  do {
    missed[count++] = next;
    next = block_next_missing(block, options, next + 1);
  } while (next < limit && !is_mixed(sparse->rare_heaps.classes, heap - block->most_take, next));
  struct value_range wanted = {first, missed[count - 1] + 1};
  uint64_t swept = block_sweep(block, heap, block->least_part, wanted, options);
  if (block_next_missing(block, options, first) < wanted.end) return false;
  uint64_t share = (SWEEP_START_CYCLES + block_sweep_cycles(block, swept)) / count;
  for (uint32_t i = 0; i < count; i++)
    sieve_note_miss(sparse->sieve, missed[i], HIT_CYCLES + share);
  return true;
}

static uint32_t find_mex(const struct sparse *sparse, uint64_t heap, uint8_t *options) {
  const struct block *block = sparse->block;
  uint64_t total = heap - block->most_take;
  uint32_t exact_end = sparse->exact.value_end, limit = (uint32_t)block->solver->value_limit;
  for (uint32_t nimber = 0; (nimber = block_next_missing(block, options, nimber)) < limit;) {
    if (!is_mixed(sparse->rare_heaps.classes, total, nimber)) {
      if (!find_unmixed(sparse, heap, options, nimber))
        return block_next_missing(block, options, nimber);
    } else if (nimber < exact_end) {
      return nimber;
    } else {
      for (unsigned i = 0; i < block->take_count; i++)
        mark_rare(sparse, total + block->lanes[i], sparse->exact.rank_first, sparse->exact.rank_end,
                  options);
      exact_end = limit;
    }
  }
  return limit;
}

/* Unless threads can share them, columns are filled only when needed, and so are in the cache. */
static void work_ahead(struct sparse *sparse) {
  const struct block *block = sparse->block;
  struct thread_pool *pool = &block->solver->pool;
  unsigned columns = (unsigned)round_up(block_lane_count(block), COLUMN) / COLUMN;
  sparse->old_rare = sparse->rare_heaps.list.count;
  sieve_run(sparse->sieve, block->base);
  uint64_t cycles = (sparse->old_rare - sparse->exact.rank_end) * columns * COLUMN;
  sparse->filled_ahead = thread_pool_would_share(pool, cycles);
  if (sparse->filled_ahead) thread_pool_run(pool, cycles, columns, fill_column, sparse);
}

void sparse_solve(struct sparse *sparse) {
  const struct block *block = sparse->block;
  struct heap_solver *solver = block->solver;
  struct rare_heaps *rare_heaps = &sparse->rare_heaps;
  uint64_t value_limit = solver->value_limit;
  unsigned lane = block_first_lane(block, block->first_heap), first = lane;
  work_ahead(sparse);
  for (uint64_t heap = block->first_heap;
       heap < block->end_heap && solver->value_limit == value_limit; heap++) {
    context_poll(solver->context);
    for (; lane <= block_first_lane(block, heap) + block->spread; lane++)
      open_lane(sparse, lane, lane == first);
    uint8_t *options = block_unite(block, heap, block_options(block, 0));
    block_mark_others(block, heap, options);
    uint32_t nimber = find_mex(sparse, heap, options);
    table_append(solver, nimber);
    if (is_rare(rare_heaps->classes, heap, nimber))
      rare_heaps_list(solver, rare_heaps, heap, heap + 1);
    rare_heaps->listed = heap + 1;
  }
}
