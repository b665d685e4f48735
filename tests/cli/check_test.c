/* `check`, and several errors in one run. */
#include "cli/expect.h"
#include "support/folder.h"

#define MISTAKES "let 堆 = nmi\nlet B = 10 ^ 9\ndef f(n) = n + true\n"
#define IDLE_STOP                                                                                  \
  "game row(n) {\n  stop if n == 1\n  move to row(a) + row(n - 2 - a) for a in 0..n - 2\n}\n"

static size_t count_of(const char *text, const char *part) {
  size_t count = 0;
  for (; (text = strstr(text, part)); text++) count++;
  return count;
}

TEST(json_has_a_line_for_each_error_and_warning) {
  struct run run = run_command(MISTAKES, WORDS("check", "-", "--json", "--color", "always"));
  assert_int_equal(run.status, 2);
  assert_string_equal(run.errors, "");
  assert_int_equal(count_of(run.output, "\n"), 3);
  assert_null(strchr(run.output, '\033'));
  expect_mention(run.output, "\"severity\": \"warning\"");
  expect_in_order(run.output,
                  WORDS("{\"query\": \"check\", \"severity\": \"error\", \"file\": \"<stdin>\", ",
                        "\"start\": {\"line\": 1, \"column\": 9, \"offset\": 10}, ",
                        "\"end\": {\"line\": 1, \"column\": 12, \"offset\": 13}, \"message\": ",
                        "nmi", "\"hint\": ", "\"notes\": []}\n", "\"start\": {\"line\": 3"));
  run_free(&run);
}

TEST(json_is_silent_for_a_sound_file_and_has_no_place_for_a_missing_one) {
  expect_exactly("print 1 / 0", WORDS("check", "-", "--json"), "");
  expect_exactly("let B = 10 ^ 9", WORDS("check", "-", "--json", "--quiet"), "");
  struct run run = run_command("", WORDS("check", "no\"ne.game", "--json"));
  assert_int_equal(run.status, 2);
  expect_in_order(run.output,
                  WORDS("\"file\": null, \"start\": null, \"end\": null", "no\\\"ne.game"));
  run_free(&run);
}

TEST(the_command_and_the_repl_show_every_error) {
  put_file("bad.game", MISTAKES);
  const char *const *commands[] = {WORDS("check", "bad.game"), WORDS("solve", "bad.game", "--json"),
                                   WORDS("repl")};
  for (size_t at = 0; at < sizeof commands / sizeof *commands; at++) {
    struct run run = run_command(":load bad.game\n", commands[at]);
    assert_string_equal(run.output, "");
    assert_int_equal(count_of(run.errors, "error: "), 2);
    expect_in_order(run.errors, WORDS("bad.game:1:9: error: ", "bad.game:3:"));
    run_free(&run);
  }
}

TEST(check_warns_of_a_stop_with_no_effect) {
  expect_parts(IDLE_STOP, WORDS("check", "-", "--json"),
               WORDS("\"warning\"", "\"line\": 2", "stop all"));
}

TEST(check_reads_no_input_and_solves_nothing) {
  put_file("slow.game", "import classics\nlet HARD = sg(cram(grid(9, 9)))\nlet N = len(input())\n"
                        "game g(n) { stop if n == HARD\n move to g(n - 1) + g(0) }\n"
                        "game h(n) { stop if n == N\n move to h(n - 1) + h(0) }\n");
  expect_exactly("\xff", WORDS("check", "slow.game", "--timeout", "60"), "");
}

TEST(any_allocation_of_a_check_may_fail) {
  expect_faults_survived(IDLE_STOP, WORDS("check", "-", "--json"), 0);
  expect_faults_survived(MISTAKES, WORDS("check", "-", "--json"), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(json_has_a_line_for_each_error_and_warning),
      cmocka_unit_test(json_is_silent_for_a_sound_file_and_has_no_place_for_a_missing_one),
      cmocka_unit_test(the_command_and_the_repl_show_every_error),
      cmocka_unit_test(check_warns_of_a_stop_with_no_effect),
      cmocka_unit_test(check_reads_no_input_and_solves_nothing),
      cmocka_unit_test(any_allocation_of_a_check_may_fail),
  };
  return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
