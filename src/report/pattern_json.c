#include "report/pattern.h"

#include "report/json.h"

enum { LISTED_PERIOD_LIMIT = 4096 };

static void write_value(struct json *json, enum value_form form, int64_t number) {
  char buffer[VALUE_TEXT_SIZE];
  if (form == FORM_BOOLEAN)
    json_bool(json, number);
  else if (form == FORM_OUTCOME)
    json_string(json, pattern_value_text(form, number, buffer));
  else
    json_integer(json, number);
}

static void write_periodicity(struct json *json, struct periodicity periodicity) {
  const char *const keys[] = {"preperiod", "period", "saltus"};
  const int64_t figures[] = {periodicity.preperiod, periodicity.period, periodicity.saltus};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (periodicity.period)
      json_integer(json_key(json, keys[i]), figures[i]);
    else
      json_null(json_key(json, keys[i]));
}

static void write_cycle(struct json *json, const struct claim *claim) {
  const struct cycle *cycle = claim->cycle;
  json_open(json_key(json, "exceptions"), '[');
  for (size_t i = 0; i < claim->exceptions->count; i++) {
    int64_t n = claim->exceptions->places[i];
    json_open(json, '[');
    json_integer(json, n);
    write_value(json, claim->form, cycle->at(cycle->source, n));
    json_close(json, ']');
  }
  json_close(json, ']');
  json_bool(json_key(json, "more_exceptions"), !claim->exceptions->complete);
  if (cycle->period > LISTED_PERIOD_LIMIT || cycle->preperiod > INT64_MAX - cycle->period) return;
  json_open(json_key(json, "period_values"), '[');
  for (int64_t i = 0; i < cycle->period; i++)
    write_value(json, claim->form, cycle->at(cycle->source, cycle->preperiod + i));
  json_close(json, ']');
}

static void write_claim(struct json *json, const struct claim *claim) {
  static const char *const statuses[] = {[CERTAINTY_NONE] = "none",
                                         [CERTAINTY_CONJECTURE] = "conjecture",
                                         [CERTAINTY_PROVED] = "proved"};
  json_string(json_key(json, "status"), statuses[claim->certainty]);
  write_periodicity(json, claim->periodicity);
  json_string(json_key(json, "formula"), claim->formula.text);
  json_string(json_key(json, "reason"), claim->reason);
  json_string(json_key(json, "c"), claim->formula.c);
  json_string(json_key(json, "c_helpers"), claim->formula.c_helpers);
  json_string(json_key(json, "assert"), claim->assertion);
  if (claim->overflowing) json_string(json_key(json, "overflowing"), claim->overflowing);
  if (claim->cycle) write_cycle(json, claim);
}

static void write_place(struct json *json, const struct pattern *pattern, const struct row *row) {
  json_open(json, '[');
  for (size_t i = 0; i < pattern->setting.variable_count; i++)
    json_integer(json, row->variables[i]);
  json_close(json, ']');
}

static void write_summary(struct json *json, const struct pattern *pattern) {
  const struct summary *summary = pattern->summary;
  if (summary->shows_losing) {
    json_open(json_key(json, "losing"), '[');
    for (size_t i = 0; i < summary->losing_count && i < LISTED_LOSING_LIMIT; i++)
      write_place(json, pattern, &summary->losing[i]);
    json_close(json, ']');
    json_integer(json_key(json, "losing_count"), (int64_t)summary->losing_count);
  }
  if (pattern->values.form == FORM_INTEGER) {
    json_integer(json_key(json, "largest"), summary->largest.value);
    write_place(json_key(json, "largest_at"), pattern, &summary->largest);
  }
  json_open(json_key(json, "commonest"), '[');
  for (size_t i = 0; i < summary->commonest_count; i++) {
    json_open(json, '[');
    write_value(json, pattern->values.form, summary->commonest[i].value);
    json_integer(json, (int64_t)summary->commonest[i].count);
    json_close(json, ']');
  }
  json_close(json, ']');
}

void write_pattern_json(struct output *output, const struct pattern *pattern) {
  struct json json = json_begin_result(output, "pattern");
  write_claim(&json, &pattern->values);
  json_open(json_key(&json, "variables"), '[');
  for (size_t i = 0; i < pattern->setting.variable_count; i++)
    json_string(&json, pattern->setting.names[i]);
  json_close(&json, ']');
  if (pattern->values.certainty != CERTAINTY_PROVED)
    json_integer(json_key(&json, "row_count"), (int64_t)pattern->row_count);
  if (pattern->summary) write_summary(&json, pattern);
  json_key(&json, "wins");
  if (pattern->winners.certainty == CERTAINTY_NONE) {
    json_null(&json);
  } else {
    json_open(&json, '{');
    write_claim(&json, &pattern->winners);
    json_close(&json, '}');
  }
  json_end_result(&json);
}
