/* Published periods, and the heaps of 10^18 that they settle. */
#include "solve/heap/games.h"

static const uint64_t HUGE_HEAP = UINT64_C(1000000000000000000), WIDE = 1000000000;

static void expect_period(struct game *game, uint64_t preperiod, uint64_t period, uint64_t saltus) {
  const struct heap_period *proof = heap_prove_period(game_solve(game, ONE_THREAD), HUGE_HEAP);
  assert_non_null(proof);
  assert_int_equal(proof->preperiod, preperiod);
  assert_int_equal(proof->period, period);
  assert_int_equal(proof->saltus, saltus);
}

static void published_octal_periods(void **state) {
  (void)state;
  static const struct {
    const char *code;
    uint64_t preperiod, period;
  } games[] = {
#include "solve/heap/octal_periods.def"
  };
  for (size_t i = 0; i < COUNT_OF(games); i++) {
    struct game game;
    game_init_code(&game, games[i].code);
    expect_period(&game, games[i].preperiod, games[i].period, 0);
    uint64_t window = 2 * (games[i].preperiod + games[i].period);
    assert_true(heap_table_of(game.solver)->count <= window + window / 7 + 64);
    game_free(&game);
  }
}

/* 0.04 starts 0, 0, 0, 0, 1. */
static void early_zeros_prove_nothing(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_add_split(&game, (struct heap_split){2, 2, 1, 2, false});
  game_solve(&game, ONE_THREAD);
  for (uint64_t last = 0; last < 300; last++) assert_null(heap_prove_period(game.solver, last));
  game_free(&game);
}

static void wide_takes_need_no_table(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_add_take(&game, WIDE + 1, 5 * WIDE, 0);
  game_add_take(&game, WIDE, WIDE, 0);
  expect_period(&game, 0, 6 * WIDE, 0);
  assert_int_equal(heap_value(game.solver, HUGE_HEAP), HUGE_HEAP % (6 * WIDE) / WIDE);
  assert_int_equal(heap_table_of(game.solver)->count, 0);
  assert_string_equal(heap_algorithm(game.solver), "a closed form");
  game_free(&game);
}

static void nim_with_its_first_values_exchanged(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_add_take(&game, 1, HEAP_ENDLESS, 0);
  game.rules.threshold = 2;
  game.special[0] = 1;
  expect_period(&game, 2, 1, 1);
  assert_int_equal(heap_value(game.solver, INT64_MAX), INT64_MAX);
  game_free(&game);
}

/* Splitting in k exchanges the values of the heaps just below and at each multiple of 2^k. */
static void take_any_or_split(void **state) {
  (void)state;
  for (unsigned parts = 2; parts <= 3; parts++) {
    struct game game;
    game_init(&game);
    game_add_take(&game, 1, HEAP_ENDLESS, 0);
    game_add_split(&game, (struct heap_split){0, 0, 1, parts, false});
    expect_period(&game, 1, 1U << parts, 1U << parts);
    assert_int_equal(heap_value(game.solver, HUGE_HEAP), HUGE_HEAP - 1);
    assert_int_equal(heap_value(game.solver, HUGE_HEAP - 1), HUGE_HEAP);
    assert_int_equal(heap_value(game.solver, HUGE_HEAP + 1), HUGE_HEAP + 1);
    game_free(&game);
  }
}

/* The values look like Nim's for a long time, and then step over the constant. */
static void a_distant_constant_delays_the_saltus(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_add_take(&game, 1, HEAP_ENDLESS, 0);
  game_add_nimber(&game, 5000);
  expect_period(&game, 5000, 1, 1);
  assert_int_equal(heap_value(game.solver, HUGE_HEAP), HUGE_HEAP + 1);
  game_free(&game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(published_octal_periods),
      cmocka_unit_test(early_zeros_prove_nothing),
      cmocka_unit_test(wide_takes_need_no_table),
      cmocka_unit_test(nim_with_its_first_values_exchanged),
      cmocka_unit_test(take_any_or_split),
      cmocka_unit_test(a_distant_constant_delays_the_saltus),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
