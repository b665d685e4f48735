/* Diagnostics as data, and the writing of them and of other text that cannot be trusted. */
#include "api/call.h"
#include "base/order.h"
#include "report/diagnostic.h"
#include "report/visible.h"

#include <string.h>

static struct gamec_place place_of(const struct source *source, uint32_t offset) {
  offset = (uint32_t)lesser(offset, source->length);
  struct location location = span_locate((struct span){source, offset, offset});
  return (struct gamec_place){location.line, location.column, offset};
}

struct gamec_diagnostic diagnostic_for_client(const struct diagnostic *diagnostic) {
  struct gamec_diagnostic shown = {
      .message = diagnostic->message, .hint = diagnostic->hint, .notes = diagnostic->notes};
  const struct source *source = diagnostic->span.source;
  if (!source) return shown;
  shown.file = source->name;
  shown.start = place_of(source, diagnostic->span.start);
  shown.end = place_of(source, diagnostic->span.end);
  shown.source = source->text;
  shown.source_length = source->length;
  return shown;
}

bool gamec_error(const struct gamec_workspace *workspace, size_t index,
                 struct gamec_diagnostic *error) {
  const struct diagnostic *found = workspace->failed ? &workspace->context.diagnostic : NULL;
  while (found && index--) found = found->next;
  if (found) *error = diagnostic_for_client(found);
  return found;
}

/* It may be the client's own, and so is cut to size as the library's are. */
bool gamec_write_diagnostic(const struct gamec_sink *sink, enum gamec_format format,
                            const struct gamec_diagnostic *diagnostic) {
  struct source source = {
      .name = diagnostic->file, .text = diagnostic->source, .length = diagnostic->source_length};
  struct span span = {&source, (uint32_t)diagnostic->start.offset,
                      (uint32_t)diagnostic->end.offset};
  struct context context;
  context_init(&context);
  struct diagnostic *shown =
      diagnose(&context, STATUS_ERROR, source.name && source.text ? span : NOWHERE, "%s",
               diagnostic->message);
  if (diagnostic->hint) diagnostic_hint(shown, "%s", diagnostic->hint);
  for (const char *note = diagnostic->notes; note && *note;) {
    size_t length = strcspn(note, "\n");
    diagnostic_note(shown, "%.*s", (int)length, note);
    note += length + (note[length] == '\n');
  }
  struct output output;
  output_to_client(&output, NULL, sink);
  (format == GAMEC_JSON ? report_diagnostic_json : report_diagnostic)(
      &output, diagnostic->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR, shown);
  return !output.error;
}

size_t gamec_write_escaped(const struct gamec_sink *sink, const char *text) {
  if (sink) {
    struct output output;
    output_to_client(&output, NULL, sink);
    output_visible(&output, text);
    output_flush(&output);
  }
  return visible_width(text, strlen(text));
}
