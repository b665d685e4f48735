/* Each switch of the store, the searches and the library fires, and changes no answer. */
#include "support/run.h"

#include <stdio.h>
#include <string.h>

#define CRAM                                                                                       \
  "game g(free: grid) {\n"                                                                         \
  "  reduce to sum(g(shape(part)) for part in components(free))\n"                                 \
  "  move to g(free - domino) for domino in placements(grid(1, 2), free)\n"                        \
  "}\n"                                                                                            \
  "print sg(g(grid(r, c))), wins(g(grid(c, r))) for r in 1..4 for c in 1..5\n"                     \
  "print len(placements({(0, 0), (0, 1), (1, 0)}, grid(9, n))) for n in 9..11\n"

#define KAYLES                                                                                     \
  "game g(n) { move to g(i) + g(n - k - i) for k in 1..2 for i in 0..n - k }\n"                    \
  "print misere_wins(g(n) + g(9) + g(12)), misere_sg(g(n) + g(5)) for n in 0..22\n"                \
  "solve misere g(n) + g(7) for n in 4..9\n"

static const struct {
  const char *name, *source;
} CASES[] = {
    {"dense-table", "game g(a, b) { move to g(a - k, b - k * k % 3) for k in 1..a }\n"
                    "print sg(g(n, 30)), misere_sg(g(n, 9)) for n in 0..40\n"},
    {"move-order", CRAM},
    {"move-order", KAYLES},
    {"cancel-pairs", CRAM},
    {"canonical-forms", KAYLES},
    {"misere-quotient", KAYLES},
    {"shape-cache", CRAM},
    {"piece-cache", CRAM},
    {"graph-cache", "let NEAR = adjacency(70, undirected([(v, v * v % 69) for v in 0..<70]))\n"
                    "print components({0..<n}, NEAR) for n in [5, 20, 59, 70]\n"},
    {"prime-sieve", "print is_prime(n), factors(n), divisors(n) for base in [1, 4194000, 1e12]\n"
                    "  for n in base..base + 400\n"},
};

static bool has_fired(const struct run *run, const char *name) {
  char count[64];
  snprintf(count, sizeof count, " %s ", name);
  return strstr(run->errors, count);
}

static void each_fires_and_changes_nothing(void **state) {
  (void)state;
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
    const char *name = CASES[i].name;
    struct run on = run_source(CASES[i].source, WORDS("--stats"));
    struct run off = run_source(CASES[i].source, WORDS("--stats", "--without", name));
    if (on.status || off.status || !has_fired(&on, name) || has_fired(&off, name))
      fail_msg("%s, on:\n%s\noff:\n%s", name, on.errors, off.errors);
    assert_string_equal(on.output, off.output);
    run_free(&on);
    run_free(&off);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_fires_and_changes_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
