#include "value/sets/rows.h"

#include <string.h>

struct rows rows_of(value set, uint64_t spare[WIDE_ROWS]) {
  if (set_is_listed(set)) return wide_rows(set);
  unsigned stride = tag_stride(set_tag(set));
  unsigned count = 0;
  for (uint64_t bits = set_bits(set); bits; bits >>= stride)
    spare[count++] = bits & low_bits(stride);
  return (struct rows){spare, count};
}

uint64_t *rows_start_empty(struct runtime *runtime, unsigned count) {
  return memset(rows_start(runtime, count), 0, count * sizeof(uint64_t));
}

/* SET_EMPTY if they do not fit one. */
static value rows_as_word(enum wide_kind kind, struct rows rows) {
  unsigned width = bit_length(rows_columns(rows));
  if (rows.count * width > SET_BITS || (kind == WIDE_INTEGERS && rows.count > 1)) return SET_EMPTY;
  unsigned tag = kind == WIDE_INTEGERS ? SET_TAG_INTEGERS : tag_of_width[width];
  uint64_t bits = 0;
  for (unsigned row = rows.count; row-- > 0;) bits = bits << tag_stride(tag) | rows.bits[row];
  return set_from_bits(tag, bits);
}

value rows_finish(struct runtime *runtime, enum wide_kind kind, uint64_t *bits) {
  struct list *list = (struct list *)((char *)bits - offsetof(struct list, items));
  struct rows rows = {bits, (unsigned)list->length};
  while (rows.count && !bits[rows.count - 1]) rows.count--;
  value word = rows_as_word(kind, rows);
  if (!word && rows.count) return list_shorten(runtime, list, rows.count) + kind;
  if (runtime_mark(runtime) == list->items + list->length) runtime_release(runtime, (value *)list);
  return word;
}

bool rows_gather(struct runtime *runtime, enum wide_kind kind, const value *items, int64_t count,
                 value *set) {
  uint64_t row_limit = kind == WIDE_INTEGERS ? WIDE_INTEGER_ROWS : WIDE_ROWS;
  uint64_t rows = 0;
  for (int64_t i = 0; i < count; i++) {
    struct place place = place_of(kind, items[i]);
    if (place.row >= row_limit || place.column >= ROW_BITS) return false;
    rows |= UINT64_C(1) << place.row;
  }
  uint64_t *bits = rows_start_empty(runtime, bit_length(rows));
  for (int64_t i = 0; i < count; i++) {
    struct place place = place_of(kind, items[i]);
    bits[place.row] |= UINT64_C(1) << place.column;
  }
  *set = rows_finish(runtime, kind, bits);
  return true;
}
