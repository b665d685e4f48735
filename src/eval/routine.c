#include "eval/routine.h"

#include "value/compare.h"
#include "value/keys/key.h"
#include "value/print.h"

enum { CALL_DEPTH_LIMIT = 1000000, SHOWN_BYTES = 200 };

struct routine *routine_of(struct machine *machine, const struct definition *definition) {
  struct routine *routine = map_get_pointer(&machine->routines, definition);
  if (routine) return routine;
  routine = ARENA_NEW(&machine->arena, struct routine);
  routine->definition = routine->spot.function = definition;
  map_put_pointer(machine->context, &machine->routines, definition, routine);
  return routine;
}

void routine_free(struct machine *machine, struct routine *routine) {
  key_codec_free(routine->codec);
  map_free(machine->context, &routine->memo);
  VECTOR_FREE(machine->context, routine->results);
}

static void compile_routine(struct machine *machine, struct routine *routine) {
  const struct definition *definition = routine->definition;
  const struct game_header *header = &definition->header;
  const struct statement **link = &routine->body;
  for (const struct rule *rule = definition->rules; rule; rule = rule->next) {
    struct statement *statement = ARENA_NEW(&machine->arena, struct statement);
    statement->steps = compile_clauses(machine, rule->clauses);
    statement->result = compile_expr(machine, rule->target);
    *link = statement;
    link = &statement->next;
  }
  for (size_t i = 0; i < header->parameter_count; i++)
    routine->checks_arguments |= type_holds_natural(header->parameter_types[i]);
  routine->checks_result = type_holds_natural(definition->result);
  if (definition->recursive)
    routine->codec =
        key_codec_new(machine->runtime, header->parameter_types, header->parameter_count);
  routine->compiled = true;
}

/* `parameter` is NULL for the result. */
static void check_natural(struct machine *machine, const struct definition *function,
                          const char *parameter, const struct type *type, value word) {
  if (value_is_natural(type, word)) return;
  struct text text = {.context = machine->context};
  struct cleanup cleanup;
  cleanup_push(machine->context, &cleanup, text_free, &text);
  if (parameter)
    text_format(&text, "the parameter '%s' of '%s' is a ", parameter, function->header.name);
  else
    text_format(&text, "the result of '%s' is a ", function->header.name);
  type_describe(&text, type);
  text_append(&text, ", which cannot be negative, but it got ");
  value_print_brief(&text, type, word, SHOWN_BYTES);
  fail(machine->context, NOWHERE, "%s", text_string(&text));
}

static void check_arguments(struct machine *machine, const struct definition *function,
                            const value *arguments) {
  for (size_t i = 0; i < function->header.parameter_count; i++)
    check_natural(machine, function, function->parameter_names[i],
                  function->header.parameter_types[i], arguments[i]);
}

static value run_statements(const struct routine *routine, struct frame *frame) {
  const struct definition *definition = routine->definition;
  for (const struct statement *statement = routine->body; statement; statement = statement->next) {
    bool bound = bind_first(statement->steps, frame);
    if (frame->race && frame->race->lost) return frame->race->result;
    if (!bound || !statement->result) continue;
    value result = evaluate(statement->result, frame);
    frame->site = statement->result->expr;
    if (routine->checks_result)
      check_natural(frame->machine, definition, NULL, definition->result, result);
    return result;
  }
  frame->site = NULL;
  fail(frame->machine->context, definition->span, "'%s' ran off its end: no 'return' had a binding",
       definition->header.name);
}

/* A function that is not recursive gets no heat from its calls, as native code has it inlined. */
static value run_race(struct routine *routine, struct frame *frame) {
  if (routine->definition->kind == DEFINITION_CONSTANT) return run_statements(routine, frame);
  struct race race = {.spot = &routine->spot};
  frame->race = &race;
  bool lost = (routine->codec && race_sample(frame)) || race_offer(frame);
  value result = lost ? race.result : run_statements(routine, frame);
  frame->race = NULL;
  return result;
}

static value run_body(struct machine *machine, struct routine *routine, value *slots) {
  if (machine->call_depth >= CALL_DEPTH_LIMIT)
    fail_limit(machine->context, NOWHERE,
               "the limit on the depth of recursion, %d calls, was reached in '%s'",
               CALL_DEPTH_LIMIT, routine->definition->header.name);
  context_check_stack(machine->context);
  machine_step(machine);
  struct frame frame;
  frame_open(&frame, machine, routine->definition, slots);
  machine->call_depth++;
  value result = run_race(routine, &frame);
  machine->call_depth--;
  frame_close(&frame);
  return result;
}

static value run_memoised(struct machine *machine, struct routine *routine, value *slots) {
  uint64_t key = key_pack(routine->codec, slots);
  uint64_t place = map_get(&routine->memo, key);
  if (place) return routine->results.items[place - 1];
  value result = run_body(machine, routine, slots);
  result = value_keep(machine->runtime, routine->definition->result, result);
  VECTOR_PUSH(machine->context, routine->results, result);
  map_put(machine->context, &routine->memo, key, routine->results.count);
  return result;
}

value routine_call(struct machine *machine, struct routine *routine, value *slots) {
  if (!routine->compiled) compile_routine(machine, routine);
  if (routine->checks_arguments) check_arguments(machine, routine->definition, slots);
  value result =
      routine->codec ? run_memoised(machine, routine, slots) : run_body(machine, routine, slots);
  if (routine->codec || type_is_scalar(routine->definition->result))
    runtime_release(machine->runtime, slots);
  return result;
}

value routine_force(struct machine *machine, struct routine *constant) {
  if (constant->known) return constant->constant;
  struct checkpoint start = runtime_checkpoint(machine->runtime);
  value *slots = machine_words(machine, constant->definition->slot_count);
  value result = routine_call(machine, constant, slots);
  constant->constant = value_keep(machine->runtime, constant->definition->result, result);
  constant->known = true;
  runtime_restore(machine->runtime, start);
  return constant->constant;
}
