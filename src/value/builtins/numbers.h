/* Number theory on plain numbers. Nothing here allocates or fails. */
#ifndef GAMEC_VALUE_BUILTINS_NUMBERS_H
#define GAMEC_VALUE_BUILTINS_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_FACTORS = 63 };

/* Both exact for any modulus from 1 up. */
static inline uint64_t multiply_modulo(uint64_t left, uint64_t right, uint64_t modulus) {
  if ((left | right) >> 32 == 0) return left * right % modulus;
  return (uint64_t)(__extension__(unsigned __int128) left * right % modulus);
}

static inline uint64_t power_modulo(uint64_t base, uint64_t exponent, uint64_t modulus) {
  uint64_t power = 1 % modulus;
  for (; exponent; exponent >>= 1, base = multiply_modulo(base, base, modulus))
    if (exponent & 1) power = multiply_modulo(power, base, modulus);
  return power;
}

bool number_is_prime(int64_t number);

/* Ascending, with repeats; none below 2. It returns how many, which is under MOST_FACTORS. */
size_t prime_factors(int64_t number, int64_t *factors);

uint64_t nim_product(uint64_t left, uint64_t right);

#endif
