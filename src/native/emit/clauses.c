/* Clauses as loops and jumps. A loop releases its temporaries only if its body can make some, and
   polls at every turn only if its body holds other loops or calls. */
#include "native/emit/emitter.h"

#include <math.h>

/* The compiler unrolls a short range of moves, so that each turn has its own constants and its own
   branches to predict. The bytes are of C. */
enum { MOST_UNROLLED_TURNS = 32, UNROLLED_BYTES = 30000 };

struct loop {
  struct block block;
  const char *mark, *next;
  size_t allocations, heavy_steps;
  double outer_turns;
};

bool clauses_loop(const struct clause *clauses) {
  while (clauses && !is_loop(clauses)) clauses = clauses->next;
  return clauses != NULL;
}

static void emit_guard(struct emitter *emitter, const struct clause *clause,
                       const char *otherwise) {
  assert(!is_loop(clause));
  if (clause->kind == CLAUSE_BIND)
    emit_bind(emitter, clause->slot, emit_expr(emitter, clause->expr));
  else
    require(emitter, clause->expr, true, otherwise);
}

void emit_guards(struct emitter *emitter, const struct clause *clauses, const char *otherwise) {
  for (; clauses; clauses = clauses->next) emit_guard(emitter, clauses, otherwise);
}

static void emit_loop(struct emitter *emitter, const struct clause *clause, struct loop_body *body);

/* A false `if` jumps to `next`, and a false `while` to `done`. */
static void emit_from(struct emitter *emitter, const struct clause *clause, struct loop_body *body,
                      const char *next, const char *done) {
  context_check_stack(emitter->context);
  for (; clause && !is_loop(clause); clause = clause->next)
    emit_guard(emitter, clause, clause->kind == CLAUSE_WHILE ? done : next);
  if (clause)
    emit_loop(emitter, clause, body);
  else
    body->consumer->take(emitter, body->consumer, body->expr);
}

/* Comes before the `for`. */
static struct loop loop_new(struct emitter *emitter, double turns) {
  struct loop loop = {.mark = emit_name(emitter, "mark"),
                      .next = emit_name(emitter, "next"),
                      .allocations = emitter->allocations,
                      .heavy_steps = ++emitter->heavy_steps,
                      .outer_turns = emitter->turns};
  emitter->turns *= turns > 1 ? turns : 1;
  emit(emitter, "value *@ = STACK_TOP;", loop.mark);
  return loop;
}

static void loop_begin_turn(struct emitter *emitter, struct loop *loop) {
  emit(emitter, "{");
  loop->block = block_open(emitter);
}

static void emit_counted_poll(struct emitter *emitter) {
  emit(emitter, "if (native_must_poll(CONTEXT, ++turns)) native_poll(host, turns, most_turns);");
}

/* Prints the rest of a turn, and leaves one brace open. True if the turn polls. */
static bool loop_end_turn(struct emitter *emitter, const struct loop *loop,
                          const struct clause *clause, struct loop_body *body, const char *done) {
  emit_from(emitter, clause->next, body, loop->next, done);
  block_close(emitter, loop->block);
  emit_label(emitter, loop->next);
  emitter->turns = loop->outer_turns;
  if (emitter->allocations != loop->allocations)
    emit(emitter, "runtime_release(RUNTIME, @);", loop->mark);
  if (emitter->heavy_steps != loop->heavy_steps) emit_counted_poll(emitter);
  return emitter->heavy_steps != loop->heavy_steps;
}

static struct term *emit_last_by_unit(struct emitter *emitter, const struct clause *clause,
                                      struct term *first, struct term *bound, struct term *step,
                                      const char *done) {
  bool ascends = step->low > 0;
  require_at_most(emitter, ascends ? first : bound, ascends ? bound : first, !clause->inclusive,
                  done);
  return clause->inclusive ? bound : emit_operator(emitter, EXPR_SUBTRACT, bound, step);
}

static struct term *emit_last_by_any(struct emitter *emitter, const struct clause *clause,
                                     struct term *first, struct term *bound, struct term *step,
                                     const char *done) {
  const char *steps = emit_name(emitter, "steps");
  emit(emitter, "if (unlikely($ == 0)) goto " BAIL ";", step);
  emit(emitter, "uint64_t @;", steps);
  emit(emitter, "if (!range_steps($, $, $, $, &@)) goto @;", first, bound, step,
       term_number(emitter, clause->inclusive), steps, done);
  struct term *last = term_define(emitter, "range_member($, $, @)", first, step, steps);
  if (step->low >= 0) assume_at_most(emitter, last, bound, !clause->inclusive);
  if (step->high <= 0) assume_at_most(emitter, bound, last, !clause->inclusive);
  return last;
}

void assume_in_range(struct emitter *emitter, const struct loop_range *range, struct term *member) {
  bool ascends = range->step->low >= 0;
  if (!ascends && range->step->high > 0) return;
  assume_at_most(emitter, ascends ? range->first : range->last, member, 0);
  assume_at_most(emitter, member, ascends ? range->last : range->first, 0);
}

struct term *emit_range_variable(struct emitter *emitter, const struct loop_range *range,
                                 const char *name) {
  struct term *variable = term_named(emitter, name);
  assume_in_range(emitter, range, variable);
  emit_bind(emitter, range->clause->slot, variable);
  return variable;
}

double range_most_turns(const struct loop_range *range) {
  const struct term *small = range->step->low >= 0 ? range->first : range->last;
  const struct term *large = range->step->low >= 0 ? range->last : range->first;
  int64_t steps;
  if (range->step->low < 0 && range->step->high > 0) return INFINITY;
  return checked_subtract(large->high, small->low, &steps) ? INFINITY : (double)steps + 1;
}

/* Prints the `for` of a range of few turns, and gives the name of the constant that says how often
   to unroll it, which is not known until its body has been printed. */
static const char *emit_fixed_head(struct emitter *emitter, const struct loop_range *range,
                                   const char *at) {
  const char *copies = emit_name(emitter, "copies");
  emit(emitter, "#pragma GCC unroll @", copies);
  emit(emitter, "for (value @ = $, left = $; left > 0; left--, @ += $)", at, range->first,
       term_number(emitter, (int64_t)range_most_turns(range)), at, range->step);
  return copies;
}

/* A long loop with a light body runs in chunks, so that one test serves to end it and to poll. */
static void emit_light_ending(struct emitter *emitter, const struct loop_range *range,
                              const char *at, struct term *chunk_end) {
  if (chunk_end) emit(emitter, "if (__builtin_expect(@ != $, 1)) continue;", at, chunk_end);
  emit(emitter, "if (@ == $) break;", at, range->last);
  if (chunk_end) {
    emit(emitter, "native_poll(host, turns += TURNS_PER_CHUNK, most_turns);");
    emit(emitter, "$ = native_chunk_end(@, $);", chunk_end, at, range->last);
  } else if (range_most_turns(range) > TURNS_PER_CHUNK) {
    emit_counted_poll(emitter);
  }
}

void emit_range_loop(struct emitter *emitter, const struct loop_range *range,
                     struct loop_body *body, const char *done) {
  assert(range->clause->kind == CLAUSE_RANGE);
  const char *at = emit_name(emitter, "at");
  double turns = range_most_turns(range);
  bool is_fixed = body->unrolls && term_is_constant(range->first) &&
                  term_is_constant(range->last) && turns >= 1 && turns <= MOST_UNROLLED_TURNS &&
                  emitter_uses(emitter, OPTIMISATION_UNROLL_MOVES);
  struct term *chunk_end = NULL;
  if (turns > TURNS_PER_CHUNK && term_is(range->step, 1))
    chunk_end = term_define(emitter, "native_chunk_end($, $)", range->first, range->last);
  struct prefilter prefilter = is_fixed ? (struct prefilter){0} : emit_prefilter(emitter, range);
  struct loop loop = loop_new(emitter, turns);
  size_t start = emitter->body.length;
  const char *copies = is_fixed ? emit_fixed_head(emitter, range, at) : NULL;
  if (!is_fixed) emit(emitter, "for (value @ = $;; @ += $)", at, range->first, at, range->step);
  loop_begin_turn(emitter, &loop);
  emit_skip(emitter, &prefilter, range, at);
  emit_range_variable(emitter, range, at);
  bool is_heavy = loop_end_turn(emitter, &loop, range->clause, body, done);
  if (is_heavy)
    emit(emitter, "if (@ == $) break;", at, range->last);
  else
    emit_light_ending(emitter, range, at, chunk_end);
  emit(emitter, "}");
  bool unrolls = !is_heavy && turns * (double)(emitter->body.length - start) < UNROLLED_BYTES;
  if (is_fixed)
    emit_to(emitter, &emitter->locals, "enum { @ = $ };", copies,
            term_number(emitter, unrolls ? (int64_t)turns : 1));
}

static void emit_range(struct emitter *emitter, const struct clause *clause, struct loop_body *body,
                       const char *done) {
  struct loop_range range = {.clause = clause, .first = emit_expr(emitter, clause->expr)};
  struct term *bound = emit_expr(emitter, clause->bound);
  range.step = emit_expr(emitter, clause->step);
  bool by_unit = term_is(range.step, 1) || term_is(range.step, -1);
  range.last = (by_unit ? emit_last_by_unit : emit_last_by_any)(emitter, clause, range.first, bound,
                                                                range.step, done);
  if (body->prepare) {
    struct term *span = emit_operator(emitter, EXPR_SUBTRACT, range.last, range.first);
    struct term *steps = emit_operator(emitter, EXPR_DIVIDE, span, range.step);
    body->prepare(emitter, body, emit_operator(emitter, EXPR_ADD, steps, term_number(emitter, 1)));
  }
  if (body->shorten) body->shorten(emitter, body, &range, done);
  if (body->replace && !clauses_loop(clause->next) && body->replace(emitter, body, &range, done))
    return;
  emit_range_loop(emitter, &range, body, done);
}

static struct term *emit_counter(struct emitter *emitter, const struct clause *clause,
                                 const char *name, struct term *length) {
  struct term *index = term_within(term_named(emitter, name), 0, INT64_MAX);
  assume_at_most(emitter, index, length, 1);
  if (clause->index_slot != NO_SLOT) emit_bind(emitter, clause->index_slot, index);
  return index;
}

static bool lists_characters(const struct expr *expr) {
  return is_primitive(expr, PRIMITIVE_TO_LIST) && expr->operands[0]->type->kind == TYPE_STRING;
}

/* A string's characters are spread strings of one code point, and take no memory. */
static void emit_list_loop(struct emitter *emitter, const struct clause *clause,
                           struct loop_body *body, const char *done) {
  bool characters = lists_characters(clause->expr);
  struct term *list = emit_expr(emitter, characters ? clause->expr->operands[0] : clause->expr);
  struct term *length = emit_length(emitter, list);
  if (list->count) emit_array(emitter, list);
  if (body->prepare) body->prepare(emitter, body, length);
  const char *at = emit_name(emitter, "at");
  struct loop loop = loop_new(emitter, (double)length->high);
  emit(emitter, "for (value @ = 0; @ < $; @++)", at, at, length, at);
  loop_begin_turn(emitter, &loop);
  struct term **item = term_array(emitter, 1);
  *item = emit_item(emitter, list, emit_counter(emitter, clause, at, length));
  emit_bind(emitter, clause->slot, characters ? term_spread(emitter, item, 1) : *item);
  loop_end_turn(emitter, &loop, clause, body, done);
  emit(emitter, "}");
}

/* The digits are in the C frame, where nothing but this loop can see them. */
static void emit_digit_loop(struct emitter *emitter, const struct clause *clause,
                            struct loop_body *body, const char *done) {
  struct term **operands = emit_operands(emitter, clause->expr);
  require_at_most(emitter, term_number(emitter, 0), operands[0], 0, BAIL);
  require_at_most(emitter, term_number(emitter, 2), operands[1], 0, BAIL);
  const char *digits = emit_name(emitter, "digits");
  const char *at = emit_name(emitter, "at");
  int64_t most = 1;
  for (int64_t rest = operands[0]->high; operands[1]->low > 1 && (rest /= operands[1]->low) > 0;)
    most++;
  emit(emitter, "value @[MOST_DIGITS];", digits);
  struct term *first =
      term_define(emitter, "native_digits(@, $, $)", digits, operands[0], operands[1]);
  struct term *length = term_within(term_define(emitter, "MOST_DIGITS - $", first), 1, most);
  if (body->prepare) body->prepare(emitter, body, length);
  struct loop loop = loop_new(emitter, (double)most);
  emit(emitter, "for (value @ = 0; @ < $; @++)", at, at, length, at);
  loop_begin_turn(emitter, &loop);
  struct term *digit =
      term_define(emitter, "@[$ + $]", digits, first, emit_counter(emitter, clause, at, length));
  emit_bind(emitter, clause->slot,
            term_within(digit, 0, operands[1]->high - (operands[1]->high > 0)));
  assume_at_most(emitter, digit, operands[0], 0);
  loop_end_turn(emitter, &loop, clause, body, done);
  emit(emitter, "}");
}

static void emit_set_loop(struct emitter *emitter, const struct clause *clause,
                          struct loop_body *body, const char *done) {
  struct term *set = emit_expr(emitter, clause->expr);
  struct term *size = term_is_constant(set) ? term_number(emitter, set_size(set->low))
                                            : term_define(emitter, "set_size($)", set);
  if (body->prepare) body->prepare(emitter, body, size);
  const char *at = emit_name(emitter, "at");
  const char *cursor = emit_name(emitter, "cursor");
  emit(emitter, "struct set_cursor @ = set_cursor_with($, (void *)$);", cursor, set,
       term_address(emitter, (const void *)&set_cells));
  struct loop loop = loop_new(emitter, (double)size->high);
  emit(emitter, "for (value @ = 0; @.rest; @++)", at, cursor, at);
  loop_begin_turn(emitter, &loop);
  emit_counter(emitter, clause, at, size);
  struct term *member = term_declare(emitter);
  member->loop = clause;
  member->set = set;
  member->member_bit = term_define(emitter, "@.rest & -@.rest", cursor, cursor);
  emit(emitter, "set_next(&@, &$);", cursor, member);
  if (set->declared) term_declare_type(member, type_element(set->declared));
  emit_bind(emitter, clause->slot, member);
  loop_end_turn(emitter, &loop, clause, body, done);
  emit(emitter, "}");
}

static void emit_loop(struct emitter *emitter, const struct clause *clause,
                      struct loop_body *body) {
  const char *done = emit_name(emitter, "done");
  struct block block = block_open(emitter);
  if (clause->kind == CLAUSE_RANGE)
    emit_range(emitter, clause, body, done);
  else if (clause->expr->type->kind == TYPE_SET)
    emit_set_loop(emitter, clause, body, done);
  else if (is_primitive(clause->expr, PRIMITIVE_DIGITS) &&
           emitter_uses(emitter, OPTIMISATION_INTRINSICS))
    emit_digit_loop(emitter, clause, body, done);
  else
    emit_list_loop(emitter, clause, body, done);
  block_close(emitter, block);
  emit_label(emitter, done);
}

void emit_clauses(struct emitter *emitter, const struct clause *clauses, struct loop_body *body) {
  const char *unbound = emit_name(emitter, "unbound");
  struct block block = block_open(emitter);
  emit_from(emitter, clauses, body, unbound, unbound);
  block_close(emitter, block);
  emit_label(emitter, unbound);
}

void emit_each(struct emitter *emitter, const struct clause *clauses, const struct expr *expr,
               struct consumer *consumer) {
  emit_clauses(emitter, clauses, &(struct loop_body){.consumer = consumer, .expr = expr});
}
