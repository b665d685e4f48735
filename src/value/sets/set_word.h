/* How a set lies in its word. Native code embeds this header.

     0                the empty set
     tag 0            listed: a pointer to a `struct list`, with a `wide_kind` in its low bits
     tag 1..14        a grid: cell (r, c) is bit r * stride + c, and the tag names the stride
     tag 15           integers in 0..59: n is bit n

   The tag is the top four bits. A set that fits a word always is one, and never has zero bits; a
   grid fits when the box from (0, 0) to its last row and column has at most 60 cells. One grid
   may come with different strides, so words that differ can be equal sets.

   Any other set of integers in 0..511, or of cells within 64 x 64, is wide: its list holds rows of
   64 bits, of which the last is not empty. Cell (r, c) and the integer 64 r + c are bit c of row r.
   The rest list their elements, ascending. */
#ifndef GAMEC_VALUE_SETS_SET_WORD_H
#define GAMEC_VALUE_SETS_SET_WORD_H

#include "value/value.h"

enum { SET_EMPTY = 0, SET_BITS = 60, SET_TAG_INTEGERS = 15 };

enum { ROW_BITS = 64, WIDE_ROWS = 64, WIDE_INTEGER_ROWS = 8 };

enum wide_kind { NOT_WIDE, WIDE_INTEGERS, WIDE_CELLS, WIDE_KIND_MASK };

#define SET_BITS_MASK ((UINT64_C(1) << SET_BITS) - 1)

static inline unsigned set_tag(value set) { return (unsigned)((uint64_t)set >> SET_BITS); }
static inline uint64_t set_bits(value set) { return (uint64_t)set & SET_BITS_MASK; }
static inline bool set_is_listed(value set) { return (uint64_t)set - 1 < SET_BITS_MASK; }

/* These three are for a listed set, and find any other pointer to be NOT_WIDE. */
static inline enum wide_kind set_wide_kind(value set) { return set & WIDE_KIND_MASK; }
static inline bool set_is_wide(value set) { return set_wide_kind(set) != NOT_WIDE; }
static inline const struct list *set_list(value set) { return as_list(set - set_wide_kind(set)); }

static inline value set_from_bits(unsigned tag, uint64_t bits) {
  return bits ? (value)(tag * (SET_BITS_MASK + 1) | bits) : SET_EMPTY;
}

/* If so, their algebra is that of their bits, under the same tag. */
static inline bool sets_share_tag(value left, value right) {
  return set_tag(left) && set_tag(left) == set_tag(right);
}

/* Each stride is the widest that gives its number of rows. */
static inline unsigned tag_stride(unsigned tag) {
  static const uint8_t strides[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 60, 60};
  return strides[tag];
}

static inline int64_t set_size(value set) {
  if (!set_is_listed(set)) return __builtin_popcountll(set_bits(set));
  const struct list *list = set_list(set);
  if (!set_is_wide(set)) return list->length;
  int64_t size = 0;
  for (int64_t row = 0; row < list->length; row++)
    size += __builtin_popcountll((uint64_t)list->items[row]);
  return size;
}

/* These two are for a set that is not listed. */
static inline bool set_word_has_integer(value set, int64_t number) {
  return (uint64_t)number < SET_BITS && ((uint64_t)set >> number & 1);
}

static inline bool set_word_has_cell(value set, int64_t row, int64_t column) {
  uint64_t stride = tag_stride(set_tag(set));
  return (uint64_t)row < SET_BITS && (uint64_t)column < stride &&
         set_word_has_integer(set, row * (int64_t)stride + column);
}

/* For each bit, its cell as a permanent tuple. */
enum { CELL_WORDS = 3 };

struct cell_table {
  value of_word[SET_TAG_INTEGERS - 1][SET_BITS][CELL_WORDS]; /* by the tag less one */
  value of_rows[WIDE_ROWS * ROW_BITS][CELL_WORDS];
};

/* Gives a set's elements in ascending order, and allocates nothing. Bit b stands for the element
   `first + b * step`, which is an integer or points into the cell table. */
struct set_cursor {
  uint64_t rest;      /* the bits to come, of the word or the row; or how many elements */
  const value *items; /* the next row or element */
  int64_t rows_left;
  value first, step; /* the step is 0 where the elements are listed */
};

static inline void set_cursor_skip_empty_rows(struct set_cursor *cursor) {
  for (; cursor->rows_left && !cursor->rest; cursor->rows_left--) {
    cursor->rest = (uint64_t)*cursor->items++;
    cursor->first += ROW_BITS * cursor->step;
  }
}

static inline struct set_cursor set_cursor_with(value set, const struct cell_table *cells) {
  struct set_cursor cursor = {.rest = set_bits(set), .step = sizeof *cells->of_rows};
  if (!set_is_listed(set)) {
    unsigned tag = set_tag(set) - 1;
    if (tag >= SET_TAG_INTEGERS - 1) return (struct set_cursor){.rest = cursor.rest, .step = 1};
    cursor.first = from_pointer(cells->of_word[tag]);
    return cursor;
  }
  const struct list *list = set_list(set);
  if (!set_is_wide(set))
    return (struct set_cursor){.rest = (uint64_t)list->length, .items = list->items};
  cursor = (struct set_cursor){(uint64_t)list->items[0], list->items + 1, list->length - 1,
                               from_pointer(cells->of_rows), cursor.step};
  if (set_wide_kind(set) == WIDE_INTEGERS) {
    cursor.first = 0;
    cursor.step = 1;
  }
  set_cursor_skip_empty_rows(&cursor);
  return cursor;
}

static inline bool set_next(struct set_cursor *cursor, value *element) {
  if (!cursor->rest) return false;
  if (!cursor->step) {
    cursor->rest--;
    *element = *cursor->items++;
    return true;
  }
  *element = cursor->first + __builtin_ctzll(cursor->rest) * cursor->step;
  cursor->rest &= cursor->rest - 1;
  set_cursor_skip_empty_rows(cursor);
  return true;
}

#endif
