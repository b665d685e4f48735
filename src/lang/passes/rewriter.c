/* Takes one pass over the rules. */
#include "lang/passes/rewriter.h"

#include "lang/check/growth.h"
#include "lang/walk.h"

/* The evaluator reviews the rows of a grid only if they are not written out, and a pass might write
   them out. So such code counts as too large to touch. */
static void count_expr(void *size, const struct expr *expr) {
  bool is_reviewed =
      is_primitive(expr, PRIMITIVE_GRID_FROM_ROWS) && !literal_behind(expr->operands[0]);
  *(size_t *)size += is_reviewed ? RULES_SIZE_LIMIT + 1 : 1;
}

size_t size_of(const struct clause *clauses, const struct expr *expr) {
  size_t size = 0;
  walk_clauses(clauses, count_expr, &size);
  walk_expr(expr, count_expr, &size);
  return size;
}

void note_binder(struct rewriter *rewriter, const struct clause *clause) {
  if (clause->slot == NO_SLOT) return;
  struct slot_facts *facts = &rewriter->slots.items[clause->slot];
  facts->binder = clause;
  facts->value = clause->kind == CLAUSE_BIND ? clause->expr : NULL;
}

static void note_binders(struct rewriter *rewriter, const struct clause *clause) {
  for (; clause; clause = clause->next) note_binder(rewriter, clause);
}

static void note_expr(void *data, const struct expr *expr) {
  struct rewriter *rewriter = data;
  rewriter->size++;
  if (expr->kind == EXPR_LOCAL) rewriter->slots.items[expr->slot].uses++;
  if (expr->kind == EXPR_LET) rewriter->slots.items[expr->slot].value = expr->operands[0];
  if (expr->kind == EXPR_FOLD) note_binders(rewriter, expr->fold.clauses);
}

void analyse_rules(struct rewriter *rewriter) {
  rewriter->size = 0;
  for (size_t i = 0; i < rewriter->slots.count; i++)
    rewriter->slots.items[i] = (struct slot_facts){0};
  note_binders(rewriter, rewriter->parameter_parts);
  for (const struct rule *rule = rewriter->rules; rule; rule = rule->next) {
    note_binders(rewriter, rule->clauses);
    walk_rule(rule, note_expr, rewriter);
  }
}

static const struct expr *rewrite_expr(struct rewriter *rewriter, const struct expr *expr);

static void rewrite_body(struct rewriter *rewriter, struct body *body) {
  for (const struct clause **link = &body->clauses; *link; link = &edit(*link)->next) {
    struct clause *clause = arena_copy(&rewriter->arena, *link, 1, sizeof *clause);
    clause->expr = rewrite_expr(rewriter, clause->expr);
    clause->bound = rewrite_expr(rewriter, clause->bound);
    clause->step = rewrite_expr(rewriter, clause->step);
    note_binder(rewriter, clause);
    *link = clause;
  }
  body->result = rewrite_expr(rewriter, body->result);
  for (const struct clause **link = &body->clauses; *link && rewriter->pass->clause;) {
    const struct clause *next = (*link)->next;
    rewriter->pass->clause(rewriter, body, link);
    /* What the hook has put in waits for the next round. */
    while (*link && *link != next) link = &edit(*link)->next;
  }
}

static const struct expr *rewrite_fold(struct rewriter *rewriter, const struct expr *expr) {
  struct body body = {expr->fold.clauses, expr->operands[0], NULL,
                      expr->fold.kind == FOLD_ANY || expr->fold.kind == FOLD_ALL};
  rewrite_body(rewriter, &body);
  struct expr *fold = with_operands(rewriter, expr, &body.result);
  fold->fold.clauses = body.clauses;
  return fold;
}

static const struct expr *rewrite_operands(struct rewriter *rewriter, const struct expr *expr) {
  struct expr *copy = NULL;
  for (size_t i = 0; i < expr->count; i++) {
    const struct expr *operand = rewrite_expr(rewriter, expr->operands[i]);
    if (expr->kind == EXPR_LET && i == 0) rewriter->slots.items[expr->slot].value = operand;
    if (operand == expr->operands[i]) continue;
    if (!copy) copy = with_operands(rewriter, expr, expr->operands);
    ((const struct expr **)copy->operands)[i] = operand;
  }
  return copy ? copy : expr;
}

static const struct expr *rewrite_expr(struct rewriter *rewriter, const struct expr *expr) {
  if (!expr) return NULL;
  context_check_stack(rewriter->context);
  expr = expr->kind == EXPR_FOLD ? rewrite_fold(rewriter, expr) : rewrite_operands(rewriter, expr);
  return rewriter->pass->expr ? rewriter->pass->expr(rewriter, expr) : expr;
}

void run_pass(struct rewriter *rewriter, const struct pass *pass) {
  if (!optimisation_is_on(rewriter->context, pass->optimisation)) return;
  context_poll(rewriter->context);
  size_t before = rewriter->firings;
  rewriter->pass = pass;
  for (const struct rule **link = &rewriter->rules; *link; link = &edit_rule(*link)->next) {
    struct rule *rule = arena_copy(&rewriter->arena, *link, 1, sizeof *rule);
    struct body body = {rule->clauses, rule->target, rule, rule->kind != RULE_MOVE};
    rewrite_body(rewriter, &body);
    rule->clauses = body.clauses;
    rule->target = body.result;
    *link = rule;
  }
  for (const struct rule **link = &rewriter->rules; *link && pass->rule;) {
    const struct rule *next = (*link)->next;
    pass->rule(rewriter, link);
    while (*link && *link != next) link = &edit_rule(*link)->next;
  }
  if (rewriter->firings != before) analyse_rules(rewriter);
}
