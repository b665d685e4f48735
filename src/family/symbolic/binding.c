/* A loop over a range gets a column of its own. If its body cannot be followed that way, the loop
   is unrolled, and each turn sees a known element. What a failed try has already found is true, and
   so need not be taken back.

   `while` ends a loop at the first turn that breaks. An unrolled loop keeps the regions in which it
   still runs; one with a column leaves out every turn that has a breaking turn at or before it. */
#include "family/symbolic/binding.h"

#include "family/symbolic/collection.h"
#include "family/symbolic/expression.h"
#include "family/symbolic/number.h"
#include "value/sets/set.h"

enum {
  SHORT_RANGE = 4,     /* turns that are unrolled at once */
  RUNNING_LIMIT = 32,  /* regions in which an unrolled loop still runs */
  SAMPLE_FRACTION = 64 /* of `effort.turns`, for a `while` to end an endless loop */
};

struct loop {
  const struct clause *clause; /* or NULL, and then `taker` gets the elements */
  const struct scene *scene;
  struct action then;
  struct taker taker;
  const struct clause *last_while;

  /* The turn in hand, which takes place only if `limit` is at least `needed`. */
  struct symbol element, limit;
  wide needed;
  size_t index;

  struct regions running; /* of an unrolled loop with a `while` */
  struct regions ended;   /* of a loop with a column and a `while` */
  const struct range *range;
};

const struct clause *last_while(const struct clause *loop) {
  const struct clause *last = NULL;
  for (const struct clause *clause = loop->next; clause && !is_loop(clause); clause = clause->next)
    if (clause->kind == CLAUSE_WHILE) last = clause;
  return last;
}

static bool pass_until(struct prover *prover, const struct clause **at, const struct clause *end,
                       const struct scene *scene, bool *passed) {
  *passed = true;
  for (; *at != end && !is_loop(*at); *at = (*at)->next) {
    const struct clause *clause = *at;
    if (clause->checks_overflow) continue;
    if (clause->kind == CLAUSE_BIND
            ? !interpret(prover, clause->expr, scene, &scene->slots[clause->slot])
            : !interpret_truth(prover, clause->expr, scene, passed))
      return false;
    if (!*passed) break;
  }
  return true;
}

bool pass_clauses(struct prover *prover, const struct clause **clause, const struct scene *scene,
                  bool *passed) {
  return pass_until(prover, clause, NULL, scene, passed);
}

enum gate { GATE_PASSES, GATE_SKIPS, GATE_BREAKS };

/* Binds the element, and runs the clauses as far as the last `while`. */
static bool pass_gate(struct prover *prover, const struct loop *loop, enum gate *gate) {
  const struct clause *clause = loop->clause;
  loop->scene->slots[clause->slot] = loop->element;
  if (clause->kind == CLAUSE_EACH && clause->index_slot != NO_SLOT)
    loop->scene->slots[clause->index_slot] = symbol_number((wide)loop->index);
  bool passed = true;
  clause = clause->next;
  if (loop->last_while &&
      !pass_until(prover, &clause, loop->last_while->next, loop->scene, &passed))
    return false;
  *gate = passed ? GATE_PASSES : clause->kind == CLAUSE_WHILE ? GATE_BREAKS : GATE_SKIPS;
  return true;
}

static bool run_past_gate(struct prover *prover, void *data) {
  const struct loop *loop = data;
  const struct clause *gate = loop->last_while ? loop->last_while : loop->clause;
  return each_binding(prover, gate->next, loop->scene, loop->then);
}

static bool run_body(struct prover *prover, struct loop *loop) {
  if (!loop->clause) return loop->taker.take(prover, loop->taker.data, &loop->element);
  enum gate gate;
  return pass_gate(prover, loop, &gate) && (gate != GATE_PASSES || run_past_gate(prover, loop));
}

static bool run_turn(struct prover *prover, void *data) {
  struct loop *loop = data;
  if (!number_at_least(prover, &loop->limit, loop->needed)) return true;
  if (!loop->last_while) return run_body(prover, loop);
  enum gate gate;
  if (!pass_gate(prover, loop, &gate)) return false;
  if (gate != GATE_BREAKS && !keep_region(prover, &loop->running, &prover->region)) return false;
  return gate != GATE_PASSES || explore(prover, (struct action){run_past_gate, loop});
}

static bool take_turn(struct prover *prover, struct loop *loop) {
  if (!loop->last_while) return explore(prover, (struct action){run_turn, loop});
  size_t count = regions_count(&loop->running);
  if (count > RUNNING_LIMIT)
    return give_up(prover, loop->last_while->span, "this ends the loop in too many ways");
  struct region whole;
  region_copy(&whole, &prover->region);
  bool followed = true;
  for (size_t i = 0; followed && i < count; i++) {
    regions_get(&loop->running, i, &prover->region);
    followed = explore(prover, (struct action){run_turn, loop});
  }
  regions_drop_first(&loop->running, count);
  region_copy(&prover->region, &whole);
  return followed;
}

/* Sets the loop's turn in hand to number `index` of the source. */
typedef void turn_setter(struct loop *loop, const void *source);

/* Of a loop that is too long, a few turns are still taken: they show whether unrolling would do. */
static bool unroll(struct prover *prover, struct loop *loop, wide turns, turn_setter *set,
                   const void *source) {
  wide allowed = turns;
  if (turns > prover->effort.turns)
    allowed = loop->last_while ? prover->effort.turns / SAMPLE_FRACTION : SHORT_RANGE;
  regions_clear(&loop->running);
  if (loop->last_while && !keep_region(prover, &loop->running, &prover->region)) return false;
  for (loop->index = 0; loop->index < allowed; loop->index++) {
    set(loop, source);
    if (!take_turn(prover, loop)) {
      /* As where k! overflows: smaller states may end the loop before this turn. */
      prover->wants_horizon |= loop->last_while && loop->index > 0;
      return false;
    }
    if (loop->last_while && !regions_count(&loop->running)) return true;
  }
  if (turns <= allowed) return true;
  prover->wants_horizon = true;
  return give_up(prover, NOWHERE, "its loop has too many turns to go through");
}

/* How far the range runs, in the direction of its step. */
static bool measure(struct prover *prover, const struct range *range, struct symbol *length) {
  if (!number_operate(prover, EXPR_SUBTRACT, NOWHERE, &range->bound, &range->first, length))
    return false;
  if (range->step < 0) *length = number_negate(*length);
  return true;
}

static void set_range_turn(struct loop *loop, const void *source) {
  const struct range *range = source;
  wide distance = (wide)loop->index * range->step;
  loop->element = symbol_linear(form_plus(range->first.form, distance));
  loop->needed = wide_abs(distance) + !range->inclusive;
}

static bool unroll_range(struct prover *prover, struct loop *loop, const struct range *range) {
  if (!symbol_is_linear(&range->first)) return give_up(prover, NOWHERE, "its range is not linear");
  if (!measure(prover, range, &loop->limit)) return false;
  wide length = number_bounds(prover, &loop->limit).most - !range->inclusive;
  if (length < 0) return true;
  wide turns = length > INT64_MAX ? WIDE_INFINITY : length / wide_abs(range->step) + 1;
  return unroll(prover, loop, turns, set_range_turn, range);
}

/* For a body that reads only the distance from the bound, as when a loop runs over what is left. */
static bool unroll_backwards(struct prover *prover, struct loop *loop, const struct range *range) {
  if (loop->last_while || wide_abs(range->step) != 1 || !symbol_is_linear(&range->bound))
    return false;
  struct form last = form_plus(range->bound.form, range->inclusive ? 0 : -range->step);
  struct range reversed = {symbol_linear(last), range->first, -range->step, true};
  return unroll_range(prover, loop, &reversed);
}

/* Gives the loop its element, and decides whether that is in the range. */
static bool enter_range(struct prover *prover, struct loop *loop, bool *inside) {
  const struct range *range = loop->range;
  struct form column = form_variable(prover->column_count - 1);
  if (wide_abs(range->step) != 1) column = form_combine(range->step, column, 1, range->first.form);
  loop->element = symbol_linear(column);
  struct symbol before;
  struct symbol after;
  if (!measure(prover, &(struct range){range->first, loop->element, range->step, true}, &before) ||
      !measure(prover, &(struct range){loop->element, range->bound, range->step, true}, &after))
    return false;
  *inside =
      number_at_least(prover, &before, 0) && number_at_least(prover, &after, !range->inclusive);
  return true;
}

static bool note_break(struct prover *prover, void *data) {
  struct loop *loop = data;
  bool inside;
  enum gate gate = GATE_SKIPS;
  if (!enter_range(prover, loop, &inside) || (inside && !pass_gate(prover, loop, &gate)))
    return false;
  if (gate != GATE_BREAKS) return true;
  size_t column = prover->column_count - 1;
  struct form later = form_subtract(form_variable(column), form_variable(COLUMN_SCRATCH));
  struct region ended;
  region_copy(&ended, &prover->region);
  region_substitute(&ended, column, form_variable(COLUMN_SCRATCH));
  region_require(&ended, form_scale(later, loop->range->step == -1 ? -1 : 1));
  region_project(&ended, 1U << COLUMN_SCRATCH);
  return keep_region(prover, &loop->ended, &ended);
}

static bool run_any_turn(struct prover *prover, void *data) {
  struct loop *loop = data;
  bool inside;
  if (!enter_range(prover, loop, &inside)) return false;
  return !inside || decide_within(prover, &loop->ended) || run_body(prover, loop);
}

static bool run_with_column(struct prover *prover, struct loop *loop, const struct range *range) {
  if (prover->column_count == COLUMN_TARGET)
    return give_up(prover, NOWHERE, "its loops are nested too deeply");
  if (wide_abs(range->step) != 1 && !symbol_is_linear(&range->first))
    return give_up(prover, NOWHERE, "its range is not linear");
  loop->range = range;
  regions_clear(&loop->ended);
  prover->column_count++;
  bool followed = (!loop->last_while || explore(prover, (struct action){note_break, loop})) &&
                  explore(prover, (struct action){run_any_turn, loop});
  prover->column_count--;
  return followed;
}

/* The last resort, as it makes many paths: for a long loop whose guards leave only a few turns. */
static bool run_with_pinning(struct prover *prover, struct loop *loop, const struct range *range) {
  size_t pinnable = prover->pinnable;
  prover->pinnable = COLUMN_TARGET;
  bool followed = run_with_column(prover, loop, range);
  prover->pinnable = pinnable;
  return followed;
}

static bool is_short(const struct range *range) {
  if (!symbol_is_linear(&range->first) || !symbol_is_linear(&range->bound)) return false;
  struct form length = form_subtract(range->bound.form, range->first.form);
  return form_is_constant(&length) && wide_abs(length.constant / range->step) < SHORT_RANGE;
}

/* The operands are those of PRIMITIVE_RANGE. */
static bool run_range(struct prover *prover, struct loop *loop, const struct symbol *operands) {
  struct range range = {operands[0], operands[1], 0, symbol_is_true(&operands[3])};
  if (!pin(prover, &operands[2], NOWHERE, &range.step)) return false;
  if (!range.step) return give_up(prover, NOWHERE, "its range has a step of 0");
  if (is_short(&range)) return unroll_range(prover, loop, &range);
  return run_with_column(prover, loop, &range) || unroll_range(prover, loop, &range) ||
         unroll_backwards(prover, loop, &range) || run_with_pinning(prover, loop, &range);
}

struct items {
  struct symbol sequence;
  const struct type *type;
};

static void set_item_turn(struct loop *loop, const void *source) {
  const struct items *items = source;
  loop->element = sequence_item(&items->sequence, items->type, loop->index);
}

static bool run_items(struct prover *prover, struct loop *loop, struct items items) {
  loop->limit = symbol_number(0);
  loop->needed = 0;
  return unroll(prover, loop, (wide)sequence_length(&items.sequence), set_item_turn, &items);
}

static void set_prime_turn(struct loop *loop, const void *source) {
  const struct list *primes = source;
  loop->needed = primes->items[loop->index];
  loop->element = symbol_number(loop->needed);
}

static bool run_primes(struct prover *prover, struct loop *loop, const struct symbol *call) {
  loop->limit = call->items[0];
  wide most = number_bounds(prover, &loop->limit).most;
  bool endless = most > prover->effort.turns;
  struct symbol bound = symbol_number(endless ? 2 : wide_max(most, 0));
  struct symbol primes;
  if (!pin_and_apply(prover, call->expr, &bound, &primes) ||
      !unroll(prover, loop, as_list(primes.word)->length, set_prime_turn, as_list(primes.word)))
    return false;
  prover->wants_horizon |= endless;
  return !endless || give_up(prover, call->expr->span, "this list grows with the state");
}

/* Of a number that cannot be pinned, only the divisor 1 is followed. That proves no family, but it
   shows how long play can last. */
static bool run_divisors(struct prover *prover, struct loop *loop, const struct symbol *call) {
  struct items items = {{.kind = SYMBOL_WORD}, &type_int};
  if (pin(prover, call, NOWHERE, &items.sequence.word)) return run_items(prover, loop, items);
  loop->limit = call->items[0];
  loop->needed = 1;
  loop->element = symbol_number(1);
  loop->index = 0;
  if (!loop->last_while) take_turn(prover, loop);
  return false;
}

static bool take_element(struct prover *prover, void *data, const struct symbol *element) {
  struct loop *loop = data;
  loop->element = *element;
  return run_body(prover, loop);
}

/* A collection that is described by others. */
struct recipe {
  const struct symbol *symbol;
  struct taker taker;
  size_t operand;
  const struct scene *scene;
};

static bool run_operand(struct prover *prover, void *data) {
  const struct recipe *recipe = data;
  const struct symbol *symbol = recipe->symbol;
  const struct symbol *operand = &symbol->items[recipe->operand];
  if (symbol_applies(symbol, PRIMITIVE_SET_OF))
    return recipe->taker.take(prover, recipe->taker.data, operand);
  return each_element(prover, operand, symbol->expr->operands[recipe->operand]->type,
                      recipe->taker);
}

static bool take_if_kept(struct prover *prover, void *data, const struct symbol *element) {
  const struct recipe *recipe = data;
  const struct symbol *symbol = recipe->symbol;
  bool member;
  if (!decide_member(prover, element, &symbol->items[1], symbol->expr->type, &member)) return false;
  return member != symbol_applies(symbol, PRIMITIVE_INTERSECTION) ||
         recipe->taker.take(prover, recipe->taker.data, element);
}

static bool take_folded(struct prover *prover, void *data) {
  const struct recipe *recipe = data;
  struct symbol element;
  return interpret(prover, recipe->symbol->expr->operands[0], recipe->scene, &element) &&
         recipe->taker.take(prover, recipe->taker.data, &element);
}

static bool run_recipe(struct prover *prover, const struct symbol *symbol, struct taker taker) {
  struct recipe recipe = {symbol, taker, 0, NULL};
  if (symbol->kind == SYMBOL_COMPREHENSION) {
    recipe.scene = scene_copy(prover, symbol->scene);
    return each_binding(prover, symbol->expr->fold.clauses, recipe.scene,
                        (struct action){take_folded, &recipe});
  }
  if (symbol_applies(symbol, PRIMITIVE_DIFFERENCE) ||
      symbol_applies(symbol, PRIMITIVE_INTERSECTION))
    return each_element(prover, symbol->items, symbol->expr->type,
                        (struct taker){take_if_kept, &recipe});
  /* Each of the other recipes has just the elements of its operands. */
  for (; recipe.operand < symbol->count; recipe.operand++)
    if (!explore(prover, (struct action){run_operand, &recipe})) return false;
  return true;
}

static bool run_collection(struct prover *prover, struct loop *loop, const struct symbol *symbol,
                           const struct type *type) {
  struct items items = {*symbol, type_element(type)};
  bool counted =
      loop->clause && loop->clause->kind == CLAUSE_EACH && loop->clause->index_slot != NO_SLOT;
  bool ordered = counted || loop->last_while;
  if (symbol->kind != SYMBOL_WORD && symbol->kind != SYMBOL_SEQUENCE) {
    if (symbol_applies(symbol, PRIMITIVE_PRIMES)) return run_primes(prover, loop, symbol);
    if (symbol_applies(symbol, PRIMITIVE_DIVISORS)) return run_divisors(prover, loop, symbol);
    if ((symbol_applies(symbol, PRIMITIVE_RANGE) && !counted) ||
        (symbol_applies(symbol, PRIMITIVE_RANGE_SET) && !ordered))
      return run_range(prover, loop, symbol->items);
    if (!ordered && type->kind != TYPE_STRING && symbol->expr->type->kind != TYPE_STRING)
      return run_recipe(prover, symbol, (struct taker){take_element, loop});
    items.sequence.kind = SYMBOL_WORD;
    if (!pin(prover, symbol, NOWHERE, &items.sequence.word)) return false;
  }
  if (type->kind == TYPE_STRING) return give_up(prover, NOWHERE, "it goes through a string");
  if (type->kind == TYPE_SET)
    items.sequence.word = from_pointer(set_elements(prover->runtime, items.sequence.word));
  return run_items(prover, loop, items);
}

bool each_element(struct prover *prover, const struct symbol *collection, const struct type *type,
                  struct taker taker) {
  context_check_stack(prover->context);
  struct loop loop = {.taker = taker};
  return run_collection(prover, &loop, collection, type);
}

static bool run_clause(struct prover *prover, struct loop *loop) {
  const struct clause *clause = loop->clause;
  if (loop->range) return run_with_column(prover, loop, loop->range);
  struct symbol operands[4];
  if (!interpret(prover, clause->expr, loop->scene, &operands[0])) return false;
  if (clause->kind == CLAUSE_EACH)
    return run_collection(prover, loop, operands, clause->expr->type);
  operands[3] = symbol_number(clause->inclusive);
  return interpret(prover, clause->bound, loop->scene, &operands[1]) &&
         interpret(prover, clause->step, loop->scene, &operands[2]) &&
         run_range(prover, loop, operands);
}

static void loop_free(void *data) {
  struct loop *loop = data;
  regions_free(&loop->running);
  regions_free(&loop->ended);
}

bool each_binding_in_range(struct prover *prover, const struct clause *clause,
                           const struct range *range, const struct scene *scene,
                           struct action then) {
  struct loop loop = {.clause = clause,
                      .scene = scene,
                      .then = then,
                      .last_while = last_while(clause),
                      .running = {.context = prover->context},
                      .ended = {.context = prover->context},
                      .range = range};
  struct cleanup cleanup;
  cleanup_push(prover->context, &cleanup, loop_free, &loop);
  bool followed = run_clause(prover, &loop);
  cleanup_finish(prover->context);
  return followed;
}

bool each_binding(struct prover *prover, const struct clause *clause, const struct scene *scene,
                  struct action then) {
  bool passed;
  if (!pass_clauses(prover, &clause, scene, &passed)) return false;
  if (!passed) return true;
  return clause ? each_binding_in_range(prover, clause, NULL, scene, then)
                : then.run(prover, then.data);
}

struct search_for_binding {
  const struct clause *clause;
  const struct scene *scene;
};

static bool witness_bindings(struct prover *prover, void *data) {
  const struct search_for_binding *search = data;
  return each_binding(prover, search->clause, search->scene, (struct action){witness, NULL});
}

bool decide_binding(struct prover *prover, const struct clause *clause, const struct scene *scene,
                    bool *bound) {
  if (!pass_clauses(prover, &clause, scene, bound)) return false;
  if (!*bound || !clause) return true;
  struct search_for_binding search = {clause, scene};
  return decide_exists(prover, (struct action){witness_bindings, &search}, bound);
}
