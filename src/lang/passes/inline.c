/* Puts a function's body in the place of its call, so that the other passes see through it:

     def cuts(n) = [(a, n - a) for a in 1..<n]
     move to heap(a) + heap(b) for a, b in cuts(n)

   The arguments become variables. These move out into the clauses, and from there into a `let`
   above the move, where they are in no other pass's way. */
#include "lang/passes/rewriter.h"

#include "lang/walk.h"

enum { LARGEST_INLINED = 200 };

/* *n with n below 0 is an error in a function, but just no move in a game's rules. */
static void note_nimber(void *found, const struct expr *expr) {
  *(bool *)found |= expr->kind == EXPR_NIMBER &&
                    (expr->operands[0]->kind != EXPR_LITERAL || expr->operands[0]->literal < 0);
}

static size_t count_tests(const struct clause *clause) {
  size_t count = 0;
  for (; clause; clause = clause->next) count += clause->kind == CLAUSE_IF;
  return count;
}

/* Whether the rules make one expression: a chain of `if`s, whose last `return` always applies. */
static bool is_inlinable(const struct rewriter *rewriter, const struct definition *function) {
  size_t size = function->slot_count;
  bool makes_nimber = false;
  for (const struct rule *rule = function->rules; rule; rule = rule->next) {
    size += size_of(rule->clauses, rule->target);
    walk_rule(rule, note_nimber, &makes_nimber);
    size_t tests = count_tests(rule->clauses);
    if (size > LARGEST_INLINED || makes_nimber || count_loops(rule->clauses, NULL) || tests > 1)
      return false;
    if (rule->kind == RULE_RETURN && !tests) return may_grow(rewriter, size);
  }
  return false;
}

static const struct expr *copy_rules(struct copier *copier, const struct rule *rule) {
  const struct clause *clauses = copy_clauses(copier, rule->clauses, NULL);
  const struct expr *result = copy_expr(copier, rule->target);
  const struct expr *rest = !result || count_tests(clauses) ? copy_rules(copier, rule->next) : NULL;
  return make_guarded(copier->rewriter, clauses, result ? result : rest, rest);
}

/* Native code memoises such a call whole, which it could not do once its variables had moved out.
 */
static bool is_costly_scalar(const struct expr *call) {
  for (size_t i = 0; i < call->count; i++)
    if (call->operands[i]->type->kind == TYPE_TUPLE) return false;
  struct expr bare = *call;
  bare.count = 0;
  return type_is_scalar(call->type) && effects_of(NULL, &bare) & (EFFECT_LOOPS | EFFECT_ALLOCATES);
}

/* A call stays if it may fail a `nat` check. */
static const struct expr *inline_call(struct rewriter *rewriter, const struct expr *call) {
  if (call->kind != EXPR_CALL) return call;
  const struct definition *function = call->definition;
  if (function->recursive || !is_inlinable(rewriter, function) || is_costly_scalar(call))
    return call;
  for (size_t i = 0; i < call->count; i++)
    if (!is_surely_natural(rewriter, function->header.parameter_types[i], call->operands[i]))
      return call;
  struct copier copier = copier_new(rewriter, function->slot_count);
  for (size_t i = 0; i < call->count; i++) {
    size_t slot = copy_slot(&copier, i);
    rewriter->slots.items[slot].value = call->operands[i];
  }
  const struct expr *body = copy_rules(&copier, function->rules);
  if (!is_surely_natural(rewriter, function->result, body)) return call;
  for (size_t i = call->count; i-- > 0;)
    body = make_let(rewriter, copier.slots[i] - 1, call->operands[i], body);
  return fire_with(rewriter, body);
}

static const struct clause **lift_lets(struct rewriter *rewriter, const struct clause **link,
                                       const struct expr **expr) {
  for (; (*expr)->kind == EXPR_LET; *expr = fire_with(rewriter, (*expr)->operands[1]))
    link = insert_clause(rewriter, link, CLAUSE_BIND, (*expr)->slot, (*expr)->operands[0]);
  return link;
}

static void lift_from_clause(struct rewriter *rewriter, struct body *body,
                             const struct clause **link) {
  (void)body;
  lift_lets(rewriter, link, &edit(*link)->expr);
}

static void lift_from_move(struct rewriter *rewriter, const struct rule **link) {
  struct rule *move = edit_rule(*link);
  if (move->kind != RULE_MOVE) return;
  const struct clause **end = &move->clauses;
  while (*end) end = &edit(*end)->next;
  lift_lets(rewriter, end, &move->target);
  while (move->clauses && move->clauses->kind == CLAUSE_BIND) {
    struct clause *bind = edit(move->clauses);
    move->clauses = bind->next;
    bind->next = NULL;
    link = insert_rule(rewriter, link, (struct rule){RULE_LET, move->span, .clauses = bind});
    fire(rewriter);
  }
}

const struct pass inline_pass = {OPTIMISATION_INLINE, inline_call, lift_from_clause,
                                 lift_from_move};
