/* Rules put the same question about one number in state after state, such as what its digits add up
   to. Where the answer takes a loop or a collection, it is kept in a table. */
#include "lang/walk.h"
#include "native/emit/emitter.h"

enum { MOST_TABULATIONS = 8, MOST_CALLS_FOLLOWED = 16 };

struct appraisal {
  bool is_costly;
  unsigned calls;
};

static void appraise(void *data, const struct expr *expr) {
  struct appraisal *appraisal = data;
  appraisal->is_costly |=
      expr->kind == EXPR_FOLD || (expr->kind == EXPR_PRIMITIVE && !type_is_scalar(expr->type));
  if (expr->kind != EXPR_CALL || ++appraisal->calls > MOST_CALLS_FOLLOWED) return;
  appraisal->is_costly |= expr->definition->recursive;
  for (const struct rule *rule = expr->definition->rules; rule; rule = rule->next) {
    appraisal->is_costly |= clauses_loop(rule->clauses);
    walk_rule(rule, appraise, data);
  }
}

static bool is_costly(const struct expr *expr) {
  struct appraisal appraisal = {0};
  walk_expr(expr, appraise, &appraisal);
  return appraisal.is_costly;
}

static bool may_start_work(const struct expr *expr) {
  return expr->kind == EXPR_FOLD || expr->kind == EXPR_CALL || expr->kind == EXPR_PRIMITIVE ||
         expr->kind == EXPR_LENGTH || expr->kind == EXPR_INDEX;
}

static struct term *emit_through_table(struct emitter *emitter, const struct expr *expr,
                                       struct term *argument) {
  const char *table = emit_name(emitter, "tabulation");
  emit_to(emitter, &emitter->locals, "static struct tabulation @;", table);
  struct term *result = term_declare(emitter);
  emit(emitter, "if (unlikely(!tabulation_get(&@, $, &$)))", table, argument, result);
  struct detour detour = detour_open(emitter);
  emitter->tabulations++;
  emitter->is_tabulating = true;
  struct term *computed = emit_expr(emitter, expr);
  emitter->is_tabulating = false;
  emit(emitter, "tabulation_put(&@, $, $ = $);", table, argument, result, computed);
  emit_counted_poll(emitter);
  term_within(result, computed->low, computed->high);
  detour_close(emitter, detour);
  return result;
}

struct term *emit_tabulated(struct emitter *emitter, const struct expr *expr) {
  if (!emitter->game || emitter->is_tabulating || emitter->tabulations == MOST_TABULATIONS ||
      !type_is_scalar(expr->type) || !may_start_work(expr) || !is_costly(expr))
    return NULL;
  struct scope scope = scope_of(emitter, NULL, expr);
  if (scope.overflows || scope.count != 1 || !emitter_uses(emitter, OPTIMISATION_MEMOISE))
    return NULL;
  return emit_through_table(emitter, expr, scope.words[0]);
}
