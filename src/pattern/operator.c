#include "pattern/operator.h"

#include "value/arithmetic.h"
#include "value/builtins/numbers.h"

enum { TEST = TRAIT_BOOLEAN | TRAIT_DERIVED };

const struct operator_facts operators[OPERATION_COUNT] = {
    [OP_CONSTANT] = {0, 0, TRAIT_DERIVED},
    [OP_VARIABLE] = {0, 2, TRAIT_DERIVED},
    [OP_LOOKUP] = {1, 6, TRAIT_DERIVED},
    [OP_MEMBER] = {1, 4, TEST},
    [OP_NOT_MEMBER] = {1, 4, TEST},
    [OP_PRODUCT_MODULO] = {3, 6, TRAIT_DERIVED},
    [OP_PRODUCT_OVER] = {3, 6, TRAIT_DERIVED},
    [OP_POWER_OF_TWO_MODULO] = {2, 9, TRAIT_DERIVED},
    [OP_IF] = {3, 4, TRAIT_DERIVED},
    [OP_AND] = {2, 3, TEST},
    [OP_OR] = {2, 3, TEST},
    [OP_NOT] = {1, 0, TEST},

    [OP_EQUAL] = {2, 1, TEST | TRAIT_COMMUTATIVE},
    [OP_NOT_EQUAL] = {2, 1, TEST | TRAIT_COMMUTATIVE},
    [OP_LESS] = {2, 2, TEST},
    [OP_LESS_EQUAL] = {2, 2, TEST},
    [OP_GREATER] = {2, 2, TEST},
    [OP_GREATER_EQUAL] = {2, 2, TEST},

    [OP_ADD] = {2, 3, TRAIT_COMMUTATIVE},
    [OP_SUBTRACT] = {2, 3, 0},
    [OP_MULTIPLY] = {2, 3, TRAIT_COMMUTATIVE},
    [OP_DIVIDE] = {2, 3, 0},
    [OP_REMAINDER] = {2, 3, 0},
    [OP_XOR] = {2, 4, TRAIT_COMMUTATIVE},
    [OP_BIT_AND] = {2, 5, TRAIT_COMMUTATIVE},
    [OP_BIT_OR] = {2, 5, TRAIT_COMMUTATIVE},
    [OP_MIN] = {2, 5, TRAIT_COMMUTATIVE},
    [OP_MAX] = {2, 5, TRAIT_COMMUTATIVE},
    [OP_DISTANCE] = {2, 6, TRAIT_COMMUTATIVE},
    [OP_GCD] = {2, 6, TRAIT_COMMUTATIVE},
    [OP_LCM] = {2, 9, TRAIT_COMMUTATIVE},
    [OP_SHIFT_LEFT] = {2, 8, 0},
    [OP_SHIFT_RIGHT] = {2, 8, 0},
    [OP_NIM_PRODUCT] = {2, 8, TRAIT_COMMUTATIVE},

    [OP_NEGATE] = {1, 4, TRAIT_DERIVED},
    [OP_LOWEST_BIT] = {1, 5, 0},
    [OP_RULER] = {1, 6, 0},
    [OP_TWOS] = {1, 6, 0},
    [OP_ODD_PART] = {1, 6, 0},
    [OP_BIT_LENGTH] = {1, 5, 0},
    [OP_HIGHEST_BIT] = {1, 7, 0},
    [OP_POPCOUNT] = {1, 5, 0},
    [OP_PARITY] = {1, 7, 0},
    [OP_POWER_OF_TWO] = {1, 6, 0},
    [OP_IS_POWER_OF_TWO] = {1, 7, TRAIT_BOOLEAN},

    [OP_SQUARE] = {1, 5, 0},
    [OP_ROOT] = {1, 6, 0},
    [OP_IS_SQUARE] = {1, 8, TRAIT_BOOLEAN},
    [OP_TRIANGLE] = {1, 8, 0},
    [OP_TRIANGLE_ROOT] = {1, 8, 0},
    [OP_IS_TRIANGLE] = {1, 9, TRAIT_BOOLEAN},
    [OP_GOLDEN] = {1, 8, 0},
    [OP_SURD] = {2, 6, TRAIT_CONSTANT_RIGHT},
    [OP_HALF_SURD] = {2, 9, TRAIT_CONSTANT_RIGHT},
    [OP_IS_FIBONACCI] = {1, 9, TRAIT_BOOLEAN},

    [OP_FIBONACCI_COUNT] = {1, 10, 0},
    [OP_ZECKENDORF] = {1, 10, 0},

    [OP_REBASE] = {2, 9, TRAIT_CONSTANT_RIGHT},
    [OP_DIGIT_SUM] = {2, 7, TRAIT_CONSTANT_RIGHT},
    [OP_DIGIT_COUNT] = {2, 7, TRAIT_CONSTANT_RIGHT},
    [OP_LEADING_DIGIT] = {2, 7, TRAIT_CONSTANT_RIGHT},

    [OP_IS_PRIME] = {1, 7, TRAIT_FACTORING | TRAIT_BOOLEAN},
    [OP_PRIME_COUNT] = {1, 8, TRAIT_FACTORING},
    [OP_FACTOR_COUNT] = {1, 6, TRAIT_FACTORING},
    [OP_DISTINCT_FACTOR_COUNT] = {1, 8, TRAIT_FACTORING},
    [OP_LEAST_FACTOR] = {1, 7, TRAIT_FACTORING},
    [OP_GREATEST_FACTOR] = {1, 8, TRAIT_FACTORING},
    [OP_DIVISOR_COUNT] = {1, 8, TRAIT_FACTORING},
    [OP_EXPONENT_XOR] = {1, 10, TRAIT_FACTORING},
    [OP_MULTIPLICITY] = {2, 7, TRAIT_FACTORING | TRAIT_CONSTANT_RIGHT},
};

static bool give(int64_t number, int64_t *result) {
  *result = number;
  return true;
}

static bool compare(enum operation operation, int64_t left, int64_t right) {
  switch (operation) {
  case OP_NOT: return !left;
  case OP_EQUAL: return left == right;
  case OP_NOT_EQUAL: return left != right;
  case OP_LESS: return left < right;
  case OP_LESS_EQUAL: return left <= right;
  case OP_GREATER: return left > right;
  default: return left >= right;
  }
}

/* Nim products stay below 2^32 when their factors do, and C leaves shifts of negatives open. */
static bool apply_arithmetic(enum operation operation, int64_t left, int64_t right,
                             int64_t *result) {
  switch (operation) {
  case OP_ADD: return !checked_add(left, right, result);
  case OP_SUBTRACT: return !checked_subtract(left, right, result);
  case OP_MULTIPLY: return !checked_multiply(left, right, result);
  case OP_DIVIDE: return !checked_divide(left, right, result);
  case OP_REMAINDER: return !checked_remainder(left, right, result);
  case OP_XOR: return give(left ^ right, result);
  case OP_BIT_AND: return give(left & right, result);
  case OP_BIT_OR: return give(left | right, result);
  case OP_MIN: return give(left < right ? left : right, result);
  case OP_MAX: return give(left > right ? left : right, result);
  case OP_DISTANCE: return !checked_subtract(left, right, result) && !checked_abs(*result, result);
  case OP_GCD: return !checked_gcd(left, right, result);
  case OP_LCM: return !checked_lcm(left, right, result);
  case OP_SHIFT_LEFT: return left >= 0 && !checked_shift_left(left, right, result);
  case OP_SHIFT_RIGHT: return left >= 0 && !checked_shift_right(left, right, result);
  case OP_NIM_PRODUCT:
    return both_narrow(left, right) &&
           give((int64_t)nim_product((uint64_t)left, (uint64_t)right), result);
  default: return !checked_subtract(0, left, result);
  }
}

static bool apply_bits(enum operation operation, int64_t number, int64_t *result) {
  uint64_t bits = (uint64_t)number;
  switch (operation) {
  case OP_LOWEST_BIT: return give(number & -number, result);
  case OP_RULER: return give(bit_length(bits & -bits), result);
  case OP_TWOS: return give((int64_t)bit_length(bits & -bits) - 1, result);
  case OP_ODD_PART: return number && give(number >> __builtin_ctzll(bits), result);
  case OP_BIT_LENGTH: return give(bit_length(bits), result);
  case OP_HIGHEST_BIT:
    return !checked_shift_left(1, bit_length(bits), result) && give(*result / 2, result);
  case OP_POPCOUNT: return give(__builtin_popcountll(bits), result);
  case OP_PARITY: return give(__builtin_parityll(bits), result);
  case OP_POWER_OF_TWO: return !checked_shift_left(1, number, result);
  default: return give(bits && !(bits & (bits - 1)), result);
  }
}

/* isqrt(scale * number ** power + offset), and what the radicand exceeds its square by. */
struct root {
  int64_t whole, excess;
};

static bool take_root(int64_t scale, int64_t number, int power, int64_t offset, struct root *root) {
  int64_t radicand = 0;
  if (checked_power(number, power, &radicand) || checked_multiply(radicand, scale, &radicand) ||
      checked_add(radicand, offset, &radicand) || checked_isqrt(radicand, &root->whole))
    return false;
  root->excess = radicand - root->whole * root->whole;
  return true;
}

/* Gessel: x is a Fibonacci number just when 5x^2 + 4 or 5x^2 - 4 is a square. */
static bool apply_roots(enum operation operation, int64_t x, int64_t radicand, int64_t *result) {
  struct root root;
  switch (operation) {
  case OP_SQUARE: return !checked_multiply(x, x, result);
  case OP_ROOT: return !checked_isqrt(x, result);
  case OP_IS_SQUARE: return take_root(1, x, 1, 0, &root) && give(root.excess == 0, result);
  case OP_TRIANGLE:
    return x < INT64_MAX && !checked_multiply(x, x + 1, result) && give(*result / 2, result);
  case OP_TRIANGLE_ROOT: return take_root(8, x, 1, 1, &root) && give((root.whole - 1) / 2, result);
  case OP_IS_TRIANGLE: return take_root(8, x, 1, 1, &root) && give(root.excess == 0, result);
  case OP_GOLDEN: return apply_roots(OP_HALF_SURD, x, 5, result);
  case OP_SURD: /* the radicand is no square */
    return x >= 0 && take_root(1, radicand, 1, 0, &root) && root.excess &&
           take_root(radicand, x, 2, 0, &root) && give(root.whole, result);
  case OP_HALF_SURD:
    return apply_roots(OP_SURD, x, radicand, result) && give((x + *result) / 2, result);
  default:
    return x >= 0 && take_root(5, x, 2, 4, &root) &&
           give(root.excess == 0 || root.excess == 8, result);
  }
}

static bool apply_fibonacci(enum operation operation, int64_t number, int64_t *result) {
  if (number > INT64_MAX / 2) return false;
  int64_t term = 1, next = 1, count = 0;
  for (; next <= number; count++) next += term, term = next - term;
  if (operation == OP_FIBONACCI_COUNT) return give(count, result);
  for (; number && number != term; term = next - term, next -= term)
    if (term < number) number -= term;
  return number && give(term, result);
}

static bool rebase(int64_t number, int64_t base, int64_t *result) {
  *result = 0;
  for (unsigned place = bit_length((uint64_t)number); place-- > 0;)
    if (checked_multiply(*result, base, result) ||
        checked_add(*result, number >> place & 1, result))
      return false;
  return true;
}

static int64_t read_digits(enum operation operation, int64_t number, int64_t base) {
  int64_t sum = 0, count = 1;
  for (; number >= base; number /= base, count++) sum += number % base;
  if (operation == OP_DIGIT_SUM) return sum + number;
  return operation == OP_DIGIT_COUNT ? count : number;
}

static bool apply_factors(const struct factor_table *primes, enum operation operation,
                          int64_t number, int64_t prime, int64_t *result) {
  int64_t factors[MOST_FACTORS];
  size_t count = prime_sieve_factors(&primes->sieve, number, factors);
  int64_t distinct = 0, divisors = 1, run = 0, multiplicity = 0, exponents = 0;
  for (size_t i = 0; i < count; i++) {
    run++;
    if (i + 1 < count && factors[i + 1] == factors[i]) continue;
    if (factors[i] == prime) multiplicity = run;
    distinct++;
    divisors *= run + 1;
    exponents ^= run;
    run = 0;
  }
  switch (operation) {
  case OP_FACTOR_COUNT: return give((int64_t)count, result);
  case OP_DISTINCT_FACTOR_COUNT: return give(distinct, result);
  case OP_LEAST_FACTOR: return count && give(factors[0], result);
  case OP_GREATEST_FACTOR: return count && give(factors[count - 1], result);
  case OP_DIVISOR_COUNT: return give(divisors, result);
  case OP_EXPONENT_XOR: return give(exponents, result);
  default: return give(multiplicity, result);
  }
}

bool operator_apply(const struct factor_table *primes, enum operation operation, int64_t left,
                    int64_t right, int64_t *result) {
  if (operation < OP_ADD) return give(compare(operation, left, right), result);
  if (operation < OP_LOWEST_BIT) return apply_arithmetic(operation, left, right, result);
  if (operation < OP_SQUARE) return left >= 0 && apply_bits(operation, left, result);
  if (operation < OP_FIBONACCI_COUNT) return apply_roots(operation, left, right, result);
  if (left < 0) return false;
  if (operation < OP_REBASE) return apply_fibonacci(operation, left, result);
  if (operation == OP_REBASE) return right >= 2 && rebase(left, right, result);
  if (operation < OP_IS_PRIME)
    return right >= 2 && give(read_digits(operation, left, right), result);
  if (operation == OP_IS_PRIME) return give(prime_sieve_is_prime(&primes->sieve, left), result);
  if (operation == OP_PRIME_COUNT)
    return left < primes->size && give((int64_t)prime_sieve_count(&primes->sieve, left), result);
  if (operation == OP_MULTIPLICITY && !prime_sieve_is_prime(&primes->sieve, right)) return false;
  return left > 0 && apply_factors(primes, operation, left, right, result);
}

bool operator_apply_all(const struct factor_table *primes, enum operation operation,
                        const int64_t *left, const int64_t *right, int64_t *results, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!operator_apply(primes, operation, left[i], right[i], &results[i])) return false;
  return true;
}
