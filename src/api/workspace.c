/* A workspace's life, settings and limits. */
#include "api/call.h"
#include "base/optimisation.h"
#include "base/order.h"
#include "config.h"

#include <assert.h>
#include <stdlib.h>

SAME_VALUE(GAMEC_NATIVE_WHEN_HOT, NATIVE_WHEN_HOT);
SAME_VALUE(GAMEC_NATIVE_NEVER, NATIVE_NEVER);
SAME_VALUE(GAMEC_NATIVE_ALWAYS, NATIVE_ALWAYS);

enum { MOST_THREADS = 1024 };

const char *gamec_version(void) { return PACKAGE_VERSION; }

const char *gamec_optimisation(size_t index) {
  return index < OPTIMISATION_COUNT ? optimisation_name((enum optimisation)index) : NULL;
}

static void pass_on_warning(void *listener, const struct diagnostic *warning) {
  const struct gamec_settings *settings = listener;
  if (!settings->on_warning) return;
  struct gamec_diagnostic shown = diagnostic_for_client(warning);
  shown.is_warning = true;
  settings->on_warning(settings->listener, &shown);
}

static void pass_on_progress(void *listener, const struct context *context) {
  const struct gamec_settings *settings = listener;
  struct progress progress = context->progress;
  if (settings->on_progress)
    settings->on_progress(settings->listener,
                          &(struct gamec_progress){progress.unit, progress.done, progress.total});
}

struct gamec_workspace *gamec_open(void) {
  struct gamec_workspace *workspace = calloc(1, sizeof *workspace);
  if (!workspace) return NULL;
  struct context *context = &workspace->context;
  context_init(context);
  context->listener = &workspace->settings;
  context->on_warning = pass_on_warning;
  context->on_progress = pass_on_progress;
  workspace->inner.timer.context = context;
  workspace->report = (struct report){context, &workspace->output, .scratch = {.context = context}};
  return workspace;
}

void call_release_workspace(struct gamec_workspace *workspace) {
  assert(!workspace->busy);
  workspace_close(&workspace->inner);
  text_free(&workspace->report.scratch);
}

void gamec_close(struct gamec_workspace *workspace) {
  if (workspace) call_release_workspace(workspace);
  free(workspace);
}

enum gamec_status gamec_forget(struct gamec_workspace *workspace) {
  if (workspace->busy) return GAMEC_BUSY;
  workspace_forget(&workspace->inner);
  workspace->failed = false;
  return GAMEC_OK;
}

enum gamec_status gamec_configure(struct gamec_workspace *workspace,
                                  const struct gamec_settings *settings) {
  if (gamec_forget(workspace)) return GAMEC_BUSY;
  gamec_stop_clock(workspace);
  workspace->configured = true;
  workspace->settings = *settings;
  workspace->inner.input =
      (struct input){settings->input_text, settings->input_path, settings->no_input};
  workspace->inner.settings = (struct engine_settings){
      .plain = settings->plain,
      .check_reduce = settings->check_reduce,
      .without = settings->without,
      .shows_c = settings->shows_c,
      .native = (enum native_mode)settings->native,
      .threads =
          settings->threads ? (unsigned)lesser(settings->threads, MOST_THREADS) : host_cores("")};
  /* A budget may be spent, but never overdrawn. */
  size_t budget = lesser(host_budget(settings->memory_limit), SIZE_MAX / 2);
  workspace->context.memory_limit = greater(budget, workspace->context.memory_used);
  return GAMEC_OK;
}

static void restart_timer(void *data) {
  struct timer *timer = data;
  timer_restart(timer, timer->context->timeout);
}

enum gamec_status gamec_start_clock(struct gamec_workspace *workspace, double timeout) {
  if (workspace->busy) return GAMEC_BUSY;
  workspace->context.timeout = timeout > 0 ? timeout : 0;
  workspace->context.progress = (struct progress){0};
  workspace->inner.timer.reports_progress = workspace->settings.on_progress;
  enum status status = context_try(&workspace->context, restart_timer, &workspace->inner.timer);
  workspace->failed = status != STATUS_OK;
  return (enum gamec_status)status;
}

void gamec_stop_clock(struct gamec_workspace *workspace) {
  timer_stop(&workspace->inner.timer);
  workspace->inner.timer.reports_progress = false;
  workspace->context.timeout = 0;
}

void gamec_cancel(struct gamec_workspace *workspace) {
  atomic_fetch_or(&workspace->context.requests, REQUEST_INTERRUPT);
}

void gamec_resume(struct gamec_workspace *workspace) {
  atomic_fetch_and(&workspace->context.requests, ~REQUEST_INTERRUPT);
}

enum gamec_status gamec_stop_due(const struct gamec_workspace *workspace) {
  int requests = atomic_load(&workspace->context.requests);
  if (requests & REQUEST_INTERRUPT) return GAMEC_CANCELLED;
  return requests & REQUEST_TIMEOUT ? GAMEC_LIMIT : GAMEC_OK;
}

struct gamec_memory gamec_memory(const struct gamec_workspace *workspace) {
  const struct context *context = &workspace->context;
  return (struct gamec_memory){context->memory_used, context->memory_peak, context->memory_limit};
}

static void write_stats(struct gamec_workspace *workspace, void *unused) {
  (void)unused;
  struct text *text = &workspace->report.scratch;
  text_truncate(text, 0);
  engine_describe_work(workspace->inner.engine, text);
  output_bytes(&workspace->output, text_string(text), text->length);
}

enum gamec_status gamec_write_stats(struct gamec_workspace *workspace,
                                    const struct gamec_sink *sink) {
  return call_run(workspace, (struct call){write_stats, .sink = sink, .unlimited = true});
}
