#include "value/position.h"

#include "value/builtins/builtin.h"

#include <assert.h>
#include <string.h>

value position_nimber(struct runtime *runtime, int64_t size) {
  require_natural(runtime, "the size of a nim heap *n", size);
  if (size == 0) return from_pointer(list_new(runtime, 0));
  struct component *heap = component_new(runtime, NULL);
  heap->arguments[0] = size;
  return position_of(runtime, heap);
}

value position_replace(struct runtime *runtime, value position, size_t index, value replacement) {
  const struct list *old = as_list(position);
  const struct list *parts = as_list(replacement);
  assert(index < (size_t)old->length);
  if (old->length == 1) return replacement;
  int64_t before = (int64_t)index;
  struct list *sum = list_new(runtime, old->length - 1 + parts->length);
  values_copy(runtime, sum->items, old->items, before);
  values_copy(runtime, sum->items + before, parts->items, parts->length);
  values_copy(runtime, sum->items + before + parts->length, old->items + before + 1,
              old->length - before - 1);
  return from_pointer(sum);
}

static value position_after(struct runtime *runtime, value whole, const value *change) {
  return position_replace(runtime, whole, (size_t)change[MOVE_COMPONENT], change[MOVE_TARGET]);
}

static value as_result(struct runtime *runtime, const struct type *type, const value *change,
                       value after) {
  if (type->kind == TYPE_POSITION) return after;
  value move[] = {change[MOVE_COMPONENT], change[MOVE_LABEL], after};
  return list_of(runtime, move, COUNT_OF(move));
}

BUILTIN(primitive_make_move) {
  const value *change = as_list(arguments[0])->items;
  return as_result(runtime, signature->result, change,
                   position_after(runtime, change[MOVE_WHOLE], change));
}

static bool has_same_parts(const struct list *left, const struct list *right) {
  return left->length == right->length &&
         !memcmp(left->items, right->items, (size_t)left->length * sizeof(value));
}

/* Each position is built in its place, once: all the options of `10_001 * *1` are one. */
static value make_all(struct runtime *runtime, const struct type *element,
                      const struct list *changes, bool keeps) {
  struct list *results = list_new(runtime, changes->length);
  if (!changes->length) return from_pointer(results);
  value whole = as_list(changes->items[0])->items[MOVE_WHOLE], previous = 0;
  if (keeps) whole = value_keep(runtime, &type_position, whole);
  for (int64_t i = 0; i < changes->length; i++) {
    context_poll(runtime->context);
    const value *change = as_list(changes->items[i])->items;
    value *mark = runtime_mark(runtime);
    value after = position_after(runtime, whole, change);
    bool repeats = i && has_same_parts(as_list(after), as_list(previous));
    if (!repeats) previous = keeps ? value_keep(runtime, &type_position, after) : after;
    if (repeats || keeps) runtime_release(runtime, mark);
    results->items[i] = as_result(runtime, element, change, previous);
  }
  return from_pointer(results);
}

BUILTIN(primitive_make_moves) {
  return make_all(runtime, type_element(signature->result), as_list(arguments[0]), false);
}

BUILTIN(primitive_keep_moves) {
  return make_all(runtime, type_element(signature->result), as_list(arguments[0]), true);
}

BUILTIN(primitive_parts) {
  const struct list *position = as_list(arguments[0]);
  struct list *parts = list_new(runtime, position->length);
  for (int64_t i = 0; i < parts->length; i++) {
    context_poll(runtime->context);
    parts->items[i] = position_of(runtime, as_component(position->items[i]));
  }
  return from_pointer(parts);
}
