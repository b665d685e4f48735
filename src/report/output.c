#include "report/output.h"

#include "base/order.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void output_init(struct output *output, struct context *context, int descriptor, const char *name) {
  memset(output, 0, offsetof(struct output, buffer));
  output->context = context;
  output->name = name;
  output->descriptor = descriptor;
  output->terminal = file_is_terminal(descriptor);
}

static bool stop_requested(const struct output *output) {
  return output->context &&
         (atomic_load(&output->context->requests) & (REQUEST_INTERRUPT | REQUEST_TIMEOUT));
}

/* A reader that has stalled must not outlast a stop request. The result is an errno, or zero. */
static int write_buffer(struct output *output) {
  enum { PATIENCE_MILLISECONDS = 500 };
  for (size_t done = 0; done < output->used;) {
    if (stop_requested(output) &&
        !file_is_writable_within(output->descriptor, PATIENCE_MILLISECONDS))
      return EINTR;
    ptrdiff_t written = file_write(output->descriptor, output->buffer + done, output->used - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno == EAGAIN)
      file_is_writable_within(output->descriptor, PATIENCE_MILLISECONDS);
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

void output_flush(struct output *output) {
  if (!output->used) return;
  if (output->status) output_clear_status(output->status);
  output->line_open = output->buffer[output->used - 1] != '\n';
  int error = output->error ? 0 : write_buffer(output);
  output->used = 0;
  if (!error) return;
  /* A terminal can go on after a gap, but a file of results would be wrong. */
  if (error != EINTR || !output->terminal) output->error = error;
  if (error == EINTR) context_poll(output->context);
  if (output->context)
    fail(output->context, NOWHERE, "cannot write to %s: %s", output->name, strerror(error));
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
  if (output->terminal) output_flush(output);
}

void output_drop_open_line(struct output *output) {
  size_t kept = output->used;
  while (kept && output->buffer[kept - 1] != '\n') kept--;
  if (kept || !output->line_open) output->used = kept;
}

void output_show_status(struct output *output, const char *line) {
  size_t length = strlen(line);
  size_t room = output_width(output) - 1; /* a line that wrapped could not be taken back */
  output_character(output, '\r');
  output_bytes(output, line, lesser(length, room));
  output_string(output, "\033[K");
  output_flush(output);
  output->status_shown = true;
}

void output_clear_status(struct output *output) {
  if (!output->status_shown) return;
  output->status_shown = false;
  output_string(output, "\r\033[K");
  output_flush(output);
}

size_t output_width(const struct output *output) {
  size_t columns = output->terminal ? terminal_columns(output->descriptor) : 0;
  return columns ? columns : SIZE_MAX;
}
