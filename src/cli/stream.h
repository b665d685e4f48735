/* Standard output or standard error. A failed write is remembered, and ends the writing. */
#ifndef GAMEC_CLI_STREAM_H
#define GAMEC_CLI_STREAM_H

#include "api/gamec.h"
#include "cli/buffer.h"

struct stream {
  const char *name;
  int descriptor;
  int error; /* the errno of the failed write */
  bool terminal, colour;
  const struct gamec_workspace *workspace; /* or NULL: a stop of this ends a wait for the reader */
  bool timed;            /* such a stop may come with no signal to wake a blocked write */
  struct stream *status; /* or NULL: the stream whose status line must go before this is written */
  bool status_shown;
  bool line_open;        /* what has been written out does not end a line */
  struct buffer pending; /* on a terminal, only until a line ends */
};

struct stream stream_over(int descriptor, const char *name);

/* For the library. What it writes is passed on at the end of a line. */
struct gamec_sink stream_sink(struct stream *stream);

void stream_string(struct stream *stream, const char *string);
void stream_format(struct stream *stream, const char *format, ...) PRINTF_LIKE(2, 3);

/* For text that may hold any bytes. */
void stream_escaped(struct stream *stream, const char *text);

/* The result is an errno, or zero. */
int stream_flush(struct stream *stream);

/* Shows one line on a terminal until anything else is written there. */
void stream_show_status(struct stream *stream, const char *line);
void stream_clear_status(struct stream *stream);

/* The terminal's columns, or SIZE_MAX if there is no edge. */
size_t stream_width(const struct stream *stream);

#endif
