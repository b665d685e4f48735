#include "api/call.h"

#include "base/order.h"

#include <assert.h>

SAME_VALUE(GAMEC_OK, STATUS_OK);
SAME_VALUE(GAMEC_ASSERTION, STATUS_ASSERTION);
SAME_VALUE(GAMEC_ERROR, STATUS_ERROR);
SAME_VALUE(GAMEC_LIMIT, STATUS_LIMIT);
SAME_VALUE(GAMEC_CANCELLED, STATUS_INTERRUPTED);

void output_to_client(struct output *output, struct context *context,
                      const struct gamec_sink *sink) {
  assert(sink->write);
  output_to_sink(output, context, sink->write, sink->data, sink->name ? sink->name : "the sink");
  output->colour = sink->colour;
  output->by_line = sink->by_line;
  if (sink->columns) output->width = sink->columns;
}

void expect_query_kind(struct context *context, const struct query *query, enum query_kind kind) {
  assert(kind == QUERY_SOLVE || kind == QUERY_TABLE);
  if (query->kind != kind)
    fail(context, query->span, "this needs a '%s' query", kind == QUERY_SOLVE ? "solve" : "table");
}

struct invocation {
  struct gamec_workspace *workspace;
  struct call call;
};

static void run_body(void *data) {
  const struct invocation *invocation = data;
  struct gamec_workspace *workspace = invocation->workspace;
  context_poll(&workspace->context);
  invocation->call.body(workspace, invocation->call.data);
  if (invocation->call.sink) output_flush(&workspace->output);
}

static void open_and_run(void *data) {
  struct gamec_workspace *workspace = ((struct invocation *)data)->workspace;
  workspace_open(&workspace->inner, &workspace->context);
  struct checkpoint checkpoint = runtime_checkpoint(workspace->inner.runtime);
  enum status status = context_try(&workspace->context, run_body, data);
  runtime_restore(workspace->inner.runtime, checkpoint);
  if (status != STATUS_OK) context_raise(&workspace->context);
}

static enum status run_unlimited(struct invocation *invocation) {
  struct context *context = &invocation->workspace->context;
  size_t limit = context->memory_limit;
  int requests = atomic_exchange(&context->requests, 0);
  context->memory_limit = SIZE_MAX / 2;
  enum status status = context_try_deep(context, open_and_run, invocation);
  context->memory_limit = greater(limit, context->memory_used);
  atomic_fetch_or(&context->requests, requests);
  return status;
}

/* The whole lines before a failure are still results. A limit may strike where no expression is
   being evaluated. */
static void tidy_failure(struct gamec_workspace *workspace, struct call call) {
  struct diagnostic *cause = &workspace->context.diagnostic;
  if (call.query && cause->status == STATUS_LIMIT && !cause->span.source)
    cause->span = call.query->span;
  if (!call.sink) return;
  workspace->output.context = NULL;
  output_drop_open_line(&workspace->output);
  output_flush(&workspace->output);
}

enum gamec_status call_run(struct gamec_workspace *workspace, struct call call) {
  if (workspace->busy) return GAMEC_BUSY;
  if (!workspace->configured) gamec_configure(workspace, &(struct gamec_settings){0});
  struct invocation invocation = {workspace, call};
  workspace->busy = true;
  workspace->failed = false;
  if (call.sink) output_to_client(&workspace->output, &workspace->context, call.sink);
  enum status status = call.unlimited
                           ? run_unlimited(&invocation)
                           : context_try_deep(&workspace->context, open_and_run, &invocation);
  if (status != STATUS_OK) tidy_failure(workspace, call);
  workspace->failed = status != STATUS_OK;
  workspace->busy = false;
  return (enum gamec_status)status;
}

struct client_call {
  enum gamec_status (*body)(void *data);
  void *data;
  enum gamec_status status;
};

/* Each call that the body makes catches its own failure, so none can unwind through it. */
static void run_client(void *data) {
  struct client_call *call = data;
  call->status = call->body(call->data);
}

enum gamec_status gamec_call(struct gamec_workspace *workspace,
                             enum gamec_status (*body)(void *data), void *data) {
  if (workspace->busy) return GAMEC_BUSY;
  struct client_call call = {body, data, GAMEC_OK};
  workspace->failed = false;
  enum status status = context_try_deep(&workspace->context, run_client, &call);
  if (status == STATUS_OK) return call.status;
  workspace->failed = true;
  return (enum gamec_status)status;
}
