/* The REPL with piped input. */
#include "cli/expect.h"
#include "support/folder.h"
#include "syntax/parse.h"

#include <stdio.h>
#include <stdlib.h>

#define REPL WORDS("repl")

static void expect_survived(const char *input, const char *const *words, const char *output,
                            const char *mention) {
  expect_error(input, words, 0, output, mention);
}

TEST(bare_expressions_print_and_bare_positions_are_solved) {
  expect_exactly("1 + 1\n\n# nothing\n-3\n{1, 2}\nif true then 4 else 5\n*0\nn for n in 1..2", REPL,
                 "2\n-3\n{1, 2}\n4\n*0 = *0: the second player wins\n1\n2\n");
  expect_parts("misere nim(1)\nexplain nim(1) +\nnim(2)\n", (const char *const[]){NULL},
               WORDS("the second player wins", "XOR"));
  expect_exactly("let play = [7]\nplay[0]\nplay + [1]\n", REPL, "7\n[7, 1]\n");
}

TEST(a_pasted_file_runs_as_the_file_does) {
  const char *file = "\xef\xbb\xbf# Two games that lead to each other.\r\n"
                     "print sg(odd(n))\r\n"
                     "\r\n"
                     "  # a clause after a gap\r\n"
                     "  for n in 0..LAST\r\n"
                     "game odd(n)\n{\n  move to even(n - k)\n    for k in 1..2\n\n}\n"
                     "print 1\r+ 2\r"
                     "game even(n) {\nmove to odd(n - 1)\n}\n"
                     "let LAST = [\n  5,\n][0]\n"
                     "table n for n in 0..LAST\n\tif n > 1\n";
  struct run run = run_source(file, NULL);
  assert_int_equal(run.status, 0);
  expect_exactly(file, REPL, run.output);
  run_free(&run);
}

TEST(redefinition_reaches_all_that_depends_on_it) {
  expect_exactly("let K = 2\ndef most() = K\ngame g(n) { move to g(n - k) for k in 1..most() }\n"
                 "let V = sg(g(7))\nV\nlet K = 3\nV\ndef most() = 4\nsg(g(7))\n"
                 "game g(n) { move to g(n - 1) }\nV\n",
                 REPL, "1\n3\n2\n1\n");
}

TEST(other_results_stay_cached) {
  const char *start =
      "game g(n) { move to g(n / 2) if n > 0  move to g(n - 1) }\nlet K = 1\nsg(g(50))\n"
      "let K = 2\nsg(g(3))\n";
  struct run run = run_command(start, WORDS("--stats", "--engine", "plain"));
  expect_in_order(run.errors, WORDS("51 states", "51 states"));
  run_free(&run);
}

TEST(no_error_ends_it) {
  expect_survived("nmi(3)\n1\n", REPL, "1\n", "did you mean 'nim'");
  expect_survived("assert false\n1 / 0\n)\n1\ngame g(n) {", REPL, "1\n", "assertion failed");
  expect_survived("let K = 1\nlet K = true + 1\nK\n", REPL, "1\n", "<repl>:1:");
  expect_survived("game g(n) { move to g(n) if n == 3  move to g(n - 1) }\ng(5)\nsg(g(1))\n", REPL,
                  "1\n", "cycle");
  expect_survived(ENDLESS_QUERY "\n1\n", WORDS("--timeout", "0.2"), "1\n", "--timeout");
  expect_survived("input()\n1\n", REPL, "1\n", "--input");
  expect_survived(":lod x\n1\n", REPL, "1\n", "did you mean ':load'?");
  expect_survived(":load\n:quit now\n1\n", REPL, "1\n", "needs an argument");
}

TEST(a_mistake_in_a_pasted_game_is_reported_once) {
  struct run run = run_command("game g(n) {\n  mvoe to g(n - 1)\n  move to g(0)\n}\n", REPL);
  expect_mention(run.errors, "mvoe");
  assert_null(strstr(strstr(run.errors, "error:") + 1, "error:"));
  run_free(&run);
}

TEST(full_memory_is_given_back) {
  expect_survived("game g(a, b) { move to g(a * 7 % 1000003, b - 1)  move to g(a - 1, b) }\n"
                  "g(1000, 1000)\nlast([k for k in 0..1e5]) > sg(g(0, 3))\n",
                  WORDS("--max-memory", "4M", "--no-native"), "true\n", "--max-memory");
}

TEST(help_covers_every_name_that_it_lists) {
  struct run run = run_command(":help", REPL);
  expect_in_order(run.output, WORDS("explain", ":save", "Games:", "kayles", "Built-in", "nim_mul"));
  char *names = strstr(run.output, "Games:");
  for (char *name = strtok(names, " \n"); name; name = strtok(NULL, " \n")) {
    char input[64];
    if (strchr(name, ':') || strchr(name, '-')) continue;
    snprintf(input, sizeof input, ":help %s", name);
    expect_parts(input, REPL, WORDS(name, "\n  "));
  }
  run_free(&run);
  expect_parts("# Twice as much.\ndef twice(n) = 2 * n\n:help twice\n:h play", REPL,
               WORDS("twice(n", "Twice as much.", "against the solver"));
  expect_parts(":help load\n:help :save", REPL, WORDS(":load", ":save"));
  expect_survived(":help kayels", REPL, "", "did you mean 'kayles'?");
}

/* Takes the indent off each line, in place. */
static void unindent(char *lines) {
  char *kept = lines;
  for (const char *at = lines; *at;) {
    at += strlen("  ");
    do *kept++ = *at;
    while (*at++ != '\n');
  }
  *kept = '\0';
}

TEST(each_keyword_has_an_example_that_prints_what_it_says) {
  const char *word;
  for (size_t at = 0; (word = reserved_word(at)); at++) {
    char input[64];
    snprintf(input, sizeof input, ":help %s", word);
    struct run help = run_command(input, REPL);
    expect_mention(help.output, "\nExample:\n");
    char *example = strstr(help.output, "\nExample:\n") + strlen("\nExample:\n");
    char *result = strstr(example, "\nIt prints:\n");
    if (result) {
      *result = '\0';
      result += strlen("\nIt prints:\n");
      unindent(result);
    }
    expect_mention(example, word);
    struct run run = run_command(example, REPL);
    assert_string_equal(run.errors, "");
    if (result) assert_string_equal(run.output, result);
    run_free(&run);
    run_free(&help);
  }
}

TEST(type_evaluates_nothing) {
  expect_parts(":type [(1 / 0, \"a\")]\n:type nim(1)\n:type gcd", REPL,
               WORDS("[(int, str)]\nposition\ngcd("));
}

TEST(files_load_without_their_queries) {
  put_file("a b.game", "let N = 1\nprint 99\n");
  put_file("bad.game", "let N = \n");
  expect_exactly("N\n:reload\nN\n", WORDS("a b.game", "-D", "N=4"), "4\n4\n");
  expect_exactly(":load a b.game\nlet N = 2\nN\n:reload\nN\nquit\nN", REPL, "2\n1\n");
  expect_survived(":load absent.game\n:reload\n", REPL, "", "absent.game");
  expect_error("1", WORDS("repl", "bad.game"), 2, "", "bad.game:");
  expect_error("1", WORDS("absent.game"), 2, "", "absent.game");
}

TEST(save_writes_a_file_that_runs_and_asks_before_it_overwrites) {
  expect_parts("let K = 1\ndef f(n) = sg(nim(n)) + K\nlet K = 2\n:list\n:save s.game\n", REPL,
               WORDS("def f(n)"));
  expect_exactly("", WORDS("print", "s.game", "-e", "f(3)"), "5\n");
  expect_survived("let K = 8\n:save s.game\nn\n:save s.game", REPL, "", "nothing was saved");
  expect_file("s.game", "let K = 2");
  struct run run = run_command("let K = 9\n:save s.game\ny\n", REPL);
  run_free(&run);
  expect_file("s.game", "let K = 9");
  expect_survived(":save absent/s.game\n1", REPL, "1\n", "cannot write to absent/s.game");
}

TEST(a_verb_that_writes_files_takes_one) {
  expect_parts("graph *1 -o g.dot\ngraph *2\n", REPL, WORDS("digraph", "*2"));
  expect_file("g.dot", "digraph");
}

TEST(play_hands_the_input_back) {
  expect_parts("play nim(1)\ny\n1\n40 + 2\n", REPL, WORDS("you win", "42\n"));
}

TEST(a_long_paste_keeps_every_name) {
  enum { COUNT = 1000, LINE_BYTES = 40 };
  static char input[(COUNT + 3) * LINE_BYTES];
  size_t length = (size_t)snprintf(input, LINE_BYTES, "let a0 = 0\n");
  for (int at = 1; at < COUNT; at++)
    length += (size_t)snprintf(input + length, LINE_BYTES, "let a%d = a%d + 1\n", at, at - 1);
  snprintf(input + length, sizeof input - length, "a999\nlet a500 = 0\na999, a499");
  expect_exactly(input, REPL, "999\n499 499\n");
}

/* To check all that depends on each new definition in turn would take 100 GB. */
TEST(a_long_paste_can_be_pasted_again) {
  enum { COUNT = 20000, LINE_BYTES = 40 };
  static char input[2 * (COUNT + 1) * LINE_BYTES];
  char *end = input;
  for (int step = 1; step <= 2; step++) {
    end = stpcpy(end, "let a0 = 0\n");
    for (int at = 1; at < COUNT; at++)
      end += snprintf(end, LINE_BYTES, "let a%d = a%d + %d\n", at, at - 1, step);
  }
  stpcpy(end, "a999");
  expect_exactly(input, WORDS("--max-memory", "200M"), "1998\n");
}

TEST(pasted_definitions_stand_or_fall_alone) {
  expect_survived("let A = 1\nlet B = A\nlet C = 1 + true\nlet D = 4\nlet A = 5\nB, D\n", REPL,
                  "5 4\n", "<repl>:1:");
  expect_exactly("let A = 1\nlet B = 2; print A\nlet C = 3\nlet A = 4\nA\n", REPL, "1\n4\n");
  struct run run =
      run_command("let A = 1\ndef f(k) = k^2\n0\ndef g(k) = h(k^2)\n1\ndef h(k) = k\n", REPL);
  size_t warnings = 0;
  for (const char *at = run.errors; (at = strstr(at, "warning:")); at++) warnings++;
  assert_int_equal(warnings, 2);
  run_free(&run);
}

/* To parse it again at each line would take an hour. */
TEST(a_long_entry_ends_where_it_should) {
  enum { COUNT = 100000, LINE_BYTES = 8 };
  static const char *const shapes[][3] = {{"let A = [", "2,\n", "]\nsum(A)\n(\n7)"},
                                          {"sum([", "2,\n", "])\n(\n7)"},
                                          {"sum([\n", "# ]\n\n", "200000])\n(\n7)"},
                                          {"200000\n[", "2,\n", "2 2,\n(\n7)"},
                                          {"200000\nprint [", "2,\n", ":type )\n(\n7)"}};
  static char input[(COUNT + 9) * LINE_BYTES];
  for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
    char *end = stpcpy(input, shapes[shape][0]);
    for (int at = 0; at < COUNT; at++) end = stpcpy(end, shapes[shape][1]);
    stpcpy(end, shapes[shape][2]);
    struct run run = run_command(input, REPL);
    assert_string_equal(run.output, "200000\n7\n");
    run_free(&run);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bare_expressions_print_and_bare_positions_are_solved),
      cmocka_unit_test(a_pasted_file_runs_as_the_file_does),
      cmocka_unit_test(redefinition_reaches_all_that_depends_on_it),
      cmocka_unit_test(other_results_stay_cached),
      cmocka_unit_test(no_error_ends_it),
      cmocka_unit_test(a_mistake_in_a_pasted_game_is_reported_once),
      cmocka_unit_test(full_memory_is_given_back),
      cmocka_unit_test(help_covers_every_name_that_it_lists),
      cmocka_unit_test(each_keyword_has_an_example_that_prints_what_it_says),
      cmocka_unit_test(type_evaluates_nothing),
      cmocka_unit_test(files_load_without_their_queries),
      cmocka_unit_test(save_writes_a_file_that_runs_and_asks_before_it_overwrites),
      cmocka_unit_test(a_verb_that_writes_files_takes_one),
      cmocka_unit_test(play_hands_the_input_back),
      cmocka_unit_test(a_long_paste_keeps_every_name),
      cmocka_unit_test(a_long_paste_can_be_pasted_again),
      cmocka_unit_test(pasted_definitions_stand_or_fall_alone),
      cmocka_unit_test(a_long_entry_ends_where_it_should),
  };
  return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
