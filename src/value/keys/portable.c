#include "value/keys/portable.h"

#include "value/compare.h"
#include "value/keys/key_word.h"
#include "value/position.h"
#include "value/sets/set.h"

#include <assert.h>

enum {
  DIGIT_BITS = 7,
  MORE_DIGITS = 1 << DIGIT_BITS,
  MOST_DIGITS = 10,
  LAST_CODE_POINT = 0x10ffff
};

void portable_write_number(struct text *bytes, uint64_t number) {
  unsigned char digits[MOST_DIGITS];
  size_t count = 0;
  for (; number >= MORE_DIGITS; number >>= DIGIT_BITS)
    digits[count++] = (unsigned char)(number | MORE_DIGITS);
  digits[count++] = (unsigned char)number;
  text_append_bytes(bytes, (const char *)digits, count);
}

bool portable_read_number(struct portable_bytes *bytes, uint64_t *number) {
  *number = 0;
  for (unsigned count = 0; bytes->length && count < MOST_DIGITS; count++) {
    uint64_t digit = (unsigned char)*bytes->start++;
    bytes->length--;
    *number |= digit % MORE_DIGITS << count * DIGIT_BITS;
    if (digit < MORE_DIGITS) return (digit || !count) && *number >> count * DIGIT_BITS == digit;
  }
  return false;
}

static void write_component(struct text *bytes, struct game_list games,
                            const struct component *component) {
  size_t number = component->game ? games.count : 0;
  while (number && games.items[number - 1] != component->game) number--;
  assert(number || !component->game);
  portable_write_number(bytes, number);
  for (size_t i = 0; i < component_argument_count(component); i++)
    portable_write(bytes, games, component_argument_type(component, i), component->arguments[i]);
}

static bool read_component(struct runtime *runtime, struct portable_bytes *bytes,
                           struct game_list games, value *word) {
  uint64_t number;
  if (!portable_read_number(bytes, &number) || number > games.count) return false;
  struct component *component = component_new(runtime, number ? games.items[number - 1] : NULL);
  *word = from_pointer(component);
  for (size_t i = 0; i < component_argument_count(component); i++)
    if (!portable_read(runtime, bytes, games, component_argument_type(component, i),
                       &component->arguments[i]))
      return false;
  return number || component->arguments[0] > 0;
}

void portable_write(struct text *bytes, struct game_list games, const struct type *type,
                    value word) {
  context_poll(bytes->context);
  if (type_is_scalar(type)) {
    portable_write_number(bytes, type->kind == TYPE_INT ? zigzag(word) : (uint64_t)word);
  } else if (type->kind == TYPE_SET) {
    portable_write_number(bytes, (uint64_t)set_size(word));
    value element;
    for (struct set_cursor cursor = set_cursor(word); set_next(&cursor, &element);)
      portable_write(bytes, games, type->parts[0], element);
  } else {
    const struct list *list = as_list(word);
    if (type->kind != TYPE_TUPLE) portable_write_number(bytes, (uint64_t)list->length);
    for (int64_t i = 0; i < list->length; i++)
      if (type->kind == TYPE_STRING)
        portable_write_number(bytes, (uint64_t)list->items[i]);
      else if (type->kind == TYPE_POSITION)
        write_component(bytes, games, as_component(list->items[i]));
      else
        portable_write(bytes, games, type_item(type, i), list->items[i]);
  }
}

static bool read_item(struct runtime *runtime, struct portable_bytes *bytes, struct game_list games,
                      const struct type *type, int64_t index, value *item) {
  if (type->kind == TYPE_POSITION) return read_component(runtime, bytes, games, item);
  if (type->kind == TYPE_STRING)
    return portable_read_number(bytes, (uint64_t *)item) && (uint64_t)*item <= LAST_CODE_POINT;
  return portable_read(runtime, bytes, games, type_item(type, index), item) &&
         (type->kind != TYPE_SET || !index ||
          value_compare(runtime->context, type->parts[0], item[-1], *item) < 0);
}

bool portable_read(struct runtime *runtime, struct portable_bytes *bytes, struct game_list games,
                   const struct type *type, value *word) {
  context_poll(runtime->context);
  uint64_t number = type->count;
  if (type->kind != TYPE_TUPLE && !portable_read_number(bytes, &number)) return false;
  if (type_is_scalar(type)) {
    *word = type->kind == TYPE_INT ? unzigzag(number) : (value)number;
    return type->kind == TYPE_INT || number <= 1;
  }
  if (number > bytes->length) return false; /* each item takes a byte at least */
  struct list *list = list_new(runtime, (int64_t)number);
  for (int64_t i = 0; i < list->length; i++)
    if (!read_item(runtime, bytes, games, type, i, &list->items[i])) return false;
  *word =
      type->kind == TYPE_SET ? set_of_ascending(runtime, type->parts[0], list) : from_pointer(list);
  return true;
}
