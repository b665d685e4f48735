/* A page with one value column, laid out in two dimensions. With two variables, the first picks
   the line and the second the column; with one, its tens pick the line and its units the column.
   A matrix is empty when zeroed, and is used again for each page of a table. */
#ifndef GAMEC_REPORT_MATRIX_H
#define GAMEC_REPORT_MATRIX_H

#include "base/map.h"
#include "report/page.h"

struct matrix {
  const struct page *page;
  int64_t reversal; /* -1 if the columns run downwards, else 0: XOR makes their keys ascend */
  VECTOR(struct page_cell) columns; /* in order, and with `reversal` applied */
  struct map seen;
  size_t label_width, cell_width; /* these only grow */
  bool header_current;            /* the header last written still describes the columns */
};

/* Whether the table has the columns for a matrix. */
bool matrix_suits(const struct heading *heading);

/* Whether two rows of such a table have the same label on the left. */
bool matrix_same_line(const struct page *page, size_t row, size_t other);

/* Lays out a page that has rows. False if its cells are too wide or too sparse to read so. */
bool matrix_lay_out(struct matrix *matrix, const struct page *page);
void matrix_write(struct matrix *matrix);

void matrix_free(struct context *context, struct matrix *matrix);

#endif
