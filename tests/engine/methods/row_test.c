/* A row is all that a theorem needs. This program links its own table of methods in place of
   engine/methods/table.c, and changes nothing else. Its theorems go by the game's name, which
   stands in for a proof. */
#include "engine/methods/table.h"
#include "family/heap/heap_method.h"
#include "support/run.h"
#include "value/keys/key.h"

#include <string.h>

#define GAMES                                                                                      \
  "game powers(n) { move \"take {1 << k}\" to powers(n - (1 << k)) for k in 0..<bit_length(n) }\n" \
  "game odd(n) { move to odd(n - k) for k in 1..n if popcount(k) % 2 == 1 and k % 2 == 1 }\n"      \
  "game two(a, b) { move to two(b, a - 1) }\n"

struct theorem {
  const struct instance *instance;
};

static int starts, stops;

static const char *rule_out(const struct instance *instance) {
  return instance->varying_count == 1 ? NULL : "it is not one number";
}

static struct attempt start_if_named(struct theorem *self, const struct instance *instance,
                                     const char *name) {
  starts++;
  self->instance = instance;
  return (struct attempt){.applies = strcmp(instance->game->header.name, name) == 0,
                          .obstacle = {instance->game->rules->span, "it takes other amounts"}};
}

static struct attempt start_powers(void *self, struct planner *planner, struct instance *instance) {
  (void)planner;
  return start_if_named(self, instance, "powers");
}

static struct attempt start_odd(void *self, struct planner *planner, struct instance *instance) {
  (void)planner;
  return start_if_named(self, instance, "odd");
}

static void stop(void *self) {
  (void)self;
  stops++;
}

static value heap_of(const struct theorem *self, uint64_t key) {
  value heap = 0;
  key_unpack(self->instance->codec, key, &heap);
  return heap;
}

static bool find_nimber(void *self, uint64_t key, int64_t *nimber) {
  *nimber = heap_of(self, key) % 3;
  return true;
}

static bool find_winner(void *self, uint64_t key, bool *wins) {
  *wins = heap_of(self, key) % 2 == 1;
  return true;
}

static const struct method powers_method = {.family = "powers of two",
                                            .name = "the remainder by 3",
                                            .size = sizeof(struct theorem),
                                            .rule_out = rule_out,
                                            .start = start_powers,
                                            .stop = stop,
                                            .find_nimber = find_nimber};

static const struct method odd_method = {.family = "odd takes",
                                         .name = "parity",
                                         .size = sizeof(struct theorem),
                                         .rule_out = rule_out,
                                         .start = start_odd,
                                         .stop = stop,
                                         .find_winner = find_winner};

const struct method_row method_table[] = {
    {&powers_method, NO_SWITCH},
    {&odd_method, NO_SWITCH},
    {&heap_method, OPTIMISATION_ONE_HEAP},
    {0},
};

#define FLAGS WORDS("--no-native")

static void values_and_winning_moves_follow(void **state) {
  (void)state;
  expect_output(GAMES "print sg(powers(1e18) + powers(1e18 + 1)), wins(powers(1e18 + 2))\n", FLAGS,
                "3 false\n");
  expect_output(GAMES "solve powers(1e18)\n", WORDS("--no-native", "--moves", "2"),
                "powers(1000000000000000000) = *1: the first player wins\n"
                "winning moves:\n"
                "  take 1: powers(1000000000000000000) -> powers(999999999999999999)\n"
                "  take 4: powers(1000000000000000000) -> powers(999999999999999996)\n"
                "  and more; --moves N or --moves all lists them\n");
  assert_true(expect_agreement(GAMES "solve powers(n) + odd(9) for n in 0..40\n", FLAGS));
}

static void a_theorem_may_give_only_the_winner(void **state) {
  (void)state;
  expect_output(GAMES "print wins(odd(1e18 + 1)), outcome(odd(1e18)), sg(odd(7))\n", FLAGS,
                "true P 1\n");
}

static void stats_name_the_method_that_answered(void **state) {
  (void)state;
  struct run run = run_source(GAMES "print sg(powers(1e18)), wins(odd(1e18))\n",
                              WORDS("--no-native", "--stats"));
  expect_mention(run.errors, "powers: the remainder by 3\nodd: parity\n");
  assert_null(strstr(run.errors, "memoised mex"));
  run_free(&run);
}

static void expect_explanation(const char *position, const char *mention) {
  struct run run = run_command(GAMES, WORDS("explain", "-", "--no-native", "-e", position));
  assert_int_equal(run.status, 0);
  expect_mention(run.output, mention);
  run_free(&run);
}

static void explain_gives_the_family_or_the_refusal(void **state) {
  (void)state;
  expect_explanation("powers(1e18)", "  family: powers of two\n  method: the remainder by 3\n");
  expect_explanation("two(2, 2)", "not in the family \"powers of two\": it is not one number\n");
  expect_explanation("two(2, 2)", "not in the family \"odd takes\": it is not one number\n");
  struct run run = run_command("game g(n) {\n  move to g(n / 2) if n > 0\n}\n",
                               WORDS("explain", "-", "--no-native", "-e", "g(9)"));
  expect_mention(run.output, "not in the family \"odd takes\": it takes other amounts\n  2 |");
  run_free(&run);
}

static void a_proof_is_made_once_and_only_for_a_question(void **state) {
  (void)state;
  starts = stops = 0;
  expect_output(GAMES "print len(options(powers(5)))\n", FLAGS, "3\n");
  assert_int_equal(starts, 0);
  expect_output(GAMES "print [sg(powers(n)) for n in 0..3]\n", FLAGS, "[0, 1, 2, 0]\n");
  assert_int_equal(starts, 1);
  assert_int_equal(stops, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_and_winning_moves_follow),
      cmocka_unit_test(a_theorem_may_give_only_the_winner),
      cmocka_unit_test(stats_name_the_method_that_answered),
      cmocka_unit_test(explain_gives_the_family_or_the_refusal),
      cmocka_unit_test(a_proof_is_made_once_and_only_for_a_question),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
