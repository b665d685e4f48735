/* The read-evaluate-print loop. */
#ifndef GAMEC_CLI_REPL_H
#define GAMEC_CLI_REPL_H

#include "base/memory.h"
#include "cli/session.h"

/* What errors call typed text. */
#define REPL_ORIGIN "<repl>"

struct repl {
  struct session *session;
  struct arena arena;         /* for one entry */
  struct text text;           /* of that entry */
  struct text previous;       /* the entry before, if a line could continue it */
  VECTOR(const char *) files; /* that have been loaded */
  size_t run_length;          /* how many definitions to try as one; zero at the start of a run */
  bool reading, ended;
};

/* Runs until the input ends. It fails only if it cannot start, read or write, or is told to end. */
void repl_run(struct session *session);

#endif
