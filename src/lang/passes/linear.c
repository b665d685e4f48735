/* Integers as linear forms, and back. */
#include "lang/passes/rewriter.h"

/* Names can stand for a tree that is far larger than its text. */
enum { LINEAR_STEPS = 64, FACTOR_LIMIT = 1 << 30 };

struct reading {
  const struct rewriter *rewriter;
  size_t steps;
};

static bool add_term(struct linear *sum, const struct expr *atom, exact factor) {
  size_t at = 0;
  while (at < sum->count && !is_same_expr(sum->terms[at].atom, atom)) at++;
  if (at == LINEAR_TERMS) return false;
  if (at == sum->count) sum->terms[sum->count++] = (struct linear_term){atom, 0};
  sum->terms[at].factor += factor;
  if (!sum->terms[at].factor) sum->terms[at] = sum->terms[--sum->count];
  return true;
}

static bool is_scaling(const struct expr *expr) {
  return expr->kind == EXPR_MULTIPLY &&
         (expr->operands[0]->kind == EXPR_LITERAL || expr->operands[1]->kind == EXPR_LITERAL);
}

static bool sums_variables(const struct expr *expr) {
  if (expr->kind != EXPR_ADD && expr->kind != EXPR_SUBTRACT && !is_scaling(expr))
    return is_trivial(expr);
  return sums_variables(expr->operands[0]) && sums_variables(expr->operands[1]);
}

static bool add(struct reading *reading, struct linear *sum, const struct expr *expr,
                exact factor) {
  if (++reading->steps > LINEAR_STEPS || factor > FACTOR_LIMIT || factor < -FACTOR_LIMIT)
    return false;
  const struct expr *behind = value_behind(reading->rewriter, expr);
  if (behind != expr && sums_variables(behind)) return add(reading, sum, behind, factor);
  if (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT)
    return add(reading, sum, expr->operands[0], factor) &&
           add(reading, sum, expr->operands[1], expr->kind == EXPR_ADD ? factor : -factor);
  if (is_scaling(expr)) {
    bool side = expr->operands[1]->kind == EXPR_LITERAL;
    return add(reading, sum, expr->operands[!side], factor * expr->operands[side]->literal);
  }
  if (expr->kind != EXPR_LITERAL) return add_term(sum, expr, factor);
  sum->constant += factor * expr->literal;
  return true;
}

/* A constant is left room for a factor to be added to it. */
bool linear_add(const struct rewriter *rewriter, struct linear *sum, const struct expr *expr,
                exact factor) {
  return add(&(struct reading){rewriter, 0}, sum, expr, factor) && sum->constant < INT64_MAX / 2 &&
         sum->constant > INT64_MIN / 2;
}

exact linear_remove(struct linear *sum, size_t slot) {
  for (size_t at = 0; at < sum->count; at++) {
    struct linear_term term = sum->terms[at];
    if (term.atom->kind != EXPR_LOCAL || term.atom->slot != slot) continue;
    sum->terms[at] = sum->terms[--sum->count];
    return term.factor;
  }
  return 0;
}

/* `total`, which may be NULL, plus `factor` times `atom`, or times 1 if that is NULL. */
static const struct expr *append(struct rewriter *rewriter, const struct expr *like,
                                 const struct expr *total, const struct expr *atom, exact factor) {
  bool subtracts = total && factor < 0;
  value size = (value)(subtracts ? -factor : factor);
  const struct expr *part = make_literal(rewriter, like, &type_int, size);
  if (atom) part = size == 1 ? atom : make_binary(rewriter, EXPR_MULTIPLY, part, atom);
  return total ? make_binary(rewriter, subtracts ? EXPR_SUBTRACT : EXPR_ADD, total, part) : part;
}

const struct expr *linear_expr(struct rewriter *rewriter, const struct expr *like,
                               const struct linear *sum, int sign) {
  const struct expr *total = NULL;
  exact constant = sign * sum->constant;
  for (int wanted = 1; wanted >= -1; wanted -= 2) {
    for (const struct linear_term *term = sum->terms; term < sum->terms + sum->count; term++)
      if (wanted * sign * term->factor > 0)
        total = append(rewriter, like, total, term->atom, sign * term->factor);
    if (total) continue;
    total = append(rewriter, like, NULL, NULL, constant);
    constant = 0;
  }
  return constant ? append(rewriter, like, total, NULL, constant) : total;
}
