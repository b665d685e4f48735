#include "cli/suspension.h"

#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <termios.h>
#include <unistd.h>

static struct sigaction earlier_stop, earlier_continue;
static atomic_bool stop_due, continued;

static void on_signal(int signal) { *(signal == SIGTSTP ? &stop_due : &continued) = true; }

void suspension_hold(void) {
  struct sigaction action = {.sa_handler = on_signal};
  sigemptyset(&action.sa_mask);
  sigaction(SIGCONT, &action, &earlier_continue);
  sigaction(SIGTSTP, NULL, &earlier_stop);
  if (earlier_stop.sa_handler != SIG_IGN) sigaction(SIGTSTP, &action, NULL);
}

void suspension_release(void) {
  sigaction(SIGCONT, &earlier_continue, NULL);
  sigaction(SIGTSTP, &earlier_stop, NULL);
  continued = false;
  if (atomic_exchange(&stop_due, false)) raise(SIGTSTP);
}

bool suspension_is_due(void) { return stop_due || continued; }

bool suspension_serve(void) {
  suspension_release();
  /* After `bg`, this stops the job until it has the terminal again, or a signal is caught. */
  if (!signals_interrupted()) tcdrain(STDIN_FILENO);
  suspension_hold();
  return !signals_interrupted();
}

bool suspension_in_background(void) {
  pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground > 0 && foreground != getpgrp();
}
