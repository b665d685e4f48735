/* Tables for reading. Rows are laid out a page at a time, so that memory stays bounded; a header
   is written again only where the columns change. */
#include "report/matrix.h"
#include "report/visible.h"

#include <string.h>

/* A page is full at these sizes, and may grow to twice them to finish a line of a matrix. */
enum { PAGE_CELLS = 1 << 17, PAGE_TEXT_BYTES = 1 << 22 };

/* One long cell must not push all the others of its column out of sight. */
enum { WIDEST_PADDING = 60 };

struct text_table {
  struct page page;
  struct matrix matrix;
  size_t *widths; /* of the list's columns; they only grow */
  bool list_header_current, titled, any_losing;
};

static size_t name_width(const struct column *column) {
  return visible_width(column->name, strlen(column->name));
}

static bool leans_left(const struct column *column) {
  return !type_is_scalar(column->type) && column->losing == LOSING_NEVER;
}

static void widen(struct text_table *table, size_t column, size_t needed) {
  if (needed > WIDEST_PADDING) needed = WIDEST_PADDING;
  if (needed <= table->widths[column]) return;
  table->widths[column] = needed;
  table->list_header_current = false;
}

static size_t padding(const struct text_table *table, size_t column, size_t width) {
  return table->widths[column] > width ? table->widths[column] - width : 0;
}

static void write_divider(const struct sheet *sheet, size_t column) {
  if (!column || column != sheet->heading.variable_count) return;
  output_styled(sheet->report->output, STYLE_MARGIN, "|");
}

static void write_list_header(struct sheet *sheet) {
  struct text_table *table = sheet->state;
  struct output *output = sheet->report->output;
  for (size_t at = 0; at < sheet->heading.count; at++) {
    const struct column *column = &sheet->heading.columns[at];
    size_t blanks = padding(table, at, name_width(column));
    write_divider(sheet, at);
    output_repeat(output, ' ', 1 + (leans_left(column) ? 0 : blanks));
    output_style(output, STYLE_STRONG);
    output_visible(output, column->name);
    output_style(output, STYLE_PLAIN);
    if (at + 1 < sheet->heading.count)
      output_repeat(output, ' ', 1 + (leans_left(column) ? blanks : 0));
  }
  output_character(output, '\n');
  table->list_header_current = true;
}

static void write_list_row(struct sheet *sheet, size_t row) {
  struct text_table *table = sheet->state;
  for (size_t at = 0; at < sheet->heading.count; at++) {
    struct page_cell cell = page_at(&table->page, row, at);
    size_t blanks = padding(table, at, cell.width);
    bool left = leans_left(&sheet->heading.columns[at]);
    bool last = at + 1 == sheet->heading.count;
    write_divider(sheet, at);
    page_write_marked(&table->page, cell, cell.width + (left ? 0 : blanks), last);
    if (left && !last) output_repeat(sheet->report->output, ' ', blanks);
  }
  output_character(sheet->report->output, '\n');
}

static void write_list(struct sheet *sheet) {
  struct text_table *table = sheet->state;
  for (size_t at = 0; at < sheet->heading.count; at++) {
    widen(table, at, name_width(&sheet->heading.columns[at]));
    for (size_t row = 0; row < table->page.row_count; row++)
      widen(table, at, page_at(&table->page, row, at).width);
  }
  if (!table->list_header_current) write_list_header(sheet);
  for (size_t row = 0; row < table->page.row_count; row++) write_list_row(sheet, row);
  table->matrix.header_current = false;
}

static bool write_matrix(struct sheet *sheet) {
  struct text_table *table = sheet->state;
  if (!table->page.row_count || !matrix_suits(&sheet->heading)) return false;
  if (!matrix_lay_out(&table->matrix, &table->page)) return false;
  if (!table->titled) {
    struct output *output = sheet->report->output;
    output_style(output, STYLE_STRONG);
    output_visible(output, sheet->heading.columns[sheet->heading.variable_count].name);
    output_style(output, STYLE_PLAIN);
    output_character(output, '\n');
  }
  table->titled = true;
  table->list_header_current = false;
  matrix_write(&table->matrix);
  return true;
}

static void write_page(struct sheet *sheet) {
  struct text_table *table = sheet->state;
  struct page *page = &table->page;
  for (size_t at = 0; at < page->row_count * sheet->heading.count; at++)
    table->any_losing |= page->cells.items[at].losing;
  if (!write_matrix(sheet)) write_list(sheet);
  page_clear(page);
  output_flush(sheet->report->output);
}

static bool page_exceeds(const struct page *page, size_t times) {
  return page->cells.count > times * PAGE_CELLS ||
         page->texts.bytes.count > times * PAGE_TEXT_BYTES;
}

/* Whether the row just added should rather start the next page. */
static bool page_overflows(const struct sheet *sheet, const struct page *page) {
  if (page->row_count < 2 || !page_exceeds(page, 1)) return false;
  return page_exceeds(page, 2) || !matrix_suits(&sheet->heading) ||
         !matrix_same_line(page, page->row_count - 2, page->row_count - 1);
}

static void text_prepare(struct sheet *sheet) {
  struct text_table *table = sheet->state;
  table->page.sheet = sheet;
  table->widths = memory_allocate(sheet->report->context, sheet->heading.count, sizeof(size_t));
}

static void text_row(struct sheet *sheet, const struct cell *cells) {
  struct page *page = &((struct text_table *)sheet->state)->page;
  page_add(page, cells);
  if (!page_overflows(sheet, page)) return;
  page->row_count--;
  write_page(sheet);
  page_add(page, cells);
}

static void text_end(struct sheet *sheet, bool complete) {
  struct text_table *table = sheet->state;
  if (complete || table->page.row_count) write_page(sheet);
  if (!table->any_losing) return;
  output_styled(sheet->report->output, STYLE_FAINT, "[ ] marks a loss for the player to move");
  output_end_line(sheet->report->output);
}

static void text_release(struct sheet *sheet) {
  struct text_table *table = sheet->state;
  page_free(&table->page);
  matrix_free(sheet->report->context, &table->matrix);
  memory_free(sheet->report->context, table->widths);
}

const struct table_writer text_writer = {.state_size = sizeof(struct text_table),
                                         .prepare = text_prepare,
                                         .row = text_row,
                                         .end = text_end,
                                         .release = text_release};
