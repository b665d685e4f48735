#include "solve/heap/block.h"

enum { LARGEST_VALUE_LIMIT = 1 << 14, FIRST_STRETCH = 512, CACHE_LINE = 64 };

static void find_take_range(const struct canonical_rules *rules, uint64_t *least, uint64_t *most) {
  *least = HEAP_ENDLESS;
  *most = 0;
  for (size_t i = 0; i < rules->splits.count; i++) {
    *least = lesser(*least, rules->splits.items[i].least);
    *most = greater(*most, rules->splits.items[i].most);
  }
}

static uint64_t common_least_part(const struct heap_solver *solver) {
  uint64_t part = solver->solid;
  for (size_t i = 0; i < solver->rules.splits.count; i++)
    part = greater(part, solver->rules.splits.items[i].least_part);
  return part;
}

uint64_t block_least_heap(const struct heap_solver *solver) {
  const struct canonical_rules *rules = &solver->rules;
  uint64_t least, most, part = greater(common_least_part(solver), LEAST_FAR_PART);
  find_take_range(rules, &least, &most);
  if (!optimisation_is_on(solver->context, OPTIMISATION_SPLIT_BLOCKS) || rules->most_parts != 2 ||
      rules->intervals.count > 0 || most - least >= MOST_SPLITTING_TAKES ||
      greater(most, part) > HEAP_TABLE_LIMIT || solver->value_limit > LARGEST_VALUE_LIMIT)
    return HEAP_ENDLESS;
  return 4 * part + most;
}

static void describe_splits(struct block *block) {
  const struct canonical_rules *rules = &block->solver->rules;
  uint64_t least_take, lanes = 0;
  find_take_range(rules, &least_take, &block->most_take);
  block->spread = (unsigned)(block->most_take - least_take);
  block->least_part = common_least_part(block->solver);
  block->irregular = rules->nimbers.count > 0;
  for (size_t i = 0; i < rules->splits.count; i++) {
    const struct heap_split *split = &rules->splits.items[i];
    block->irregular |= split->least_part < block->least_part || split->unequal != rules->unequal;
    for (uint64_t take = split->least; take <= split->most; take++)
      lanes |= UINT64_C(1) << (block->most_take - take);
  }
  for (; lanes; lanes &= lanes - 1)
    block->lanes[block->take_count++] = (unsigned)__builtin_ctzll(lanes);
}

/* A sweep reads around the values that it wants, so arrays that threads write are kept apart. */
void block_start(struct block *block, struct heap_solver *solver) {
  block->solver = solver;
  describe_splits(block);
  block->stride = round_up(solver->value_limit, 2 * CACHE_LINE) + SWEEP_PADDING + CACHE_LINE;
  block->memory = memory_allocate(solver->context, 2 * PROBE_LANES + 1, block->stride);
  block->arrays = (uint8_t *)block->memory + CACHE_LINE + -(uintptr_t)block->memory % CACHE_LINE;
}

void block_free(struct context *context, struct block *block) {
  memory_free(context, block->memory);
}

void block_advance(struct block *block, uint64_t end) {
  block->first_heap = block->solver->table.count;
  block->base = (block->first_heap - block->most_take) / 8 * 8;
  block->end_heap = lesser(end, block->base + PROBE_LANES + block->most_take - block->spread);
}

void block_mark_irregular(const struct block *block, uint64_t heap, uint8_t *marks) {
  const struct heap_solver *solver = block->solver;
  const struct canonical_rules *rules = &solver->rules;
  for (size_t i = 0; i < rules->nimbers.count && rules->nimbers.items[i] < solver->value_limit; i++)
    marks[rules->nimbers.items[i]] = 1;
  for (size_t i = 0; i < rules->splits.count; i++) {
    const struct heap_split *split = &rules->splits.items[i];
    for (uint64_t total = heap - split->most; total <= heap - split->least; total++) {
      struct split_range small = {total, split->least_part, block->least_part};
      mark_splits_into_states(solver, small, marks);
      if (!split->unequal && total % 2 == 0) marks[0] = 1;
    }
  }
}

uint64_t block_sweep_cycles(const struct block *block, uint64_t splits) {
  return splits * (2 + 2 * block->solver->table.width) / VECTOR_BYTES;
}

/* A value may be confined to one of the totals, so they take turns. */
uint64_t block_sweep(const struct block *block, uint64_t heap, uint64_t from,
                     struct value_range wanted, uint8_t *marks) {
  const struct heap_solver *solver = block->solver;
  uint64_t length = block->take_count > 1 ? FIRST_STRETCH : heap, swept = 0;
  for (; from <= heap / 2; from += length, length *= 2)
    for (unsigned i = 0; i < block->take_count; i++) {
      struct split_range splits =
          splits_of(heap - block->most_take + block->lanes[i], from, solver->rules.unequal);
      splits.end = lesser(splits.end, from + length);
      swept += solver->vector->sweep(&solver->table, splits, wanted, marks) - from;
      wanted.first = block_next_missing(block, marks, wanted.first);
      if (wanted.first >= wanted.end) return swept;
    }
  return swept;
}
