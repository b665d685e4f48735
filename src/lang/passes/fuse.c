/* A loop over a comprehension runs the comprehension's own clauses, and builds no list. A move over
   two lists end to end becomes two moves:

     move to heap(a) + heap(b) for a, b in [(a, n - a) for a in 1..<n] + [(0, 0)] */
#include "lang/passes/rewriter.h"

static bool is_comprehension(const struct expr *expr, enum fold_kind kind) {
  return expr->kind == EXPR_FOLD && expr->fold.kind == kind;
}

static bool is_joined(const struct expr *list) { return is_primitive(list, PRIMITIVE_CONCATENATE); }

static bool is_plain_loop(const struct clause *clause) {
  return clause->kind == CLAUSE_EACH && clause->index_slot == NO_SLOT && !clause->order;
}

/* Whether the variable is a list that is made for one use. */
static bool names_loop_source(const struct rewriter *rewriter, const struct expr *expr) {
  const struct expr *list = value_behind(rewriter, expr);
  return list != expr && rewriter->slots.items[expr->slot].uses == 1 &&
         (is_comprehension(list, FOLD_LIST) || is_joined(list) || list->kind == EXPR_IF);
}

/* The bind stays behind with nothing to do. */
static void move_list_to_loop(struct rewriter *rewriter, struct clause *bind, struct clause *loop) {
  loop->expr = bind->expr;
  bind->expr = make_literal(rewriter, bind->expr, &type_int, 0);
  fire(rewriter);
}

/* A list is built in full, so a loop that may end early must not skip an error in it. A `while`
   ends only the nearest loop. */
static bool is_fusible(struct rewriter *rewriter, const struct body *body,
                       const struct clause *loop) {
  const struct expr *list = loop->expr;
  bool breaks = has_own_while(loop);
  if (is_comprehension(list, FOLD_SET))
    return rewriter->options.any_order && body->rule && !body->stops_early && !breaks;
  if (!is_comprehension(list, FOLD_LIST) || (breaks && count_loops(list->fold.clauses, NULL) != 1))
    return false;
  return !(breaks || body->stops_early) || !may_fail(rewriter, list);
}

static bool is_empty_list(const struct expr *list) {
  return list->kind == EXPR_LITERAL && list->type->kind == TYPE_LIST &&
         !as_list(list->literal)->length;
}

/* for x in (if n < 2 then [] else xs) */
static void lift_condition(struct rewriter *rewriter, const struct clause **link) {
  struct clause *loop = edit(*link);
  const struct expr *const *choice = loop->expr->operands;
  bool is_negated = is_empty_list(choice[1]);
  if (!is_negated && !is_empty_list(choice[2])) return;
  insert_clause(rewriter, link, CLAUSE_IF, NO_SLOT,
                is_negated ? make_expr(rewriter, *choice, EXPR_NOT, &type_bool, 1, choice)
                           : *choice);
  loop->expr = fire_with(rewriter, choice[1 + is_negated]);
}

/* A position that is written as the target itself need not be built. */
static void move_position_to_target(struct rewriter *rewriter, struct body *body,
                                    const struct clause **link) {
  const struct expr *result = body->result;
  if (!result || result->kind != EXPR_LOCAL || result->slot != (*link)->slot ||
      result->type->kind != TYPE_POSITION)
    return;
  body->result = fire_with(rewriter, (*link)->expr);
  *link = NULL;
}

static void fuse_loop(struct rewriter *rewriter, struct body *body, const struct clause **link) {
  struct clause *clause = edit(*link);
  const struct clause *next = clause->next;
  if (clause->kind == CLAUSE_BIND && next && is_plain_loop(next) &&
      names_loop_source(rewriter, next->expr) && next->expr->slot == clause->slot)
    move_list_to_loop(rewriter, clause, edit(next));
  if (clause->kind == CLAUSE_BIND && !next) move_position_to_target(rewriter, body, link);
  if (is_plain_loop(clause) && clause->expr->kind == EXPR_IF) {
    lift_condition(rewriter, link);
    return;
  }
  if (!is_plain_loop(clause) || !is_fusible(rewriter, body, clause)) return;
  *link = clause->expr->fold.clauses;
  while (*link) link = &edit(*link)->next;
  *link = clause;
  clause->kind = CLAUSE_BIND;
  clause->expr = clause->expr->operands[0];
  fire(rewriter);
}

/* Finds the `let` of a list that the move starts with. It may move down past a `stop` or `reduce`
   only if it cannot fail. */
static void fetch_from_let(struct rewriter *rewriter, const struct rule *move) {
  const struct clause *loop = move->clauses, *bind = NULL;
  if (!loop || !is_plain_loop(loop) || !names_loop_source(rewriter, loop->expr)) return;
  for (const struct rule *rule = rewriter->rules; rule != move; rule = rule->next) {
    for (const struct clause *clause = rule->clauses; clause; clause = clause->next)
      if (clause->slot == loop->expr->slot) bind = clause;
    if (bind && rule->kind != RULE_LET && rule->kind != RULE_MOVE && may_fail(rewriter, bind->expr))
      return;
  }
  if (bind) move_list_to_loop(rewriter, edit(bind), edit(loop));
}

static void split_move(struct rewriter *rewriter, const struct rule **link) {
  const struct rule *rule = *link;
  if (rule->kind != RULE_MOVE) return;
  fetch_from_let(rewriter, rule);
  const struct clause *loop = rule->clauses;
  while (loop && !(is_plain_loop(loop) && is_joined(loop->expr))) loop = loop->next;
  if (!loop || !may_split_at(rewriter, rule, loop) ||
      !may_grow(rewriter, size_of(rule->clauses, rule->target)))
    return;
  struct clause *earlier = insert_rule_copy(rewriter, link, rule, loop);
  earlier->expr = earlier->expr->operands[0];
  edit(loop)->expr = loop->expr->operands[1];
  fire(rewriter);
}

const struct pass fuse_pass = {OPTIMISATION_FUSE_LOOPS, NULL, fuse_loop, split_move};
