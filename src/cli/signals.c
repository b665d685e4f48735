#include "cli/signals.h"

#include "cli/buffer.h"

#include <signal.h>
#include <stdatomic.h>

/* SIGPIPE and SIGXFSZ are caught to do nothing, so that the write fails. To ignore them would
   pass that on to a C compiler. */
static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

static struct sigaction earlier[COUNT_OF(caught)];
static struct gamec_workspace *watched;
static atomic_int ending; /* the signal that has told the process to end, or zero */

static bool asks_to_end(int signal) {
  return signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
}

/* Ctrl-C can be forgiven, and so must not take the place of a signal that cannot. */
static void on_signal(int signal) {
  if (!asks_to_end(signal)) return;
  if (!ending || signal != SIGINT) ending = signal;
  gamec_cancel(watched);
}

/* Under nohup, or in a script's background, some signals are not meant for this process. */
void signals_watch(struct gamec_workspace *workspace) {
  struct sigaction action = {.sa_handler = on_signal};
  sigfillset(&action.sa_mask);
  watched = workspace;
  ending = 0;
  for (size_t at = 0; at < COUNT_OF(caught); at++) {
    sigaction(caught[at], NULL, &earlier[at]);
    if (!asks_to_end(caught[at]) || earlier[at].sa_handler != SIG_IGN)
      sigaction(caught[at], &action, NULL);
  }
}

bool signals_interrupted(void) { return ending; }

void signals_raise_again(void) {
  if (ending) raise(ending);
}

void signals_release(void) {
  for (size_t at = 0; at < COUNT_OF(caught); at++) sigaction(caught[at], &earlier[at], NULL);
}

bool signals_forgive_interrupt(void) {
  gamec_resume(watched);
  atomic_compare_exchange_strong(&ending, &(int){SIGINT}, 0);
  if (ending) gamec_cancel(watched);
  return !ending;
}
