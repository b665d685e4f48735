/* Play that is too long is refused on a proof, and never where it ends within the limits. */
#include "base/context.h"
#include "support/random.h"
#include "support/run.h"

#include <stdio.h>
#include <string.h>

#define PROVED "can last over"
#define SHRINKS "too large to search"
#define GROWS "moves that run on"

static const struct {
  const char *game, *start, *mention;
} RUNAWAYS[] = {
    {"game g(n) { move to g(n - d) for d in digits(n) if d > 0 }", "g(1e18)", SHRINKS},
    {"game g(n) { move to g(n - d) for d in set(digits(n)) - {0} }", "g(1e12)", SHRINKS},
    {"game g(n) { move to g(n - max(digits(n))) if n > 0 }", "g(1e18)", SHRINKS},
    {"def s(n) = if n < 10 then n else n % 10 + s(n / 10)\n"
     "game g(n) { stop if n == 0  move to g(n - s(n)) }",
     "g(5e17)", SHRINKS},
    {"game g(n) { move to g(n - int(c)) for c in \"{n}\" if c != \"0\" }", "g(1e18)", SHRINKS},
    {"game g(n) { move to g(n - p) for p in factors(n) }", "g(1e18)", SHRINKS},
    {"game g(n) where n % 7 != 3 { move to g(n - k) for k in 1..3 }", "g(1e18)", SHRINKS},
    {"game g(n) { move to g(n / 2) if n > 0  move to g(n - 1 - n % 2) }", "g(1e18)", SHRINKS},
    {"game g(n, last) { move to g(n - k, k) for k in 1..4 if k != last }", "g(1e18, 0)", SHRINKS},
    {"game g(a, b) { move to g(b, a - k) for k in 1..2 }", "g(1e18, 1e15)", SHRINKS},
    {"game g(xs: [nat]) { move to g(sorted(xs[i -= 1])) for i in 0..<len(xs) }",
     "g([1e15, 1e16, 1e17])", SHRINKS},
    {"game g(n) { stop all if n == 0  move to g(n - d) for d in digits(n) if d > 0 }", "g(1e18)",
     SHRINKS},
    {"game g(n) { move to g(n - k) for k in [n / 10**i % 10 for i in 0..18] if k > 0 }", "g(1e18)",
     SHRINKS},
    {"game g(n) { move to g(n - k) for k in {n / 10**i % 10 for i in 0..18} - {0} }", "g(1e15)",
     SHRINKS},
    {"def ds(n) = if n == 0 then [] else ds(n / 10) + [n % 10]\n"
     "game g(n) { move to g(n - k) for k in ds(n) if k > 0 }",
     "g(1e18 + 5000)", SHRINKS},
    {"game g(n) { move to g(n - sum(n / 10**i % 10 for i in 0..18)) if n > 0 }", "g(1e18)",
     SHRINKS},
    {"game g(n) { move to g(n - max(n / 10**i % 10 for i in 0..18)) if n > 0 }", "g(1e18)",
     SHRINKS},
    {"def first(n) = if n < 10 then n else first(n / 10)\n"
     "game g(n) { move to g(n - first(n)) if n > 0 }",
     "g(1e18 + 5000)", SHRINKS},
    {"game g(n) { move to g(n - k) for k in [n % 10 + 1, n / 10 % 10] if k > 0 }", "g(1e18)",
     SHRINKS},
    {"game g(n) { stop if n % 1e12 == 7  move to g(n - 1) }", "g(1e18)", SHRINKS},
    {"game g(n) { move to g(n - k) for k in 1..3 if (n ^ k) % 3 != 0 }", "g(1e18)", SHRINKS},
    {"game g(n) { move to g(n - k) for k in 1..4 if (n | k) != n or (n & ~k) % 2 == 0 }", "g(1e18)",
     SHRINKS},
    {"game g(a, b) { stop if (a ^ b) == 0  move to g(a - 1, b)  move to g(a, b - 1) }",
     "g(1e18, 1e15)", SHRINKS},
    {"game g(s: {int}) { move to g(s | {max(s) + k}) for k in 1..2 }", "g({0})", GROWS},
    {"game g(s: {nat}) { move to g(s | {len(s)}) }", "g({})", GROWS},
    {"game g(s: {int}) { move to g(s | {x + 1}) for x in s if x + 1 not in s }", "g({0})", GROWS},
    {"game g(s: {int}) { move to g({max(s) + 2} | s) }", "g({1, 2})", GROWS},
    {"game g(s: {int}, n) { move to g(s | {n + k}, n + k) for k in 1..2 if n + k not in s }",
     "g({0}, 0)", GROWS},
    {"game g(n) { move to g(n + 1) }", "g(0)", GROWS},
    {"game g(n: int) { move to g(n - k) for k in 1..3 }", "g(100)", GROWS},
    {"game g(n) { move to h(n + 1) }  game h(n) { move to g(n + 2) + *1 }", "g(0)", GROWS},
    {"game g(xs: [nat]) { move to g([x + 1 for x in xs] + [0]) }", "g([])", GROWS},
    {"game g(s: str) { move to g(s + c) for c in \"ab\" }", "g(\"\")", GROWS},
    {"loopy game g(a, b) { move to g(a + 1, b)  move to g(a, b - 1) }", "g(5, 5)", GROWS},
};

static struct run ask(const char *game, const char *question, const char *start,
                      const char *memory) {
  char source[1024];
  snprintf(source, sizeof source, "%s\nprint %s(%s)", game, question, start);
  return run_source(source, WORDS("--max-memory", memory, "--timeout", "100", "--no-native"));
}

static void runaways_are_refused_on_a_proof(void **state) {
  (void)state;
  static const char *const questions[] = {"sg", "remoteness", "misere_wins"};
  for (size_t i = 0; i < COUNT_OF(RUNAWAYS); i++)
    for (size_t j = 0; j < COUNT_OF(questions); j++) {
      if (j && strstr(RUNAWAYS[i].game, "stop all")) continue;
      struct run run = ask(RUNAWAYS[i].game, questions[j], RUNAWAYS[i].start, "200M");
      assert_int_equal(run.status, 3);
      expect_mention(run.errors, PROVED);
      expect_mention(run.errors, RUNAWAYS[i].mention);
      run_free(&run);
    }
}

/* Each of these holds, or fails, within some thousands of moves below TOP. */
static const char *const ENDINGS[] = {
    "n == TOP - 2310",
    "n < TOP - 3000",
    "n % 10000 == 5000",
    "n % 720 == 1 and n % 7 == 3",
    "n / 100 % 30 == 2",
    "n & 2047 < 9",
    "digits(n)[14] == 7",
    "sum(digits(n)) < 140 and n < TOP",
    "max(n, TOP - 2000) != n",
    "abs(n - TOP + 2000) < 9",
    "n in TOP - 2009..TOP - 2000",
    "TOP - n in {1000, 1001, 1002, 1003}",
    "any(n + k == TOP for k in 900..920)",
    "len([k for k in 1..TOP - n while k < 200]) + m > 9 and is_prime(n)",
    "isqrt(TOP - n) > 40",
    "gcd(n, 30030) > 2000",
    "sorted([n, m, TOP - 1500])[2] != n",
    "[n, m][0 -= TOP - 1200][0] < 0",
    "\"{n}\"[14] == \"7\"",
    "(n ^ TOP - 2000) < 9",
    "(n | 1023) == TOP - 2049",
    "(n & ~15) == TOP - 1600",
    "(~n & 3072) == 3072 and n < TOP",
    "(n ^ m) % 1e12 < 1e12 - 3000 and n < TOP",
    "[n / 10**i % 10 for i in 0..18][3] == 7",
    "max({m, 5} | {TOP - n}) > 2000",
    "len({TOP - 2000} | {n / 8 * 8}) == 1",
    "low(n)"};

static const char *const TAKES[] = {"for k in 1..3",
                                    "for k in [2, 1]",
                                    "with k = 1 + n % 2",
                                    "for k in digits(n) if 0 < k",
                                    "for k in 1..4 if k != m",
                                    "for k in 1..9 while k <= m + 1",
                                    "for k in 1..3 if (n - k) % 5 != 0"};

static void write_game(char *source, size_t size, struct random *random) {
  static const char *const forms[][3] = {
      {"{ stop if ", "\n move to g(n - k, k) ", " }"},
      {"{ stop all if ", "\n move to g(n - k, k) ", " }"},
      {"where not (", ") { move to g(n - k, k) ", " }"},
      {"{ let over = ", "\n move to g(n - k, m) ", " if not over }"},
      {"{ let over = ", "\n move to (if over then *0 else g(n - k, k) + *1) ", " }"},
      {"{ let over = ", "\n move to g(n - k, 1 - int(over) * 2) ", " }"}};
  const char *const *form = RANDOM_PICK(random, forms);
  const char *ending = RANDOM_PICK(random, ENDINGS);
  snprintf(source, size,
           "let TOP = 1e18\ndef low(n) { return true if n + 999 < TOP\n return false }\n"
           "game g(n, m) %s%s%s%s%s",
           form[0], ending, form[1], RANDOM_PICK(random, TAKES), form[2]);
}

/* The games that the plain engine cannot end in the memory given show nothing, and are not counted.
 */
static void play_that_ends_is_never_refused(void **state) {
  (void)state;
  struct random random = {12};
  int compared = 0;
  for (int i = 0; i < 150; i++) {
    char game[512], source[600];
    write_game(game, sizeof game, &random);
    snprintf(source, sizeof source, "%s\nprint sg(g(TOP, 1))", game);
    struct run plain = run_source(source, WORDS("--engine", "plain", "--max-memory", "2M"));
    if (plain.status == 0) expect_output(source, WORDS("--no-native"), plain.output);
    compared += plain.status == 0;
    run_free(&plain);
  }
  assert_true(compared > 70);
}

static void a_set_that_stops_growing_is_answered(void **state) {
  (void)state;
  static const char *const rules[] = {
      "move to g(s | {max(s) + 1}) if max(s) < 301", "move to g(s | {len(s)}) if 301 not in s",
      "move to g(s | {x + 1}) for x in s if x + 1 not in s | {302}"};
  for (size_t i = 0; i < COUNT_OF(rules); i++) {
    char source[256];
    snprintf(source, sizeof source, "game g(s: {int}) { %s }\nprint remoteness(g({0}))", rules[i]);
    expect_output(source, WORDS("--no-native"), "301\n");
  }
}

static void a_heap_that_shrinks_is_not_called_endless(void **state) {
  (void)state;
  struct run run =
      ask("game g(n, turns) { stop if popcount((n * 3) ^ n) == 1  move to g(n - 1, turns + 2) }",
          "sg", "g(1e18, 0)", "3M");
  expect_mention(run.errors, "still shrinking");
  assert_null(strstr(run.errors, "endless"));
  run_free(&run);
}

/* The second question goes through the states that the first was in when it failed. */
static void an_abandoned_line_is_no_cycle(void **state) {
  (void)state;
  struct run run = run_command("game h(n) { move to h(n - 2) if 1 / (n - 10) < 9 }\n"
                               "loopy game l(n) { move to l(n - 2) if 1 / (n - 10) < 9 }\n"
                               "sg(h(900))\nsg(h(800))\nremoteness(h(900))\nremoteness(h(800))\n"
                               "outcome(l(900))\noutcome(l(800))\n",
                               WORDS("repl"));
  int failures = 0;
  for (const char *at = run.errors; (at = strstr(at, "division by zero")); at++) failures++;
  assert_int_equal(failures, 6);
  run_free(&run);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(runaways_are_refused_on_a_proof),
                                     cmocka_unit_test(play_that_ends_is_never_refused),
                                     cmocka_unit_test(a_set_that_stops_growing_is_answered),
                                     cmocka_unit_test(a_heap_that_shrinks_is_not_called_endless),
                                     cmocka_unit_test(an_abandoned_line_is_no_cycle)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
