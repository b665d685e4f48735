/* Puts tests in one form. A constant stands on the right; two other sides stand in rising order;
   `not` goes into what it governs; a range is its two ends; and tests in a row are one `and`:

     move to row(s[:i] + s[i + 2:]) for i in 0..<len(s) if "++" == s[i:i + 2] if not i > last */
#include "lang/passes/rewriter.h"

static bool is_negatable(const struct expr *test) {
  if (test->kind == EXPR_AND || test->kind == EXPR_OR)
    return is_negatable(test->operands[0]) && is_negatable(test->operands[1]);
  return test->kind == EXPR_NOT || is_comparison(test->kind);
}

static const struct expr *negation(struct rewriter *rewriter, const struct expr *test) {
  const struct expr *const *sides = test->operands;
  if (test->kind == EXPR_NOT) return sides[0];
  if (is_comparison(test->kind))
    return make_binary(rewriter, operator_facts(test->kind).negation, sides[0], sides[1]);
  return make_binary(rewriter, test->kind == EXPR_AND ? EXPR_OR : EXPR_AND,
                     negation(rewriter, sides[0]), negation(rewriter, sides[1]));
}

static bool is_backwards(const struct expr *test) {
  if (test->operands[1]->kind == EXPR_LITERAL) return false;
  return test->operands[0]->kind == EXPR_LITERAL || test->kind == EXPR_GREATER ||
         test->kind == EXPR_GREATER_EQUAL;
}

/* The operands are the item, and then those of PRIMITIVE_RANGE. */
static const struct expr *between_ends(struct rewriter *rewriter, const struct expr *test) {
  const struct expr *const *operands = test->operands;
  if (!is_literal(operands[3], 1) || may_fail(rewriter, operands[2])) return test;
  size_t slot = new_slot(rewriter, operands[0]);
  const struct expr *item = make_local(rewriter, operands[0], slot);
  const struct expr *above = make_binary(rewriter, EXPR_LESS_EQUAL, operands[1], item);
  const struct expr *below =
      make_binary(rewriter, operands[4]->literal ? EXPR_LESS_EQUAL : EXPR_LESS, item, operands[2]);
  return fire_with(rewriter, make_let(rewriter, slot, operands[0],
                                      make_binary(rewriter, EXPR_AND, above, below)));
}

static const struct expr *normalise(struct rewriter *rewriter, const struct expr *expr) {
  const struct expr *const *sides = expr->operands;
  if (expr->kind == EXPR_NOT && is_negatable(sides[0]))
    return fire_with(rewriter, negation(rewriter, sides[0]));
  if (is_comparison(expr->kind) && is_backwards(expr))
    return fire_with(rewriter,
                     make_binary(rewriter, operator_facts(expr->kind).mirror, sides[1], sides[0]));
  if (is_primitive(expr, PRIMITIVE_EQUAL) && is_backwards(expr))
    return fire_with(rewriter,
                     with_operands(rewriter, expr, (const struct expr *[]){sides[1], sides[0]}));
  return is_primitive(expr, PRIMITIVE_RANGE_CONTAINS) ? between_ends(rewriter, expr) : expr;
}

static void join_tests(struct rewriter *rewriter, struct body *body, const struct clause **link) {
  (void)body;
  const struct clause *test = *link;
  if (test->slot != NO_SLOT || !test->next || test->next->kind != test->kind) return;
  edit(test->next)->expr = make_binary(rewriter, EXPR_AND, test->expr, test->next->expr);
  *link = test->next;
  fire(rewriter);
}

const struct pass comparisons_pass = {OPTIMISATION_COMPARISONS, normalise, join_tests, NULL};
