/* The check of `reduce` that runs by default. */
#include "support/run.h"

#include <stdlib.h>
#include <string.h>

#define ROWS_OF_DOMINOES(reduction)                                                                \
  "game g(free: grid) {\n reduce to sum(g(" reduction "(part)) for part in components(free))\n"    \
  " move to g(free - {(r, c), (r, c + 1)}) for r, c in free if (r, c + 1) in free\n}\n"

#define HEAPS(reduction)                                                                           \
  "game g(h: [nat]) { reduce to " reduction "\n"                                                   \
  " move to g(h[i -= k]) for i in 0..<len(h) for k in 1..h[i] }\n"

#define TAKE_TWO(period)                                                                           \
  "game g(n) { reduce to g(n % " period ") move to g(n - k) for k in 1..2 }\n"

static void false_promises_give_no_answer(void **state) {
  (void)state;
  static const char *const sources[] = {
      ROWS_OF_DOMINOES("shape") "print wins(g(grid(3, 2)))",
      ROWS_OF_DOMINOES("shape") "solve g(grid(6, 6)) + *1",
      ROWS_OF_DOMINOES("shape") "print winning_moves(g(grid(4, 4)))",
      ROWS_OF_DOMINOES("shape") "game first() { move to g(grid(3, 4)) }\nprint sg(first())",
      HEAPS("*sum(h)") "print sg(g([1e9, 1e12, 5]))",
      TAKE_TWO("4") "print sg(g(1e18))",
      "game g(n) { reduce to *(n % 100) move to g(n - k) for k in 1..100 }\nprint wins(g(1e6))",
      "game g(n) { reduce to *n move to g(n - k) for k in 1..1000 }\nprint sg(g(1e18))",
      "game g(n) { reduce to g(n % 34) move to g(a) + g(n - 2 - a) for a in 0..n - 2 }\n"
      "print wins(g(1e9 + 11))",
      TAKE_TWO("PERIOD") "game nim(n) { move to nim(k) for k in 0..<n }\n"
                         "let PERIOD = sg(nim(4))\nprint sg(g(100))",
      "game g(n) { reduce to g(n - 12) if n > 60\n"
      " move to g(a) + g(n - k - a) for k in 1..2 for a in 0..(n - k) / 2 }\nprint sg(g(500))"};
  for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
    struct run run = run_source(sources[i], NULL);
    assert_string_equal(run.output, "");
    expect_mention(run.errors, "error: 'reduce' is wrong at g(");
    assert_int_equal(run.status, 2);
    run_free(&run);
  }
}

static void the_later_states_of_a_loop_are_checked_too(void **state) {
  (void)state;
  const char *source =
      "game g(n) { reduce to *(n % 3 + n / 3000) move to g(n - k) for k in 1..2 }\n"
      "print sum(sg(g(n)) for n in 0..99999)";
  expect_failure(source, NULL, 2, "'reduce' is wrong");
  setenv("GAMEC_NATIVE", "always", 1);
  expect_failure(source, NULL, 2, "'reduce' is wrong");
  unsetenv("GAMEC_NATIVE");
}

static void true_promises_pass(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {ROWS_OF_DOMINOES("aligned") "print sg(g(grid(3, 4)))", "2\n"},
      {HEAPS("*xor(h)") "print sg(g([1e9, 1e9, 5]))", "5\n"},
      {TAKE_TWO("3") "print sg(g(1e18))", "1\n"},
      /* It is false for odd heaps, which play does not reach. */
      {"game g(n) { reduce to *(n / 2) move to g(n - k) for k in 2..n by 2 move to g(0) if n == 1 "
       "}\n"
       "print sg(g(1000))",
       "500\n"},
      /* The moves would fail, but the solver has no need of them. */
      {"game g(n) { reduce to *1 move to g(1 / (n - n)) }\nprint sg(g(4))", "1\n"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    struct run run = run_source(cases[i][0], WORDS("--stats"));
    assert_string_equal(run.output, cases[i][1]);
    expect_mention(run.errors, "reduce: checked on a sample of ");
    run_free(&run);
  }
}

static void what_ignores_reduce_is_not_checked(void **state) {
  (void)state;
  expect_output(TAKE_TWO("4") "print misere_wins(g(7)), remoteness(g(7))", NULL, "false 5\n");
  expect_output(TAKE_TWO("4") "print sg(g(7))", WORDS("--engine", "plain"), "1\n");
}

static void the_repl_keeps_refusing_until_it_is_mended(void **state) {
  (void)state;
  struct run run =
      run_command(TAKE_TWO("4") "sg(g(9))\nsg(g(9))\n" TAKE_TWO("3") "sg(g(9))\n", WORDS("repl"));
  assert_string_equal(run.output, "0\n");
  expect_mention(strstr(run.errors, "is wrong") + 1, "is wrong");
  run_free(&run);
}

static void failures_lose_nothing(void **state) {
  (void)state;
  expect_faults_survived(TAKE_TWO("3") "print sg(g(9))", WORDS("solve", "-"), 0);
  expect_faults_survived("loopy game g(a, b) where a + b < 4 { reduce to g(min(a, b), max(a, b))\n"
                         " move to g(a + 1, b - 1) move to g(a - 1, b + 1) }\nprint wins(g(2, 1))",
                         WORDS("solve", "-"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(false_promises_give_no_answer),
                                     cmocka_unit_test(the_later_states_of_a_loop_are_checked_too),
                                     cmocka_unit_test(true_promises_pass),
                                     cmocka_unit_test(what_ignores_reduce_is_not_checked),
                                     cmocka_unit_test(the_repl_keeps_refusing_until_it_is_mended),
                                     cmocka_unit_test(failures_lose_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
