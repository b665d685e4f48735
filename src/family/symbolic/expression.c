/* Functions are inlined, unless all their arguments are known or they are recursive. */
#include "family/symbolic/expression.h"

#include "family/symbolic/binding.h"
#include "family/symbolic/collection.h"
#include "family/symbolic/number.h"
#include "value/position.h"

bool interpret_truth(struct prover *prover, const struct expr *expr, const struct scene *scene,
                     bool *truth) {
  struct symbol result = symbol_number(0);
  if (!interpret(prover, expr, scene, &result)) return false;
  *truth = symbol_is_true(&result);
  return true;
}

static bool all_known(const struct symbol *symbols, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!symbol_is_known(&symbols[i])) return false;
  return true;
}

static bool run_function(struct prover *prover, const struct definition *function,
                         const struct scene *scene, struct symbol *result) {
  for (const struct rule *rule = function->rules; rule; rule = rule->next) {
    const struct clause *clause = rule->clauses;
    bool passed;
    if (!pass_clauses(prover, &clause, scene, &passed)) return false;
    if (!passed || rule->kind == RULE_LET) continue;
    if (!clause) return interpret(prover, rule->target, scene, result);
    /* Which binding comes first does not matter to a result that reads none of them. */
    bool bound;
    if (rule->target->kind != EXPR_LITERAL)
      return give_up(prover, rule->span, "this returns from a loop that depends on the state");
    if (!decide_binding(prover, clause, scene, &bound)) return false;
    if (bound) return interpret(prover, rule->target, scene, result);
  }
  return give_up(prover, function->span, "this function can end without a result");
}

static bool call(struct prover *prover, const struct expr *expr, const struct symbol *operands,
                 struct symbol *result) {
  const struct definition *function = expr->definition;
  if (function->recursive || all_known(operands, expr->count))
    return pin_and_apply(prover, expr, operands, result);
  struct scene *scene = scene_new(prover, function->slot_count);
  for (size_t i = 0; i < expr->count; i++) {
    scene->slots[i] = operands[i];
    if (function->header.parameter_types[i]->natural && !number_at_least(prover, &operands[i], 0))
      return give_up(prover, expr->span, "this fails");
  }
  return run_function(prover, function, scene, result);
}

static bool is_range(const struct expr *expr) {
  return expr->call.primitive == PRIMITIVE_RANGE || expr->call.primitive == PRIMITIVE_RANGE_SET;
}

static bool apply_primitive(struct prover *prover, const struct symbol *application,
                            struct symbol *result) {
  const struct expr *expr = application->expr;
  if (expr->type->kind == TYPE_POSITION || is_range(expr)) {
    *result = *application;
    return true;
  }
  if (all_known(application->items, expr->count))
    return pin_and_apply(prover, expr, application->items, result);
  return apply_to_unknown(prover, application, result);
}

static bool select_item(struct prover *prover, const struct expr *expr,
                        const struct symbol *operands, struct symbol *result) {
  struct symbol sequence;
  if (!as_sequence(prover, &operands[0], expr->span, &sequence)) return false;
  size_t length = sequence_length(&sequence);
  if (expr->kind == EXPR_LENGTH) {
    *result = symbol_number((wide)length);
    return true;
  }
  value index = (value)expr->slot;
  if (expr->kind == EXPR_INDEX && !pin(prover, &operands[1], expr->span, &index)) return false;
  if ((uint64_t)index >= length) return give_up(prover, expr->span, "this fails");
  *result = sequence_item(&sequence, expr->type, (size_t)index);
  return true;
}

static bool make_list(struct prover *prover, struct symbol list, struct symbol *result) {
  list.kind = SYMBOL_SEQUENCE;
  *result = list;
  if (!all_known(list.items, list.count)) return true;
  result->kind = SYMBOL_WORD;
  return pin(prover, &list, list.expr->span, &result->word);
}

/* For the expressions that evaluate all their operands first. */
static bool interpret_strict(struct prover *prover, const struct expr *expr,
                             const struct scene *scene, struct symbol *result) {
  struct symbol *operands = symbols_new(prover, expr->count);
  for (size_t i = 0; i < expr->count; i++)
    if (!interpret(prover, expr->operands[i], scene, &operands[i])) return false;
  struct symbol application = {
      .kind = SYMBOL_APPLICATION, .expr = expr, .count = expr->count, .items = operands};
  switch (expr->kind) {
  case EXPR_NOT: *result = symbol_number(!symbol_is_true(operands)); return true;
  case EXPR_LIST: return make_list(prover, application, result);
  case EXPR_LENGTH:
  case EXPR_INDEX:
  case EXPR_FIELD: return select_item(prover, expr, operands, result);
  case EXPR_STATE:
  case EXPR_NIMBER: *result = application; return true;
  case EXPR_GLOBAL: return pin_and_apply(prover, expr, operands, result);
  case EXPR_CALL: return call(prover, expr, operands, result);
  case EXPR_PRIMITIVE: return apply_primitive(prover, &application, result);
  default: return number_operate(prover, expr->kind, expr->span, operands, operands + 1, result);
  }
}

static bool interpret_choice(struct prover *prover, const struct expr *expr,
                             const struct scene *scene, struct symbol *result) {
  bool truth;
  if (!interpret_truth(prover, expr->operands[0], scene, &truth)) return false;
  if (expr->kind == EXPR_IF) return interpret(prover, expr->operands[truth ? 1 : 2], scene, result);
  if (truth == (expr->kind == EXPR_AND)) return interpret(prover, expr->operands[1], scene, result);
  *result = symbol_number(truth);
  return true;
}

bool interpret(struct prover *prover, const struct expr *expr, const struct scene *scene,
               struct symbol *result) {
  context_check_stack(prover->context);
  switch (expr->kind) {
  case EXPR_LITERAL: *result = symbol_of(expr->type, expr->literal); return true;
  case EXPR_LOCAL:
    *result = scene->slots[expr->slot];
    if (result->kind == SYMBOL_WORD) *result = symbol_of(expr->type, result->word);
    return true;
  case EXPR_AND:
  case EXPR_OR:
  case EXPR_IF: return interpret_choice(prover, expr, scene, result);
  case EXPR_LET:
    return interpret(prover, expr->operands[0], scene, &scene->slots[expr->slot]) &&
           interpret(prover, expr->operands[1], scene, result);
  case EXPR_FOLD: return interpret_fold(prover, expr, scene, result);
  case EXPR_SOLVER: return give_up(prover, expr->span, "this asks the solver");
  default: return interpret_strict(prover, expr, scene, result);
  }
}

static bool add_part(struct prover *prover, struct part part, struct span span,
                     struct parts *parts) {
  if (parts->count == PART_LIMIT) return give_up(prover, span, "it leaves too many parts");
  parts->items[parts->count++] = part;
  return true;
}

static bool take_apart_word(struct prover *prover, const struct list *position, struct span span,
                            struct parts *parts) {
  for (int64_t i = 0; i < position->length; i++) {
    const struct component *component = as_component(position->items[i]);
    size_t count = component_argument_count(component);
    struct symbol *arguments = symbols_new(prover, count);
    for (size_t j = 0; j < count; j++)
      arguments[j] = symbol_of(component_argument_type(component, j), component->arguments[j]);
    if (!add_part(prover, (struct part){component_game(component), arguments}, span, parts))
      return false;
  }
  return true;
}

static bool take_apart_copies(struct prover *prover, const struct symbol *operands,
                              struct span span, struct parts *parts) {
  value copies;
  if (!pin(prover, &operands[0], span, &copies)) return false;
  if ((uint64_t)copies > PART_LIMIT) return give_up(prover, span, "it leaves too many parts");
  while (copies-- > 0)
    if (!take_apart(prover, &operands[1], span, parts)) return false;
  return true;
}

bool take_apart(struct prover *prover, const struct symbol *position, struct span span,
                struct parts *parts) {
  context_check_stack(prover->context);
  if (position->kind == SYMBOL_WORD)
    return take_apart_word(prover, as_list(position->word), span, parts);
  if (symbol_applies(position, PRIMITIVE_REPEAT))
    return take_apart_copies(prover, position->items, span, parts);
  if (position->kind == SYMBOL_SEQUENCE || symbol_applies(position, PRIMITIVE_CONCATENATE)) {
    for (size_t i = 0; i < position->count; i++)
      if (!take_apart(prover, &position->items[i], span, parts)) return false;
    return true;
  }
  const struct expr *expr = position->expr;
  if (expr->kind == EXPR_PRIMITIVE) return give_up(prover, span, "it looks inside a position");
  const struct definition *game = expr->kind == EXPR_STATE ? expr->definition : NULL;
  return add_part(prover, (struct part){game, position->items}, span, parts);
}
