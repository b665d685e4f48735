/* The read-evaluate-print loop. */
#ifndef GAMEC_CLI_REPL_H
#define GAMEC_CLI_REPL_H

#include "cli/session.h"

/* What errors call typed text. */
#define REPL_ORIGIN "<repl>"

struct repl {
  struct session *session;
  struct strings scratch; /* for one entry */
  struct buffer text;     /* of that entry */
  struct buffer previous; /* the entry before, if a line could continue it */
  struct strings files;   /* that have been loaded */
  size_t run_length;      /* how many definitions to try as one; zero at the start of a run */
  bool reading, ended;
};

/* Runs until the input ends. It fails only if it cannot start, read or write, or is told to end. */
enum gamec_status repl_run(struct session *session);

#endif
