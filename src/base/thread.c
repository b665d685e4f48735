#include "base/thread.h"

int thread_start(pthread_t *thread, void *(*run)(void *data), void *data) {
  pthread_attr_t attributes;
  int error = pthread_attr_init(&attributes);
  if (error) return error;
  pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
  sigset_t before = thread_block_signals();
  error = pthread_create(thread, &attributes, run, data);
  thread_restore_signals(&before);
  pthread_attr_destroy(&attributes);
  return error;
}

sigset_t thread_block_signals(void) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  return before;
}

void thread_restore_signals(const sigset_t *before) { pthread_sigmask(SIG_SETMASK, before, NULL); }
