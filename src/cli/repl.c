/* An entry is taken off the console's queue before it runs, and each load is atomic, so after any
 * failure the loop can go on from the next entry. */
#include "cli/repl.h"

#include "cli/directives.h"
#include "cli/entry.h"
#include "cli/paste.h"
#include "cli/signals.h"
#include "config.h"

#include <string.h>

/* Cuts "-o FILE" off the end of the entry, and gives FILE; or NULL. */
static const char *take_output_path(struct repl *repl) {
  static const char flag[] = " -o ";
  const char *found = strstr(buffer_string(&repl->text), flag);
  if (!found) return NULL;
  const char *path = tidy_argument(&repl->scratch, found + strlen(flag), true);
  buffer_cut(&repl->text, (size_t)(found - repl->text.bytes));
  return path;
}

static enum gamec_status run_entry(struct repl *repl, const struct entry *entry) {
  struct session *session = repl->session;
  const char *text = buffer_string(&repl->text);
  if (entry->kind == ENTRY_DIRECTIVE) return directive_run(repl, text);
  if (entry->kind == ENTRY_VERB) {
    if (entry->verb->writes_files) session->arguments.output_path = take_output_path(repl);
    enum gamec_status status = verb_run_text(session, entry->verb, REPL_ORIGIN, text);
    session->arguments.output_path = NULL;
    return status;
  }
  if (entry->kind != ENTRY_BARE) return paste_run(repl, entry);
  const struct gamec_query *query;
  enum gamec_status status =
      gamec_compile(session->workspace, GAMEC_NO_VERB, REPL_ORIGIN, text, &query);
  return status ? status : run_query(session, query);
}

/* Someone who types a clause on a line of its own means it for the entry that has just run. */
static enum gamec_status join_previous(struct repl *repl, struct entry *entry) {
  const char *line = buffer_string(&repl->text);
  bool is_command = entry->kind == ENTRY_VERB || entry->kind == ENTRY_DIRECTIVE;
  if (is_command || !repl->previous.length || !line_continues(line + strspn(line, " \t"))) {
    buffer_set(&repl->previous, is_command ? "" : line);
    return GAMEC_OK;
  }
  buffer_add(&repl->previous, "\n  ");
  buffer_add(&repl->previous, line);
  buffer_set(&repl->text, repl->previous.bytes);
  enum gamec_text_kind kind = GAMEC_STATEMENTS;
  enum gamec_status status = gamec_classify(repl->session->workspace, repl->text.bytes, &kind);
  entry->kind = kind == GAMEC_EXPRESSIONS ? ENTRY_BARE : ENTRY_STATEMENT;
  return status;
}

static enum gamec_status step(struct repl *repl) {
  struct session *session = repl->session;
  struct entry entry;
  buffer_cut(&repl->text, 0);
  repl->reading = true;
  enum gamec_status status = entry_read(session, 0, true, &entry, &repl->text);
  repl->ended = !status && entry.kind == ENTRY_END;
  if (status || repl->ended) return status;
  console_drop(session->console, 0, entry.end);
  repl->reading = false;
  if (entry.kind == ENTRY_NOTHING) return GAMEC_OK;
  status = join_previous(repl, &entry);
  if (entry.kind != ENTRY_DEFINITION) repl->run_length = 0;
  if (!status) status = session_start_clock(session);
  if (!status) status = run_entry(repl, &entry);
  if (!status) status = session_flush(session);
  if (status) return status;
  session_stop_clock(session);
  if (entry.kind != ENTRY_DIRECTIVE && entry.kind != ENTRY_DEFINITION)
    session_report_stats(session);
  return GAMEC_OK;
}

/* Values that fill the memory would make every later entry fail too. */
static enum gamec_status make_room(struct session *session) {
  struct gamec_memory memory = gamec_memory(session->workspace);
  return memory.used > memory.limit / 2 ? gamec_forget(session->workspace) : GAMEC_OK;
}

/* Reports a failure, or gives it back if the loop cannot go on. */
static enum gamec_status recover(struct repl *repl, enum gamec_status status) {
  struct session *session = repl->session;
  bool interactive = console_is_interactive(session->console);
  bool interrupted = status == GAMEC_CANCELLED;
  bool told_to_end = interrupted && !(interactive && signals_forgive_interrupt());
  if (told_to_end || session->results.error) return status;
  if (interrupted) console_discard(session->console);
  if (repl->reading && !interrupted) return status;
  if (repl->reading) {
    *session->complaint.message = '\0';
    return GAMEC_OK;
  }
  if (interrupted) stream_string(&session->errors, "\n"); /* after the terminal's ^C */
  bool timed_out = gamec_stop_due(session->workspace) == GAMEC_LIMIT;
  session_report_failure(session);
  return status == GAMEC_LIMIT && !timed_out ? make_room(session) : GAMEC_OK;
}

static void greet(struct session *session) {
  if (!console_is_interactive(session->console) || session->arguments.quiet) return;
  stream_format(&session->errors, "gamec %s. Try nim(3) + nim(4), or :help.\n", gamec_version());
#ifndef HAVE_LIBEDIT
  stream_string(&session->errors,
                "This build has no libedit, and so no line editing, history or completion.\n");
#endif
  stream_flush(&session->errors);
}

static bool failed_in_source(const struct session *session) {
  struct gamec_diagnostic error;
  return !*session->complaint.message && gamec_error(session->workspace, 0, &error) && error.file;
}

/* At a terminal, a mistake in the file can be mended and reloaded. */
static enum gamec_status start(struct repl *repl) {
  struct session *session = repl->session;
  console_open(session);
  bool interactive = console_is_interactive(session->console);
  session_choose_colour(session, interactive);
  enum gamec_status status = gamec_load_classics(session->workspace);
  if (status) return status;
  greet(session);
  if (session->arguments.file) status = repl_load(repl, session->arguments.file);
  if (!status || !interactive || !failed_in_source(session)) return status;
  session_report_failure(session);
  return GAMEC_OK;
}

enum gamec_status repl_run(struct session *session) {
  struct repl repl = {.session = session};
  enum gamec_status status = start(&repl);
  while (!status && !repl.ended) {
    status = step(&repl);
    strings_free(&repl.scratch);
    if (status) status = recover(&repl, status);
  }
  buffer_free(&repl.text);
  buffer_free(&repl.previous);
  strings_free(&repl.files);
  return status;
}
