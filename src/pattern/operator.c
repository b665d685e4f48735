#include "pattern/operator.h"

#include "lang/operators.h"
#include "value/builtins/numbers.h"

enum { TEST = TRAIT_BOOLEAN | TRAIT_DERIVED };

const struct operation_facts operators[OPERATION_COUNT] = {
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
    [OP_BIT_XOR] = {2, 4, TRAIT_COMMUTATIVE},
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

/* The language's own operators, as its evaluator has them. */
static bool apply_operator(enum operation operation, int64_t left, int64_t right, int64_t *result) {
  switch (operation) {
#define OPERATOR(name, symbol, mirror, negation, failure)                                          \
  case OP_##name:                                                                                  \
    return !operate(EXPR_##name, left, right, result);
#include "lang/operators.def"
#undef OPERATOR
  case OP_NOT: return give(!left, result);
  case OP_DISTANCE: return !checked_subtract(left, right, result) && !checked_abs(*result, result);
  case OP_GCD: return !checked_gcd(left, right, result);
  case OP_LCM: return !checked_lcm(left, right, result);
  case OP_NIM_PRODUCT: /* it stays below 2^32 when its factors do */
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

static bool is_square(int64_t number) {
  int64_t root = 0;
  return !checked_isqrt(number, &root) && root * root == number;
}

static bool apply_roots(enum operation operation, int64_t x, int64_t radicand, int64_t *result) {
  switch (operation) {
  case OP_SQUARE: return !checked_multiply(x, x, result);
  case OP_ROOT: return !checked_isqrt(x, result);
  case OP_IS_SQUARE: return x >= 0 && give(is_square(x), result);
  case OP_TRIANGLE:
    return x < INT64_MAX && !checked_multiply(x, x + 1, result) && give(*result / 2, result);
  case OP_TRIANGLE_ROOT:
    return !checked_multiply(8, x, &x) && !checked_isqrt(x + 1, &x) && give((x - 1) / 2, result);
  case OP_IS_TRIANGLE:
    return x >= 0 && !checked_multiply(8, x, &x) && give(is_square(x + 1), result);
  case OP_GOLDEN: return apply_roots(OP_HALF_SURD, x, 5, result);
  case OP_SURD:
    return x >= 0 && !is_square(radicand) && !checked_multiply_root(x, radicand, result);
  default:
    return apply_roots(OP_SURD, x, radicand, result) && !checked_add(x, *result, &x) &&
           give(x / 2, result);
  }
}

static bool apply_fibonacci(enum operation operation, int64_t number, int64_t *result) {
  if (operation == OP_ZECKENDORF) {
    int64_t terms[MOST_ZECKENDORF_TERMS];
    return number && give(terms[zeckendorf_terms(number, terms) - 1], result);
  }
  int64_t before = 1, term = 1, count = 1;
  for (; before <= number - term; count++) term += before, before = term - before;
  return give(operation == OP_IS_FIBONACCI ? !number || term == number
              : number                     ? count
                                           : 0,
              result);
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
  /* C leaves shifts of negative numbers open. */
  if (left < 0 && (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)) return false;
  if (operation < OP_LOWEST_BIT) return apply_operator(operation, left, right, result);
  if (operation < OP_SQUARE) return left >= 0 && apply_bits(operation, left, result);
  if (operation < OP_IS_FIBONACCI) return apply_roots(operation, left, right, result);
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
