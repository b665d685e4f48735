/* Rounds can be only tens of microseconds apart, less than it takes to wake a thread, so an idle
   thread stays awake a little while. It yields as it waits, and so gives way to any other work. */
#include "solve/heap/crew.h"

#include "base/thread.h"

#include "base/context.h"

#include <sched.h>

enum { LEAST_SHARED_CYCLES = 40000 };

static const double AWAKE_SECONDS = 500e-6;
static const double PATIENCE_SECONDS = 200e-6;

/* After waiting for a thread that had lost its core, the caller works alone this many times as
   long. So busy cores cost only a small share of the time. */
static const double ALONE_FACTOR = 16;

void crew_init(struct crew *crew, unsigned size) {
  *crew = (struct crew){.size = size < 1 ? 1 : size < CREW_LIMIT ? size : CREW_LIMIT};
}

/* A claimed task keeps its round open, so the round's description is safe to read. */
static void work(struct crew *crew) {
  unsigned left = atomic_load(&crew->unclaimed);
  while (left > 0) {
    if (!atomic_compare_exchange_weak(&crew->unclaimed, &left, left - 1)) continue;
    crew->task(crew->data, crew->task_count - left);
    atomic_fetch_sub(&crew->unfinished, 1);
    left = atomic_load(&crew->unclaimed);
  }
}

static bool is_idle(struct crew *crew) {
  return atomic_load(&crew->unclaimed) == 0 && !atomic_load(&crew->dismissed);
}

static void await_round(struct crew *crew) {
  double deadline = clock_seconds() + AWAKE_SECONDS;
  while (is_idle(crew) && clock_seconds() < deadline) sched_yield();
  if (!is_idle(crew)) return;
  pthread_mutex_lock(&crew->lock);
  atomic_fetch_add(&crew->sleepers, 1);
  while (is_idle(crew)) pthread_cond_wait(&crew->wake, &crew->lock);
  atomic_fetch_sub(&crew->sleepers, 1);
  pthread_mutex_unlock(&crew->lock);
}

static void *serve(void *data) {
  struct crew *crew = data;
  while (!atomic_load(&crew->dismissed)) {
    work(crew);
    await_round(crew);
  }
  return NULL;
}

/* The threads block every signal, which leaves those to the caller. */
static void start(struct crew *crew) {
  crew->started = true;
  pthread_mutex_init(&crew->lock, NULL);
  pthread_cond_init(&crew->wake, NULL);
  while (crew->thread_count + 1 < crew->size &&
         thread_start(&crew->threads[crew->thread_count], serve, crew) == 0)
    crew->thread_count++;
}

static void wake_sleepers(struct crew *crew) {
  if (atomic_load(&crew->sleepers) == 0) return;
  pthread_mutex_lock(&crew->lock);
  pthread_cond_broadcast(&crew->wake);
  pthread_mutex_unlock(&crew->lock);
}

static void await_tasks(struct crew *crew, double round_start) {
  double wait_start = clock_seconds(), waited = 0;
  while (atomic_load(&crew->unfinished) > 0) {
    if (waited > PATIENCE_SECONDS) sched_yield();
    waited = clock_seconds() - wait_start;
  }
  if (waited > PATIENCE_SECONDS + (wait_start - round_start))
    crew->alone_until = wait_start + ALONE_FACTOR * waited;
}

bool crew_would_share(const struct crew *crew, uint64_t cycles) {
  return crew->size > 1 && cycles >= LEAST_SHARED_CYCLES && clock_seconds() >= crew->alone_until;
}

void crew_run(struct crew *crew, uint64_t cycles, unsigned count, crew_task *task, void *data) {
  if (count < 2 || !crew_would_share(crew, cycles)) {
    for (unsigned index = 0; index < count; index++) task(data, index);
    return;
  }
  if (!crew->started) start(crew);
  double round_start = clock_seconds();
  crew->task = task;
  crew->data = data;
  crew->task_count = count;
  atomic_store(&crew->unfinished, count);
  atomic_store(&crew->unclaimed, count);
  wake_sleepers(crew);
  work(crew);
  await_tasks(crew, round_start);
}

void crew_dismiss(struct crew *crew) {
  if (!crew->started) return;
  atomic_store(&crew->dismissed, true);
  wake_sleepers(crew);
  for (unsigned i = 0; i < crew->thread_count; i++) pthread_join(crew->threads[i], NULL);
  pthread_cond_destroy(&crew->wake);
  pthread_mutex_destroy(&crew->lock);
  crew_init(crew, crew->size);
}
