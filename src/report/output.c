#include "report/output.h"

#include "base/order.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void output_to_sink(struct output *output, struct context *context, output_sink *sink, void *data,
                    const char *name) {
  memset(output, 0, offsetof(struct output, buffer));
  output->context = context;
  output->name = name;
  output->sink = sink;
  output->data = data;
  output->descriptor = -1;
  output->width = SIZE_MAX;
}

/* A reader that has stalled must not outlast a stop request, and no signal would end a blocked
   write. So each is no larger than what a pipe that is ready has room for. */
static int write_file(void *data, const char *bytes, size_t length) {
  enum { PATIENCE_MILLISECONDS = 500, PIPE_ROOM = 4096 };
  const struct output *output = data;
  while (length) {
    if (!file_is_writable_within(output->descriptor, PATIENCE_MILLISECONDS)) {
      if (atomic_load(&output->context->requests) & (REQUEST_INTERRUPT | REQUEST_TIMEOUT))
        return EINTR;
      continue;
    }
    ptrdiff_t written = file_write(output->descriptor, bytes, lesser(length, PIPE_ROOM));
    if (written >= 0)
      bytes += written, length -= (size_t)written;
    else if (errno != EINTR && errno != EAGAIN)
      return errno;
  }
  return 0;
}

void output_to_file(struct output *output, struct context *context, int descriptor,
                    const char *name) {
  assert(context);
  output_to_sink(output, context, write_file, output, name);
  output->descriptor = descriptor;
}

void output_flush(struct output *output) {
  size_t length = output->used;
  output->used = 0;
  if (!length || output->error) return;
  output->line_open = output->buffer[length - 1] != '\n';
  output->error = output->sink(output->data, output->buffer, length);
  if (!output->error || !output->context) return;
  if (output->error == EINTR) context_poll(output->context);
  fail(output->context, NOWHERE, "cannot write to %s: %s", output->name, strerror(output->error));
}

void output_bytes(struct output *output, const char *bytes, size_t length) {
  while (length) {
    if (output->used == OUTPUT_BUFFER_SIZE) output_flush(output);
    size_t room = OUTPUT_BUFFER_SIZE - output->used;
    size_t part = lesser(length, room);
    memcpy(output->buffer + output->used, bytes, part);
    output->used += part;
    bytes += part;
    length -= part;
  }
}

void output_string(struct output *output, const char *string) {
  output_bytes(output, string, strlen(string));
}

void output_integer(struct output *output, int64_t number) {
  char digits[20];
  size_t count = 0;
  uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do digits[count++] = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0) output_character(output, '-');
  while (count) output_character(output, digits[--count]);
}

void output_repeat(struct output *output, char character, size_t count) {
  while (count--) output_character(output, character);
}

void output_format(struct output *output, const char *format, ...) {
  char line[OUTPUT_FORMAT_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  output_string(output, line);
}

void output_style(struct output *output, enum style style) {
  static const char *const codes[] = {
      [STYLE_PLAIN] = "\033[0m",     [STYLE_STRONG] = "\033[1m",     [STYLE_FAINT] = "\033[2m",
      [STYLE_ERROR] = "\033[1;31m",  [STYLE_WARNING] = "\033[1;33m", [STYLE_MARGIN] = "\033[36m",
      [STYLE_LOSING] = "\033[1;35m", [STYLE_WINNING] = "\033[1;32m"};
  if (output->colour) output_string(output, codes[style]);
}

void output_styled(struct output *output, enum style style, const char *string) {
  output_style(output, style);
  output_string(output, string);
  output_style(output, STYLE_PLAIN);
}

void output_end_line(struct output *output) {
  output_character(output, '\n');
  if (output->by_line) output_flush(output);
}

void output_drop_open_line(struct output *output) {
  size_t kept = output->used;
  while (kept && output->buffer[kept - 1] != '\n') kept--;
  if (kept || !output->line_open) output->used = kept;
}
