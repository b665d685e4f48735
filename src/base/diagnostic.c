/* Filling in the context's diagnostic, without allocating. */
#include "base/context.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char ELLIPSIS[] = "...";

PRINTF_LIKE(3, 0)
static void format_within(char *buffer, size_t size, const char *format, va_list arguments) {
  if (vsnprintf(buffer, size, format, arguments) < (int)size) return;
  memcpy(buffer + utf8_boundary(buffer, size - sizeof ELLIPSIS), ELLIPSIS, sizeof ELLIPSIS);
}

/* The arguments may point into the diagnostic that is being replaced. */
PRINTF_LIKE(4, 0)
static void begin(struct diagnostic *diagnostic, enum status status, struct span span,
                  const char *format, va_list arguments) {
  char message[sizeof diagnostic->message];
  format_within(message, sizeof message, format, arguments);
  memcpy(diagnostic->message, message, strlen(message) + 1);
  diagnostic->status = status;
  diagnostic->span = span;
  diagnostic->next = NULL;
  diagnostic->hint[0] = diagnostic->notes[0] = '\0';
}

struct diagnostic *diagnose(struct context *context, enum status status, struct span span,
                            const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  begin(&context->diagnostic, status, span, format, arguments);
  va_end(arguments);
  return &context->diagnostic;
}

void fail(struct context *context, struct span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  begin(&context->diagnostic, STATUS_ERROR, span, format, arguments);
  va_end(arguments);
  context_raise(context);
}

void fail_limit(struct context *context, struct span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  begin(&context->diagnostic, STATUS_LIMIT, span, format, arguments);
  va_end(arguments);
  context_raise(context);
}

void fail_hinting(struct context *context, struct span span, const char *hint, const char *format,
                  ...) {
  va_list arguments;
  va_start(arguments, format);
  begin(&context->diagnostic, STATUS_ERROR, span, format, arguments);
  va_end(arguments);
  diagnostic_hint(&context->diagnostic, "%s", hint);
  context_raise(context);
}

void context_warn(struct context *context, struct span span, const char *format, ...) {
  if (!context->on_warning) return;
  struct diagnostic warning;
  va_list arguments;
  va_start(arguments, format);
  begin(&warning, STATUS_OK, span, format, arguments);
  va_end(arguments);
  context->on_warning(context->listener, &warning);
}

void diagnostic_hint(struct diagnostic *diagnostic, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  format_within(diagnostic->hint, sizeof diagnostic->hint, format, arguments);
  va_end(arguments);
}

void diagnostic_note(struct diagnostic *diagnostic, const char *format, ...) {
  char *note = diagnostic->notes + strlen(diagnostic->notes);
  size_t room = sizeof diagnostic->notes - (size_t)(note - diagnostic->notes) - 1;
  if (room <= sizeof ELLIPSIS) return;
  va_list arguments;
  va_start(arguments, format);
  format_within(note, room, format, arguments);
  va_end(arguments);
  memcpy(note + strlen(note), "\n", sizeof "\n");
}
