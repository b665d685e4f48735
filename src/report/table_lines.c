/* The formats that give each row a line as it comes: CSV and Markdown. */
#include "report/table.h"
#include "report/visible.h"

#include <string.h>

/* How a format sets text and integers on a line. */
struct dialect {
  const char *opening, *separator, *closing;
  void (*write_text)(struct output *output, const char *bytes, size_t length);
};

static void write_names(struct sheet *sheet, const struct dialect *dialect) {
  struct output *output = sheet->report->output;
  for (size_t at = 0; at < sheet->heading.count; at++) {
    const char *name = sheet->heading.columns[at].name;
    output_string(output, at ? dialect->separator : dialect->opening);
    dialect->write_text(output, name, strlen(name));
  }
  output_string(output, dialect->closing);
  output_end_line(output);
}

static void write_cells(struct sheet *sheet, const struct dialect *dialect,
                        const struct cell *cells) {
  struct output *output = sheet->report->output;
  for (size_t at = 0; at < sheet->heading.count; at++) {
    output_string(output, at ? dialect->separator : dialect->opening);
    if (sheet->heading.columns[at].type->kind == TYPE_INT && !cells[at].infinite) {
      output_integer(output, cells[at].value);
    } else {
      const struct text *text = sheet_describe(sheet, at, cells[at]);
      dialect->write_text(output, text_string(text), text->length);
    }
  }
  output_string(output, dialect->closing);
  output_end_line(output);
}

static bool is_among(char character, const char *set) {
  return character && strchr(set, character);
}

/* A spreadsheet would run it, whether or not it is quoted. */
static bool looks_like_formula(const char *bytes, size_t length) {
  size_t at = 0;
  while (at < length && is_among(bytes[at], " \t\r\n")) at++;
  return at < length && is_among(bytes[at], "=+-@");
}

/* RFC 4180. Some spreadsheets also split at semicolons and tabs. */
static void write_csv_text(struct output *output, const char *bytes, size_t length) {
  bool quoted = !length || bytes[0] == ' ' || bytes[length - 1] == ' ';
  for (size_t at = 0; at < length; at++) quoted |= is_among(bytes[at], ",;\"\t\r\n");
  if (quoted) output_character(output, '"');
  if (looks_like_formula(bytes, length)) output_character(output, '\'');
  for (size_t at = 0; at < length; at++) {
    if (bytes[at] == '"') output_character(output, '"');
    output_character(output, bytes[at]);
  }
  if (quoted) output_character(output, '"');
}

static const struct dialect csv = {"", ",", "", write_csv_text};

static void csv_begin(struct sheet *sheet) { write_names(sheet, &csv); }

static void csv_row(struct sheet *sheet, const struct cell *cells) {
  write_cells(sheet, &csv, cells);
}

const struct table_writer csv_writer = {.begin = csv_begin, .row = csv_row};

static const char *markdown_entity(char character) {
  switch (character) {
  case '<': return "&lt;";
  case '>': return "&gt;";
  case '&': return "&amp;";
  case '\n': return "<br>";
  default: return NULL;
  }
}

static void write_markdown_text(struct output *output, const char *bytes, size_t length) {
  for (size_t at = 0; at < length;) {
    struct glyph glyph = visible_glyph(bytes + at, length - at);
    const char *entity = markdown_entity(bytes[at]);
    if (is_among(bytes[at], "\\|*_`[]~$")) output_character(output, '\\');
    output_string(output, entity ? entity : glyph.shown);
    at += glyph.consumed;
  }
}

static const struct dialect markdown = {"| ", " | ", " |", write_markdown_text};

static void markdown_begin(struct sheet *sheet) {
  struct output *output = sheet->report->output;
  write_names(sheet, &markdown);
  for (size_t at = 0; at < sheet->heading.count; at++)
    output_string(output, sheet->heading.columns[at].type->kind == TYPE_INT ? "| ---: " : "| --- ");
  output_character(output, '|');
  output_end_line(output);
}

static void markdown_row(struct sheet *sheet, const struct cell *cells) {
  write_cells(sheet, &markdown, cells);
}

const struct table_writer markdown_writer = {.begin = markdown_begin, .row = markdown_row};
