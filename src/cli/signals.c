#include "cli/signals.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <sys/time.h>

#define TICK_SECONDS 0.1
#define LONGEST_TIMER_SECONDS 1e8

/* SIGPIPE and SIGXFSZ are caught to do nothing, so that the write fails. To ignore them would
   pass that on to a C compiler. */
static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGALRM, SIGPIPE, SIGXFSZ};

static struct sigaction earlier[COUNT_OF(caught)];
static struct context *watched;
static _Atomic double deadline;
static atomic_bool shows_progress;
static atomic_int ending; /* the signal that has told the process to end, or zero */

static bool asks_to_end(int signal) {
  return signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
}

static int requests_of(int signal) {
  if (signal == SIGALRM)
    return (shows_progress ? REQUEST_PROGRESS : 0) |
           (clock_seconds() >= deadline ? REQUEST_TIMEOUT : 0);
  return asks_to_end(signal) ? REQUEST_INTERRUPT : 0;
}

/* Ctrl-C can be forgiven, and so must not take the place of a signal that cannot. */
static void on_signal(int signal) {
  int error = errno;
  if (asks_to_end(signal) && (!ending || signal != SIGINT)) ending = signal;
  atomic_fetch_or(&watched->requests, requests_of(signal));
  errno = error;
}

/* Under nohup, or in a script's background, some signals are not meant for this process. */
void signals_watch(struct context *context) {
  struct sigaction action = {.sa_handler = on_signal};
  sigfillset(&action.sa_mask);
  watched = context;
  ending = 0;
  deadline = INFINITY;
  for (size_t at = 0; at < COUNT_OF(caught); at++) {
    sigaction(caught[at], NULL, &earlier[at]);
    if (!asks_to_end(caught[at]) || earlier[at].sa_handler != SIG_IGN)
      sigaction(caught[at], &action, NULL);
  }
}

void signals_raise_again(void) {
  if (ending) raise(ending);
}

void signals_release(void) {
  signals_stop_clock();
  for (size_t at = 0; at < COUNT_OF(caught); at++) sigaction(caught[at], &earlier[at], NULL);
}

static struct timeval to_timeval(double seconds) {
  int64_t microseconds = (int64_t)ceil(fmin(seconds, LONGEST_TIMER_SECONDS) * 1e6);
  return (struct timeval){microseconds / 1000000, microseconds % 1000000};
}

void signals_set_deadline(double seconds) {
  double timeout = seconds > 0 ? seconds : INFINITY;
  double first_tick = shows_progress ? fmin(timeout, 1) : timeout;
  deadline = clock_seconds() + timeout;
  struct itimerval timer = {0};
  if (isfinite(first_tick))
    timer = (struct itimerval){.it_interval = to_timeval(TICK_SECONDS),
                               .it_value = to_timeval(first_tick)};
  atomic_fetch_and(&watched->requests, REQUEST_INTERRUPT);
  setitimer(ITIMER_REAL, &timer, NULL);
}

void signals_start_clock(bool progress) {
  shows_progress = progress;
  signals_set_deadline(watched->timeout);
}

void signals_stop_clock(void) {
  shows_progress = false;
  signals_set_deadline(0);
}

bool signals_forgive_interrupt(void) {
  atomic_fetch_and(&watched->requests, ~REQUEST_INTERRUPT);
  atomic_compare_exchange_strong(&ending, &(int){SIGINT}, 0);
  if (ending) atomic_fetch_or(&watched->requests, REQUEST_INTERRUPT);
  return !ending;
}
