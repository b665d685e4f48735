/* The layout of text tables, and the other formats. */
#include "cli/expect.h"

#include <stdlib.h>

#define LEGEND "[ ] marks a loss for the player to move\n"

static void expect_table(const char *format, const char *text, const char *output) {
  expect_exactly("", WORDS("table", "--format", format, "-e", text), output);
}

TEST(one_variable_runs_in_tens) {
  expect_table("text", "bash(n, 3) for n in 3..21",
               "bash(n, 3)\n"
               " n | +0 +1 +2 +3 +4 +5 +6 +7 +8 +9\n"
               "---+-------------------------------\n"
               " 0 |           3 [0] 1  2  3 [0] 1\n"
               "10 |  2  3 [0] 1  2  3 [0] 1  2  3\n"
               "20 | [0] 1\n" LEGEND);
  expect_table("text", "n for n in 0..4 by 2", " n | n\n 0 | 0\n 2 | 2\n 4 | 4\n");
}

TEST(two_variables_make_a_matrix) {
  expect_table("text", "wythoff(a, b) for a in 0..2 for b in a..2",
               "wythoff(a, b)\n"
               "a\\b |  0  1  2\n"
               "----+----------\n"
               "  0 | [0] 1  2\n"
               "  1 |     2 [0]\n"
               "  2 |        1\n" LEGEND);
  expect_table("text", "b for s in [\"石\", \"x\"] for b in 1..0 by -1",
               "b\ns\\b |  1  0\n----+-------\n 石 |  1  0\n  x |  1  0\n");
}

TEST(other_tables_are_lists) {
  expect_table("text", "outcome(*n), [n] * n,  # a comment\n n   +  1 for n in 0..2",
               " n | outcome(*n)  [n] * n  n + 1\n"
               " 0 |          [P] []           1\n"
               " 1 |           N  [1]          2\n"
               " 2 |           N  [2, 2]       3\n" LEGEND);
  expect_table("text", "n for n in [1000, 7]", "    n |    n\n 1000 | 1000\n    7 |    7\n");
  expect_table("text", "n for n in 1..0", " n | n\n");
  expect_table("text", "\"a\\nb\"", " \"a\\nb\"\n a\\nb\n");
}

TEST(losses_stand_out_in_colour_too) {
  expect_parts("table wins(*n) for n in 0..1", WORDS("solve", "-", "--color", "always"),
               WORDS("\033[1;35m[false]\033[0m", "true"));
}

TEST(a_draw_is_infinite) {
  const char *source = RING "table ring(n) for n in 2..2";
  expect_parts(source, WORDS("solve", "-"), WORDS("∞"));
  expect_parts(source, WORDS("solve", "-", "--json"), WORDS("[[2, null]]"));
  expect_failure(source, WORDS("--format", "bfile"), 2, "no nimber");
}

/* Reads the matrix back: each cell must be the sum of its two labels, once. */
static long count_sums(const char *line, long *headers) {
  long cells = 0;
  for (; *line; line = strchr(line, '\n') + 1) {
    char *rest;
    long label = strtol(line, &rest, 10);
    *headers += *line == '-';
    if (rest == line) continue;
    rest += strlen(" |");
    for (long column = 0; *rest != '\n'; column++, cells++)
      assert_int_equal(strtol(rest, &rest, 10), label + column);
  }
  return cells;
}

TEST(long_tables_cross_pages_whole_and_in_little_memory) {
  const char *const sources[] = {"table n for n in 0..<700000",
                                 "table a + b for a in 1000..<2000 for b in 0..<700"};
  for (size_t at = 0; at < 2; at++) {
    struct run run = run_source(sources[at], WORDS("--max-memory", "12M"));
    long headers = 0;
    assert_string_equal(run.errors, "");
    assert_int_equal(count_sums(run.output, &headers), 700000);
    assert_in_range(headers, 1, 2);
    run_free(&run);
  }
}

TEST(the_last_pages_of_a_long_table_keep_its_layout) {
  const char *const sources[] = {"table 1 for n in 0..65540",
                                 "table 1 for a in 0..800 for b in a..800"};
  for (size_t at = 0; at < 2; at++) {
    struct run run = run_source(sources[at], NULL);
    expect_mention(run.output, at ? "\n800 | " : "\n65540 |  1\n");
    assert_null(strstr(run.output, " | 1\n"));
    run_free(&run);
  }
}

TEST(json_rows_start_with_the_variables) {
  expect_output(
      "table *a, s for a in 1..2 for s in \"x\"", WORDS("--json"),
      "{\"query\": \"table\", \"variables\": [\"a\", \"s\"], \"columns\": [\"*a\", \"s\"], "
      "\"rows\": [[1, \"x\", 1, \"x\"], [2, \"x\", 2, \"x\"]]}\n");
}

TEST(a_failure_leaves_a_valid_table) {
  const char *source = "table 1 / (1 - n) for n in 0..3";
  expect_error(source, WORDS("solve", "-", "--json"), 2,
               "{\"query\": \"table\", \"variables\": [\"n\"], \"columns\": [\"1 / (1 - n)\"], "
               "\"rows\": [[0, 1]], \"incomplete\": true}\n",
               "n = 1");
  expect_error(source, WORDS("solve", "-"), 2, " n | 1 / (1 - n)\n 0 |           1\n", "n = 1");
  expect_error(source, WORDS("solve", "-", "--format", "c"), 2, "", "n = 1");
  expect_error("table 1 / n for n in 0..3", WORDS("solve", "-", "--json"), 2, "", "n = 0");
}

TEST(csv_text_is_no_formula) {
  expect_table("csv", "-len(s) for s in [\"=1\", \"+\", \"-2\", \" @a\", \"a,\\\"b\\\"\\n\", \"\"]",
               "s,'-len(s)\n'=1,-2\n'+,-1\n'-2,-2\n\"' @a\",-3\n\"a,\"\"b\"\"\n\",-6\n\"\",0\n");
}

TEST(markdown_text_is_no_markup) {
  expect_table("markdown", "1 | 2 for s in [\"<b>&\", \"a|\\\\\", \"*x*\\n`\"]",
               "| s | 1 \\| 2 |\n| --- | ---: |\n| &lt;b&gt;&amp; | 3 |\n| a\\|\\\\ | 3 |\n"
               "| \\*x\\*<br>\\` | 3 |\n");
}

TEST(bfile_takes_one_sequence) {
  expect_table("bfile", "kayles(n) for n in 2..4", "2 2\n3 3\n4 1\n");
  expect_table("bfile", "n > 0 for n in 0..1", "0 0\n1 1\n");
  expect_failure("table a for a in 0..1 for b in 0..1", WORDS("--format", "bfile"), 2, "bfile");
}

TEST(bfile_refuses_gaps_before_it_writes) {
  static const char *const cases[][2] = {
      {"n for n in 0..9 by 2", "2 follows 0"},
      {"n for n in 9..0 by -1", "8 follows 9"},
      {"n for n in 0..1e18 if n != 99999", "100000 follows 99998"},
      {"n for n in 0..1e18 if wins(bash(n, 3))", "5 follows 3"},
      {"n for n in [1, 2, 2]", "2 follows 2"},
      {"n for n in 1..2 for _ in 1..2", "1 follows 1"},
      {"n for _ in 1..2 for n in 1..2", "1 follows 2"},
      {"n for n, _ in [(1, 0), (3, 0)]", "3 follows 1"},
      {"0 for n in [9223372036854775807, -9223372036854775807 - 1]", "808 follows"}};
  for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
    expect_error("", WORDS("table", "--format", "bfile", "-e", cases[at][0]), 2, "", cases[at][1]);
  expect_table("bfile", "n * n for n in -9..9 if -1 <= n <= 1", "-1 1\n0 0\n1 1\n");
  expect_table("bfile", "n for n in {5, 4}", "4 4\n5 5\n");
  expect_error("", WORDS("table", "--format", "bfile", "-e", "n for n in 0..3 if 4 / (2 - n) > 0"),
               2, "0 0\n1 1\n", "division by zero");
}

TEST(c_arrays_are_indexed_by_the_variables) {
  expect_table("c", "a * b for a in 1..2 for b in 0..2",
               "/* table[a - 1][b] is a * b */\n"
               "const int table[2][3] = {\n  {0, 1, 2},\n  {0, 2, 4},\n};\n");
  expect_failure("table n for n in 1..0", WORDS("--format", "c"), 2, "no rows");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_variable_runs_in_tens),
      cmocka_unit_test(two_variables_make_a_matrix),
      cmocka_unit_test(other_tables_are_lists),
      cmocka_unit_test(losses_stand_out_in_colour_too),
      cmocka_unit_test(a_draw_is_infinite),
      cmocka_unit_test(long_tables_cross_pages_whole_and_in_little_memory),
      cmocka_unit_test(the_last_pages_of_a_long_table_keep_its_layout),
      cmocka_unit_test(json_rows_start_with_the_variables),
      cmocka_unit_test(a_failure_leaves_a_valid_table),
      cmocka_unit_test(csv_text_is_no_formula),
      cmocka_unit_test(markdown_text_is_no_markup),
      cmocka_unit_test(bfile_takes_one_sequence),
      cmocka_unit_test(bfile_refuses_gaps_before_it_writes),
      cmocka_unit_test(c_arrays_are_indexed_by_the_variables),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
