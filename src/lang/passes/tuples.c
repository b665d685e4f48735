/* Gives each part of a tuple a variable of its own, so that a tuple which is only taken apart again
   is never built. The same goes for a list that is written out, and for a tuple parameter:

     game queen(at: (nat, nat)) { move to queen(to) for k in 1..at[0] with to = (at[0] - k, at[1]) }
 */
#include "lang/passes/rewriter.h"

/* The list, if the expression is or names one whose items can be had with no work; else NULL. */
static const struct expr *known_items(const struct rewriter *rewriter, const struct expr *expr) {
  expr = value_behind(rewriter, expr);
  for (size_t i = 0; expr->kind == EXPR_LIST && i < expr->count; i++)
    if (!is_trivial(expr->operands[i])) return NULL;
  return expr->kind == EXPR_LIST ? expr : NULL;
}

/* Puts binds at the link, and gives the list of their variables. */
static const struct expr *name_items(struct rewriter *rewriter, const struct clause **link,
                                     const struct expr *list) {
  const struct expr **items =
      arena_copy(&rewriter->arena, list->operands, list->count, sizeof *items);
  for (size_t i = 0; i < list->count; i++) {
    if (is_trivial(items[i])) continue;
    size_t slot = new_slot(rewriter, items[i]);
    link = insert_clause(rewriter, link, CLAUSE_BIND, slot, items[i]);
    items[i] = make_local(rewriter, items[i], slot);
  }
  return fire_with(rewriter, with_operands(rewriter, list, items));
}

static bool has_unnamed_items(const struct rewriter *rewriter, const struct expr *expr) {
  return expr->kind == EXPR_LIST && !known_items(rewriter, expr);
}

static const struct expr *compare_parts(struct rewriter *rewriter, const struct expr *test) {
  const struct type *type = test->operands[0]->type;
  if (type->kind != TYPE_TUPLE || !type_is_flat(type)) return test;
  for (size_t side = 0; side < 2; side++) {
    const struct expr *tuple = test->operands[side];
    if (!is_trivial(tuple) && (tuple->kind != EXPR_LIST || may_fail(rewriter, tuple))) return test;
  }
  const struct expr *all = NULL;
  for (size_t i = 0; i < type->count; i++) {
    const struct expr *same =
        make_binary(rewriter, EXPR_EQUAL, make_field(rewriter, test->operands[0], i),
                    make_field(rewriter, test->operands[1], i));
    all = all ? make_binary(rewriter, EXPR_AND, all, same) : same;
  }
  return fire_with(rewriter, all);
}

/* For a field, an index, a length or a check of a length. */
static const struct expr *look_inside(struct rewriter *rewriter, const struct expr *expr) {
  const struct expr *whole = expr->operands[0];
  const struct expr *list =
      whole->kind == EXPR_LIST && !may_fail(rewriter, whole) ? whole : known_items(rewriter, whole);
  if (!list || (expr->count == 2 && expr->operands[1]->kind != EXPR_LITERAL)) return expr;
  if (expr->kind == EXPR_LENGTH)
    return fire_with(rewriter, make_literal(rewriter, expr, &type_int, (value)list->count));
  size_t number = expr->count == 2 ? (size_t)expr->operands[1]->literal : expr->slot;
  if (expr->kind == EXPR_PRIMITIVE)
    return number == list->count ? fire_with(rewriter, whole) : expr;
  return number < list->count ? fire_with(rewriter, list->operands[number]) : expr;
}

/* A part of a tuple parameter has its variable set by a `let` above all the rules. */
static const struct expr *name_parameter_part(struct rewriter *rewriter, const struct expr *field) {
  const struct clause *bind = rewriter->parameter_parts;
  while (bind && !is_same_expr(bind->expr, field)) bind = bind->next;
  if (!bind) {
    insert_clause(rewriter, &rewriter->parameter_parts, CLAUSE_BIND, new_slot(rewriter, field),
                  field);
    bind = rewriter->parameter_parts;
  }
  return fire_with(rewriter, make_local(rewriter, field, bind->slot));
}

static const struct expr *flatten_expr(struct rewriter *rewriter, const struct expr *expr) {
  if (expr->kind == EXPR_FIELD && expr->operands[0]->kind == EXPR_LOCAL &&
      expr->operands[0]->slot < rewriter->game->header.parameter_count &&
      expr->operands[0]->type->kind == TYPE_TUPLE &&
      !rewriter->options.fixed[expr->operands[0]->slot])
    return name_parameter_part(rewriter, expr);
  if (expr->kind == EXPR_FIELD || expr->kind == EXPR_INDEX || expr->kind == EXPR_LENGTH ||
      is_primitive(expr, PRIMITIVE_CHECK_LENGTH))
    return look_inside(rewriter, expr);
  if (is_primitive(expr, PRIMITIVE_EQUAL)) return compare_parts(rewriter, expr);
  if (expr->kind != EXPR_LET || !has_unnamed_items(rewriter, expr->operands[0])) return expr;
  const struct clause *binds = NULL;
  const struct expr *list = name_items(rewriter, &binds, expr->operands[0]);
  return make_guarded(rewriter, binds, make_let(rewriter, expr->slot, list, expr->operands[1]),
                      NULL);
}

static void flatten_clause(struct rewriter *rewriter, struct body *body,
                           const struct clause **link) {
  (void)body;
  struct clause *clause = edit(*link);
  if (clause->kind == CLAUSE_BIND && has_unnamed_items(rewriter, clause->expr))
    clause->expr = name_items(rewriter, link, clause->expr);
  if (clause->kind == CLAUSE_EACH && clause->expr->kind == EXPR_LOCAL &&
      rewriter->slots.items[clause->expr->slot].uses == 1 && known_items(rewriter, clause->expr))
    clause->expr = fire_with(rewriter, known_items(rewriter, clause->expr));
}

const struct pass tuples_pass = {OPTIMISATION_TUPLES, flatten_expr, flatten_clause, NULL};
