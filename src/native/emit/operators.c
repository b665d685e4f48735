/* Operators on scalars. Each is checked only where the bounds of its operands let it fail. */
#include "lang/operators.h"
#include "native/emit/emitter.h"

enum { SHORT_STEP = 16 }; /* in cells: a few fit in a cache line */

struct term *emit_checked(struct emitter *emitter, const char *operation, struct term *left,
                          struct term *right) {
  struct term *result = term_declare(emitter);
  if (right)
    emit(emitter, "if (unlikely(checked_@($, $, &$))) goto " BAIL ";", operation, left, right,
         result);
  else
    emit(emitter, "if (unlikely(checked_@($, &$))) goto " BAIL ";", operation, left, result);
  return result;
}

/* Prints the operator's own row of the table. */
static struct term *emit_checked_operator(struct emitter *emitter, enum expr_kind kind,
                                          struct term *left, struct term *right) {
  static const char *const failures[] = {
#define OPERATOR(name, symbol, mirror, negation, failure) [EXPR_##name] = #failure,
#include "lang/operators.def"
#undef OPERATOR
  };
  assert(operator_may_fail(kind));
  struct term *result = term_declare(emitter);
  emit(emitter, "{ value left = $, right = $, *result = &$; if (unlikely(@)) goto " BAIL "; }",
       left, right, result, failures[kind]);
  return result;
}

/* For an operator whose extremes lie at the corners of its operands' bounds. The format is right
   where it cannot fail. */
static struct term *emit_monotone(struct emitter *emitter, enum expr_kind kind, const char *format,
                                  struct term *left, struct term *right) {
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  for (int corner = 0; corner < 4; corner++) {
    int64_t result;
    if (operate(kind, corner & 1 ? left->high : left->low, corner & 2 ? right->high : right->low,
                &result))
      return emit_checked_operator(emitter, kind, left, right);
    low = result < low ? result : low;
    high = result > high ? result : high;
  }
  if (low == high) return term_number(emitter, low);
  struct term *result = emitter_uses(emitter, OPTIMISATION_RANGE_ANALYSIS)
                            ? term_define(emitter, format, left, right)
                            : emit_checked_operator(emitter, kind, left, right);
  return term_within(result, low, high);
}

static const char *infix(struct emitter *emitter, enum expr_kind kind) {
  return arena_format(&emitter->arena, "$ %s $", operator_facts(kind).symbol);
}

static bool is_natural(const struct term *term) { return term->low >= 0; }

static struct term *emit_affine(struct emitter *emitter, enum expr_kind kind, struct term *left,
                                struct term *right) {
  bool is_nonlinear = emitter->is_nonlinear;
  struct term *result = emit_monotone(emitter, kind, infix(emitter, kind), left, right);
  emitter->is_nonlinear = is_nonlinear;
  result->is_affine = left->is_affine || right->is_affine;
  result->has_long_stride = left->has_long_stride || right->has_long_stride;
  return result;
}

/* `result` is `base` moved by an amount between `least` and `most`, of which the signs count. */
static void note_shift(struct emitter *emitter, struct term *result, struct term *base, int least,
                       int most) {
  if (least >= 0) assume_at_most(emitter, base, result, least);
  if (most <= 0) assume_at_most(emitter, result, base, -most);
}

static int sign_of(int64_t number) { return (number > 0) - (number < 0); }

static struct term *emit_add(struct emitter *emitter, struct term *left, struct term *right) {
  struct term *sum = emit_affine(emitter, EXPR_ADD, left, right);
  note_shift(emitter, sum, left, sign_of(right->low), sign_of(right->high));
  note_shift(emitter, sum, right, sign_of(left->low), sign_of(left->high));
  return sum;
}

static struct term *emit_subtract(struct emitter *emitter, struct term *left, struct term *right) {
  struct term *difference = emit_affine(emitter, EXPR_SUBTRACT, left, right);
  if (known_at_most(emitter, right, left, 0))
    term_within(difference, known_at_most(emitter, right, left, 1), INT64_MAX);
  note_shift(emitter, difference, left, -sign_of(right->high), -sign_of(right->low));
  return difference;
}

/* Two numbers that are at most isqrt(n) have a product that is at most n. */
static void note_square(struct emitter *emitter, struct term *product, struct term *left,
                        struct term *right) {
  for (size_t at = 0; at < emitter->available.count; at++) {
    struct available root = emitter->available.items[at];
    if (root.operation == OPERATION_ROOT && known_at_most(emitter, left, root.result, 0) &&
        known_at_most(emitter, right, root.result, 0))
      assume_at_most(emitter, product, root.left, 0);
  }
}

static bool is_short_step(const struct term *factor) {
  return factor->low >= -SHORT_STEP && factor->high <= SHORT_STEP;
}

static struct term *emit_multiply(struct emitter *emitter, struct term *left, struct term *right) {
  struct term *product = emit_affine(emitter, EXPR_MULTIPLY, left, right);
  emitter->is_nonlinear |= left->is_affine && right->is_affine;
  product->has_long_stride |= !is_short_step(left) && !is_short_step(right);
  if (!is_natural(left) || !is_natural(right)) return product;
  note_square(emitter, term_within(product, 0, INT64_MAX), left, right);
  return product;
}

static bool are_narrow(const struct term *left, const struct term *right) {
  return both_narrow(left->high, right->high);
}

static struct term *emit_divide(struct emitter *emitter, struct term *left, struct term *right) {
  if (!is_natural(left) || !is_natural(right))
    return emit_checked_operator(emitter, EXPR_DIVIDE, left, right);
  require_at_most(emitter, term_number(emitter, 1), right, 0, BAIL);
  const char *format = are_narrow(left, right) ? "(uint32_t)$ / (uint32_t)$" : "(uint64_t)$ / $";
  struct term *quotient = emit_monotone(emitter, EXPR_DIVIDE, format, left, right);
  assume_at_most(emitter, quotient, left, right->low > 1 && left->low > 0);
  return quotient;
}

static struct term *emit_remainder(struct emitter *emitter, struct term *left, struct term *right) {
  if (!is_natural(right)) return emit_checked_operator(emitter, EXPR_REMAINDER, left, right);
  require_at_most(emitter, term_number(emitter, 1), right, 0, BAIL);
  const char *format = are_narrow(left, right) ? "(uint32_t)$ % (uint32_t)$" : "(uint64_t)$ % $";
  struct term *rest = is_natural(left) && right->low > 0
                          ? term_define(emitter, format, left, right)
                          : emit_checked_operator(emitter, EXPR_REMAINDER, left, right);
  assume_at_most(emitter, term_within(rest, 0, INT64_MAX), right, 1);
  if (is_natural(left)) assume_at_most(emitter, rest, left, 0);
  return rest;
}

static struct term *emit_shift_left(struct emitter *emitter, struct term *left,
                                    struct term *right) {
  struct term *result =
      emit_monotone(emitter, EXPR_SHIFT_LEFT, "(value)((uint64_t)$ << $)", left, right);
  return is_natural(left) ? term_within(result, left->low, INT64_MAX) : result;
}

static struct term *emit_shift_right(struct emitter *emitter, struct term *left,
                                     struct term *right) {
  struct term *result = emit_monotone(emitter, EXPR_SHIFT_RIGHT, "$ >> $", left, right);
  if (is_natural(left)) assume_at_most(emitter, term_within(result, 0, INT64_MAX), left, 0);
  return result;
}

static struct term *emit_and(struct emitter *emitter, struct term *left, struct term *right) {
  struct term *result = term_define(emitter, "$ & $", left, right);
  if (is_natural(left)) assume_at_most(emitter, term_within(result, 0, INT64_MAX), left, 0);
  if (is_natural(right)) assume_at_most(emitter, term_within(result, 0, INT64_MAX), right, 0);
  return result;
}

static struct term *emit_mixing(struct emitter *emitter, const char *format, struct term *left,
                                struct term *right) {
  struct term *result = term_define(emitter, format, left, right);
  if (!is_natural(left) || !is_natural(right)) return result;
  unsigned bits = bit_length((uint64_t)(left->high | right->high));
  return term_within(result, 0, (int64_t)((UINT64_C(1) << bits) - 1));
}

static struct term *emit_extreme(struct emitter *emitter, const char *symbol, struct term *left,
                                 struct term *right) {
  bool is_nonlinear = emitter->is_nonlinear;
  struct term *extreme = term_define(emitter, "$ @ $ ? $ : $", left, symbol, right, left, right);
  emitter->is_nonlinear = is_nonlinear;
  extreme->is_affine = require_steady_order(emitter, left, right, false);
  return extreme;
}

static struct term *emit_minimum(struct emitter *emitter, struct term *left, struct term *right) {
  if (known_at_most(emitter, left, right, 0)) return left;
  if (known_at_most(emitter, right, left, 0)) return right;
  struct term *least = emit_extreme(emitter, "<", left, right);
  term_within(least, left->low < right->low ? left->low : right->low, INT64_MAX);
  assume_at_most(emitter, least, left, 0);
  assume_at_most(emitter, least, right, 0);
  return least;
}

static struct term *emit_maximum(struct emitter *emitter, struct term *left, struct term *right) {
  if (known_at_most(emitter, left, right, 0)) return right;
  if (known_at_most(emitter, right, left, 0)) return left;
  struct term *most = emit_extreme(emitter, ">", left, right);
  term_within(most, INT64_MIN, left->high > right->high ? left->high : right->high);
  most->maximum_of[0] = left;
  most->maximum_of[1] = right;
  assume_at_most(emitter, left, most, 0);
  assume_at_most(emitter, right, most, 0);
  return most;
}

static struct term *emit_afresh(struct emitter *emitter, enum expr_kind kind, struct term *left,
                                struct term *right) {
  switch (kind) {
  case EXPR_ADD: return emit_add(emitter, left, right);
  case EXPR_SUBTRACT: return emit_subtract(emitter, left, right);
  case EXPR_MULTIPLY: return emit_multiply(emitter, left, right);
  case EXPR_DIVIDE: return emit_divide(emitter, left, right);
  case EXPR_REMAINDER: return emit_remainder(emitter, left, right);
  case EXPR_SHIFT_LEFT: return emit_shift_left(emitter, left, right);
  case EXPR_SHIFT_RIGHT: return emit_shift_right(emitter, left, right);
  case EXPR_BIT_AND: return emit_and(emitter, left, right);
  case EXPR_BIT_OR:
  case EXPR_BIT_XOR: return emit_mixing(emitter, infix(emitter, kind), left, right);
  case EXPR_MIN: return emit_minimum(emitter, left, right);
  case EXPR_MAX: return emit_maximum(emitter, left, right);
  default:
    assert(is_comparison(kind));
    return term_within(term_define(emitter, infix(emitter, kind), left, right), 0, 1);
  }
}

struct term *emit_operator(struct emitter *emitter, enum expr_kind kind, struct term *left,
                           struct term *right) {
  struct term *known = available_find(emitter, (int)kind, left, right);
  if (known) return known;
  return available_add(emitter, (int)kind, left, right, emit_afresh(emitter, kind, left, right));
}
