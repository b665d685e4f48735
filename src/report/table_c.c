/* A table as an array for C or C++. If its variables count through a box, they are the array's
   indexes; otherwise each row is a struct. An array is written whole or not at all. */
#include "report/page.h"

#include <inttypes.h>
#include <string.h>

enum { VALUES_IN_LINE = 20, MOST_DIMENSIONS = 8 };

struct box {
  size_t dimensions;
  size_t extents[MOST_DIMENSIONS];
};

/* Whether each variable counts up by 1, the last fastest, through the same range each time. */
static bool find_box(const struct page *page, struct box *box) {
  const struct heading *heading = &page->sheet->heading;
  box->dimensions = heading->variable_count;
  if (!box->dimensions || box->dimensions > MOST_DIMENSIONS) return false;
  if (heading->count != box->dimensions + 1) return false;
  size_t stride = 1;
  for (size_t at = box->dimensions; at--;) {
    if (page_column_is_text(page, at)) return false;
    uint64_t first = (uint64_t)page_at(page, 0, at).key;
    uint64_t extent = (uint64_t)page_at(page, page->row_count - 1, at).key - first + 1;
    if (!extent || extent > page->row_count / stride) return false;
    for (size_t row = 0; row < page->row_count; row++)
      if ((uint64_t)page_at(page, row, at).key - first != row / stride % extent) return false;
    box->extents[at] = extent;
    stride *= extent;
  }
  return stride == page->row_count;
}

static enum type_kind kind_of(const struct page *page, size_t column) {
  return page->sheet->heading.columns[column].type->kind;
}

static const char *c_type(const struct page *page, size_t column) {
  if (kind_of(page, column) > TYPE_BOOL) return "const char *";
  for (size_t row = 0; row < page->row_count; row++) {
    int64_t number = page_at(page, row, column).key;
    if (number < -INT32_MAX || number > INT32_MAX) return "long long ";
  }
  return "int ";
}

/* Octal escapes never run into the next character, and "\?" starts no trigraph. */
static void write_string(struct output *output, const char *bytes, size_t length) {
  output_character(output, '"');
  for (size_t at = 0; at < length; at++) {
    unsigned char byte = (unsigned char)bytes[at];
    if (byte < ' ' || byte > '~')
      output_format(output, "\\%03o", byte);
    else
      output_format(output, strchr("\"\\?", byte) ? "\\%c" : "%c", byte);
  }
  output_character(output, '"');
}

static void write_value(const struct page *page, size_t row, size_t column) {
  struct output *output = page->sheet->report->output;
  struct page_cell cell = page_at(page, row, column);
  size_t length = 0;
  const char *text = cell.is_text ? page_text(page, cell, &length) : "";
  if (kind_of(page, column) > TYPE_BOOL)
    write_string(output, text, length);
  else if (kind_of(page, column) == TYPE_BOOL)
    output_integer(output, text[0] == 't');
  else if (cell.is_text)
    output_string(output, "-1 /* no nimber */");
  else if (cell.key == INT64_MIN)
    output_format(output, "%" PRId64 " - 1", cell.key + 1);
  else
    output_integer(output, cell.key);
}

/* A blank parts any two characters that could open or close a comment, or make a trigraph. */
static void write_in_comment(struct output *output, const char *string) {
  for (const char *at = string; *at; at++) {
    output_character(output, (unsigned char)*at < ' ' ? ' ' : *at);
    if (!strncmp(at, "*/", 2) || !strncmp(at, "/*", 2) || !strncmp(at, "??", 2))
      output_character(output, ' ');
  }
}

static void write_name(const struct report *report) {
  output_string(report->output, "table");
  if (*report->table_count > 1) output_format(report->output, "%zu", *report->table_count);
}

static void describe_box(const struct page *page, const struct box *box) {
  struct output *output = page->sheet->report->output;
  const struct column *columns = page->sheet->heading.columns;
  output_string(output, "/* ");
  write_name(page->sheet->report);
  for (size_t at = 0; at < box->dimensions; at++) {
    int64_t first = page_at(page, 0, at).key;
    output_character(output, '[');
    write_in_comment(output, columns[at].name);
    if (first > 0) output_format(output, " - %" PRId64, first);
    if (first < 0) output_format(output, " + %" PRIu64, -(uint64_t)first);
    output_character(output, ']');
  }
  output_string(output, " is ");
  write_in_comment(output, columns[box->dimensions].name);
  output_string(output, " */\n");
}

/* How many of the inner arrays start at the row. */
static size_t arrays_starting(const struct box *box, size_t row) {
  size_t count = 0;
  for (size_t at = box->dimensions - 1; at > 0 && row % box->extents[at] == 0; at--, count++)
    row /= box->extents[at];
  return count;
}

static void write_box(const struct page *page, const struct box *box) {
  struct output *output = page->sheet->report->output;
  describe_box(page, box);
  bool strings = kind_of(page, box->dimensions) > TYPE_BOOL;
  output_format(output, strings ? "%sconst " : "const %s", c_type(page, box->dimensions));
  write_name(page->sheet->report);
  for (size_t at = 0; at < box->dimensions; at++) output_format(output, "[%zu]", box->extents[at]);
  output_string(output, " = {");
  for (size_t row = 0; row < page->row_count; row++) {
    bool starts_line = row % box->extents[box->dimensions - 1] % VALUES_IN_LINE == 0;
    output_string(output, starts_line ? "\n  " : " ");
    output_repeat(output, '{', arrays_starting(box, row));
    write_value(page, row, box->dimensions);
    output_repeat(output, '}', arrays_starting(box, row + 1));
    output_character(output, ',');
  }
  output_string(output, "\n};\n");
}

static void write_structs(const struct page *page) {
  struct output *output = page->sheet->report->output;
  const struct heading *heading = &page->sheet->heading;
  output_string(output, "const struct ");
  write_name(page->sheet->report);
  output_string(output, "_row {\n");
  for (size_t at = 0; at < heading->count; at++) {
    output_format(output, "  %scolumn%zu; /* ", c_type(page, at), at);
    write_in_comment(output, heading->columns[at].name);
    output_string(output, " */\n");
  }
  output_string(output, "} ");
  write_name(page->sheet->report);
  output_format(output, "[%zu] = {\n", page->row_count);
  for (size_t row = 0; row < page->row_count; row++) {
    for (size_t at = 0; at < heading->count; at++) {
      output_string(output, at ? ", " : "  {");
      write_value(page, row, at);
    }
    output_string(output, "},\n");
  }
  output_string(output, "};\n");
}

static void prepare(struct sheet *sheet) { ((struct page *)sheet->state)->sheet = sheet; }

static void keep_row(struct sheet *sheet, const struct cell *cells) {
  page_add(sheet->state, cells);
}

static void end(struct sheet *sheet, bool complete) {
  const struct page *page = sheet->state;
  struct box box;
  if (!complete) return;
  if (!page->row_count)
    fail(sheet->report->context, sheet->query->span,
         "the table has no rows, and a C array cannot be empty");
  if (find_box(page, &box))
    write_box(page, &box);
  else
    write_structs(page);
}

static void release(struct sheet *sheet) { page_free(sheet->state); }

const struct table_writer c_writer = {.state_size = sizeof(struct page),
                                      .prepare = prepare,
                                      .row = keep_row,
                                      .end = end,
                                      .release = release};
