/* Tables, in each format. Rows are written as they come, unless a format needs more of them. */
#ifndef GAMEC_REPORT_TABLE_H
#define GAMEC_REPORT_TABLE_H

#include "query/numbering.h"
#include "query/rows.h"
#include "report/report.h"

/* A table that is being written. */
struct sheet {
  struct report *report;
  const struct query *query;
  struct heading heading;
  void *state; /* the writer's own: `state_size` bytes, zeroed at first */
  const struct table_writer *writer;
  struct arena arena;
  bool begun;
};

/* It may refuse the table, and writes nothing. The sheet needs freeing even if this fails. */
void sheet_open(struct sheet *sheet, struct report *report, const struct query *query);

/* These two take a `struct sheet *`, and so serve as a `row_visitor` and as a cleanup. */
bool sheet_add_row(void *sheet, const struct cell *cells);
void sheet_free(void *sheet);

void sheet_finish(struct sheet *sheet);

/* After a failure, whose diagnostic it keeps: ends the rows so far as a table that is valid. */
void sheet_abandon(struct sheet *sheet);

/* For a format that `forbids_gaps`. */
_Noreturn void sheet_fail_gap(const struct sheet *sheet, struct gap gap);

/* A format. Every function but `row` may be NULL. */
struct table_writer {
  size_t state_size;
  bool forbids_gaps; /* rows before one would pass for a whole sequence */
  /* Comes before any row is computed, and may refuse the table. It writes nothing. */
  void (*prepare)(struct sheet *sheet);
  /* Comes with the first row, or with the end of a complete table that has none. */
  void (*begin)(struct sheet *sheet);
  void (*row)(struct sheet *sheet, const struct cell *cells);
  /* Comes only after `begin`. */
  void (*end)(struct sheet *sheet, bool complete);
  void (*release)(struct sheet *sheet);
};

extern const struct table_writer text_writer, json_writer, csv_writer, markdown_writer,
    bfile_writer, c_writer;

/* The cell as `print` shows it, in the report's scratch text. */
const struct text *sheet_describe(struct sheet *sheet, size_t column, struct cell cell);

#endif
