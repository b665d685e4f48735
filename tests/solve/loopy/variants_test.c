/* Misère play of loopy games, and their symmetries, on random graphs. */
#include "support/random.h"
#include "support/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 7, HEAPS = 3 };

struct board {
  bool edges[SIZE][SIZE];
};

/* Opens a source with the graph in it, as OUT. */
static FILE *open_source(struct board *board, uint64_t seed, char **source, size_t *length) {
  struct random random = {seed};
  FILE *file = open_memstream(source, length);
  fputs("let OUT = adjacency(7, [", file);
  for (int from = 0; from < SIZE; from++)
    for (int to = 0; to < SIZE; to++)
      if ((board->edges[from][to] = random_chance(&random, to < from ? 35 : 8)))
        fprintf(file, "(%d, %d), ", from, to);
  fputs("])\n", file);
  return file;
}

typedef char outcomes[SIZE][SIZE][HEAPS];

static char judge(const struct board *board, outcomes known, int a, int b, int heap) {
  char after[2 * SIZE + HEAPS] = "";
  size_t count = 0;
  for (int to = 0; to < SIZE; to++) {
    if (board->edges[a][to]) after[count++] = known[to][b][heap];
    if (board->edges[b][to]) after[count++] = known[a][to][heap];
  }
  for (int less = 0; less < heap; less++) after[count++] = known[a][b][less];
  return !count || strchr(after, 'P') ? 'N' : strchr(after, 'D') ? 'D' : 'P';
}

/* Two tokens and a nim heap, by the two rules of retrograde analysis, until nothing changes. */
static void solve_misere(const struct board *board, outcomes known) {
  memset(known, 'D', sizeof(outcomes));
  for (int round = 0; round < SIZE * SIZE * HEAPS; round++)
    for (int at = 0; at < SIZE * SIZE * HEAPS; at++) {
      int a = at / (SIZE * HEAPS), b = at / HEAPS % SIZE;
      known[a][b][at % HEAPS] = judge(board, known, a, b, at % HEAPS);
    }
}

static void misere_outcomes_follow_the_definition(void **state) {
  (void)state;
  int draws = 0;
  for (uint64_t seed = 1; seed <= 40; seed++) {
    struct board board;
    char *source;
    size_t length;
    FILE *file = open_source(&board, seed, &source, &length);
    fputs("loopy game token(v) { move to token(w) for w in OUT[v] }\n"
          "solve misere token(a) + token(b) + *h for a in 0..6 for b in 0..6 for h in 0..2\n",
          file);
    fclose(file);
    outcomes known;
    solve_misere(&board, known);
    struct run run = run_source(source, WORDS("--json"));
    assert_int_equal(run.status, 0);
    const char *at = run.output;
    for (size_t i = 0; i < sizeof known; i++) {
      at = strstr(at, "\"outcome\": \"");
      assert_non_null(at);
      at += strlen("\"outcome\": \"");
      assert_int_equal(*at, ((const char *)known)[i]);
      draws += *at == 'D';
    }
    assert_true(expect_agreement(source, NULL));
    run_free(&run);
    free(source);
  }
  assert_true(draws > 200);
}

/* From 2, both moves keep the win, but the other player can come back from 3 for ever. */
static void the_first_misere_move_makes_progress(void **state) {
  (void)state;
  expect_output("let OUT = [[], [0], [3, 1], [2]]\n"
                "loopy game token(v) { move to token(w) for w in OUT[v] }\nsolve misere token(2)",
                NULL,
                "misere token(2): the first player wins\n  token(2)  loopy, with no genus\n"
                "winning moves:\n  token(2) -> token(1)\n  token(2) -> token(3)\n");
  expect_failure("loopy game spin() { move to spin() }\nprint misere_sg(spin())", NULL, 2,
                 "misere_wins and 'solve misere' give the winner");
}

static long states_labelled(const char *source, const char *const *flags) {
  struct run run = run_source(source, flags);
  expect_mention(run.errors, "generalised values of ");
  long count = strtol(strstr(run.errors, "values of ") + strlen("values of "), NULL, 10);
  run_free(&run);
  return count;
}

#define PAIR(second)                                                                               \
  "loopy game pair(a, b) { reduce to pair(min(a, b), max(a, b))\n"                                 \
  " move to pair(w, b) for w in OUT[a]\n move to pair(a, w) for w in " second " }\n"               \
  "table pair(a, b), outcome(pair(a, b) + *1), winning_moves(pair(a, b))\n"                        \
  "  for a in 0..6 for b in 0..6\n"

static void a_symmetry_changes_no_answer(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed <= 30; seed++) {
    struct board board;
    char *source;
    size_t length;
    FILE *file = open_source(&board, seed, &source, &length);
    fputs(PAIR("OUT[b]"), file);
    fclose(file);
    assert_true(expect_agreement(source, NULL));
    assert_true(expect_agreement(source, WORDS("--check-reduce")));
    assert_in_range(states_labelled(source, WORDS("--stats")), 28, 29);
    free(source);
  }
}

/* Whatever gets past the check must be right. */
static void a_false_symmetry_is_caught(void **state) {
  (void)state;
  int caught = 0;
  for (uint64_t seed = 1; seed <= 30; seed++) {
    struct board board;
    char *source;
    size_t length;
    FILE *file = open_source(&board, seed, &source, &length);
    fputs(PAIR("OUT[b][1:]"), file);
    fclose(file);
    struct run run = run_source(source, WORDS("--check-reduce"));
    caught += run.status != 0;
    if (run.status)
      expect_failure(source, NULL, 2, "'reduce' is wrong at pair(");
    else
      assert_true(expect_agreement(source, NULL));
    run_free(&run);
    free(source);
  }
  assert_in_range(caught, 20, 30);
}

/* It swaps only some pairs, so states that are alike keep different names. */
static void a_partial_symmetry_is_no_fault(void **state) {
  (void)state;
  assert_true(expect_agreement(
      "loopy game g(a, b) where a < 9 and b < 9 { reduce to g(b, a) if a > b + 2\n"
      " stop if a * b == 0\n move to g((a + b) % 9, b) move to g(a, (a + b) % 9) }\n"
      "table g(a, b) for a in 0..8 for b in 0..8",
      WORDS("--check-reduce")));
}

static void a_reduction_must_give_one_loopy_state(void **state) {
  (void)state;
  expect_failure("loopy game g(n) { reduce to *n move to g(n) }", NULL, 2, "one loopy state");
  expect_failure("loopy game g(n) { reduce to n * g(0) move to g(n) }\nprint wins(g(2))", NULL, 2,
                 "one loopy state");
  expect_failure(
      "loopy game g(n) where n < 2 { reduce to g(1 - n) move to g(n) }\nprint wins(g(0))", NULL, 2,
      "'reduce' leads round a cycle: g(");
  expect_output("loopy game g(n) where n < 10 { reduce to g(n % 5) move to g((n + 1) % 10) }\n"
                "print outcome(g(7))",
                NULL, "D\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(misere_outcomes_follow_the_definition),
                                     cmocka_unit_test(the_first_misere_move_makes_progress),
                                     cmocka_unit_test(a_symmetry_changes_no_answer),
                                     cmocka_unit_test(a_false_symmetry_is_caught),
                                     cmocka_unit_test(a_partial_symmetry_is_no_fault),
                                     cmocka_unit_test(a_reduction_must_give_one_loopy_state)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
