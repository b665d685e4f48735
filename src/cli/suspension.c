#include "cli/suspension.h"

#include <signal.h>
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

void suspension_release(void *unused) {
  (void)unused;
  sigaction(SIGCONT, &earlier_continue, NULL);
  sigaction(SIGTSTP, &earlier_stop, NULL);
  continued = false;
  if (atomic_exchange(&stop_due, false)) raise(SIGTSTP);
}

bool suspension_is_due(void) { return stop_due || continued; }

static bool is_interrupted(const struct context *context) {
  return atomic_load(&context->requests) & REQUEST_INTERRUPT;
}

bool suspension_serve(const struct context *context) {
  suspension_release(NULL);
  /* After `bg`, this stops the job until it has the terminal again, or a signal is caught. */
  if (!is_interrupted(context)) tcdrain(STDIN_FILENO);
  suspension_hold();
  return !is_interrupted(context);
}

bool suspension_in_background(void) {
  pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground > 0 && foreground != getpgrp();
}
