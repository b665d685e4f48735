/* Misère play through the command: seeded random games against the plain engine, and what `solve`
   shows. */
#include "base/text.h"
#include "support/random.h"
#include "support/run.h"

enum { GAMES = 30, SUMS = 4, STATES = 11 };

/* Writes the definition of `g(n)`, and gives the largest n to ask about. */
typedef int game_writer(struct text *source, struct random *random);

static void write_target(struct text *source, struct random *random, int below, bool splits) {
  int first = random_between(random, 0, below - 1);
  if (random_chance(random, 10))
    text_format(source, "*%d", random_between(random, 0, 4));
  else
    text_format(source, "g(%d)", first);
  if (splits && random_chance(random, 30))
    text_format(source, " + g(%d)", random_between(random, 0, below - 1 - first) / 2);
}

static int write_graph(struct text *source, struct random *random) {
  bool splits = random_chance(random, 50);
  text_append(source, "game g(n) {\n");
  for (int state = 1; state < STATES; state++) {
    for (int moves = random_between(random, 1, 4); moves > 0; moves--) {
      text_append(source, "  move to ");
      write_target(source, random, state, splits);
      text_format(source, " if n == %d\n", state);
    }
  }
  text_append(source, "}\n");
  return STATES - 1;
}

static int write_octal(struct text *source, struct random *random) {
  text_append(source, "def g(n) = octal(\"0.");
  for (int digit = 0; digit < 3; digit++) text_format(source, "%d", random_between(random, 0, 7));
  text_append(source, "\", n)\n");
  return 11;
}

static int write_subtraction(struct text *source, struct random *random) {
  text_append(source, "game g(n) {\n");
  if (random_chance(random, 40))
    text_format(source, "  stop if n == %d\n", random_between(random, 1, 6));
  for (int take = 0; take < 3; take++)
    text_format(source, "  move to g(n - %d)\n", random_between(random, 1, 6));
  if (random_chance(random, 30))
    text_format(source, "  move to *0 if n == %d\n", random_between(random, 1, 6));
  text_append(source, "}\n");
  return 20;
}

static void write_sum(struct text *source, struct random *random, int largest) {
  static const char *const extras[] = {"*0", "*0", "*1", "*2", "nim(3)", "*6", "kayles(5)"};
  for (int parts = random_between(random, 1, 3); parts > 0; parts--)
    text_format(source, "g(%d) + ", random_between(random, 0, largest));
  text_append(source, RANDOM_PICK(random, extras));
}

static void compare_with_plain(game_writer *write_game, uint64_t seed) {
  struct context context;
  context_init(&context);
  struct random random = {seed};
  for (int game = 0; game < GAMES; game++) {
    struct text source = {.context = &context};
    text_append(&source, "import classics\n");
    int largest = write_game(&source, &random);
    for (int sum = 0; sum < SUMS; sum++) {
      text_format(&source, "let P%d = ", sum);
      write_sum(&source, &random, largest);
      text_format(&source, "\nsolve misere P%d\nprint misere_sg(P%d), genus(P%d)\n", sum, sum, sum);
    }
    assert_true(expect_agreement(text_string(&source), WORDS("--moves", "all")));
    text_free(&source);
  }
}

static void random_graphs_agree_with_plain(void **state) {
  (void)state;
  compare_with_plain(write_graph, 1);
}

static void random_octal_games_agree_with_plain(void **state) {
  (void)state;
  compare_with_plain(write_octal, 2);
}

static void random_subtraction_games_agree_with_plain(void **state) {
  (void)state;
  compare_with_plain(write_subtraction, 3);
}

/* Past 65,536 a period answers, and plain still can. */
static void periods_of_tame_heaps_agree_with_plain(void **state) {
  (void)state;
  struct context context;
  context_init(&context);
  struct random random = {4};
  for (int game = 0; game < 12; game++) {
    struct text source = {.context = &context};
    text_format(&source, "game g(n) {\n  stop if n == %d\n  move to *%d if n == %d\n",
                random_between(&random, 1, 6), random_between(&random, 0, 3),
                random_between(&random, 1, 6));
    for (int take = 0; take < 2; take++)
      text_format(&source, "  move to g(n - %d)\n", random_between(&random, 1, 4));
    text_append(&source, "}\nprint genus(g(n)) for n in 66_000..66_012\n");
    assert_true(expect_agreement(text_string(&source), NULL));
    text_free(&source);
  }
}

static void wild_sums_with_large_heaps_agree_with_plain(void **state) {
  (void)state;
  assert_true(expect_agreement("import classics\n"
                               "let WILD = [kayles(5), kayles(9), grundy(13), kayles(5) + *9]\n"
                               "print misere_sg(p + *a) for p in WILD for a in [8, 9, 14, 23]\n"
                               "solve misere p + *a + nim(12) for p in WILD for a in [8, 11, 13]\n",
                               WORDS("--moves", "all")));
}

/* The games are from the tests of Aaron Siegel's CGSuite, where tame is "generally tame". */
static void wild_options_that_can_be_answered_leave_a_game_tame(void **state) {
  (void)state;
  struct run run = run_source("let OPTIONS = [[], [*2], [g(1)], [g(1), *1], [g(2), g(3)],\n"
                              "  [g(1), *0], [g(5), *0, *1], [g(2), g(6)]]\n"
                              "game g(n) { move to p for p in OPTIONS[n] }\n"
                              "solve misere g(3) + g(4) + g(7)",
                              NULL);
  expect_mention(run.output, "  g(3)  genus 2^1420, wild\n"
                             "  g(4)  genus 0^02, tame\n"
                             "  g(7)  genus 0^02, tame\n");
  run_free(&run);
}

static void solve_shows_genus_and_tameness(void **state) {
  (void)state;
  struct run run = run_source("import classics\nsolve misere kayles(4) + kayles(5)", NULL);
  expect_mention(run.output, "  kayles(4)  genus 1^031, tame\n  kayles(5)  genus 4^146, wild\n");
  run_free(&run);
  run = run_source("import classics\nsolve misere kayles(5)", WORDS("--json"));
  expect_mention(run.output, "\"value\": null, \"genus\": \"4^146\", \"tame\": false}");
  run_free(&run);
}

/* {0, 1, W} is *2 for any W with a move to *2, however wild W is. */
static void reduction_can_show_a_game_to_be_tame(void **state) {
  (void)state;
  struct run run = run_source("import classics\n"
                              "game g() { move to p for p in [*0, *1, kayles(5)] }\n"
                              "solve misere g()",
                              NULL);
  expect_mention(run.output, "genus 2^20, tame");
  run_free(&run);
}

static void a_costly_genus_is_left_out(void **state) {
  (void)state;
  struct run run = run_source("import classics\n"
                              "game g() { move to p for p in [*1, kayles(5) + *1e6 + *2e6] }\n"
                              "solve misere g()",
                              WORDS("--json", "--moves", "0"));
  assert_int_equal(run.status, 0);
  expect_mention(run.output, "\"genus\": null, \"tame\": null");
  run_free(&run);
}

static void winning_moves_are_found_in_huge_heaps(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"misere nim(1e18) + nim(1)", "nim(1000000000000000000) -> nim(0)\n"},
      {"misere *1e18 + *1 + *1", "*1000000000000000000 -> *1\n"},
      {"misere nim(1e18) + nim(7)", "nim(1000000000000000000) -> nim(7)\n"},
      {"misere bash(1e18, 1e17) + *2", "-> bash(900000000000000011, 100000000000000000)\n"},
      {"misere nim(1e18) + kayles(11)", "nim(1000000000000000000) -> nim(4)\n"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    struct run run = run_command(NULL, WORDS("solve", "-e", cases[i][0]));
    assert_int_equal(run.status, 0);
    expect_mention(run.output, cases[i][1]);
    run_free(&run);
  }
}

static void bad_questions_are_refused(void **state) {
  (void)state;
  static const char *const engines[] = {"auto", "plain"};
  for (size_t i = 0; i < COUNT_OF(engines); i++) {
    const char *const *flags = WORDS("--engine", engines[i]);
    expect_failure("loopy game g() { move to g() }\nprint misere_sg(g() + *1)", flags, 2, "loopy");
    expect_failure("loopy game g() { move to *0 }\nprint genus(g())", flags, 2, "g() is loopy");
    expect_failure("game g(n) { move to g(1 - n) }\nprint misere_wins(g(0))", flags, 2,
                   "g(0) -> g(1) -> g(0)");
    expect_failure("game g() { move to g() + *2 }\nprint remoteness(g())", flags, 2, "g() -> g()");
  }
  expect_failure("import classics\nprint misere_wins(kayles(5) + *1e18 + *(1e18 + 4))", NULL, 3,
                 "wild");
  expect_failure("import classics\nsolve misere octal(\"0.123\", 1e18)", NULL, 3,
                 "heap 1000000000000000000 of 'octal' is too large to search under misère play");
  expect_failure("import classics\nsolve misere octal(\"0.31\", 1e18) + kayles(5)", NULL, 3,
                 "every other part are proved tame");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_graphs_agree_with_plain),
      cmocka_unit_test(random_octal_games_agree_with_plain),
      cmocka_unit_test(random_subtraction_games_agree_with_plain),
      cmocka_unit_test(periods_of_tame_heaps_agree_with_plain),
      cmocka_unit_test(wild_sums_with_large_heaps_agree_with_plain),
      cmocka_unit_test(wild_options_that_can_be_answered_leave_a_game_tame),
      cmocka_unit_test(solve_shows_genus_and_tameness),
      cmocka_unit_test(reduction_can_show_a_game_to_be_tame),
      cmocka_unit_test(a_costly_genus_is_left_out),
      cmocka_unit_test(winning_moves_are_found_in_huge_heaps),
      cmocka_unit_test(bad_questions_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
