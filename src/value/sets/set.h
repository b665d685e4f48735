/* Sets of any type. Functions take the type of the element, and results may be temporary. */
#ifndef GAMEC_VALUE_SETS_SET_H
#define GAMEC_VALUE_SETS_SET_H

#include "value/runtime.h"
#include "value/sets/set_word.h"

extern const struct cell_table set_cells;

/* for (struct set_cursor cursor = set_cursor(set); set_next(&cursor, &element);) */
static inline struct set_cursor set_cursor(value set) { return set_cursor_with(set, &set_cells); }

/* The items may come in any order, with repeats. */
value set_of(struct runtime *runtime, const struct type *element, const value *items,
             int64_t count);

/* The list must be strictly ascending. The set may share it. */
value set_of_ascending(struct runtime *runtime, const struct type *element,
                       const struct list *list);

/* The elements in ascending order. */
const struct list *set_elements(struct runtime *runtime, value set);

bool set_contains(struct context *context, const struct type *element, value set, value item);

/* Each is the elements that it keeps: 1 for those of the left alone, 2 the right, 4 both. */
enum set_operation {
  SET_DIFFERENCE = 1,
  SET_SYMMETRIC_DIFFERENCE = 3,
  SET_INTERSECTION = 4,
  SET_UNION = 7
};

value set_combine(struct runtime *runtime, const struct type *element, enum set_operation operation,
                  value left, value right);

/* The set less the items, which may come in any order, with repeats. */
value set_without(struct runtime *runtime, const struct type *element, value set,
                  const struct list *items);

/* Unless both are listed, two sets give the same word exactly when they are equal. */
value set_canonical(value set);

#endif
