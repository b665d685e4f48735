/* The source line and the caret line are measured with the same glyphs, so they always line up. */
#include "report/diagnostic.h"

#include "report/json.h"
#include "report/visible.h"

#include <stdio.h>
#include <string.h>

/* A longer line is cut to a window that starts a little before the caret. */
enum { WINDOW_COLUMNS = 120, COLUMNS_BEFORE_CARET = 50 };

/* The bytes of a line that are shown. */
struct window {
  const char *text;
  size_t start, end;
  bool cut_before, cut_after;
};

static struct glyph glyph_at(const struct window *window, size_t at) {
  if (window->text[at] == '\t') return (struct glyph){1, 4, "    "};
  return visible_glyph(window->text + at, window->end - at);
}

static size_t columns_between(const struct window *window, size_t from, size_t to) {
  size_t columns = 0;
  while (from < to && from < window->end) {
    struct glyph glyph = glyph_at(window, from);
    columns += glyph.width;
    from += glyph.consumed;
  }
  return columns;
}

static size_t skip_columns(const struct window *window, size_t at, size_t columns) {
  for (size_t passed = 0; passed < columns && at < window->end;) {
    struct glyph glyph = glyph_at(window, at);
    passed += glyph.width;
    at += glyph.consumed;
  }
  return at;
}

static struct window choose_window(struct span span, struct location location) {
  struct window window = {span.source->text, location.line_start, location.line_end, false, false};
  if (skip_columns(&window, window.start, WINDOW_COLUMNS) == window.end) return window;
  size_t before = columns_between(&window, window.start, span.start);
  window.cut_before = before > COLUMNS_BEFORE_CARET;
  if (window.cut_before)
    window.start = skip_columns(&window, window.start, before - COLUMNS_BEFORE_CARET);
  window.end = skip_columns(&window, window.start, WINDOW_COLUMNS);
  window.cut_after = window.end < location.line_end;
  return window;
}

static void write_margin(struct output *output, const char *number, int width) {
  output_style(output, STYLE_MARGIN);
  output_format(output, "  %*s | ", width, number);
  output_style(output, STYLE_PLAIN);
}

static void write_window(struct output *output, const struct window *window) {
  if (window->cut_before) output_string(output, "...");
  for (size_t at = window->start; at < window->end;) {
    struct glyph glyph = glyph_at(window, at);
    output_string(output, glyph.shown);
    at += glyph.consumed;
  }
  output_string(output, window->cut_after ? "...\n" : "\n");
}

void write_excerpt(struct output *output, enum style style, struct span span, const char *hint) {
  struct location location = span_locate(span);
  struct window window = choose_window(span, location);
  char number[24];
  int width = snprintf(number, sizeof number, "%zu", location.line);
  write_margin(output, number, width);
  write_window(output, &window);

  write_margin(output, "", width);
  size_t indent = columns_between(&window, window.start, span.start);
  size_t underlined = columns_between(&window, span.start, span.end);
  output_repeat(output, ' ', indent + (window.cut_before ? strlen("...") : 0));
  output_style(output, style);
  output_character(output, '^');
  output_repeat(output, '~', underlined ? underlined - 1 : 0);
  if (*hint) output_character(output, ' ');
  output_visible(output, hint);
  output_style(output, STYLE_PLAIN);
  output_character(output, '\n');
}

static void write_notes(struct output *output, const char *notes) {
  while (*notes) {
    size_t length = strcspn(notes, "\n");
    output_string(output, "  ");
    output_visible_bytes(output, notes, length);
    output_character(output, '\n');
    notes += length + (notes[length] == '\n');
  }
}

void report_diagnostic(struct output *output, enum severity severity,
                       const struct diagnostic *diagnostic) {
  const struct source *source = diagnostic->span.source;
  struct location location = source ? span_locate(diagnostic->span) : (struct location){0};
  enum style style = severity == SEVERITY_ERROR ? STYLE_ERROR : STYLE_WARNING;
  output_style(output, STYLE_STRONG);
  output_visible(output, source ? source->name : "gamec");
  if (source) output_format(output, ":%zu:%zu", location.line, location.column);
  output_string(output, ": ");
  output_styled(output, style, severity == SEVERITY_ERROR ? "error: " : "warning: ");
  output_style(output, STYLE_STRONG);
  output_visible(output, diagnostic->message);
  output_style(output, STYLE_PLAIN);
  output_character(output, '\n');
  if (source)
    write_excerpt(output, style, diagnostic->span, diagnostic->hint);
  else
    write_notes(output, diagnostic->hint);
  write_notes(output, diagnostic->notes);
  output_flush(output);
}

static void write_place(struct json *json, const struct source *source, uint32_t offset) {
  if (!source) {
    json_null(json);
    return;
  }
  struct location location = span_locate((struct span){source, offset, offset});
  json_open(json, '{');
  json_integer(json_key(json, "line"), (int64_t)location.line);
  json_integer(json_key(json, "column"), (int64_t)location.column);
  json_integer(json_key(json, "offset"), offset);
  json_close(json, '}');
}

void report_diagnostic_json(struct output *output, enum severity severity,
                            const struct diagnostic *diagnostic) {
  struct span span = diagnostic->span;
  struct json json = json_begin_result(output, "check");
  json_string(json_key(&json, "severity"), severity == SEVERITY_ERROR ? "error" : "warning");
  json_string(json_key(&json, "file"), span.source ? span.source->name : NULL);
  write_place(json_key(&json, "start"), span.source, span.start);
  write_place(json_key(&json, "end"), span.source, span.end);
  json_string(json_key(&json, "message"), diagnostic->message);
  json_string(json_key(&json, "hint"), *diagnostic->hint ? diagnostic->hint : NULL);
  json_open(json_key(&json, "notes"), '[');
  for (const char *note = diagnostic->notes, *end; (end = strchr(note, '\n')); note = end + 1)
    json_bytes(&json, note, (size_t)(end - note));
  json_close(&json, ']');
  json_end_result(&json);
  output_flush(output);
}
