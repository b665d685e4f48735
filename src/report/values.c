#include "report/values.h"

#include "report/json_value.h"
#include "value/print.h"

static void write_text(struct report *report, const struct query *query, const value *values) {
  struct text *line = &report->scratch;
  text_truncate(line, 0);
  for (size_t at = 0; at < query->count; at++) {
    if (at) text_append(line, " ");
    value_print(line, query->exprs[at]->type, values[at]);
  }
  output_bytes(report->output, text_string(line), line->length);
  output_end_line(report->output);
}

static void write_json(struct report *report, const struct query *query, const value *values) {
  struct json json = json_begin_result(report->output, "print");
  json_open(json_key(&json, "values"), '[');
  for (size_t at = 0; at < query->count; at++)
    json_value(&json, &report->scratch, query->exprs[at]->type, values[at]);
  json_close(&json, ']');
  json_end_result(&json);
}

void report_values(struct report *report, const struct query *query, const value *values) {
  (report->json ? write_json : write_text)(report, query, values);
}

static void write_named_value(struct json *json, struct text *scratch, const char *key,
                              struct named_value named) {
  json_key(json, key);
  if (named.name)
    json_value(json, scratch, named.type, named.value);
  else
    json_null(json);
}

void report_assertion(struct report *report, const struct assertion *assertion) {
  if (!report->json) return;
  struct json json = json_begin_result(report->output, "assert");
  json_bool(json_key(&json, "holds"), assertion->holds);
  json_integer(json_key(&json, "cases"), (int64_t)assertion->cases);
  json_key(&json, "counterexample");
  if (assertion->holds) {
    json_null(&json);
  } else {
    json_open(&json, '{');
    for (size_t at = 0; at < assertion->variable_count; at++)
      write_named_value(&json, &report->scratch, assertion->variables[at].name,
                        assertion->variables[at]);
    json_close(&json, '}');
  }
  write_named_value(&json, &report->scratch, "left", assertion->left);
  write_named_value(&json, &report->scratch, "right", assertion->right);
  json_end_result(&json);
}
