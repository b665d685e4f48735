/* One run of the command: its arguments, its workspace and its outputs. */
#ifndef GAMEC_CLI_SESSION_H
#define GAMEC_CLI_SESSION_H

#include "cli/arguments.h"
#include "query/workspace.h"
#include "report/progress.h"

struct session {
  struct context *context;
  struct arena arena; /* for the arguments */
  struct arguments arguments;
  struct workspace workspace;
  struct console *console; /* NULL until the REPL or `play` needs it */
  struct report report;
  struct meter meter;
  double processor_started; /* the processor's seconds when the clock last started */
  bool mutes_warnings, muted_a_warning;
  struct output results, errors;
};

/* The session must not move afterwards. This cannot fail. */
void session_init(struct session *session, struct context *context, int results, int errors);
void session_free(struct session *session);

/* Opens the workspace as the arguments ask. */
void session_open(struct session *session);

/* With `allowed` false, only --color always gives colour. */
void session_choose_colour(struct session *session, bool allowed);

/* Starts --timeout afresh, and the showing of progress. */
void session_start_clock(struct session *session);
void session_stop_clock(struct session *session);

/* Writes out the results so far, and then the context's diagnostic. These two cannot fail. */
void session_report_failure(struct session *session);
void session_report_stats(struct session *session);

#endif
