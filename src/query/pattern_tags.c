#include "query/pattern_tags.h"

enum {
  FEWEST_OF_SIZE = 5, /* a variable with fewer values is a tag, whatever is done with it */
  MOST_OF_TAG = 32,
  CALL_DEPTH = 3
};

/* How a variable is used, by an expression and by the games and functions that it is passed to. */
struct uses {
  bool reckoned; /* in arithmetic, an order or a range */
  bool confined; /* as an index, or below a constant in a `where` */
};

struct place {
  struct uses *uses;
  size_t slot;
  int depth;
  bool cyclic; /* under % or ^, as in (turn + 1) % 3, which keep a tag a tag */
};

static bool is_variable(struct place place, const struct expr *expr) {
  return expr->kind == EXPR_LOCAL && expr->slot == place.slot;
}

static bool is_constant(const struct expr *expr) {
  return expr->kind == EXPR_LITERAL || expr->kind == EXPR_GLOBAL ||
         (expr->kind == EXPR_LENGTH && is_constant(expr->operands[0]));
}

static bool bounds_above(struct place place, const struct expr *test) {
  const struct expr *const *operands = test->operands;
  switch (test->kind) {
  case EXPR_AND: return bounds_above(place, operands[0]) || bounds_above(place, operands[1]);
  case EXPR_LET:
    return is_variable(place, operands[0])
               ? bounds_above((struct place){.slot = test->slot}, operands[1])
               : bounds_above(place, operands[1]);
  case EXPR_LESS:
  case EXPR_LESS_EQUAL: return is_variable(place, operands[0]) && is_constant(operands[1]);
  case EXPR_GREATER:
  case EXPR_GREATER_EQUAL: return is_variable(place, operands[1]) && is_constant(operands[0]);
  case EXPR_PRIMITIVE: /* such as `in` */
    return test->count > 1 && is_variable(place, operands[0]) &&
           is_constant(operands[test->count > 2 ? 2 : 1]);
  default: return false;
  }
}

static void scan(struct place place, const struct expr *expr);

static void scan_clauses(struct place place, const struct clause *clause) {
  for (; clause; clause = clause->next) {
    scan(place, clause->expr);
    place.uses->reckoned |= is_variable(place, clause->expr);
    if (clause->kind != CLAUSE_RANGE) continue;
    place.uses->reckoned |= is_variable(place, clause->bound) || is_variable(place, clause->step);
    scan(place, clause->bound);
  }
}

static void scan_parameter(struct place caller, const struct definition *callee, size_t index) {
  struct place place = {caller.uses, index, caller.depth + 1, false};
  if (place.depth > CALL_DEPTH) return;
  if (callee->where) place.uses->confined |= bounds_above(place, callee->where);
  for (const struct rule *rule = callee->rules; rule; rule = rule->next) {
    scan_clauses(place, rule->clauses);
    if (rule->target) scan(place, rule->target);
  }
}

/* By `==`, `in` and their like, which is all that is done with a name. */
static bool only_identifies(const struct expr *expr) {
  return expr->kind == EXPR_EQUAL || expr->kind == EXPR_NOT_EQUAL || expr->kind == EXPR_IF ||
         (expr->kind == EXPR_PRIMITIVE && expr->type->kind == TYPE_BOOL);
}

static void scan(struct place place, const struct expr *expr) {
  if (expr->kind == EXPR_FOLD) scan_clauses(place, expr->fold.clauses);
  place.cyclic |= (expr->kind == EXPR_REMAINDER || expr->kind == EXPR_BIT_XOR) &&
                  is_constant(expr->operands[1]);
  for (size_t i = 0; i < expr->count; i++) {
    if (!is_variable(place, expr->operands[i]))
      scan(place, expr->operands[i]);
    else if (expr->kind == EXPR_STATE || expr->kind == EXPR_CALL)
      scan_parameter(place, expr->definition, i);
    else if (expr->kind == EXPR_INDEX)
      place.uses->confined = true;
    else
      place.uses->reckoned |= !only_identifies(expr) && !place.cyclic;
  }
}

static uint64_t width(const struct sample *sample, size_t variable) {
  return (uint64_t)sample->most[variable] - (uint64_t)sample->least[variable];
}

static bool is_tag(const struct query *query, const struct sample *sample, size_t variable) {
  bool widest = true;
  for (size_t i = 0; i < sample->variable_count; i++)
    widest &= width(sample, i) <= width(sample, variable);
  if (widest || width(sample, variable) >= MOST_OF_TAG) return false;
  struct uses uses = {0};
  struct place place = {.uses = &uses, .slot = query->variables[variable]->slot};
  scan(place, query->exprs[0]);
  scan_clauses(place, query->clauses);
  return width(sample, variable) + 1 < FEWEST_OF_SIZE || uses.confined || !uses.reckoned;
}

void mark_tags(const struct query *query, struct sample *sample) {
  for (size_t i = 0; i < sample->variable_count; i++) sample->tags[i] = is_tag(query, sample, i);
}
