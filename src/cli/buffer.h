/* The command's own memory: arguments and typed lines, which are small beside a workspace. If the
   system refuses even that, the command says so and exits. */
#ifndef GAMEC_CLI_BUFFER_H
#define GAMEC_CLI_BUFFER_H

#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Gives the block, which came from the C library and may be NULL for want of memory. */
void *allocated(void *block);

/* A growing string, empty when zeroed. */
struct buffer {
  char *bytes;
  size_t length, capacity;
};

void buffer_add_bytes(struct buffer *buffer, const char *bytes, size_t length);
void buffer_add(struct buffer *buffer, const char *string);
void buffer_cut(struct buffer *buffer, size_t length);
void buffer_set(struct buffer *buffer, const char *string);
void buffer_free(struct buffer *buffer);

/* Valid until the buffer changes. */
const char *buffer_string(const struct buffer *buffer);

/* A growing list of strings that it owns, empty when zeroed. */
struct strings {
  char **items;
  size_t count, capacity;
};

/* Adds a copy of the bytes, and gives it. */
char *strings_add(struct strings *strings, const char *bytes, size_t length);
void strings_free(struct strings *strings);

#endif
