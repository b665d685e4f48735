/* Each optimisation of native code fires on a game that suits it, and changes no answer. */
#include "native/forced.h"
#include "native/runtime/marks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_fired(const struct run *run, const char *name) {
  const char *counts = strstr(run->errors, "optimisations:");
  char words[40];
  snprintf(words, sizeof words, " %s ", name);
  const char *found = counts ? strstr(counts, words) : NULL;
  return found && found < strchr(counts, '\n');
}

static void expect_switches(const char *source, const char *const *names) {
  struct run plain = run_source(source, WORDS("--engine", "plain"));
  struct run all_on = run_forced_without(source, NULL);
  assert_int_equal(plain.status, 0);
  assert_string_equal(all_on.output, plain.output);
  for (; *names; names++) {
    struct run off = run_forced_without(source, *names);
    if (!has_fired(&all_on, *names)) fail_msg("%s did not fire:\n%s", *names, all_on.errors);
    if (has_fired(&off, *names)) fail_msg("%s fired though it was off", *names);
    expect_mention(off.errors, ": native code");
    assert_string_equal(off.output, plain.output);
    run_free(&off);
  }
  run_free(&plain);
  run_free(&all_on);
}

static const char cutting[] = "game g(w, h) {\n"
                              "  move to g(a, h) + g(w - a - 1, h) for a in 1..<w / 2\n"
                              "  move to g(w, b) + g(w, h - b - 2) for b in 1..<h / 2\n"
                              "}\n"
                              "print sg(g(90, 85)), sg(g(70, 81)), sg(g(41, 77)), sg(g(88, 30))\n";

static void long_ranges_of_moves(void **state) {
  (void)state;
  expect_switches(cutting, WORDS("fused-mex", "runs", "transpose", "range-analysis"));
  expect_switches("game g(n, most) { move to g(n - k, min(3 * k, n)) for k in 1..min(n, most) }\n"
                  "table g(n, most) for n in 0..70 for most in 0..n\n",
                  WORDS("resume", "solve-ahead"));
}

static void vector_instructions(void **state) {
  (void)state;
  if (!marks_have_vectors()) skip();
  expect_switches(cutting, WORDS("vectors"));
}

static void orders_of_solving(void **state) {
  (void)state;
  expect_switches("game g(a, b) {\n"
                  "  move to g(a - k, min(b, a - k)) for k in [1, 3, 4]\n"
                  "  move to g(a, b - k) for k in 1..3 if b - k != a / 2\n"
                  "}\n"
                  "print sg(g(200, 200)), sg(g(199, 150)), sg(g(180, 7)), sg(g(90, 88))\n",
                  WORDS("sweep", "wedge", "bands"));
  expect_switches("game g(a, b) { move to g(a + x, b + y) for x, y in [(-2, 1), (1, -3)] }\n"
                  "table g(a, b) for a in 0..90 for b in 0..90\n",
                  WORDS("descend", "slide"));
}

static void expressions(void **state) {
  (void)state;
  expect_switches("def odd(k) = sum(digits(k, 3)) % 2 == 1\n"
                  "game g(n) { move to g(n - k) for k in 1..n if odd(k) != is_prime(n + k) }\n"
                  "table g(n) for n in 0..99\n",
                  WORDS("memoise", "intrinsics"));
  expect_switches(
      "game g(s: {int}) { move to g({d for d in s if k % d != 0} - {k + 1}) for k in s }\n"
      "table g({1..n, 40}) for n in 1..12\n",
      WORDS("memoise", "set-words"));
  expect_switches("def first(n) {\n"
                  "  return k for k in 2..n if n % k == 0\n"
                  "  return 1\n"
                  "}\n"
                  "game g(n) { move to g(n - first(n) - k) for k in 0..19 if n % (k + 1) == 0 }\n"
                  "print [sg(g(n)) for n in 0..300]\n",
                  WORDS("inline-calls", "unroll-moves", "look-up", "keep-box"));
}

static void expect_firing(const char *source, const char *name) {
  struct run run = expect_same_when_forced(source);
  assert_int_equal(run.status, 0);
  assert_true(has_fired(&run, name));
  run_free(&run);
}

static void other_spellings_fire_too(void **state) {
  (void)state;
  expect_firing(
      "game g(n) { move to g(m) for m in 0..<n if sum(digits(n - m)) % 5 == 1 }\n"
      "game h(n) { move to h(m) for m in 0..<n if count(d == m % 9 for d in digits(n - m)) > 0 }\n"
      "table g(n), h(n) for n in 0..150\n",
      "memoise");
  expect_firing(
      "game g(s: {int}) { move to g({d for d in s - {k + 1} if k % d != 0}) for k in s }\n"
      "table g({1..n}), g({1..n, 70}) for n in 1..12\n",
      "memoise");
  expect_firing(
      "game g(p: (nat, nat)) { move to g((p[0] - k, 2 * k)) for k in 1..p[0] while k <= p[1] }\n"
      "table g((n, most)) for n in 0..70 for most in 0..n\n",
      "resume");
  expect_firing("game g(s: str) { move to g(s[:i]) for i in 0..<len(s) - 1 if \"a\" == s[i] if s[1 "
                "+ i] == \"b\" }\n"
                "table g(\"abb\" * n + \"ab\") for n in 0..9\n",
                "prefilter");
}

static void lists_and_strings(void **state) {
  (void)state;
  expect_switches(
      "game g(xs: [nat]) { move to g(sorted(xs[i -= k])) for i in 0..<len(xs) for k in [1, 4] }\n"
      "table g([a, 7, 9]) for a in 0..20\n",
      WORDS("spread"));
  expect_switches("game g(s: str) {\n"
                  "  move to g(s[:i] + s[i + 2:]) for i in 0..<len(s) if s[i:i + 2] == \"ab\"\n"
                  "  move to g(s[i = \"b\"]) for i in 1..<len(s) if \"c\" == s[i]\n"
                  "}\n"
                  "table g(\"acab\" * n + \"cb\" * m) for n in 0..3 for m in 0..3\n",
                  WORDS("splice", "prefilter"));
}

static void a_large_table_is_prefaulted(void **state) {
  (void)state;
  const char *source = "game g(a, b) { move to g(a - k, b - k % 3) for k in [1, 3, 4] }\n"
                       "print sum(a * sg(g(a, b)) for a in 0..1200 for b in 0..1200)\n";
  struct run on = run_forced(source);
  struct run off = run_forced_without(source, "prefault");
  assert_true(has_fired(&on, "prefault"));
  assert_false(has_fired(&off, "prefault"));
  assert_int_equal(on.status, 0);
  assert_string_equal(on.output, off.output);
  run_free(&on);
  run_free(&off);
}

static void the_c_can_be_seen(void **state) {
  (void)state;
  assert_int_equal(setenv("GAMEC_NATIVE", "always", 1), 0);
  struct run run = run_source("game g(a, b) { move to g(a - 1, b / 7919) }\nprint sg(g(5, 5))\n",
                              WORDS("--show-c"));
  assert_int_equal(unsetenv("GAMEC_NATIVE"), 0);
  assert_string_equal(run.output, "1\n");
  expect_mention(run.errors, "\nstatic int64_t fused(");
  expect_mention(run.errors, "7919LL");
  run_free(&run);
}

/* Whether threads were set to fill a box of the game with this move too. */
static bool is_shared(const char *move) {
  char source[400];
  snprintf(source, sizeof source,
           "def depth(n) -> int = if n == 0 then 0 else 1 + depth(n / 2)\n"
           "game h(n) { move to h(n / 2) if n > 0 }\n"
           "game g(a, b) {\n"
           "  move to g(a - k, b - k %% 3) for k in [1, 3, 4]\n"
           "  move to g(a, b - 1)\n"
           "  move to %s\n"
           "}\n"
           "print sg(g(150, 150))\n",
           move);
  struct run run = run_forced_without(source, NULL);
  expect_output(source, WORDS("--engine", "plain"), run.output);
  assert_true(has_fired(&run, "sweep"));
  bool has_shared = has_fired(&run, "bands");
  run_free(&run);
  return has_shared;
}

static void threads_share_only_safe_rules(void **state) {
  (void)state;
  assert_true(is_shared("g(a - 1 - sum(digits(b)), b)"));
  assert_false(is_shared("g(a - 1 - depth(b), b)"));
  assert_false(is_shared("g(a - 1 - len(divisors(a + b + 1)), b)"));
  assert_false(is_shared("g(a - 1, b) + h(b)"));
}

/* The digits pass for safe, but here they are built on the runtime's stack. */
static void a_thread_keeps_off_the_runtime(void **state) {
  (void)state;
  assert_true(is_shared("g(a - 1 - digits(a * b)[0], b)"));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(long_ranges_of_moves),
                                     cmocka_unit_test(vector_instructions),
                                     cmocka_unit_test(orders_of_solving),
                                     cmocka_unit_test(expressions),
                                     cmocka_unit_test(other_spellings_fire_too),
                                     cmocka_unit_test(lists_and_strings),
                                     cmocka_unit_test(a_large_table_is_prefaulted),
                                     cmocka_unit_test(the_c_can_be_seen),
                                     cmocka_unit_test(threads_share_only_safe_rules),
                                     cmocka_unit_test(a_thread_keeps_off_the_runtime)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
