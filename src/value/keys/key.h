/* Packs a fixed list of typed values into a 64-bit key. Keys are exact and canonical: under one
   codec, two lists get the same key exactly when they are equal, where the order of a position's
   components counts. What does not fit a word is interned, and keyed by its number.

   So a key depends on what its codec has met; value/keys/portable.h has a form that does not. */
#ifndef GAMEC_VALUE_KEYS_KEY_H
#define GAMEC_VALUE_KEYS_KEY_H

#include "value/keys/key_word.h"
#include "value/runtime.h"

/* In all but KEY_SET, a key is interned exactly when it has the bit KEY_INTERNED. */
enum key_form {
  KEY_SCALARS, /* only scalars, or nothing: `key_join_fields` */
  KEY_TUPLES,  /* the same, but some of the scalars are in tuples */
  KEY_RUN,     /* one list of scalars: `key_join_run` */
  KEY_STRING,  /* one string: a run of the numbers that the codec gives its characters */
  KEY_MASK,    /* one {int}: its `set_bits`, as one field */
  KEY_SET,     /* one grid: `set_canonical`; a listed set's key looks listed too */
  KEY_STREAM   /* anything else: a stream of bits */
};

struct key_codec {
  enum key_form form;
  unsigned fields, field_bits; /* of KEY_SCALARS, KEY_TUPLES and KEY_MASK, else 0 */
  uint64_t signs;              /* bit i: field i is an `int`, and so is zigzagged */
  size_t count;
  const struct type **types;
  struct runtime *runtime;
  struct key_store *store;
};

/* It copies the array, but the types must outlive it. */
struct key_codec *key_codec_new(struct runtime *runtime, const struct type *const *types,
                                size_t count);
void key_codec_free(struct key_codec *codec); /* it may be NULL */

uint64_t key_pack_general(struct key_codec *codec, const value *values);
void key_unpack_general(struct key_codec *codec, uint64_t key, value *values);

/* Exact even where a `nat` holds a negative number. */
static inline uint64_t key_pack(struct key_codec *codec, const value *values) {
  uint64_t key;
  if (codec->form == KEY_SCALARS &&
      key_join_fields(values, codec->fields, codec->field_bits, codec->signs, &key))
    return key;
  return key_pack_general(codec, values);
}

/* The values may be temporary. */
static inline void key_unpack(struct key_codec *codec, uint64_t key, value *values) {
  if (codec->form == KEY_SCALARS && key < KEY_INTERNED)
    key_split_fields(key, codec->fields, codec->field_bits, codec->signs, values);
  else
    key_unpack_general(codec, key, values);
}

#endif
