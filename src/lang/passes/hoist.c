/* Works out once, before a range, a side of its first test that is the same at every turn:

     move to heap(n - k) for k in 1..n if weight(k) == weight(n) */
#include "lang/passes/rewriter.h"

/* The compiler moves plain arithmetic by itself. */
static bool is_worth_hoisting(const struct expr *expr, size_t variable) {
  return type_is_scalar(expr->type) && is_pure(expr) && effects_of(NULL, expr) & EFFECT_LOOPS &&
         !reads_slot(expr, variable);
}

/* The first turn would evaluate it, so it fails just where it did, if the range has a turn. */
static void hoist(struct rewriter *rewriter, struct body *body, const struct clause **link) {
  (void)body;
  const struct clause *loop = *link, *test = loop->next;
  if (loop->kind != CLAUSE_RANGE || !is_literal(loop->step, 1) || !test || test->slot != NO_SLOT ||
      !is_comparison(test->expr->kind) ||
      (effects_of(NULL, loop->expr) | effects_of(NULL, loop->bound)) & ~(unsigned)EFFECT_FAILS)
    return;
  const struct expr *sides[] = {test->expr->operands[0], test->expr->operands[1]};
  bool side = is_worth_hoisting(sides[1], loop->slot);
  if (!side && !is_worth_hoisting(sides[0], loop->slot)) return;
  size_t slot = new_slot(rewriter, sides[side]);
  link =
      insert_clause(rewriter, link, CLAUSE_IF, NO_SLOT,
                    make_binary(rewriter, loop->inclusive ? EXPR_LESS_EQUAL : EXPR_LESS,
                                duplicate(rewriter, loop->expr), duplicate(rewriter, loop->bound)));
  insert_clause(rewriter, link, CLAUSE_BIND, slot, sides[side]);
  sides[side] = make_local(rewriter, sides[side], slot);
  edit(test)->expr = fire_with(rewriter, with_operands(rewriter, test->expr, sides));
}

const struct pass hoist_pass = {OPTIMISATION_HOIST, NULL, hoist, NULL};
