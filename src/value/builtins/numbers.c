/* Primes are told by Miller and Rabin's test, which is exact below 2^64 with the first twelve
   primes as bases, and composites are split by Pollard's rho. */
#include "value/builtins/numbers.h"

#include "value/arithmetic.h"

#include <assert.h>

enum { SMALL_PRIME_COUNT = 12, RHO_BATCH = 64 };

static const uint8_t small_primes[SMALL_PRIME_COUNT] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

/* The least composite number that passes for the first four bases. */
#define FOOLS_FOUR_BASES INT64_C(3215031751)

/* The least of the small primes that divides the number, or 0. */
static int64_t small_factor(int64_t number) {
  for (size_t i = 0; i < SMALL_PRIME_COUNT; i++)
    if (number % small_primes[i] == 0) return small_primes[i];
  return 0;
}

static bool is_strong_probable_prime(uint64_t number, uint64_t base) {
  int twos = __builtin_ctzll(number - 1);
  uint64_t power = power_modulo(base, (number - 1) >> twos, number);
  if (power == 1) return true;
  for (; twos > 1 && power != number - 1; twos--) power = multiply_modulo(power, power, number);
  return power == number - 1;
}

bool number_is_prime(int64_t number) {
  if (number < 2) return false;
  int64_t factor = small_factor(number);
  if (factor) return number == factor;
  size_t bases = number < FOOLS_FOUR_BASES ? 4 : SMALL_PRIME_COUNT;
  for (size_t i = 0; i < bases; i++)
    if (!is_strong_probable_prime((uint64_t)number, small_primes[i])) return false;
  return true;
}

/* A divisor above 1, which may be the number itself. One gcd serves `batch` steps. */
static uint64_t rho(uint64_t number, uint64_t increment, unsigned batch) {
  uint64_t hare = 2;
  uint64_t product = 1;
  for (uint64_t leg = batch;; leg *= 2) {
    uint64_t tortoise = hare;
    for (uint64_t step = 1; step <= leg; step++) {
      hare = multiply_modulo(hare, hare, number) + increment;
      uint64_t gap = hare > tortoise ? hare - tortoise : tortoise - hare;
      product = multiply_modulo(product, gap, number);
      uint64_t divisor = step & (batch - 1) ? 1 : binary_gcd(product, number);
      if (divisor != 1) return divisor;
    }
  }
}

static int64_t proper_divisor(int64_t composite) {
  int64_t divisor = small_factor(composite);
  if (!divisor) divisor = (int64_t)rho((uint64_t)composite, 1, RHO_BATCH);
  for (uint64_t increment = 1; divisor == composite; increment++)
    divisor = (int64_t)rho((uint64_t)composite, increment, 1);
  return divisor;
}

/* Adds the number's factors to the `count` ascending ones so far, and returns the new count. */
static size_t add_factors(int64_t number, int64_t *factors, size_t count) {
  if (!number_is_prime(number)) {
    int64_t divisor = proper_divisor(number);
    return add_factors(number / divisor, factors, add_factors(divisor, factors, count));
  }
  size_t at = count;
  for (; at > 0 && factors[at - 1] > number; at--) factors[at] = factors[at - 1];
  factors[at] = number;
  return count + 1;
}

size_t prime_factors(int64_t number, int64_t *factors) {
  return number < 2 ? 0 : add_factors(number, factors, 0);
}

/* Both are below F * F, where F = 2^half is a Fermat power. F times anything smaller is the
   ordinary product, and F times F is 3F/2. */
static uint64_t field_product(uint64_t left, uint64_t right, unsigned half) {
  if (left < 2 || right < 2) return left * right;
  while ((left | right) >> half == 0) half /= 2;
  uint64_t mask = (UINT64_C(1) << half) - 1;
  uint64_t lows = field_product(left & mask, right & mask, half / 2);
  uint64_t highs = field_product(left >> half, right >> half, half / 2);
  uint64_t sums =
      field_product((left ^ left >> half) & mask, (right ^ right >> half) & mask, half / 2);
  return (sums ^ lows) << half ^ lows ^ field_product(highs, (mask + 1) / 2, half / 2);
}

uint64_t nim_product(uint64_t left, uint64_t right) { return field_product(left, right, 32); }

bool checked_multiply_divide(int64_t left, int64_t right, int64_t divisor, int64_t *result) {
  if (divisor == 0) return true;
  __extension__ __int128 product = (__int128)left * right, quotient = product / divisor;
  quotient -= quotient * divisor != product && (product < 0) != (divisor < 0);
  *result = (int64_t)quotient;
  return *result != quotient;
}

bool checked_multiply_root(int64_t number, int64_t radicand, int64_t *result) {
  __extension__ unsigned __int128 square = magnitude(number), root = 0;
  if (radicand < 0 || __builtin_mul_overflow(square * square, (uint64_t)radicand, &square) ||
      square >> 127)
    return true;
  if (square <= INT64_MAX) {
    checked_isqrt((int64_t)square, result);
    root = (uint64_t)*result;
  } else {
    root = (uint64_t)__builtin_sqrt((double)square);
    root = (root + square / root) / 2; /* a step of Newton's method never falls short */
    while (root * root > square) root--;
  }
  if (number < 0) return __builtin_sub_overflow(0, (uint64_t)root + (root * root < square), result);
  *result = (int64_t)root;
  return root > INT64_MAX;
}

int64_t fibonacci_number(int64_t index) {
  assert(index >= 0 && index <= LAST_FIBONACCI);
  int64_t before = 1, term = 0;
  while (index--) term += before, before = term - before;
  return term;
}

size_t zeckendorf_terms(int64_t number, int64_t *terms) {
  assert(number >= 0);
  int64_t before = 1, term = 1;
  size_t count = 0;
  while (before <= number - term) term += before, before = term - before;
  for (; number; before = term - before, term -= before)
    if (term <= number) number -= terms[count++] = term;
  return count;
}
