/* Text that draws a warning, and its nearest neighbours that must not. */
#include "support/run.h"

#include <stdio.h>
#include <string.h>

#define HEAP(rule) "game g(n) { " rule " }\nprint sg(g(9))"
#define SPLIT(stop) HEAP(stop " move to g(a) + g(n - a) for a in 1..<n")

static void expect_warnings(const char *const *sources, const char *mention) {
  for (; *sources; sources++) {
    char source[500];
    snprintf(source, sizeof source, "%s\nassert true", *sources);
    struct run run = run_source(source, NULL);
    const char *warning = strstr(run.errors, "warning: ");
    if (run.status || !warning != !mention) fail_msg("%s\n%s", *sources, run.errors);
    if (warning) expect_mention(warning, mention);
    if (warning) assert_null(strstr(warning + 1, "warning: "));
    run_free(&run);
  }
}

static void a_countdown_needs_a_step(void **state) {
  (void)state;
  expect_warnings(
      WORDS(HEAP("move to g(k) for k in n - 1..0"), HEAP("move to g(n - k) for k in n..1"),
            HEAP("move to g(n - k) for k in 3..1"), HEAP("move to g(k) for k in n - 1..n - 3"),
            HEAP("move to g(k) for k in n - 1..max(0, n - 3)"),
            HEAP("move to g(n - k) for k in min(n, 3)..1"),
            HEAP("move to g(n - k) for k in n / 2..1"),
            HEAP("let top = n - 1 move to g(k) for k in top..<-1"),
            "def f(xs: [int]) = [xs[i] for i in len(xs) - 1..0]",
            "let N = 9\nprint k for k in N..1", "print k for k in 10..1",
            "print j for i in 0..9 for j in i - 1..0",
            "game g(h: [nat]) { move to g(h[0 = k]) for k in h[0] - 1..0 }"),
      "add 'by -1'");
  expect_warnings(
      WORDS(HEAP("move to g(k) for k in n - 1..0 by -1"), HEAP("move to g(k) for k in n + 1..20"),
            HEAP("move to g(n - k) for k in 1..n - 100"), HEAP("move to g(k) for k in n / 2..<n"),
            HEAP("move to g(n - k) for k in 3..1 by 1"), "print k for k in 1..0",
            "let LOW = -3\nprint k for k in LOW..0", "print b for a in 0..1 for b in a..1",
            "game g(n: int) { move to g(k) for k in n + 1..0 }", "def f(n) = [k for k in -n..0]"),
      NULL);
}

static void a_part_that_hangs_over_the_edge(void **state) {
  (void)state;
  expect_warnings(
      WORDS(HEAP("move to g(i - 2) + g(n - i - 1) for i in 1..n"),
            HEAP("move to g(i - 1) + g(n - i - 2) for i in 0..<n"),
            HEAP("move to g(i - 2) + g(n - i - 1) for i in 1..(n + 1) / 2"),
            HEAP("move to g(l) + g(r) for i in 1..n with l, r = (i - 3, n - i - 2)"),
            HEAP("move to g(max(0, i - 2)) + g(n - i - 1) for i in 1..n"),
            "game g(n, d) { move to g(i - d, d) + g(n - 1 - i - d, d) for i in 0..<n }"),
      "write max(0, ");
  expect_warnings(WORDS(HEAP("move to g(a) + g(n - k - a) for k in 1..2 for a in 0..n"),
                        HEAP("move to g(i - 2) + g(n - i - 1) for i in 2..<n"),
                        HEAP("move to g(i - 2) + g(n - i - 1) for i in 1..n if 1 < i < n"),
                        HEAP("move to g(max(0, i - 2)) + g(max(0, n - i - 1)) for i in 1..n"),
                        "game g(n: int) { move to g(i - 2) + g(n - i - 1) for i in 1..n }"),
                  NULL);
}

static void a_while_needs_its_list_in_order(void **state) {
  (void)state;
  expect_warnings(
      WORDS(HEAP("move to g(n - k) for k in [4, 1, 3] while k <= n"),
            HEAP("move to g(n - k) for k in [1, 7, 2, 3] while n - k >= 0"),
            "let TAKES = [3, 2]\n" HEAP("move to g(r) for k in TAKES with r = n - k while r >= 0"),
            "let TAKES = ints(\"5 2\")\n" HEAP("move to g(n - k) for k in TAKES while n >= k"),
            "game g(n, s: [int]) { move to g(n - k, s) for k in s while k <= n }\n"
            "print sg(g(9, [1, 2])), sg(g(1e9, [2, 1]))"),
      "write 'if', or sort the list");
  expect_warnings(WORDS(HEAP("move to g(n - k) for k in 5..1 by -1 while k <= n")), "counts down");
  expect_warnings(
      WORDS(HEAP("move to g(n - k) for k in [1, 3, 3, 4] while k <= n"),
            HEAP("move to g(n - k) for k in [4, 3, 1] while k > n - 7"),
            HEAP("move to g(n - k) for k in {4, 1, 3} while k <= n"),
            HEAP("move to g(n - k) for k in [4, 1, 3] while k != n"),
            "game g(s: [int]) { move to g(s[1:]) for k in s while k < 5 }\nprint sg(g([4, 1, 9]))"),
      NULL);
}

static void a_stop_that_ends_nothing(void **state) {
  (void)state;
  expect_warnings(WORDS(SPLIT("stop if n == 1"),
                        "game g(w, h) where w > 0 and h > 0 { stop if w * h == 1\n"
                        " move to g(a, h) + g(w - a, h) for a in 1..<w }\nprint sg(g(3, 1))"),
                  "write 'stop all'");
  expect_warnings(WORDS(SPLIT("stop if n < 2"), SPLIT("stop if n == 3"), SPLIT("stop if n == 400"),
                        SPLIT("stop all if n == 20"), HEAP("stop if n == 1 move to g(n - 2)")),
                  NULL);
}

static void a_board_is_drawn_in_dots(void **state) {
  (void)state;
  expect_warnings(WORDS("print grid([\"00\", \"11\"])", "let ROWS = [\"o#\"]\nprint grid(ROWS)",
                        "print grid(words(\"01 10\")) for _ in 1..3"),
                  "no dot");
  expect_warnings(
      WORDS("print grid([\"##\", \"XX\"]), grid([\"o.\"]), grid([]), grid(words(\"#.\"))"), NULL);
}

static void a_caret_is_not_a_power(void **state) {
  (void)state;
  expect_warnings(WORDS("print 3^k with k = 1", "print k^4 with k = 1", "print 16^k with k = 1",
                        "let B = 4\nlet TAKES = [B^k for k in 0..9]",
                        "let TAKES = [3 ^ k for k in 0..9]"),
                  "write '**'");
  expect_warnings(WORDS("print 3 ^ k, k^1, k ^ 4, k^k, 5^6 with k = 1"), NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_countdown_needs_a_step),
                                     cmocka_unit_test(a_part_that_hangs_over_the_edge),
                                     cmocka_unit_test(a_while_needs_its_list_in_order),
                                     cmocka_unit_test(a_stop_that_ends_nothing),
                                     cmocka_unit_test(a_board_is_drawn_in_dots),
                                     cmocka_unit_test(a_caret_is_not_a_power)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
