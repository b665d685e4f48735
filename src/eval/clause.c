/* Clauses. A loop releases the temporaries of each turn before the next. */
#include "eval/lints.h"

#include "value/arithmetic.h"
#include "value/sets/set.h"

/* One turn of a loop. False if the loop ends, with `flow` as its result. */
static inline bool turn(const struct step *step, struct frame *frame, struct consumer *consumer,
                        value element, enum flow *flow) {
  struct runtime *runtime = frame->machine->runtime;
  value *mark = runtime_mark(runtime);
  machine_step(frame->machine);
  frame->slots[step->slot] = element;
  enum flow inner = race_sample(frame) ? FLOW_DONE : proceed(step->next, frame, consumer);
  if (inner == FLOW_DONE)
    *flow = FLOW_DONE;
  else
    runtime_release(runtime, mark);
  return inner == FLOW_NEXT;
}

static enum flow leap_through(const struct step *step, struct frame *frame,
                              struct consumer *consumer, value first, value last, value stride) {
  enum flow flow = FLOW_NEXT;
  for (value at = first;; at += stride) {
    frame->slots[step->slot] = at;
    if (!consumer->advance(consumer, step->clause, frame, last)) return flow;
    at = frame->slots[step->slot];
    if (!turn(step, frame, consumer, at, &flow) || at == last) return flow;
  }
}

/* Fewer turns than this are quicker one at a time. */
enum { LEAST_BATCH = 6 };

static bool take_together(struct frame *frame, struct consumer *consumer, struct turns turns) {
  struct machine *machine = frame->machine;
  value *mark = runtime_mark(machine->runtime);
  machine_step(machine);
  bool taken = consumer->take_turns(consumer, frame, turns);
  if (taken) machine->steps += turns.count - 1;
  runtime_release(machine->runtime, mark);
  return taken;
}

static enum flow run_in_batches(const struct step *step, struct frame *frame,
                                struct consumer *consumer, struct turns turns, uint64_t steps) {
  enum flow flow = FLOW_NEXT;
  for (;; steps -= BATCH_TURNS) {
    turns.count = steps < BATCH_TURNS ? steps + 1 : BATCH_TURNS;
    for (size_t i = take_together(frame, consumer, turns) ? turns.count : 0; i < turns.count; i++)
      if (!turn(step, frame, consumer, range_member(turns.first, turns.stride, i), &flow))
        return flow;
    if (steps < BATCH_TURNS) return flow;
    turns.first = range_member(turns.first, turns.stride, BATCH_TURNS);
  }
}

/* Minutes of work, for the moves of just one state. */
#define TURN_LIMIT (UINT64_C(1) << 36)

static void refuse_unless_broken(const struct step *step, struct frame *frame, uint64_t steps) {
  for (const struct clause *clause = step->clause->next;
       clause && clause->kind != CLAUSE_RANGE && clause->kind != CLAUSE_EACH; clause = clause->next)
    if (clause->kind == CLAUSE_WHILE) return;
  frame->site = step->expr->expr;
  struct context *context = frame->machine->context;
  diagnostic_note(
      diagnose(context, STATUS_LIMIT, step->clause->span,
               "this state is too large to search: a loop over %.3g moves is past the "
               "size limit of 2 ** 36",
               (double)steps + 1),
      "end the loop early with 'while', or see from 'gamec explain' why no theorem applies");
  context_raise(context);
}

static enum flow run_range(const struct step *step, struct frame *frame,
                           struct consumer *consumer) {
  value first = evaluate(step->expr, frame);
  value bound = evaluate(step->bound, frame);
  value stride = evaluate(step->stride, frame);
  if (stride == 0) {
    frame->site = step->stride->expr;
    fail(frame->machine->context, NOWHERE, "a range cannot go 'by 0': its step must not be zero");
  }
  uint64_t steps;
  enum flow flow = FLOW_NEXT;
  if (!range_steps(first, bound, stride, step->clause->inclusive, &steps)) return flow;
  value last = range_member(first, stride, steps);
  if (consumer->advance) return leap_through(step, frame, consumer, first, last, stride);
  if (steps >= TURN_LIMIT && consumer->takes_all) refuse_unless_broken(step, frame, steps);
  if (step == consumer->batched && steps >= LEAST_BATCH)
    return run_in_batches(step, frame, consumer, (struct turns){first, stride, 0}, steps);
  for (value at = first; turn(step, frame, consumer, at, &flow) && at != last;) at += stride;
  return flow;
}

static inline void count_turn(const struct step *step, struct frame *frame, int64_t index) {
  if (step->clause->index_slot != NO_SLOT) frame->slots[step->clause->index_slot] = index;
}

static enum flow run_each_item(const struct step *step, struct frame *frame,
                               struct consumer *consumer) {
  const struct list *list = as_list(evaluate(step->expr, frame));
  if (step->clause->order) review_order(frame->machine, step->clause, from_pointer(list));
  enum flow flow = FLOW_NEXT;
  for (int64_t index = 0; index < list->length; index++) {
    count_turn(step, frame, index);
    if (!turn(step, frame, consumer, list->items[index], &flow)) break;
  }
  return flow;
}

static enum flow run_each_member(const struct step *step, struct frame *frame,
                                 struct consumer *consumer) {
  struct set_cursor cursor = set_cursor(evaluate(step->expr, frame));
  enum flow flow = FLOW_NEXT;
  value member;
  for (int64_t index = 0; set_next(&cursor, &member); index++) {
    count_turn(step, frame, index);
    if (!turn(step, frame, consumer, member, &flow)) break;
  }
  return flow;
}

static enum flow run_if(const struct step *step, struct frame *frame, struct consumer *consumer) {
  return evaluate(step->expr, frame) ? proceed(step->next, frame, consumer) : FLOW_NEXT;
}

static enum flow run_while(const struct step *step, struct frame *frame,
                           struct consumer *consumer) {
  return evaluate(step->expr, frame) ? proceed(step->next, frame, consumer) : FLOW_BREAK;
}

static enum flow run_bind(const struct step *step, struct frame *frame, struct consumer *consumer) {
  frame->slots[step->slot] = evaluate(step->expr, frame);
  return proceed(step->next, frame, consumer);
}

static struct step *compile_clause(struct machine *machine, const struct clause *clause) {
  struct step *step = ARENA_NEW(&machine->arena, struct step);
  step->clause = clause;
  step->slot = clause->slot;
  step->expr = compile_expr(machine, clause->expr);
  switch (clause->kind) {
  case CLAUSE_RANGE:
    step->run = run_range;
    step->bound = compile_expr(machine, clause->bound);
    step->stride = compile_expr(machine, clause->step);
    break;
  case CLAUSE_EACH:
    step->run = clause->expr->type->kind == TYPE_SET ? run_each_member : run_each_item;
    break;
  case CLAUSE_IF: step->run = run_if; break;
  case CLAUSE_WHILE: step->run = run_while; break;
  case CLAUSE_BIND: step->run = run_bind; break;
  }
  return step;
}

const struct step *compile_clauses(struct machine *machine, const struct clause *clauses) {
  const struct step *first = NULL;
  const struct step **link = &first;
  for (const struct clause *clause = clauses; clause; clause = clause->next) {
    struct step *step = compile_clause(machine, clause);
    *link = step;
    link = &step->next;
  }
  return first;
}

static enum flow take_first(struct consumer *consumer, struct frame *frame) {
  (void)consumer;
  (void)frame;
  return FLOW_DONE;
}

bool bind_first(const struct step *steps, struct frame *frame) {
  struct consumer consumer = {.take = take_first};
  return !steps || proceed(steps, frame, &consumer) == FLOW_DONE;
}
