/* A range that runs in batches must give the values and errors that it gives a turn at a time. */
#include "support/run.h"

#include "support/random.h"

#include <stdio.h>

enum { GAMES = 400, TEXT_SIZE = 1024 };

static const char *const RANGES[] = {"1..n", "n..1 by -1", "-3..<n", "0..2 * n by 3"};
static const char *const TERMS[] = {
    "k",       "n - k",       "k * k",     "n / k",
    "k % 5",   "n % (k - 9)", "(1 << k)",  "(n >> k % 4)",
    "(n ^ k)", "(k & 6 | 1)", "min(k, m)", "max(m, k - 4)",
    "m",       "SIZE",        "k * 1e17",  "(if k > 2 then n / (k - 2) else 1)"};
static const char *const TESTS[] = {"<", "<=", ">", ">=", "==", "!="};
static const char *const GUARDS[] = {"if", "if not", "while", "if k > 40 or", "if k > 0 and"};
static const char *const SECOND_PARTS[] = {"", " + g(k % 7 % max(n, 1) - 1, m)"};

static struct run run_rule(const char *rule, const char *loop, const char *clauses,
                           const char *without) {
  char source[4 * TEXT_SIZE];
  snprintf(source, sizeof source,
           "let SIZE = 11\ngame g(n, m: int) {\n  move to %s\n    for k in %s\n    %s\n}\n"
           "print sg(g(n, 2)) for n in [0, 5, 9, 30, 60, 140]",
           rule, loop, clauses);
  return run_source(source, WORDS("--no-native", "--without", without));
}

/* The exit code that both ways gave. */
static int compare_ways(struct random *random) {
  char rule[TEXT_SIZE], clauses[TEXT_SIZE];
  const char *range = RANDOM_PICK(random, RANGES);
  const char *second = RANDOM_PICK(random, SECOND_PARTS);
  snprintf(rule, sizeof rule, "g(n - 1 - max(0, j), (%s) %% 3 - 1)%s", RANDOM_PICK(random, TERMS),
           second);
  int length = snprintf(clauses, sizeof clauses, "with j = %s", RANDOM_PICK(random, TERMS));
  length += sprintf(clauses + length, " %s j", RANDOM_PICK(random, GUARDS));
  length += sprintf(clauses + length, " %s", RANDOM_PICK(random, TESTS));
  sprintf(clauses + length, " %s", RANDOM_PICK(random, TERMS));

  struct run batched = run_rule(rule, range, clauses, "range-ends");
  struct run single = run_rule(rule, range, clauses, "range-ends,batch");
  int status = batched.status;
  assert_int_equal(status, single.status);
  assert_string_equal(batched.output, single.output);
  assert_string_equal(batched.errors, single.errors);
  run_free(&batched);
  run_free(&single);
  return status;
}

static void batches_agree_with_single_turns(void **state) {
  (void)state;
  struct random random = {3};
  int answered = 0;
  for (int game = 0; game < GAMES; game++) answered += compare_ways(&random) == 0;
  print_message("%d of %d games had an answer\n", answered, GAMES);
  assert_in_range(answered, GAMES / 5, GAMES - GAMES / 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(batches_agree_with_single_turns)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
