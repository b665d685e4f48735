/* Each method fires on a game that it is meant for, and no answer changes when it is off. */
#include "family/spelling.h"
#include "support/run.h"

#include <stdio.h>
#include <string.h>

#define CLASSICS "import classics\n"

static const struct example {
  const char *name, *source;
} examples[] = {
    {"one-heap", CLASSICS "solve kayles(90) + bash(50, 3)\n"},
    {"rays", CLASSICS "solve wythoff(20, 31)\n"},
    {"pruned-values", CLASSICS "print sg(cram(grid(3, 5)))\n"},
    {"pruning", "game g(xs: [nat]) { move to g(xs[i -= k]) for i in 0..<len(xs) for k in 1..2 }\n"
                "print wins(g([5, 6, 7, 3]))\n"},
    {"skip-turns", CLASSICS "solve kayles(300)\n"},
    {"skip-turns", "game g(n) { move to g(n - k) for k in 1..5000 }\nprint remoteness(g(3))\n"},
    {"closed-form", "game g(n) { move to g(n - k) for k in 3..7 }\nsolve g(1e18)\n"},
    {"periods", "game g(n) { move to g(n - k) for k in [2, 5, 7] }\nsolve g(5000)\n"},
    {"bit-parallel", "game g(n) { move to g(n - k) for k in [2, 5, 7] }\nsolve g(1e18)\n"},
    {"split-blocks", CLASSICS "print [sg(grundy(n)) for n in 2990..3000]\n"},
    {"rare-values", CLASSICS "print [sg(grundy(n)) for n in 19990..20000]\n"},
    {"tame-heaps", CLASSICS "solve misere bash(900, 3) + nim(1)\n"},
    {"tame-heaps", CLASSICS "print misere_sg(octal(\"0.31\", 70000))\n"},
    {"misere-theory", CLASSICS "solve misere kayles(5) + kayles(6)\nprint genus(kayles(7))\n"},
    {"loopy-values", "loopy game t(v) where v < 7 {\n"
                     "  move to t(v * 2 % 7) if v > 0\n"
                     "  move to t(v - 4)\n"
                     "}\n"
                     "solve t(a) + t(b) for a in 0..6 for b in 0..6\n"},
    {"best-play", CLASSICS "print remoteness(kayles(6) + nim(4) + bash(7, 2))\n"},
    {"forecast", "game g(n) { move to g(n - d) for d in digits(n) if d > 0 }\nprint sg(g(9000))\n"},
    {"avx2", CLASSICS "print [sg(grundy(n)) for n in 2990..3000]\n"},
};

static bool has_fired(const struct run *run, const char *name) {
  char first[64], later[64];
  snprintf(first, sizeof first, "optimisations: %s ", name);
  snprintf(later, sizeof later, ", %s ", name);
  const char *line = strstr(run->errors, "optimisations: ");
  return line && (strstr(line, first) || strstr(line, later));
}

static bool can_fire_here(const char *name) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return true;
#endif
  return strcmp(name, "avx2") != 0;
}

static void each_fires_and_changes_no_answer(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(examples); i++) {
    const char *name = examples[i].name, *source = examples[i].source;
    struct run on = run_source(source, WORDS("--stats", "--no-native"));
    struct run off = run_source(source, WORDS("--stats", "--no-native", "--without", name));
    if (on.status || off.status || has_fired(&on, name) != can_fire_here(name) ||
        has_fired(&off, name))
      fail_msg("%s, on:\n%s\noff:\n%s", name, on.errors, off.errors);
    assert_string_equal(on.output, off.output);
    run_free(&on);
    run_free(&off);
  }
}

static void random_games_agree_with_each_off(void **state) {
  (void)state;
  struct random random = {13};
  for (size_t i = 0; i < 12 * COUNT_OF(examples); i++) {
    struct script script = {.length = 0};
    size_t kind = i / COUNT_OF(examples) % 4;
    bool flawed = random_chance(&random, 50);
    if (kind == 3) {
      spell_ray_game(&script, &random, 2, flawed);
      script_add(&script, "solve g(16, 11) + *2\nprint [wins(g(a, 9)) for a in 5..20]\n");
    } else {
      spell_heap_game(&script, &random, kind == 2 ? SPLITS : TAKES, flawed);
      script_add(&script, "solve g(150) + g(%d)\nprint wins(g(151))\n", LAST_FLAW);
    }
    const char *name = examples[i % COUNT_OF(examples)].name;
    assert_true(expect_agreement(script.text, WORDS("--no-native", "--without", name)));
  }
}

static void explain_says_what_is_switched_off(void **state) {
  (void)state;
  struct run run = run_command("", WORDS("explain", "--without", "rays", "-e", "wythoff(3, 4)"));
  expect_mention(run.output, "  method: memoised mex\n");
  expect_mention(run.output, "not in the family \"rays\": --without has switched it off\n");
  run_free(&run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_fires_and_changes_no_answer),
      cmocka_unit_test(random_games_agree_with_each_off),
      cmocka_unit_test(explain_says_what_is_switched_off),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
