/* Each kind of work that threads share, at the least size that is shared, for ThreadSanitizer. */
#include "solve/heap/games.h"

#include "solve/heap/solver.h"

static void check_shared(struct game *game, uint64_t count) {
  game_define(game, count);
  heap_value(game_solve(game, (struct heap_settings){.threads = 4}), count - 1);
  assert_true(game->solver->pool.thread_count > 0);
  game_expect_values(game);
  game_free(game);
}

static void check_shared_code(const char *code, uint64_t count) {
  struct game game;
  game_init_code(&game, code);
  check_shared(&game, count);
}

static void rows_of_the_sieve(void **state) {
  (void)state;
  check_shared_code("0.36", 4000);
}

static void distant_rare_heaps(void **state) {
  (void)state;
  check_shared_code("0.14", 3200);
}

static void stretches_and_sweeps(void **state) {
  (void)state;
  check_shared_code("0.04", 6000);
  check_shared_code("0.76", 2500);
}

static bool is_odd(uint64_t amount) { return amount % 2 == 1; }

static void long_takes(void **state) {
  (void)state;
  struct game game;
  game_init(&game);
  game_set_growing(&game, is_odd, 0);
  check_shared(&game, 7000);
}

static void count_call(void *calls, unsigned index) { ((unsigned *)calls)[index]++; }

static void a_pool_runs_every_task_once(void **state) {
  (void)state;
  enum { TASKS = 40, ROUNDS = 300 };
  unsigned calls[TASKS] = {0};
  struct thread_pool pool;
  thread_pool_init(&pool, 1000);
  assert_int_equal(pool.size, THREAD_POOL_LIMIT);
  thread_pool_init(&pool, 3);
  for (unsigned round = 0; round < ROUNDS; round++) {
    thread_pool_run(&pool, UINT64_MAX, TASKS, count_call, calls);
    if (round % 100 == 99) thread_pool_stop(&pool);
  }
  for (unsigned i = 0; i < TASKS; i++) assert_int_equal(calls[i], ROUNDS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rows_of_the_sieve),           cmocka_unit_test(distant_rare_heaps),
      cmocka_unit_test(stretches_and_sweeps),        cmocka_unit_test(long_takes),
      cmocka_unit_test(a_pool_runs_every_task_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
