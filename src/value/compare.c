#include "value/compare.h"

#include "base/order.h"
#include "value/builtins/builtin.h"
#include "value/position.h"
#include "value/sets/rows.h"

#include <string.h>

enum { INSERTION_SORT_MOST = 12 };

static inline int compare(struct context *context, const struct type *type, value left,
                          value right) {
  return type_is_scalar(type) ? THREE_WAY(left, right) : value_compare(context, type, left, right);
}

static int compare_components(struct context *context, const struct component *left,
                              const struct component *right) {
  int order = THREE_WAY(from_pointer(left->game), from_pointer(right->game));
  for (size_t i = 0; !order && i < component_argument_count(left); i++)
    order =
        compare(context, component_argument_type(left, i), left->arguments[i], right->arguments[i]);
  return order;
}

static int compare_sets(struct context *context, const struct type *element, value left,
                        value right) {
  struct set_cursor lefts = set_cursor(left);
  struct set_cursor rights = set_cursor(right);
  for (value first = 0, second = 0;;) {
    bool more_left = set_next(&lefts, &first);
    bool more_right = set_next(&rights, &second);
    if (!more_left || !more_right) return more_left - more_right;
    int order = compare(context, element, first, second);
    if (order) return order;
  }
}

int value_compare(struct context *context, const struct type *type, value left, value right) {
  if (left == right || type_is_scalar(type)) return THREE_WAY(left, right);
  context_poll(context);
  if (type->kind == TYPE_SET) return compare_sets(context, type->parts[0], left, right);
  const struct list *first = as_list(left);
  const struct list *second = as_list(right);
  for (int64_t i = 0; i < first->length && i < second->length; i++) {
    if (first->items[i] == second->items[i]) continue;
    int order = type->kind == TYPE_POSITION
                    ? compare_components(context, as_component(first->items[i]),
                                         as_component(second->items[i]))
                    : compare(context, type_item(type, i), first->items[i], second->items[i]);
    if (order) return order;
  }
  return THREE_WAY(first->length, second->length);
}

static void insertion_sort(struct context *context, const struct type *type, value *items,
                           int64_t count) {
  for (int64_t i = 1; i < count; i++) {
    value item = items[i];
    int64_t at = i;
    for (; at > 0 && compare(context, type, item, items[at - 1]) < 0; at--)
      items[at] = items[at - 1];
    items[at] = item;
  }
}

/* `spare` holds half of the items. */
static void merge_sort(struct runtime *runtime, const struct type *type, value *items,
                       int64_t count, value *spare) {
  struct context *context = runtime->context;
  if (count <= INSERTION_SORT_MOST) {
    insertion_sort(context, type, items, count);
    return;
  }
  int64_t half = count / 2;
  merge_sort(runtime, type, items, half, spare);
  merge_sort(runtime, type, items + half, count - half, spare);
  context_poll(context);
  if (compare(context, type, items[half - 1], items[half]) <= 0) return;
  values_copy(runtime, spare, items, half);
  int64_t left = 0;
  int64_t right = half;
  while (left < half && right < count) {
    context_poll(context);
    bool takes_right = compare(context, type, items[right], spare[left]) < 0;
    items[left + right - half] = takes_right ? items[right] : spare[left];
    right += takes_right;
    left += !takes_right;
  }
  values_copy(runtime, items + left + right - half, spare + left, half - left);
}

void values_sort(struct runtime *runtime, const struct type *type, value *items, int64_t count) {
  value *mark = runtime_mark(runtime);
  merge_sort(runtime, type, items, count, stack_take(&runtime->stack, (size_t)count / 2));
  runtime_release(runtime, mark);
}

static value sorted_parts(struct runtime *runtime, value position) {
  struct list *parts = (struct list *)as_list(primitive_parts(runtime, NULL, &position));
  values_sort(runtime, &type_position, parts->items, parts->length);
  return from_pointer(parts);
}

static bool positions_equal(struct runtime *runtime, value left, value right) {
  if (value_compare(runtime->context, &type_position, left, right) == 0) return true;
  if (as_list(left)->length == 1) return false;
  value *mark = runtime_mark(runtime);
  left = sorted_parts(runtime, left);
  right = sorted_parts(runtime, right);
  bool equal = value_compare(runtime->context, &type_positions, left, right) == 0;
  runtime_release(runtime, mark);
  return equal;
}

/* Both are listed, and one is wide. */
static bool wide_sets_equal(value left, value right) {
  if (set_wide_kind(left) != set_wide_kind(right)) return false;
  struct rows first = wide_rows(left);
  struct rows second = wide_rows(right);
  return first.count == second.count &&
         memcmp(first.bits, second.bits, first.count * sizeof *first.bits) == 0;
}

bool value_equal(struct runtime *runtime, const struct type *type, value left, value right) {
  if (left == right) return true;
  if (type_is_scalar(type)) return false;
  if (type->kind == TYPE_SET && !(set_is_listed(left) && set_is_listed(right)))
    return set_canonical(left) == set_canonical(right);
  if (set_is_wide(left) || set_is_wide(right)) return wide_sets_equal(left, right);
  const struct list *first = as_list(left);
  const struct list *second = as_list(right);
  if (first->length != second->length) return false;
  if (type->kind == TYPE_POSITION) return positions_equal(runtime, left, right);
  context_poll(runtime->context);
  for (int64_t i = 0; i < first->length; i++)
    if (first->items[i] != second->items[i] &&
        !value_equal(runtime, type_item(type, i), first->items[i], second->items[i]))
      return false;
  return true;
}

bool value_is_natural(const struct type *type, value word) {
  if (type_is_scalar(type)) return !type->natural || word >= 0;
  if ((type->kind == TYPE_SET && set_has_rows(word)) || !type_holds_natural(type)) return true;
  const struct list *list = as_list(word);
  if (type->kind != TYPE_TUPLE && type_is_scalar(type->parts[0])) {
    value signs = 0;
    for (int64_t i = 0; i < list->length; i++) signs |= list->items[i];
    return signs >= 0;
  }
  for (int64_t i = 0; i < list->length; i++) {
    bool repeats = i && type->kind != TYPE_TUPLE && list->items[i] == list->items[i - 1];
    if (!repeats && !value_is_natural(type_item(type, i), list->items[i])) return false;
  }
  return true;
}

BUILTIN(primitive_equal) {
  return value_equal(runtime, signature->arguments[0], arguments[0], arguments[1]);
}

BUILTIN(primitive_compare) {
  return value_compare(runtime->context, signature->arguments[0], arguments[0], arguments[1]);
}
