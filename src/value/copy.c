/* Moving values out of a part of a stack that is about to go. Nothing older points to anything
   newer, so the copy stops at the first word that is outside that part. */
#include "value/builtins/builtin.h"
#include "value/position.h"
#include "value/sets/set.h"

#include <string.h>

struct copier {
  struct runtime *runtime;
  const struct stack *source;
  const value *mark;
  struct stack *stack; /* where copies go, or NULL for the arena */
  struct arena *arena;
};

static value copy_list(const struct copier *copier, const struct type *type, value word);

/* A set that is whole in its word never looks like a pointer into a stack. */
static inline value copy(const struct copier *copier, const struct type *type, value word) {
  if (type_is_scalar(type) || !stack_holds(copier->source, copier->mark, word)) return word;
  return copy_list(copier, type, word);
}

static inline value *take(const struct copier *copier, size_t words) {
  return copier->stack ? stack_take(copier->stack, words)
                       : arena_allocate(copier->arena, words, sizeof(value));
}

static value copy_component(const struct copier *copier, value word) {
  if (!stack_holds(copier->source, copier->mark, word)) return word;
  const struct component *old = as_component(word);
  size_t count = component_argument_count(old);
  struct component *component = (struct component *)take(copier, count + 1);
  component->game = old->game;
  for (size_t i = 0; i < count; i++)
    component->arguments[i] = copy(copier, component_argument_type(old, i), old->arguments[i]);
  return from_pointer(component);
}

static void copy_items(const struct copier *copier, const struct type *type, value *to,
                       const value *from, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    context_poll(copier->runtime->context);
    if (i && type->kind != TYPE_TUPLE && from[i] == from[i - 1])
      to[i] = to[i - 1]; /* so that [row] * n stays small */
    else if (type->kind == TYPE_POSITION)
      to[i] = copy_component(copier, from[i]);
    else
      to[i] = copy(copier, type_item(type, i), from[i]);
  }
}

static value copy_list(const struct copier *copier, const struct type *type, value word) {
  const struct list *old = set_list(word);
  struct list *list = (struct list *)take(copier, (size_t)old->length + 1);
  list->length = old->length;
  if (set_is_wide(word) || type_is_flat(type))
    values_copy(copier->runtime, list->items, old->items, old->length);
  else
    copy_items(copier, type, list->items, old->items, old->length);
  return from_pointer(list) + set_wide_kind(word);
}

static struct copier to_spill(struct runtime *runtime, const value *mark) {
  return (struct copier){runtime, &runtime->stack, mark, &runtime->spill, NULL};
}

static struct copier from_spill(struct runtime *runtime, const value *mark) {
  return (struct copier){runtime, &runtime->spill, mark, &runtime->stack, NULL};
}

value value_copy_to(struct runtime *runtime, struct arena *arena, const struct type *type,
                    value word) {
  struct copier copier = {runtime, &runtime->stack, runtime->stack.base, NULL, arena};
  return copy(&copier, type, word);
}

value value_keep(struct runtime *runtime, const struct type *type, value word) {
  return value_copy_to(runtime, &runtime->permanent, type, word);
}

static value slide_down(struct runtime *runtime, value *mark, value word) {
  const struct list *list = set_list(word);
  size_t words = (size_t)list->length + 1;
  memmove(mark, list, words * sizeof(value));
  runtime_release(runtime, mark + words);
  return from_pointer(mark) + set_wide_kind(word);
}

value value_salvage(struct runtime *runtime, value *mark, const struct type *type, value word) {
  if (type_is_scalar(type) || !stack_holds(&runtime->stack, mark, word)) {
    runtime_release(runtime, mark);
    return word;
  }
  if (set_is_wide(word) || type_is_flat(type)) return slide_down(runtime, mark, word);
  value *spilled = runtime->spill.top;
  struct copier out = to_spill(runtime, mark);
  struct copier back = from_spill(runtime, spilled);
  word = copy(&out, type, word);
  runtime_release(runtime, mark);
  word = copy(&back, type, word);
  runtime->spill.top = spilled;
  return word;
}

void builder_push(struct runtime *runtime, const struct builder *builder, const struct type *type,
                  value word) {
  struct copier copier = to_spill(runtime, builder->start.stack);
  builder_push_word(runtime, copy(&copier, type, word));
}

void builder_push_position(struct runtime *runtime, const struct builder *builder, value position) {
  struct copier copier = to_spill(runtime, builder->start.stack);
  const struct list *parts = as_list(position);
  value *pushed = stack_take(&runtime->pushed, (size_t)parts->length);
  copy_items(&copier, &type_position, pushed, parts->items, parts->length);
}

static value finish(struct runtime *runtime, const struct builder *builder,
                    const struct type *type) {
  struct list *list = list_new(runtime, builder_count(runtime, builder));
  struct copier copier = from_spill(runtime, builder->start.spill);
  if (runtime->spill.top == builder->start.spill)
    values_copy(runtime, list->items, builder->start.pushed, list->length);
  else
    copy_items(&copier, type, list->items, builder->start.pushed, list->length);
  runtime->pushed.top = builder->start.pushed;
  runtime->spill.top = builder->start.spill;
  return from_pointer(list);
}

value builder_finish_list(struct runtime *runtime, const struct builder *builder,
                          const struct type *element) {
  return finish(runtime, builder, &(struct type){.kind = TYPE_LIST, .count = 1, .parts = &element});
}

value builder_finish_set(struct runtime *runtime, const struct builder *builder,
                         const struct type *element) {
  const struct list *list = as_list(builder_finish_list(runtime, builder, element));
  return set_of(runtime, element, list->items, list->length);
}

value builder_finish_position(struct runtime *runtime, const struct builder *builder) {
  return finish(runtime, builder, &type_position);
}
