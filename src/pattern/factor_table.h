/* The primes, as far as the search counts them and is willing to factor. */
#ifndef GAMEC_PATTERN_FACTOR_TABLE_H
#define GAMEC_PATTERN_FACTOR_TABLE_H

#include "value/builtins/prime_sieve.h"

struct factor_table {
  int64_t size;
  struct prime_sieve sieve; /* it covers each number below `size` */
};

/* It covers `wanted` unless that is in the millions. */
static inline struct factor_table factor_table_new(struct arena *arena, uint64_t wanted) {
  enum { LEAST = 1 << 14, MOST = 1 << 22 };
  uint64_t size = LEAST + (wanted < MOST ? wanted : 0);
  return (struct factor_table){(int64_t)size, prime_sieve_in(arena, size - 1)};
}

#endif
