/* The primitives on lists, some of which also serve strings and positions. */
#include "base/order.h"
#include "value/arithmetic.h"
#include "value/builtins/builtin.h"
#include "value/compare.h"
#include "value/sets/set.h"

#include <string.h>

void require_index(struct runtime *runtime, int64_t index, int64_t length) {
  if (index < 0)
    FAIL(runtime, "index %" PRId64 " is negative; last(xs) gives the last element", index);
  if (index >= length)
    FAIL(runtime, "index %" PRId64 " is past the end: the length is %" PRId64, index, length);
}

const struct list *collection_elements(struct runtime *runtime, const struct type *type,
                                       value collection) {
  if (type->kind == TYPE_SET) return set_elements(runtime, collection);
  const struct list *items = as_list(collection);
  if (type->kind != TYPE_STRING) return items;
  struct list *characters = list_new(runtime, items->length);
  for (int64_t i = 0; i < items->length; i++) {
    context_poll(runtime->context);
    struct list *character = list_new(runtime, 1);
    character->items[0] = items->items[i];
    characters->items[i] = from_pointer(character);
  }
  return characters;
}

static value concatenate(struct runtime *runtime, const struct list *left,
                         const struct list *right) {
  if (!left->length || !right->length) return from_pointer(left->length ? left : right);
  struct list *both = list_new(runtime, left->length + right->length);
  values_copy(runtime, both->items, left->items, left->length);
  values_copy(runtime, both->items + left->length, right->items, right->length);
  return from_pointer(both);
}

BUILTIN(primitive_concatenate) {
  return concatenate(runtime, as_list(arguments[0]), as_list(arguments[1]));
}

BUILTIN(primitive_repeat) {
  require_natural(runtime, "a repeat count", arguments[0]);
  const struct list *unit = as_list(arguments[1]);
  struct list *all = list_new(runtime, collection_product(runtime, arguments[0], unit->length));
  if (all->length) values_copy(runtime, all->items, unit->items, unit->length);
  for (int64_t done = unit->length; done < all->length; done *= 2)
    values_copy(runtime, all->items + done, all->items,
                done < all->length - done ? done : all->length - done);
  return from_pointer(all);
}

BUILTIN(primitive_slice) {
  const struct list *list = as_list(arguments[0]);
  require_natural(runtime, "a slice bound", arguments[1]);
  require_natural(runtime, "a slice bound", arguments[2]);
  int64_t end = arguments[2] < list->length ? arguments[2] : list->length;
  int64_t start = arguments[1] < end ? arguments[1] : end;
  if (end - start == list->length) return arguments[0];
  return list_of(runtime, list->items + start, end - start);
}

BUILTIN(primitive_reversed) {
  const struct list *list = as_list(arguments[0]);
  struct list *reversed = list_new(runtime, list->length);
  for (int64_t i = 0; i < list->length; i++) {
    context_poll(runtime->context);
    reversed->items[i] = list->items[list->length - 1 - i];
  }
  return from_pointer(reversed);
}

static value changed_element(struct runtime *runtime, const struct type *element, value old,
                             value change, value operand) {
  if (change == CHANGE_SET) return operand;
  if (element->kind == TYPE_SET)
    return set_combine(runtime, element->parts[0],
                       change == CHANGE_ADD ? SET_UNION : SET_DIFFERENCE, old, operand);
  if (!type_is_scalar(element)) return concatenate(runtime, as_list(old), as_list(operand));
  value result;
  if (change == CHANGE_ADD ? checked_add(old, operand, &result)
                           : checked_subtract(old, operand, &result))
    FAIL(runtime, "integer overflow: %" PRId64 " %c %" PRId64 " does not fit " INTEGER, old,
         change == CHANGE_ADD ? '+' : '-', operand);
  return result;
}

static value changed_character(struct runtime *runtime, value old, value change, value operand) {
  value string = changed_element(runtime, &type_string, list_of(runtime, &old, 1), change, operand);
  if (as_list(string)->length != 1)
    fail_showing(runtime, "a change to a string puts one character in the place of one, not",
                 &type_string, string);
  return as_list(string)->items[0];
}

BUILTIN(primitive_update) {
  const struct type *type = signature->arguments[0];
  const struct list *old = as_list(arguments[0]);
  struct list *list = (struct list *)as_list(list_of(runtime, old->items, old->length));
  for (const value *change = arguments + 1; change < arguments + signature->count; change += 3) {
    require_index(runtime, change[0], list->length);
    value *item = &list->items[change[0]];
    *item = type->kind == TYPE_STRING
                ? changed_character(runtime, *item, change[1], change[2])
                : changed_element(runtime, type->parts[0], *item, change[1], change[2]);
  }
  return from_pointer(list);
}

BUILTIN(primitive_to_list) {
  return from_pointer(collection_elements(runtime, signature->arguments[0], arguments[0]));
}

BUILTIN(primitive_check_length) {
  int64_t length = as_list(arguments[0])->length;
  if (length != arguments[1])
    FAIL(runtime, "this pattern takes a list of length %" PRId64 ", but the length is %" PRId64,
         arguments[1], length);
  return arguments[0];
}

/* The first index from `start` on that holds the item, or -1. */
static int64_t find(struct runtime *runtime, const struct type *element, const struct list *list,
                    value item, int64_t start) {
  bool scalar = type_is_scalar(element);
  for (int64_t i = start; i < list->length; i++)
    if (list->items[i] == item || (!scalar && value_equal(runtime, element, list->items[i], item)))
      return i;
  return -1;
}

BUILTIN(primitive_contains) {
  return find(runtime, signature->arguments[0], as_list(arguments[1]), arguments[0], 0) >= 0;
}

BUILTIN(primitive_find) {
  return find(runtime, signature->arguments[1], as_list(arguments[0]), arguments[1], 0);
}

BUILTIN(primitive_count) {
  const struct list *list = as_list(arguments[0]);
  int64_t count = 0;
  for (int64_t at = 0; (at = find(runtime, signature->arguments[1], list, arguments[1], at) + 1);)
    count++;
  return count;
}

static const struct list *require_items(struct runtime *runtime, const char *function, value list) {
  if (!as_list(list)->length) FAIL(runtime, "%s of an empty collection has no answer", function);
  return as_list(list);
}

BUILTIN(primitive_last) {
  const struct list *list = require_items(runtime, "last", arguments[0]);
  return list->items[list->length - 1];
}

/* `direction` is -1 for the least, and 1 for the greatest. */
static value extreme(struct runtime *runtime, const struct type *element, const struct list *list,
                     int direction) {
  bool scalar = type_is_scalar(element);
  value best = list->items[0];
  for (int64_t i = 1; i < list->length; i++) {
    value item = list->items[i];
    int order =
        scalar ? THREE_WAY(item, best) : value_compare(runtime->context, element, item, best);
    if (order == direction) best = item;
  }
  return best;
}

BUILTIN(primitive_minimum) {
  return extreme(runtime, signature->result, require_items(runtime, "min", arguments[0]), -1);
}

BUILTIN(primitive_maximum) {
  return extreme(runtime, signature->result, require_items(runtime, "max", arguments[0]), 1);
}

BUILTIN(primitive_mex) {
  const struct list *list = as_list(arguments[0]);
  size_t count = (size_t)list->length;
  value *mark = runtime_mark(runtime);
  char *seen = memset(runtime_scratch(runtime, count + 1, 1), 0, count + 1);
  for (size_t i = 0; i < count; i++)
    if ((uint64_t)list->items[i] < count) seen[list->items[i]] = 1;
  value mex = (value)strlen(seen);
  runtime_release(runtime, mark);
  return mex;
}

BUILTIN(primitive_sorted) {
  const struct list *list = as_list(arguments[0]);
  struct list *sorted = (struct list *)as_list(list_of(runtime, list->items, list->length));
  values_sort(runtime, signature->result->parts[0], sorted->items, sorted->length);
  return from_pointer(sorted);
}

/* With no `firsts`, each item is paired with its index. */
static value pair_up(struct runtime *runtime, const value *firsts, const struct list *seconds) {
  struct list *pairs = list_new(runtime, seconds->length);
  for (int64_t i = 0; i < pairs->length; i++) {
    context_poll(runtime->context);
    pairs->items[i] = pair_of(runtime, firsts ? firsts[i] : i, seconds->items[i]);
  }
  return from_pointer(pairs);
}

BUILTIN(primitive_enumerate) { return pair_up(runtime, NULL, as_list(arguments[0])); }

BUILTIN(primitive_zip) {
  const struct list *firsts = as_list(arguments[0]);
  const struct list *seconds = as_list(arguments[1]);
  if (firsts->length != seconds->length)
    FAIL(runtime, "zip needs equal lengths, but they are %" PRId64 " and %" PRId64, firsts->length,
         seconds->length);
  return pair_up(runtime, firsts->items, seconds);
}

BUILTIN(primitive_flatten) {
  const struct type *inner = signature->arguments[0]->parts[0];
  const struct list *outer = as_list(arguments[0]);
  int64_t total = 0;
  for (int64_t i = 0; i < outer->length; i++)
    total += inner->kind == TYPE_SET ? set_size(outer->items[i]) : as_list(outer->items[i])->length;
  struct list *flat = list_new(runtime, total);
  value *next = flat->items;
  for (int64_t i = 0; i < outer->length; i++) {
    context_poll(runtime->context);
    const struct list *part = collection_elements(runtime, inner, outer->items[i]);
    values_copy(runtime, next, part->items, part->length);
    next += part->length;
  }
  return from_pointer(flat);
}
