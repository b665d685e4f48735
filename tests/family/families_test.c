/* Which family the planner finds, and what it blames when it finds none. */
#include "support/run.h"

#include <stdio.h>

struct example {
  const char *source, *position, *mention;
};

static void expect_explanations(const struct example *examples, size_t count) {
  for (size_t i = 0; i < count; i++) {
    struct run run = run_command(examples[i].source,
                                 WORDS("explain", "-", "--json", "-e", examples[i].position));
    if (run.status) fail_msg("%s\n%s", examples[i].source, run.errors);
    expect_mention(run.output, examples[i].mention);
    run_free(&run);
  }
}

#define EXPECT_EXPLANATIONS(examples)                                                              \
  expect_explanations(examples, sizeof(examples) / sizeof *(examples))
#define FAMILY(name) "\"family\": \"" name "\", \"method\""

static void the_classics_are_recognised(void **state) {
  (void)state;
  static const struct example examples[] = {
      {"import classics", "nim(9)", FAMILY("Nim heap")},
      {"import classics", "bash(9, 4)", FAMILY("subtraction game")},
      {"import classics", "subtraction({2, 5, 7}, 9)", FAMILY("subtraction game")},
      {"import classics", "octal(\"0.02\", 9)", FAMILY("subtraction game")},
      {"import classics", "octal(\"0.137\", 9)", FAMILY("take-and-break game")},
      {"import classics", "octal(\"4.3\", 9)", FAMILY("take-and-break game")},
      {"import classics", "octal(\"0.3F\", 9)", FAMILY("take-and-break game")},
      {"import classics", "kayles(9)", FAMILY("take-and-break game")},
      {"import classics", "dawsons_chess(9)", FAMILY("take-and-break game")},
      {"import classics", "grundy(9)", FAMILY("take-and-break game")},
      {"import classics", "lasker(9)", FAMILY("take-and-break game")},
      {"import classics", "wythoff(4, 9)", FAMILY("ray game")},
  };
  EXPECT_EXPLANATIONS(examples);
}

static void indirect_rules_are_recognised(void **state) {
  (void)state;
  static const struct example examples[] = {
      {"def part(x, m) = if x > 0 then g(x, m) else *0\n"
       "game g(n, m) { move to part(i, m) + part(n - i - m, m) for i in 0..n - m }",
       "g(9, 2)", FAMILY("take-and-break game")},
      {"game g(n, m) { let most = m  move to g(n - k, most) for k in 1..m }", "g(9, 2)",
       FAMILY("subtraction game")},
      {"game g(n: int) { stop if n <= 0  move to g(n - k) for k in 1..3 }", "g(9)",
       FAMILY("subtraction game")},
      {"game g(n) { move to g(n + k) for k in 1..10 if n + k <= 100 }", "g(9)",
       FAMILY("subtraction game")},
      {"game g(n) { move to g(n - k) for k in 1..n if k != 2 }", "g(9)",
       FAMILY("all-but subtraction game")},
      {"game h(n) { move to h(n - 1) }\nlet MOST = 2 + sg(h(1))\n"
       "game g(n) { move to g(n - k) for k in 1..MOST }",
       "g(9)", FAMILY("subtraction game")},
      {"game g(a, b) where a < 8 and b < 8 {\n"
       "  move to g(a + k * p, b + k * q) for p, q in [(1, 0), (0, 1), (1, 1)] for k in 1..7\n}",
       "g(0, 1)", FAMILY("ray game")},
  };
  EXPECT_EXPLANATIONS(examples);
}

static void a_refusal_gives_its_reason(void **state) {
  (void)state;
  static const struct example examples[] = {
      {"game g(n) { move to g(n - k) for k in 1..n if gcd(n, k) == 1 }", "g(9)", "not linear"},
      {"game g(n) { move to g(n - k) for k in 1..n / 2 }", "g(9)", "depends on the size"},
      {"game g(n) { move to g(a) + g(n - a) for a in 1..n / 3 }", "g(9)", "some splits"},
      {"game g(n) { move to g(n - 1) + *1 }", "g(9)", "also leaves a nim heap"},
      {"import classics\ngame g(n) { move to nim(n - 1) + g(n - 1) }", "g(9)", "another game"},
      {"game g(n) { reduce to g(n % 2)  move to g(n - 1) }", "g(9)", "'reduce'"},

      {"game g(s: str) { move to g(s[1:]) if s != \"\" }", "g(\"ab\")", "not an integer"},
      {"import classics", "euclid(5, 9)", "not linear"},
      {"game g(a, b) { move to g(a - k, b) for k in 1..a  move to g(a, b - k) for k in 2..b }",
       "g(3, 4)", "leaves out some moves"},
  };
  EXPECT_EXPLANATIONS(examples);
}

static void a_refusal_points_at_the_rule(void **state) {
  (void)state;
  struct run run = run_command("game g(n) {\n  move to g(n - 1)\n  move to g(n / 2) if n > 0\n}",
                               WORDS("explain", "-", "-e", "g(9)"));
  expect_mention(run.output, ":3:");
  run_free(&run);
}

static void near_misses_get_plain_answers(void **state) {
  (void)state;
  static const char *const games[] = {
      /* A guard that the first horizon of a growing game does not see. */
      "game g(n) { stop if n == 200  move to g(n - k * k) for k in 1..isqrt(n) }",
      "game g(n) { stop if n == 500  move to g(n - k * k) for k in 1..isqrt(n) }",
      "game g(n) { move to g(n - k * k) for k in 1..isqrt(n) if k < 20 or n % 2 == 0 }",
      "game g(n) { move to g(n - k) for k in 1..n while k != 300 }",
      "game g(n) { let n = if n == 600 then n - 1 else n  move to g(n - k) for k in 1..3 }",
      /* Heaps below 0 that are not all empty, and small heaps beside a wide interval. */
      "game g(n: int) { move to g(i - 3) + g(n - i - 2) for i in 1..n  move to *0 if n == -2 }",
      "game g(n: int) where n != -1 { move to g(i - 3) + g(n - i - 1) for i in 1..n }",
      "game g(n: int) { stop if n < 0  move to g(n - k) for k in 3..7 }",
      "game g(n) { stop if n < 10  move to g(n - k) for k in 3..5 if n - k >= 8 }",
      "game g(n) { move to g(n - k) for k in 2..4000 if k <= n  move to *1 if n < 3 }",
      /* A special heap that moves up, and one that has no answer but is never reached. */
      "game g(n) { move to g(n - 2)  move to g(101) if n == 4 }",
      "game g(n) { move to g(n - 2)  move to g(1 / (n - 3)) if n == 3 }",
      "game g(n) { move to g(n - 2)  move to g(n) if n == 3 }",
      /* A constant that cannot be worked out, and is not needed. */
      ("def endless(k) = if k < 0 then 0 else endless(k + 1)\nlet X = endless(0)\n"
       "game g(n) { move to g(n - 2)  move to g(n - X) if n > 5000 }"),
      /* A position that has another value for the fixed parameter. */
      ("let OTHER = h(2, 1)\ndef g(n) = h(n, 3)\n"
       "game h(n, m) { move to h(n - k, m) for k in 1..m  move to OTHER if n > 2 }"),
  };
  for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
    char source[512];
    snprintf(source, sizeof source, "%s\nprint [sg(g(n)) for n in 0..1200 by 2]", games[i]);
    assert_true(expect_agreement(source, WORDS("--no-native")));
  }
}

/* Heap 1 takes a value that heap 0 skips, and need not act as a nim heap in misère play. */
static void special_heaps_may_skip_values(void **state) {
  (void)state;
  assert_true(expect_agreement(
      "game g(n, m, top) { move to g(n - k, m, top) for k in 1..m\n"
      "  move to *k for k in 0..top if n == 0 }\n"
      "print [(sg(p), misere_wins(p), misere_wins(p + *2), winning_moves(p)) for n in 0..16\n"
      "  with p = g(n, m, top)] for m in [1, 2, 3, 5, 99] for top in 0..4",
      WORDS("--no-native")));
}

static void every_allocation_may_fail(void **state) {
  (void)state;
  static const char *const sources[] = {
      "game g(n) { stop for k in {2} if n == k  move to g(n - k) for k in 1..n while k < 4 }\n"
      "solve g(60)\nprint misere_wins(g(40))",
      "game g(n) { move to g(n - k * k) for k in 1..n while k * k <= n }\nprint sg(g(300))",
      "game g(a, b) { move to g(a - k, b) for k in 1..a  move to g(a, b - 1) }\nprint sg(g(2, 3))",
  };
  for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
    expect_faults_survived(sources[i], WORDS("solve", "-", "--no-native", "--threads", "1"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_classics_are_recognised),
      cmocka_unit_test(indirect_rules_are_recognised),
      cmocka_unit_test(a_refusal_gives_its_reason),
      cmocka_unit_test(a_refusal_points_at_the_rule),
      cmocka_unit_test(near_misses_get_plain_answers),
      cmocka_unit_test(special_heaps_may_skip_values),
      cmocka_unit_test(every_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
