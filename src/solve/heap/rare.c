/* A Walsh-Hadamard transform of the counts gives, for every mask at once, how many more heaps are
   in one class than in the other. A heap's parity is just one more bit of its value. */
#include "solve/heap/rare.h"

#include <string.h>

static void transform(int64_t *terms, size_t size) {
  for (size_t step = 1; step < size; step *= 2)
    for (size_t start = 0; start < size; start += 2 * step)
      for (size_t i = start; i < start + step; i++) {
        int64_t low = terms[i], high = terms[i + step];
        terms[i] = low + high;
        terms[i + step] = low - high;
      }
}

void rare_heaps_choose(const struct heap_solver *solver, struct rare_heaps *rare_heaps,
                       uint64_t first, enum take_parity takes) {
  size_t size = 2 * solver->value_limit;
  if (!rare_heaps->counts) {
    rare_heaps->counts = memory_allocate(solver->context, 2 * size, sizeof *rare_heaps->counts);
    rare_heaps->balances = rare_heaps->counts + size;
    rare_heaps->counted = first;
  }
  const struct heap_table table = solver->table;
  for (uint64_t heap = rare_heaps->counted; heap < table.count; heap++)
    rare_heaps->counts[2 * heap_table_get(&table, heap) + heap % 2]++;
  rare_heaps->counted = table.count;
  const int64_t *balances =
      memcpy(rare_heaps->balances, rare_heaps->counts, size * sizeof *balances);
  transform(rare_heaps->balances, size);
  size_t best = 0;
  int64_t lead = -balances[0]; /* of the common class */
  for (size_t i = 1; i < size; i++) {
    if (i % 2 == 1 && takes == TAKES_OF_BOTH_PARITIES) continue;
    int64_t balance = i % 2 == 1 && takes == TAKES_ODD ? balances[i] : -balances[i];
    if (balance <= lead) continue;
    lead = balance;
    best = i;
  }
  struct classes classes = {(uint32_t)(best / 2), best % 2, best % 2 == 1 && takes == TAKES_ODD};
  if (classes.mask != rare_heaps->classes.mask ||
      classes.by_parity != rare_heaps->classes.by_parity)
    rare_heaps->list.count = rare_heaps->listed = 0;
  rare_heaps->classes = classes;
  rare_heaps->rare_count = (uint64_t)(balances[0] - lead) / 2;
}

void rare_heaps_list(const struct heap_solver *solver, struct rare_heaps *rare_heaps,
                     uint64_t first, uint64_t end) {
  for (uint64_t heap = greater(first, rare_heaps->listed); heap < end; heap++) {
    struct rare_heap entry = {(uint32_t)heap, tabulated(solver, heap)};
    if (is_rare(rare_heaps->classes, heap, entry.nimber))
      VECTOR_PUSH(solver->context, rare_heaps->list, entry);
  }
  rare_heaps->listed = greater(rare_heaps->listed, end);
}

size_t rare_heaps_rank(const struct rare_heaps *rare_heaps, uint64_t heap) {
  size_t low = 0, high = rare_heaps->list.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (rare_heaps->list.items[middle].heap < heap)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void rare_heaps_free(struct context *context, struct rare_heaps *rare_heaps) {
  VECTOR_FREE(context, rare_heaps->list);
  memory_free(context, rare_heaps->counts);
}
