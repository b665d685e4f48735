/* Values as a prefix-free stream of bits, for the keys of value/keys/key.h. */
#ifndef GAMEC_VALUE_KEYS_KEY_STREAM_H
#define GAMEC_VALUE_KEYS_KEY_STREAM_H

#include "base/interner.h"
#include "base/map.h"
#include "value/runtime.h"

enum { ASCII_COUNT = 128 };

/* Characters are numbered as they are first met, so a game of few letters needs few bits. */
struct alphabet {
  uint32_t ascii[ASCII_COUNT]; /* the number plus one, as in `others` */
  struct map others;
  VECTOR(value) letters;
};

/* What a codec has met, and so what its keys depend on. */
struct key_store {
  struct alphabet alphabet;
  uint64_t last_string; /* the key of a recent one */
  VECTOR(const struct game_header *) games;
  struct interner interner;
  VECTOR(uint64_t) words; /* the latest stream, low bits first */
};

/* Fills `numbers` with those of the string's characters. */
void alphabet_encode(struct context *context, struct alphabet *alphabet, const struct list *string,
                     value *numbers);

/* Turns numbers back into characters, in place. */
void alphabet_decode(const struct alphabet *alphabet, struct list *string);

/* Writes the values to the store's `words`, and returns how many bits they take. */
size_t stream_write(struct runtime *runtime, struct key_store *store,
                    const struct type *const *types, size_t count, const value *values);

void stream_read(struct runtime *runtime, const struct key_store *store, const uint64_t *words,
                 const struct type *const *types, size_t count, value *values);

#endif
