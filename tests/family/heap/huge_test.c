/* Heaps that only a theorem can reach. */
#include "support/run.h"

static void expect_holds(const char *source) { expect_output(source, WORDS("--no-native"), ""); }

static void nim_has_its_value_and_its_move(void **state) {
  (void)state;
  expect_holds("game heap(n) { move to heap(n - k) for k in 1..n }\n"
               "let TOP = 0x7fffffffffffffff\n"
               "assert sg(heap(1e18) + heap(TOP) + heap(5)) == 1e18 ^ TOP ^ 5\n"
               "assert winning_moves(heap(TOP) + heap(5)) == [heap(5) + heap(5)]\n");
}

static void intervals_have_any_width(void **state) {
  (void)state;
  expect_holds(
      "game up_to(n, m) { move to up_to(n - k, m) for k in 1..m }\n"
      "game between(n, p, q) { move to between(n - k, p, q) for k in p..q  move to *0 if 0 < n < p "
      "}\n"
      "assert sg(up_to(n, m)) == n % (m + 1) for m in [1, 6, 1e9] for n in 1e18 - 20..1e18\n"
      "assert winning_moves(up_to(1e18, 1e9 + 2)) == [up_to(1e18 - 1e18 % (1e9 + 3), 1e9 + 2)]\n"
      "assert winning_moves(up_to(5, 1e18)) == [up_to(0, 1e18)]\n"
      "assert wins(between(n, p, q)) == (1 <= n % (p + q) <= q)\n"
      "  for p, q in [(3, 5), (40, 77), (1e9, 3e9)] for n in 1e18 - 200..1e18 + 200\n");
}

static void heaps_below_the_least_take_have_no_move(void **state) {
  (void)state;
  expect_holds(
      "game wide(n) { move to wide(n - k) for k in 1e12..2e12 }\n"
      "game gaps(n) { move to gaps(n - k) for k in 1..n if k == 1e12 or k == 3e12 + 1 }\n"
      "game cuts(n) { move to cuts(a) + cuts(n - k - a) for k in 1e12..2e12 for a in 0..n - k }\n"
      "assert remoteness(wide(1e9) + wide(1e12 + 5)) == 1\n"
      "assert [sg(wide(n)) for n in [5, 1e9, 1e18 + 1e12, 1e11]] == [0, 0, 2, 0]\n"
      "assert misere_wins(wide(1e9)) and options(wide(1e12 + 1)) == [wide(1), wide(0)]\n"
      "assert winning_moves(wide(1e9) + wide(1e12)) == [wide(1e9) + wide(0)]\n"
      "assert sg(gaps(1e11)) == 0 and options(gaps(4e12)) == [gaps(3e12), gaps(1e12 - 1)]\n"
      "assert sg(cuts(1e11)) == 0 and misere_wins(cuts(1e9))\n");
}

static void a_single_take_has_a_closed_form(void **state) {
  (void)state;
  expect_output(
      "game one(n) { move to one(n - 1000) }\n"
      "assert sg(one(n)) == n / 1000 % 2 for m in [2e9, 5e8, 1e8, 0] for n in m..m + 1999\n",
      WORDS("--no-native", "--max-memory", "5M"), "");
}

static void a_lone_digit_is_a_code(void **state) {
  (void)state;
  expect_holds(
      "import classics\n"
      "assert sg(octal(c, n)) == sg(octal(c + \".0\", n)) for c in \"048C\" for n in 0..20\n");
  expect_failure("import classics print sg(octal(\"7\", 5))", NULL, 2, "is not a state");
  expect_failure("import classics print sg(octal(\"44\", 5))", NULL, 2, "is not a state");
}

static void taking_the_last_counter_may_lose(void **state) {
  (void)state;
  expect_holds("game g(n) { stop if n <= 1  move to g(n - k) for k in 1..1e9 }\n"
               "assert sg(g(n)) == (n - 1) % (1e9 + 1) for n in 1e18 - 5..1e18\n"
               "assert winning_moves(g(1e9)) == [g(1), g(0)]\n");
}

static void heaps_with_no_move_shift_an_interval(void **state) {
  (void)state;
  expect_holds("game g(n) { stop if n < 10  move to g(n - k) for k in 3..1e9 }\n"
               "game h(n: int) { stop if n <= 0  move to h(n - k) for k in 3..1e9 }\n"
               "assert sg(g(n)) == (n - 7) % (1e9 + 3) / 3 for n in 1e18 - 5..1e18\n"
               "assert sg(h(n)) == (n + 2) % (1e9 + 3) / 3 for n in 1e18 - 5..1e18\n"
               "assert len(winning_moves(h(1e18))) == 3\n");
}

/* The extra move makes normal play of this game misère play of the usual one. */
static void special_heaps_do_not_walk_a_wide_interval(void **state) {
  (void)state;
  expect_holds("game g(n) { move to g(n - k) for k in 1..1e15  move to *0 if n == 0 }\n"
               "assert wins(g(n)) == (n % (1e15 + 1) != 1) for n in [0, 1, 2, 1e18, 1e15 + 2]\n");
}

/* This is Dawson's chess, with no `max(0, ...)` at the ends of the row. */
static void heaps_below_zero_may_be_empty(void **state) {
  (void)state;
  expect_holds("import classics\n"
               "game g(n: int) { move to g(i - 2) + g(n - i - 1) for i in 1..n }\n"
               "assert sg(g(n)) == sg(dawsons_chess(n)) for n in 1e18 - 40..1e18\n");
}

static void a_loop_over_a_range_in_disguise_is_skipped(void **state) {
  (void)state;
  expect_holds(
      "game a(n) { move to a(m) for m in reversed(0..<n) }\n"
      "game b(n) { move to b(n - k) for k in {1..n} }\n"
      "game c(n) { move to c(n - k) for k in {1..n} - {1} }\n"
      "game d(n) { move to d(n - k) for k in 1..n if count([1], k) == 0 }\n"
      "game e(n) { move to e(n - k) for k in 1..n if find([3, 1, 2], k) >= 1 }\n"
      "assert winning_moves(a(1e18)) + winning_moves(b(1e18)) == [a(0), b(0)]\n"
      "assert winning_moves(c(1e18)) + winning_moves(d(1e18)) == [c(1), c(0), d(1), d(0)]\n"
      "assert sg(e(1e18)) == 1e18 % 3\n"
      "assert [k for k in reversed(-2..3) while k != -1] == [3, 2, 1, 0]\n"
      "assert [k for k in reversed(2..<5)] + [k for k in reversed(2..<2)] == [4, 3, 2]\n"
      "assert [k for k in {1..9} - {2, 5} while k < 5] == [1, 3, 4]\n");
}

static void all_but_games_have_a_saltus(void **state) {
  (void)state;
  expect_holds("game heap(n) { move to heap(rest) for rest in 0..<n if n - rest not in {1, 3} }\n"
               "let RISE = sg(heap(66)) - sg(heap(60))\n"
               "assert sg(heap(n + 6e17)) == sg(heap(n + 60)) + (1e17 - 10) * RISE for n in 0..12\n"
               "assert RISE > 0\n");
}

/* The periods are those of Kayles and of Dawson's Kayles. */
static void octal_games_use_their_period(void **state) {
  (void)state;
  expect_holds(
      "game pins(n) { move to pins(a) + pins(n - k - a) for k in 1..2 for a in 0..n - k }\n"
      "game strip(n) { move to strip(i) + strip(n - i - 2) for i in 0..<n - 1 }\n"
      "assert sg(pins(n)) == [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][n % 12] for n in 1e18 - "
      "30..1e18\n"
      "assert wins(strip(n)) == (n % 34 not in {5, 9, 21, 25, 29}) for n in 1e18 - 40..1e18\n");
}

static void winning_moves_come_in_rule_order_with_labels(void **state) {
  (void)state;
  struct run run = run_command("", WORDS("solve", "--moves", "2", "-e", "kayles(1e18)"));
  assert_int_equal(run.status, 0);
  expect_mention(run.output, "knock down 2 after pin 1: kayles(1000000000000000000) -> "
                             "kayles(1) + kayles(999999999999999997)");
  run_free(&run);
}

/* These heaps are large enough for whole stretches of the outer loop to be skipped. */
static void skips_miss_no_split_into_three(void **state) {
  (void)state;
  expect_holds(
      "game g(n) {\n"
      "  move to g(n - k) for k in 1..2\n"
      "  move to g(a) + g(b) + g(n - 1 - a - b) for a in 1..n / 3 for b in a..(n - 1 - a) / 2\n"
      "}\n"
      "assert winning_moves(p) == [o for o in options(p) if not wins(o)]\n"
      "  for p in [g(1000) + *k for k in 0..3]\n");
}

/* Values rise for ever here, and a heap that is a multiple of 8 has no split of value 0. */
static void splits_into_three_are_skipped_with_a_saltus(void **state) {
  (void)state;
  expect_holds("game g(n) {\n"
               "  move to g(rest) for rest in 0..<n\n"
               "  move to g(a) + g(b) + g(n - a - b) for a in 1..n / 3 for b in a..(n - a) / 2\n"
               "}\n"
               "assert winning_moves(g(1e18)) == [g(0)]\n"
               "assert winning_moves(p) == [o for o in options(p) if not wins(o)]\n"
               "  for p in [g(400) + *k for k in 0..3]\n");
}

static void large_heaps_may_have_no_moves(void **state) {
  (void)state;
  struct run run =
      run_command("", WORDS("pattern", "--json", "-e", "octal(\"0.101\", n) for n in 0..1e18"));
  expect_mention(run.output, "\"proved\", \"preperiod\": 4, \"period\": 1,");
  run_free(&run);
}

static void a_race_counts_down(void **state) {
  (void)state;
  expect_holds("game total(n) where n <= 1e18 { move to total(n + k) for k in 1..10 }\n"
               "assert sg(total(n)) == (1e18 - n) % 11 for n in 0..30\n"
               "assert winning_moves(total(0)) == [total(1e18 % 11)]\n");
}

static void a_distant_guard_spoils_only_the_heaps_above_it(void **state) {
  (void)state;
  expect_holds("game g(n) { stop if n == 1e15  move to g(n - k) for k in 1..2 }\n"
               "assert sg(g(1e14)) == 1e14 % 3\n"
               "assert [sg(g(1e15 + k)) for k in -1..2] == [0, 0, 1, 2]\n");
}

static void a_long_list_of_takes_still_has_a_period(void **state) {
  (void)state;
  expect_holds("let ODD = [k for k in 1..8400 by 2]\n"
               "game g(n) { move to g(n - k) for k in ODD }\n"
               "assert sg(g(n)) == n % 2 for n in [7, 1e18, 1e18 + 1]\n");
}

static void large_takes_are_left_to_the_search(void **state) {
  (void)state;
  assert_true(expect_agreement("game g(n) { move to g(n - k) for k in {1e16, 3e16 + 1} }\n"
                               "print sg(g(1e18)), winning_moves(g(1e18) + *1)\n",
                               NULL));
  assert_true(expect_agreement(
      "game g(n) { move to g(n - 1000000 * k * k) for k in 1..isqrt(n / 1000000) }\n"
      "print sg(g(1e9))\n",
      NULL));
  assert_true(
      expect_agreement("game g(n) { move to g(0) for k in 1..n if k % 7 < 7 }\nprint sg(g(1e5))\n",
                       WORDS("--max-memory", "20M")));
}

static void misere_play_of_subtraction_games(void **state) {
  (void)state;
  expect_holds("import classics\n"
               "assert misere_wins(bash(n, 1e9)) == (n % (1e9 + 1) != 1) for n in 1e18 - 5..1e18\n"
               "assert misere_wins(nim(1e18) + nim(1e18)) == false\n");
  struct run run =
      run_command("", WORDS("pattern", "--json", "-e", "misere_wins(nim(n)) for n in 0..1e18"));
  expect_mention(run.output, "\"proved\", \"preperiod\": 2, \"period\": 1,");
  run_free(&run);
}

static void a_heap_with_no_theorem_is_refused(void **state) {
  (void)state;
  expect_failure("import classics\nsolve grundy(1e18)", NULL, 3, "unequal");
  expect_failure("import classics\nsolve wythoff(1e9, 1e9)", NULL, 3, "too large");
  expect_failure("game g(n) { move to g(n - k * k) for k in 1..isqrt(n) }\nsolve g(1e18)", NULL, 3,
                 "takes grow");
  expect_failure("game g(n) { move to g(n / 2) if n > 0  move to g(n - 1) }\nsolve g(1e18)", NULL,
                 3, "not linear");
  expect_failure("game g(n) where n > 0 { move to g(n - d) for d in divisors(n) }\nsolve g(1e18)",
                 WORDS("--timeout", "20"), 3, "no theorem");
}

static void a_huge_heap_with_short_play_is_searched(void **state) {
  (void)state;
  expect_holds("game g(n) { stop if n > 1e12  move to g(n - k * k) for k in 1..isqrt(n) }\n"
               "assert [sg(g(4)), sg(g(1e18))] == [2, 0]\n");
  expect_holds("game g(n) { move to g(n - d) for d in divisors(n) if 2 * d >= n and d < n }\n"
               "assert [sg(g(2 ** 61)), sg(g(3 * 2 ** 60))] == [1, 0]\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nim_has_its_value_and_its_move),
      cmocka_unit_test(intervals_have_any_width),
      cmocka_unit_test(heaps_below_the_least_take_have_no_move),
      cmocka_unit_test(a_single_take_has_a_closed_form),
      cmocka_unit_test(a_lone_digit_is_a_code),
      cmocka_unit_test(taking_the_last_counter_may_lose),
      cmocka_unit_test(heaps_with_no_move_shift_an_interval),
      cmocka_unit_test(special_heaps_do_not_walk_a_wide_interval),
      cmocka_unit_test(heaps_below_zero_may_be_empty),
      cmocka_unit_test(a_loop_over_a_range_in_disguise_is_skipped),
      cmocka_unit_test(all_but_games_have_a_saltus),
      cmocka_unit_test(octal_games_use_their_period),
      cmocka_unit_test(winning_moves_come_in_rule_order_with_labels),
      cmocka_unit_test(skips_miss_no_split_into_three),
      cmocka_unit_test(splits_into_three_are_skipped_with_a_saltus),
      cmocka_unit_test(large_heaps_may_have_no_moves),
      cmocka_unit_test(a_race_counts_down),
      cmocka_unit_test(a_distant_guard_spoils_only_the_heaps_above_it),
      cmocka_unit_test(a_long_list_of_takes_still_has_a_period),
      cmocka_unit_test(large_takes_are_left_to_the_search),
      cmocka_unit_test(misere_play_of_subtraction_games),
      cmocka_unit_test(a_heap_with_no_theorem_is_refused),
      cmocka_unit_test(a_huge_heap_with_short_play_is_searched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
