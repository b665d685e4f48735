/* `stop all`, against the definition of who wins, written out over whole sums. */
#include "support/random.h"
#include "support/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHEET                                                                                      \
  "game sheet(w, h) {\n stop all if w == 1 and h == 1\n"                                           \
  " move to sheet(a, h) + sheet(w - a, h) for a in 1..<w\n"                                        \
  " move to sheet(w, b) + sheet(w, h - b) for b in 1..<h\n}\n"

static const char DEFINITIONS[] =
    "def live(p: position) =\n"
    "  if options(p) == [] then *0 else sum(x for x in parts(p) if options(x) != [])\n"
    "def length(p: position) {\n"
    "  let after = [length(live(q)) for q in options(p)]\n"
    "  return 1 + min(k for k in after if k % 2 == 0) if any(k % 2 == 0 for k in after)\n"
    "  return max([0] + [k + 1 for k in after])\n}\n"
    "def agrees(p: position) = wins(p) == (length(p) % 2 == 1) and remoteness(p) == length(p)\n"
    "  and winning_moves(p) == [q for q in options(p) if length(q) % 2 == 0]\n";

static void write_game(FILE *file, struct random *random) {
  static const char *const endings[] = {"n == %d", "n %% 7 == %d", "n in {%d, 6}"};
  static const char *const moves[] = {"g(n - %d)", "g(a) + g(n - %d - a) for a in 0..n",
                                      "h(n - %d) + *1", "g(n / 2) + h(n - n / 2 - %d)",
                                      "plain(n - %d)"};
  fputs("game plain(n) { move to plain(n - k) for k in 1..2 }\n"
        "game h(n) { move to g(n - 1) move to h(n - 2) }\ngame g(n) {\n",
        file);
  if (random_chance(random, 30)) fprintf(file, " stop if n == %d\n", random_between(random, 2, 6));
  fputs(" stop all if ", file);
  fprintf(file, RANDOM_PICK(random, endings), random_between(random, 0, 3));
  for (int count = random_between(random, 1, 3); count > 0; count--) {
    fputs("\n move to ", file);
    fprintf(file, RANDOM_PICK(random, moves), random_between(random, 1, 3));
  }
  fputs("\n}\n", file);
}

static void random_games_agree_with_the_definition(void **state) {
  (void)state;
  int with_loony = 0, with_large_nimber = 0;
  for (uint64_t seed = 1; seed <= 60; seed++) {
    struct random random = {seed};
    char *source;
    size_t length;
    FILE *file = open_memstream(&source, &length);
    write_game(file, &random);
    fprintf(file,
            "%s assert agrees(g(a) + h(b) + *c) for a in 0..6 for b in 0..3 for c in 0..1\n"
            "assert agrees(g(a) + g(b)) for a in 0..5 for b in 0..a\n"
            "table g(n) for n in 0..30\n",
            DEFINITIONS);
    fclose(file);
    struct run run =
        run_source(source, WORDS("--quiet", "--format", "csv", "--timeout", "3", "--no-native"));
    if (run.status) fail_msg("%s\n%s", source, run.errors);
    with_loony += strstr(run.output, ",☽") != NULL;
    with_large_nimber += strstr(run.output, ",2\n") != NULL;
    expect_output(source, WORDS("--quiet", "--format", "csv", "--engine", "plain"), run.output);
    run_free(&run);
    free(source);
  }
  assert_in_range(with_loony, 40, 60);
  assert_in_range(with_large_nimber, 10, 60);
}

/* POJ 2311, whose sample this is. `safe` is the usual solution, which cuts no strip. */
static void a_judged_problem_is_solved(void **state) {
  (void)state;
  static const char source[] =
      SHEET "game safe(w, h) {\n move to safe(a, h) + safe(w - a, h) for a in 2..w / 2\n"
            " move to safe(w, b) + safe(w, h - b) for b in 2..h / 2\n}\n"
            "print wins(sheet(2, 2)), wins(sheet(3, 2)), wins(sheet(4, 2))\n"
            "print count(sg(sheet(w, h)) == sg(safe(w, h)) for w in 2..21 for h in 2..21)\n"
            "print count(wins(sheet(1, h)) for h in 1..9)\n";
  expect_output(source, NULL, "false false true\n400\n8\n");
  setenv("GAMEC_NATIVE", "always", 1);
  expect_output(source, NULL, "false false true\n400\n8\n");
  unsetenv("GAMEC_NATIVE");
}

static void the_ending_reaches_through_functions_and_constants(void **state) {
  (void)state;
  expect_output("game won() { stop all }\nlet END = won()\ndef end() = END + *5\n"
                "game race(n) { move to race(n - 1) move to end() if n == 2 }\n"
                "print [outcome(race(n) + *9) for n in 0..3], options(end())\n"
                "print wins(race(3) + race(3)), winning_moves(race(2) + race(2))\n",
                NULL,
                "[\"N\", \"N\", \"N\", \"N\"] []\n"
                "false [won() + *5 + race(2), race(2) + won() + *5]\n");
}

static void a_loopy_game_may_end_the_sum(void **state) {
  (void)state;
  static const char source[] =
      "loopy game spin() { move to spin() }\n"
      "loopy game walk(n) where n < 6 { stop all if n == 0\n"
      "  move to walk(n - 1) move to walk(n + 1) if n > 3 }\n"
      "print join(outcome(walk(n)) for n in 0..5), join(outcome(walk(n) + spin()) for n in 0..5)\n"
      "print [remoteness(walk(n)) for n in 0..3], remoteness(walk(1) + spin())\n"
      "table walk(n) for n in 0..5\n";
  expect_output(source, WORDS("--format", "csv"),
                "PNPNDD PNDDDD\n[0, 1, 2, 3] 1\nn,walk(n)\n0,over\n1,☽\n2,0\n3,1\n4,∞\n5,∞\n");
  assert_true(expect_agreement(source, NULL));
}

static void results_show_why_there_is_no_nimber(void **state) {
  (void)state;
  expect_output(SHEET "solve sheet(1, 1) + *2", NULL,
                "sheet(1, 1) + *2 = over: the second player wins\n"
                "  sheet(1, 1)  over\n  *2           *2\n");
  /* Play goes on after the first move by the rules, but the move that ends it is listed first. */
  expect_output("game g(n) { stop all if n == 0\n move to *0\n move to g(n - 1) }\nsolve g(1)",
                NULL,
                "g(1) = ☽: the first player wins\nwinning moves:\n  g(1) -> g(0)\n  g(1) -> *0\n");
  struct run run = run_source(SHEET "solve sheet(1, 2)", WORDS("--json"));
  expect_mention(run.output, "\"outcome\": \"N\", \"value\": null, \"ending\": \"loony\"");
  run_free(&run);
}

static void what_has_no_meaning_is_refused(void **state) {
  (void)state;
  expect_failure(SHEET "print sg(sheet(1, 2))", NULL, 2, "sheet(1, 2) has no value");
  expect_failure(SHEET "print sg(sheet(1, 1))", NULL, 2, "has ended play");
  expect_failure(SHEET "print misere_wins(sheet(2, 2))", NULL, 2, "may come to a 'stop all'");
  expect_failure(SHEET "print genus(sheet(2, 2))", NULL, 2, "may come to a 'stop all'");
  expect_failure(SHEET "solve misere sheet(2, 2)", NULL, 2, "may come to a 'stop all'");
  expect_failure("game g(n) { move to g(n - 1)\n stop all if n == 3 }", NULL, 2,
                 "above every 'move'");
  expect_failure("game g(n) {\n stop all\n if n == 3\n move to g(n - 1) }", NULL, 2, "indent");
  expect_failure("game g(n) { reduce to g(1) if n == 4\n stop all if n == 0\n move to g(n - 1) }\n"
                 "print wins(g(4))",
                 NULL, 2, "'reduce' is wrong at g(4)");
}

static void all_is_still_a_name(void **state) {
  (void)state;
  expect_output("game g(all) { stop all if all == 1 stop if all(k > 4 for k in [all])\n"
                " move to g(all - 1) }\nprint [wins(g(all)) for all in 0..5]",
                NULL, "[false, false, true, false, true, false]\n");
}

static void failures_lose_nothing(void **state) {
  (void)state;
  expect_faults_survived(SHEET "solve sheet(3, 2) + sheet(1, 3)\nprint remoteness(sheet(2, 3))",
                         WORDS("solve", "-"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_games_agree_with_the_definition),
      cmocka_unit_test(a_judged_problem_is_solved),
      cmocka_unit_test(the_ending_reaches_through_functions_and_constants),
      cmocka_unit_test(a_loopy_game_may_end_the_sum),
      cmocka_unit_test(results_show_why_there_is_no_nimber),
      cmocka_unit_test(what_has_no_meaning_is_refused),
      cmocka_unit_test(all_is_still_a_name),
      cmocka_unit_test(failures_lose_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
