/* Games as people write them, by the pruned search and by the plain engine. */
#include "base/context.h"
#include "support/random.h"
#include "support/run.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 12 };

static const char *const BOARD_GAMES[] = {
    "game g(b: grid) {\n"
    "  reduce to sum(g(shape(p)) for p in components(b))\n"
    "  move to g(b - d) for d in placements(grid(1, 2), b)\n"
    "}\n",
    "game g(b: grid) {\n"
    "  reduce to sum(g(aligned(p)) for p in components(b))\n"
    "  move to g(b - {(r, c), n}) for r, c in b for n in [(r + 1, c), (r, c + 1)] if n in b\n"
    "  move to g(b - {c}) + *1 for c in b if not any(n in b for n in neighbors(c))\n"
    "}\n",
    "game g(b: grid) {\n"
    "  move to sum(g(shape(p)) for p in components(b - {c} - set(neighbors(c)))) for c in b\n"
    "}\n",
    "game g(b: grid) {\n"
    "  move to g({(y, x) for y, x in b if y != r and abs(y - r) != abs(x - c)}) for r, c in b\n"
    "}\n"};

static const char QUESTIONS[] = "print wins(A), wins(B), wins(A + B), wins(A + *2)\n"
                                "print sg(A), sg(B)\n"
                                "print winning_moves(A + B)\n";

static void add_board(struct text *text, struct random *random, const char *name) {
  int columns = random_between(random, 1, 7);
  text_format(text, "let %s = g(grid([", name);
  for (int row = 0; row < 16 / columns; row++) {
    text_append(text, "\"");
    for (int column = 0; column < columns; column++)
      text_append(text, random_chance(random, 85) ? "." : "#");
    text_append(text, "\", ");
  }
  text_append(text, "]))\n");
}

static void compare(struct text *text) {
  text_append(text, QUESTIONS);
  assert_true(expect_agreement(text_string(text), NULL));
  text_free(text);
}

static void compare_boards(void (*add)(struct text *text, struct random *random,
                                       const char *name)) {
  struct context context;
  context_init(&context);
  struct random random = {1};
  for (size_t round = 0; round < ROUNDS * COUNT_OF(BOARD_GAMES); round++) {
    struct text text = {.context = &context};
    text_append(&text, BOARD_GAMES[round % COUNT_OF(BOARD_GAMES)]);
    add(&text, &random, "A");
    add(&text, &random, "B");
    compare(&text);
  }
}

/* A few cells in a large box, so that the sets are too wide for a word. */
static void add_wide_board(struct text *text, struct random *random, const char *name) {
  int top = random_between(random, 0, 62);
  int left = random_between(random, 0, 62);
  text_format(text, "let %s = g({(0, 9), ", name);
  for (int i = 0; i < 12; i++)
    if (random_chance(random, 85)) text_format(text, "(%d, %d), ", top + i / 4, left + i % 4);
  text_append(text, "})\n");
}

static void boards_agree_with_plain(void **state) {
  (void)state;
  compare_boards(add_board);
}

static void wide_boards_agree_with_plain(void **state) {
  (void)state;
  compare_boards(add_wide_board);
}

static void add_graph(struct text *text, struct random *random) {
  text_append(text, "let NEAR = adjacency(14, undirected([");
  for (int edges = random_between(random, 8, 24); edges > 0; edges--) {
    int source = random_between(random, 0, 13);
    text_format(text, "(%d, %d), ", source, random_between(random, 0, 13));
  }
  text_append(text, "]))\n");
}

/* The second never splits, so only its small nimbers are pruned. */
static void graphs_agree_with_plain(void **state) {
  (void)state;
  static const char *const games[] = {
      "game g(s: {nat}) {\n"
      "  reduce to sum(g(p) for p in components(s, NEAR))\n"
      "  move to g(s - {v} - set(NEAR[v])) for v in s\n"
      "}\n"
      "let A = g({0..13})\nlet B = g({3..11})\n",
      "game g(at, seen: {nat}) { move to g(w, seen | {w}) for w in NEAR[at] if w not in seen }\n"
      "let A = g(0, {0})\nlet B = g(5, {5, 6})\n"};
  struct context context;
  context_init(&context);
  struct random random = {2};
  for (size_t round = 0; round < ROUNDS * COUNT_OF(games); round++) {
    struct text text = {.context = &context};
    add_graph(&text, &random);
    text_append(&text, games[round % COUNT_OF(games)]);
    compare(&text);
  }
}

static void expect_work(const char *source, const char *flag, const char *output,
                        const char *work) {
  struct run run = run_source(source, WORDS("--stats", flag));
  assert_string_equal(run.output, output);
  expect_mention(run.errors, work);
  run_free(&run);
}

/* The count shows when the order of the search changes. Change it only with a measurement. */
static void the_work_on_cram_is_pinned(void **state) {
  (void)state;
  expect_work("import classics\nprint sg(cram(grid(4, 5)))", "--no-native", "2\n",
              "cram: pruned search, 830 states");
}

/* The first board is *3, and its 308 states go to the general search. The second must be pruned all
   the same. */
static void small_nimbers_are_pruned_where_nothing_splits(void **state) {
  (void)state;
  expect_work(
      "game g(b: grid) {\n"
      "  move to g({(y, x) for y, x in b if y != r and x != c and abs(y - r) != abs(x - c)})\n"
      "    for r, c in b\n"
      "}\n"
      "print sg(g(grid(5, 5))), sg(g(grid(6, 6)))",
      "--no-native", "3 1\n", "g: memoised mex, 308 states");
}

static void checking_reductions_prunes_nothing(void **state) {
  (void)state;
  struct run run = run_source("import classics\nprint wins(cram(grid(3, 4)))",
                              WORDS("--stats", "--check-reduce"));
  assert_string_equal(run.output, "true\n");
  assert_null(strstr(run.errors, "pruned"));
  run_free(&run);
}

/* Its value would take 2^50 states. */
static void wins_stops_at_the_first_winning_move(void **state) {
  (void)state;
  expect_work("game g(s: {nat}) {\n"
              "  move to g(s - {n}) for n in s\n"
              "  move to g({}) if len(s) == 50\n"
              "}\n"
              "print wins(g({1..50}))",
              "--timeout=20", "true\n", "g: pruned search, 2 states");
}

/* The winning move leads to a thousand more, and the other one to 2^50 states. */
static void wins_stops_at_a_winning_move_that_takes_long(void **state) {
  (void)state;
  expect_work("game g(n, s: {nat}) {\n"
              "  move to g(n - 1, s) if len(s) == 0\n"
              "  move to g(951, {1..50}) if n == 1001 and len(s) == 0\n"
              "  move to g(n, s - {k}) for k in s\n"
              "}\n"
              "print wins(g(1001, {}))",
              "--timeout=20", "true\n", "g: pruned search, 1002 states");
}

/* The square has C(60, 30) states, and the two rows are lost only if the lower is one shorter. */
static void wins_prunes_chomp(void **state) {
  (void)state;
  expect_work("game bar(rows: [nat]) {\n"
              "  move to bar([if i >= r then min(n, c) else n for i, n in enumerate(rows)])\n"
              "    for r in 0..<len(rows) for c in 0..<rows[r] if r + c > 0\n"
              "}\n"
              "print wins(bar([30] * 30)), wins(bar([9, 8])), wins(bar([9, 7]))",
              "--timeout=20", "true false true\n", "bar: pruned search");
}

static void expect_only_pruning(const char *constants, const char *query, const char *output) {
  char source[1000];
  snprintf(source, sizeof source,
           "%s\n"
           "let EDGES = [(FIRST + v, FIRST + v + 1) for v in 0..<20 if v %% 5 < 4]\n"
           "  + [(FIRST + v, FIRST + v + 5) for v in 0..<15]\n"
           "let NEAR = adjacency(FIRST + 20, undirected(EDGES))\n"
           "game g(s: {nat}) {\n"
           "  reduce to sum(g(p) for p in components(s, NEAR))\n"
           "  move to g(s - {u, v}) for u, v in EDGES if u in s and v in s\n"
           "}\n%s",
           constants, query);
  struct run run = run_source(source, WORDS("--stats", "--no-native"));
  assert_string_equal(run.output, output);
  expect_mention(run.errors, "g: pruned search");
  assert_null(strstr(run.errors, "memoised"));
  run_free(&run);
}

/* Cram on a graph, up to 4 x 5. */
static void small_sets_do_not_end_the_pruning_of_large_ones(void **state) {
  (void)state;
  expect_only_pruning("let FIRST = 0", "print sg(g({0..<5 * rows})) for rows in 1..4",
                      "0\n1\n1\n2\n");
  expect_only_pruning("let FIRST = 0", "print last([sg(g({0..<n})) for n in 1..20])", "2\n");
}

static void sets_too_wide_for_a_word_are_pruned(void **state) {
  (void)state;
  expect_only_pruning("let FIRST = 100", "print sg(g({100..<120}))", "2\n");
}

/* Such keys are numbered from 0 up, which must not pass for a full box. */
static void numbers_too_wide_for_a_key_are_pruned(void **state) {
  (void)state;
  expect_work("game g(a, b) { move to g(a - 1, b) if a > 1e18\n move to g(a, 0) if b > 0 }\n"
              "print wins(g(1e18 + 1000, 0))",
              "--no-native", "false\n", "g: pruned search, 1001 states");
}

static void the_general_search_takes_over_where_pruning_does_not_pay(void **state) {
  (void)state;
  expect_work("game g(s: {nat}) {\n"
              "  reduce to sum(g({n}) for n in s)\n"
              "  move to g(s - {n}) + g({k}) for n in s for k in 0..<n\n"
              "}\n"
              "print sg(g({100, 3}))",
              NULL, "103\n", "g: memoised mex");
  expect_work("game g(h: [nat]) { move to g(h[0 -= 1]) }\nprint wins(g([50_001]))", NULL, "true\n",
              "g: memoised mex");
  expect_work("game g(a, b) { move to g(a - k, 2 * k) for k in 1..min(a, b) }\n"
              "print wins(g(144, 143)), wins(g(145, 144))",
              "--no-native", "false true\n", "g: memoised mex");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(boards_agree_with_plain),
      cmocka_unit_test(wide_boards_agree_with_plain),
      cmocka_unit_test(graphs_agree_with_plain),
      cmocka_unit_test(the_work_on_cram_is_pinned),
      cmocka_unit_test(small_nimbers_are_pruned_where_nothing_splits),
      cmocka_unit_test(checking_reductions_prunes_nothing),
      cmocka_unit_test(wins_stops_at_the_first_winning_move),
      cmocka_unit_test(wins_stops_at_a_winning_move_that_takes_long),
      cmocka_unit_test(wins_prunes_chomp),
      cmocka_unit_test(small_sets_do_not_end_the_pruning_of_large_ones),
      cmocka_unit_test(sets_too_wide_for_a_word_are_pruned),
      cmocka_unit_test(numbers_too_wide_for_a_key_are_pruned),
      cmocka_unit_test(the_general_search_takes_over_where_pruning_does_not_pay)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
