#include "syntax/decode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <unistr.h>

enum { READ_SIZE = 1 << 14, WAIT_MILLISECONDS = 50 };

static bool starts_with(const char *bytes, size_t length, const char *mark, size_t mark_length) {
  return length >= mark_length && memcmp(bytes, mark, mark_length) == 0;
}

static void close_converter(void *converter) { iconv_close(converter); }

/* The byte-order mark tells iconv the order, and is dropped. */
static void append_utf16(struct text *text, const char *bytes, size_t length, const char *name,
                         struct span site) {
  struct context *context = text->context;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1)
    fail(context, site, "cannot convert '%s' from UTF-16: %s", name, strerror(errno));
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, close_converter, converter);
  for (char *rest = (char *)bytes; length; context_poll(context)) {
    char buffer[READ_SIZE], *end = buffer;
    size_t room = sizeof buffer;
    if (iconv(converter, &rest, &length, &end, &room) == SIZE_MAX && errno != E2BIG)
      fail(context, site, "'%s' breaks off in the middle of a UTF-16 character, at byte %td", name,
           rest - bytes);
    text_append_bytes(text, buffer, (size_t)(end - buffer));
  }
  cleanup_finish(context);
}

/* Text that starts with two ASCII characters has a zero in every other byte. */
static bool looks_like_utf16(const char *bytes, size_t length) {
  if (length < 4) return false;
  return (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]) ||
         (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]);
}

static void normalise_line_ends(struct text *text, size_t start) {
  size_t kept = start;
  for (size_t at = start; at < text->length; at++) {
    bool carriage_return = text->bytes[at] == '\r';
    if (carriage_return) text->bytes[at] = '\n';
    text->bytes[kept++] = text->bytes[at];
    if (carriage_return && at + 1 < text->length && text->bytes[at + 1] == '\n') at++;
  }
  text_truncate(text, kept);
}

void decode_bytes(struct text *text, const char *bytes, size_t length, const char *name,
                  struct span site) {
  size_t start = text->length;
  if (starts_with(bytes, length, "\xff\xfe\0\0", 4) ||
      starts_with(bytes, length, "\0\0\xfe\xff", 4))
    fail(text->context, site, "'%s' is in UTF-32: save it as UTF-8", name);
  if (starts_with(bytes, length, "\xfe\xff", 2) || starts_with(bytes, length, "\xff\xfe", 2)) {
    append_utf16(text, bytes, length, name, site);
  } else if (looks_like_utf16(bytes, length)) {
    fail(text->context, site, "'%s' looks like UTF-16 with no byte-order mark: save it as UTF-8",
         name);
  } else {
    size_t mark = starts_with(bytes, length, "\xef\xbb\xbf", 3) ? 3 : 0;
    text_append_bytes(text, bytes + mark, length - mark);
  }
  normalise_line_ends(text, start);
}

struct reading {
  int descriptor; /* or -1 */
  bool borrowed;
  struct text bytes;
};

static void end_reading(void *data) {
  struct reading *reading = data;
  if (!reading->borrowed && reading->descriptor >= 0) file_close(reading->descriptor);
  text_free(&reading->bytes);
}

/* A pipe may stay silent for ever, and Ctrl-C and --timeout must still hold. */
static ptrdiff_t read_polling(struct context *context, int descriptor, char *buffer) {
  for (;;) {
    context_poll(context);
    ptrdiff_t count = file_read(descriptor, buffer, READ_SIZE, WAIT_MILLISECONDS);
    if (count >= 0 || errno != EAGAIN) return count;
  }
}

void decode_file(struct text *text, const char *path, size_t limit, struct span site) {
  struct context *context = text->context;
  struct reading reading = {.borrowed = strcmp(path, "-") == 0, .bytes = {.context = context}};
  const char *name = reading.borrowed ? "standard input" : path;
  reading.descriptor = reading.borrowed ? STANDARD_INPUT : file_open(path);
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, end_reading, &reading);
  char buffer[READ_SIZE];
  ptrdiff_t count = -1;
  bool too_large = reading.descriptor >= 0 && file_size(reading.descriptor) > limit;
  while (reading.descriptor >= 0 &&
         (count = read_polling(context, reading.descriptor, buffer)) > 0) {
    if (too_large || (size_t)count > limit - reading.bytes.length)
      fail_limit(context, site, "'%s' is over the file size limit of %zu MiB", name, limit >> 20);
    text_append_bytes(&reading.bytes, buffer, (size_t)count);
  }
  if (count < 0) fail(context, site, "cannot read '%s': %s", name, strerror(errno));
  decode_bytes(text, text_string(&reading.bytes), reading.bytes.length, name, site);
  cleanup_finish(context);
}

size_t first_invalid_byte(const char *bytes, size_t length) {
  const uint8_t *invalid = u8_check((const uint8_t *)bytes, length);
  return invalid ? (size_t)((const char *)invalid - bytes) : length;
}
