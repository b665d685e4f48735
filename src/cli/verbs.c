#include "cli/verbs.h"

#include "cli/explain.h"
#include "cli/overwriting.h"
#include "cli/play.h"
#include "report/graph.h"
#include "report/pattern.h"
#include "report/plot.h"
#include "report/solution.h"
#include "report/table.h"
#include "report/values.h"

#include <string.h>

static void run_solve(struct session *session, const struct query *query) {
  report_solve(&session->report, session->workspace.engine, query, session->arguments.most_moves);
}

static void run_table(struct session *session, const struct query *query) {
  report_table(&session->report, session->workspace.engine, query);
}

static void run_pattern(struct session *session, const struct query *query) {
  report_pattern(&session->report, &session->workspace, query);
}

static void run_print(struct session *session, const struct query *query) {
  report_print(&session->report, session->workspace.engine, query);
}

static void run_assert(struct session *session, const struct query *query) {
  report_assert(&session->report, session->workspace.engine, query);
}

static void run_plot(struct session *session, const struct query *query) {
  const char *path = session->arguments.output_path;
  if (session->report.json && !path)
    run_table(session, query);
  else
    report_plot(&session->report, session->workspace.engine, query, path);
}

static void run_graph(struct session *session, const struct query *query) {
  report_graph(&session->report, session->workspace.engine, query, session->arguments.output_path);
}

const struct verb verbs[] = {
    {"solve", "[misere] POSITION", "the winner, the values and the winning moves", run_solve,
     .reads_as = QUERY_SOLVE, .runs_files = true},
    {"table", "EXPR, ... CLAUSES", "a row for each binding; a position gives its value", run_table,
     .reads_as = QUERY_TABLE},
    {"pattern", "EXPR CLAUSES", "the period or formula behind a table", run_pattern,
     .reads_as = QUERY_PATTERN},
    {"print", "EXPR, ... CLAUSES", "a line for each binding", run_print, .reads_as = QUERY_PRINT},
    {"assert", "EXPR CLAUSES", "the first counterexample, if there is one", run_assert,
     .reads_as = QUERY_ASSERT},
    {"explain", "POSITION", "the method, the rules at work, and the theory", run_explain,
     .reads_as = QUERY_SOLVE},
    {"play", "[misere] POSITION", "play against the solver", run_play, .reads_as = QUERY_SOLVE},
    {"plot", "EXPR, ... CLAUSES", "a scatter plot or a heat map; -o for SVG or PNG", run_plot,
     .reads_as = QUERY_TABLE, .writes_files = true},
    {"graph", "[misere] POSITION", "the game graph as DOT; -o also for SVG, PNG or PDF", run_graph,
     .reads_as = QUERY_SOLVE, .writes_files = true},
    {0}};

const struct verb *verb_named(const char *name, size_t length) {
  for (const struct verb *verb = verbs; verb->name; verb++)
    if (strlen(verb->name) == length && !strncmp(verb->name, name, length)) return verb;
  return NULL;
}

void write_verb_help(struct output *output) {
  for (const struct verb *verb = verbs; verb->name; verb++)
    output_format(output, "  %-7s %-18s %s\n", verb->name, verb->text, verb->help);
}

struct running {
  struct diagnostic *diagnostic;
  const struct query *query;
};

/* A cleanup. A limit may strike where no expression is being evaluated. */
static void blame_query(void *data) {
  const struct running *running = data;
  struct diagnostic *diagnostic = running->diagnostic;
  if (diagnostic->status == STATUS_LIMIT && !diagnostic->span.source)
    diagnostic->span = running->query->span;
}

static void run_verb(struct session *session, const struct verb *verb, const struct query *query) {
  struct running running = {&session->context->diagnostic, query};
  struct cleanup cleanup;
  cleanup_push(session->context, &cleanup, blame_query, &running);
  context_poll(session->context);
  if (verb->writes_files && session->arguments.output_path) check_output_path(session);
  verb->run(session, query);
  cleanup_pop(session->context);
  output_flush(&session->results);
}

void verb_run_text(struct session *session, const struct verb *verb, const char *origin,
                   const char *text) {
  run_verb(session, verb,
           program_compile_query(session->workspace.program, verb->reads_as, origin, text));
}

void run_queries(struct session *session, struct query_list queries) {
  for (size_t at = 0; at < queries.count; at++)
    run_verb(session, &verbs[queries.items[at]->kind], queries.items[at]);
}
