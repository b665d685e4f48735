/* Threads, stacks and clocks, on POSIX. */
#include "base/platform.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { THREAD_STACK_BYTES = 1 << 20 };

_Static_assert(sizeof(pthread_t) <= sizeof(uintptr_t), "a thread must fit its handle");

/* Gives the mask to restore. */
static sigset_t block_signals(void) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  return before;
}

static void restore_signals(const sigset_t *before) { pthread_sigmask(SIG_SETMASK, before, NULL); }

void run_with_signals_blocked(void (*run)(void *data), void *data) {
  sigset_t before = block_signals();
  run(data);
  restore_signals(&before);
}

static int create(struct thread *thread, size_t stack_bytes, void *(*run)(void *data), void *data) {
  pthread_attr_t attributes;
  pthread_t created;
  int error = pthread_attr_init(&attributes);
  if (error) return error;
  error = pthread_attr_setstacksize(&attributes, stack_bytes);
  if (!error) error = pthread_create(&created, &attributes, run, data);
  if (!error) thread->handle = (uintptr_t)created;
  pthread_attr_destroy(&attributes);
  return error;
}

int thread_start(struct thread *thread, void *(*run)(void *data), void *data) {
  sigset_t before = block_signals();
  int error = create(thread, THREAD_STACK_BYTES, run, data);
  restore_signals(&before);
  return error;
}

void thread_join(struct thread thread) { pthread_join((pthread_t)thread.handle, NULL); }
void thread_yield(void) { sched_yield(); }

/* glibc gives each thread a stack as large as `ulimit -s`, and 64 MB for `malloc`. */
static void restrain_threads(void) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes)) return;
  pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

struct stack_call {
  void (*run)(void *data);
  void *data;
  sigset_t signals;
};

static void *run_stack_call(void *data) {
  struct stack_call *call = data;
  restore_signals(&call->signals);
  call->run(call->data);
  return NULL;
}

/* A thread is the portable way to get a stack. Signals must reach it, as it may be blocked in a
   read, and not the caller, who only waits. */
bool stack_run(size_t bytes, void (*run)(void *data), void *data) {
  if (cap_in_force().command) restrain_threads();
  struct stack_call call = {run, data, block_signals()};
  struct thread thread;
  bool started = !create(&thread, bytes, run_stack_call, &call);
  if (started) thread_join(thread);
  restore_signals(&call.signals);
  return started;
}

struct monitor {
  pthread_mutex_t lock;
  pthread_cond_t changed;
};

struct monitor *monitor_new(void) {
  struct monitor *monitor = malloc(sizeof *monitor);
  if (monitor) *monitor = (struct monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
  return monitor;
}

void monitor_wait_while(struct monitor *monitor, bool (*condition)(void *data), void *data) {
  pthread_mutex_lock(&monitor->lock);
  while (condition(data)) pthread_cond_wait(&monitor->changed, &monitor->lock);
  pthread_mutex_unlock(&monitor->lock);
}

void monitor_notify(struct monitor *monitor) {
  pthread_mutex_lock(&monitor->lock);
  pthread_cond_broadcast(&monitor->changed);
  pthread_mutex_unlock(&monitor->lock);
}

void monitor_free(struct monitor *monitor) {
  pthread_cond_destroy(&monitor->changed);
  pthread_mutex_destroy(&monitor->lock);
  free(monitor);
}

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
double process_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
