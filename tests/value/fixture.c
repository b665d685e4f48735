#include "value/fixture.h"

#include "value/position.h"
#include "value/print.h"
#include "value/sets/set.h"

static struct context context;

int open_runtime(void **state) {
  context_init(&context);
  *state = runtime_new(&context);
  return 0;
}

int close_runtime(void **state) {
  runtime_free(*state);
  return context.memory_used == 0 ? 0 : -1;
}

static value random_integer(struct random *random) {
  static const value edges[] = {INT64_MIN, INT64_MAX, -1, 59, 60, 63, 64, 65535, 65536};
  if (random_chance(random, 85)) return random_between(random, 0, 3);
  if (random_chance(random, 30)) return random_between(random, -20, 20);
  if (random_chance(random, 50)) return RANDOM_PICK(random, edges);
  value word = (value)random_word(random);
  return word >> random_between(random, 0, 63);
}

static value random_position(struct runtime *runtime, struct random *random) {
  static const struct type *const parameters[] = {&type_nat, &type_string};
  static const struct game_header game = {"game", 2, parameters};
  struct list *position = list_new(runtime, random_between(random, 0, 2));
  for (int64_t i = 0; i < position->length; i++) {
    struct component *component = component_new(runtime, random_chance(random, 50) ? &game : NULL);
    component->arguments[0] = random_between(random, 1, 2);
    if (component->game) component->arguments[1] = random_value(runtime, random, &type_string);
    position->items[i] = from_pointer(component);
  }
  return from_pointer(position);
}

value random_value(struct runtime *runtime, struct random *random, const struct type *type) {
  static const value letters[] = {'a', 'b', 'a', 'b', '"', 0xe9, 0x4e16, 0x1f600};
  if (type->kind == TYPE_INT) return random_integer(random);
  if (type->kind == TYPE_BOOL) return random_chance(random, 50);
  if (type->kind == TYPE_POSITION) return random_position(runtime, random);
  if (type == &type_grid && random_chance(random, 50)) return random_grid(runtime, random);
  int longest = random_chance(random, 90) ? 2 : 70;
  struct list *list =
      list_new(runtime, type->kind == TYPE_TUPLE ? (int64_t)type->count
                                                 : random_between(random, 0, longest));
  for (int64_t i = 0; i < list->length; i++)
    list->items[i] = type->kind == TYPE_STRING ? RANDOM_PICK(random, letters)
                                               : random_value(runtime, random, type_item(type, i));
  if (type->kind == TYPE_SET) return set_of(runtime, type->parts[0], list->items, list->length);
  return from_pointer(list);
}

value random_grid(struct runtime *runtime, struct random *random) {
  int columns = random_between(random, 1, random_chance(random, 70) ? 12 : 66);
  int rows = random_between(random, 1, (random_chance(random, 60) ? 64 : 200) / columns + 1);
  bool transposes = random_chance(random, 50);
  int percent = random_between(random, 5, 100);
  struct builder builder = builder_start(runtime);
  for (int i = 0; i < rows * columns; i++) {
    value cell[2];
    cell[transposes] = i / columns;
    cell[!transposes] = i % columns;
    if (random_chance(random, percent)) builder_push_word(runtime, list_of(runtime, cell, 2));
  }
  return builder_finish_set(runtime, &builder, &type_cell);
}

const char *shown(struct runtime *runtime, const struct type *type, value word) {
  struct text text = {.context = runtime->context};
  value_print_brief(&text, type, word, SIZE_MAX / 2);
  const char *string = arena_string(&runtime->permanent, text.bytes, text.length);
  text_free(&text);
  return string;
}
