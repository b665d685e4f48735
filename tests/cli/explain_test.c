#include "cli/expect.h"

static void expect_explained(const char *source, const char *position, const char *const *parts) {
  expect_parts(source, WORDS("explain", "-", "-e", position), parts);
}

TEST(a_small_position_is_taught) {
  expect_explained("import classics", "nim(3) + *4 + nim(5)",
                   WORDS("= *2: the first player wins", "game nim(n)",
                         "family: ", "method: ", "gives 3 moves", "*2  take 1: nim(2)",
                         "mex{0, 1, 2} = 3", "3 = 011  nim(3)", "4 = 100  *4", "2 = 010  their XOR",
                         "take 2: nim(3) -> nim(1)", "from 3 to 1", "1 ^ 1 = 0"));
  expect_explained("", "*2 + *2", WORDS("0 = 00  their XOR", "the player to move loses"));
}

TEST(each_rule_says_what_it_gives_and_drops) {
  const char *source = "game g(n) where n != 3 {\n"
                       "  let takes = [1, 2, 9]\n"
                       "  move to g(n - k) for k in takes\n"
                       "  stop if n in takes\n"
                       "  move to g(0) if n > 0\n"
                       "}";
  expect_explained(source, "g(5) + g(2) + g(5)",
                   WORDS("\ng(5)\n", ":3: move to g(n - k) for k in takes\n",
                         "gives 1 move, and drops 2 outside", "does not apply", "gives 1 move\n",
                         "\ng(2)\n", "gives 2 moves, and drops 1", "applies", "is not reached"));
  expect_parts(source, WORDS("explain", "-", "-e", "g(5)", "--json"),
               WORDS("{\"query\": \"explain\"", "\"games\": [{\"game\": \"g(n)\"", "\"line\": 3",
                     "\"gives\": 1, \"drops\": 2, \"exact\": true", "]}\n"));
}

TEST(a_game_outside_a_family_shows_the_rule_at_fault) {
  expect_explained("game g(n) {\n  move to g(n - 1)\n  move to g(n * n % 7) if n > 7\n}", "g(9)",
                   WORDS("not in the family", "3 |   move to g(n * n % 7)", "^"));
}

TEST(the_search_is_named_where_no_family_fits) {
  expect_explained("import classics", "chomp([2, 2]) + cram(grid(2, 2))",
                   WORDS("game chomp", "method: memoised mex", "not in the family", "game cram",
                         "method: pruned search"));
}

TEST(fixed_arguments_and_games_on_the_way_are_named) {
  expect_explained("import classics\ngame door(n) { move to bash(n, 3) }", "door(5)",
                   WORDS("game door(", "game bash(n, m = 3)"));
}

TEST(huge_heaps_are_not_walked) {
  expect_explained("import classics", "nim(1e18) + *1e18",
                   WORDS("gives at least 1000000 moves", "its value is *1000000000000000000"));
  expect_explained("import classics", "grundy(1e18)", WORDS("is not solved: ", "method: "));
}

TEST(a_false_reduction_is_pointed_out) {
  expect_error("game g(n) { reduce to *0 if n == 3  move to g(n - 1) }",
               WORDS("explain", "-", "-e", "g(3)"), 2, "", "'reduce' is wrong at g(3)");
}

TEST(the_theorem_and_the_period_are_named) {
  expect_explained("import classics", "kayles(1e18)",
                   WORDS("theorem: the Guy-Smith theorem\n",
                         "period: g(n + 12) = g(n) for n >= 71\n", "they differ only in sums"));
  expect_explained("game race(s) where s <= 100 { move to race(s + k) for k in 1..10 }", "race(0)",
                   WORDS("period: g(h + 11) = g(h) for h >= 0, where h is 100 - s\n"));
  expect_explained("import classics", "lasker(1e18)", WORDS("g(n + 4) = g(n) + 4 for n >= 1\n"));
  expect_parts("", WORDS("explain", "--json", "-e", "kayles(1e18)"),
               WORDS("\"theorem\": \"the Guy-Smith theorem\", \"period\": \"g(n + 12) = "));
}

TEST(moves_that_end_the_game_are_taught) {
  static const char source[] = "game g(n) { stop all if n == 0  move to g(n - k) for k in 1..2 }";
  expect_explained(source, "g(4)", WORDS("☽   to g(2)", "does not count", "mex{0} = 1"));
  expect_explained(source, "g(2) + *5",
                   WORDS("☽, or loony", "can end the whole game", "g(2) -> g(0)"));
  expect_explained(source, "g(0) + *5", WORDS("applies: the whole game is over", "who moved last"));
  expect_parts("game g(n) { stop all if n == 0  move to g(n - 1) }\nplay g(1) + *5\ny\n1\n",
               WORDS("repl"), WORDS("You play g(1) -> g(0)", "has ended the game: you win."));
}

TEST(other_conventions_are_not_taught_by_xor) {
  expect_explained(RING, "ring(2) + *1",
                   WORDS("a draw", "retrograde", "its value is ∞:", "XOR does not decide"));
  expect_explained(RING, "ring(1)", WORDS("its value is ∞(0)", "in brackets"));
  expect_explained("", "misere *1 + *1", WORDS("misère", "genus 1^031, tame", "*1 -> *0"));
}

TEST(mistakes_and_the_users_timeout_still_fail) {
  expect_error("game g(n) { move to g(n) }", WORDS("explain", "-", "-e", "g(1)"), 2, "", "cycle");
  expect_error("import classics",
               WORDS("explain", "-", "-e", "cram(grid(9, 9))", "--timeout", "0.2"), 3, "",
               "--timeout");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_small_position_is_taught),
      cmocka_unit_test(each_rule_says_what_it_gives_and_drops),
      cmocka_unit_test(a_game_outside_a_family_shows_the_rule_at_fault),
      cmocka_unit_test(the_search_is_named_where_no_family_fits),
      cmocka_unit_test(fixed_arguments_and_games_on_the_way_are_named),
      cmocka_unit_test(huge_heaps_are_not_walked),
      cmocka_unit_test(a_false_reduction_is_pointed_out),
      cmocka_unit_test(the_theorem_and_the_period_are_named),
      cmocka_unit_test(moves_that_end_the_game_are_taught),
      cmocka_unit_test(other_conventions_are_not_taught_by_xor),
      cmocka_unit_test(mistakes_and_the_users_timeout_still_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
