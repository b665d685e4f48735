#include "report/table.h"

#include "value/print.h"

#include <string.h>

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

void sheet_open(struct sheet *sheet, struct report *report, const struct query *query) {
  *sheet = (struct sheet){report, query, .writer = choose_writer(report),
                          .arena = {.context = report->context}};
  sheet->heading = rows_heading(&sheet->arena, query);
  sheet->state = arena_allocate(&sheet->arena, 1, sheet->writer->state_size + 1);
  if (sheet->writer->prepare) sheet->writer->prepare(sheet);
}

static void begin(struct sheet *sheet) {
  if (sheet->begun) return;
  struct report *report = sheet->report;
  if ((*report->table_count)++ && !report->json) output_end_line(report->output);
  if (sheet->writer->begin) sheet->writer->begin(sheet);
  sheet->begun = true;
}

bool sheet_add_row(void *sheet, const struct cell *cells) {
  struct sheet *table = sheet;
  begin(table);
  table->writer->row(table, cells);
  return true;
}

void sheet_finish(struct sheet *sheet) {
  begin(sheet);
  if (sheet->writer->end) sheet->writer->end(sheet, true);
}

static void end_early(void *data) {
  struct sheet *sheet = data;
  if (sheet->begun && sheet->writer->end) sheet->writer->end(sheet, false);
}

void sheet_abandon(struct sheet *sheet) {
  struct context *context = sheet->report->context;
  struct diagnostic cause = context->diagnostic;
  context_try(context, end_early, sheet);
  context->diagnostic = cause;
}

void sheet_free(void *sheet) {
  struct sheet *table = sheet;
  if (table->state && table->writer->release) table->writer->release(table);
  arena_free(&table->arena);
}
