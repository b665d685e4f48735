/* The `pattern` query as users see it: its text, its JSON, its errors and its limits. */
#include "support/run.h"

#include <stdio.h>
#include <string.h>

#define CLASSICS "import classics\n"

static const char *const json[] = {"--json", NULL};

static void expect_mentions(const char *source, const char *const *flags,
                            const char *const *mentions) {
  struct run run = run_source(source, flags);
  assert_string_equal(run.errors, "");
  for (; *mentions; mentions++) expect_mention(run.output, *mentions);
  run_free(&run);
}

/* The last line must hold the mention, and run silently when put after the definitions. */
static void expect_assertion(const char *definitions, const char *query, const char *mention) {
  char source[4096];
  snprintf(source, sizeof source, "%s\npattern %s", definitions, query);
  struct run run = run_source(source, NULL);
  const char *line = strstr(run.output, "\nassert ");
  assert_non_null(line);
  assert_string_equal(strchr(line + 1, '\n'), "\n");
  expect_mention(line, mention);
  snprintf(source, sizeof source, "%s%s", definitions, line);
  expect_output(source, NULL, "");
  run_free(&run);
}

static void a_proved_period_is_laid_out(void **state) {
  (void)state;
  expect_mentions(CLASSICS "pattern kayles(n) for n in 0..1e18", NULL,
                  WORDS("proved: sg(kayles(n)) has period 12 from n = 71 on\n",
                        "  60 | 4  1  2  8  1  4  7  2  1  8  6* 7\n"
                        "  72 | 4  1  2  8  1  4  7  2  1  8  2  7\n"
                        "  14 exceptions: 0 -> 0, 3 -> 3, 6 -> 3, 9 -> 4,"));
  expect_mentions(CLASSICS "pattern kayles(n) for n in 50..1e18", json,
                  WORDS("{\"query\": \"pattern\", \"status\": \"proved\", \"preperiod\": 71, "
                        "\"period\": 12, \"saltus\": 0, \"formula\": \"if n == 57 then 4 else ",
                        "\"exceptions\": [[57, 4], [70, 6]], \"more_exceptions\": false"));
}

static void proved_formulas_are_closed_where_they_can_be(void **state) {
  (void)state;
  expect_mentions(CLASSICS "pattern nim(n) for n in 0..1e18", json,
                  WORDS("\"period\": 1, \"saltus\": 1, \"formula\": \"n\""));
  expect_mentions(CLASSICS "pattern bash(n, 1e9) for n in 0..1e18", json,
                  WORDS("\"formula\": \"n % 1000000001\""));
  expect_mentions(CLASSICS "pattern subtraction({3, 4, 5, 6}, n + 2) for n in 0..99", json,
                  WORDS("\"formula\": \"(n + 2) % 9 / 3\""));
}

static void a_long_preperiod_has_no_formula(void **state) {
  (void)state;
  expect_mentions(CLASSICS "pattern octal(\"0.156\", n) for n in 0..1e18", json,
                  WORDS("\"preperiod\": 3479, \"period\": 349, \"saltus\": 0, \"formula\": null",
                        "\"more_exceptions\": true"));
}

static void a_period_without_a_theorem_is_a_conjecture(void **state) {
  (void)state;
  expect_output(CLASSICS "pattern lasker(n) for n in 0..100", WORDS("--engine", "plain"),
                "conjecture: sg(lasker(n)) = (if n == 0 then 0 else n + [-1, 0, 0, 1][n % 4])\n"
                "  fits all 101 rows: built from the smallest 68, confirmed on the other 33\n"
                "  period 4 and saltus 4 from n = 1 on\n"
                "  0 | 0* 1  2  4\n"
                "  4 | 3  5  6  8\n"
                "  1 exception: 0 -> 0\n"
                "  no step overflows for n in 0..1e18, if the value fits in 64 bits\n"
                "  in C: n == 0 ? 0 : n + (const long long[]){-1, 0, 0, 1}[n % 4]\n"
                "assert sg(lasker(n)) == (if n == 0 then 0 else n + [-1, 0, 0, 1][n % 4]) "
                "for n in 0..200\n");
}

static void only_a_periodic_formula_in_steps_of_one_has_a_period(void **state) {
  (void)state;
  const char *const *none = WORDS("\"conjecture\", \"preperiod\": null, \"period\": null");
  expect_mentions("pattern n % 3 for n in 0..200 by 2", json, none);
  expect_mentions("pattern len(digits(n)) for n in 1..3000", json, none);
  expect_mentions("pattern a % 3 for a in 0..30 for b in 0..1", json, none);
  expect_mentions("pattern n / 3 for n in -50..50", json,
                  WORDS("\"preperiod\": -50, \"period\": 3, \"saltus\": 1"));
  expect_mentions("pattern n * n % 37 for n in 5..60", json,
                  WORDS("\"preperiod\": 5, \"period\": 37, \"saltus\": 0"));
}

static void who_wins_may_have_a_pattern_when_the_values_have_none(void **state) {
  (void)state;
  expect_mentions(CLASSICS "pattern wythoff(a, b) for a in 0..30 for b in 0..30", json,
                  WORDS("\"status\": \"none\"", "\"losing\": [[0, 0], [1, 2], [2, 1], [3, 5],",
                        "\"losing_count\": 23", "\"wins\": {\"status\": \"conjecture\"",
                        "\"assert\": \"assert wins(wythoff(a, b)) == "));
}

static void a_short_table_asks_for_more(void **state) {
  (void)state;
  expect_output(CLASSICS "pattern grundy(n) for n in 0..8", NULL,
                "no pattern in sg(grundy(n)): 9 rows are too few to judge; give a wider range\n"
                "  5 losing positions at n = 0, 1, 2, 4, 7\n"
                "  largest value 2, first at n = 5\n"
                "  commonest values: 0 (5 rows), 1 (2 rows), 2 (2 rows)\n");
  expect_mentions("pattern n for n in 1..0", json, WORDS("\"none\"", "give a wider range"));
  expect_mentions(CLASSICS "pattern grundy(n) for n in 0..15", json, WORDS("give a wider range"));
}

static void a_late_exception_is_not_excused(void **state) {
  (void)state;
  expect_mentions("pattern n % 2 == 0 or n == 7 for n in 0..40", json, WORDS("\"conjecture\""));
  expect_mentions("pattern n % 2 == 0 or n == 37 for n in 0..40", json, WORDS("\"none\""));
}

static void exceptions_that_keep_coming_are_not_listed(void **state) {
  (void)state;
  expect_assertion("", "n % 2 == 0 and n not in {2, 8, 32, 128} for n in 1..100", "1..200");
}

static void the_assertion_widens_the_range_and_holds(void **state) {
  (void)state;
  expect_assertion("let N = 20", "n / 3 for n in -N..(N + 1) * 2", "for n in -N..104");
  expect_assertion("", "n & -n for n in 64..1 by -1", "for n in 128..1 by -1");
  expect_assertion("", "a - b for a in 0..<(20) # a comment\n  for b in 0..a if b != 3;",
                   "for a in 0..<39 for b in 0..a if b != 3");
  expect_assertion("", "m + 1 for n in 0..30 with m = n * n", "for n in 0..60 with m = n * n");
  expect_assertion(CLASSICS, "outcome(dawsons_chess(n)) for n in 0..300", "then \"N\" else \"P\"");
  expect_assertion(CLASSICS, "kayles(n) for n in 0..1e18", "for n in 0..1000000");
  expect_assertion("", "2 ** n for n in 0..40", "for n in 0..40");
  expect_assertion("", "n for n in 9223372036854775700..9223372036854775807", "807");
}

/* The formula that is printed for the query, at each binding of `cases`, must equal `value`. */
static void expect_formula_gives(const char *source, const char *cases) {
  struct run run = run_source(source, json);
  const char *formula = strstr(run.output, "\"formula\": \"");
  assert_non_null(formula);
  formula += strlen("\"formula\": \"");
  char claim[4096];
  snprintf(claim, sizeof claim, "assert (%.*s) == value %s", (int)strcspn(formula, "\""), formula,
           cases);
  expect_output(claim, NULL, "");
  run_free(&run);
}

static void formulas_hold_at_contest_sizes(void **state) {
  (void)state;
  expect_formula_gives(CLASSICS "pattern wins(euclid(a, b)) for a in 1..30 for b in 1..30",
                       "for a, b, value in [(2000000000, 2147483647, false), (1, 1e18, true), "
                       "(618033988749894848, 1e18, true), (618033988749894849, 1e18, false)]");
  const char *xors = "for m, value in [(3e9, 3e9), (1e18 - 1, 0), (1e18 - 2, 1e18 - 1)]";
  expect_formula_gives("pattern xor(1..m) for m in 0..100", xors);
  expect_formula_gives("pattern xor(1..m) for m in 1..30", xors);
  expect_formula_gives("pattern a >> b for a in 0..100 for b in 0..8",
                       "for a, b, value in [(1e18, 59, 1), (1e18, 1e18, 0)]");
  expect_formula_gives("pattern a * b - 1 for a in 1..20 for b in 1..20",
                       "for a, b, value in [(2 ** 31, 2 ** 32, 9223372036854775807)]");
}

static void a_formula_that_must_overflow_is_not_offered(void **state) {
  (void)state;
  expect_mentions(
      "pattern popcount(n * n) for n in 0..40", json,
      WORDS("\"formula\": null", "\"c\": null", "\"overflowing\": \"popcount(n * n)\""));
}

static void the_game_gives_the_value_at_zero(void **state) {
  (void)state;
  const char *odd_part = "def f(n) = if n == 0 then 7 else if n % 2 == 1 then n else f(n / 2)\n"
                         "pattern f(n) for n in 1..99";
  expect_formula_gives(odd_part, "for n, value in [(0, 7), (1e18, 5 ** 18)]");
  expect_mentions(odd_part, NULL, WORDS("for n in 0..1e18,"));
  expect_mentions("game g(n) { move to g(n - k) for k in 1..n / 2 }\n"
                  "pattern g(n - 1) for n in 1..99\nprint sg(g(8))",
                  NULL, WORDS("n / (n & -n) / 2\n", "for n in 1..1e18,", "\n4\n"));
}

static void formulas_are_simplified(void **state) {
  (void)state;
  expect_mentions("pattern 4 <= n % 100 <= 81 for n in 0..1000", json,
                  WORDS("\"4 <= n % 100 <= 81\"", "\"4 <= n % 100 && n % 100 <= 81\""));
  expect_mentions("pattern 4 <= x <= 81 for x in 0..1000", json, WORDS("\"4 <= x <= 81\""));
  expect_assertion(CLASSICS, "subtraction({40..43, 100}, n) for n in 0..999",
                   "(if n % 143 < 40 then 0 else if");
  expect_assertion("", "int(is_prime(n)) for n in 0..200", "if is_prime(n) then 1 else 0");
}

static void exact_forms_are_short(void **state) {
  (void)state;
  expect_assertion(CLASSICS, "wins(euclid(a, b)) for a in 1..30 for b in 1..30",
                   "(min(a, b) + mul_sqrt(min(a, b), 5)) / 2");
  expect_assertion("", "17 * n / 23 for n in 0..200", "== mul_div(17, n, 23) for");
  expect_assertion("", "sum(1..n) for n in 0..50", "== mul_div(n, n + 1, 2) for");
  expect_assertion("", "last(zeckendorf(n)) for n in 1..99", "== min(zeckendorf(n)) for");
  expect_assertion("", "len(zeckendorf(n)) > 1 for n in 0..150",
                   "(n not in {fibonacci(k) for k in 0..92})");
}

static void large_constants_are_solved_for(void **state) {
  (void)state;
  static const char *const formulas[] = {
      "100 / n",  "97 / n",     "36 / (n + 1)", "123456 / (n + 7)", "1000 % n",
      "n ^ 1000", "min(n, 47)", "gcd(n, 360)",  "abs(n - 45)",      "n | 300"};
  for (size_t i = 0; i < sizeof formulas / sizeof *formulas; i++) {
    char source[80], expected[80];
    snprintf(source, sizeof source, "pattern %s for n in 1..100", formulas[i]);
    snprintf(expected, sizeof expected, "\"formula\": \"%s\"", formulas[i]);
    expect_mentions(source, json, WORDS(expected));
  }
  expect_mentions("pattern 60 / n for n in 1..100", NULL, WORDS("from n = 61 on\n  no step"));
  expect_assertion("", "min(n * n, 777) for n in 1..100", "== min(min(n, 28) ** 2, 777) for");
  expect_assertion("", "100 / n + 1 for n in 1..200", "== 100 / n + 1 for");
}

static void a_few_runs_are_believed_once_the_last_fills_half_the_range(void **state) {
  (void)state;
  expect_assertion("", "4 <= x <= 81 for x in 1..200", "== (4 <= x <= 81) for");
  expect_assertion("", "x in {5..20, 40..61} for x in 0..150", "== (x in {5..20, 40..61}) for");
  expect_assertion("", "if n < 700 then 3 else if n < 900 then 8 else 1 for n in 0..2000",
                   "== (if n < 700 then 3 else if n < 900 then 8 else 1) for");
  expect_mentions("pattern 4 <= x <= 150 for x in 1..200", json,
                  WORDS("\"none\"", "3 runs, but the last, from x = 151, is too short"));
  expect_mentions("pattern count(n >= 3 * 5 ** k for k in 0..9) % 2 for n in 0..200", json,
                  WORDS("\"none\"", "from n = 75"));
}

static void the_assertion_leaves_tags_alone(void **state) {
  (void)state;
  expect_assertion("", "n + l for n in 0..20 for l in 0..2", "for n in 0..40 for l in 0..2\n");
  expect_assertion("game g(n, d) { move to g(n - 1, (d + 1) % 7) }",
                   "g(n, d) for n in 0..20 for d in 0..6", "0..40 for d in 0..6\n");
  expect_assertion("game g(n, d) where d < 7 { move to g(n - 1, d + 0) }",
                   "g(n, d) for n in 0..20 for d in 0..6", "0..40 for d in 0..6\n");
  expect_assertion("game g(n, k) { move to g(n - t, k) for t in {k} }",
                   "g(n, k) for n in 0..20 for k in 1..7", "0..40 for k in 1..14\n");
}

static void a_formula_avoids_hidden_built_ins(void **state) {
  (void)state;
  expect_assertion("def popcount(n) = 0\ndef ones(n) = sum(digits(n, 2))", "ones(n) for n in 0..99",
                   "== sum(digits(n, 2))");
  expect_assertion("", "xor(count(factors(k), p) for p in primes(k)) for k in 1..200", "for j in");
  expect_assertion("game fibonacci(n) { move to fibonacci(0) if len(zeckendorf(n)) > 1 }",
                   "wins(fibonacci(n)) for n in 0..150", "len(zeckendorf(n)) <= 1");
  expect_assertion("def mul_div(a, b, c) = 0", "17 * n / 23 for n in 0..200", "n / 23 * 17");
  expect_assertion("def mul_div(a, b, c) = 0", "sum(1..n) for n in 0..50", "(n + 1) / 2 * (n | 1)");
  expect_assertion("let mul_sqrt = 2", "isqrt(mul_sqrt * n * n) for n in 0..99", "mul_sqrt(n, 2)");
}

static void loopy_games_have_patterns_of_outcomes(void **state) {
  (void)state;
  const char *game = "loopy game g(n) { move to g(n) if n % 3 == 2; move to g(0) if n % 3 == 1 }";
  expect_assertion(game, "outcome(g(n)) for n in 0..40", "== \"PND\"[n % 3]");
  expect_mentions("loopy game g(n) { move to g(n) }\npattern g(n) for n in 0..40", json,
                  WORDS("\"none\"", "no nimber"));
}

static void unsuitable_queries_are_errors(void **state) {
  (void)state;
  expect_failure("pattern 3", NULL, 2, "one to three");
  expect_failure("pattern a for a in 0..1 for b in 0..1 for c in 0..1 for d in 0..1", NULL, 2,
                 "one to three");
  expect_failure("pattern len(s) for s in [\"a\"]", NULL, 2, "must be integers");
  expect_failure("pattern [n] for n in 0..20", NULL, 2, "an integer, a boolean");
  expect_failure("pattern n for n in 0..20 with n = n + 1", NULL, 2, "hides 'n'");
  expect_failure("pattern 1 / (n - 9) for n in 0..20", NULL, 2, "n = 9");
}

static void a_huge_range_needs_a_proof(void **state) {
  (void)state;
  expect_failure(CLASSICS "pattern grundy(n) for n in 0..1e18", NULL, 3, "narrow the range");
}

static void any_allocation_may_fail(void **state) {
  (void)state;
  const char *source = "pattern n % 3 for n in 0..20\npattern a ^ b for a in 0..5 for b in 0..5\n"
                       "pattern n * n for n in 0..5";
  expect_faults_survived(source, WORDS("solve", "-"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_proved_period_is_laid_out),
      cmocka_unit_test(proved_formulas_are_closed_where_they_can_be),
      cmocka_unit_test(a_long_preperiod_has_no_formula),
      cmocka_unit_test(a_period_without_a_theorem_is_a_conjecture),
      cmocka_unit_test(only_a_periodic_formula_in_steps_of_one_has_a_period),
      cmocka_unit_test(who_wins_may_have_a_pattern_when_the_values_have_none),
      cmocka_unit_test(a_short_table_asks_for_more),
      cmocka_unit_test(a_late_exception_is_not_excused),
      cmocka_unit_test(exceptions_that_keep_coming_are_not_listed),
      cmocka_unit_test(the_assertion_widens_the_range_and_holds),
      cmocka_unit_test(formulas_hold_at_contest_sizes),
      cmocka_unit_test(a_formula_that_must_overflow_is_not_offered),
      cmocka_unit_test(the_game_gives_the_value_at_zero),
      cmocka_unit_test(formulas_are_simplified),
      cmocka_unit_test(exact_forms_are_short),
      cmocka_unit_test(large_constants_are_solved_for),
      cmocka_unit_test(a_few_runs_are_believed_once_the_last_fills_half_the_range),
      cmocka_unit_test(the_assertion_leaves_tags_alone),
      cmocka_unit_test(a_formula_avoids_hidden_built_ins),
      cmocka_unit_test(loopy_games_have_patterns_of_outcomes),
      cmocka_unit_test(unsuitable_queries_are_errors),
      cmocka_unit_test(a_huge_range_needs_a_proof),
      cmocka_unit_test(any_allocation_may_fail)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
