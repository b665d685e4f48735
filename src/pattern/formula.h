/* Formulas over up to three integer variables. They are immutable, and may share parts.

   A boolean is 0 or 1, and may stand where an integer is wanted. Every constructor gives NULL if
   an operand is NULL, so that a part that was not found needs only one test. */
#ifndef GAMEC_PATTERN_FORMULA_H
#define GAMEC_PATTERN_FORMULA_H

#include "pattern/operator.h"

enum { VARIABLE_LIMIT = 3 };

struct formula {
  enum operation operation;
  bool boolean;
  int64_t cost;         /* of the whole */
  int64_t number;       /* the constant, the variable's index, or the count of `items` */
  const int64_t *items; /* a list, or a set in ascending order */
  const struct formula *operands[3];
};

/* False where the formula has no value. */
bool formula_evaluate(const struct factor_table *primes, const struct formula *formula,
                      const int64_t *variables, int64_t *result);

bool formula_equal(const struct formula *left, const struct formula *right);
bool formula_reads(const struct formula *formula, size_t variable);

int64_t constant_cost(int64_t number);

/* Just the operation on its operands, by value. `right` is NULL for one of one operand. */
struct formula formula_node(enum operation operation, const struct formula *left,
                            const struct formula *right);

/* A deep copy. With a `replacement`, that stands for every variable, and is paid for once. */
const struct formula *formula_copy(struct arena *arena, const struct formula *formula,
                                   const struct formula *replacement);

const struct formula *formula_constant(struct arena *arena, int64_t number, bool boolean);
const struct formula *formula_variable(struct arena *arena, size_t index);
const struct formula *formula_unary(struct arena *arena, enum operation operation,
                                    const struct formula *operand);
const struct formula *formula_binary(struct arena *arena, enum operation operation,
                                     const struct formula *left, const struct formula *right);
const struct formula *formula_ternary(struct arena *arena, enum operation operation,
                                      const struct formula *first, const struct formula *second,
                                      const struct formula *third);

/* The same operation and cost, with three other operands or NULLs. */
const struct formula *formula_with_operands(struct arena *arena, const struct formula *formula,
                                            const struct formula *const *operands);

/* The rest write their result as a person would: with no `+ 0`, `* 1`, `not (a == b)` or
   `if c then true`. */
const struct formula *formula_by_constant(struct arena *arena, enum operation operation,
                                          const struct formula *left, int64_t right);
const struct formula *formula_not(struct arena *arena, const struct formula *condition);
const struct formula *formula_as_truth(struct arena *arena, const struct formula *number);
const struct formula *formula_as_number(struct arena *arena, const struct formula *formula);
const struct formula *formula_either(struct arena *arena, const struct formula *left,
                                     const struct formula *right);
const struct formula *formula_if(struct arena *arena, const struct formula *condition,
                                 const struct formula *then, const struct formula *otherwise);

/* The sum of `count` terms, each times its coefficient, and a constant. */
const struct formula *formula_linear(struct arena *arena, const struct formula *const *terms,
                                     const int64_t *coefficients, size_t count, int64_t constant);

/* Whether `key` is among the `count` ascending members, of which there is at least one. */
const struct formula *formula_member(struct arena *arena, const struct formula *key,
                                     const int64_t *members, size_t count);

/* Something equal to values[key] for each key in 0..<count. */
const struct formula *formula_lookup(struct arena *arena, const struct formula *key,
                                     const int64_t *values, size_t count, bool boolean);

#endif
