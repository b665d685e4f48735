/* A position that is too hard to solve is the one most in need of explaining, so a limit that the
   solver meets becomes part of the explanation. */
#include "query/bindings.h"
#include "query/explanation.h"

#include <assert.h>

struct job {
  struct workspace *workspace;
  bool misere;
  void (*visit)(void *data, const struct explanation *explanation);
  void *data;
  struct arena arena;
  struct explanation *explanation;
};

static void solve(void *data) {
  struct job *job = data;
  explanation_solve(job->explanation, job->workspace->engine, &job->arena);
}

/* Gives why there is no solution, or NULL. */
static const char *try_to_solve(struct job *job) {
  struct workspace *workspace = job->workspace;
  struct context *context = job->arena.context;
  struct checkpoint checkpoint = runtime_checkpoint(workspace->runtime);
  bool own_deadline = context->timeout <= 0;
  if (own_deadline) timer_restart(&workspace->timer, EXPLAIN_SECONDS);
  enum status status = context_try(context, solve, job);
  bool late = atomic_load(&context->requests) & REQUEST_TIMEOUT;
  if (own_deadline) timer_restart(&workspace->timer, 0);
  if (status == STATUS_OK) return NULL;
  if (status != STATUS_LIMIT || (late && !own_deadline)) context_raise(context);
  runtime_restore(workspace->runtime, checkpoint);
  return late ? arena_format(&job->arena, "explain waits only %d s, unless --timeout gives longer",
                             EXPLAIN_SECONDS)
              : arena_format(&job->arena, "%s", context->diagnostic.message);
}

static bool explain_binding(void *data, struct binding binding) {
  struct job *job = data;
  struct engine *engine = job->workspace->engine;
  job->explanation = explanation_begin(engine, &job->arena, binding.values[0], job->misere);
  job->explanation->unsolved = try_to_solve(job);
  explanation_finish(job->explanation, engine, &job->arena);
  job->visit(job->data, job->explanation);
  arena_free(&job->arena);
  return true;
}

void explanations_visit(struct workspace *workspace, const struct query *query,
                        void (*visit)(void *data, const struct explanation *explanation),
                        void *data) {
  assert(query->kind == QUERY_SOLVE);
  struct context *context = workspace->runtime->context;
  struct job job = {workspace, query->misere, visit, data, {.context = context}, NULL};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, arena_free, &job.arena);
  bindings_visit(workspace->engine, query, explain_binding, &job);
  cleanup_finish(context);
}
