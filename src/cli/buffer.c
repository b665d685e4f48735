#include "cli/buffer.h"

#include "api/gamec.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocated(void *block) {
  if (block) return block;
  fputs("gamec: error: the system has no more memory to give\n", stderr);
  exit(GAMEC_LIMIT);
}

void buffer_add_bytes(struct buffer *buffer, const char *bytes, size_t length) {
  if (length >= buffer->capacity - buffer->length) {
    buffer->capacity = 2 * buffer->capacity + length + 1;
    buffer->bytes = allocated(realloc(buffer->bytes, buffer->capacity));
  }
  memcpy(buffer->bytes + buffer->length, bytes, length);
  buffer->bytes[buffer->length += length] = '\0';
}

void buffer_add(struct buffer *buffer, const char *string) {
  buffer_add_bytes(buffer, string, strlen(string));
}

void buffer_cut(struct buffer *buffer, size_t length) {
  assert(length <= buffer->length);
  if (buffer->bytes) buffer->bytes[buffer->length = length] = '\0';
}

void buffer_set(struct buffer *buffer, const char *string) {
  buffer_cut(buffer, 0);
  buffer_add(buffer, string);
}

void buffer_free(struct buffer *buffer) {
  free(buffer->bytes);
  *buffer = (struct buffer){0};
}

const char *buffer_string(const struct buffer *buffer) {
  return buffer->bytes ? buffer->bytes : "";
}

char *strings_add(struct strings *strings, const char *bytes, size_t length) {
  if (strings->count == strings->capacity) {
    strings->capacity = 2 * strings->capacity + 8;
    strings->items = allocated(realloc(strings->items, strings->capacity * sizeof(char *)));
  }
  char *copy = memcpy(allocated(calloc(length + 1, 1)), bytes, length);
  return strings->items[strings->count++] = copy;
}

void strings_free(struct strings *strings) {
  while (strings->count) free(strings->items[--strings->count]);
  free(strings->items);
  *strings = (struct strings){0};
}
