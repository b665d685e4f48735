/* A move may count by what is taken or by what is left. Where the order of the options does not
   matter, its range is made to rise from a constant, so that these are one rule:

     move to heap(n - k) for k in 1..min(n, limit)
     move to heap(rest) for rest in max(0, n - limit)..<n
     move to heap(n - k) for k in min(n, limit)..1 by -1 */
#include "lang/passes/rewriter.h"

/* `origin` - `end`, taken into a maximum or minimum so that terms can cancel there. */
static const struct expr *distance(struct rewriter *rewriter, const struct expr *origin,
                                   const struct expr *end) {
  if (end->kind != EXPR_MAX && end->kind != EXPR_MIN)
    return make_binary(rewriter, EXPR_SUBTRACT, origin, end);
  return make_binary(rewriter, end->kind == EXPR_MAX ? EXPR_MIN : EXPR_MAX,
                     distance(rewriter, origin, end->operands[0]),
                     distance(rewriter, origin, end->operands[1]));
}

static void turn_upward(struct rewriter *rewriter, struct clause *loop) {
  const struct expr *one = make_literal(rewriter, loop->step, &type_int, 1);
  const struct expr *top = loop->expr;
  loop->expr = loop->inclusive ? loop->bound : make_binary(rewriter, EXPR_ADD, loop->bound, one);
  loop->bound = top;
  loop->step = one;
  loop->inclusive = true;
  fire(rewriter);
}

/* For a range whose start varies, and whose end is a variable plus a constant. */
static void count_from_end(struct rewriter *rewriter, struct clause *loop) {
  struct linear end = {0};
  if (!reads_variables(loop->expr) || !linear_add(rewriter, &end, loop->bound, 1) ||
      end.count != 1 || end.terms[0].factor != 1 || end.terms[0].atom->kind != EXPR_LOCAL ||
      may_fail(rewriter, loop->bound))
    return;
  const struct expr *origin = end.terms[0].atom;
  size_t taken = new_slot(rewriter, NULL);
  insert_clause(rewriter, &loop->next, CLAUSE_BIND, loop->slot,
                make_binary(rewriter, EXPR_SUBTRACT, origin, make_local(rewriter, origin, taken)));
  loop->slot = taken;
  loop->bound = distance(rewriter, origin, loop->expr);
  loop->expr = make_literal(rewriter, origin, &type_int, (value)(!loop->inclusive - end.constant));
  loop->inclusive = true;
  fire(rewriter);
}

static void recount_move(struct rewriter *rewriter, const struct rule **link) {
  const struct clause *loop = (*link)->clauses;
  if (!rewriter->options.any_order || (*link)->kind != RULE_MOVE) return;
  while (loop && !is_loop(loop)) loop = loop->next;
  if (!loop || loop->kind != CLAUSE_RANGE || has_own_while(loop)) return;
  if (is_literal(loop->step, -1))
    turn_upward(rewriter, edit(loop));
  else if (is_literal(loop->step, 1))
    count_from_end(rewriter, edit(loop));
}

const struct pass recount_pass = {OPTIMISATION_RECOUNT, NULL, NULL, recount_move};
