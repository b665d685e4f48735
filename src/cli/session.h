/* One run of the command: its arguments, its workspace and its streams.

   A function of the command that returns a status has left the cause of a failure in the session's
   complaint, or else in the workspace. */
#ifndef GAMEC_CLI_SESSION_H
#define GAMEC_CLI_SESSION_H

#include "cli/arguments.h"
#include "cli/progress.h"
#include "cli/stream.h"

struct session {
  struct gamec_workspace *workspace;
  struct arguments arguments;
  struct complaint complaint;
  struct console *console; /* NULL until the REPL or `play` needs it */
  struct meter meter;
  double processor_started; /* the processor's seconds when the clock last started */
  size_t table_count;
  bool is_open;
  bool mutes_warnings, muted_a_warning;
  struct stream results, errors;
};

/* The session must not move afterwards. */
void session_init(struct session *session, struct gamec_workspace *workspace, int results,
                  int errors);
void session_free(struct session *session);

/* Sets the workspace up as the arguments ask. */
enum gamec_status session_open(struct session *session);

/* With `allowed` false, only --color always gives colour. */
void session_choose_colour(struct session *session, bool allowed);

/* Starts --timeout afresh, and the showing of progress. */
enum gamec_status session_start_clock(struct session *session);
void session_stop_clock(struct session *session);

/* Fails if a signal or --timeout has asked for a stop. */
enum gamec_status session_poll(struct session *session);

/* Writes out the results so far. */
enum gamec_status session_flush(struct session *session);

/* For a warning of the command's own. */
void session_warn(struct session *session, const char *message);

/* Writes out the results so far, and then each error of the last failure. */
void session_report_failure(struct session *session);
void session_report_stats(struct session *session);

#endif
