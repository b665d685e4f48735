#include "cli/stream.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 500, MOST_PENDING = 1 << 14 };

struct stream stream_over(int descriptor, const char *name) {
  return (struct stream){name, descriptor, .terminal = isatty(descriptor)};
}

static bool is_ready_soon(const struct stream *stream) {
  struct pollfd request = {.fd = stream->descriptor, .events = POLLOUT};
  return poll(&request, 1, PATIENCE_MILLISECONDS) > 0;
}

/* A reader that has stalled must not outlast a stop. A pipe that is ready has room for PIPE_BUF
   bytes, so a write of no more cannot block. */
static int write_all(const struct stream *stream, const char *bytes, size_t length) {
  while (length) {
    bool stopping = stream->workspace && gamec_stop_due(stream->workspace);
    bool wary = stopping || stream->timed;
    if (wary && !is_ready_soon(stream)) {
      if (stopping) return EINTR;
      continue;
    }
    ssize_t count = write(stream->descriptor, bytes, wary && length > PIPE_BUF ? PIPE_BUF : length);
    if (count >= 0)
      bytes += count, length -= (size_t)count;
    else if (errno == EAGAIN)
      is_ready_soon(stream);
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

int stream_flush(struct stream *stream) {
  struct buffer *pending = &stream->pending;
  if (!pending->length) return stream->error;
  if (stream->status) stream_clear_status(stream->status);
  stream->line_open = pending->bytes[pending->length - 1] != '\n';
  int error = stream->error ? stream->error : write_all(stream, pending->bytes, pending->length);
  buffer_cut(pending, 0);
  /* A terminal can go on after a gap, but a file of results would be wrong. */
  if (error != EINTR || !stream->terminal) stream->error = error;
  return error;
}

static int add(struct stream *stream, const char *bytes, size_t length, bool by_line) {
  buffer_add_bytes(&stream->pending, bytes, length);
  bool ends_line = length && bytes[length - 1] == '\n';
  return (by_line && ends_line) || stream->pending.length > MOST_PENDING ? stream_flush(stream) : 0;
}

static int take_bytes(void *stream, const char *bytes, size_t length) {
  return add(stream, bytes, length, true);
}

struct gamec_sink stream_sink(struct stream *stream) {
  size_t width = stream_width(stream);
  return (struct gamec_sink){take_bytes,     stream,           stream->name,
                             stream->colour, stream->terminal, width == SIZE_MAX ? 0 : width};
}

void stream_string(struct stream *stream, const char *string) {
  add(stream, string, strlen(string), stream->terminal);
}

void stream_format(struct stream *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text;
  stream_string(stream, allocated(vasprintf(&text, format, arguments) < 0 ? NULL : text));
  va_end(arguments);
  free(text);
}

void stream_escaped(struct stream *stream, const char *text) {
  gamec_write_escaped(&(struct gamec_sink){.write = take_bytes, .data = stream}, text);
}

void stream_show_status(struct stream *stream, const char *line) {
  size_t room = stream_width(stream) - 1; /* a line that wrapped could not be taken back */
  stream_format(stream, "\r%.*s\033[K", (int)strnlen(line, room < INT_MAX ? room : INT_MAX), line);
  stream_flush(stream);
  stream->status_shown = true;
}

void stream_clear_status(struct stream *stream) {
  if (!stream->status_shown) return;
  stream->status_shown = false;
  stream_string(stream, "\r\033[K");
  stream_flush(stream);
}

size_t stream_width(const struct stream *stream) {
  struct winsize size;
  bool known = stream->terminal && ioctl(stream->descriptor, TIOCGWINSZ, &size) == 0;
  return known && size.ws_col ? size.ws_col : SIZE_MAX;
}
