/* A search that stops early meets only some of a game's errors. They are the same under native
   code as under the evaluator, and the one reported is the plain engine's. */
#include "native/forced.h"

static void expect_plain_error(const char *source, const char *mention) {
  struct run plain = run_source(source, WORDS("--engine", "plain"));
  struct run forced = expect_same_when_forced(source);
  expect_mention(plain.errors, mention);
  expect_mention(forced.errors, plain.errors);
  assert_int_equal(forced.status, plain.status);
  run_free(&plain);
  run_free(&forced);
}

/* The lighter option is searched first, and fails in another way. */
static void the_first_error_in_rule_order_is_reported(void **state) {
  (void)state;
  expect_plain_error("game g(s: {nat}) {\n"
                     "  move to g({1, 2, 3}) if len(s) == 5\n"
                     "  move to g({4}) if len(s) == 5\n"
                     "  move to g({[0][n]}) for n in s if len(s) == 3\n"
                     "  move to g({1 / (n - 4)}) for n in s if len(s) == 1\n"
                     "}\n"
                     "print [wins(g({1..n})) for n in [2, 5]]\n",
                     "in the state g({1, 2, 3})");
}

/* The loop, the game and the function each leave the failure to the evaluator. */
static void an_error_in_a_function_that_a_rule_calls_is_the_evaluators(void **state) {
  (void)state;
  expect_plain_error("def step(k) -> nat {\n"
                     "  return step(k - 1) if k > 5\n"
                     "  return 1 + 0 * (9223372036854775805 + k)\n"
                     "}\n"
                     "game g(h: [nat]) { move to g(h[0 -= step(len(h))]) }\n"
                     "print [wins(g([2] * n)) for n in 1..4]\n",
                     "in the call step(3)");
}

static void an_error_behind_a_winning_move_is_passed_over(void **state) {
  (void)state;
  const char *source = "game g(a, b) {\n"
                       "  move to g(0, 0) if a > 1\n"
                       "  move to g(1, b) if a > 1\n"
                       "  move to g(0, 7 / (b - 3) * 0) if a == 1\n"
                       "}\n"
                       "print all(wins(g(a, b)) for a in 2..4 for b in 0..5)\n";
  expect_failure(source, WORDS("--engine", "plain"), 2, "in the state g(1, 3)");
  struct run forced = expect_same_when_forced(source);
  assert_string_equal(forced.output, "true\n");
  run_free(&forced);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_first_error_in_rule_order_is_reported),
      cmocka_unit_test(an_error_in_a_function_that_a_rule_calls_is_the_evaluators),
      cmocka_unit_test(an_error_behind_a_winning_move_is_passed_over)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
