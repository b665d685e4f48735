/* Every set that leaves this file is a word if it can be one, or else wide if it can be: see
 * value/sets/set_word.h. */
#include "value/sets/set.h"

#include "base/order.h"
#include "value/compare.h"
#include "value/sets/rows.h"

#include <string.h>

enum { KEEPS_LEFT = 1, KEEPS_RIGHT = 2, KEEPS_BOTH = 4 };

/* Searching a set pays when it is this many times the size of the other. */
enum { LOPSIDED = 16 };

static bool integers_as_word(const value *items, int64_t count, value *set) {
  uint64_t bits = 0;
  for (int64_t i = 0; i < count; i++) {
    if ((uint64_t)items[i] >= SET_BITS) return false;
    bits |= UINT64_C(1) << items[i];
  }
  *set = set_from_bits(SET_TAG_INTEGERS, bits);
  return true;
}

static bool cells_as_word(const value *cells, int64_t count, value *set) {
  uint64_t rows = 0;
  uint64_t columns = 0;
  for (int64_t i = 0; i < count; i++) {
    if ((uint64_t)cell_row(cells[i]) >= SET_BITS || (uint64_t)cell_column(cells[i]) >= SET_BITS)
      return false;
    rows |= UINT64_C(1) << cell_row(cells[i]);
    columns |= UINT64_C(1) << cell_column(cells[i]);
  }
  unsigned tag = tag_of_width[bit_length(columns)];
  if (rows >> layouts[tag].rows) return false;
  uint64_t bits = 0;
  for (int64_t i = 0; i < count; i++)
    bits |= UINT64_C(1) << (cell_row(cells[i]) * layouts[tag].stride + cell_column(cells[i]));
  *set = set_from_bits(tag, bits);
  return true;
}

/* False if the set must list its elements. */
static bool as_bits(struct runtime *runtime, const struct type *element, const value *items,
                    int64_t count, value *set) {
  *set = SET_EMPTY;
  if (element->kind != TYPE_INT && !type_is_cell(element)) return count == 0;
  enum wide_kind kind = wide_kind_of(element);
  return (kind == WIDE_INTEGERS ? integers_as_word(items, count, set)
                                : cells_as_word(items, count, set)) ||
         rows_gather(runtime, kind, items, count, set);
}

value set_of_ascending(struct runtime *runtime, const struct type *element,
                       const struct list *list) {
  value set;
  return as_bits(runtime, element, list->items, list->length, &set) ? set : from_pointer(list);
}

value set_of(struct runtime *runtime, const struct type *element, const value *items,
             int64_t count) {
  value set;
  if (as_bits(runtime, element, items, count, &set)) return set;
  struct list *list = (struct list *)as_list(list_of(runtime, items, count));
  values_sort(runtime, element, list->items, count);
  int64_t distinct = 1;
  for (int64_t i = 1; i < count; i++)
    if (value_compare(runtime->context, element, list->items[distinct - 1], list->items[i]))
      list->items[distinct++] = list->items[i];
  return list_shorten(runtime, list, distinct);
}

const struct list *set_elements(struct runtime *runtime, value set) {
  if (!set_has_rows(set)) return as_list(set);
  struct list *list = list_new(runtime, set_size(set));
  struct set_cursor cursor = set_cursor(set);
  for (value *item = list->items; set_next(&cursor, item);) item++;
  return list;
}

/* It stands apart so that the common case needs no stack frame. */
__attribute__((noinline)) static value with_least_stride(value grid) {
  unsigned stride = layouts[set_tag(grid)].stride;
  unsigned tag = tag_of_width[bit_length(occupied_columns(set_bits(grid), stride))];
  return set_from_bits(tag, restride(has_fast_bmi2(), grid, tag));
}

value set_canonical(value set) {
  unsigned tag = set_tag(set);
  if (tag == 0 || tag == SET_TAG_INTEGERS || ((uint64_t)set & layouts[tag].own_columns)) return set;
  return with_least_stride(set);
}

/* Lists of elements are mostly huge boards and graphs, so their elements are compared in place. */
static inline int compare_elements(struct context *context, const struct type *element, value left,
                                   value right) {
  if (type_is_cell(element)) {
    size_t part = cell_row(left) == cell_row(right);
    left = as_list(left)->items[part];
    right = as_list(right)->items[part];
  } else if (!type_is_scalar(element)) {
    return value_compare(context, element, left, right);
  }
  return THREE_WAY(left, right);
}

bool set_contains(struct context *context, const struct type *element, value set, value item) {
  if (set == SET_EMPTY) return false;
  if (set_tag(set) == SET_TAG_INTEGERS) return set_word_has_integer(set, item);
  if (set_tag(set)) return set_word_has_cell(set, cell_row(item), cell_column(item));
  if (set_is_wide(set)) return rows_hold(wide_rows(set), place_of(set_wide_kind(set), item));
  const value *items = as_list(set)->items;
  for (int64_t count = as_list(set)->length; count > 1; count -= count / 2)
    if (compare_elements(context, element, items[count / 2], item) <= 0) items += count / 2;
  return compare_elements(context, element, *items, item) == 0;
}

static bool set_is_subset(struct context *context, const struct type *element, value left,
                          value right) {
  if (sets_share_tag(left, right)) return !(left & ~right);
  if (set_size(left) > set_size(right)) return false;
  value item;
  for (struct set_cursor cursor = set_cursor(left); set_next(&cursor, &item);) {
    context_poll(context);
    if (!set_contains(context, element, right, item)) return false;
  }
  return true;
}

static value merge(struct runtime *runtime, const struct type *element, unsigned keeps,
                   const struct list *left, const struct list *right) {
  struct list *merged =
      stack_list(&runtime->stack, left->length + (keeps & KEEPS_RIGHT ? right->length : 0));
  int64_t count = 0;
  int64_t i = 0;
  int64_t j = 0;
  while (i < left->length && j < right->length) {
    context_poll(runtime->context);
    int order = compare_elements(runtime->context, element, left->items[i], right->items[j]);
    unsigned side = order < 0 ? KEEPS_LEFT : order > 0 ? KEEPS_RIGHT : KEEPS_BOTH;
    if (keeps & side) merged->items[count++] = order > 0 ? right->items[j] : left->items[i];
    i += order <= 0;
    j += order >= 0;
  }
  while ((keeps & KEEPS_LEFT) && i < left->length) merged->items[count++] = left->items[i++];
  while ((keeps & KEEPS_RIGHT) && j < right->length) merged->items[count++] = right->items[j++];
  if (count > COLLECTION_LIMIT) fail_collection_size(runtime);
  return set_of_ascending(runtime, element, as_list(list_shorten(runtime, merged, count)));
}

static value filter(struct runtime *runtime, const struct type *element, value small, value large,
                    bool inside) {
  struct list *kept = list_new(runtime, set_size(small));
  int64_t count = 0;
  value item;
  for (struct set_cursor cursor = set_cursor(small); set_next(&cursor, &item);) {
    context_poll(runtime->context);
    if (set_contains(runtime->context, element, large, item) == inside) kept->items[count++] = item;
  }
  return set_of_ascending(runtime, element, as_list(list_shorten(runtime, kept, count)));
}

ALWAYS_INLINE uint64_t kept_bits(unsigned keeps, uint64_t left, uint64_t right) {
  return (keeps & KEEPS_LEFT ? left & ~right : 0) | (keeps & KEEPS_RIGHT ? right & ~left : 0) |
         (keeps & KEEPS_BOTH ? left & right : 0);
}

ALWAYS_INLINE value combine_rows(struct runtime *runtime, enum wide_kind kind, unsigned keeps,
                                 value left, value right) {
  uint64_t spare[2][WIDE_ROWS];
  struct rows lefts = rows_of(left, spare[0]);
  struct rows rights = rows_of(right, spare[1]);
  unsigned count = (keeps & KEEPS_RIGHT) && rights.count > lefts.count ? rights.count : lefts.count;
  uint64_t *bits = rows_start(runtime, count);
  for (unsigned row = 0; row < count; row++)
    bits[row] = kept_bits(keeps, rows_at(lefts, row), rows_at(rights, row));
  return rows_finish(runtime, kind, bits);
}

static value word_without(value set, const struct list *items) {
  unsigned tag = set_tag(set);
  uint64_t bits = set_bits(set);
  for (int64_t i = 0; i < items->length; i++) {
    value item = items->items[i];
    if (tag == SET_TAG_INTEGERS)
      bits &= ~((uint64_t)((uint64_t)item < SET_BITS) << (item & (ROW_BITS - 1)));
    else if ((uint64_t)cell_row(item) < layouts[tag].rows &&
             (uint64_t)cell_column(item) < layouts[tag].stride)
      bits &= ~(UINT64_C(1) << (cell_row(item) * layouts[tag].stride + cell_column(item)));
  }
  return set_from_bits(tag, bits);
}

static value wide_without(struct runtime *runtime, value set, const struct list *items) {
  struct rows rows = wide_rows(set);
  uint64_t *bits = memcpy(rows_start(runtime, rows.count), rows.bits, rows.count * sizeof *bits);
  for (int64_t i = 0; i < items->length; i++) {
    struct place place = place_of(set_wide_kind(set), items->items[i]);
    if (rows_hold(rows, place)) bits[place.row] &= ~(UINT64_C(1) << place.column);
  }
  return rows_finish(runtime, set_wide_kind(set), bits);
}

value set_without(struct runtime *runtime, const struct type *element, value set,
                  const struct list *items) {
  if (set_tag(set)) return word_without(set, items);
  if (set_is_wide(set)) return wide_without(runtime, set, items);
  return set_combine(runtime, element, SET_DIFFERENCE, set,
                     set_of(runtime, element, items->items, items->length));
}

static value combine_lists(struct runtime *runtime, const struct type *element, unsigned keeps,
                           value left, value right) {
  if (!(keeps & KEEPS_RIGHT) && set_size(left) * LOPSIDED < set_size(right))
    return filter(runtime, element, left, right, keeps & KEEPS_BOTH);
  if (keeps == KEEPS_BOTH && set_size(right) * LOPSIDED < set_size(left))
    return filter(runtime, element, right, left, true);
  if (keeps == KEEPS_LEFT && set_has_rows(left))
    return set_without(runtime, element, left, as_list(right));
  const struct list *lefts = set_elements(runtime, left);
  return merge(runtime, element, keeps, lefts, set_elements(runtime, right));
}

static bool has_rows_for(unsigned tag, value grid) {
  return bit_length(set_bits(grid)) <= layouts[tag].rows * layouts[set_tag(grid)].stride;
}

/* Two words with different tags are grids. What is within the left one fits its tag; the other
   operations are symmetric, and fit the wider tag if the narrower grid has few enough rows. */
ALWAYS_INLINE value combine(bool tuned, struct runtime *runtime, const struct type *element,
                            unsigned keeps, value left, value right) {
  if (sets_share_tag(left, right))
    return set_from_bits(set_tag(left), kept_bits(keeps, set_bits(left), set_bits(right)));
  if (set_tag(left) && set_tag(right)) {
    bool swaps = (keeps & KEEPS_RIGHT) && set_tag(left) < set_tag(right);
    value host = swaps ? right : left;
    value guest = swaps ? left : right;
    unsigned tag = set_tag(host);
    if (!(keeps & KEEPS_RIGHT) || has_rows_for(tag, guest))
      return set_from_bits(tag, kept_bits(keeps, set_bits(host), restride(tuned, guest, tag)));
  }
  if (right == SET_EMPTY) return keeps & KEEPS_LEFT ? left : SET_EMPTY;
  if (left == SET_EMPTY) return keeps & KEEPS_RIGHT ? right : SET_EMPTY;
  if (set_has_rows(left) && set_has_rows(right))
    return combine_rows(runtime, wide_kind_of(element), keeps, left, right);
  return combine_lists(runtime, element, keeps, left, right);
}

value set_combine(struct runtime *runtime, const struct type *element, enum set_operation operation,
                  value left, value right) {
  return combine(false, runtime, element, operation, left, right);
}

#define COMBINE(operation)                                                                         \
  combine(tuned, runtime, signature->result->parts[0], operation, arguments[0], arguments[1])

TUNED_BUILTIN(union, COMBINE(SET_UNION))
TUNED_BUILTIN(intersection, COMBINE(SET_INTERSECTION))
TUNED_BUILTIN(difference, COMBINE(SET_DIFFERENCE))
TUNED_BUILTIN(symmetric_difference, COMBINE(SET_SYMMETRIC_DIFFERENCE))

BUILTIN(primitive_set_of) {
  return set_of(runtime, signature->result->parts[0], arguments, (int64_t)signature->count);
}

BUILTIN(primitive_to_set) {
  const struct list *list = as_list(arguments[0]);
  return set_of(runtime, signature->result->parts[0], list->items, list->length);
}

BUILTIN(primitive_set_size) { return set_size(arguments[0]); }

BUILTIN(primitive_set_contains) {
  return set_contains(runtime->context, signature->arguments[0], arguments[1], arguments[0]);
}

BUILTIN(primitive_subset) {
  return set_is_subset(runtime->context, signature->arguments[0]->parts[0], arguments[0],
                       arguments[1]);
}

BUILTIN(primitive_proper_subset) {
  return set_size(arguments[0]) < set_size(arguments[1]) &&
         primitive_subset(runtime, signature, arguments);
}
