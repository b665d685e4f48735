/* Diagnostics, from data made by hand. */
#include "cli/expect.h"
#include "report/diagnostic.h"

#include <stdio.h>

/* Shows an error at the first place where `text` has `culprit`. */
static void expect_shown(const char *text, const char *culprit, const char *expected) {
  struct source source = {"f.game", text, strlen(text), false};
  uint32_t start = (uint32_t)(*culprit ? strstr(text, culprit) - text : (long)source.length);
  struct diagnostic diagnostic = {.span = {&source, start, start + (uint32_t)strlen(culprit)},
                                  .message = "bad",
                                  .hint = "why",
                                  .notes = "note\033\n"};
  FILE *file = tmpfile();
  struct output output;
  struct context context;
  context_init(&context);
  output_to_file(&output, &context, fileno(file), "a file");
  report_diagnostic(&output, SEVERITY_ERROR, &diagnostic);
  char shown[1024] = "";
  rewind(file);
  shown[fread(shown, 1, sizeof shown - 1, file)] = '\0';
  fclose(file);
  expect_mention(shown, expected);
}

TEST(an_error_has_place_line_caret_and_notes) {
  expect_shown("one\n  move to nmi(n)\n", "nmi",
               "f.game:2:11: error: bad\n"
               "  2 |   move to nmi(n)\n"
               "    |           ^~~ why\n"
               "  note\\x1B\n");
}

TEST(carets_line_up_under_tabs_and_wide_characters) {
  expect_shown("\t石子(e\xcc\x81, 堆)", "堆",
               "f.game:1:9: error: bad\n"
               "  1 |     石子(e\xcc\x81, 堆)\n"
               "    |             ^~ why\n");
}

TEST(harmful_bytes_are_spelt_out) {
  expect_shown("\033[2J\xff\xc2\x9b\xe2\x80\xae"
               " x \xe7\x9f",
               "x",
               "  1 | \\x1B[2J\\xFF\\u009B\\u202E x \\xE7\\x9F\n"
               "    |                         ^ why\n");
}

TEST(a_caret_stays_on_the_first_line_and_may_stand_past_its_end) {
  expect_shown("a bc\nde", "bc\nd", "  1 | a bc\n    |   ^~ why\n");
  expect_shown("ab", "", "  1 | ab\n    |   ^ why\n");
}

TEST(a_long_line_is_cut_to_a_window) {
  char line[10000];
  char expected[512];
  snprintf(line, sizeof line, "%5000s%4000s", "here", "end");
  snprintf(expected, sizeof expected, "  1 | ...%50shere%66s...\n    | %53s^~~~ why\n", "", "", "");
  expect_shown(line, "here", expected);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_error_has_place_line_caret_and_notes),
      cmocka_unit_test(carets_line_up_under_tabs_and_wide_characters),
      cmocka_unit_test(harmful_bytes_are_spelt_out),
      cmocka_unit_test(a_caret_stays_on_the_first_line_and_may_stand_past_its_end),
      cmocka_unit_test(a_long_line_is_cut_to_a_window),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
