/* The keys that are computed without a codec's memory. Native code embeds this header. */
#ifndef GAMEC_VALUE_KEYS_KEY_WORD_H
#define GAMEC_VALUE_KEYS_KEY_WORD_H

#include "value/value.h"

#define KEY_INTERNED (UINT64_C(1) << 63)

/* 0, -1, 1, -2, ... become 0, 1, 2, 3, ... */
static inline uint64_t zigzag(int64_t number) {
  return (uint64_t)number << 1 ^ (uint64_t)(number >> 63);
}

static inline int64_t unzigzag(uint64_t bits) { return (int64_t)(bits >> 1 ^ -(bits & 1)); }

/* Scalars side by side, the last in the low bits. Bit i of `signs` says that scalar i is
   zigzagged. False if one does not fit. */
static inline bool key_join_fields(const value *scalars, unsigned count, unsigned bits,
                                   uint64_t signs, uint64_t *key) {
  uint64_t joined = 0;
  uint64_t all = 0;
  for (unsigned i = 0; i < count; i++) {
    uint64_t field = signs >> i & 1 ? zigzag(scalars[i]) : (uint64_t)scalars[i];
    joined = joined << bits | field;
    all |= field;
  }
  *key = joined;
  return all >> bits == 0;
}

static inline void key_split_fields(uint64_t key, unsigned count, unsigned bits, uint64_t signs,
                                    value *scalars) {
  for (unsigned i = count; i-- > 0; key >>= bits) {
    uint64_t field = key & ((UINT64_C(1) << bits) - 1);
    scalars[i] = signs >> i & 1 ? unzigzag(field) : (value)field;
  }
}

/* A run of numbers from 0 up, each as wide as the widest: from the top, a 1, the numbers, and
   their width less one in four bits. False if they do not fit. */
enum { KEY_RUN_WIDTH_BITS = 4, KEY_RUN_BITS = 62 - KEY_RUN_WIDTH_BITS };

static inline bool key_join_run(const value *items, int64_t length, uint64_t *key) {
  if (length > KEY_RUN_BITS) return false;
  uint64_t all = 1;
  for (int64_t i = 0; i < length; i++) all |= (uint64_t)items[i];
  int width = 64 - __builtin_clzll(all);
  if (width > 1 << KEY_RUN_WIDTH_BITS || width * length > KEY_RUN_BITS) return false;
  uint64_t joined = 1;
  for (int64_t i = 0; i < length; i++) joined = joined << width | (uint64_t)items[i];
  *key = joined << KEY_RUN_WIDTH_BITS | (uint64_t)(width - 1);
  return true;
}

static inline unsigned key_run_width(uint64_t key) {
  return (unsigned)(key & ((1U << KEY_RUN_WIDTH_BITS) - 1)) + 1;
}

static inline unsigned key_run_length(uint64_t key) {
  return (unsigned)(63 - KEY_RUN_WIDTH_BITS - __builtin_clzll(key)) / key_run_width(key);
}

#endif
