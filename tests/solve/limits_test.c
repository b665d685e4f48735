/* The limits of the evaluator and the solvers, each under a cap on time and memory. */
#include "solve/loopy/graph.h"
#include "support/run.h"

#define CAPPED(memory) WORDS("--timeout", "100", "--max-memory", memory)

#define COUNT_DOWN "def down(n) = if n == 0 then 0 else 1 + down(n - 1)\n"
#define WALK "game walk(n, turn: bool) { move to walk(n - 1, not turn) }\n"
/* No proof sees that this never stops. */
#define ENDLESS "game up(n) { stop if n ^ (n - 1) == 0  move to up(n + 1) }\n"

/* A sanitizer's frames are so large that the stack ends before the count of calls does. */
static void recursion(void **state) {
  (void)state;
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  expect_output(COUNT_DOWN "print down(999_999)", CAPPED("2G"), "999999\n");
#endif
  expect_failure(COUNT_DOWN "print down(1_000_000)", CAPPED("2G"), 3, "depth of recursion");
  expect_failure(COUNT_DOWN "print down(-1)", CAPPED("20M"), 3, "--max-memory");
}

static void depth_of_play(void **state) {
  (void)state;
  expect_output(WALK "print sg(walk(19_999_999, true))", CAPPED("3G"), "1\n");
  expect_failure(ENDLESS "print sg(up(0))", CAPPED("3G"), 3, "up(19999998) -> up(19999999)");
}

static void endless_play_is_shown_whichever_limit_ends_it(void **state) {
  (void)state;
  expect_failure(ENDLESS "print sg(up(0))", CAPPED("20M"), 3, "... -> up(");
  expect_failure(ENDLESS "print misere_wins(up(0))", CAPPED("20M"), 3, "... -> up(");
  expect_failure("loopy " ENDLESS "print outcome(up(0))", CAPPED("20M"), 3, "... -> up(");
  expect_failure(
      "game g(xs: [int]) { move to g(xs + [len(xs)]) if len(xs) ^ 1 != len(xs) }\nprint sg(g([]))",
      CAPPED("20M"), 3, "... -> g([0, 1, 2");
}

static void moves_of_one_state(void **state) {
  (void)state;
  const char *refusal = "too large to search";
  expect_output("game g(n) { move to g(0) for k in 1..n }\nprint sg(g(50_000_000))",
                WORDS("--engine", "plain", "--max-memory", "3G"), "1\n");
  expect_failure("game g(n) { move to g(0) for k in 1..n }\nprint sg(g(50_000_001))",
                 WORDS("--engine", "plain", "--max-memory", "3G"), 3, refusal);
  expect_failure("game g(n) { move to g(n / k - 1) for k in 1..n }\nprint sg(g(1e18))",
                 CAPPED("100M"), 3, refusal);
  expect_failure("solve misere *50_000_001 + *2", WORDS("--engine", "plain"), 3, "50000000");
  expect_failure("import classics print options(nim(1e18))", CAPPED("100M"), 3, refusal);
  expect_failure("print options(*1e18)", CAPPED("100M"), 3, "size limit");
}

static void collections_and_sums(void **state) {
  (void)state;
  expect_output("import classics print sg(sum(kayles(n / 2 % 999) for n in 0..<1e6))",
                CAPPED("500M"), "0\n");
  expect_output("print last([1] * 200_000_000)", CAPPED("2G"), "1\n");
  expect_failure("print last([1] * 200_000_000)", CAPPED("100M"), 3, "--max-memory");
  expect_failure("print last([1] * 200_000_001)", CAPPED("100M"), 3, "size limit");
  expect_failure("print sg(200_000_001 * *1)", CAPPED("100M"), 3, "size limit");
}

/* A copy of the sum for each move would take 800 MB. */
static void moves_of_a_long_sum(void **state) {
  (void)state;
  expect_output("import classics  let M = moves(sum(nim(i) for i in [1] * 1_000 + [2]))\n"
                "print len(M), parts(last(M)[2])[999:], last(M)[1]",
                CAPPED("12M"), "1002 [nim(1), nim(0)] take 2\n");
  expect_output(
      "import classics  let P = 10_001 * nim(1)  let W = winning_moves(10_001 * *1)\n"
      "print len(winning_moves(P)), len(options(sum(*(i % 3) for i in 1..9_999))), len(W)\n"
      "print parts(options(P)[7])[6:8], sum(i - j for j, (i, _, _) in enumerate(moves(P)))\n",
      CAPPED("20M"), "10001 9999 10001\n[nim(1), nim(0)] 0\n");
  expect_output("import classics  print len(parts(last(options(1_001 * nim(1)))))", CAPPED("12M"),
                "1001\n");
}

/* The job at the limit would take minutes, so it is enough that it starts. */
static void expect_started(const char *within, const char *beyond, const char *refusal) {
  expect_failure(within, WORDS("--timeout", "0.1", "--max-memory", "1000G"), 3, "time limit");
  expect_failure(beyond, WORDS("--timeout", "5", "--max-memory", "1000G"), 3, refusal);
}

#define SIEVE "game g(n) { move to g(0) for k in 1..n if k % 7 * k % 7 == 3 }\n"

static void turns_of_one_loop(void **state) {
  (void)state;
  expect_started(SIEVE "print sg(g(2 ** 36))", SIEVE "print sg(g(2 ** 36 + 1))", "2 ** 36");
  expect_output("game g(n) { move to g(0) for k in 1..n while k < 9 }\nprint sg(g(1e18))",
                WORDS("--engine", "plain"), "1\n");
}

#define VALUE_OF(position) "import classics print sg(" position ")"

/* The job at the limit would take many gigabytes, so it is enough that it asks for them. */
static void expect_admitted(const char *within, const char *beyond, const char *refusal) {
  expect_failure(within, CAPPED("100M"), 3, "--max-memory");
  expect_failure(beyond, CAPPED("100M"), 3, refusal);
}

static void heaps_in_a_table(void **state) {
  (void)state;
  expect_admitted(VALUE_OF("grundy(3_999_999_999)"), VALUE_OF("grundy(4_000_000_000)"),
                  "at most 4000000000 heaps");
}

static void a_table_of_rays(void **state) {
  (void)state;
  expect_admitted(VALUE_OF("wythoff(0, 2 ** 30 - 1)"), VALUE_OF("wythoff(0, 2 ** 30)"),
                  "2 ** 30 in each coordinate");
  expect_started(VALUE_OF("wythoff(2 ** 18 - 1, 2 ** 18 - 1)"),
                 VALUE_OF("wythoff(2 ** 18 - 1, 2 ** 18)"), "2 ** 36 states");
}

/* The period is twice the take, and its proof needs three times the take. */
static void heaps_searched_for_a_period(void **state) {
  (void)state;
  expect_output("game g(n) { move to g(n - 11_000_000)  move to *3 }\nprint sg(g(1e18))",
                CAPPED("200M"), "1\n");
  expect_failure("game g(n) { move to g(n - 11_200_000)  move to *3 }\nprint sg(g(1e18))",
                 CAPPED("200M"), 3, "stops at 33554432 heaps");
}

static void add_state(void *graph) { graph_solve(graph, (struct state){NULL, 1}); }

/* So many states take over 100 GB, so this graph only claims to have them. One that the limit
   admits goes on to ask for that memory. */
static void expect_next_state(size_t count, const char *mention) {
  struct context context;
  context_init(&context);
  context.memory_limit = 1 << 20;
  struct graph graph;
  graph_init(&graph, &context, NULL, NULL);
  graph.states.count = count;
  assert_int_equal(context_try(&context, add_state, &graph), STATUS_LIMIT);
  expect_mention(context.diagnostic.message, mention);
  graph_free(&graph);
}

static void states_of_a_loopy_game(void **state) {
  (void)state;
  expect_next_state(3999999999, "--max-memory");
  expect_next_state(4000000000, "4000000000 states and moves at most");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(recursion),
      cmocka_unit_test(depth_of_play),
      cmocka_unit_test(endless_play_is_shown_whichever_limit_ends_it),
      cmocka_unit_test(moves_of_one_state),
      cmocka_unit_test(collections_and_sums),
      cmocka_unit_test(moves_of_a_long_sum),
      cmocka_unit_test(turns_of_one_loop),
      cmocka_unit_test(heaps_in_a_table),
      cmocka_unit_test(a_table_of_rays),
      cmocka_unit_test(heaps_searched_for_a_period),
      cmocka_unit_test(states_of_a_loopy_game),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
