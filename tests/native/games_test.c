/* Games that are made to reach one part of native code each, against the evaluator. */
#include "native/forced.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FUSED "g: native code, with moves and mex fused"

static void expect_forced(const char *source, int status, const char *mention) {
  struct run run = expect_same_when_forced(source);
  assert_int_equal(run.status, status);
  expect_mention(run.errors, mention);
  run_free(&run);
}

static void runs_go_along_rows_and_columns(void **state) {
  (void)state;
  expect_forced("game g(w, h) {\n"
                "  move to g(a, h) + g(w - a, h) for a in 2..w / 2\n"
                "  move to g(w, b) + g(w, h - b - 1) for b in h / 2..1 by -1\n"
                "  move to g(w - k, h - 2 * k) for k in 1..w if h % 3 == 0\n"
                "}\n"
                "print [sg(g(w, h)) for w in 0..90 for h in 0..90]\n",
                0, FUSED);
}

static void runs_stop_at_every_kind_of_bend(void **state) {
  (void)state;
  expect_forced("game g(n, last) where n + last < 150 {\n"
                "  move to g(n - k, min(2 * k, max(n - k, 20))) for k in 1..99 if k != last\n"
                "  move to g(k, last) for k in 0..<n with far = n - k while 3 * k < 2 * n + last\n"
                "    if far > 30\n"
                "}\n"
                "print [sg(g(n, last)) for n in 0..110 for last in 0..30]\n",
                0, FUSED);
}

/* Play takes each set from a list of elements, through rows of bits, down to a word. */
static void sets_change_their_form(void **state) {
  (void)state;
  expect_forced(
      "game g(b: grid) {\n"
      "  move to g(b - {c} - set(neighbors(c))) for c in b\n"
      "  move to g({(y, x) for y, x in b if y != r and x != c}) for r, c in b\n"
      "  move to g(aligned(b - d)) for d in placements(grid(1, 2), b) if (0, 0) not in d\n"
      "}\n"
      "game h(s: {int}) { move to h(s - set([v, v + 1, v / 2]) - set([5])) for v in s }\n"
      "print sg(g(grid(2, 3) | {(7, 7), (7, 8), (8, 8), (63, 62), (63, 63), (64, 63)}))\n"
      "print sg(h({-1, 0, 5, 30, 59, 60, 63, 64, 128, 256, 511, 512}))\n",
      0, "g: native code");
}

/* The second line goes on for more states than there are stamps. */
static void a_range_resumes_only_where_it_may(void **state) {
  (void)state;
  expect_forced("game g(n, limit, m) {\n"
                "  let most = min(n, limit % 70)\n"
                "  stop if limit == 33\n"
                "  move to g(n - k, min(m * k, n - k), m) for k in 2..most\n"
                "  move to g(n / 2, 1, m) if n > 0\n"
                "}\n"
                "print [sg(g(n, l, m)) for n in 0..80 for m in 1..2 for l in 0..80]\n"
                "print sum(l * sg(g(6, l, 3)) for l in 0..70000)\n",
                0, FUSED);
}

static long states_in(const struct run *run) {
  const char *words = "g: memoised mex, ";
  expect_mention(run->errors, words);
  return strtol(strstr(run->errors, words) + strlen(words), NULL, 10);
}

/* Play reaches only even numbers in the last field, so a sweep leaves more states than it. Gives
   how many times as many. */
static double expect_swept(const char *source) {
  struct run evaluated = run_source(source, WORDS("--no-native", "--stats"));
  struct run forced = run_forced(source);
  assert_int_equal(forced.status, 0);
  assert_string_equal(forced.output, evaluated.output);
  double excess = (double)states_in(&forced) / (double)states_in(&evaluated);
  assert_true(excess > 1);
  run_free(&evaluated);
  run_free(&forced);
  return excess;
}

/* The whole box would have four times as many states as play, or more. */
static void a_sweep_keeps_to_the_wedge_of_play(void **state) {
  (void)state;
  assert_true(expect_swept("game g(a, b) {\n"
                           "  move to g(a - k, min(b, (a - k) / 2 * 2)) for k in [1, 3, 4]\n"
                           "  move to g(a, b - 2 * k) for k in 1..3\n"
                           "}\n"
                           "print sg(g(300, 300))\n") < 3);
  assert_true(
      expect_swept("game g(first, last) {\n"
                   "  move to g(first + k, last) for k in [1, 3, 4] if first + k <= last\n"
                   "  move to g(first, last - 2 * k) for k in 1..3 if first <= last - 2 * k\n"
                   "}\n"
                   "print sg(g(0, 300))\n") < 3);
}

/* Only states that are far from where the search starts lead out of the wedge. */
static void a_sweep_leaves_a_false_wedge(void **state) {
  (void)state;
  expect_swept("game g(a, b) {\n"
               "  move to g(a, b - 2 * k) for k in 1..3\n"
               "  move to g(a - k, min(b, (a - k) / 2 * 2)) for k in [1, 3, 4]\n"
               "  move to g(a - 1, 280) if a == 150 and b == 100\n"
               "}\n"
               "print sg(g(300, 300))\n");
}

/* A sweep would bring the peak from 10 MB to 30. */
static void a_large_box_that_leaks_is_not_swept(void **state) {
  (void)state;
  struct run run = run_forced(
      "game g(xs: [nat]) {\n"
      "  move to g(xs[i -= k, i - 1 += k]) for i in 1..<len(xs) for k in 1..min(xs[i], 3)\n"
      "  move to g(xs[0 -= k]) for k in 1..min(xs[0], 3)\n"
      "}\n"
      "print sg(g([5] * 6))\n");
  expect_mention(run.errors, "memory: ");
  assert_true(strtod(strstr(run.errors, "memory: ") + strlen("memory: "), NULL) < 20);
  run_free(&run);
}

static void a_flat_box_that_leaks_is_swept(void **state) {
  (void)state;
  expect_swept("game g(a, b) {\n"
               "  move to g(a - 1, b + 2)\n"
               "  move to g(a, b - 2 * k) for k in 1..3\n"
               "}\n"
               "print sg(g(100, 600))\n");
}

/* There are more games, and lengths of a list, than a function keeps the boxes of. */
static void questions_share_the_boxes_of_their_games(void **state) {
  (void)state;
  expect_forced("game g(xs: [nat]) { move to g(xs[i -= k]) for i in 0..<len(xs) for k in [1, 4] }\n"
                "game h(n) { move to h(n / 2 - k) for k in 1..n % 5 + 1 }\n"
                "game j(n) { move to j(n / 3 - k) for k in 1..n % 4 + 1 }\n"
                "print sum(sg(h(a)) + 3 * sg(g([a])) + 9 * sg(g([a, b])) + 27 * sg(h(9 * b))\n"
                "          + 81 * sg(j(a + b)) + 243 * sg(g([b, 2, a])) + 729 * sg(g([b]))\n"
                "          for a in 0..60 for b in 0..60)\n",
                0, "the loop at line 4: native code\n");
}

static void a_sweep_finds_its_order(void **state) {
  (void)state;
  expect_swept("game g(a, b) where a <= 150 {\n"
               "  move to g(a + k, b) for k in [1, 3, 4]\n"
               "  move to g(a / 2, b - 2 * k) for k in 1..3\n"
               "}\n"
               "print sg(g(0, 200))\n");
}

static void a_sweep_hides_what_goes_wrong_out_of_play(void **state) {
  (void)state;
  expect_swept(
      "def deep(n) -> int = deep(n + 1)\n"
      "let UNUSED = 1 / 0\n"
      "game g(a, b) {\n"
      "  move to g(a - k, b) for k in [1, 3, 4]\n"
      "  move to g(a, b - 2 * k) for k in 1..3\n"
      "  move to g(a, b) if b == 31\n"
      "  move to g(a / 0, b) if b == 51 and a % 2 == 0\n"
      "  move to g(UNUSED, b) if b == 71\n"
      "  move to g(deep(0), b) if b == 91 and a == 70\n"
      "  move to g(0, 0) if b == 111 and a == 70 and any(popcount(k) == 63 for k in 1..1e18)\n"
      "}\n"
      "print sg(g(150, 200))\n");
}

/* Options lie on both sides in both fields, so no sweep has an order. */
static void a_state_waits_for_its_options(void **state) {
  (void)state;
  const char *rules = "game g(x, y) {\n"
                      "  move to g(x + a, y + b) for a, b in [(-2, 1), (1, -2), (-1, -2)]\n"
                      "  move to g(FLAW, y) if x == 7 and y == 140\n"
                      "}\n"
                      "print sg(g(200, 200)), sum(sg(g(x, y)) for x in 0..220 for y in 0..220)\n";
  char source[400];
  snprintf(source, sizeof source, "let FLAW = 0\n%s", rules);
  expect_forced(source, 0, FUSED);
  snprintf(source, sizeof source, "let FLAW = 7\n%s", rules);
  expect_forced(source, 2, "g(7, 140)");
}

/* Each line goes on past where play stops, to a state that fails. */
static void a_slide_hides_what_goes_wrong_out_of_play(void **state) {
  (void)state;
  expect_forced("game g(x, y) {\n"
                "  move to g(x + a, y + b) for a, b in [(-2, 1), (1, -2), (-1, -1)] if y + b > 3\n"
                "  move to g(x / 0, y) if y < 2 and x % 3 == 0\n"
                "}\n"
                "print sum(sg(g(x, y)) for x in 0..300 for y in 4..300)\n",
                0, FUSED);
}

static void two_games_read_each_others_cells(void **state) {
  (void)state;
  expect_forced("game g(n) { move to h(n - k * k, k % 2 == 0) for k in 1..isqrt(n) }\n"
                "game h(n, even: bool) {\n"
                "  move to g(k) + g(n - k - 1) for k in 0..<min(n, 150) if even\n"
                "  move to h(n - 3, not even) + g(n / 2)\n"
                "}\n"
                "print sum(n * sg(g(n)) for n in 0..6000)\n",
                0, FUSED);
}

static void few_options_may_have_large_nimbers(void **state) {
  (void)state;
  expect_forced("game big(n) { move to big(k) for k in 0..<n if k != n * n }\n"
                "game g(n) { move to big(n) }\n"
                "game h(n, b: bool) {\n"
                "  reduce to big(n) + big(n) if b\n"
                "  move to h(n, true) if not b\n"
                "}\n"
                "print [(sg(g(n)), sg(h(n, false))) for n in 0..300]\n",
                0, FUSED);
  expect_forced("game g(n) {\n"
                "  reduce to g(64 << 25) + g(64 << 25) if n == 100\n"
                "  move to g(n - 1) if 100 < n < 999\n"
                "  move to g(n - (k << 25)) for k in 1..n >> 25\n"
                "}\n"
                "print [sg(g(n)) for n in 0..200]\n",
                0, FUSED);
}

static void a_known_length_may_empty_a_range(void **state) {
  (void)state;
  expect_forced("game g(xs: [nat]) { move to g(xs[i -= 1]) for i in 2..<len(xs) }\n"
                "print sg(g([3])), [sg(g(xs)) for xs in [[1, 2, 3]] if len(xs) >= 3 >= len(xs)]\n",
                0, "g, on lists of 1: native code");
}

/* The constant makes the other game's box grow while a move is reading it. */
static void another_games_cells_may_move(void **state) {
  (void)state;
  expect_forced(
      "game h(n) { move to h(n / 2 - k) for k in 1..n % 5 + 1 }\n"
      "let LATE = sum(sg(h(n)) for n in 0..1_000_000)\n"
      "game g(n) { move to g(n - k) + h(k * n) for k in 1..3 if k * n < 6000 or LATE > 0 }\n"
      "print sum(n * sg(g(n)) for n in 0..4000)\n",
      0, FUSED);
}

/* The questions end just short of states that fail or never finish. */
static void solving_ahead_hides_what_goes_wrong_there(void **state) {
  (void)state;
  expect_forced("game g(a, b) {\n"
                "  move to g(a - k, b - k % 3) for k in [1, 2, 5]\n"
                "  move to g(a / 0, b) if a == 401\n"
                "  move to g(a, b) if a == 402\n"
                "  move to g(0, 0) if a == 403 and any(popcount(k) == 63 for k in 1..1e18)\n"
                "}\n"
                "print sum(a * sg(g(a, b)) for a in 0..400 for b in 0..100)\n",
                0, FUSED);
}

static void each_length_of_a_list_has_its_table(void **state) {
  (void)state;
  expect_forced(
      "def less(xs: [nat], i, k) = xs[i -= k]\n"
      "game g(m, xs: [nat], last) {\n"
      "  move to g(m, less(xs, i, k), k) for i, x in enumerate(xs) for k in 1..m if k != last\n"
      "  move to g(m, xs[i -= 3, i / 2 += 1], 0) for i in 0..<len(xs)\n"
      "}\n"
      "print sg(g(4, [20, 20, 20], 0)), sg(g(2, [], 0)), sg(g(1, [0] * 9 + [7], 0))\n"
      "print [sg(g(2, [a, b], 0)) for a in 0..30 for b in 0..30]\n",
      0, "g, on lists of 3: native code, with moves and mex fused");
}

/* Play crosses each limit of a key: its length, its width, and the letters that it has met. */
static void keys_are_cut_from_keys(void **state) {
  (void)state;
  expect_forced(
      "game g(s: str) {\n"
      "  move to g(s[:i] + \"bb\" + s[i + 1:]) for i in 0..<len(s) if s[i:i + 2] == \"ab\"\n"
      "  move to g(s[i = \"c\", 0 = s[1]][:40]) for i in 2..<len(s) if s[i] == \"é\"\n"
      "  move to g(s[i = \"d\"]) + g(s[:2] + \"\") for i in 3..<len(s) if s[i] == \"c\"\n"
      "}\n"
      "print [sg(g(\"b\" * n + end)) for n in 0..60 for end in [\"aabab\", \"céab\"]]\n",
      0, "g: native code");
}

/* The same members meet each filter under many scopes, in words of several strides. */
static void a_filter_remembers_only_what_it_may(void **state) {
  (void)state;
  expect_forced("game g(b: grid, banned: [int]) {\n"
                "  move to g({c for c in b if c < p and c[1] not in banned}, banned) for p in b\n"
                "  move to g({(r, c) for r, c in b if (r, c) != p and (r, c + 1) not in b}, "
                "banned) for p in b\n"
                "  move to g({(c, r) for r, c in b if r != p[0]}, banned) for p in b\n"
                "}\n"
                "print [sg(g(grid(3, w), [k])) for w in 1..5 for k in 0..3]\n"
                "let ALL = {0..40}\n"
                "print sum(sum({x for x in s if any(x * y % 41 == k % 41 for y in 1..3)})\n"
                "          for k in 0..3000 with s = ALL - {k % 7})\n",
                0, "g: native code");
}

/* Arguments and results fall on both sides of what a table can hold. */
static void a_table_keeps_only_what_fits(void **state) {
  (void)state;
  expect_forced(
      "def scaled(k) = sum([k, k, 16380 - k]) * (1 - k % 2 * 2)\n"
      "def weight(k) = sum(digits(abs(k)))\n"
      "game g(n, m) {\n"
      "  move to g(n - 1 - scaled(k) % 7, m) for k in 0..9 if scaled(k) / 4 % 3 != n % 3\n"
      "  move to g(n - weight(n - 9) - 1, m) + g(n - weight(n + 1048500) - 1, m)\n"
      "  move to g(n - k, m) for k in 1..9 if any(m * k % d == 1 for d in 2..4)\n"
      "}\n"
      "print [sg(g(n, m)) for m in 1..3 for n in 0..150]\n",
      0, FUSED);
  expect_forced(
      "game g(n) { move to g(n - k) for k in 1..n if sum(9 / d for d in digits(k)) > 3 }\n"
      "print [sg(g(n)) for n in 0..30]\n",
      2, "division by zero");
}

/* The second list is sorted in line at first, and by the library once it has grown. */
static void lists_of_any_length_are_sorted(void **state) {
  (void)state;
  expect_forced(
      "game g(xs: [nat]) {\n"
      "  move to g(sorted(xs[i = p])) for i in 0..<len(xs) for p in 0..<xs[i] if p not in xs\n"
      "}\n"
      "print [sg(g([a, 9, b, 4])) for a in 0..11 for b in 0..11], sg(g([5]))\n"
      "print [sorted([k * k % 37 - 9 for k in 0..<n]) for n in 0..40]\n",
      0, "g, on lists of 4: native code");
}

/* The box moves between questions, and some that it holds are not states. */
static void a_loop_of_questions_follows_the_box(void **state) {
  (void)state;
  const char *rules = "game g(a, b) { move to g(a - k, b / k) for k in 1..3 }\n";
  char source[300];
  snprintf(
      source, sizeof source, "%s%s", rules,
      "print sum(a * sg(g(a, b) + g(b * 9, a)) + sg(g(a, 1)) for a in 0..90 for b in 0..90)\n");
  expect_forced(source, 0, "the loop at line 2: native code\n");
  snprintf(source, sizeof source, "%s%s", rules,
           "print sum(sg(g(a, b - a / 60)) for a in 0..90 for b in 0..90)\n");
  expect_forced(source, 2, "g(60, -1)");
}

static void large_nimbers_leave_the_cells(void **state) {
  (void)state;
  expect_forced("game g(n, b: bool) {\n"
                "  reduce to *(32760 + n) if b\n"
                "  move to *k for k in 0..<32760 + n if b\n"
                "  move to g(n - k, k == 3) + g(n / 2, true) if not b for k in 1..n\n"
                "}\n"
                "print [sg(g(n, b)) for n in 0..40 for b in [true, false]]\n",
                0, FUSED);
}

static void a_constant_may_search_amid_an_option(void **state) {
  (void)state;
  expect_forced("game other(xs: [nat]) { move to other(xs[i -= 1]) + *1 for i in 0..1 }\n"
                "let LATE = sg(other([3, 4])) + 1\n"
                "game g(n) { move to g(n - 1) + g(n / 2 - LATE) + other([1, n]) }\n"
                "print sg(g(30))\n",
                0, "g: native code");
}

static void an_error_deep_in_play_is_the_evaluators(void **state) {
  (void)state;
  expect_forced("def cost(n) = [1, 2, 3][n / 60]\n"
                "game g(a, b) { move to g(a - k, b + cost(b)) for k in 1..a }\n"
                "print sum(sg(g(a, 0)) for a in 0..300)\n",
                2, "in the call cost(");
}

static void an_error_deep_in_a_recursion_is_the_evaluators(void **state) {
  (void)state;
  expect_forced("def down(n: nat) -> int = 1 + down(n - 1)\nprint down(20000)\n", 2,
                "cannot be negative");
}

static void an_assertion_counts_its_cases_and_shows_a_false_one(void **state) {
  (void)state;
  const char *source = "assert n * n % 4 < 2 for n in 1..5000 if n % 5 != 0\n"
                       "assert n * n != 49 for n in 1..5000\n";
  expect_forced(source, 1, "the loop at line 1: native code\n");
  setenv("GAMEC_NATIVE", "always", 1);
  struct run run = run_source(source, WORDS("--json"));
  unsetenv("GAMEC_NATIVE");
  expect_mention(run.output, "\"holds\": true, \"cases\": 4000");
  expect_mention(run.output, "\"holds\": false, \"cases\": 7");
  run_free(&run);
}

static void a_false_reduction_is_still_found(void **state) {
  (void)state;
  setenv("GAMEC_NATIVE", "always", 1);
  expect_failure("game g(a, b) {\n"
                 "  reduce to g(b, a) if a > b + 20\n"
                 "  move to g(a - k, b) for k in 1..2\n"
                 "}\n"
                 "print [sg(g(a, b)) for a in 0..30 for b in 0..30]\n",
                 WORDS("--check-reduce"), 2, "'reduce' is wrong");
  unsetenv("GAMEC_NATIVE");
}

static void too_much_code_is_left_to_the_evaluator(void **state) {
  (void)state;
  enum { RULES = 3000 };
  static const char rule[] = "  move to g(n - 1, m - 1)\n";
  static char source[RULES * sizeof rule + 100];
  char *end = stpcpy(source, "game g(n, m) {\n");
  for (int i = 0; i < RULES; i++) end = stpcpy(end, rule);
  stpcpy(end, "}\nprint sg(g(5, 7))\n");
  struct run run = run_forced(source);
  assert_string_equal(run.output, "1\n");
  expect_mention(run.errors, "g: no native code, as its C would be over the limit");
  run_free(&run);
}

/* With no compiler, so that each run is quick. */
static void any_allocation_may_fail(void **state) {
  (void)state;
  const char *source = "game g(a, b) { move to g(a - k, k) for k in 1..min(a, b) }\n"
                       "print sum(sg(g(a, 2)) for a in 0..5)\n";
  setenv("GAMEC_NATIVE", "always", 1);
  setenv("CC", "/nonexistent", 1);
  expect_faults_survived(source, WORDS("solve", "-"), 0);
  unsetenv("CC");
  unsetenv("GAMEC_NATIVE");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(runs_go_along_rows_and_columns),
      cmocka_unit_test(runs_stop_at_every_kind_of_bend),
      cmocka_unit_test(sets_change_their_form),
      cmocka_unit_test(a_range_resumes_only_where_it_may),
      cmocka_unit_test(a_sweep_finds_its_order),
      cmocka_unit_test(a_flat_box_that_leaks_is_swept),
      cmocka_unit_test(questions_share_the_boxes_of_their_games),
      cmocka_unit_test(a_large_box_that_leaks_is_not_swept),
      cmocka_unit_test(a_sweep_keeps_to_the_wedge_of_play),
      cmocka_unit_test(a_sweep_leaves_a_false_wedge),
      cmocka_unit_test(a_sweep_hides_what_goes_wrong_out_of_play),
      cmocka_unit_test(a_state_waits_for_its_options),
      cmocka_unit_test(a_slide_hides_what_goes_wrong_out_of_play),
      cmocka_unit_test(two_games_read_each_others_cells),
      cmocka_unit_test(another_games_cells_may_move),
      cmocka_unit_test(few_options_may_have_large_nimbers),
      cmocka_unit_test(a_known_length_may_empty_a_range),
      cmocka_unit_test(solving_ahead_hides_what_goes_wrong_there),
      cmocka_unit_test(each_length_of_a_list_has_its_table),
      cmocka_unit_test(keys_are_cut_from_keys),
      cmocka_unit_test(a_filter_remembers_only_what_it_may),
      cmocka_unit_test(a_table_keeps_only_what_fits),
      cmocka_unit_test(lists_of_any_length_are_sorted),
      cmocka_unit_test(a_loop_of_questions_follows_the_box),
      cmocka_unit_test(large_nimbers_leave_the_cells),
      cmocka_unit_test(a_constant_may_search_amid_an_option),
      cmocka_unit_test(an_error_deep_in_play_is_the_evaluators),
      cmocka_unit_test(an_error_deep_in_a_recursion_is_the_evaluators),
      cmocka_unit_test(an_assertion_counts_its_cases_and_shows_a_false_one),
      cmocka_unit_test(a_false_reduction_is_still_found),
      cmocka_unit_test(too_much_code_is_left_to_the_evaluator),
      cmocka_unit_test(any_allocation_may_fail)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
