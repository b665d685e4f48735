#include "report/matrix.h"

#include "base/order.h"
#include "report/visible.h"

#include <stdlib.h>
#include <string.h>

enum { UNITS = 10, MOST_COLUMNS = 20000, WIDEST_CELL = 20, WIDEST_CELL_IN_TENS = 8 };

/* The columns from `first` up to `end`, which fit across the terminal. */
struct band {
  size_t first, end;
};

bool matrix_suits(const struct heading *heading) {
  if (heading->count != heading->variable_count + 1) return false;
  return heading->variable_count == 2 ||
         (heading->variable_count == 1 && heading->columns[0].type->kind == TYPE_INT);
}

static bool in_tens(const struct page *page) { return page->sheet->heading.variable_count == 1; }

static int64_t line_key(const struct page *page, size_t row) {
  int64_t key = page_at(page, row, 0).key;
  return in_tens(page) ? key - key % UNITS : key;
}

static struct page_cell line_label(const struct page *page, size_t row) {
  return in_tens(page) ? page_integer(line_key(page, row)) : page_at(page, row, 0);
}

static inline int64_t column_key(const struct matrix *matrix, size_t row) {
  const struct page *page = matrix->page;
  if (in_tens(page)) return page_at(page, row, 0).key % UNITS;
  return page_at(page, row, 1).key ^ matrix->reversal;
}

static struct page_cell value_at(const struct page *page, size_t row) {
  return page_at(page, row, page->sheet->heading.variable_count);
}

bool matrix_same_line(const struct page *page, size_t row, size_t other) {
  return line_key(page, row) == line_key(page, other);
}

/* One past the last row of the line that starts at `row`. */
static size_t line_end(const struct matrix *matrix, size_t row) {
  size_t end = row + 1;
  while (end < matrix->page->row_count && matrix_same_line(matrix->page, row, end) &&
         column_key(matrix, end) > column_key(matrix, end - 1))
    end++;
  return end;
}

static int64_t find_reversal(const struct page *page) {
  if (in_tens(page)) return 0;
  for (size_t row = 1; row < page->row_count; row++)
    if (matrix_same_line(page, row - 1, row))
      return page_at(page, row, 1).key < page_at(page, row - 1, 1).key ? -1 : 0;
  return 0;
}

static void widen(struct matrix *matrix, size_t *width, size_t needed) {
  if (needed <= *width) return;
  *width = needed;
  matrix->header_current = false;
}

/* With two variables, `row` supplies the label. */
static void add_column(struct matrix *matrix, int64_t key, size_t row) {
  if (map_get(&matrix->seen, (uint64_t)key)) return;
  struct page_cell label = {.width = sizeof "+9" - 1};
  if (!in_tens(matrix->page)) label = page_at(matrix->page, row, 1);
  label.key = key;
  struct context *context = matrix->page->sheet->report->context;
  VECTOR_PUSH(context, matrix->columns, label);
  map_put(context, &matrix->seen, (uint64_t)label.key, 1);
  matrix->header_current = false;
  /* A label may also take the place of a cell's opening bracket. */
  widen(matrix, &matrix->cell_width, label.width - (label.width > 0));
}

static void forget_columns(struct matrix *matrix) {
  map_free(matrix->page->sheet->report->context, &matrix->seen);
  matrix->seen = (struct map){0};
  matrix->columns.count = 0;
}

/* Whether the one variable counts upwards, with few gaps. */
static bool counts_densely(const struct page *page) {
  for (size_t row = 1; row < page->row_count; row++)
    if (page_at(page, row, 0).key <= page_at(page, row - 1, 0).key) return false;
  int64_t first = page_at(page, 0, 0).key;
  uint64_t reach = (uint64_t)page_at(page, page->row_count - 1, 0).key - (uint64_t)first;
  return first >= 0 && reach < page->row_count + page->row_count / 3;
}

/* Finds the columns and the widths, and says whether they make a matrix worth reading. */
static bool measure(struct matrix *matrix) {
  const struct page *page = matrix->page;
  size_t line_count = 0;
  bool alone = page->row_count == 1 && !matrix->header_current;
  if (in_tens(page) && (alone || !counts_densely(page))) return false;
  for (size_t row = 0; row < page->row_count; line_count++) {
    widen(matrix, &matrix->label_width, line_label(page, row).width);
    for (size_t end = line_end(matrix, row); row < end; row++) {
      add_column(matrix, column_key(matrix, row), row);
      widen(matrix, &matrix->cell_width, value_at(page, row).width);
      if (matrix->columns.count > MOST_COLUMNS) return false;
    }
  }
  if (!in_tens(page))
    return matrix->cell_width <= WIDEST_CELL &&
           line_count * matrix->columns.count <= 4 * page->row_count;
  for (int units = 0; units < UNITS && line_count > 1; units++) add_column(matrix, units, 0);
  return matrix->cell_width <= WIDEST_CELL_IN_TENS;
}

static size_t corner_width(const struct page *page) {
  const struct column *columns = page->sheet->heading.columns;
  size_t width = visible_width(columns[0].name, strlen(columns[0].name));
  return in_tens(page) ? width
                       : width + 1 + visible_width(columns[1].name, strlen(columns[1].name));
}

static void write_header(const struct matrix *matrix, struct band band) {
  const struct page *page = matrix->page;
  const struct column *columns = page->sheet->heading.columns;
  struct output *output = page->sheet->report->output;
  output_style(output, STYLE_MARGIN);
  output_repeat(output, ' ', matrix->label_width - corner_width(page));
  output_visible(output, columns[0].name);
  if (!in_tens(page)) {
    output_character(output, '\\');
    output_visible(output, columns[1].name);
  }
  output_string(output, " |");
  for (size_t column = band.first; column < band.end; column++) {
    struct page_cell label = matrix->columns.items[column];
    label.key ^= matrix->reversal;
    output_repeat(output, ' ', matrix->cell_width + 2 - label.width);
    if (in_tens(page)) output_character(output, '+');
    page_write(page, label);
  }
  output_character(output, '\n');
  output_repeat(output, '-', matrix->label_width + 1);
  output_character(output, '+');
  output_repeat(output, '-', (band.end - band.first) * (matrix->cell_width + 2) + 1);
  output_style(output, STYLE_PLAIN);
  output_character(output, '\n');
}

static void write_line(const struct matrix *matrix, struct band band, size_t row, size_t end) {
  const struct page *page = matrix->page;
  const struct page_cell *columns = matrix->columns.items;
  while (row < end && column_key(matrix, row) < columns[band.first].key) row++;
  while (row < end && column_key(matrix, end - 1) > columns[band.end - 1].key) end--;
  if (row == end) return;
  struct output *output = page->sheet->report->output;
  struct page_cell label = line_label(page, row);
  output_style(output, STYLE_MARGIN);
  output_repeat(output, ' ', matrix->label_width - label.width);
  page_write(page, label);
  output_string(output, " | ");
  output_style(output, STYLE_PLAIN);
  for (size_t column = band.first; row < end; column++) {
    if (column_key(matrix, row) != columns[column].key) {
      output_repeat(output, ' ', matrix->cell_width + 2);
      continue;
    }
    page_write_marked(page, value_at(page, row), matrix->cell_width, row + 1 == end);
    row++;
  }
  output_character(output, '\n');
}

static void write_band(const struct matrix *matrix, struct band band) {
  if (!matrix->header_current) write_header(matrix, band);
  for (size_t row = 0; row < matrix->page->row_count;) {
    size_t end = line_end(matrix, row);
    write_line(matrix, band, row, end);
    row = end;
  }
}

static size_t columns_in_band(const struct matrix *matrix) {
  size_t width = matrix->page->sheet->report->output->width;
  size_t margin = matrix->label_width + strlen(" | ");
  size_t fitting = width > margin ? (width - margin) / (matrix->cell_width + 2) : 0;
  if (in_tens(matrix->page) || fitting > matrix->columns.count) return matrix->columns.count;
  return fitting ? fitting : 1;
}

static int compare_keys(const void *left, const void *right) {
  int64_t first = ((const struct page_cell *)left)->key;
  int64_t second = ((const struct page_cell *)right)->key;
  return THREE_WAY(first, second);
}

bool matrix_lay_out(struct matrix *matrix, const struct page *page) {
  matrix->page = page;
  int64_t reversal = find_reversal(page);
  /* The numbers of texts mean nothing from one page to the next. */
  bool textual = !in_tens(page) && page_column_is_text(page, 1);
  if (textual || reversal != matrix->reversal) forget_columns(matrix);
  matrix->reversal = reversal;
  bool had_columns = matrix->columns.count;
  if (measure(matrix)) return true;
  forget_columns(matrix);
  /* It may be only the columns of earlier pages that left it sparse. */
  return had_columns && matrix_lay_out(matrix, page);
}

void matrix_write(struct matrix *matrix) {
  const struct page *page = matrix->page;
  widen(matrix, &matrix->label_width, corner_width(page));
  size_t count = matrix->columns.count;
  qsort(matrix->columns.items, count, sizeof *matrix->columns.items, compare_keys);
  size_t step = columns_in_band(matrix);
  if (step < count) matrix->header_current = false;
  for (size_t first = 0; first < count; first += step) {
    if (first) output_character(page->sheet->report->output, '\n');
    write_band(matrix, (struct band){first, first + step < count ? first + step : count});
  }
  matrix->header_current = step == count;
}

void matrix_free(struct context *context, struct matrix *matrix) {
  map_free(context, &matrix->seen);
  VECTOR_FREE(context, matrix->columns);
}
