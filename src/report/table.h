/* Tables, in each format. Rows are written as they come, unless a format needs more of them. */
#ifndef GAMEC_REPORT_TABLE_H
#define GAMEC_REPORT_TABLE_H

#include "query/rows.h"
#include "report/report.h"

/* If the query fails, the rows before the failure are written, in a table that is still valid. */
void report_table(struct report *report, struct engine *engine, const struct query *query);

/* A table that is being written. */
struct sheet {
  struct report *report;
  struct engine *engine;
  const struct query *query;
  struct heading heading;
  void *state; /* the writer's own: `state_size` bytes, zeroed at first */
};

/* A format. Every function but `row` may be NULL. */
struct table_writer {
  size_t state_size;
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
