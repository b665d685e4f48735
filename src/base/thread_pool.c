/* Rounds can be only tens of microseconds apart, less than it takes to wake a thread, so an idle
   thread stays awake a little while. It yields as it waits, and so gives way to any other work. */
#include "base/thread_pool.h"

#include <assert.h>

enum { LEAST_SHARED_CYCLES = 40000 };

static const double AWAKE_SECONDS = 500e-6;
static const double PATIENCE_SECONDS = 200e-6;

/* After waiting for a thread that had lost its core, the caller works alone this many times as
   long. So busy cores cost only a small share of the time. */
static const double ALONE_FACTOR = 16;

void thread_pool_init(struct thread_pool *pool, unsigned size) {
  *pool = (struct thread_pool){.size = size < 1                   ? 1
                                       : size < THREAD_POOL_LIMIT ? size
                                                                  : THREAD_POOL_LIMIT};
}

/* A claimed task keeps its round open, so the round's description is safe to read. */
static void work(struct thread_pool *pool) {
  unsigned left = atomic_load(&pool->unclaimed);
  while (left > 0) {
    if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
    pool->task(pool->data, pool->task_count - left);
    atomic_fetch_sub(&pool->unfinished, 1);
    left = atomic_load(&pool->unclaimed);
  }
}

static bool is_idle(void *data) {
  struct thread_pool *pool = data;
  return atomic_load(&pool->unclaimed) == 0 && !atomic_load(&pool->stopping);
}

static void await_round(struct thread_pool *pool) {
  double deadline = clock_seconds() + AWAKE_SECONDS;
  while (is_idle(pool) && clock_seconds() < deadline) thread_yield();
  if (!is_idle(pool)) return;
  atomic_fetch_add(&pool->sleepers, 1);
  monitor_wait_while(pool->monitor, is_idle, pool);
  atomic_fetch_sub(&pool->sleepers, 1);
}

static void *serve(void *data) {
  struct thread_pool *pool = data;
  while (!atomic_load(&pool->stopping)) {
    work(pool);
    await_round(pool);
  }
  return NULL;
}

static void start(struct thread_pool *pool) {
  pool->monitor = monitor_new();
  while (pool->monitor && pool->thread_count + 1 < pool->size &&
         thread_start(&pool->threads[pool->thread_count], serve, pool) == 0)
    pool->thread_count++;
}

static void wake_sleepers(struct thread_pool *pool) {
  if (atomic_load(&pool->sleepers)) monitor_notify(pool->monitor);
}

static void await_tasks(struct thread_pool *pool, double round_start) {
  double wait_start = clock_seconds(), waited = 0;
  while (atomic_load(&pool->unfinished) > 0) {
    if (waited > PATIENCE_SECONDS) thread_yield();
    waited = clock_seconds() - wait_start;
  }
  if (waited > PATIENCE_SECONDS + (wait_start - round_start))
    pool->alone_until = wait_start + ALONE_FACTOR * waited;
}

bool thread_pool_would_share(const struct thread_pool *pool, uint64_t cycles) {
  return pool->size > 1 && cycles >= LEAST_SHARED_CYCLES && clock_seconds() >= pool->alone_until;
}

void thread_pool_run(struct thread_pool *pool, uint64_t cycles, unsigned count,
                     thread_pool_task *task, void *data) {
  assert(!atomic_load(&pool->unfinished)); /* a task may not start a round of its own pool */
  if (count < 2 || !thread_pool_would_share(pool, cycles)) {
    for (unsigned index = 0; index < count; index++) task(data, index);
    return;
  }
  if (!pool->monitor) start(pool);
  double round_start = clock_seconds();
  pool->task = task;
  pool->data = data;
  pool->task_count = count;
  atomic_store(&pool->unfinished, count);
  atomic_store(&pool->unclaimed, count);
  wake_sleepers(pool);
  work(pool);
  await_tasks(pool, round_start);
}

void thread_pool_stop(struct thread_pool *pool) {
  if (!pool->monitor) return;
  atomic_store(&pool->stopping, true);
  wake_sleepers(pool);
  for (unsigned i = 0; i < pool->thread_count; i++) thread_join(pool->threads[i]);
  monitor_free(pool->monitor);
  thread_pool_init(pool, pool->size);
}
