/* Fills in the fixed parameters of one instance, so that they fold as constants do:

     game heap(n, base) { move to heap(n - d, base) for d in digits(n, base) if d > 0 }

   Where a parameter is passed on to a state it keeps its name, which shows that the state is of the
   same instance. So this pass runs just once, after the others have removed its other names. */
#include "lang/passes/rewriter.h"

static const struct expr *filled_in(struct rewriter *rewriter, const struct expr *expr) {
  if (!expr || expr->kind != EXPR_LOCAL || expr->slot >= rewriter->game->header.parameter_count ||
      !rewriter->options.fixed[expr->slot])
    return expr;
  return fire_with(
      rewriter, make_literal(rewriter, expr, expr->type, rewriter->options.arguments[expr->slot]));
}

static const struct expr *fill_operands(struct rewriter *rewriter, const struct expr *expr) {
  bool passes_on =
      expr->kind == EXPR_STATE || (expr->kind == EXPR_CALL && type_holds_position(expr->type));
  if (!expr->count || passes_on) return expr;
  const struct expr **operands = arena_allocate(&rewriter->arena, expr->count, sizeof *operands);
  for (size_t i = 0; i < expr->count; i++) operands[i] = filled_in(rewriter, expr->operands[i]);
  return with_operands(rewriter, expr, operands);
}

static void fill_clause(struct rewriter *rewriter, struct body *body, const struct clause **link) {
  (void)body;
  struct clause *clause = edit(*link);
  clause->expr = filled_in(rewriter, clause->expr);
  clause->bound = filled_in(rewriter, clause->bound);
  clause->step = filled_in(rewriter, clause->step);
}

const struct pass specialise_pass = {OPTIMISATION_SPECIALISE, fill_operands, fill_clause, NULL};
