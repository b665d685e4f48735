/* Loopy play through the command, on seeded random graphs. */
#include "base/text.h"
#include "support/random.h"
#include "support/run.h"

#include <stdlib.h>
#include <string.h>

enum { GRAPHS = 60, VERTICES = 9, MOST_MOVES = 4, TOKENS = 3 };
enum { POSITIONS = VERTICES * VERTICES * VERTICES };

struct board {
  int move_counts[VERTICES];
  int moves[VERTICES][MOST_MOVES];
};

/* Most moves go down, so that many vertices on cycles still have finite values. */
static struct board random_board(struct random *random) {
  struct board board = {0};
  int upward = random_between(random, 10, 60);
  for (int vertex = 1; vertex < VERTICES; vertex++) {
    board.move_counts[vertex] = random_between(random, 1, MOST_MOVES);
    for (int i = 0; i < board.move_counts[vertex]; i++)
      board.moves[vertex][i] =
          random_between(random, 0, random_chance(random, upward) ? VERTICES - 1 : vertex - 1);
  }
  return board;
}

static void write_game(struct text *source, const struct board *board, const char *last_rule) {
  text_append(source, "import classics\nloopy game t(v) {\n");
  for (int vertex = 0; vertex < VERTICES; vertex++)
    for (int i = 0; i < board->move_counts[vertex]; i++)
      text_format(source, "  move to t(%d) if v == %d\n", board->moves[vertex][i], vertex);
  text_format(source, "  %s\n}\n", last_rule);
}

static void random_graphs_agree_with_plain(void **state) {
  (void)state;
  static const char *const exits[] = {"", "move to *(v / 3) if v % 3 == 2",
                                      "move to kayles(v / 2) if v % 4 == 1"};
  struct context context;
  context_init(&context);
  struct random random = {1};
  for (int graph = 0; graph < GRAPHS; graph++) {
    struct board board = random_board(&random);
    struct text source = {.context = &context};
    write_game(&source, &board, RANDOM_PICK(&random, exits));
    text_append(&source,
                "table t(v) for v in 8..0 by -1\n"
                "solve t(v) + t(w) for v in 0..8 for w in v..8\n"
                "solve t(v) + p for v in 0..8 for p in [*1, nim(3), t(8 - v) + kayles(3)]\n");
    assert_true(expect_agreement(text_string(&source), WORDS("--moves", "all")));
    text_free(&source);
  }
}

/* These have more edges than `adjacency` and the passes over an SCC look ahead. */
static void large_random_graphs_agree_with_plain(void **state) {
  (void)state;
  struct context context;
  context_init(&context);
  struct random random = {4};
  for (int graph = 0; graph < GRAPHS; graph++) {
    int count = random_between(&random, 20, 200);
    struct text source = {.context = &context};
    text_format(&source, "let N = %d\nlet EDGES = [", count);
    for (int left = random_between(&random, count, 4 * count); left > 0; left--) {
      int from = random_between(&random, 0, count - 1);
      text_format(&source, "(%d, %d), ", from, random_between(&random, 0, count - 1));
    }
    text_append(&source, "]\nlet OUT = adjacency(N, EDGES)\n"
                         "assert OUT[v] == [e[1] for e in EDGES if e[0] == v] for v in 0..<N\n"
                         "loopy game t(v) { move to t(w) for w in OUT[v] }\n"
                         "print outcome(t(v) + *k) for v in 0..<N for k in 0..2\n");
    assert_true(expect_agreement(text_string(&source), NULL));
    text_free(&source);
  }
}

static void remoteness_fits_its_definition(void **state) {
  (void)state;
  struct context context;
  context_init(&context);
  struct random random = {2};
  for (int graph = 0; graph < GRAPHS; graph++) {
    struct board board = random_board(&random);
    struct text source = {.context = &context};
    write_game(&source, &board, "move to kayles(3) if v == 4");
    text_append(&source,
                "def by_options(p: position) {\n"
                "  return 0 if options(p) == []\n"
                "  return 1 + min(remoteness(q) for q in winning_moves(p)) if wins(p)\n"
                "  return 1 + max(remoteness(q) for q in options(p))\n"
                "}\n"
                "assert remoteness(p) == by_options(p)\n"
                "  for v in 0..8 for w in 0..v with p = t(v) + t(w) if outcome(p) != \"D\"\n");
    expect_output(text_string(&source), NULL, "");
    text_free(&source);
  }
}

/* A position is a number whose digits are the tokens' vertices. */
static const int WEIGHTS[TOKENS] = {VERTICES * VERTICES, VERTICES, 1};

static int vertex_of(int position, int token) { return position / WEIGHTS[token] % VERTICES; }

static int moved(int position, int token, int vertex) {
  return position + (vertex - vertex_of(position, token)) * WEIGHTS[token];
}

/* The position that the first winning move on a line of JSON leaves, or -1. */
static int read_reply(const char *line, int position) {
  static const char token_key[] = "\"component\": ";
  static const char target_key[] = "\"to\": \"t(";
  const char *token = strstr(line, token_key);
  if (!token) return -1;
  return moved(position, (int)strtol(token + strlen(token_key), NULL, 10),
               (int)strtol(strstr(token, target_key) + strlen(target_key), NULL, 10));
}

static void ask_for_replies(const struct board *board, int replies[POSITIONS]) {
  struct context context;
  context_init(&context);
  struct text source = {.context = &context};
  write_game(&source, board, "");
  text_append(&source, "solve t(a) + t(b) + t(c) for a in 0..8 for b in 0..8 for c in 0..8");
  struct run run = run_source(text_string(&source), WORDS("--json", "--moves", "1"));
  assert_int_equal(run.status, 0);
  char *rest = run.output;
  for (int position = 0; position < POSITIONS; position++)
    replies[position] = read_reply(strsep(&rest, "\n"), position);
  run_free(&run);
  text_free(&source);
}

static bool every_move_is_beaten(const struct board *board, int position, const bool *won) {
  for (int token = 0; token < TOKENS; token++) {
    int vertex = vertex_of(position, token);
    for (int i = 0; i < board->move_counts[vertex]; i++)
      if (!won[moved(position, token, board->moves[vertex][i])]) return false;
  }
  return true;
}

/* Marks the positions from which following the replies ends in a win against any defence. */
static void find_finite_wins(const struct board *board, const int *replies, bool *won) {
  for (bool changed = true; changed;) {
    changed = false;
    for (int position = 0; position < POSITIONS; position++) {
      if (won[position] || replies[position] < 0) continue;
      won[position] = every_move_is_beaten(board, replies[position], won);
      changed |= won[position];
    }
  }
}

static void always_taking_the_first_winning_move_wins(void **state) {
  (void)state;
  struct random random = {3};
  int wins = 0;
  for (int graph = 0; graph < GRAPHS; graph++) {
    struct board board = random_board(&random);
    int replies[POSITIONS];
    bool won[POSITIONS] = {0};
    ask_for_replies(&board, replies);
    find_finite_wins(&board, replies, won);
    for (int position = 0; position < POSITIONS; position++) {
      assert_int_equal(won[position], replies[position] >= 0);
      wins += won[position];
    }
  }
  assert_true(wins > GRAPHS * POSITIONS / 4);
}

#define DOOR "loopy game door(n) { move to door(n) move to *n move to *0 }\n"

static void infinite_values_show_their_exits(void **state) {
  (void)state;
  struct run run = run_source(DOOR "solve door(2) + *1\ntable door(n) for n in 2..3", NULL);
  expect_mention(run.output, "door(2) + *1 = ∞(1,3): a draw\n  door(2)  ∞(0,2)\n");
  expect_mention(run.output, "∞(0,3)");
  run_free(&run);
  run = run_source(DOOR "solve door(2) + door(3)", WORDS("--json"));
  expect_mention(run.output, "\"outcome\": \"D\", \"value\": null, \"exits\": []");
  expect_mention(run.output, "\"value\": null, \"exits\": [0, 3]");
  run_free(&run);
}

static void a_move_may_lead_to_a_huge_heap(void **state) {
  (void)state;
  expect_output(DOOR "print outcome(door(1e18) + *5), winning_moves(door(1e18) + *1e18)", NULL,
                "D [*1000000000000000000 + *1000000000000000000]\n");
  expect_output("loopy game g() { move to *1e18 move to *0 }\nprint winning_moves(g() + *1e18)",
                NULL, "[*1000000000000000000 + *1000000000000000000, g() + *1]\n");
}

static void a_long_cycle_needs_no_deep_stack(void **state) {
  (void)state;
  expect_output(
      "loopy game g(v) { stop if v == 300_000 move to g(v + 1) move to g(0) if v % 2 == 1 }\n"
      "print outcome(g(0)), outcome(g(0) + g(1)), remoteness(g(0))",
      NULL, "P N 300000\n");
}

static void bad_questions_are_refused(void **state) {
  (void)state;
  expect_failure(DOOR "print remoteness(door(2) + *1)", NULL, 2, "draw");
  expect_failure("game a() { move to a() }\nloopy game b() { move to a() }\nprint outcome(b())",
                 WORDS("--engine", "plain"), 2, "a() -> a()");
  expect_failure("loopy game up(n) { move to up(n + 1) }\nprint outcome(up(0))",
                 WORDS("--max-memory", "20M"), 3, "--max-memory");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_graphs_agree_with_plain),
      cmocka_unit_test(large_random_graphs_agree_with_plain),
      cmocka_unit_test(remoteness_fits_its_definition),
      cmocka_unit_test(always_taking_the_first_winning_move_wins),
      cmocka_unit_test(infinite_values_show_their_exits),
      cmocka_unit_test(a_move_may_lead_to_a_huge_heap),
      cmocka_unit_test(a_long_cycle_needs_no_deep_stack),
      cmocka_unit_test(bad_questions_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
