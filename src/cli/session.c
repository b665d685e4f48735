#include "cli/session.h"

#include "cli/verbs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Progress waits for real work: time spent waiting for input does not count. */
#define QUIET_PROCESSOR_SECONDS 0.2

static double processor_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static double wall_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool is_smart_terminal(const struct stream *stream) {
  const char *kind = getenv("TERM");
  return stream->terminal && !(kind && !strcmp(kind, "dumb"));
}

static void show_progress(void *listener, const struct gamec_progress *progress) {
  struct session *session = listener;
  if (processor_seconds() - session->processor_started < QUIET_PROCESSOR_SECONDS) return;
  if (session->results.terminal && session->results.line_open) return;
  meter_read(&session->meter, *progress, gamec_memory(session->workspace).used, wall_seconds());
  stream_show_status(&session->errors, session->meter.line);
}

/* Diagnostics are the results of `check --json`, unless those cannot be written. */
static void show_diagnostic(struct session *session, const struct gamec_diagnostic *diagnostic) {
  const struct arguments *arguments = &session->arguments;
  stream_clear_status(&session->errors);
  if (session->is_open && arguments->action == ACTION_CHECK && arguments->json) {
    struct gamec_sink results = stream_sink(&session->results);
    if (gamec_write_diagnostic(&results, GAMEC_JSON, diagnostic)) return;
  }
  struct gamec_sink errors = stream_sink(&session->errors);
  gamec_write_diagnostic(&errors, GAMEC_TEXT, diagnostic);
}

static void show_warning(void *listener, const struct gamec_diagnostic *warning) {
  struct session *session = listener;
  if (session->mutes_warnings)
    session->muted_a_warning = true;
  else if (!session->arguments.quiet)
    show_diagnostic(session, warning);
}

void session_warn(struct session *session, const char *message) {
  show_warning(session, &(struct gamec_diagnostic){.is_warning = true, .message = message});
}

void session_init(struct session *session, struct gamec_workspace *workspace, int results,
                  int errors) {
  *session = (struct session){.workspace = workspace,
                              .results = stream_over(results, "standard output"),
                              .errors = stream_over(errors, "standard error")};
  session->results.workspace = workspace;
  if (session->results.terminal) session->results.status = &session->errors;
}

void session_free(struct session *session) {
  arguments_free(&session->arguments);
  buffer_free(&session->results.pending);
  buffer_free(&session->errors.pending);
}

void session_choose_colour(struct session *session, bool allowed) {
  const char *refusal = getenv("NO_COLOR");
  bool always = session->arguments.colour == COLOUR_ALWAYS;
  allowed = allowed && session->arguments.colour == COLOUR_AUTO && !(refusal && *refusal);
  session->results.colour = always || (allowed && is_smart_terminal(&session->results));
  session->errors.colour = always || (allowed && is_smart_terminal(&session->errors));
}

/* NULL if input() may read standard input. */
static const char *input_conflict(const struct arguments *arguments) {
  if (arguments->action == ACTION_REPL)
    return "input() needs --input FILE, since standard input is where commands are typed";
  if (arguments->file && !strcmp(arguments->file, "-"))
    return "input() needs --input FILE, since standard input is the program itself";
  if (arguments->verb && arguments->verb->reads_commands)
    return "input() needs --input FILE, since standard input is where commands are typed";
  return NULL;
}

enum gamec_status session_open(struct session *session) {
  const struct arguments *arguments = &session->arguments;
  struct gamec_settings settings = arguments->settings;
  settings.input_path = arguments->input_path ? arguments->input_path : "-";
  settings.no_input = input_conflict(arguments);
  if (settings.no_input && !strcmp(settings.input_path, "-")) settings.input_path = NULL;
  settings.listener = session;
  settings.on_warning = show_warning;
  if (!arguments->quiet && is_smart_terminal(&session->errors))
    settings.on_progress = show_progress;
  session->results.timed = arguments->timeout > 0;
  session->is_open = true;
  return gamec_configure(session->workspace, &settings);
}

enum gamec_status session_start_clock(struct session *session) {
  session->meter = (struct meter){.started = wall_seconds()};
  session->processor_started = processor_seconds();
  return gamec_start_clock(session->workspace, session->arguments.timeout);
}

void session_stop_clock(struct session *session) {
  gamec_stop_clock(session->workspace);
  stream_clear_status(&session->errors);
}

enum gamec_status session_poll(struct session *session) {
  enum gamec_status status = gamec_stop_due(session->workspace);
  if (status == GAMEC_CANCELLED) complain(&session->complaint, "", "interrupted");
  if (status == GAMEC_LIMIT)
    complain(&session->complaint, "", "the time limit of %g s was reached; --timeout raises it",
             session->arguments.timeout);
  return status;
}

enum gamec_status session_flush(struct session *session) {
  int error = stream_flush(&session->results);
  if (!error) return GAMEC_OK;
  enum gamec_status status = error == EINTR ? session_poll(session) : GAMEC_OK;
  if (status) return status;
  return complain(&session->complaint, "", "cannot write to %s: %s", session->results.name,
                  strerror(error));
}

void session_report_failure(struct session *session) {
  struct complaint *complaint = &session->complaint;
  /* Someone at a terminal who pipes into `head` needs no telling that it stopped reading. */
  bool expected = session->results.error == EPIPE && session->errors.terminal;
  stream_flush(&session->results);
  session_stop_clock(session);
  if (expected) return;
  struct gamec_diagnostic error = {
      .message = complaint->message, .hint = complaint->hint, .notes = complaint->notes};
  if (*complaint->message)
    show_diagnostic(session, &error);
  else
    for (size_t at = 0; gamec_error(session->workspace, at, &error); at++)
      show_diagnostic(session, &error);
  *complaint->message = '\0';
}

void session_report_stats(struct session *session) {
  if (!session->arguments.stats || !session->is_open) return;
  size_t peak = gamec_memory(session->workspace).peak;
  struct gamec_sink errors = stream_sink(&session->errors);
  gamec_write_stats(session->workspace, &errors);
  stream_format(&session->errors, "time: %.3f s (%.3f s of processor time)\nmemory: %s at most\n",
                wall_seconds() - session->meter.started,
                processor_seconds() - session->processor_started, figure_of_bytes(peak).text);
  stream_flush(&session->errors);
}
