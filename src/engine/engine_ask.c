/* The built-in functions that call the solver. */
#include "engine/engine_state.h"

#include "value/position.h"
#include "value/print.h"

enum { SHOWN_BYTES = 300 };

static int64_t finite_nimber(struct engine *engine, value position) {
  static const char *const reasons[] = {
      [ENDING_CALM] = "finite value, as play can go on for ever",
      [ENDING_LOONY] = "value, as a move to a 'stop all' wins whatever is beside it",
      [ENDING_OVER] = "value, as 'stop all' has ended play whatever is beside it"};
  struct loopy_value found = engine_value(engine, position);
  if (found.finite) return found.nimber;
  struct text text = {.context = engine->context};
  struct cleanup cleanup;
  cleanup_push(engine->context, &cleanup, text_free, &text);
  value_print_brief(&text, &type_position, position, SHOWN_BYTES);
  fail(engine->context, NOWHERE, "%s has no %s: ask for its outcome() instead", text_string(&text),
       reasons[found.ending]);
}

static value outcome_string(struct engine *engine, value position) {
  return string_from_utf8(engine->runtime, outcome_letter(engine_outcome(engine, position, false)),
                          1);
}

static value genus_string(struct engine *engine, struct conventions *conventions, struct sum sum) {
  struct text text = {.context = engine->context};
  struct cleanup cleanup;
  cleanup_push(engine->context, &cleanup, text_free, &text);
  conventions_genus(conventions, sum, &text);
  value genus = string_from_utf8(engine->runtime, text.bytes, text.length);
  cleanup_finish(engine->context);
  return genus;
}

static value ask_conventions(struct engine *engine, enum question question, value position) {
  struct sum sum = engine_sum(engine, position);
  struct conventions_scope scope;
  struct conventions *conventions = engine_open_conventions(engine, &scope);
  value answer;
  if (question == QUESTION_GENUS)
    answer = genus_string(engine, conventions, sum);
  else if (question == QUESTION_MISERE_SG)
    answer = conventions_misere_nimber(conventions, sum);
  else
    answer = conventions_remoteness(conventions, sum);
  cleanup_finish(engine->context);
  return answer;
}

struct classifying {
  struct engine *engine;
  struct state state;
  struct classification *result;
  bool found;
};

static void classify(void *data) {
  struct classifying *job = data;
  struct classification *result = job->result;
  struct conventions_scope scope;
  job->found = conventions_classify(engine_open_conventions(job->engine, &scope), job->state,
                                    &result->allowance, &result->genus, &result->tame);
  cleanup_finish(job->engine->context);
}

bool engine_classify(struct engine *engine, value position, struct classification *result) {
  struct state state = machine_state(engine->machine, as_component(as_list(position)->items[0]));
  struct classifying job = {engine, state, result, false};
  struct checkpoint checkpoint = runtime_checkpoint(engine->runtime);
  text_truncate(&result->genus, 0);
  enum status status = context_try(engine->context, classify, &job);
  if (status == STATUS_OK) return job.found;
  bool late = atomic_load(&engine->context->requests) & REQUEST_TIMEOUT;
  if (status != STATUS_LIMIT || late) context_raise(engine->context);
  runtime_restore(engine->runtime, checkpoint);
  return false;
}

struct collection {
  struct engine *engine;
  value position, no_label;
  bool wants_labels;
  struct builder builder;
};

static bool collect(void *data, size_t component, const struct move *move) {
  struct collection *collection = data;
  struct runtime *runtime = collection->engine->runtime;
  value change[MOVE_FIELDS] = {[MOVE_COMPONENT] = (value)component,
                               [MOVE_TARGET] = move->target,
                               [MOVE_WHOLE] = collection->position};
  if (!collection->wants_labels ||
      !move_label(collection->engine->machine, move, &change[MOVE_LABEL]))
    change[MOVE_LABEL] = collection->no_label;
  builder_push(runtime, &collection->builder, type_element(&type_changes),
               list_of(runtime, change, MOVE_FIELDS));
  return true;
}

static value list_moves(struct engine *engine, enum question question, value position) {
  value no_label = from_pointer(list_new(engine->runtime, 0));
  struct collection collection = {engine, position, no_label, question == QUESTION_MOVES,
                                  builder_start(engine->runtime)};
  if (question == QUESTION_WINNING_MOVES)
    engine_visit_winning_moves(engine, position, false, ORDER_OF_RULES, collect, &collection);
  else
    engine_visit_all_moves(engine, position, collect, &collection);
  return builder_finish_list(engine->runtime, &collection.builder, type_element(&type_changes));
}

value engine_ask(struct engine *engine, enum question question, value position) {
  switch (question) {
  case QUESTION_SG: return finite_nimber(engine, position);
  case QUESTION_OUTCOME: return outcome_string(engine, position);
  case QUESTION_WINS: return engine_outcome(engine, position, false) == OUTCOME_N;
  case QUESTION_MISERE_WINS: return engine_outcome(engine, position, true) == OUTCOME_N;
  case QUESTION_MISERE_SG:
  case QUESTION_GENUS:
  case QUESTION_REMOTENESS: return ask_conventions(engine, question, position);
  default: return list_moves(engine, question, position);
  }
}
