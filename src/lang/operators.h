/* What each operator on two scalars means, for all that evaluate, fold, prove or print one. */
#ifndef GAMEC_LANG_OPERATORS_H
#define GAMEC_LANG_OPERATORS_H

#include "lang/ir.h"
#include "value/arithmetic.h"

#include <assert.h>

#define EXPR_NONE EXPR_LITERAL /* no operator */

struct operator_facts {
  const char *symbol; /* as it is written; for a comparison or a bit operation, also in C */
  enum expr_kind mirror, negation;
};

static inline bool is_operator(enum expr_kind kind) {
  return kind >= EXPR_ADD && kind <= EXPR_GREATER_EQUAL;
}

static inline bool is_comparison(enum expr_kind kind) {
  return kind >= EXPR_EQUAL && kind <= EXPR_GREATER_EQUAL;
}

static inline bool operator_may_fail(enum expr_kind kind) {
  return kind >= EXPR_ADD && kind <= EXPR_SHIFT_RIGHT;
}

static inline struct operator_facts operator_facts(enum expr_kind kind) {
  static const struct operator_facts table[] = {
#define OPERATOR(name, symbol, mirror, negation, failure)                                          \
  [EXPR_##name] = {symbol, EXPR_##mirror, EXPR_##negation},
#include "lang/operators.def"
#undef OPERATOR
  };
  assert(is_operator(kind));
  return table[kind];
}

static inline bool gives(value *result, value word) {
  *result = word;
  return false;
}

/* True where the language has an error. With a constant `kind` it is that operator's code alone. */
__attribute__((always_inline)) static inline bool operate(enum expr_kind kind, value left,
                                                          value right, value *result) {
  switch (kind) {
#define OPERATOR(name, symbol, mirror, negation, failure)                                          \
  case EXPR_##name:                                                                                \
    return (failure);
#include "lang/operators.def"
#undef OPERATOR
  default: assert(is_operator(kind)); return true;
  }
}

#endif
