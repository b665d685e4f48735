#include "cli/session.h"

#include "base/order.h"
#include "cli/signals.h"
#include "report/diagnostic.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Progress waits for real work: time spent waiting for input does not count. */
#define QUIET_PROCESSOR_SECONDS 0.2

static double processor_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static bool is_smart_terminal(const struct output *output) {
  const char *kind = getenv("TERM");
  return output->terminal && !(kind && !strcmp(kind, "dumb"));
}

static void show_progress(void *listener, const struct context *context) {
  struct session *session = listener;
  if (processor_seconds() - session->processor_started < QUIET_PROCESSOR_SECONDS) return;
  if (session->results.terminal && session->results.line_open) return;
  meter_read(&session->meter, context, clock_seconds());
  output_show_status(&session->errors, session->meter.line);
}

static void show_warning(void *listener, const struct diagnostic *warning) {
  struct session *session = listener;
  if (session->mutes_warnings)
    session->muted_a_warning = true;
  else if (!session->arguments.quiet)
    report_diagnostic(&session->errors, SEVERITY_WARNING, warning);
}

void session_init(struct session *session, struct context *context, int results, int errors) {
  memset(session, 0, offsetof(struct session, results));
  session->context = context;
  session->arena.context = context;
  output_init(&session->results, context, results, "standard output");
  output_init(&session->errors, NULL, errors, "standard error");
  if (session->results.terminal) session->results.status = &session->errors;
  session->report = (struct report){
      .context = context, .output = &session->results, .scratch = {.context = context}};
  context->listener = session;
  context->on_progress = show_progress;
  context->on_warning = show_warning;
}

void session_free(struct session *session) {
  workspace_close(&session->workspace);
  text_free(&session->report.scratch);
  arena_free(&session->arena);
}

void session_choose_colour(struct session *session, bool allowed) {
  const char *refusal = getenv("NO_COLOR");
  bool always = session->arguments.colour == COLOUR_ALWAYS;
  allowed = allowed && session->arguments.colour == COLOUR_AUTO && !(refusal && *refusal);
  session->results.colour = always || (allowed && is_smart_terminal(&session->results));
  session->errors.colour = always || (allowed && is_smart_terminal(&session->errors));
}

/* A budget may be spent, but never overdrawn. */
static void limit_memory(struct context *context, size_t limit) {
  context->memory_limit = greater(limit, context->memory_used);
}

void session_open(struct session *session) {
  const struct arguments *arguments = &session->arguments;
  struct context *context = session->context;
  session->report.json = arguments->json;
  session->report.format = arguments->format;
  limit_memory(context, arguments->memory_limit);
  workspace_open(&session->workspace, context, arguments->engine);
  if (arguments->input_path) session->workspace.input_path = arguments->input_path;
  if (arguments->file && !strcmp(arguments->file, "-"))
    session->workspace.input_conflict = "the program itself";
}

void session_start_clock(struct session *session) {
  session->meter = (struct meter){.started = clock_seconds()};
  session->processor_started = processor_seconds();
  session->context->progress = (struct progress){0};
  signals_start_clock(!session->arguments.quiet && is_smart_terminal(&session->errors));
}

void session_stop_clock(struct session *session) {
  signals_stop_clock();
  output_clear_status(&session->errors);
}

static void flush_results(void *session) { output_flush(&((struct session *)session)->results); }

void session_report_failure(struct session *session) {
  struct diagnostic cause = session->context->diagnostic;
  /* Someone at a terminal who pipes into `head` needs no telling that it stopped reading. */
  bool expected = session->results.error == EPIPE && session->errors.terminal;
  output_drop_open_line(&session->results);
  context_try(session->context, flush_results, session);
  session_stop_clock(session);
  for (const struct diagnostic *error = &cause; error && !expected; error = error->next)
    report_diagnostic(&session->errors, SEVERITY_ERROR, error);
}

static void write_work(void *data) {
  struct session *session = data;
  struct text *text = &session->report.scratch;
  text_truncate(text, 0);
  engine_describe_work(session->workspace.engine, text);
  output_bytes(&session->errors, text_string(text), text->length);
}

void session_report_stats(struct session *session) {
  if (!session->arguments.stats || !session->workspace.engine) return;
  struct context *context = session->context;
  size_t peak = context->memory_peak;
  /* The figures matter most when a limit was reached, so no limit may keep them back. */
  size_t limit = context->memory_limit;
  int requests = atomic_exchange(&context->requests, 0);
  context->memory_limit = SIZE_MAX / 2;
  context_try(context, write_work, session);
  limit_memory(context, limit);
  atomic_fetch_or(&context->requests, requests);
  output_format(&session->errors, "time: %.3f s (%.3f s of processor time)\nmemory: %s at most\n",
                clock_seconds() - session->meter.started,
                processor_seconds() - session->processor_started, figure_of_bytes(peak).text);
  output_flush(&session->errors);
}
