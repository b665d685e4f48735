#include "report/table.h"

#include "value/print.h"

#include <string.h>

struct job {
  const struct table_writer *writer;
  struct arena arena;
  struct sheet sheet;
  bool begun;
};

const struct text *sheet_describe(struct sheet *sheet, size_t column, struct cell cell) {
  struct text *text = &sheet->report->scratch;
  text_truncate(text, 0);
  value_print(text, cell.infinite ? &type_string : sheet->heading.columns[column].type, cell.value);
  if (cell.infinite && sheet->report->format != FORMAT_TEXT) /* only text has room for the exits */
    text_truncate(text, strcspn(text_string(text), "("));
  return text;
}

static const struct table_writer *choose_writer(const struct report *report) {
  static const struct table_writer *const writers[] = {[FORMAT_TEXT] = &text_writer,
                                                       [FORMAT_CSV] = &csv_writer,
                                                       [FORMAT_MARKDOWN] = &markdown_writer,
                                                       [FORMAT_BFILE] = &bfile_writer,
                                                       [FORMAT_C] = &c_writer};
  return report->json ? &json_writer : writers[report->format];
}

static void begin(struct job *job) {
  if (job->begun) return;
  struct report *report = job->sheet.report;
  if (report->table_count++ && !report->json) output_end_line(report->output);
  if (job->writer->begin) job->writer->begin(&job->sheet);
  job->begun = true;
}

static bool take_row(void *data, const struct cell *cells) {
  struct job *job = data;
  begin(job);
  job->writer->row(&job->sheet, cells);
  return true;
}

static void take_rows(void *data) {
  struct job *job = data;
  rows_visit(job->sheet.engine, job->sheet.query, take_row, job);
}

static void end_early(void *data) {
  struct job *job = data;
  if (job->begun && job->writer->end) job->writer->end(&job->sheet, false);
}

static void release(void *data) {
  struct job *job = data;
  if (job->sheet.state && job->writer->release) job->writer->release(&job->sheet);
  arena_free(&job->arena);
}

void report_table(struct report *report, struct engine *engine, const struct query *query) {
  struct context *context = report->context;
  struct job job = {
      choose_writer(report), {.context = context}, {report, engine, query, {0}, NULL}, false};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, release, &job);
  job.sheet.heading = rows_heading(&job.arena, query);
  job.sheet.state = arena_allocate(&job.arena, 1, job.writer->state_size + 1);
  if (job.writer->prepare) job.writer->prepare(&job.sheet);
  if (context_try(context, take_rows, &job) != STATUS_OK) {
    struct diagnostic cause = context->diagnostic;
    context_try(context, end_early, &job);
    context->diagnostic = cause;
    context_raise(context);
  }
  begin(&job);
  if (job.writer->end) job.writer->end(&job.sheet, true);
  cleanup_finish(context);
}
