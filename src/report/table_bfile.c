/* The b-file of the OEIS: lines of "n value", where n goes up by one. */
#include "query/numbering.h"
#include "report/table.h"

#include <inttypes.h>

void sheet_fail_gap(const struct sheet *sheet, struct gap gap) {
  const char *name = sheet->heading.columns[0].name;
  struct context *context = sheet->report->context;
  struct diagnostic *diagnostic =
      diagnose(context, STATUS_ERROR, sheet->query->span,
               "--format bfile needs %s to go up by 1, but %" PRId64 " follows %" PRId64, name,
               gap.after, gap.before);
  diagnostic_hint(diagnostic, "the OEIS accepts no gaps; --format csv takes any table");
  diagnostic_note(diagnostic,
                  "to number the terms of a list: table TERMS[i - 1] for i in 1..len(TERMS)");
  context_raise(context);
}

static void prepare(struct sheet *sheet) {
  const struct heading *heading = &sheet->heading;
  if (heading->variable_count != 1 || heading->count != 2 ||
      heading->columns[0].type->kind != TYPE_INT || !type_is_scalar(heading->columns[1].type))
    fail_hinting(sheet->report->context, sheet->query->span, "--format csv takes any table",
                 "--format bfile needs one integer variable and one integer value");
}

static void write_row(struct sheet *sheet, const struct cell *cells) {
  struct numbering *numbering = sheet->state;
  struct output *output = sheet->report->output;
  if (!numbering_advance(numbering, cells[0].value))
    sheet_fail_gap(sheet, (struct gap){numbering->last, cells[0].value});
  if (cells[1].infinite)
    fail(sheet->report->context, NOWHERE, "--format bfile cannot hold a position with no nimber");
  output_integer(output, cells[0].value);
  output_character(output, ' ');
  output_integer(output, cells[1].value);
  output_end_line(output);
}

const struct table_writer bfile_writer = {.state_size = sizeof(struct numbering),
                                          .prepare = prepare,
                                          .row = write_row,
                                          .forbids_gaps = true};
