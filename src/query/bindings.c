#include "query/bindings.h"

#include "base/text.h"
#include "value/position.h"
#include "value/print.h"

#include <string.h>

struct walk {
  struct machine *machine;
  const struct query *query;
  value *slots, *values;
  bool (*visit)(void *data, struct binding binding);
  void *data;
  struct progress *progress;
  uint64_t count;
};

static const char UNIT[] = "bindings";

static bool take_binding(void *data) {
  struct walk *walk = data;
  /* A solver's own count says more, where there is one. */
  if (walk->count && (!walk->progress->unit || walk->progress->unit == UNIT))
    *walk->progress = (struct progress){UNIT, walk->count, 0};
  walk->count++;
  for (size_t at = 0; at < walk->query->count; at++)
    walk->values[at] = machine_evaluate(walk->machine, walk->query->exprs[at], walk->slots);
  return walk->visit(walk->data, (struct binding){walk->slots, walk->values});
}

uint64_t bindings_visit(struct engine *engine, const struct query *query,
                        bool (*visit)(void *data, struct binding binding), void *data) {
  struct runtime *runtime = engine_runtime(engine);
  value *mark = runtime_mark(runtime);
  value *slots = runtime_scratch(runtime, query->slot_count + query->count, sizeof *slots);
  memset(slots, 0, query->slot_count * sizeof *slots);
  struct walk walk = {engine_machine(engine),      query, slots,
                      slots + query->slot_count,   visit, data,
                      &runtime->context->progress, 0};
  uint64_t cases = 0;
  if (query->kind == QUERY_ASSERT)
    cases = machine_for_each_case(walk.machine, query, slots, take_binding, &walk);
  else
    machine_for_each(walk.machine, query->clauses, query->exprs[0], slots, take_binding, &walk);
  *walk.progress = (struct progress){0};
  runtime_release(runtime, mark);
  return cases ? cases : walk.count;
}

struct counter {
  size_t count, most;
};

static bool count_binding(void *data) {
  struct counter *counter = data;
  return ++counter->count <= counter->most;
}

size_t bindings_count(struct engine *engine, const struct query *query, size_t most) {
  struct runtime *runtime = engine_runtime(engine);
  value *mark = runtime_mark(runtime);
  value *slots = runtime_scratch(runtime, query->slot_count, sizeof *slots);
  memset(slots, 0, query->slot_count * sizeof *slots);
  struct counter counter = {0, most};
  machine_for_each(engine_machine(engine), query->clauses, query->exprs[0], slots, count_binding,
                   &counter);
  runtime_release(runtime, mark);
  return counter.count;
}

const char *spell_span(struct arena *arena, struct span span) {
  const char *text = span.source->text;
  char *spelling = arena_allocate(arena, span.end - span.start + 1, 1);
  size_t length = 0;
  bool quoted = false;
  for (size_t at = span.start; at < span.end; at++) {
    if (!quoted && text[at] == '#') {
      while (at + 1 < span.end && text[at + 1] != '\n') at++;
    } else if (!quoted && is_blank(text[at])) {
      if (length && spelling[length - 1] != ' ') spelling[length++] = ' ';
    } else {
      quoted ^= text[at] == '"';
      if (text[at] == '\\' && at + 1 < span.end) spelling[length++] = text[at++];
      spelling[length++] = text[at];
    }
  }
  return spelling;
}

const char *spell_value(struct arena *arena, const struct type *type, value word) {
  struct text text = {.context = arena->context};
  struct cleanup cleanup;
  cleanup_push(arena->context, &cleanup, text_free, &text);
  value_print(&text, type, word);
  const char *spelling = arena_string(arena, text_string(&text), text.length);
  cleanup_finish(arena->context);
  return spelling;
}

value position_part(struct runtime *runtime, value position, size_t index) {
  return position_of(runtime, as_component(as_list(position)->items[index]));
}
