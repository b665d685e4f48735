/* What --stats and --show-c say of each unit. */
#include "engine/compile/native_state.h"
#include "lang/print.h"

#include <string.h>

static void describe_subject(struct subject subject, struct text *text) {
  if (!subject.fold)
    text_append(text, subject.definition->header.name);
  else if (subject.fold->span.source)
    text_format(text, "the loop at line %zu", span_locate(subject.fold->span).line);
  else
    text_append(text, "a loop");
  if (subject.length) text_format(text, ", on lists of %zu", subject.length);
}

static void describe_unit(const struct unit *unit, struct text *text) {
  static const struct unit none;
  const struct unit *fusion = unit->fusion ? unit->fusion : &none;
  const char *failure = unit->failure ? unit->failure : fusion->failure;
  if (!unit->build && !fusion->build && !failure) return;
  describe_subject(unit->subject, text);
  if (unit->loaded || fusion->loaded)
    text_format(text, ": native code%s%s\n", fusion->loaded ? ", with moves and mex fused" : "",
                unit->bails || fusion->bails ? ", which left some work to the evaluator" : "");
  else
    text_format(text, ": no native code, as %s\n",
                failure ? failure : "it was done before the C compiler");
  if (!failure || !(unit->loaded || fusion->loaded)) return;
  describe_subject(unit->subject, text);
  text_format(text, ": a part has no native code, as %s\n", failure);
}

/* The emitter prints flat lines, so they are indented here by their braces. */
static void describe_code(const struct unit *unit, struct text *text) {
  int depth = 0;
  if (unit && unit->code && unit->subject.optimised) print_rules(text, unit->subject.optimised);
  for (const char *line = unit && unit->code ? unit->code : ""; *line;) {
    size_t length = strcspn(line, "\n") + 1;
    text_format(text, "%*s%.*s", 2 * (depth - (*line == '}')), "", (int)length, line);
    for (; length; length--, line++) depth += (*line == '{') - (*line == '}');
  }
}

void native_describe_work(struct native *native, struct text *text) {
  size_t start = text->length;
  for (const struct unit *unit = native->units; unit; unit = unit->next) {
    if (unit->subject.is_fused) continue;
    describe_unit(unit, text);
    describe_code(unit, text);
    describe_code(unit->fusion, text);
  }
  if (text->length == start) text_append(text, "no native code, as no rule or loop ran for long\n");
}
