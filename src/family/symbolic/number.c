/* Every test on a number becomes a linear one: floor(f / d) >= c is f >= c d, isqrt(q) >= c is
   q >= c^2, and bit_length(q) >= c is q >= 2^(c - 1). */
#include "family/symbolic/number.h"

#include "lang/operators.h"

/* The most values that `number_pin` goes through. */
enum { PIN_LIMIT = 64 };

static bool quotient_at_least(struct prover *prover, const struct symbol *number, wide bound) {
  return decide(prover, form_combine(1, number->form, -number->divisor, form_constant(bound)));
}

static bool curve_at_least(struct prover *prover, const struct symbol *curve, wide bound) {
  if (bound <= 0) return true;
  if (curve->kind == SYMBOL_ROOT)
    return bound <= UINT32_MAX && quotient_at_least(prover, curve, bound * bound);
  return bound <= 63 && quotient_at_least(prover, curve, (wide)1 << (bound - 1));
}

bool number_at_least(struct prover *prover, const struct symbol *number, wide bound) {
  if (number->kind == SYMBOL_NUMBER) return quotient_at_least(prover, number, bound);
  if (number->sign > 0) return curve_at_least(prover, number, bound - number->offset);
  return !curve_at_least(prover, number, number->offset - bound + 1);
}

/* One end of the number's bounds, from one end of its form's. */
static wide map_end(const struct symbol *number, wide end) {
  if (wide_abs(end) < WIDE_INFINITY) end = wide_floor_divide(end, number->divisor);
  if (number->kind == SYMBOL_NUMBER) return end;
  if (end > INT64_MAX) return number->sign * WIDE_INFINITY;
  int64_t curve = 0;
  if (end > 0)
    (number->kind == SYMBOL_ROOT ? checked_isqrt : checked_bit_length)((int64_t)end, &curve);
  return number->sign * curve + number->offset;
}

struct interval number_bounds(const struct prover *prover, const struct symbol *number) {
  struct interval bounds = region_bounds(&prover->region, number->form);
  wide least = map_end(number, bounds.least);
  wide most = map_end(number, bounds.most);
  bool falls = number->kind != SYMBOL_NUMBER && number->sign < 0;
  return falls ? (struct interval){most, least} : (struct interval){least, most};
}

struct symbol number_negate(struct symbol number) {
  if (number.kind == SYMBOL_NUMBER) {
    number.form = form_subtract(form_constant(number.divisor - 1), number.form);
  } else {
    number.sign = -number.sign;
    number.offset = -number.offset;
  }
  return number;
}

bool number_pin(struct prover *prover, const struct symbol *number, struct span span, value *word) {
  struct interval bounds = number_bounds(prover, number);

  bool may_fork =
      number->kind == SYMBOL_NUMBER && !(form_columns(&number->form) >> prover->pinnable);
  if (bounds.least > bounds.most || bounds.most - bounds.least > (may_fork ? PIN_LIMIT : 0))
    return give_up(prover, span, "this is not linear in the state");
  while (bounds.least < bounds.most) {
    wide middle = bounds.least + (bounds.most - bounds.least + 1) / 2;
    if (number_at_least(prover, number, middle))
      bounds.least = middle;
    else
      bounds.most = middle - 1;
  }
  *word = (value)bounds.least;
  return wide_fits(bounds.least) || give_up(prover, span, "this overflows");
}

/* Each of the next three changes `number` and is true, or finds that no symbol has the result. */
static bool add_linear(struct symbol *number, const struct symbol *term) {
  if (!symbol_is_linear(term)) return false;
  if (number->kind == SYMBOL_NUMBER) {
    number->form = form_combine(1, number->form, number->divisor, term->form);
    return true;
  }
  if (!symbol_is_known(term) || !wide_fits(number->offset)) return false;
  number->offset += term->form.constant;
  return true;
}

static bool scale(struct symbol *number, wide factor) {
  if (!symbol_is_linear(number) || wide_abs(factor) > COEFFICIENT_LIMIT) return false;
  number->form = form_scale(number->form, factor);
  return true;
}

static bool divide(struct symbol *number, wide divisor) {
  if (number->kind != SYMBOL_NUMBER || divisor < 1 || divisor * number->divisor > COEFFICIENT_LIMIT)
    return false;
  number->divisor *= (int32_t)divisor;
  return true;
}

/* A quotient that always comes out whole is linear again. */
static struct symbol simplify(struct symbol number) {
  if (number.kind != SYMBOL_NUMBER || form_content(&number.form) % number.divisor) return number;
  return symbol_linear(form_divide(number.form, number.divisor));
}

static bool operate_on_unknown(enum expr_kind kind, struct symbol *left,
                               const struct symbol *right) {
  if (kind == EXPR_ADD) return add_linear(left, right);
  if (!symbol_is_known(right)) return false;
  wide known = right->form.constant;
  bool is_shift = 0 <= known && known <= 63;
  switch (kind) {
  case EXPR_MULTIPLY: return scale(left, known);
  case EXPR_DIVIDE: return divide(left, known);
  case EXPR_SHIFT_LEFT: return is_shift && scale(left, (wide)1 << known);
  case EXPR_SHIFT_RIGHT: return is_shift && divide(left, (wide)1 << known);
  default: return false;
  }
}

static bool calculate(struct prover *prover, enum expr_kind kind, struct span span,
                      struct symbol left, struct symbol right, struct symbol *result) {
  if (kind == EXPR_SUBTRACT) {
    kind = EXPR_ADD;
    right = number_negate(right);
  }
  if (kind == EXPR_ADD || !symbol_is_known(&left) || !symbol_is_known(&right)) {
    bool commutes = kind == EXPR_ADD || kind == EXPR_MULTIPLY;
    const struct symbol *done = NULL;
    if (operate_on_unknown(kind, &left, &right))
      done = &left;
    else if (commutes && operate_on_unknown(kind, &right, &left))
      done = &right;
    if (done) {
      *result = simplify(*done);
      return true;
    }
  }
  value words[3];
  if (!number_pin(prover, &left, span, &words[0]) || !number_pin(prover, &right, span, &words[1]))
    return false;
  if (operate(kind, words[0], words[1], &words[2])) return give_up(prover, span, "this fails");
  *result = symbol_number(words[2]);
  return true;
}

static bool compare(struct prover *prover, enum expr_kind kind, const struct symbol *difference) {
  switch (kind) {
  case EXPR_LESS: return !number_at_least(prover, difference, 0);
  case EXPR_LESS_EQUAL: return !number_at_least(prover, difference, 1);
  case EXPR_GREATER: return number_at_least(prover, difference, 1);
  case EXPR_GREATER_EQUAL: return number_at_least(prover, difference, 0);
  default:
    return (number_at_least(prover, difference, 0) && !number_at_least(prover, difference, 1)) ==
           (kind == EXPR_EQUAL);
  }
}

/* The larger of two quotients is that of the larger fraction, though their difference is no symbol.
 */
static bool choose_extreme(struct prover *prover, enum expr_kind kind, struct span span,
                           const struct symbol *left, const struct symbol *right,
                           struct symbol *result) {
  struct symbol excess;
  if (left->kind == SYMBOL_NUMBER && right->kind == SYMBOL_NUMBER)
    excess = symbol_linear(form_combine(right->divisor, left->form, -left->divisor, right->form));
  else if (!calculate(prover, EXPR_SUBTRACT, span, *left, *right, &excess))
    return false;
  /* At a tie either operand will do, so one that needs no fork is best. */
  bool is_greater = number_bounds(prover, &excess).most > 0 && number_at_least(prover, &excess, 0);
  *result = is_greater == (kind == EXPR_MAX) ? *left : *right;
  return true;
}

bool number_operate(struct prover *prover, enum expr_kind kind, struct span span,
                    const struct symbol *left, const struct symbol *right, struct symbol *result) {
  if (kind < EXPR_MIN) return calculate(prover, kind, span, *left, *right, result);
  if (kind <= EXPR_MAX) return choose_extreme(prover, kind, span, left, right, result);
  struct symbol difference;
  if (!calculate(prover, EXPR_SUBTRACT, span, *left, *right, &difference)) return false;
  *result = symbol_number(compare(prover, kind, &difference));
  return true;
}

bool number_curve(struct prover *prover, enum symbol_kind kind, struct span span,
                  const struct symbol *number, struct symbol *result) {
  if (!number_at_least(prover, number, 0)) return give_up(prover, span, "this fails");
  *result = *number;
  result->kind = kind;
  result->sign = 1;
  result->offset = 0;
  return true;
}

bool number_is_among(struct prover *prover, const struct symbol *number, const struct list *list) {
  if (!list->length) return false;
  int64_t first = 0;
  int64_t last = list->length - 1;
  while ((wide)list->items[last] - list->items[first] != last - first) {
    int64_t middle = first + (last - first + 1) / 2;
    if (number_at_least(prover, number, list->items[middle]))
      first = middle;
    else
      last = middle - 1;
  }
  return number_at_least(prover, number, list->items[first]) &&
         !number_at_least(prover, number, (wide)list->items[last] + 1);
}
