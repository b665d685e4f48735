#include "family/symbolic/estimate_expression.h"

#include "family/symbolic/estimate_library.h"
#include "family/symbolic/symbol.h"
#include "value/runtime.h"

enum { LEADING_IN_FOLD = 4, SHORT_RANGE = 64, MOST_RECURSIONS = 128, STEPS_PER_EXPRESSION = 16 };

struct sketch sketch_new(struct estimator *estimator, size_t count) {
  struct estimate *slots = estimator_scratch(estimator, count * sizeof *slots);
  for (size_t i = 0; i < count; i++) slots[i] = estimate_unknown(&type_int);
  return (struct sketch){count, slots};
}

/* How the clauses end for the loop round them. */
enum flow { FLOW_NEXT, FLOW_MAY_BREAK, FLOW_BREAK, FLOW_DONE };

struct binder {
  struct estimator *estimator;
  struct sketch sketch;
  const struct binding_visitor *visitor;
};

static enum flow bind(const struct binder *binder, const struct clause *clause,
                      struct interval times);

static struct interval perhaps(struct interval times) { return (struct interval){0, times.most}; }

static enum flow if_reached(enum flow flow) { return flow == FLOW_BREAK ? FLOW_MAY_BREAK : flow; }

/* Takes `turns` turns of a loop at once. `*times` is how often the loop gets as far as these. */
static enum flow take_turns(const struct binder *binder, const struct clause *loop,
                            struct estimate item, struct interval turns, struct interval *times) {
  binder->sketch.slots[loop->slot] = item;
  enum flow flow = bind(binder, loop->next,
                        (struct interval){wide_min(times->least * turns.least, INT64_MAX),
                                          wide_min(times->most * turns.most, INT64_MAX)});
  if (!turns.least) flow = if_reached(flow);
  if (flow == FLOW_MAY_BREAK) times->least = 0;
  return flow;
}

static enum flow bind_each(const struct binder *binder, const struct clause *loop,
                           struct interval times) {
  struct estimate collection = estimate(binder->estimator, loop->expr, binder->sketch);
  struct interval before = {0, 0};
  enum flow flow = FLOW_NEXT;
  for (const struct stretch *stretch =
           estimate_stretches(binder->estimator, loop->expr->type, &collection);
       stretch->next && flow < FLOW_BREAK; stretch = stretch->next) {
    before.most += stretch->times.most;
    if (loop->index_slot != NO_SLOT)
      binder->sketch.slots[loop->index_slot] =
          estimate_number(rough_between(before.least, before.most - 1));
    before.least += stretch->times.least;
    flow = take_turns(binder, loop, stretch->item, stretch->times, &times);
  }
  return flow == FLOW_DONE ? flow : FLOW_NEXT;
}

static enum flow bind_range(const struct binder *binder, const struct clause *loop,
                            struct interval times) {
  struct estimator *estimator = binder->estimator;
  struct rough at = estimate(estimator, loop->expr, binder->sketch).number;
  struct rough last = estimate(estimator, loop->bound, binder->sketch).number;
  struct rough step = estimate(estimator, loop->step, binder->sketch).number;
  struct interval steps = rough_bounds(estimator, step);
  int sign = (steps.least > 0) - (steps.most < 0);
  if (!loop->inclusive) last = rough_add(last, -1, rough_constant(sign));
  enum flow flow = FLOW_NEXT;
  struct rough length = rough_add(last, -1, at);
  /* One over the digits or the bits of a number is taken turn by turn. */
  bool is_short = rough_is_constant(length) && wide_abs(length.form.constant) < SHORT_RANGE;
  int64_t leading = is_short ? SHORT_RANGE + 1 : binder->visitor->leading;
  for (int64_t turn = 0; sign && turn < leading && flow < FLOW_BREAK; turn++) {
    enum truth within =
        sign > 0 ? rough_at_most(estimator, at, last) : rough_at_most(estimator, last, at);
    if (within == TRUTH_NO) return FLOW_NEXT;
    if (within == TRUTH_UNKNOWN) break;
    flow = take_turns(binder, loop, estimate_number(at), ONCE, &times);
    at = rough_add(at, 1, step);
  }
  if (flow < FLOW_BREAK) {
    struct rough rest = rough_either(estimator, at, last);
    struct interval turns = {0, wide_min(rest.slack.most - rest.slack.least + 1, INT64_MAX)};
    flow = take_turns(binder, loop, estimate_number(rest), turns, &times);
  }
  return flow == FLOW_DONE ? flow : FLOW_NEXT;
}

static enum flow bind_guard(const struct binder *binder, const struct clause *guard,
                            struct interval times) {
  bool breaks = guard->kind == CLAUSE_WHILE;
  enum truth truth = estimate_truth(binder->estimator, guard->expr, binder->sketch);
  if (truth == TRUTH_NO) return breaks ? FLOW_BREAK : FLOW_NEXT;
  if (truth == TRUTH_YES) return bind(binder, guard->next, times);
  enum flow flow = if_reached(bind(binder, guard->next, perhaps(times)));
  return breaks && flow == FLOW_NEXT ? FLOW_MAY_BREAK : flow;
}

static enum flow bind(const struct binder *binder, const struct clause *clause,
                      struct interval times) {
  if (--binder->estimator->allowance < 0) return FLOW_DONE;
  if (!clause) return binder->visitor->visit(binder->visitor->data, times) ? FLOW_DONE : FLOW_NEXT;
  switch (clause->kind) {
  case CLAUSE_RANGE: return bind_range(binder, clause, times);
  case CLAUSE_EACH: return bind_each(binder, clause, times);
  case CLAUSE_BIND:
    binder->sketch.slots[clause->slot] = estimate(binder->estimator, clause->expr, binder->sketch);
    return bind(binder, clause->next, times);
  default: return bind_guard(binder, clause, times);
  }
}

bool estimate_bindings(struct estimator *estimator, const struct clause *clauses,
                       struct sketch sketch, const struct binding_visitor *visitor) {
  return bind(&(struct binder){estimator, sketch, visitor}, clauses, ONCE) == FLOW_DONE;
}

/* The values of one expression over the bindings of some clauses. */
struct gathering {
  struct collage collage;
  const struct expr *expr;
  struct sketch sketch;
  bool wants_first; /* and so stops at a binding that is sure to be there */
};

static bool gather(void *data, struct interval times) {
  struct gathering *gathering = data;
  collage_add(&gathering->collage,
              estimate(gathering->collage.estimator, gathering->expr, gathering->sketch), times);
  return gathering->wants_first && times.least;
}

static bool gather_bindings(struct gathering *gathering, const struct clause *clauses) {
  return estimate_bindings(gathering->collage.estimator, clauses, gathering->sketch,
                           &(struct binding_visitor){gather, gathering, LEADING_IN_FOLD});
}

static struct type list_of_type(const struct type *const *element) {
  return (struct type){.kind = TYPE_LIST, .count = 1, .parts = element};
}

static struct rough total_of(struct estimator *estimator, const struct stretch *stretch) {
  struct rough total = rough_constant(0);
  for (; stretch->next; stretch = stretch->next)
    total = rough_add(total, 1,
                      rough_multiply(estimator, stretch->item.number,
                                     rough_between(stretch->times.least, stretch->times.most)));
  return total;
}

/* `any` is decided by one true element, and `all` by one false one. */
static enum truth quantify(struct estimator *estimator, const struct stretch *stretch,
                           enum truth deciding) {
  enum truth truth = deciding == TRUTH_YES ? TRUTH_NO : TRUTH_YES;
  for (; stretch->next; stretch = stretch->next) {
    enum truth item = rough_truth(estimator, stretch->item.number);
    if (item == deciding && stretch->times.least) return deciding;
    if (item == deciding || item == TRUTH_UNKNOWN) truth = TRUTH_UNKNOWN;
  }
  return truth;
}

/* `[x + 1 for x in xs]` is as long as `xs`. It leaves the count alone if it knows no better. */
static void count_turns(struct estimator *estimator, const struct clause *loop,
                        struct sketch sketch, struct rough *count) {
  if (!loop || !is_loop(loop) || !clauses_only_bind(loop->next)) return;
  const struct expr *list =
      loop->kind == CLAUSE_EACH ? loop->expr : list_of_places(loop, loop->bound);
  if (list) *count = estimate(estimator, list, sketch).number;
}

static struct estimate estimate_fold(struct estimator *estimator, const struct expr *expr,
                                     struct sketch sketch) {
  enum fold_kind kind = expr->fold.kind;
  if (kind == FOLD_XOR || kind == FOLD_POSITION) return estimate_unknown(expr->type);
  struct gathering gathering = {{.estimator = estimator}, expr->operands[0], sketch, false};
  gather_bindings(&gathering, expr->fold.clauses);
  struct estimate list = collage_finish(&gathering.collage);
  if (kind == FOLD_LIST) {
    count_turns(estimator, expr->fold.clauses, sketch, &list.number);
    return list;
  }
  if (kind == FOLD_SET) return estimate_shuffled(estimator, expr->type, &list, true);
  if (kind == FOLD_SUM) return estimate_number(total_of(estimator, list.stretches));
  return estimate_number(
      rough_of_truth(quantify(estimator, list.stretches, kind == FOLD_ANY ? TRUTH_YES : TRUTH_NO)));
}

static struct estimate estimate_call(struct estimator *estimator, const struct expr *call,
                                     struct sketch arguments) {
  const struct definition *function = call->definition;
  if (function->recursive && ++estimator->recursions > MOST_RECURSIONS)
    return estimate_unknown(call->type);
  struct gathering returns = {
      {.estimator = estimator}, NULL, sketch_new(estimator, function->slot_count), true};
  for (size_t i = 0; i < arguments.count; i++) returns.sketch.slots[i] = arguments.slots[i];
  for (const struct rule *rule = function->rules; rule; rule = rule->next) {
    returns.expr = rule->target;
    if (rule->kind == RULE_LET)
      estimate_let(estimator, rule, returns.sketch);
    else if (gather_bindings(&returns, rule->clauses))
      break;
  }
  struct estimate results = collage_finish(&returns.collage);
  struct type type = list_of_type(&call->type);
  return estimate_element(estimator, &type, &results);
}

void estimate_let(struct estimator *estimator, const struct rule *rule, struct sketch sketch) {
  for (const struct clause *clause = rule->clauses; clause; clause = clause->next)
    sketch.slots[clause->slot] = estimate(estimator, clause->expr, sketch);
}

static struct scene *scene_of(struct estimator *estimator, struct sketch sketch,
                              const struct variable *scope) {
  struct scene *scene = scene_new(&estimator->prover, sketch.count);
  for (size_t i = 0; i < sketch.count; i++) {
    const struct estimate *slot = &sketch.slots[i];
    scene->slots[i] = slot->has_word ? (struct symbol){.kind = SYMBOL_WORD, .word = slot->word}
                                     : symbol_linear(form_variable(0));
  }
  for (; scope; scope = scope->outer)
    if (type_is_scalar(scope->type) && rough_is_constant(sketch.slots[scope->slot].number))
      scene->slots[scope->slot] = symbol_linear(sketch.slots[scope->slot].number.form);
  return scene;
}

static struct estimate of_symbol(const struct type *type, const struct symbol *symbol) {
  return estimate_known(type, type_is_scalar(type) ? (value)symbol->form.constant : symbol->word);
}

/* Has the evaluator run a fold that reads only known values. */
static bool evaluate_closed(struct estimator *estimator, const struct expr *expr,
                            struct sketch sketch, struct symbol *result) {
  struct scene *scene = scene_of(estimator, sketch, expr->scope);
  return is_closed(&estimator->prover, expr, scene) &&
         pin_and_evaluate(&estimator->prover, expr, scene, result);
}

/* The same for a constant, a call or a primitive. */
static bool apply_known(struct estimator *estimator, const struct expr *expr,
                        struct sketch operands, struct symbol *result) {
  struct symbol *symbols = symbols_new(&estimator->prover, operands.count);
  for (size_t i = 0; i < operands.count; i++) {
    const struct estimate *operand = &operands.slots[i];
    const struct type *type = expr->operands[i]->type;
    if (type_is_scalar(type) ? !rough_is_constant(operand->number) : !operand->has_word)
      return false;
    symbols[i] =
        symbol_of(type, operand->has_word ? operand->word : (value)operand->number.form.constant);
  }
  return pin_and_apply(&estimator->prover, expr, symbols, result);
}

static struct estimate estimate_application(struct estimator *estimator, const struct expr *expr,
                                            struct sketch sketch) {
  bool folds = expr->kind == EXPR_FOLD;
  struct sketch operands = sketch_new(estimator, folds ? 0 : expr->count);
  for (size_t i = 0; i < operands.count; i++)
    operands.slots[i] = estimate(estimator, expr->operands[i], sketch);
  uint64_t steps = machine_steps(estimator->prover.machine);
  struct symbol result;
  bool is_known = folds ? evaluate_closed(estimator, expr, sketch, &result)
                        : apply_known(estimator, expr, operands, &result);
  steps = machine_steps(estimator->prover.machine) - steps;
  estimator->allowance -= (int64_t)(steps / STEPS_PER_EXPRESSION);
  if (is_known) return of_symbol(expr->type, &result);
  if (folds) return estimate_fold(estimator, expr, sketch);
  if (expr->kind == EXPR_CALL) return estimate_call(estimator, expr, operands);
  if (expr->kind == EXPR_GLOBAL) return estimate_unknown(expr->type);
  return estimate_primitive(estimator, expr, operands.slots);
}

static struct rough negation(struct rough truth) { return rough_add(rough_constant(1), -1, truth); }

static struct rough power_of_two(struct rough exponent) {
  wide count = exponent.form.constant;
  bool is_known = rough_is_constant(exponent) && count >= 0 && count < 63;
  return is_known ? rough_constant((wide)1 << count) : rough_between(INT64_MIN, INT64_MAX);
}

/* `|` and `^` are made of the bits that each operand has alone. */
static struct rough bitwise(struct estimator *estimator, enum expr_kind kind, struct rough left,
                            struct rough right) {
  struct rough both = rough_bit_and(estimator, left, right);
  if (kind == EXPR_BIT_AND) return both;
  return rough_add(kind == EXPR_BIT_OR ? left : rough_add(left, -1, both), 1,
                   rough_add(right, -1, both));
}

static struct rough operate(struct estimator *estimator, enum expr_kind kind, struct rough left,
                            struct rough right) {
  switch (kind) {
  case EXPR_ADD: return rough_add(left, 1, right);
  case EXPR_SUBTRACT: return rough_add(left, -1, right);
  case EXPR_MULTIPLY: return rough_multiply(estimator, left, right);
  case EXPR_DIVIDE: return rough_quotient(estimator, left, right);
  case EXPR_REMAINDER: return rough_remainder(estimator, left, right);
  case EXPR_SHIFT_LEFT: return rough_multiply(estimator, left, power_of_two(right));
  case EXPR_SHIFT_RIGHT: return rough_quotient(estimator, left, power_of_two(right));
  case EXPR_BIT_AND:
  case EXPR_BIT_OR:
  case EXPR_BIT_XOR: return bitwise(estimator, kind, left, right);
  case EXPR_MIN:
  case EXPR_MAX: return rough_extreme(estimator, kind == EXPR_MAX, left, right);
  case EXPR_EQUAL: return rough_of_truth(rough_equal(estimator, left, right));
  case EXPR_NOT_EQUAL: return negation(rough_of_truth(rough_equal(estimator, left, right)));
  case EXPR_LESS_EQUAL: return rough_of_truth(rough_at_most(estimator, left, right));
  case EXPR_GREATER: return negation(rough_of_truth(rough_at_most(estimator, left, right)));
  case EXPR_GREATER_EQUAL: return rough_of_truth(rough_at_most(estimator, right, left));
  case EXPR_LESS: return negation(rough_of_truth(rough_at_most(estimator, right, left)));
  default: return rough_between(INT64_MIN, INT64_MAX);
  }
}

/* A test that comes out either way has no more need of the remainders in it. */
enum truth estimate_truth(struct estimator *estimator, const struct expr *expr,
                          struct sketch sketch) {
  wide wished = estimator->wished_modulus;
  enum truth truth = rough_truth(estimator, estimate(estimator, expr, sketch).number);
  if (truth != TRUTH_UNKNOWN) estimator->wished_modulus = wished;
  return truth;
}

/* `if`, `and` or `or`. A branch that is NULL gives what the condition did. */
static struct estimate choose(struct estimator *estimator, const struct expr *expr,
                              const struct expr *yes, const struct expr *no, struct sketch sketch) {
  enum truth truth = estimate_truth(estimator, expr->operands[0], sketch);
  struct estimate taken = estimate_known(&type_bool, true);
  struct estimate passed = estimate_known(&type_bool, false);
  if (yes && truth != TRUTH_NO) taken = estimate(estimator, yes, sketch);
  if (no && truth != TRUTH_YES) passed = estimate(estimator, no, sketch);
  if (truth != TRUTH_UNKNOWN) return truth == TRUTH_YES ? taken : passed;
  return estimate_either(estimator, expr->type, &taken, &passed);
}

static struct estimate estimate_list(struct estimator *estimator, const struct expr *expr,
                                     struct sketch sketch) {
  struct collage collage = {.estimator = estimator};
  for (size_t i = 0; i < expr->count; i++)
    collage_add(&collage, estimate(estimator, expr->operands[i], sketch), ONCE);
  return collage_finish(&collage);
}

/* Of an expression that needs the values of its one or two operands. */
static struct estimate estimate_strict(struct estimator *estimator, const struct expr *expr,
                                       struct sketch sketch) {
  const struct type *type = expr->operands[0]->type;
  struct estimate left = estimate(estimator, expr->operands[0], sketch);
  if (expr->kind == EXPR_LENGTH) return estimate_number(left.number);
  if (expr->kind == EXPR_NOT) return estimate_number(negation(left.number));
  if (expr->kind == EXPR_FIELD)
    return estimate_item(estimator, type, &left, rough_constant(expr->slot), expr->type);
  struct rough right = estimate(estimator, expr->operands[1], sketch).number;
  if (expr->kind == EXPR_INDEX) return estimate_item(estimator, type, &left, right, expr->type);
  return estimate_number(operate(estimator, expr->kind, left.number, right));
}

struct estimate estimate(struct estimator *estimator, const struct expr *expr,
                         struct sketch sketch) {
  context_check_stack(estimator->prover.context);
  if (--estimator->allowance < 0 || type_holds_position(expr->type))
    return estimate_unknown(expr->type);
  const struct expr *const *operands = expr->operands;
  switch (expr->kind) {
  case EXPR_LITERAL: return estimate_known(expr->type, expr->literal);
  case EXPR_LOCAL: return sketch.slots[expr->slot];
  case EXPR_AND: return choose(estimator, expr, operands[1], NULL, sketch);
  case EXPR_OR: return choose(estimator, expr, NULL, operands[1], sketch);
  case EXPR_IF: return choose(estimator, expr, operands[1], operands[2], sketch);
  case EXPR_LET:
    sketch.slots[expr->slot] = estimate(estimator, operands[0], sketch);
    return estimate(estimator, operands[1], sketch);
  case EXPR_LIST: return estimate_list(estimator, expr, sketch);
  case EXPR_GLOBAL:
  case EXPR_CALL:
  case EXPR_PRIMITIVE:
  case EXPR_FOLD: return estimate_application(estimator, expr, sketch);
  case EXPR_SOLVER: return estimate_unknown(expr->type);
  default: return estimate_strict(estimator, expr, sketch);
  }
}
