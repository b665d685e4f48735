/* The direct-mapped tables in which generated code memoises expressions; see emit/memo.c.

   An entry is the words of a key, followed by those of a result. A zeroed entry can match only the
   key of zeros, whose place is 0; so that entry starts with the key 1, whose place is another. A
   table's size is a power of two, and at least 2. */
#ifndef GAMEC_NATIVE_RUNTIME_MEMO_TABLE_H
#define GAMEC_NATIVE_RUNTIME_MEMO_TABLE_H

#include "value/value.h"

/* Keys that count up in their first word have neighbouring places. */
static inline uint64_t memo_place(const value *key, unsigned count, uint64_t size) {
  uint64_t hash = 0;
  for (unsigned i = 1; i < count; i++)
    hash = (hash + (uint64_t)key[i]) * UINT64_C(0x9E3779B97F4A7C15);
  return ((uint64_t)key[0] + (hash >> 40)) & (size - 1);
}

static inline bool memo_holds(const value *entry, const value *key, unsigned count) {
  value difference = 0;
  for (unsigned i = 0; i < count; i++) difference |= entry[i] ^ key[i];
  return __builtin_expect(!difference, 1);
}

static inline void memo_claim(value *entry, const value *key, unsigned count) {
  for (unsigned i = 0; i < count; i++) entry[i] = key[i];
}

#endif
