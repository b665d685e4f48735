/* Number theory on plain numbers. Nothing here allocates or fails. */
#ifndef GAMEC_VALUE_BUILTINS_NUMBERS_H
#define GAMEC_VALUE_BUILTINS_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_FACTORS = 63, LAST_FIBONACCI = 92, MOST_ZECKENDORF_TERMS = LAST_FIBONACCI / 2 };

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

/* left * right / divisor, and number * sqrt(radicand), rounded down. As in value/arithmetic.h, they
   return true where there is no result in 64 bits. */
bool checked_multiply_divide(int64_t left, int64_t right, int64_t divisor, int64_t *result);
bool checked_multiply_root(int64_t number, int64_t radicand, int64_t *result);

/* 0, 1, 1, 2 and so on, for an index in 0..LAST_FIBONACCI. */
int64_t fibonacci_number(int64_t index);

/* The Fibonacci numbers, no two adjacent, that add up to the number: largest first. It returns how
   many, which is at most MOST_ZECKENDORF_TERMS. */
size_t zeckendorf_terms(int64_t number, int64_t *terms);

bool number_is_prime(int64_t number);

/* Ascending, with repeats; none below 2. It returns how many, which is under MOST_FACTORS. */
size_t prime_factors(int64_t number, int64_t *factors);

uint64_t nim_product(uint64_t left, uint64_t right);

#endif
