/* An entry is taken off the console's queue before it runs, and each addition to the program is
   atomic, so after any failure the loop can go on from the next entry. */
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
  const char *found = strstr(text_string(&repl->text), flag);
  if (!found) return NULL;
  const char *path = tidy_argument(&repl->arena, found + strlen(flag), true);
  text_truncate(&repl->text, (size_t)(found - repl->text.bytes));
  return path;
}

static void run_entry(struct repl *repl, const struct entry *entry) {
  struct session *session = repl->session;
  const char *text = text_string(&repl->text);
  if (entry->kind == ENTRY_DIRECTIVE) {
    directive_run(repl, text);
  } else if (entry->kind == ENTRY_VERB) {
    if (entry->verb->writes_files) session->arguments.output_path = take_output_path(repl);
    verb_run_text(session, entry->verb, REPL_ORIGIN, text);
  } else if (entry->kind == ENTRY_BARE) {
    const struct query *query = program_compile_bare(session->workspace.program, REPL_ORIGIN, text);
    run_queries(session, (struct query_list){1, &query});
  } else {
    run_queries(session, paste_add(repl, entry));
  }
  output_flush(&session->results);
}

/* Someone who types a clause on a line of its own means it for the entry that has just run. */
static void join_previous(struct repl *repl, struct entry *entry) {
  const char *line = text_string(&repl->text);
  if (entry->kind == ENTRY_VERB || entry->kind == ENTRY_DIRECTIVE) {
    text_truncate(&repl->previous, 0);
  } else if (repl->previous.length && line_continues(line + strspn(line, " \t"))) {
    text_format(&repl->previous, "\n  %s", line);
    text_truncate(&repl->text, 0);
    text_append(&repl->text, text_string(&repl->previous));
    bool bare = program_classify(repl->session->workspace.program, repl->text.bytes) == INPUT_BARE;
    entry->kind = bare ? ENTRY_BARE : ENTRY_STATEMENT;
  } else {
    text_truncate(&repl->previous, 0);
    text_append(&repl->previous, line);
  }
}

static void step(void *data) {
  struct repl *repl = data;
  struct session *session = repl->session;
  struct entry entry;
  text_truncate(&repl->text, 0);
  repl->reading = true;
  repl->ended = !entry_read(session, 0, true, &entry, &repl->text);
  if (repl->ended) return;
  console_drop(session->console, 0, entry.end);
  repl->reading = false;
  if (entry.kind == ENTRY_NOTHING) return;
  join_previous(repl, &entry);
  if (entry.kind != ENTRY_DEFINITION) repl->run_length = 0;
  session_start_clock(session);
  run_entry(repl, &entry);
  session_stop_clock(session);
  if (entry.kind != ENTRY_DIRECTIVE && entry.kind != ENTRY_DEFINITION)
    session_report_stats(session);
}

/* Values that fill the memory would make every later entry fail too. */
static void make_room(struct session *session) {
  if (session->context->memory_used > session->context->memory_limit / 2)
    workspace_forget(&session->workspace, session->arguments.engine);
}

static void recover(struct repl *repl, enum status status) {
  struct session *session = repl->session;
  bool interactive = console_is_interactive(session->console);
  bool interrupted = status == STATUS_INTERRUPTED;
  bool told_to_end = interrupted && !(interactive && signals_forgive_interrupt());
  if (told_to_end || session->results.error || (repl->reading && !interrupted))
    context_raise(session->context);
  if (interrupted) console_discard(session->console);
  if (interrupted && repl->reading) return;
  if (interrupted) output_end_line(&session->errors); /* after the terminal's ^C */
  bool timed_out = atomic_load(&session->context->requests) & REQUEST_TIMEOUT;
  session_report_failure(session);
  if (status == STATUS_LIMIT && !timed_out) make_room(session);
}

static void load_first_file(void *data) {
  struct repl *repl = data;
  repl_load(repl, repl->session->arguments.file);
}

static void greet(struct session *session) {
  if (!console_is_interactive(session->console) || session->arguments.quiet) return;
  output_string(&session->errors, PACKAGE_STRING ". Try nim(3) + nim(4), or :help.\n");
#ifndef HAVE_LIBEDIT
  output_string(&session->errors,
                "This build has no libedit, and so no line editing, history or completion.\n");
#endif
  output_flush(&session->errors);
}

/* At a terminal, a mistake in the file can be mended and reloaded. */
static void start(struct repl *repl) {
  struct session *session = repl->session;
  console_open(session);
  bool interactive = console_is_interactive(session->console);
  session_choose_colour(session, interactive);
  program_add_classics(session->workspace.program);
  greet(session);
  if (!session->arguments.file || !context_try(session->context, load_first_file, repl)) return;
  if (!interactive || !session->context->diagnostic.span.source) context_raise(session->context);
  session_report_failure(session);
}

static void release(void *data) {
  struct repl *repl = data;
  arena_free(&repl->arena);
  text_free(&repl->text);
  text_free(&repl->previous);
  VECTOR_FREE(repl->session->context, repl->files);
}

void repl_run(struct session *session) {
  struct context *context = session->context;
  struct repl repl = {session, .arena = {.context = context}, .text = {.context = context},
                      .previous = {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, release, &repl);
  session_open(session);
  start(&repl);
  struct checkpoint checkpoint = runtime_checkpoint(session->workspace.runtime);
  while (!repl.ended) {
    enum status status = context_try(context, step, &repl);
    runtime_restore(session->workspace.runtime, checkpoint);
    arena_free(&repl.arena);
    if (status != STATUS_OK) recover(&repl, status);
  }
  cleanup_finish(context);
}
