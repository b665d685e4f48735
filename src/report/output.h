/* A buffer before a sink or a file. Writing to it allocates nothing, so that any failure can be
 * shown. */
#ifndef GAMEC_REPORT_OUTPUT_H
#define GAMEC_REPORT_OUTPUT_H

#include "base/context.h"

enum { OUTPUT_BUFFER_SIZE = 1 << 15, OUTPUT_FORMAT_SIZE = 4096 };

enum style {
  STYLE_PLAIN,
  STYLE_STRONG,
  STYLE_FAINT,
  STYLE_ERROR,
  STYLE_WARNING,
  STYLE_MARGIN,
  STYLE_LOSING,
  STYLE_WINNING
};

/* Takes all the bytes and returns 0, or returns an errno. */
typedef int output_sink(void *data, const char *bytes, size_t length);

struct output {
  struct context *context; /* where a failed write is reported; NULL to ignore it */
  const char *name;        /* for that report */
  output_sink *sink;
  void *data;
  int descriptor; /* of a file */
  int error;      /* the errno of the first failed write; nothing is written after it */
  bool colour;
  bool by_line;   /* each line is passed on as soon as it ends */
  size_t width;   /* in columns; SIZE_MAX if there is no edge */
  bool line_open; /* what has been written out does not end a line */
  size_t used;
  char buffer[OUTPUT_BUFFER_SIZE];
};

/* Both start with no colour and no edge. */
void output_to_sink(struct output *output, struct context *context, output_sink *sink, void *data,
                    const char *name);
void output_to_file(struct output *output, struct context *context, int descriptor,
                    const char *name);

void output_bytes(struct output *output, const char *bytes, size_t length);
void output_string(struct output *output, const char *string);
void output_integer(struct output *output, int64_t number);
void output_repeat(struct output *output, char character, size_t count);

/* For text of under OUTPUT_FORMAT_SIZE bytes; the rest is cut. */
void output_format(struct output *output, const char *format, ...) PRINTF_LIKE(2, 3);

/* These write no escape codes if the output has no colour. */
void output_style(struct output *output, enum style style);
void output_styled(struct output *output, enum style style, const char *string);

void output_end_line(struct output *output);
void output_flush(struct output *output);

/* Takes back a line that has not ended, unless some of it is already out. */
void output_drop_open_line(struct output *output);

static inline void output_character(struct output *output, char character) {
  if (output->used == OUTPUT_BUFFER_SIZE) output_flush(output);
  output->buffer[output->used++] = character;
}

#endif
