#include "cli/verbs.h"

#include "cli/overwriting.h"
#include "cli/play.h"

#include <string.h>

static struct gamec_report report_of(struct session *session) {
  const struct arguments *arguments = &session->arguments;
  return (struct gamec_report){
      stream_sink(&session->results), arguments->json ? GAMEC_JSON : arguments->format,
      arguments->most_moves, arguments->output_path, &session->table_count};
}

enum gamec_status run_query(struct session *session, const struct gamec_query *query) {
  struct gamec_report report = report_of(session);
  return gamec_run(session->workspace, query, &report);
}

static enum gamec_status run_explain(struct session *session, const struct gamec_query *query) {
  struct gamec_report report = report_of(session);
  return gamec_explain(session->workspace, query, &report);
}

static enum gamec_status run_plot(struct session *session, const struct gamec_query *query) {
  struct gamec_report report = report_of(session);
  return gamec_plot(session->workspace, query, &report);
}

static enum gamec_status run_graph(struct session *session, const struct gamec_query *query) {
  struct gamec_report report = report_of(session);
  return gamec_graph(session->workspace, query, &report);
}

const struct verb verbs[] = {
    {"solve", "[misere] POSITION", "the winner, the values and the winning moves", run_query,
     .reads_as = GAMEC_SOLVE, .runs_files = true},
    {"table", "EXPR, ... CLAUSES", "a row for each binding; a position gives its value", run_query,
     .reads_as = GAMEC_TABLE},
    {"pattern", "EXPR CLAUSES", "the period or formula behind a table", run_query,
     .reads_as = GAMEC_PATTERN},
    {"print", "EXPR, ... CLAUSES", "a line for each binding", run_query, .reads_as = GAMEC_PRINT},
    {"assert", "EXPR CLAUSES", "the first counterexample, if there is one", run_query,
     .reads_as = GAMEC_ASSERT},
    {"explain", "POSITION", "the method, the rules at work, and the theory", run_explain,
     .reads_as = GAMEC_SOLVE},
    {"play", "[misere] POSITION", "play against the solver", run_play, .reads_as = GAMEC_SOLVE,
     .reads_commands = true},
    {"plot", "EXPR, ... CLAUSES", "a scatter plot or a heat map; -o for SVG or PNG", run_plot,
     .reads_as = GAMEC_TABLE, .writes_files = true},
    {"graph", "[misere] POSITION", "the game graph as DOT; -o also for SVG, PNG or PDF", run_graph,
     .reads_as = GAMEC_SOLVE, .writes_files = true},
    {0}};

const struct verb *verb_named(const char *name, size_t length) {
  for (const struct verb *verb = verbs; verb->name; verb++)
    if (strlen(verb->name) == length && !strncmp(verb->name, name, length)) return verb;
  return NULL;
}

void write_verb_help(struct stream *output) {
  for (const struct verb *verb = verbs; verb->name; verb++)
    stream_format(output, "  %-7s %-18s %s\n", verb->name, verb->text, verb->help);
}

enum gamec_status verb_run_text(struct session *session, const struct verb *verb,
                                const char *origin, const char *text) {
  const struct gamec_query *query;
  enum gamec_status status =
      gamec_compile(session->workspace, verb->reads_as, origin, text, &query);
  if (!status && verb->writes_files && session->arguments.output_path)
    status = check_output_path(session);
  return status ? status : verb->run(session, query);
}

enum gamec_status run_loaded_queries(struct session *session) {
  enum gamec_status status = GAMEC_OK;
  const struct gamec_query *query;
  for (size_t at = 0; !status && (query = gamec_loaded_query(session->workspace, at)); at++)
    status = run_query(session, query);
  return status;
}
