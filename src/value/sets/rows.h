/* Sets of integers or cells as rows of bits, which is how wide sets lie (value/sets/set_word.h).
   Words are spread into rows where they meet one. Only this folder includes it. */
#ifndef GAMEC_VALUE_SETS_ROWS_H
#define GAMEC_VALUE_SETS_ROWS_H

#include "value/sets/bitboard.h"

/* The last row is not empty. */
struct rows {
  const uint64_t *bits;
  unsigned count;
};

static inline struct rows wide_rows(value set) {
  const struct list *list = set_list(set);
  return (struct rows){(const uint64_t *)list->items, (unsigned)list->length};
}

/* Whether the set is empty, a word or wide. */
static inline bool set_has_rows(value set) { return !set_is_listed(set) || set_is_wide(set); }

/* The set must have rows. They may lie in `spare`. */
struct rows rows_of(value set, uint64_t spare[WIDE_ROWS]);

static inline uint64_t rows_at(struct rows rows, unsigned row) {
  return row < rows.count ? rows.bits[row] : 0;
}

/* Bit c says whether column c holds a cell. */
static inline uint64_t rows_columns(struct rows rows) {
  uint64_t columns = 0;
  for (unsigned row = 0; row < rows.count; row++) columns |= rows.bits[row];
  return columns;
}

/* Room for the rows of a new set, which the caller fills in and passes to `rows_finish`. */
static inline uint64_t *rows_start(struct runtime *runtime, unsigned count) {
  return (uint64_t *)stack_list(&runtime->stack, count)->items;
}

/* The same, with every row empty. */
uint64_t *rows_start_empty(struct runtime *runtime, unsigned count);

/* The set, which is a word if it can be one. Its last rows may be empty. */
value rows_finish(struct runtime *runtime, enum wide_kind kind, uint64_t *bits);

static inline enum wide_kind wide_kind_of(const struct type *element) {
  return element->kind == TYPE_INT ? WIDE_INTEGERS : WIDE_CELLS;
}

/* Where an element lies, which may be beyond every row. */
struct place {
  uint64_t row, column;
};

static inline struct place place_of(enum wide_kind kind, value element) {
  if (kind == WIDE_INTEGERS)
    return (struct place){(uint64_t)element / ROW_BITS, (uint64_t)element % ROW_BITS};
  return (struct place){(uint64_t)cell_row(element), (uint64_t)cell_column(element)};
}

static inline bool rows_hold(struct rows rows, struct place place) {
  return place.row < rows.count && place.column < ROW_BITS &&
         (rows.bits[place.row] >> place.column & 1);
}

/* False if the items do not fit in rows. They may come in any order, with repeats. */
bool rows_gather(struct runtime *runtime, enum wide_kind kind, const value *items, int64_t count,
                 value *set);

#endif
