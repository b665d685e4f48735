/* The ways into the evaluator. */
#include "eval/game.h"
#include "eval/routine.h"
#include "eval/unwind.h"
#include "solve/ending.h"
#include "solve/store/store.h"

/* What an attempt may allocate, since one step can build a large collection. */
enum { ATTEMPT_BYTES = 64 << 20, ATTEMPT_BYTES_PER_STEP = 32 };

struct machine *machine_new(struct runtime *runtime, struct machine_hooks hooks) {
  struct machine *machine = memory_allocate(runtime->context, 1, sizeof *machine);
  machine->runtime = runtime;
  machine->context = machine->arena.context = runtime->context;
  machine->hooks = hooks;
  if (!hooks.overtake) machine->hooks.hot_steps = UINT64_MAX;
  return machine;
}

static void *item_at(const struct map *map, size_t at) {
  return (void *)(uintptr_t)map->entries[at].item;
}

void machine_free(struct machine *machine) {
  if (!machine) return;
  struct context *context = machine->context;
  for (size_t at = 0; at < machine->routines.capacity; at++)
    if (item_at(&machine->routines, at)) routine_free(machine, item_at(&machine->routines, at));
  for (size_t at = 0; at < machine->games.capacity; at++)
    if (item_at(&machine->games, at)) game_code_free(machine, item_at(&machine->games, at));
  for (size_t i = 0; i < machine->instances.count; i++) {
    store_free(context, &machine->instances.items[i]->ruleset);
    ending_release(&machine->instances.items[i]->ruleset);
  }
  VECTOR_FREE(context, machine->instances);
  map_free(context, &machine->entries);
  map_free(context, &machine->routines);
  map_free(context, &machine->games);
  map_free(context, &machine->reviewed);
  arena_free(&machine->arena);
  memory_free(context, machine);
}

struct runtime *machine_runtime(const struct machine *machine) {
  return machine->runtime;
}

value machine_evaluate(struct machine *machine, const struct expr *expr, value *slots) {
  struct guard guard;
  struct frame frame;
  guard_enter(&guard, machine);
  frame_open(&frame, machine, NULL, slots);
  value result = evaluate(entry_node(machine, expr), &frame);
  frame_close(&frame);
  guard_leave(&guard);
  return result;
}

struct visit {
  struct consumer consumer;
  const struct expr *site;
  bool (*visit)(void *data);
  void *data;
};

static enum flow take_binding(struct consumer *consumer, struct frame *frame) {
  struct visit *visit = (struct visit *)consumer;
  frame->site = visit->site;
  return visit->visit(visit->data) ? FLOW_NEXT : FLOW_DONE;
}

static const struct step *entry_steps(struct machine *machine, const struct clause *clauses) {
  const struct step *steps = map_get_pointer(&machine->entries, clauses);
  if (steps || !clauses) return steps;
  steps = compile_clauses(machine, clauses);
  map_put_pointer(machine->context, &machine->entries, clauses, steps);
  return steps;
}

/* `race` may be NULL. */
static void visit_bindings(struct machine *machine, const struct clause *clauses, value *slots,
                           struct visit visit, struct race *race) {
  struct guard guard;
  struct frame frame;
  guard_enter(&guard, machine);
  frame_open(&frame, machine, NULL, slots);
  frame.race = race;
  const struct step *steps = entry_steps(machine, clauses);
  if (!race || !race_offer(&frame)) proceed(steps, &frame, &visit.consumer);
  frame_close(&frame);
  guard_leave_clean(&guard);
}

void machine_for_each(struct machine *machine, const struct clause *clauses,
                      const struct expr *site, value *slots, bool (*visit)(void *data),
                      void *data) {
  visit_bindings(machine, clauses, slots, (struct visit){{.take = take_binding}, site, visit, data},
                 NULL);
}

/* sum(1 / int(CONDITION) CLAUSES), which counts an assertion's cases and fails at a false one. */
struct case_count {
  struct hot_spot spot;
  struct expr one, quotient, sum;
  const struct expr *operands[3];
};

static struct hot_spot *count_cases(struct machine *machine, const struct query *assertion) {
  struct case_count *count = ARENA_NEW(&machine->arena, struct case_count);
  *count = (struct case_count){
      .spot = {.fold = &count->sum},
      .one = {.kind = EXPR_LITERAL, .type = &type_int, .literal = 1},
      .quotient = {.kind = EXPR_DIVIDE, .type = &type_int, .count = 2, .operands = count->operands},
      .sum = {.kind = EXPR_FOLD,
              .type = &type_int,
              .span = assertion->span,
              .count = 1,
              .operands = count->operands + 2,
              .fold = {FOLD_SUM, assertion->clauses}},
      .operands = {&count->one, assertion->exprs[0], &count->quotient}};
  return &count->spot;
}

uint64_t machine_for_each_case(struct machine *machine, const struct query *assertion, value *slots,
                               bool (*visit)(void *data), void *data) {
  struct race race = {.spot = assertion->clauses ? count_cases(machine, assertion) : NULL};
  visit_bindings(machine, assertion->clauses, slots,
                 (struct visit){{.take = take_binding}, assertion->exprs[0], visit, data},
                 race.spot ? &race : NULL);
  return race.lost ? (uint64_t)race.result : 0;
}

value machine_constant(struct machine *machine, const struct definition *constant) {
  struct guard guard;
  guard_enter(&guard, machine);
  value result = routine_force(machine, routine_of(machine, constant));
  guard_leave(&guard);
  return result;
}

bool machine_knows(struct machine *machine, const struct definition *constant) {
  return routine_of(machine, constant)->known;
}

uint64_t machine_steps(const struct machine *machine) { return machine->steps; }

bool machine_is_attempting(const struct machine *machine) { return machine->step_limit != 0; }

value machine_call(struct machine *machine, const struct definition *function,
                   const value *arguments) {
  struct guard guard;
  guard_enter(&guard, machine);
  value *slots = machine_words(machine, function->slot_count);
  for (size_t i = 0; i < function->header.parameter_count; i++) slots[i] = arguments[i];
  value result = routine_call(machine, routine_of(machine, function), slots);
  guard_leave(&guard);
  return result;
}

void machine_give_up(struct machine *machine) {
  fail_limit(machine->context, NOWHERE, "the planner's budget is spent");
}

static void refuse_input(void *data, struct text *text) {
  (void)text;
  machine_give_up(data);
}

static size_t attempt_memory_limit(const struct context *context, uint64_t steps) {
  double bytes = ATTEMPT_BYTES + ATTEMPT_BYTES_PER_STEP * (double)steps;
  if (bytes >= (double)memory_available(context)) return context->memory_limit;
  return context->memory_used + (size_t)bytes;
}

bool machine_attempt(struct machine *machine, uint64_t steps, void (*body)(void *data),
                     void *data) {
  struct context *context = machine->context;
  struct runtime *runtime = machine->runtime;
  struct runtime before = *runtime;
  struct checkpoint checkpoint = runtime_checkpoint(runtime);
  size_t memory_limit = context->memory_limit;
  uint64_t step_limit = machine->step_limit;

  machine->step_limit = machine->steps + (steps < INT64_MAX ? steps : INT64_MAX) + 1;
  context->memory_limit = attempt_memory_limit(context, steps);
  runtime->read_input = refuse_input;
  runtime->input_data = machine;
  enum status status = context_try(context, body, data);
  runtime->read_input = before.read_input;
  runtime->input_data = before.input_data;
  context->memory_limit = memory_limit;
  machine->step_limit = step_limit;

  if (status != STATUS_OK) runtime_restore(runtime, checkpoint);
  context_poll(context);
  return status == STATUS_OK;
}
