/* Refusals, interrupts and failed allocations. Each must leave a solver that still works. */
#include "solve/heap/games.h"

static const uint64_t HUGE_HEAP = UINT64_C(1000000000000000000);

struct query {
  struct game *game;
  uint64_t heap;
};

static void ask_value(void *data) {
  const struct query *query = data;
  if (!query->game->solver) game_solve(query->game, (struct heap_settings){.threads = 2});
  heap_value(query->game->solver, query->heap);
}

static enum status try_value(struct game *game, uint64_t heap) {
  return context_try(&game->context, ask_value, &(struct query){game, heap});
}

static void expect_refusal(struct game *game, uint64_t heap, const char *mention) {
  assert_int_equal(try_value(game, heap), STATUS_LIMIT);
  expect_mention(game->context.diagnostic.message, mention);
  assert_true(heap_table_of(game->solver)->count < 100);
  game_define(game, 100);
  game_expect_values(game);
  game_free(game);
}

static void a_huge_heap_with_no_theorem_is_refused_at_once(void **state) {
  (void)state;
  struct game game;
  game_init_grundy(&game);
  expect_refusal(&game, HUGE_HEAP, "parts must be unequal");
  game_init(&game);
  game_set_growing(&game, is_square, 0);
  expect_refusal(&game, HUGE_HEAP, "takes grow with the heap");
  game_init(&game);
  game_add_split(&game, (struct heap_split){1, HEAP_ENDLESS, 1, 2, false});
  expect_refusal(&game, HUGE_HEAP, "any take may split");
  game_init(&game);
  game_add_take(&game, 1, 2, 0);
  game_add_take(&game, HUGE_HEAP / 2, HUGE_HEAP / 2, 0);
  expect_refusal(&game, HUGE_HEAP, "too large for a proof");
  game_init_grundy(&game);
  game.context.memory_limit = 1 << 20;
  expect_refusal(&game, 1 << 21, "--max-memory");
}

static void prove_period(void *data) {
  heap_prove_period(((struct game *)data)->solver, HUGE_HEAP);
}

/* The period is twice the take, so its proof needs three times the take. */
static void the_search_for_a_period_stops(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_add_take(&game, HEAP_PERIOD_LIMIT / 2, HEAP_PERIOD_LIMIT / 2, 0);
  game_add_nimber(&game, 3);
  game_solve(&game, ONE_THREAD);
  assert_int_equal(context_try(&game.context, prove_period, &game), STATUS_LIMIT);
  expect_mention(game.context.diagnostic.message, "the first 33554432 heaps of 'sample'");
  assert_int_equal(try_value(&game, HUGE_HEAP), STATUS_LIMIT);
  expect_mention(game.context.diagnostic.message, "no period was found");
  game_free(&game);
}

static void a_value_past_63_bits_is_an_error(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_add_take(&game, 1, HEAP_ENDLESS, 0);
  game_add_nimber(&game, 0);
  assert_int_equal(try_value(&game, INT64_MAX - 1), STATUS_OK);
  assert_int_equal(try_value(&game, INT64_MAX), STATUS_ERROR);
  expect_mention(game.context.diagnostic.message, "overflow");
  game_free(&game);
}

static bool largest_value(void *data, uint64_t heap, uint64_t *nimber) {
  (void)data;
  (void)heap;
  *nimber = INT32_MAX;
  return true;
}

static bool too_large_a_value(void *data, uint64_t heap, uint64_t *nimber) {
  largest_value(data, heap, nimber);
  ++*nimber;
  return true;
}

static void a_table_holds_values_of_31_bits(void **state) {
  (void)state;
  struct game game;
  game_init_code(&game, "0.7");
  game.rules.special = largest_value;
  assert_int_equal(try_value(&game, 0), STATUS_OK);
  assert_int_equal(heap_value(game.solver, 0), INT32_MAX);
  game_free(&game);
  game_init_code(&game, "0.7");
  game.rules.special = too_large_a_value;
  assert_int_equal(try_value(&game, 0), STATUS_LIMIT);
  expect_mention(game.context.diagnostic.message, "a table holds only values under");
  game_free(&game);
}

static void interrupt_late(void *listener, const struct context *context) {
  struct game *game = listener;
  bool late = context->progress.done > 3000;
  if (late) assert_true(context->progress.total > context->progress.done);
  atomic_fetch_or(&game->context.requests, late ? REQUEST_INTERRUPT : REQUEST_PROGRESS);
}

static void progress_is_shown_and_an_interrupt_stops_the_table(void **state) {
  (void)state;
  struct game game;
  game_init_code(&game, "0.04");
  game.context.on_progress = interrupt_late;
  game.context.listener = &game;
  atomic_store(&game.context.requests, REQUEST_PROGRESS);
  assert_int_equal(try_value(&game, 1000000), STATUS_INTERRUPTED);
  assert_in_range(heap_table_of(game.solver)->count, 3000, 4000);
  atomic_store(&game.context.requests, 0);
  game_define(&game, 5000);
  game_expect_values(&game);
  game_free(&game);
}

static void fail_each_allocation(struct game *game, uint64_t count) {
  game_define(game, count);
  for (size_t fault = 1;; fault++) {
    heap_solver_free(game->solver);
    game->solver = NULL;
    assert_int_equal(game->context.memory_used, 0);
    game->context.allocations_until_fault = fault;
    enum status status = try_value(game, count - 1);
    if (game->context.allocations_until_fault > 0) break;
    assert_int_equal(status, STATUS_LIMIT);
    if (game->solver) game_expect_values(game);
  }
  game_free(game);
}

static void any_allocation_may_fail(void **state) {
  (void)state;
  struct game game;
  for (enum family family = 0; family < FAMILY_COUNT; family++) {
    game_init_random(&game, family, 1);
    fail_each_allocation(&game, 150);
  }
  game_init_code(&game, "0.354");
  fail_each_allocation(&game, 1300);
  game_init_code(&game, "0.76");
  fail_each_allocation(&game, 1300);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_huge_heap_with_no_theorem_is_refused_at_once),
      cmocka_unit_test(the_search_for_a_period_stops),
      cmocka_unit_test(a_value_past_63_bits_is_an_error),
      cmocka_unit_test(a_table_holds_values_of_31_bits),
      cmocka_unit_test(progress_is_shown_and_an_interrupt_stops_the_table),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
