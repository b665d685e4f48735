/* Threads that share rounds of short, independent tasks with their caller.

   Whoever is free claims the next task, so the caller never waits for a thread that has not begun
   one. Tasks must not fail or allocate. Threads start with the first round that is worth sharing;
   if the system refuses them, the caller does all the work. */
#ifndef GAMEC_BASE_THREAD_POOL_H
#define GAMEC_BASE_THREAD_POOL_H

#include "base/platform.h"

#include <stdatomic.h>

/* No round has more tasks worth sharing. */
enum { THREAD_POOL_LIMIT = 32 };

typedef void thread_pool_task(void *data, unsigned index);

struct thread_pool {
  unsigned size; /* the caller included */
  unsigned thread_count;
  struct thread threads[THREAD_POOL_LIMIT - 1];
  struct monitor *monitor; /* NULL until the threads start */
  double alone_until;      /* set when the cores prove to be busy */

  thread_pool_task *task;
  void *data;
  unsigned task_count;
  atomic_uint unclaimed, unfinished, sleepers;
  atomic_bool stopping;
};

void thread_pool_init(struct thread_pool *pool, unsigned size);

/* Whether a round that takes about this many processor cycles would be shared. */
bool thread_pool_would_share(const struct thread_pool *pool, uint64_t cycles);

/* Runs tasks 0..count-1, and returns when all are done. */
void thread_pool_run(struct thread_pool *pool, uint64_t cycles, unsigned count,
                     thread_pool_task *task, void *data);

/* Ends the threads. A later round starts them again. */
void thread_pool_stop(struct thread_pool *pool);

#endif
