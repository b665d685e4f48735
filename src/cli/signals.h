/* Turns signals into a context's requests. Handlers do nothing else, and no call is restarted, so
   a run that is blocked in a read or a write still stops. One context is watched at a time. */
#ifndef GAMEC_CLI_SIGNALS_H
#define GAMEC_CLI_SIGNALS_H

#include "base/context.h"

void signals_watch(struct context *context);

/* Stops the clock and puts the earlier handlers back. */
void signals_release(void);

/* After the release: dies of the signal that stopped the run, if one did. A shell goes on with its
   script after a command that merely exits. */
void signals_raise_again(void);

/* Requests a timeout after the context's `timeout`, if it has one, and, with `progress`, a report
   several times a second. */
void signals_start_clock(bool progress);

/* Replaces the running clock's timeout, and withdraws one that has passed. Zero is none. */
void signals_set_deadline(double seconds);

/* Also withdraws what the clock has requested. */
void signals_stop_clock(void);

/* Withdraws a Ctrl-C, so that a REPL can go on. False if the process was told to end. */
bool signals_forgive_interrupt(void);

#endif
