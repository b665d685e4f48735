/* The operations that formulas are made of, and what each one costs.

   Each is an expression of the language, spelt in spelling.c. Where one gives a result here, that
   expression gives the same result and no error, up to its `spelling_ceiling`. A cost is roughly
   the bits that it takes to name the operation, so that "shortest" also means "least likely to fit
   by chance". */
#ifndef GAMEC_PATTERN_OPERATOR_H
#define GAMEC_PATTERN_OPERATOR_H

#include "pattern/factor_table.h"

enum operation {
  OP_CONSTANT,
  OP_VARIABLE,
  OP_LOOKUP, /* items[x] */
  OP_MEMBER, /* x in items */
  OP_NOT_MEMBER,
  /* These three come from rewriting, and are printed but never evaluated. */
  OP_PRODUCT_MODULO,      /* x * y % z */
  OP_PRODUCT_OVER,        /* x * y / z */
  OP_POWER_OF_TWO_MODULO, /* 2 ** x % y */
  OP_IF,
  OP_AND,
  OP_OR,
  OP_NOT,

  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_GREATER,
  OP_GREATER_EQUAL,

  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  OP_BIT_XOR,
  OP_BIT_AND,
  OP_BIT_OR,
  OP_MIN,
  OP_MAX,
  OP_DISTANCE,
  OP_GCD,
  OP_LCM,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_NIM_PRODUCT,

  OP_NEGATE,
  OP_LOWEST_BIT,
  OP_RULER, /* the place of the lowest bit, from 1 */
  OP_TWOS,  /* the same from 0 */
  OP_ODD_PART,
  OP_BIT_LENGTH,
  OP_HIGHEST_BIT,
  OP_POPCOUNT,
  OP_PARITY,
  OP_POWER_OF_TWO,
  OP_IS_POWER_OF_TWO,

  OP_SQUARE,
  OP_ROOT,
  OP_IS_SQUARE,
  OP_TRIANGLE,
  OP_TRIANGLE_ROOT,
  OP_IS_TRIANGLE,
  OP_GOLDEN,    /* the whole part of x times the golden ratio */
  OP_SURD,      /* the whole part of x times the root of the right operand */
  OP_HALF_SURD, /* the same for (1 + root) / 2 */

  OP_IS_FIBONACCI,
  OP_FIBONACCI_COUNT, /* of the Fibonacci numbers in 1..x */
  OP_ZECKENDORF,      /* the least term when x is a sum of Fibonacci numbers, no two adjacent */

  OP_REBASE, /* the binary digits, read in the base on the right */
  OP_DIGIT_SUM,
  OP_DIGIT_COUNT,
  OP_LEADING_DIGIT,

  OP_IS_PRIME,
  OP_PRIME_COUNT,
  OP_FACTOR_COUNT,
  OP_DISTINCT_FACTOR_COUNT,
  OP_LEAST_FACTOR,
  OP_GREATEST_FACTOR,
  OP_DIVISOR_COUNT,
  OP_EXPONENT_XOR, /* of the prime factorisation */
  OP_MULTIPLICITY, /* of the right operand among the prime factors */

  OPERATION_COUNT
};

enum operator_trait {
  TRAIT_BOOLEAN = 1, /* of the result */
  TRAIT_COMMUTATIVE = 2,
  TRAIT_CONSTANT_RIGHT = 4, /* is tried only with a constant on the right */
  TRAIT_FACTORING = 8,      /* is slow past the table of factors */
  TRAIT_DERIVED = 16        /* is left out of the enumeration, and put in by those who need it */
};

struct operation_facts {
  int arity, cost;
  unsigned traits;
};

extern const struct operation_facts operators[OPERATION_COUNT];

static inline bool operator_has(enum operation operation, enum operator_trait trait) {
  return (operators[operation].traits & trait) != 0;
}

static inline bool operation_is_comparison(enum operation operation) {
  return operation >= OP_EQUAL && operation <= OP_GREATER_EQUAL;
}

/* For operations from OP_NOT on; one of one operand ignores `right`. False where there is no
   result. Only those with TRAIT_FACTORING read `primes`. */
bool operator_apply(const struct factor_table *primes, enum operation operation, int64_t left,
                    int64_t right, int64_t *result);

/* The same for each of `count` pairs. False if any has no result. */
bool operator_apply_all(const struct factor_table *primes, enum operation operation,
                        const int64_t *left, const int64_t *right, int64_t *results, size_t count);

#endif
