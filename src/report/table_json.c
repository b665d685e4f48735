/* A table as one JSON object, whose rows are written as they come. */
#include "report/json_value.h"
#include "report/table.h"

static void write_names(struct json *json, const struct column *columns, size_t count) {
  json_open(json, '[');
  for (size_t at = 0; at < count; at++) json_string(json, columns[at].name);
  json_close(json, ']');
}

static void begin(struct sheet *sheet) {
  const struct heading *heading = &sheet->heading;
  struct json *json = sheet->state;
  *json = json_begin_result(sheet->report->output, "table");
  write_names(json_key(json, "variables"), heading->columns, heading->variable_count);
  write_names(json_key(json, "columns"), heading->columns + heading->variable_count,
              heading->count - heading->variable_count);
  json_open(json_key(json, "rows"), '[');
}

static void row(struct sheet *sheet, const struct cell *cells) {
  struct json *json = sheet->state;
  json_open(json, '[');
  for (size_t at = 0; at < sheet->heading.count; at++) {
    if (cells[at].infinite)
      json_null(json);
    else
      json_value(json, &sheet->report->scratch, sheet->heading.columns[at].type, cells[at].value);
  }
  json_close(json, ']');
}

static void end(struct sheet *sheet, bool complete) {
  struct json *json = sheet->state;
  while (json->depth > 1) json_close(json, ']');
  if (!complete) json_bool(json_key(json, "incomplete"), true);
  json_end_result(json);
}

const struct table_writer json_writer = {
    .state_size = sizeof(struct json), .begin = begin, .row = row, .end = end};
