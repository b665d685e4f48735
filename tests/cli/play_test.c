#include "cli/expect.h"
#include "support/folder.h"
#include "support/random.h"

#include <stdio.h>

static void expect_played(const char *position, const char *input, const char *const *parts) {
  put_file("p.game", "import classics\n" RING);
  expect_parts(input, WORDS("play", "p.game", "-e", position), parts);
}

TEST(either_side_may_start) {
  expect_played("nim(2)", "\n2\n", WORDS("2  take 2: nim(2) -> nim(0)", "I have no move: you win"));
  expect_played("nim(2)", "what\nNo\n", WORDS("Answer y", "I play take 2", "no move: I win"));
  expect_played("misere nim(2)", "n\n1\n", WORDS("I play take 1", "I have no move: I win"));
  expect_played("misere *0", "y\n", WORDS("You have no move: you win"));
}

TEST(a_move_is_picked_by_name) {
  expect_played("nim(3) + nim(4)", "y\n TAKE  4\n", WORDS("You play take 4: nim(4) -> nim(0)"));
  expect_played("nim(3) + nim(4)", "y\ntake 2\n3\n2\n",
                WORDS("Which of these?", "No move has that number", "You play take 2: nim(4)"));
  expect_played("nim(3) + nim(3)", "y\ntake 2\n", WORDS("You play take 2"));
  expect_played("nim(3) + nim(4)", "y\nnim(4)->nim(1)\n", WORDS("You play take 3"));
  expect_played("nim(3)", "y\ntake 4\n0\n4\n",
                WORDS("No move has that name", "that number", "that number"));
}

TEST(hint_why_and_undo) {
  expect_played("nim(3) + nim(5)", "y\nundo\nhint\nwhy\n1\nhint\nundo\nhint\nhelp\nquit\n",
                WORDS("no move to undo", "win with take 2: nim(5)", "3 = 011", "6 = 110  their XOR",
                      "I play", "Every move loses", "\nnim(3) + nim(5)\n", "win with", "undo"));
  expect_played("ring(2)", "y\nhint\nwhy\n", WORDS("hold the draw with spin", "for ever"));
}

TEST(long_lists_are_paged) {
  expect_played("nim(25) + nim(1)", "y\nmore\nmore\nlist 3\nlist 2\n1\n",
                WORDS("20  take 20", "'more'", "21  take 21", "26  take 1: nim(1)", "no more",
                      "no move in such", "You play take 1: nim(1)"));
}

TEST(huge_heaps_play) {
  expect_played("nim(1e18) + nim(7)", "y\n99999999999\ntake 999999999999999993\n1\n",
                WORDS("too far", "nim(1000000000000000000) -> nim(7)", "I play"));
  expect_played(
      "nim(1e18) + *1e17", "y\n*12345678901\nnim(5)\n",
      WORDS("-> *12345678901", "I play", "-> nim(12345678901)", "I play *12345678901 -> *5"));
  expect_played("kayles(1e18)", "y\nkayles(123456789012) + kayles(999999876543210986)\n",
                WORDS("You play", "I play"));
}

TEST(grids_are_drawn) {
  expect_played("cram(grid([\".#.\", \"...\"]))", "quit\n",
                WORDS("cram(A)\nA | 0 1 2\n0 | . # .\n1 | . . .\n"));
  expect_played("cram(grid(1, 2)) + *1 + cram(grid(2, 1))", "y\n",
                WORDS("cram(A) + *1 + cram(B)\n"
                      "A | 0 1    B | 0\n"
                      "0 | . .    0 | .\n"
                      "           1 | .\n",
                      "3  cover {(0, 0), (1, 0)} (in component 3)\n"));
  expect_played("cram(grid(1, 41))", "quit\n", WORDS("cram({(0, 0), (0, 1), "));
}

TEST(a_board_keeps_its_size_to_the_end) {
  expect_played("cram(grid(2, 2))", "y\ncover {(1, 0), (1, 1)}\n",
                WORDS("I play", "A | 0 1\n0 | # #\n1 | # #\nYou have no move"));
  expect_played("cram(grid(1, 3))", "y\n2\n", WORDS("You play", "0 | . # #\nI have no move"));
}

TEST(boards_are_found_inside_arguments) {
  put_file("b.game",
           "game g(k, s: (grid, [grid])) { move to g(k, (s[0] - {c}, s[1])) for c in s[0] }\n"
           "game rows(a: [str], b: [[int]], c: [[bool]]) {}");
  expect_parts("y\n", WORDS("play", "b.game", "-e", "g(7, (grid(1, 2), [{(-1, 1)}, {}]))"),
               WORDS("g(7, (A, [B, {}]))\nA | 0 1     B | 0 1\n0 | . .    -1 | # .\n",
                     "2  to g(7, (A - {(0, 1)}, [B, {}]))\n"));
  expect_parts(
      "",
      WORDS("play", "b.game", "-e", "rows([\"x石\", \".o\"], [[1, 2], [3]], 2 * [[true, false]])"),
      WORDS("rows(A, [[1, 2], [3]], B)\n", "0 |  x 石    0 | T F\n1 |  .  o    1 | T F\n"));
}

TEST(what_cannot_be_played_is_refused) {
  expect_error("", WORDS("play", "-e", "nim(-1)"), 2, "", "nim(-1)");
  expect_error("", WORDS("play", "-e", "nim(n) for n in 1..2"), 2, "", "one position");
  expect_error("", WORDS("play", "-", "-e", "*1"), 2, "", "standard input");
  expect_error("", WORDS("play", "-e", "*1", "--json"), 2, "", "--json");
}

/* The outcome by the definition, with no theorem. */
static char plain_outcome(const char *position) {
  struct run run =
      run_command("", WORDS("solve", "p.game", "-e", position, "--json", "--engine", "plain"));
  assert_string_equal(run.errors, "");
  char outcome = strstr(run.output, "\"outcome\": \"")[strlen("\"outcome\": \"")];
  run_free(&run);
  return outcome;
}

/* The solver takes the side that wins. The player tries random numbers. */
static char play_at_random(struct random *random, const char *position) {
  char outcome = plain_outcome(position);
  char input[1024];
  size_t length = (size_t)sprintf(input, outcome == 'P' ? "y\n" : "n\n");
  while (length + 8 < sizeof input)
    length += (size_t)sprintf(input + length, "%d\n",
                              random_between(random, 1, random_chance(random, 50) ? 3 : 12));
  struct run run = run_command(input, WORDS("play", "p.game", "-e", position));
  bool held = outcome == 'D' ? !strstr(run.output, "you win") : strstr(run.output, "I win") != NULL;
  if (run.status || !held)
    fail_msg("%s has outcome %c, but:\n%s%s", position, outcome, run.output, run.errors);
  run_free(&run);
  return outcome;
}

TEST(a_won_position_is_never_lost) {
  static const char *const games[] = {"nim", "kayles", "grundy", "lasker", "dawsons_chess"};
  struct random random = {5};
  put_file("p.game", "import classics\n");
  for (int round = 0; round < 120; round++) {
    char position[128];
    snprintf(position, sizeof position, "%s%s(%d) + %s(%d) + *%d", round % 2 ? "misere " : "",
             RANDOM_PICK(&random, games), random_between(&random, 0, 8),
             RANDOM_PICK(&random, games), random_between(&random, 0, 6),
             random_between(&random, 0, 3));
    play_at_random(&random, position);
  }
}

static void put_random_graph(struct random *random) {
  char source[512];
  int length = sprintf(source, "loopy game token(v) { move to token(w) for w in NEXT[v] }\n"
                               "let NEXT = adjacency(7, [");
  for (int edge = 0; edge < 10; edge++)
    length += sprintf(source + length, "(%d, %d), ", random_between(random, 1, 6),
                      random_between(random, 0, 6));
  sprintf(source + length, "])\n");
  put_file("p.game", source);
}

/* A win must also be brought home: moves that only keep it would use up the player's input. */
TEST(a_loopy_win_is_finished_and_a_draw_is_held) {
  struct random random = {6};
  int draws = 0;
  for (int round = 0; round < 100; round++) {
    char position[64];
    put_random_graph(&random);
    snprintf(position, sizeof position, "token(%d) + token(%d) + *%d",
             random_between(&random, 0, 6), random_between(&random, 0, 6),
             random_between(&random, 0, 2));
    draws += play_at_random(&random, position) == 'D';
  }
  assert_in_range(draws, 5, 80);
}

TEST(first_and_second_also_choose_who_starts) {
  expect_parts("first\n1\n", WORDS("play", "-e", "nim(1)"), WORDS("You play", "you win"));
  expect_parts("second\n", WORDS("play", "-e", "nim(1)"), WORDS("I play", "I win"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(either_side_may_start),
      cmocka_unit_test(a_move_is_picked_by_name),
      cmocka_unit_test(hint_why_and_undo),
      cmocka_unit_test(long_lists_are_paged),
      cmocka_unit_test(huge_heaps_play),
      cmocka_unit_test(grids_are_drawn),
      cmocka_unit_test(a_board_keeps_its_size_to_the_end),
      cmocka_unit_test(boards_are_found_inside_arguments),
      cmocka_unit_test(what_cannot_be_played_is_refused),
      cmocka_unit_test(a_won_position_is_never_lost),
      cmocka_unit_test(a_loopy_win_is_finished_and_a_draw_is_held),
      cmocka_unit_test(first_and_second_also_choose_who_starts),
  };
  return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
