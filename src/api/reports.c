/* Joins each kind of query, which query/ runs, to its writer in report/. */
#include "api/call.h"
#include "query/bindings.h"
#include "report/explanation.h"
#include "report/graph.h"
#include "report/graphviz.h"
#include "report/pattern.h"
#include "report/picture.h"
#include "report/plot.h"
#include "report/saving.h"
#include "report/solution.h"
#include "report/table.h"
#include "report/values.h"

#include <assert.h>

SAME_VALUE(GAMEC_TEXT, FORMAT_TEXT);
SAME_VALUE(GAMEC_CSV, FORMAT_CSV);
SAME_VALUE(GAMEC_MARKDOWN, FORMAT_MARKDOWN);
SAME_VALUE(GAMEC_BFILE, FORMAT_BFILE);
SAME_VALUE(GAMEC_C, FORMAT_C);

/* It owns what the steps of a query leave in it. */
struct job {
  void (*run)(struct job *job);
  const struct query *query;
  const struct gamec_report *options;
  struct workspace *workspace;
  struct engine *engine;
  struct report *report;
  size_t table_count; /* if the client keeps none */
  struct arena arena;
  struct sheet sheet;
  struct chart chart;
  enum picture_format plot_format;
  const char *graph_format; /* of a picture, or NULL */
  struct output *graph_output;
};

static void take_verdict(void *report, const struct solution *solution) {
  report_verdict(report, solution);
}

static bool take_solution(void *report, const struct solution *solution) {
  report_solution(report, solution);
  return true;
}

static void run_solve(struct job *job) {
  solutions_visit(job->engine, job->query, job->options->most_moves,
                  (struct solution_visitor){job->report, take_solution, take_verdict});
}

static void take_rows(void *data) {
  struct job *job = data;
  rows_visit(job->engine, job->query, sheet_add_row, &job->sheet);
}

static void run_table(struct job *job) {
  struct gap gap;
  sheet_open(&job->sheet, job->report, job->query);
  if (job->sheet.writer->forbids_gaps && numbering_find_gap(job->engine, job->query, &gap))
    sheet_fail_gap(&job->sheet, gap);
  if (context_try(job->report->context, take_rows, job) != STATUS_OK) {
    sheet_abandon(&job->sheet);
    context_raise(job->report->context);
  }
  sheet_finish(&job->sheet);
}

static void run_pattern(struct job *job) {
  struct pattern pattern = pattern_find(job->workspace, &job->arena, job->query);
  (job->report->json ? write_pattern_json : write_pattern_text)(job->report->output, &pattern);
}

static bool take_values(void *data, struct binding binding) {
  const struct job *job = data;
  report_values(job->report, job->query, binding.values);
  return true;
}

static void run_print(struct job *job) {
  bindings_visit(job->engine, job->query, take_values, job);
}

static void run_assert(struct job *job) {
  struct assertion assertion = assertion_test(job->engine, &job->arena, job->query);
  report_assertion(job->report, &assertion);
  if (!assertion.holds) assertion_fail(job->report->context, &assertion, job->query);
}

static void take_explanation(void *report, const struct explanation *explanation) {
  report_explanation(report, explanation);
}

static void run_explain(struct job *job) {
  expect_query_kind(job->report->context, job->query, QUERY_SOLVE);
  explanations_visit(job->workspace, job->query, take_explanation, job->report);
}

/* The file is opened before the table is computed, so that a bad path costs no work. */
static void paint_plot(void *data, struct output *output) {
  struct job *job = data;
  const struct painter *painter = painter_load(output->context);
  chart_gather(&job->chart, job->engine, job->query);
  struct drawing drawing = plot_as_drawing(&job->chart);
  picture_write(painter, &drawing, job->plot_format, output);
}

static void run_plot(struct job *job) {
  struct context *context = job->report->context;
  const char *path = job->options->path;
  expect_query_kind(context, job->query, QUERY_TABLE);
  if (path) {
    job->plot_format = plot_format(context, path);
    save_file(context, path, paint_plot, job);
  } else if (job->report->json) {
    run_table(job);
  } else {
    chart_gather(&job->chart, job->engine, job->query);
    plot_as_text(&job->chart, job->report->output);
  }
}

static void take_graph(void *data, const struct game_graph *graph) {
  const struct job *job = data;
  if (job->report->json && !job->graph_format)
    write_graph_json(job->graph_output, graph);
  else
    write_graph_dot(job->graph_output, &job->report->scratch, graph);
}

static void write_graphs(void *data, struct output *output) {
  struct job *job = data;
  job->graph_output = output;
  graphs_visit(job->engine, job->query, take_graph, job);
}

static void draw_graph(void *data, struct output *output) {
  struct job *job = data;
  if (bindings_count(job->engine, job->query, 1) != 1)
    fail_hinting(output->context, job->query->span, "-o FILE.dot takes any number of graphs",
                 "a picture holds one graph, so the clauses must give one position");
  graphviz_draw(output, job->graph_format, write_graphs, job);
}

static void run_graph(struct job *job) {
  const char *path = job->options->path;
  expect_query_kind(job->report->context, job->query, QUERY_SOLVE);
  job->graph_format = path ? graphviz_format(path) : NULL;
  if (path)
    save_file(job->report->context, path, job->graph_format ? draw_graph : write_graphs, job);
  else
    write_graphs(job, job->report->output);
}

static void end_job(void *data) {
  struct job *job = data;
  sheet_free(&job->sheet);
  chart_free(&job->chart);
  arena_free(&job->arena);
}

static void run_job(struct gamec_workspace *workspace, void *data) {
  struct job *job = data;
  struct report *report = job->report = &workspace->report;
  assert(job->options->format <= GAMEC_JSON);
  report->json = job->options->format == GAMEC_JSON;
  report->format = report->json ? FORMAT_TEXT : (enum table_format)job->options->format;
  report->table_count = job->options->table_count ? job->options->table_count : &job->table_count;
  job->workspace = &workspace->inner;
  job->engine = workspace->inner.engine;
  job->arena.context = report->context;
  struct cleanup cleanup;
  cleanup_push(report->context, &cleanup, end_job, job);
  job->run(job);
  cleanup_finish(report->context);
}

static enum gamec_status submit(struct gamec_workspace *workspace, void (*run)(struct job *job),
                                const struct gamec_query *query,
                                const struct gamec_report *report) {
  struct job job = {run, query_of(query), .options = report};
  bool to_file = report->path && (run == run_plot || run == run_graph);
  return call_run(workspace,
                  (struct call){run_job, &job, to_file ? NULL : &report->sink, .query = job.query});
}

enum gamec_status gamec_run(struct gamec_workspace *workspace, const struct gamec_query *query,
                            const struct gamec_report *report) {
  static void (*const runs[])(struct job *) = {[QUERY_SOLVE] = run_solve,
                                               [QUERY_TABLE] = run_table,
                                               [QUERY_PATTERN] = run_pattern,
                                               [QUERY_PRINT] = run_print,
                                               [QUERY_ASSERT] = run_assert};
  return submit(workspace, runs[query_of(query)->kind], query, report);
}

enum gamec_status gamec_explain(struct gamec_workspace *workspace, const struct gamec_query *query,
                                const struct gamec_report *report) {
  return submit(workspace, run_explain, query, report);
}

enum gamec_status gamec_plot(struct gamec_workspace *workspace, const struct gamec_query *query,
                             const struct gamec_report *report) {
  return submit(workspace, run_plot, query, report);
}

enum gamec_status gamec_graph(struct gamec_workspace *workspace, const struct gamec_query *query,
                              const struct gamec_report *report) {
  return submit(workspace, run_graph, query, report);
}
