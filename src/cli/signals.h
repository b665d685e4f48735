/* Turns the signals that ask the process to end into a cancellation. No call is restarted, so a run
   that is blocked in a read or a write still stops. One workspace is watched at a time. */
#ifndef GAMEC_CLI_SIGNALS_H
#define GAMEC_CLI_SIGNALS_H

#include "api/gamec.h"

void signals_watch(struct gamec_workspace *workspace);

/* Puts the earlier handlers back. */
void signals_release(void);

/* Whether such a signal has come, and has not been forgiven. */
bool signals_interrupted(void);

/* After the release: dies of the signal that stopped the run, if one did. A shell goes on with its
   script after a command that merely exits. */
void signals_raise_again(void);

/* Withdraws a Ctrl-C, so that a REPL can go on. False if the process was told to end. */
bool signals_forgive_interrupt(void);

#endif
