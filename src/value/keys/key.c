#include "value/keys/key.h"

#include "value/keys/key_stream.h"
#include "value/sets/set.h"

#include <assert.h>

enum { KEY_BITS = 63 };

/* A codec and all that it owns but the store's tables. */
struct codec_block {
  struct key_codec codec;
  struct key_store store;
  const struct type *types[];
};

/* Adds the scalars of the types as fields. False if they hold anything else, or too many. */
static bool add_fields(struct key_codec *codec, const struct type *const *types, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (types[i]->kind == TYPE_TUPLE) {
      codec->form = KEY_TUPLES;
      if (!add_fields(codec, types[i]->parts, types[i]->count)) return false;
    } else {
      if (!type_is_scalar(types[i]) || codec->fields == KEY_BITS) return false;
      codec->signs |= (uint64_t)(types[i]->kind == TYPE_INT && !types[i]->natural) << codec->fields;
      codec->fields++;
    }
  }
  return true;
}

static enum key_form form_of_one(const struct type *type) {
  if (type->kind == TYPE_STRING) return KEY_STRING;
  if (type->kind == TYPE_LIST && type_is_scalar(type->parts[0])) return KEY_RUN;
  if (type->kind == TYPE_SET && type->parts[0]->kind == TYPE_INT) return KEY_MASK;
  if (type->kind == TYPE_SET && type_is_cell(type->parts[0])) return KEY_SET;
  return KEY_STREAM;
}

struct key_codec *key_codec_new(struct runtime *runtime, const struct type *const *types,
                                size_t count) {
  struct codec_block *block =
      memory_allocate(runtime->context, 1, sizeof *block + count * sizeof *block->types);
  for (size_t i = 0; i < count; i++) block->types[i] = types[i];
  struct key_codec bare = {KEY_SCALARS, .count = count, .types = block->types, .runtime = runtime,
                           .store = &block->store};
  struct key_codec *codec = &block->codec;
  *codec = bare;
  if (!add_fields(codec, types, count)) {
    *codec = bare;
    codec->form = count == 1 ? form_of_one(types[0]) : KEY_STREAM;
    codec->fields = codec->form == KEY_MASK;
  }
  codec->field_bits = codec->fields ? KEY_BITS / codec->fields : 0;
  return codec;
}

void key_codec_free(struct key_codec *codec) {
  if (!codec) return;
  struct context *context = codec->runtime->context;
  map_free(context, &codec->store->alphabet.others);
  VECTOR_FREE(context, codec->store->alphabet.letters);
  VECTOR_FREE(context, codec->store->games);
  interner_free(context, &codec->store->interner);
  VECTOR_FREE(context, codec->store->words);
  memory_free(context, codec);
}

/* Returns where the scalars end. */
static value *flatten(const struct type *const *types, size_t count, const value *values,
                      value *scalars) {
  for (size_t i = 0; i < count; i++) {
    if (type_is_scalar(types[i]))
      *scalars++ = values[i];
    else
      scalars = flatten(types[i]->parts, types[i]->count, as_list(values[i])->items, scalars);
  }
  return scalars;
}

static const value *unflatten(struct runtime *runtime, const struct type *const *types,
                              size_t count, value *values, const value *scalars) {
  for (size_t i = 0; i < count; i++) {
    if (type_is_scalar(types[i])) {
      values[i] = *scalars++;
      continue;
    }
    struct list *tuple = list_new(runtime, (int64_t)types[i]->count);
    scalars = unflatten(runtime, types[i]->parts, types[i]->count, tuple->items, scalars);
    values[i] = from_pointer(tuple);
  }
  return scalars;
}

static bool pack_fields(const struct key_codec *codec, const value *values, uint64_t *key) {
  value *scalars = stack_take(&codec->runtime->stack, codec->fields);
  flatten(codec->types, codec->count, values, scalars);
  bool fits = key_join_fields(scalars, codec->fields, codec->field_bits, codec->signs, key);
  runtime_release(codec->runtime, scalars);
  return fits;
}

static void unpack_fields(const struct key_codec *codec, uint64_t key, value *values) {
  value *scalars = stack_take(&codec->runtime->stack, codec->fields);
  key_split_fields(key, codec->fields, codec->field_bits, codec->signs, scalars);
  unflatten(codec->runtime, codec->types, codec->count, values, scalars);
}

/* As `pack_string`, in one pass. False unless every letter is ASCII and has been met, and the run
   is as wide as the last one. */
static bool pack_like_the_last(const struct key_store *store, const struct list *string,
                               uint64_t *key) {
  unsigned width = key_run_width(store->last_string);
  if (width * string->length > KEY_RUN_BITS) return false;
  uint64_t joined = 1;
  uint64_t all = 1;
  for (int64_t i = 0; i < string->length; i++) {
    if (string->items[i] >= ASCII_COUNT) return false;
    uint64_t number = (uint64_t)store->alphabet.ascii[string->items[i]] - 1;
    joined = joined << width | number;
    all |= number;
  }
  *key = joined << KEY_RUN_WIDTH_BITS | (width - 1);
  return all >> (width - 1) == 1;
}

static bool pack_string(struct key_codec *codec, const struct list *string, uint64_t *key) {
  if (string->length > KEY_RUN_BITS) return false;
  if (pack_like_the_last(codec->store, string, key)) return true;
  value numbers[KEY_RUN_BITS];
  alphabet_encode(codec->runtime->context, &codec->store->alphabet, string, numbers);
  if (!key_join_run(numbers, string->length, key)) return false;
  codec->store->last_string = *key;
  return true;
}

static value unpack_run(const struct key_codec *codec, uint64_t key) {
  struct list *list = list_new(codec->runtime, key_run_length(key));
  const value *letters = codec->store->alphabet.letters.items;
  unsigned width = key_run_width(key);
  uint64_t mask = (UINT64_C(1) << width) - 1;
  key >>= KEY_RUN_WIDTH_BITS;
  if (codec->form == KEY_STRING)
    for (int64_t i = list->length; i-- > 0; key >>= width) list->items[i] = letters[key & mask];
  else
    for (int64_t i = list->length; i-- > 0; key >>= width) list->items[i] = (value)(key & mask);
  return from_pointer(list);
}

/* Interned streams are whole words, so that they can be read in place. */
static uint64_t pack_stream(struct key_codec *codec, const value *values) {
  struct key_store *store = codec->store;
  size_t bits = stream_write(codec->runtime, store, codec->types, codec->count, values);
  if (codec->form == KEY_STREAM && bits <= KEY_BITS) return store->words.items[0];
  size_t number = interner_add(codec->runtime->context, &store->interner, store->words.items,
                               (bits + 63) / 64 * sizeof(uint64_t));
  return codec->form == KEY_SET ? number + 1 : number | KEY_INTERNED;
}

uint64_t key_pack_general(struct key_codec *codec, const value *values) {
  uint64_t key;
  switch (codec->form) {
  case KEY_SCALARS:
  case KEY_TUPLES:
    if (pack_fields(codec, values, &key)) return key;
    break;
  case KEY_RUN:
    if (key_join_run(as_list(*values)->items, as_list(*values)->length, &key)) return key;
    break;
  case KEY_STRING:
    if (pack_string(codec, as_list(*values), &key)) return key;
    break;
  case KEY_MASK:
    if (!set_is_listed(*values)) return set_bits(*values);
    break;
  case KEY_SET:
    if (!set_is_listed(*values)) return (uint64_t)set_canonical(*values);
    break;
  case KEY_STREAM: break;
  }
  return pack_stream(codec, values);
}

static void unpack_stream(const struct key_codec *codec, const uint64_t *words, value *values) {
  stream_read(codec->runtime, codec->store, words, codec->types, codec->count, values);
}

void key_unpack_general(struct key_codec *codec, uint64_t key, value *values) {
  if (codec->form == KEY_SET ? set_is_listed((value)key) : key >= KEY_INTERNED) {
    size_t number = codec->form == KEY_SET ? key - 1 : key - KEY_INTERNED;
    assert(number < interner_count(&codec->store->interner));
    size_t length;
    unpack_stream(codec, interner_get(&codec->store->interner, number, &length), values);
    return;
  }
  switch (codec->form) {
  case KEY_SCALARS:
  case KEY_TUPLES: unpack_fields(codec, key, values); break;
  case KEY_RUN:
  case KEY_STRING: *values = unpack_run(codec, key); break;
  case KEY_MASK: *values = set_from_bits(SET_TAG_INTEGERS, key); break;
  case KEY_SET: *values = (value)key; break;
  case KEY_STREAM: unpack_stream(codec, &key, values); break;
  }
}
