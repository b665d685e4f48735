#include "support/run.h"

#include "syntax/decode.h"

#include <string.h>

struct decoding {
  const char *bytes;
  size_t length;
  struct text text;
};

#define BYTES(literal) literal, sizeof(literal) - 1

static void decode(void *data) {
  struct decoding *decoding = data;
  decode_bytes(&decoding->text, decoding->bytes, decoding->length, "sample", NOWHERE);
}

/* The result is the decoded text, or else part of the message. */
static void expect_decoding(const char *bytes, size_t length, enum status status,
                            const char *result) {
  struct context context;
  context_init(&context);
  struct decoding decoding = {bytes, length, {.context = &context}};
  assert_int_equal(context_try(&context, decode, &decoding), status);
  if (status == STATUS_OK)
    assert_string_equal(text_string(&decoding.text), result);
  else
    expect_mention(context.diagnostic.message, result);
  text_free(&decoding.text);
}

static void line_ends_become_line_feeds(void **state) {
  (void)state;
  expect_decoding(BYTES("a\r\nb\rc\n\r\rd\r"), STATUS_OK, "a\nb\nc\n\n\nd\n");
  expect_decoding(BYTES(""), STATUS_OK, "");
}

static void marks_are_dropped(void **state) {
  (void)state;
  expect_decoding(BYTES("\xef\xbb\xbfx"), STATUS_OK, "x");
  expect_decoding(BYTES("\xef\xbb\xbf"), STATUS_OK, "");
  expect_decoding(BYTES("\xff\xfe"), STATUS_OK, "");
}

static void utf16_is_read_in_both_orders(void **state) {
  (void)state;
  expect_decoding(BYTES("\xff\xfe\x06\x58\r\0\n\0\x3d\xd8\x00\xde"), STATUS_OK, "堆\n😀");
  expect_decoding(BYTES("\xfe\xff\x58\x06\0\r\0\n\xd8\x3d\xde\x00"), STATUS_OK, "堆\n😀");
  expect_decoding(BYTES("\xff\xfe\x3d\xd8x\0\x3d\xd8"), STATUS_ERROR,
                  "UTF-16 character, at byte 2");
}

static void long_utf16_is_read_whole(void **state) {
  (void)state;
  enum { COUNT = 20000 };
  static char bytes[2 + 2 * COUNT] = "\xfe\xff", expected[3 * COUNT + 1];
  for (size_t i = 0; i < COUNT; i++) {
    memcpy(bytes + 2 + 2 * i, (char[]){0x58, 0x06}, 2);
    memcpy(expected + 3 * i, "堆", sizeof "堆");
  }
  expect_decoding(bytes, sizeof bytes, STATUS_OK, expected);
}

static void other_encodings_are_named(void **state) {
  (void)state;
  expect_decoding(BYTES("\xff\xfex\0y"), STATUS_ERROR, "middle of a UTF-16 character");
  expect_decoding(BYTES("\xff\xfe\0\0x\0\0\0"), STATUS_ERROR, "UTF-32");
  expect_decoding(BYTES("x\0y\0"), STATUS_ERROR, "no byte-order mark");
  expect_decoding(BYTES("\0x\0y"), STATUS_ERROR, "no byte-order mark");
}

static void stray_bytes_are_for_the_reader_to_judge(void **state) {
  (void)state;
  expect_decoding(BYTES("# \xd6\xd0\xff"), STATUS_OK, "# \xd6\xd0\xff");
  expect_output("print 1 # caf\xe9", NULL, "1\n");
  expect_failure("print \"caf\xe9\"", NULL, STATUS_ERROR,
                 ":1:11: error: the byte 0xE9 is not UTF-8");
  expect_failure("let caf\xe9 = 1", NULL, STATUS_ERROR, "save the file as UTF-8");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(line_ends_become_line_feeds),
                                     cmocka_unit_test(marks_are_dropped),
                                     cmocka_unit_test(utf16_is_read_in_both_orders),
                                     cmocka_unit_test(long_utf16_is_read_whole),
                                     cmocka_unit_test(other_encodings_are_named),
                                     cmocka_unit_test(stray_bytes_are_for_the_reader_to_judge)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
