/* Built-in functions in forms that generated code can inline. */
#ifndef GAMEC_NATIVE_RUNTIME_INTRINSICS_H
#define GAMEC_NATIVE_RUNTIME_INTRINSICS_H

#include "value/position.h"
#include "value/sets/set.h"

/* In a game's rules a negative size is no error: the heap is just not a state. */
static inline value native_heap(struct runtime *runtime, int64_t size) {
  if (size >= 0) return position_nimber(runtime, size);
  struct component *component = component_new(runtime, NULL);
  component->arguments[0] = size;
  return position_of(runtime, component);
}

static inline struct list *scalars_copy(struct runtime *runtime, const struct list *list) {
  struct list *copy = stack_list(&runtime->stack, list->length);
  for (int64_t i = 0; i < list->length; i++) copy->items[i] = list->items[i];
  return copy;
}

/* By insertion, as a move mostly leaves a sorted list nearly so. */
enum { LONGEST_INSERTION_SORTED = 32 };

static inline struct list *scalars_sorted(struct runtime *runtime, const struct list *list) {
  int64_t length = list->length;
  struct list *sorted = stack_list(&runtime->stack, length);
  for (int64_t i = 0; i < length; i++) {
    value item = list->items[i];
    int64_t at = i;
    for (; at > 0 && item < sorted->items[at - 1]; at--) sorted->items[at] = sorted->items[at - 1];
    sorted->items[at] = item;
  }
  return sorted;
}

static inline bool scalars_contain(const struct list *list, value item) {
  for (int64_t i = 0; i < list->length; i++)
    if (list->items[i] == item) return true;
  return false;
}

static inline bool scalars_are_natural(const struct list *list) {
  value all = 0;
  for (int64_t i = 0; i < list->length; i++) all |= list->items[i];
  return all >= 0;
}

/* Fills the array from its end, and gives the place of the first digit. */
enum { MOST_DIGITS = 63 };

static inline value native_digits(value *digits, uint64_t number, uint64_t base) {
  value first = MOST_DIGITS;
  do digits[--first] = (value)(number % base);
  while (number /= base);
  return first;
}

/* The grid must not be listed. */
static inline value grid_word_without(value grid, int64_t row, int64_t column) {
  if (!set_word_has_cell(grid, row, column)) return grid;
  unsigned tag = set_tag(grid);
  return set_from_bits(tag, set_bits(grid) ^ UINT64_C(1) << (row * tag_stride(tag) + column));
}

#endif
