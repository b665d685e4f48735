/* What the library's functions share: the workspace behind the handle, and the one way in, which
   turns a failure into a status. */
#ifndef GAMEC_API_CALL_H
#define GAMEC_API_CALL_H

#include "api/gamec.h"
#include "query/workspace.h"
#include "report/report.h"

struct gamec_workspace {
  struct context context;
  struct gamec_settings settings;
  struct workspace inner;
  struct query_list loaded;
  bool configured;
  bool busy;   /* a call is under way */
  bool failed; /* the last call did, and the context's diagnostic is its first error */
  struct report report;
  struct output output; /* to the sink of the call that is under way */
};

struct call {
  void (*body)(struct gamec_workspace *workspace, void *data);
  void *data;
  const struct gamec_sink *sink; /* or NULL */
  const struct query *query;     /* or NULL: where a limit is shown, if it has no place */
  bool unlimited;                /* no limit or cancellation holds */
};

/* Runs the body on the large stack, in the opened workspace, and flushes the sink. */
enum gamec_status call_run(struct gamec_workspace *workspace, struct call call);

/* Frees all that the context has counted. The workspace is then only fit to be closed. */
void call_release_workspace(struct gamec_workspace *workspace);

void output_to_client(struct output *output, struct context *context,
                      const struct gamec_sink *sink);
struct gamec_diagnostic diagnostic_for_client(const struct diagnostic *diagnostic);

/* Fails unless the query is of that kind. */
void expect_query_kind(struct context *context, const struct query *query, enum query_kind kind);

static inline const struct query *query_of(const struct gamec_query *handle) {
  return (const struct query *)handle;
}

static inline const struct gamec_query *handle_of(const struct query *query) {
  return (const struct gamec_query *)query;
}

/* The header's enums repeat the library's own, so that a cast converts them. */
#define SAME_VALUE(outer, inner)                                                                   \
  _Static_assert((int)(outer) == (int)(inner), #outer " must be " #inner)

#endif
