/* Every kernel and every proof against the definition. GAMEC_TEST_SCALE multiplies the games. */
#include "solve/heap/games.h"

#include <stdlib.h>

static uint64_t scaled(unsigned games) {
  const char *scale = getenv("GAMEC_TEST_SCALE");
  return games * (scale ? strtoul(scale, NULL, 10) : 1);
}

static bool repeats(const struct game *game, uint64_t heap, uint64_t period, uint64_t saltus) {
  return game->values[heap] != NO_STATE &&
         game->values[heap + period] == game->values[heap] + (int)saltus;
}

static bool repeats_from(const struct game *game, uint64_t first, uint64_t period,
                         uint64_t saltus) {
  for (uint64_t heap = first; heap + period < game->count; heap++)
    if (!repeats(game, heap, period, saltus)) return false;
  return true;
}

/* The proof may use only a third of the heaps that it is checked against. */
static bool check_period(struct game *game) {
  bool possible = heap_may_prove_period(game_solve(game, ONE_THREAD));
  const struct heap_period *proof = heap_prove_period(game->solver, game->count / 3);
  if (!proof || proof->preperiod + 2 * proof->period > game->count) return false;
  assert_true(possible);
  assert_true(repeats_from(game, proof->preperiod, proof->period, proof->saltus));
  if (proof->preperiod > 0)
    assert_false(repeats(game, proof->preperiod - 1, proof->period, proof->saltus));
  for (uint64_t shorter = 1; shorter < proof->period; shorter++)
    if (proof->period % shorter == 0)
      assert_false(
          repeats_from(game, proof->preperiod, shorter, proof->saltus * shorter / proof->period));
  game_expect_values(game);
  return true;
}

static void check_family(enum family family, unsigned games, uint64_t heaps,
                         unsigned least_proofs) {
  unsigned proofs = 0;
  for (uint64_t seed = 0; seed < scaled(games); seed++) {
    struct game game;
    game_init_random(&game, family, seed);
    game_define(&game, heaps);
    game_solve(&game, (struct heap_settings){.threads = 1, .portable = seed % 2});
    game_expect_values(&game);
    game_solve(&game, (struct heap_settings){.threads = 3, .portable = seed % 4 == 0});
    heap_value(game.solver, heaps - 1);
    game_expect_values(&game);
    proofs += check_period(&game);
    game_free(&game);
  }
  assert_true(proofs >= least_proofs);
}

#define FAMILY_TEST(name, ...)                                                                     \
  static void name(void **state) {                                                                 \
    (void)state;                                                                                   \
    check_family(__VA_ARGS__);                                                                     \
  }

FAMILY_TEST(finite_takes, FAMILY_FINITE, 200, 2400, 130)
FAMILY_TEST(one_range_of_takes, FAMILY_ONE_RANGE, 300, 700, 240)
FAMILY_TEST(wide_intervals, FAMILY_INTERVALS, 30, 5000, 10)
FAMILY_TEST(all_but_some_takes, FAMILY_ALL_BUT, 200, 700, 130)
FAMILY_TEST(growing_takes, FAMILY_GROWING, 20, 2000, 0)
FAMILY_TEST(take_and_break, FAMILY_BREAKING, 60, 3000, 3)
FAMILY_TEST(wide_splits, FAMILY_WIDE_SPLITS, 20, 250, 0)
FAMILY_TEST(splits_in_three, FAMILY_TRIPLES, 40, 270, 1)
FAMILY_TEST(endless_takes_with_splits, FAMILY_LASKER, 100, 330, 10)

/* These settle into a saltus that a split's carries may or may not break later. */
static void endless_takes_with_splits_and_a_constant(void **state) {
  (void)state;
  for (uint64_t variant = 0; variant < 4; variant++) {
    struct game game;
    game_init(&game);
    game_add_take(&game, 1 + variant % 2, HEAP_ENDLESS, 0);
    game_add_split(&game, (struct heap_split){variant / 2, variant / 2, 1, 2, false});
    game_add_nimber(&game, 32);
    game_define(&game, 1500);
    check_period(&game);
    game_expect_values(&game);
    game_free(&game);
  }
}

/* Too long for the definition, so every setting must give one table, and heaps throughout that
   table must be the mex of their options in it. */
static void check_long_table(struct game *game, uint64_t count) {
  static const struct heap_settings others[] = {{.threads = 4}, {.threads = 2, .portable = true}};
  game->count = count;
  game->values = calloc(count, sizeof *game->values);
  game_solve(game, ONE_THREAD);
  for (uint64_t heap = 0; heap < count; heap++)
    game->values[heap] =
        heap < game->rules.threshold ? game->special[heap] : (int)heap_value(game->solver, heap);
  for (uint64_t heap = game->rules.threshold; heap < count; heap += 1 + heap / 100)
    assert_int_equal(game->values[heap], game_mex(game, game->values, heap, false));
  for (size_t i = 0; i < COUNT_OF(others); i++) {
    heap_value(game_solve(game, others[i]), count - 1);
    game_expect_values(game);
  }
  game_free(game);
}

static void long_octal_tables(void **state) {
  (void)state;
  static const struct {
    const char *code;
    uint64_t count;
  } samples[] = {
      {"0.6", 30000},   /* cells of two bytes */
      {"0.106", 30000}, /* rare by the heap's parity, with an odd take */
      {"0.14", 30000},  /* new rare heaps, beyond the sieve's reach */
      {"0.64", 25000},  /* two splitting takes */
      {"0.04", 14000},  /* too many rare heaps */
      {"0.76", 9000},   /* more values than one sweep holds */
  };
  for (size_t i = 0; i < COUNT_OF(samples); i++) {
    struct game game;
    game_init_code(&game, samples[i].code);
    check_long_table(&game, samples[i].count);
  }
}

static void long_random_tables(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < scaled(8); seed++) {
    struct game game;
    game_init_random(&game, FAMILY_BREAKING, ~seed);
    check_long_table(&game, 9000);
  }
}

static void long_grundy_table(void **state) {
  (void)state;
  struct game game;
  game_init_grundy(&game);
  check_long_table(&game, 40000);
}

static bool is_often(uint64_t amount) { return amount % 1000 < 600 || is_square(amount); }

static void long_subtraction_tables(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_set_growing(&game, is_square, 0);
  check_long_table(&game, 100000);
  game_init(&game);
  game_set_growing(&game, is_often, 0);
  check_long_table(&game, 3000);
}

static bool is_one_or_mostly_even(uint64_t amount) {
  return amount == 1 || (amount % 2 == 0 && amount != 1400);
}

static void many_takes_with_large_values(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_set_growing(&game, is_one_or_mostly_even, 0);
  game_define(&game, 9000);
  assert_true(heap_value(game_solve(&game, (struct heap_settings){.threads = 3}), 8999) > 1024);
  assert_string_equal(heap_algorithm(game.solver), "a bit-parallel mex");
  game_expect_values(&game);
  game_free(&game);
}

static void cells_are_as_narrow_as_the_values(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_add_take(&game, 1, 70000, 0);
  game_add_nimber(&game, 0);
  const struct heap_table *table = heap_table_of(game_solve(&game, ONE_THREAD));
  static const unsigned widths[][2] = {{200, 1}, {60000, 2}, {69000, 4}};
  for (size_t i = 0; i < COUNT_OF(widths); i++) {
    heap_value(game.solver, widths[i][0]);
    assert_int_equal(table->width, widths[i][1]);
  }
  for (uint64_t heap = 0; heap < 400000; heap++)
    assert_int_equal(heap_value(game.solver, heap), heap % 70001 + 1);
  game_free(&game);
}

static void special_heaps_are_asked_for_only_when_needed(void **state) {
  (void)state;
  struct game game;
  game_init_code(&game, "0.1111111");
  heap_value(game_solve(&game, ONE_THREAD), 2);
  assert_int_equal(heap_table_of(game.solver)->count, 3);
  game_free(&game);
}

static void each_family_gets_its_kernel(void **state) {
  (void)state;
  struct game game;
  game_init_code(&game, "0.303");
  assert_string_equal(heap_algorithm(game_solve(&game, ONE_THREAD)), "a bit-parallel mex");
  game_add_split(&game, (struct heap_split){1, 1, 1, 2, false});
  assert_string_equal(heap_algorithm(game_solve(&game, ONE_THREAD)), "rare values");
  game_add_take(&game, 10, 99, 0);
  assert_string_equal(heap_algorithm(game_solve(&game, ONE_THREAD)), "a mex over every split");
  game.rules.split_count = 0;
  assert_string_equal(heap_algorithm(game_solve(&game, ONE_THREAD)), "a sliding-window mex");
  game_free(&game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finite_takes),
      cmocka_unit_test(one_range_of_takes),
      cmocka_unit_test(wide_intervals),
      cmocka_unit_test(all_but_some_takes),
      cmocka_unit_test(growing_takes),
      cmocka_unit_test(take_and_break),
      cmocka_unit_test(wide_splits),
      cmocka_unit_test(splits_in_three),
      cmocka_unit_test(endless_takes_with_splits),
      cmocka_unit_test(endless_takes_with_splits_and_a_constant),
      cmocka_unit_test(long_octal_tables),
      cmocka_unit_test(long_random_tables),
      cmocka_unit_test(long_grundy_table),
      cmocka_unit_test(long_subtraction_tables),
      cmocka_unit_test(many_takes_with_large_values),
      cmocka_unit_test(each_family_gets_its_kernel),
      cmocka_unit_test(cells_are_as_narrow_as_the_values),
      cmocka_unit_test(special_heaps_are_asked_for_only_when_needed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
