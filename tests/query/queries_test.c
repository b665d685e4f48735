/* solve, print and assert, as text and as JSON. */
#include "cli/expect.h"

#define JSON WORDS("--json")

TEST(solve_shows_values_and_moves) {
  expect_exactly("", WORDS("solve", "-e", "nim(3) + nim(4) + nim(5)"),
                 "nim(3) + nim(4) + nim(5) = *2: the first player wins\n"
                 "  nim(3)  *3\n  nim(4)  *4\n  nim(5)  *5\n"
                 "winning move:\n  take 2: nim(3) -> nim(1)\n");
  expect_output("solve *n for n in 0..1", NULL,
                "*0 = *0: the second player wins\n"
                "*1 = *1: the first player wins\nwinning move:\n  *1 -> *0\n");
}

TEST(solve_as_json) {
  expect_parts("", WORDS("solve", "-e", "nim(3) + *1", "--json"),
               WORDS("{\"query\": \"solve\", \"position\": \"nim(3) + *1\", \"misere\": false, "
                     "\"outcome\": \"N\", \"value\": 2",
                     "\"components\": [{\"position\": \"nim(3)\", \"value\": 3",
                     "\"winning_moves\": [{\"component\": 0, \"label\": \"take 2\", \"from\": "
                     "\"nim(3)\", \"to\": \"nim(1)\"}], \"more_moves\": false}\n"));
  expect_parts("solve misere *2", WORDS("solve", "-", "--json"),
               WORDS("\"misere\": true, \"outcome\": \"N\", \"value\": null",
                     "\"label\": null, \"from\": \"*2\", \"to\": \"*1\""));
  expect_parts(RING "solve ring(2)", WORDS("solve", "-", "--json"),
               WORDS("\"outcome\": \"D\", \"value\": null", "\"winning_moves\": []"));
}

TEST(moves_bounds_the_list) {
  expect_parts("solve 11 * *1", WORDS("solve", "-", "--json"),
               WORDS("\"component\": 9", "\"to\": \"*0\"}], \"more_moves\": true"));
  expect_parts("solve 11 * *1", WORDS("solve", "-", "--json", "--moves", "all"),
               WORDS("\"component\": 10", "\"more_moves\": false"));
  expect_parts("solve 11 * *1", WORDS("solve", "-", "--json", "--moves", "11"),
               WORDS("\"more_moves\": false"));
  expect_parts("solve *1", WORDS("solve", "-", "--json", "--moves", "0"),
               WORDS("\"winning_moves\": [], \"more_moves\": true"));
  expect_parts("solve misere *0", WORDS("solve", "-", "--json", "--moves", "0"),
               WORDS("\"outcome\": \"N\"", "\"more_moves\": false"));
  expect_parts("solve 3 * *1", WORDS("solve", "-", "--moves", "1"), WORDS("and more; --moves"));
}

TEST(json_keeps_types_and_every_bit) {
  expect_output("print 9223372036854775807, true, (1, \"a\"), {(0, 1)}, [[], [2]], *2 + *1", JSON,
                "{\"query\": \"print\", \"values\": [9223372036854775807, true, [1, \"a\"], "
                "[[0, 1]], [[], [2]], \"*2 + *1\"]}\n");
  expect_output("print \"\\\"\\\\\\n\\t石\"", JSON,
                "{\"query\": \"print\", \"values\": [\"\\\"\\\\\\n\\t石\"]}\n");
}

TEST(a_failed_print_leaves_only_whole_lines) {
  expect_error("print n, 6 / (2 - n) for n in 0..3", WORDS("solve", "-"), 2, "0 3\n1 6\n", "n = 2");
}

TEST(assert_shows_the_counterexample_and_both_sides) {
  struct run run =
      run_source("print 1\nassert 0 <= s < 10 for n in 0..9 with s = n * n\nprint 2", NULL);
  assert_int_equal(run.status, 1);
  assert_string_equal(run.output, "1\n");
  expect_in_order(run.errors, WORDS(":2:8: error: assertion failed for n = 4, s = 16\n",
                                    "held for the 4 cases", "left:  s = 16\n", "right: 10\n"));
  run_free(&run);
  expect_output("assert true", NULL, "");
  expect_failure("assert true for n in 1..0", NULL, 2, "no binding");
}

TEST(assert_as_json) {
  expect_output("assert n < 9 for n in 0..2", JSON,
                "{\"query\": \"assert\", \"holds\": true, \"cases\": 3, \"counterexample\": null, "
                "\"left\": null, \"right\": null}\n");
  expect_error("assert [n] == [0] for n in 0..2 with n = 2 * n", WORDS("solve", "-", "--json"), 1,
               "{\"query\": \"assert\", \"holds\": false, \"cases\": 2, \"counterexample\": "
               "{\"n\": 2}, \"left\": [2], \"right\": [0]}\n",
               "assertion failed");
}

TEST(text_sees_the_file_and_then_the_classics) {
  const char *file = "def nim(n) = 7 * n  game g(n) { move to g(n - 1) }";
  expect_exactly(file, WORDS("print", "-", "-e", "nim(2), sg(g(1) + kayles(2))"), "14 3\n");
  expect_error("def f() = nim(1)", WORDS("print", "-", "-e", "1"), 2, "", "import classics");
}

TEST(a_file_with_no_query_says_so) {
  struct run run = run_source("game g(n) { move to g(n - 1) }", NULL);
  expect_mention(run.errors, "has no query");
  assert_string_equal(run.output, "");
  assert_int_equal(run.status, 0);
  run_free(&run);
  expect_exactly("let K = 1", WORDS("check", "-"), "");
  expect_exactly("assert true", WORDS("solve", "-"), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(text_sees_the_file_and_then_the_classics),
      cmocka_unit_test(a_file_with_no_query_says_so),
      cmocka_unit_test(solve_shows_values_and_moves),
      cmocka_unit_test(solve_as_json),
      cmocka_unit_test(moves_bounds_the_list),
      cmocka_unit_test(json_keeps_types_and_every_bit),
      cmocka_unit_test(a_failed_print_leaves_only_whole_lines),
      cmocka_unit_test(assert_shows_the_counterexample_and_both_sides),
      cmocka_unit_test(assert_as_json),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
