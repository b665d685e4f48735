/* Works out what is the same in every state, and clears away what that leaves idle: second names,
   variables that nothing reads, tests that always hold, and terms that cancel.

     move to queen(a - k * dx, b - k * dy) with dx = 1 with dy = 0 for k in 1..a */
#include "lang/passes/rewriter.h"

enum { MOST_FAILED_EVALUATIONS = 16 };

static bool has_literal_operands(const struct expr *expr) {
  for (size_t i = 0; i < expr->count; i++)
    if (expr->operands[i]->kind != EXPR_LITERAL) return false;
  return true;
}

/* No primitive builds a collection here: it may be huge, and no state may need it. */
static bool is_worth_evaluating(const struct expr *expr) {
  if (expr->kind == EXPR_LITERAL || expr->kind == EXPR_LOCAL || type_holds_position(expr->type))
    return false;
  if (expr->kind == EXPR_FOLD) return !reads_variables(expr) && is_pure(expr);
  if (!has_literal_operands(expr)) return false;
  if (expr->kind == EXPR_GLOBAL) {
    const struct rule *rule = expr->definition->rules;
    return !(effects_of(rule->clauses, rule->target) & (EFFECT_ASKS | EFFECT_INTERACTS));
  }
  return (type_is_scalar(expr->type) && is_pure(expr)) || expr->kind == EXPR_LIST ||
         expr->kind == EXPR_INDEX || expr->kind == EXPR_FIELD;
}

static const struct expr *evaluate_closed(struct rewriter *rewriter, const struct expr *expr) {
  const struct pass_options *options = &rewriter->options;
  value result;
  if (is_operator(expr->kind)) {
    if (operate(expr->kind, expr->operands[0]->literal, expr->operands[1]->literal, &result))
      return expr;
  } else if ((expr->kind != EXPR_GLOBAL &&
              rewriter->failed_evaluations >= MOST_FAILED_EVALUATIONS) ||
             !options->evaluate(options->data, expr, rewriter->slots.count, &result)) {
    rewriter->failed_evaluations += expr->kind != EXPR_GLOBAL;
    return expr;
  }
  return make_literal(rewriter, expr, expr->type, result);
}

/* The expression itself overflows just where its shorter form does. Its operands must not. */
static const struct expr *cancel_terms(struct rewriter *rewriter, const struct expr *expr) {
  struct linear sum = {0};
  if (!linear_add(rewriter, &sum, expr, 1)) return expr;
  const struct expr *shorter = linear_expr(rewriter, expr, &sum, 1);
  return size_of(NULL, shorter) >= size_of(NULL, expr) || may_fail(rewriter, expr->operands[0]) ||
                 may_fail(rewriter, expr->operands[1])
             ? expr
             : shorter;
}

static const struct expr *simplify_arithmetic(struct rewriter *rewriter, const struct expr *expr) {
  value identity = expr->kind == EXPR_MULTIPLY || expr->kind == EXPR_DIVIDE;
  bool commutes = operator_facts(expr->kind).mirror == expr->kind;
  if (is_literal(expr->operands[1], identity)) return expr->operands[0];
  if (commutes && is_literal(expr->operands[0], identity)) return expr->operands[1];
  return expr->kind == EXPR_DIVIDE ? expr : cancel_terms(rewriter, expr);
}

static const struct expr *simplify_connective(const struct expr *expr) {
  value neutral = expr->kind == EXPR_AND;
  const struct expr *left = expr->operands[0], *right = expr->operands[1];
  if (left->kind == EXPR_LITERAL) return left->literal == neutral ? right : left;
  return is_literal(right, neutral) ? left : expr;
}

static bool is_idle(struct rewriter *rewriter, size_t slot, const struct expr *bound) {
  return !rewriter->slots.items[slot].uses && !may_fail(rewriter, bound);
}

static const struct expr *simplify(struct rewriter *rewriter, const struct expr *expr) {
  const struct expr *const *operands = expr->operands;
  if (is_worth_evaluating(expr)) return evaluate_closed(rewriter, expr);
  switch (expr->kind) {
  case EXPR_LOCAL:
    return is_trivial(value_behind(rewriter, expr)) ? value_behind(rewriter, expr) : expr;
  case EXPR_ADD:
  case EXPR_SUBTRACT:
  case EXPR_MULTIPLY:
  case EXPR_DIVIDE: return simplify_arithmetic(rewriter, expr);
  case EXPR_AND:
  case EXPR_OR: return simplify_connective(expr);
  case EXPR_IF:
    return operands[0]->kind == EXPR_LITERAL ? operands[operands[0]->literal ? 1 : 2] : expr;
  case EXPR_LET: return is_idle(rewriter, expr->slot, operands[0]) ? operands[1] : expr;
  default: return expr;
  }
}

static const struct expr *fold_expr(struct rewriter *rewriter, const struct expr *expr) {
  const struct expr *simpler = simplify(rewriter, expr);
  return simpler == expr ? expr : fire_with(rewriter, simpler);
}

static void drop_idle_clause(struct rewriter *rewriter, struct body *body,
                             const struct clause **link) {
  (void)body;
  const struct clause *clause = *link;
  if (clause->kind == CLAUSE_BIND ? !is_idle(rewriter, clause->slot, clause->expr)
                                  : is_loop(clause) || !is_literal(clause->expr, true))
    return;
  *link = clause->next;
  fire(rewriter);
}

static void drop_idle_rule(struct rewriter *rewriter, const struct rule **link) {
  const struct rule *rule = *link;
  const struct clause *first = rule->clauses;
  if (first ? rule->kind != RULE_MOVE || first->kind != CLAUSE_IF || !is_literal(first->expr, false)
            : rule->kind != RULE_LET)
    return;
  *link = rule->next;
  fire(rewriter);
}

const struct pass constants_pass = {OPTIMISATION_CONSTANTS, fold_expr, drop_idle_clause,
                                    drop_idle_rule};
