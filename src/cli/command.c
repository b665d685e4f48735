#include "cli/command.h"

#include "cli/console.h"
#include "cli/flags.h"
#include "cli/repl.h"
#include "cli/signals.h"
#include "cli/verbs.h"

#include <stdio.h>
#include <string.h>

static void write_help(struct stream *output) {
  enum { FLAG_COLUMNS = 34 };
  stream_string(output,
                "gamec solves impartial games, written as text.\n\n"
                "Usage:\n"
                "  gamec solve FILE             run every query in FILE (- is standard input)\n"
                "  gamec VERB [FILE] -e 'TEXT'  run only \"VERB TEXT\", with FILE's definitions\n"
                "                               and the classics\n"
                "  gamec check FILE             parse and type-check; solve nothing\n"
                "  gamec [repl] [FILE]          explore\n\nVerbs:\n");
  write_verb_help(output);
  stream_string(output, "\nFlags:\n");
  for (const struct flag *flag = flags; flag->name; flag++)
    stream_format(output, "  %s %-*s %s\n", flag->name, FLAG_COLUMNS - (int)strlen(flag->name),
                  flag->argument ? flag->argument : "", flag->help);
  stream_string(output, "\nExit codes: 0 done, 1 an assert failed, 2 an error, 3 a limit, "
                        "130 interrupted.\n\n"
                        "Examples:\n"
                        "  gamec solve -e 'nim(3) + nim(4) + nim(5)'\n"
                        "  gamec table -e 'kayles(n) for n in 0..99'\n");
}

static void warn_of_no_query(struct session *session, const char *file) {
  char message[sizeof session->complaint.message];
  snprintf(message, sizeof message,
           "%s has no query, so nothing was solved; add a line such as 'solve POSITION', "
           "or give -e 'POSITION'",
           strcmp(file, "-") ? file : "standard input");
  session_warn(session, message);
}

static enum gamec_status run_program(struct session *session) {
  const struct arguments *arguments = &session->arguments;
  struct gamec_workspace *workspace = session->workspace;
  enum gamec_status status = session_start_clock(session);
  if (!status && arguments->file)
    status = gamec_load_file(workspace, arguments->file, arguments->overrides,
                             arguments->override_count);
  if (status) return status;
  if (arguments->action == ACTION_CHECK) return gamec_review(workspace);
  if (arguments->text) {
    /* Only now, since the file must mean the same with and without -e. */
    status = gamec_load_classics(workspace);
    return status ? status : verb_run_text(session, arguments->verb, "-e", arguments->text);
  }
  if (arguments->file && !gamec_loaded_query(workspace, 0))
    warn_of_no_query(session, arguments->file);
  return run_loaded_queries(session);
}

static enum gamec_status run_session(void *data) {
  struct session *session = data;
  enum gamec_status status = session_open(session);
  if (status) return status;
  return session->arguments.action == ACTION_REPL ? repl_run(session) : run_program(session);
}

static enum gamec_status perform(struct session *session) {
  enum gamec_status status = GAMEC_OK;
  switch (session->arguments.action) {
  case ACTION_HELP: write_help(&session->results); break;
  case ACTION_VERSION: stream_format(&session->results, "gamec %s\n", gamec_version()); break;
  default: status = gamec_call(session->workspace, run_session, session);
  }
  return status ? status : session_flush(session);
}

enum gamec_status command_run(struct gamec_workspace *workspace, int count, char *const *words,
                              int results, int errors) {
  struct session session;
  session_init(&session, workspace, results, errors);
  signals_watch(workspace);
  enum gamec_status status = arguments_read(&session.arguments, &session.complaint, count, words);
  session_choose_colour(&session, true);
  if (!status) status = perform(&session);
  if (status) session_report_failure(&session);
  session_stop_clock(&session);
  if (session.arguments.action != ACTION_REPL) session_report_stats(&session);
  console_free(session.console);
  session_free(&session);
  signals_release();
  return status;
}
