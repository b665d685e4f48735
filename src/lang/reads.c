#include "lang/reads.h"

#include "lang/operators.h"
#include "lang/walk.h"

/* The variables that are bound round the place in hand. */
struct binders {
  size_t slot;
  const struct clause *clauses;
  const struct binders *outer;
};

static bool is_bound(const struct binders *binders, size_t slot) {
  for (; binders; binders = binders->outer) {
    if (binders->slot == slot) return true;
    for (const struct clause *clause = binders->clauses; clause; clause = clause->next)
      if (clause->slot == slot || (clause->kind == CLAUSE_EACH && clause->index_slot == slot))
        return true;
  }
  return false;
}

struct reader {
  read_visitor *visit;
  void *data;
};

static bool read_expr(struct reader reader, const struct binders *binders, const struct expr *expr);

static bool read_under(struct reader reader, const struct binders *outer,
                       const struct clause *clauses, const struct expr *expr) {
  struct binders inner = {NO_SLOT, clauses, outer};
  for (const struct clause *clause = clauses; clause; clause = clause->next)
    if (!read_expr(reader, &inner, clause->expr) || !read_expr(reader, &inner, clause->bound) ||
        !read_expr(reader, &inner, clause->step))
      return false;
  return read_expr(reader, &inner, expr);
}

static bool read_expr(struct reader reader, const struct binders *binders,
                      const struct expr *expr) {
  if (!expr) return true;
  if (expr->kind == EXPR_LOCAL)
    return is_bound(binders, expr->slot) || reader.visit(reader.data, expr);
  if (expr->kind == EXPR_FOLD)
    return read_under(reader, binders, expr->fold.clauses, expr->operands[0]);
  struct binders inner = {expr->kind == EXPR_LET ? expr->slot : NO_SLOT, NULL, binders};
  for (size_t i = 0; i < expr->count; i++)
    if (!read_expr(reader, expr->kind == EXPR_LET ? &inner : binders, expr->operands[i]))
      return false;
  return true;
}

bool each_read(const struct clause *clauses, const struct expr *expr, read_visitor *visit,
               void *data) {
  return read_under((struct reader){visit, data}, NULL, clauses, expr);
}

static bool is_outside(void *data, const struct expr *local) {
  const size_t *ends = data;
  return local->slot < ends[0] || local->slot > ends[1];
}

bool reads_slots(const struct clause *clauses, const struct expr *expr, size_t first, size_t last) {
  return !each_read(clauses, expr, is_outside, (size_t[]){first, last});
}

/* What reaches more functions than this is taken to do anything. */
enum { FUNCTIONS_FOLLOWED = 64 };

struct effects {
  unsigned found;
  size_t count;
  const struct definition *followed[FUNCTIONS_FOLLOWED];
};

static unsigned effects_of_loops(const struct clause *clause) {
  unsigned found = 0;
  for (; clause; clause = clause->next) {
    if (is_loop(clause)) found |= EFFECT_LOOPS;
    if (clause->kind == CLAUSE_EACH && clause->order) found |= EFFECT_INTERACTS;
    if (clause->kind == CLAUSE_RANGE &&
        (clause->step->kind != EXPR_LITERAL || !clause->step->literal))
      found |= EFFECT_FAILS;
  }
  return found;
}

static unsigned effects_of_primitive(const struct expr *expr) {
  switch (expr->call.primitive) {
  case PRIMITIVE_EQUAL:
  case PRIMITIVE_COMPARE:
  case PRIMITIVE_CONTAINS:
  case PRIMITIVE_SET_SIZE:
  case PRIMITIVE_SET_CONTAINS: return 0;
  case PRIMITIVE_INPUT:
  case PRIMITIVE_INPUT_INTS:
  case PRIMITIVE_GRID_FROM_ROWS: return EFFECT_FAILS | EFFECT_ALLOCATES | EFFECT_INTERACTS;
  default: return EFFECT_FAILS | (type_is_scalar(expr->type) ? 0 : EFFECT_ALLOCATES);
  }
}

unsigned own_effects(const struct expr *expr) {
  switch (expr->kind) {
  case EXPR_GLOBAL: return EFFECT_FORCES;
  case EXPR_LIST:
  case EXPR_STATE: return EFFECT_ALLOCATES;
  case EXPR_INDEX: return EFFECT_FAILS;
  case EXPR_NIMBER: return EFFECT_FAILS | EFFECT_ALLOCATES;
  case EXPR_CALL:
    return EFFECT_FAILS | (expr->definition->recursive ? EFFECT_RECURSES | EFFECT_LOOPS : 0);
  case EXPR_PRIMITIVE: return effects_of_primitive(expr);
  case EXPR_SOLVER: return EFFECT_FAILS | EFFECT_ALLOCATES | EFFECT_ASKS;
  case EXPR_FOLD:
    return effects_of_loops(expr->fold.clauses) | (expr->fold.kind == FOLD_SUM ? EFFECT_FAILS : 0) |
           (type_is_scalar(expr->type) ? 0 : EFFECT_ALLOCATES);
  default: return operator_may_fail(expr->kind) ? EFFECT_FAILS : 0;
  }
}

static void note_effects(void *data, const struct expr *expr) {
  struct effects *effects = data;
  effects->found |= own_effects(expr);
  if (expr->kind != EXPR_CALL) return;
  for (size_t i = 0; i < effects->count; i++)
    if (effects->followed[i] == expr->definition) return;
  if (effects->count == FUNCTIONS_FOLLOWED)
    effects->found = EFFECT_ANY;
  else
    effects->followed[effects->count++] = expr->definition;
}

unsigned effects_of(const struct clause *clauses, const struct expr *expr) {
  struct effects effects;
  effects.found = effects_of_loops(clauses);
  effects.count = 0;
  walk_clauses(clauses, note_effects, &effects);
  walk_expr(expr, note_effects, &effects);
  for (size_t i = 0; i < effects.count; i++)
    for (const struct rule *rule = effects.followed[i]->rules; rule; rule = rule->next) {
      effects.found |= effects_of_loops(rule->clauses);
      walk_rule(rule, note_effects, &effects);
    }
  return effects.found;
}
