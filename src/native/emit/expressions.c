/* Expressions as values, and conditions as jumps. */
#include "native/emit/emitter.h"

struct term **emit_operands(struct emitter *emitter, const struct expr *expr) {
  struct term **operands = term_array(emitter, expr->count);
  for (size_t i = 0; i < expr->count; i++) operands[i] = emit_expr(emitter, expr->operands[i]);
  return operands;
}

/* A join's bounds start crossed, and widen with each path. */
static struct term *join_open(struct emitter *emitter, const struct type *type) {
  if (type->kind == TYPE_TUPLE) {
    struct term **items = term_array(emitter, type->count);
    for (size_t i = 0; i < type->count; i++) items[i] = join_open(emitter, type->parts[i]);
    return term_spread(emitter, items, type->count);
  }
  struct term *join = term_declare(emitter);
  join->low = INT64_MAX;
  join->high = INT64_MIN;
  return join;
}

static void join_assign(struct emitter *emitter, struct term *join, struct term *term) {
  for (size_t i = 0; i < join->count; i++)
    join_assign(emitter, join->items[i], emit_field(emitter, term, i));
  if (!join->name) return;
  emit(emitter, "$ = $;", join, term);
  if (term->low < join->low) join->low = term->low;
  if (term->high > join->high) join->high = term->high;
}

struct term *join_close(struct term *join) {
  for (size_t i = 0; i < join->count; i++) join_close(join->items[i]);
  if (join->low > join->high) {
    join->low = INT64_MIN;
    join->high = INT64_MAX;
  }
  return join;
}

static void take_into_join(struct emitter *emitter, struct consumer *consumer,
                           const struct expr *expr) {
  join_assign(emitter, ((struct join_consumer *)consumer)->join, emit_expr(emitter, expr));
}

struct join_consumer join_consumer(struct emitter *emitter, const struct type *type) {
  return (struct join_consumer){{take_into_join}, join_open(emitter, type)};
}

void emit_choice(struct emitter *emitter, const struct expr *choice, struct consumer *consumer) {
  assert(choice->kind == EXPR_IF);
  const char *otherwise = emit_name(emitter, "otherwise");
  const char *chosen = emit_name(emitter, "chosen");
  struct block block = block_open(emitter);
  require(emitter, choice->operands[0], true, otherwise);
  consumer->take(emitter, consumer, choice->operands[1]);
  emit(emitter, "goto @;", chosen);
  block_close(emitter, block);
  emit_label(emitter, otherwise);
  block = block_open(emitter);
  consumer->take(emitter, consumer, choice->operands[2]);
  block_close(emitter, block);
  emit_label(emitter, chosen);
}

static void require_order(struct emitter *emitter, const struct expr *comparison, bool wanted,
                          const char *otherwise) {
  struct term **sides = emit_operands(emitter, comparison);
  enum expr_kind kind = comparison->kind;
  bool ascends = (kind == EXPR_LESS || kind == EXPR_LESS_EQUAL) == wanted;
  bool strict = (kind == EXPR_LESS || kind == EXPR_GREATER) == wanted;
  require_at_most(emitter, sides[!ascends], sides[ascends], strict, otherwise);
}

static void require_equality(struct emitter *emitter, const struct expr *comparison, bool wanted,
                             const char *otherwise) {
  struct term **sides = emit_operands(emitter, comparison);
  bool apart = (comparison->kind == EXPR_NOT_EQUAL) == wanted;
  if (apart && otherwise == emitter->probe_exit &&
      require_steady_order(emitter, sides[0], sides[1], true))
    return;
  emit(emitter, "if ($ @ $) goto @;", sides[0], apart ? "==" : "!=", sides[1], otherwise);
}

static void require_connective(struct emitter *emitter, const struct expr *condition, bool wanted,
                               const char *otherwise) {
  if ((condition->kind == EXPR_AND) == wanted) {
    require(emitter, condition->operands[0], wanted, otherwise);
    require(emitter, condition->operands[1], wanted, otherwise);
    return;
  }
  const char *settled = emit_name(emitter, "settled");
  struct block block = block_open(emitter);
  require(emitter, condition->operands[0], !wanted, settled);
  require(emitter, condition->operands[1], wanted, otherwise);
  block_close(emitter, block);
  emit_label(emitter, settled);
}

void require(struct emitter *emitter, const struct expr *condition, bool wanted,
             const char *otherwise) {
  context_check_stack(emitter->context);
  switch (condition->kind) {
  case EXPR_NOT: require(emitter, condition->operands[0], !wanted, otherwise); break;
  case EXPR_AND:
  case EXPR_OR: require_connective(emitter, condition, wanted, otherwise); break;
  case EXPR_EQUAL:
  case EXPR_NOT_EQUAL: require_equality(emitter, condition, wanted, otherwise); break;
  case EXPR_LESS:
  case EXPR_LESS_EQUAL:
  case EXPR_GREATER:
  case EXPR_GREATER_EQUAL: require_order(emitter, condition, wanted, otherwise); break;
  case EXPR_LET:
    emit_bind(emitter, condition->slot, emit_expr(emitter, condition->operands[0]));
    require(emitter, condition->operands[1], wanted, otherwise);
    break;
  default:
    emit(emitter, "if (@$) goto @;", wanted ? "!" : "", emit_expr(emitter, condition), otherwise);
  }
}

static struct term *emit_connective(struct emitter *emitter, const struct expr *condition) {
  const char *decided = emit_name(emitter, "decided");
  struct term *truth = term_define(emitter, "false");
  struct block block = block_open(emitter);
  require(emitter, condition, true, decided);
  emit(emitter, "$ = true;", truth);
  block_close(emitter, block);
  emit_label(emitter, decided);
  return truth;
}

static struct term *emit_if(struct emitter *emitter, const struct expr *choice) {
  struct join_consumer result = join_consumer(emitter, choice->type);
  emit_choice(emitter, choice, &result.consumer);
  return join_close(result.join);
}

struct term *emit_component(struct emitter *emitter, const struct definition *game,
                            struct term *const *arguments) {
  struct term *component = term_define(emitter, "from_pointer(component_new(RUNTIME, (void *)$))",
                                       term_address(emitter, &game->header));
  for (size_t i = 0; i < game->header.parameter_count; i++)
    emit(emitter, "((struct component *)$)->arguments[$] = $;", component,
         term_number(emitter, (int64_t)i), arguments[i]);
  emitter->allocations++;
  return component;
}

struct term *emit_position(struct emitter *emitter, const struct definition *game,
                           struct term *const *arguments) {
  return term_define(emitter, "position_of(RUNTIME, as_component($))",
                     emit_component(emitter, game, arguments));
}

static struct term *emit_on_operands(struct emitter *emitter, const struct expr *expr) {
  struct term **operands = emit_operands(emitter, expr);
  switch (expr->kind) {
  case EXPR_NOT: return term_define(emitter, "!$", operands[0]);
  case EXPR_LENGTH: return emit_length(emitter, operands[0]);
  case EXPR_INDEX: return emit_index(emitter, operands[0], operands[1]);
  case EXPR_FIELD: return emit_field(emitter, operands[0], expr->slot);
  case EXPR_STATE: return emit_position(emitter, expr->definition, operands);
  case EXPR_NIMBER:
    emitter->allocations++;
    return term_define(emitter, "@(RUNTIME, $)",
                       emitter->activation.in_game ? "native_heap" : "position_nimber",
                       operands[0]);
  default: return emit_operator(emitter, expr->kind, operands[0], operands[1]);
  }
}

static struct term *emit_by_kind(struct emitter *emitter, const struct expr *expr) {
  switch (expr->kind) {
  case EXPR_LITERAL: return term_number(emitter, expr->literal);
  case EXPR_LOCAL: return emit_local(emitter, expr->slot);
  case EXPR_GLOBAL: return emit_constant(emitter, expr->definition);
  case EXPR_AND:
  case EXPR_OR: return emit_connective(emitter, expr);
  case EXPR_IF: return emit_if(emitter, expr);
  case EXPR_LET:
    emit_bind(emitter, expr->slot, emit_expr(emitter, expr->operands[0]));
    return emit_expr(emitter, expr->operands[1]);
  case EXPR_LIST: return emit_list(emitter, expr);
  case EXPR_CALL: return emit_call(emitter, expr);
  case EXPR_PRIMITIVE: return emit_primitive(emitter, expr);
  case EXPR_SOLVER: return emit_question(emitter, expr);
  case EXPR_FOLD: return emit_fold(emitter, expr);
  default: return emit_on_operands(emitter, expr);
  }
}

struct term *emit_expr(struct emitter *emitter, const struct expr *expr) {
  context_check_stack(emitter->context);
  context_poll(emitter->context);
  struct term *term = emit_memoised(emitter, expr);
  if (!term) term = emit_by_kind(emitter, expr);
  return expr->type->kind == TYPE_BOOL ? term_within(term, 0, 1) : term;
}
