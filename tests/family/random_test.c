/* Random games, in varied spellings, must get the answers of --engine plain. */
#include "family/spelling.h"
#include "support/run.h"

#include <stdlib.h>
#include <string.h>

#define FLAGS WORDS("--no-native", "--threads", "1")

struct score {
  int games, recognised, periods;
};

static bool is_recognised(const struct script *game, const char *position) {
  struct run run = run_command(game->text, WORDS("explain", "-", "--json", "-e", position));
  if (run.status) fail_msg("%s%s", game->text, run.errors);
  bool recognised = strstr(run.output, "\"family\": \"") && strstr(run.output, "\"refusals\": []");
  run_free(&run);
  return recognised;
}

static void expect_plain_answers(const struct script *script) {
  if (!expect_agreement(script->text, FLAGS)) fail_msg("plain has no answer:\n%s", script->text);
}

static long json_number(const char *json, const char *key) {
  return strtol(strstr(json, key) + strlen(key), NULL, 10);
}

/* Has plain confirm that the period holds well past any proof's window, and that both it and the
   preperiod are the least. */
static void expect_least_period(const struct script *game, const char *term, int first,
                                const char *json) {
  long start = json_number(json, "\"preperiod\": ");
  long period = json_number(json, "\"period\": ");
  struct script check = *game;
  script_add(&check, "let S = %ld\nlet P = %ld\nlet RISE = %ld\n", start, period,
             json_number(json, "\"saltus\": "));
  script_add(&check, "def f(n) = %s\n", term);
  script_add(&check, "assert f(n + P) == f(n) + RISE for n in S..3 * (S + P) + %d\n", LAST_FLAW);
  script_add(&check, "assert S == %d or f(S - 1 + P) != f(S - 1) + RISE\n", first);
  script_add(&check, "assert all(len({f(n + d) - f(n) for n in S..S + P}) > 1 for d in 1..<P)\n");
  expect_output(check.text, WORDS("--engine", "plain"), "");
}

static bool check_period(const struct script *game, struct random *random, long longest) {
  static const char *const positions[] = {"g(n)", "g(n)", "g(n + 3)", "g(n - 2) + *1",
                                          "g(50) + g(n)"};
  const char *position = RANDOM_PICK(random, positions);
  bool asks_winner = random_chance(random, 30);
  int first = random_chance(random, 50) || strstr(game->text, "where") ? LAST_FLAW + 2 : 2;
  struct script term = {.length = 0};
  script_add(&term, "%s(%s)", asks_winner ? "wins" : "sg", position);
  struct script query = *game;
  script_add(&query, "pattern %s for n in %d..%d\n", term.text, first, first + 1);
  struct run run = run_source(query.text, WORDS("--json", "--no-native", "--threads", "1"));
  if (run.status) fail_msg("%s%s", query.text, run.errors);
  bool checked =
      strstr(run.output, "\"status\": \"proved\"") &&
      json_number(run.output, "\"preperiod\": ") + json_number(run.output, "\"period\": ") <=
          longest;
  term.length = 0;
  script_add(&term, asks_winner ? "int(wins(%s))" : "sg(%s)", position);
  if (checked) expect_least_period(game, term.text, first, run.output);
  run_free(&run);
  return checked;
}

static void check_heap_game(const struct script *game, struct random *random, int last) {
  struct script script = *game;
  script_add(&script, "print sg(g(%d))\n", random_between(random, LAST_FLAW, last));
  script_add(&script, "print [sg(o) for o in options(g(%d))]\n", LAST_FLAW);
  script_add(&script, "print [sg(g(n)) for n in %d..%d]\n",
             strstr(game->text, "where") ? LAST_FLAW : 0, last);
  script_add(&script, "solve g(%d) + *k for k in [0, 1, 2, %d]\n", last,
             random_between(random, 3, 30));
  script_add(&script, "print winning_moves(g(%d) + g(%d))\n", last - 1, LAST_FLAW);
  if (!strstr(game->text, "+ g(") && !strstr(game->text, "sum(g") && !strstr(game->text, "+ *") &&
      !strstr(game->text, "* g(") && random_chance(random, 30))
    script_add(&script, "solve misere g(%d) + *k for k in 0..2\n", LAST_FLAW + 2);
  expect_plain_answers(&script);
}

/* Half of the games are flawed. */
static struct score check_family(enum heap_family family, int count, int last) {
  struct random random = {(uint64_t)family + 1};
  struct score score = {.games = count};
  for (int i = 0; i < count; i++) {
    struct script game = {.length = 0};
    spell_heap_game(&game, &random, family, i % 2);
    check_heap_game(&game, &random, last);
    if (!is_recognised(&game, "g(48)")) continue;
    score.recognised++;
    if (family == TAKES || (family == SPLITS && i % 4 < 2))
      score.periods += check_period(&game, &random, family == TAKES ? 80 : 60);
  }
  print_message("%d games, %d recognised, %d periods\n", count, score.recognised, score.periods);
  return score;
}

static void subtraction_games(void **state) {
  (void)state;
  struct score score = check_family(TAKES, 900, 90);
  assert_true(score.recognised > score.games * 95 / 100);
  assert_true(score.periods > score.games * 60 / 100);
}

static void growing_takes(void **state) {
  (void)state;
  struct score score = check_family(GROWING_TAKES, 100, 280);
  assert_true(score.recognised > score.games * 80 / 100);
}

static void take_and_break_games(void **state) {
  (void)state;
  struct score score = check_family(SPLITS, 400, 80);
  assert_true(score.recognised > score.games * 95 / 100);
  assert_true(score.periods > score.games * 5 / 100);
}

static void splits_into_three(void **state) {
  (void)state;
  struct score score = check_family(TRIPLES, 60, 56);
  assert_true(score.recognised > score.games * 95 / 100);
}

static void games_that_only_look_like_a_family(void **state) {
  (void)state;
  struct score score = check_family(NEAR_MISSES, 400, 80);
  assert_true(score.recognised < score.games * 60 / 100);
}

static void ray_games(void **state) {
  (void)state;
  enum { COUNT = 400 };
  struct random random = {7};
  int recognised[2] = {0, 0};
  for (int i = 0; i < COUNT; i++) {
    bool flat = i % 8 < 6;
    struct script script = {.length = 0};
    spell_ray_game(&script, &random, flat ? 2 : 3, i % 2);
    recognised[i % 2] += is_recognised(&script, flat ? "g(5, 6)" : "g(5, 6, 1)");
    if (flat)
      script_add(&script,
                 "print [sg(g(a, b)) for b in 5..19 for a in 5..14]\nsolve g(16, 21) + *2\n");
    else
      script_add(&script, "print [sg(g(a, b, c)) for c in 0..5 for a in 5..7 for b in 5..9]\n");
    expect_plain_answers(&script);
  }
  print_message("%d whole and %d flawed games recognised\n", recognised[0], recognised[1]);
  assert_true(recognised[0] > COUNT / 2 * 95 / 100);
  assert_true(recognised[1] < COUNT / 2 * 50 / 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(subtraction_games),
      cmocka_unit_test(growing_takes),
      cmocka_unit_test(take_and_break_games),
      cmocka_unit_test(splits_into_three),
      cmocka_unit_test(games_that_only_look_like_a_family),
      cmocka_unit_test(ray_games),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
