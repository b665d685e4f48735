/* What the passes make of particular spellings, and what they must leave alone. */
#include "lang/fixture.h"

#include "base/optimisation.h"
#include "eval/instance.h"
#include "lang/print.h"

#include <stdlib.h>
#include <string.h>

struct form {
  const char *source; /* with a game g(n, m) */
  const char *rules;
  bool any_order;
  value fixed_m; /* or 0 */
};

#define GAME(rules) "game g(n, m) {\n" rules "\n}\n"

static const struct form FORMS[] = {
    {"def cuts(x) = [(a, x - a) for a in 2..x / 2]\n" GAME(
         "move to g(a, m) + g(b, m) for a, b in cuts(n)"),
     "move to CONCATENATE(g($2, m), g($3, m)) for $2 in 2..n / 2 with $3 = n - $2\n",
     .any_order = false},
    {"def rests(x: nat) -> [nat] = if x < 3 then [] else [x - k for k in 1..x / 2]\n" GAME(
         "move to g(rest, m) for rest in rests(n)"),
     "move to g($3, m) if n >= 3 for $2 in 1..n / 2 with $3 = n - $2\n", .any_order = false},
    {GAME("move to p for p in [sum(g(x, m) for x in xs) for a in 1..<n with xs = [a, 0]]"),
     "move to CONCATENATE(g($2, m), g(0, m)) for $2 in 1..<n\n", .any_order = false},
    {GAME("move to g(a, b) for a in 0..<n for b in 0..n if n - a == b"),
     "move to g($2, $3) for $2 in 0..min(n - 1, n) with $3 = n - $2\n", .any_order = false},
    {"def weight(k) = sum(digits(k)) % 7\n" GAME("move to g(n - 1, m) if weight(n) > 2"),
     "move to g(n - 1, m) if weight(n) > 2\n", .any_order = false},
    {GAME("let xs = [n - k for k in 1..m] + [0]\nmove to g(x, m) for x in xs"),
     "move to g($3, m) for $2 in 1..m with $3 = n - $2\nmove to g(0, m)\n", .any_order = false},
    {GAME("move to g(n - k, k) for k in 1..n while m >= k"),
     "move to g(n - $2, $2) for $2 in 1..min(n, m)\n", .any_order = false},
    {GAME("move to g(rest, n - rest) for rest in 0..<n if n - rest <= m"),
     "move to g($2, n - $2) for $2 in max(0, n - m)..<n\n", .any_order = false},
    {GAME("move to g(rest, n - rest) for rest in 0..<n if n - rest <= m"),
     "move to g($3, $2) for $2 in 1..min(n, m) with $3 = n - $2\n", .any_order = true},
    {GAME("move to g(n - k, m) for k in m..1 by -1"), "move to g(n - $2, m) for $2 in 1..m\n",
     .any_order = true},
    {"let STEPS = [(1, 0), (1, 2 - 1)]\n" GAME(
         "move to g(n - k * a, m - k * b) for a, b in STEPS for k in 1..n"),
     "move to g(n - $2, m) for $2 in 1..n\nmove to g(n - $3, m - $3) for $3 in 1..n\n",
     .any_order = false},
    {GAME("move to g(n - 1, m) if not 3 >= n if \"a\" != \"{m}\""),
     "move to g(n - 1, m) if (n > 3) and not(EQUAL(FORMAT(m), \"a\"))\n", .any_order = false},
    {GAME("move to g(n / (m + 1), m) if n > 0"), "move to g(n / 10, m) if n > 0\n", .fixed_m = 9},
    {GAME("move to g(x, m) for x in 0..<n if x not in {m, 3 * m}"),
     "move to g($2, m) for $2 in 0..<n if not(let($3 = 3 * m, ($2 == m) or ($2 == $3)))\n",
     .any_order = false},
    {GAME("move to g(n - d, m) for d in set(digits(n))"),
     "move to g(n - $2, m) for $2 in DIGITS(n, 10)\n", .any_order = true},
    {"def less(xs: [int], i) = xs[i -= 1]\n" GAME("move to g(last(less(less([n, m], m), 0)), m)"),
     "move to g(LAST(let($2 = (n, m), UPDATE($2, m, 2, 1, 0, 2, 1))), m)\n", .any_order = false},
    {GAME("move to g(n - k * k, m) for k in 1..n if n - k * k >= 0"),
     "let with $2 = (n - (n * n)) >= 0\nmove to g(n - ($3 * $3), m) for $3 in 1..ISQRT(n)\n",
     .any_order = false},
    {"def cuts(x: nat) -> [(nat, nat)] = [(a, x - a) for a in 1..(x - 1) / 2]\n" GAME(
         "move to g(a, b) for a, b in cuts(n)"),
     "move to g($2, $3) for $2 in 1..(n - 1) / 2 with $3 = n - $2\n", .any_order = false},
    /* Each of these would hide an error if it were simpler. */
    {GAME("move to g(n - 1, m) with unused = 1 / m"), "let with $2 = 1 / m\nmove to g(n - 1, m)\n",
     .any_order = false},
    {GAME("move to g(n - k, m) for k in 1..n if 1 / (k - 9) < 5 and k <= m"),
     "move to g(n - $2, m) for $2 in 1..n if ((1 / ($2 - 9)) < 5) and ($2 <= m)\n",
     .any_order = false},
    {GAME("move to g(x, m) for x in [n / k for k in 0 - m..m] while x < n"),
     "move to g($3, m) for $3 in list(n / $2 for $2 in 0 - m..m) while $3 < n\n",
     .any_order = false}};

static void spellings_take_their_forms(void **state) {
  struct fixture *fixture = *state;
  for (const struct form *form = FORMS; form < FORMS + COUNT_OF(FORMS); form++) {
    add(fixture, form->source);
    struct machine *machine = machine_new(fixture->runtime, (struct machine_hooks){0});
    text_truncate(&fixture->text, 0);
    print_rules(&fixture->text, machine_optimise(machine, expr_of(fixture, "g(0, 0)")->definition,
                                                 form->fixed_m ? (value[]){0, form->fixed_m} : NULL,
                                                 form->any_order));
    machine_free(machine);
    assert_string_equal(text_string(&fixture->text), form->rules);
  }
}

static const char MANY_PASSES[] =
    "let STEPS = [(1, 0), (1, 1)]\n"
    "def cuts(n) = [(a, n - a) for a in 1..<n]\n"
    "game g(n, m, base) {\n"
    "  move to g(n - x, m - y, base) for x, y in STEPS\n"
    "  move to g(a, m, base) + g(b, m, base) for a, b in cuts(n) if base + m >= a\n"
    "}\n"
    "game row(xs: [nat]) { move to row(xs[i -= 1]) for i in 0..<len(xs) }\n"
    "print sg(g(60, 30, 9)), sg(row([2, 3]))\n";

static void each_switch_fires_and_changes_no_answer(void **state) {
  (void)state;
  static const char *const names[] = {"inline",         "specialise",  "constants",  "tuples",
                                      "comparisons",    "fuse-loops",  "unroll",     "range-ends",
                                      "fix-parameters", "fix-lengths", "own-states", "batch"};
  struct run all = run_source(MANY_PASSES, WORDS("--no-native", "--stats"));
  struct run plain = run_source(MANY_PASSES, WORDS("--engine", "plain", "--stats"));
  assert_string_equal(all.output, plain.output);
  assert_null(strstr(plain.errors, "optimisations:"));
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    struct run run =
        run_source(MANY_PASSES, WORDS("--no-native", "--stats", "--without", names[i]));
    expect_mention(all.errors, names[i]);
    assert_null(strstr(run.errors, names[i]));
    assert_string_equal(run.output, plain.output);
    run_free(&run);
  }
  run_free(&all);
  run_free(&plain);
}

static void a_tuple_reaches_the_ray_method(void **state) {
  (void)state;
  static const char source[] =
      "game queen(at: (nat, nat)) {\n"
      "  move to queen((at[0] - k * x, at[1] - k * y))\n"
      "    for x, y in [(1, 0), (0, 1), (1, 1)] for k in 1..max(at[0], at[1])\n"
      "}\n"
      "print [sg(queen((a, b))) for a in 0..20 for b in 0..30], winning_moves(queen((9, 4)))\n";
  assert_true(expect_agreement(source, NULL));
  struct run run = run_source(source, WORDS("--stats"));
  expect_mention(run.errors, "rays 1");
  run_free(&run);
}

/* The optimised rules overflow as they work out the end of the range. The source rules do not. */
static void a_failure_of_the_optimised_rules_is_no_error(void **state) {
  (void)state;
  expect_output("game g(n, m: int) { move to g(n - k, m + 1) for k in 1..n if k - n < m }\n"
                "print sg(g(4, 9223372036854775807 - 4)), sg(g(3, 9223372036854775807 - 3))\n"
                "game h(n, m: int) { move to h(n - k, m) for k in 1..n if k - n < m }\n"
                "print sg(h(4, 9223372036854775807))\n",
                WORDS("--no-native", "--without", "one-heap"), "4 3\n4\n");
}

static void a_tuple_is_solved_as_its_parts_are(void **state) {
  (void)state;
  static const char source[] = "game heap(s: (nat, nat)) {\n"
                               "  move to heap((rest, min(2 * (s[0] - rest), rest))) for rest in "
                               "0..<s[0] if rest + s[1] >= s[0]\n"
                               "}\n"
                               "print [sg(heap((n, limit))) for n in 0..90 for limit in 0..n]\n";
  struct run plain = run_source(source, WORDS("--engine", "plain"));
  struct run evaluated = run_source(source, WORDS("--no-native", "--stats"));
  assert_int_equal(setenv("GAMEC_NATIVE", "always", 1), 0);
  struct run compiled = run_source(source, WORDS("--stats"));
  struct run uncounted = run_source(source, WORDS("--stats", "--without", "recount"));
  assert_int_equal(unsetenv("GAMEC_NATIVE"), 0);
  expect_mention(evaluated.errors, "batch 1");
  expect_mention(compiled.errors, "recount 1");
  expect_mention(compiled.errors, "resume 1");
  assert_null(strstr(uncounted.errors, "resume"));
  struct run *runs[] = {&evaluated, &compiled, &uncounted, &plain};
  for (size_t i = 0; i < COUNT_OF(runs); i++) {
    assert_string_equal(runs[i]->output, plain.output);
    run_free(runs[i]);
  }
}

static void a_failed_allocation_is_survived(void **state) {
  (void)state;
  expect_faults_survived(
      "def cuts(n) = [(a, n - a) for a in 1..<n]\n"
      "game g(n, m) { move to g(a, b) for a, b in cuts(n) + [(0, 0)] if a < m }\n"
      "print sg(g(5, 3))\n",
      WORDS("solve", "-", "--no-native"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {PROGRAM_TEST(spellings_take_their_forms),
                                     cmocka_unit_test(each_switch_fires_and_changes_no_answer),
                                     cmocka_unit_test(a_tuple_reaches_the_ray_method),
                                     cmocka_unit_test(a_failure_of_the_optimised_rules_is_no_error),
                                     cmocka_unit_test(a_tuple_is_solved_as_its_parts_are),
                                     cmocka_unit_test(a_failed_allocation_is_survived)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
