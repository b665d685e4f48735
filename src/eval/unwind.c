#include "eval/unwind.h"

#include "value/print.h"

#include <string.h>

enum { VALUE_BYTES = 120, BINDINGS_SHOWN = 12, CALLS_SHOWN = 4 };

/* To go through a million frames, or guards, would hold up Ctrl-C. */
enum { FRAMES_TRACED = 1 << 14 };

struct trace {
  const struct guard *guard;
  struct diagnostic diagnostic;
  struct text text;
};

/* An error inside the bundled library is shown at the user's line that led to it. */
static bool is_placed(const struct diagnostic *diagnostic) {
  return diagnostic->span.source && !diagnostic->span.source->bundled;
}

static void place_at(struct diagnostic *diagnostic, struct span span) {
  const struct source *source = diagnostic->span.source;
  if (span.source && (!source || (source->bundled && !span.source->bundled)))
    diagnostic->span = span;
}

static void describe_call(struct text *text, const struct frame *frame) {
  const struct definition *definition = frame->definition;
  static const char *const openings[] = {[DEFINITION_CONSTANT] = "in the constant",
                                         [DEFINITION_FUNCTION] = "in the call",
                                         [DEFINITION_GAME] = "in the state"};
  text_format(text, "%s %s", openings[definition->kind], definition->header.name);
  if (definition->kind == DEFINITION_CONSTANT) return;
  text_append(text, "(");
  for (size_t i = 0; i < definition->header.parameter_count; i++) {
    if (i) text_append(text, ", ");
    value_print_brief(text, definition->header.parameter_types[i], frame->slots[i], VALUE_BYTES);
  }
  text_append(text, ")");
}

static bool is_hidden(const struct variable *variable, const struct variable *const *inner,
                      size_t count) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(inner[i]->name, variable->name) == 0) return true;
  return false;
}

static void describe_bindings(struct text *text, const struct frame *frame) {
  const struct variable *shown[BINDINGS_SHOWN];
  size_t count = 0;
  for (const struct variable *variable = frame->site->scope; variable && count < BINDINGS_SHOWN;
       variable = variable->outer)
    if (!is_hidden(variable, shown, count)) shown[count++] = variable;
  if (count) text_append(text, text->length ? ", with " : "with ");
  while (count--) {
    text_format(text, "%s = ", shown[count]->name);
    value_print_brief(text, shown[count]->type, frame->slots[shown[count]->slot], VALUE_BYTES);
    if (count) text_append(text, ", ");
  }
}

/* A limit can strike between sites, when the innermost frame's bindings may be gone. */
static bool has_live_site(const struct trace *trace, const struct frame *frame) {
  return frame->site &&
         (trace->diagnostic.status <= STATUS_ERROR || frame != frame->machine->frame);
}

static void note_frame(struct trace *trace, const struct frame *frame) {
  text_truncate(&trace->text, 0);
  if (frame->definition) describe_call(&trace->text, frame);
  if (has_live_site(trace, frame)) describe_bindings(&trace->text, frame);
  /* A query's expression has a frame of its own inside that of its clauses; say nothing twice. */
  if (!strstr(trace->diagnostic.notes, text_string(&trace->text)))
    diagnostic_note(&trace->diagnostic, "%s", text_string(&trace->text));
}

static void note_frames(void *data) {
  struct trace *trace = data;
  size_t calls = 0, traced = 0;
  for (const struct frame *frame = trace->guard->machine->frame;
       frame != trace->guard->frame && traced++ < FRAMES_TRACED; frame = frame->caller)
    if (!frame->definition || frame->definition->kind == DEFINITION_GAME || calls++ < CALLS_SHOWN)
      note_frame(trace, frame);
}

/* Printing values can itself fail. That costs some notes, and never the diagnostic. */
static void annotate(const struct guard *guard) {
  struct context *context = guard->machine->context;
  struct trace trace = {guard, context->diagnostic, {.context = context}};
  for (const struct frame *frame = guard->machine->frame;
       frame != guard->frame && !is_placed(&trace.diagnostic); frame = frame->caller) {
    if (frame->site) place_at(&trace.diagnostic, frame->site->span);
    if (frame->definition) place_at(&trace.diagnostic, frame->definition->span);
  }
  context_try(context, note_frames, &trace);
  text_free(&trace.text);
  context->diagnostic = trace.diagnostic;
}

void guard_unwind(void *guard) {
  const struct guard *passed = guard;
  struct machine *machine = passed->machine;
  const struct diagnostic *diagnostic = &machine->context->diagnostic;
  bool is_told = passed->call_depth > FRAMES_TRACED && is_placed(diagnostic) &&
                 strstr(diagnostic->notes, "in the call");
  if (!machine->step_limit && !is_told) annotate(passed);
  machine->frame = passed->frame;
  machine->call_depth = passed->call_depth;
  runtime_restore(machine->runtime, passed->checkpoint);
}
