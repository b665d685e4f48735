#include "base/source.h"

#include "base/order.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

struct location span_locate(struct span span) {
  assert(span.source);
  const char *text = span.source->text;
  size_t length = span.source->length;
  size_t start = lesser(span.start, length);
  struct location location = {.line = 1, .column = 1};
  for (const char *end;
       (end = memchr(text + location.line_start, '\n', start - location.line_start));) {
    location.line++;
    location.line_start = (size_t)(end - text) + 1;
  }
  location.column += utf8_length(text + location.line_start, start - location.line_start);
  const char *end = memchr(text + start, '\n', length - start);
  location.line_end = end ? (size_t)(end - text) : length;
  return location;
}
