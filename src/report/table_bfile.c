/* The b-file of the OEIS: lines of "n value", where n goes up by one. */
#include "query/bindings.h"
#include "report/table.h"

#include <inttypes.h>

/* A table may be endless, so only this many rows are checked before the first is written. */
enum { PREVIEW_ROWS = 10000000 };

struct numbering {
  uint64_t count;
  int64_t last;
};

static bool advance(struct numbering *numbering, int64_t index) {
  if (numbering->count && (numbering->last == INT64_MAX || index != numbering->last + 1))
    return false;
  *numbering = (struct numbering){numbering->count + 1, index};
  return true;
}

static _Noreturn void fail_gap(const struct sheet *sheet, int64_t last, int64_t index) {
  const char *name = sheet->heading.columns[0].name;
  struct context *context = sheet->report->context;
  struct diagnostic *diagnostic = diagnose(
      context, STATUS_ERROR, sheet->query->span,
      "--format bfile needs %s to go up by 1, but %" PRId64 " follows %" PRId64, name, index, last);
  diagnostic_hint(diagnostic, "the OEIS accepts no gaps; --format csv takes any table");
  diagnostic_note(diagnostic,
                  "to number the terms of a list: table TERMS[i - 1] for i in 1..len(TERMS)");
  context_raise(context);
}

struct preview {
  const struct sheet *sheet;
  struct numbering numbering;
  int64_t index;
  bool has_gap;
};

static bool preview_row(void *data, struct binding binding) {
  struct preview *preview = data;
  preview->index = binding.slots[preview->sheet->query->variables[0]->slot];
  preview->has_gap = !advance(&preview->numbering, preview->index);
  return !preview->has_gap && preview->numbering.count < PREVIEW_ROWS;
}

static void preview_rows(void *data) {
  struct preview *preview = data;
  struct query clauses_alone = *preview->sheet->query;
  clauses_alone.count = 0;
  bindings_visit(preview->sheet->engine, &clauses_alone, preview_row, preview);
}

/* As in `for n in 0..N with s = sg(g(n)) while s < 9`, where a preview would double the work. */
static bool plainly_counts(const struct query *query) {
  for (const struct clause *clause = query->clauses; clause; clause = clause->next) {
    bool counts = clause->kind == CLAUSE_RANGE && is_literal(clause->step, 1) &&
                  clause->slot == query->variables[0]->slot;
    if (clause->kind == CLAUSE_IF || (is_loop(clause) && !counts)) return false;
  }
  return true;
}

/* Rows before a gap would pass for a whole sequence. An error in the clauses is left for the table
   to meet again, after the rows that come before it. */
static void forbid_gaps(const struct sheet *sheet) {
  struct context *context = sheet->report->context;
  struct runtime *runtime = engine_runtime(sheet->engine);
  struct checkpoint checkpoint = runtime_checkpoint(runtime);
  struct preview preview = {.sheet = sheet};
  enum status status = context_try(context, preview_rows, &preview);
  if (status != STATUS_OK && status != STATUS_ERROR) context_raise(context);
  runtime_restore(runtime, checkpoint);
  if (preview.has_gap) fail_gap(sheet, preview.numbering.last, preview.index);
}

static void prepare(struct sheet *sheet) {
  const struct heading *heading = &sheet->heading;
  if (heading->variable_count != 1 || heading->count != 2 ||
      heading->columns[0].type->kind != TYPE_INT || !type_is_scalar(heading->columns[1].type))
    fail_hinting(sheet->report->context, sheet->query->span, "--format csv takes any table",
                 "--format bfile needs one integer variable and one integer value");
  if (!plainly_counts(sheet->query)) forbid_gaps(sheet);
}

static void write_row(struct sheet *sheet, const struct cell *cells) {
  struct numbering *numbering = sheet->state;
  struct output *output = sheet->report->output;
  if (!advance(numbering, cells[0].value)) fail_gap(sheet, numbering->last, cells[0].value);
  if (cells[1].infinite)
    fail(sheet->report->context, NOWHERE, "--format bfile cannot hold the value ∞");
  output_integer(output, cells[0].value);
  output_character(output, ' ');
  output_integer(output, cells[1].value);
  output_end_line(output);
}

const struct table_writer bfile_writer = {
    .state_size = sizeof(struct numbering), .prepare = prepare, .row = write_row};
