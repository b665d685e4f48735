/* The general search, through the command, on games that no theorem covers. */
#include "support/run.h"

#include "support/random.h"

#include <stdio.h>

#define PLAIN WORDS("--engine", "plain")

enum { VERTICES = 30, MOST_MOVES = 4, SOURCE_SIZE = 1 << 13 };

static int mex_of(uint64_t seen) { return __builtin_ctzll(~seen); }

/* Each move of a vertex leads to the sum of two lower ones. The values are worked out here. */
static void check_random_graph(struct random *random) {
  char source[SOURCE_SIZE];
  char expected[SOURCE_SIZE];
  char *rules = source + sprintf(source, "let MOVES = [[]");
  char *output = expected + sprintf(expected, "0\n");
  int values[VERTICES] = {0};
  for (int vertex = 1; vertex < VERTICES; vertex++) {
    uint64_t seen = 0;
    rules += sprintf(rules, ", [");
    for (int moves = random_between(random, 1, MOST_MOVES); moves > 0; moves--) {
      int left = random_between(random, -1, vertex - 1);
      int right = random_between(random, 0, vertex - 1);
      rules += sprintf(rules, "(%d, %d), ", left, right);
      if (left >= 0) seen |= UINT64_C(1) << (values[left] ^ values[right]);
    }
    rules += sprintf(rules, "]");
    values[vertex] = mex_of(seen);
    output += sprintf(output, "%d\n", values[vertex]);
  }
  sprintf(rules, "]\ngame g(v) { move to g(a) + g(b) for a, b in MOVES[v] }\n"
                 "assert sg(g(len(MOVES) - 1)) >= 0\nprint sg(g(v)) for v in 0..<len(MOVES)");
  expect_output(source, PLAIN, expected);
  expect_output(source, NULL, expected);
}

static void both_engines_give_the_mex_on_random_graphs(void **state) {
  (void)state;
  struct random random = {2};
  for (int game = 0; game < 200; game++) check_random_graph(&random);
}

static void waiting_states_give_up_their_options(void **state) {
  (void)state;
  expect_output("game g(n) { move to g(n - k) for k in 1..n }\nprint sg(g(4000))",
                WORDS("--engine", "plain", "--max-memory", "100M"), "4000\n");
}

static void values_too_large_for_a_cell_stay_exact(void **state) {
  (void)state;
  expect_output("game g(n) { reduce to *(n * 1000) move to *k for k in 0..<n * 1000 }\n"
                "assert sg(g(n)) == n * 1000 for _ in 1..2 for n in 0..500\nprint sg(g(9e15))",
                NULL, "9000000000000000000\n");
}

/* Were the root expanded again for each option, this would take hours. */
static void a_wide_state_keeps_its_options(void **state) {
  (void)state;
  expect_output("game leaf(i, n) { move to leaf(i + 1, n - 1) }\n"
                "game root(w) { move to leaf(2 * i, 1 + int(i % 50 == 0)) for i in 1..w }\n"
                "print sg(root(530000))",
                PLAIN, "2\n");
}

static void cycle_is_shown(void **state) {
  (void)state;
  expect_failure("game g(n) { move to g(if n == 3 then 1 else n + 1) }\nprint sg(g(0))", NULL, 2,
                 "g(1) -> g(2) -> g(3) -> g(1)");
  expect_failure("game g(n) { move to g((n + 1) % 100) }\nprint sg(g(0))", NULL, 2, "(93 more)");
  expect_failure("game g(n) { reduce to g(1 - n) move to *0 }\nprint sg(g(0))", NULL, 2,
                 "'reduce' leads round a cycle");
}

static void false_reduction_is_caught(void **state) {
  (void)state;
  const char *source = "game g(n) { reduce to g(n % 2) move to g(n - k) for k in 1..2 }\n"
                       "print sg(g(2))";
  expect_output(source, PLAIN, "2\n");
  expect_failure(source, WORDS("--check-reduce"), 2, "'reduce' is wrong at g(2)");
}

static void error_shows_its_state_and_bindings(void **state) {
  (void)state;
  const char *source = "game g(n) { move to g(n - 6 / (n - k)) for k in 3..4 }\nprint sg(g(4))";
  expect_failure(source, NULL, 2, "division by zero");
  expect_failure(source, NULL, 2, "in the state g(4), with n = 4, k = 4");
}

static void negative_nim_heap_is_no_move(void **state) {
  (void)state;
  expect_output("game g(n) { move to *(n - 2) }\nprint options(g(1)), options(g(3))", NULL,
                "[] [*1]\n");
  expect_failure("print *(1 - 2)", NULL, 2, "-1");
}

static void rule_may_force_a_constant_that_solves(void **state) {
  (void)state;
  const char *source = "game a(n) { move to a(k) + a(n - 1 - k) for k in 0..<n }\n"
                       "let STEP = 1 + int(misere_wins(a(4) + a(5))) + sg(a(7))\n"
                       "game b(n) { move to b(n - 1) move to b(n - STEP) if n < 9 }\n"
                       "print misere_wins(b(12) + b(11)), sg(b(20)), STEP";
  assert_true(expect_agreement(source, NULL));
}

static void each_fixed_value_has_its_own_table(void **state) {
  (void)state;
  expect_output("game g(n, takes: [int]) { move to g(n - k, takes) for k in takes }\n"
                "print [sg(g(5, [k for k in 1..m])) for m in [1, 2, 3, 2, 5]]",
                PLAIN, "[1, 2, 1, 2, 5]\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(both_engines_give_the_mex_on_random_graphs),
                                     cmocka_unit_test(waiting_states_give_up_their_options),
                                     cmocka_unit_test(values_too_large_for_a_cell_stay_exact),
                                     cmocka_unit_test(a_wide_state_keeps_its_options),
                                     cmocka_unit_test(cycle_is_shown),
                                     cmocka_unit_test(false_reduction_is_caught),
                                     cmocka_unit_test(error_shows_its_state_and_bindings),
                                     cmocka_unit_test(negative_nim_heap_is_no_move),
                                     cmocka_unit_test(rule_may_force_a_constant_that_solves),
                                     cmocka_unit_test(each_fixed_value_has_its_own_table)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
