/* Helper threads. */
#ifndef GAMEC_BASE_THREAD_H
#define GAMEC_BASE_THREAD_H

#include <pthread.h>
#include <signal.h>

enum { THREAD_STACK_BYTES = 1 << 20 };

/* As `pthread_create`, with a small stack. Signals stay with the thread that serves them. */
int thread_start(pthread_t *thread, void *(*run)(void *data), void *data);

/* A thread that is started between these two calls gets no signals. */
sigset_t thread_block_signals(void);
void thread_restore_signals(const sigset_t *before);

#endif
