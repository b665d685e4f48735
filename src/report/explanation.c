#include "report/explanation.h"

#include "base/text.h"
#include "report/diagnostic.h"
#include "report/json_value.h"
#include "report/lesson.h"
#include "report/solution.h"
#include "report/visible.h"

#include <inttypes.h>
#include <string.h>

static void write_heading(struct output *output, const char *prefix, const char *name) {
  output_character(output, '\n');
  output_style(output, STYLE_STRONG);
  output_string(output, prefix);
  output_visible(output, name);
  output_style(output, STYLE_PLAIN);
  output_character(output, '\n');
}

static void write_field(struct output *output, const char *name, const char *text) {
  output_format(output, "  %s: ", name);
  output_visible(output, text);
  output_character(output, '\n');
}

static void write_game(struct output *output, const struct explained_game *game) {
  const struct verdict *verdict = &game->verdict;
  write_heading(output, "game ", game->name);
  if (verdict->family) write_field(output, "family", verdict->family);
  write_field(output, "method", verdict->method);
  if (verdict->theorem) write_field(output, "theorem", verdict->theorem);
  if (verdict->period) write_field(output, "period", verdict->period);
  for (size_t at = 0; at < verdict->refusal_count; at++) {
    const struct refusal *refusal = &verdict->refusals[at];
    output_format(output, "  not in the family \"%s\": ", refusal->family);
    output_visible(output, refusal->reason);
    output_character(output, '\n');
    if (refusal->span.source) write_excerpt(output, STYLE_WARNING, refusal->span, "");
  }
}

static void write_effect(struct output *output, const struct rule_count *count,
                         const char *position) {
  const char *bound = count->exact ? "" : "at least ";
  if (!count->reached) {
    output_string(output, "is not reached");
  } else if (count->rule->kind == RULE_MOVE) {
    output_format(output, "gives %s%" PRIu64 " move%s", bound, count->given, plural(count->given));
    if (count->dropped)
      output_format(output, ", and drops %s%" PRIu64 " outside the states", bound, count->dropped);
  } else if (count->reduction && !strcmp(count->reduction, position)) {
    output_string(output, "leaves it as it is, to be searched");
  } else if (count->reduction) {
    output_string(output, "reduces it to ");
    output_visible(output, count->reduction);
  } else if (count->applies && count->rule->stops_all) {
    output_string(output, "applies: the whole game is over");
  } else {
    output_string(output,
                  count->applies ? "applies: the rules below give no moves" : "does not apply");
  }
}

static void write_component(struct output *output, const struct explanation *explanation,
                            const struct explained_component *component) {
  write_heading(output, "", component->position);
  for (size_t at = 0; at < component->census.count; at++) {
    const struct rule_count *count = &component->census.rules[at];
    output_string(output, "  ");
    output_visible(output, count->rule->span.source->name);
    output_format(output, ":%zu: ", span_locate(count->rule->span).line);
    output_visible(output, count->text);
    output_string(output, "\n    ");
    write_effect(output, count, component->position);
    output_character(output, '\n');
  }
  if (explanation->unsolved) return;
  const struct valuation *valuation = &explanation->solution.components[component->index];
  if (component->has_options) {
    teach_mex(output, component, valuation->nimber);
    return;
  }
  output_string(output, explanation->misere ? "  " : "  its value is ");
  (explanation->misere ? write_genus : write_valuation)(output, valuation);
  static const char *const meanings[] = {
      [ENDING_CALM] = ": it equals no nim heap",
      [ENDING_LOONY] = ", or loony: a move here ends the game, whatever is beside it",
      [ENDING_OVER] = ": no component has a move any more"};
  if (valuation->infinite) output_string(output, meanings[valuation->infinite->ending]);
  if (valuation->infinite && valuation->infinite->exit_count)
    output_string(output, ", and has moves to the values in brackets");
  output_character(output, '\n');
}

static void write_text(struct output *output, const struct explanation *explanation) {
  if (explanation->unsolved) {
    output_visible(output, explanation->text);
    output_string(output, " is not solved: ");
    output_visible(output, explanation->unsolved);
    output_character(output, '\n');
  } else {
    write_verdict(output, &explanation->solution);
  }
  if (explanation->misere)
    output_string(output,
                  "The methods below are for normal play; --stats shows the misère ones.\n");
  for (size_t at = 0; at < explanation->game_count; at++)
    write_game(output, &explanation->games[at]);
  if (explanation->more_games) output_string(output, "\nand more games\n");
  for (size_t at = 0; at < explanation->component_count; at++)
    write_component(output, explanation, &explanation->components[at]);
  if (explanation->more_components) output_string(output, "\nand more components\n");
  if (explanation->unsolved) return;
  output_character(output, '\n');
  teach_sum(output, &explanation->solution);
}

static void write_line_key(struct json *json, struct span span) {
  json_optional_integer(json_key(json, "line"), span.source,
                        span.source ? (int64_t)span_locate(span).line : 0);
}

static void write_game_object(struct json *json, const struct explained_game *game) {
  json_open(json, '{');
  json_string(json_key(json, "game"), game->name);
  json_string(json_key(json, "family"), game->verdict.family);
  json_string(json_key(json, "method"), game->verdict.method);
  json_string(json_key(json, "theorem"), game->verdict.theorem);
  json_string(json_key(json, "period"), game->verdict.period);
  json_open(json_key(json, "refusals"), '[');
  for (size_t at = 0; at < game->verdict.refusal_count; at++) {
    const struct refusal *refusal = &game->verdict.refusals[at];
    json_open(json, '{');
    json_string(json_key(json, "family"), refusal->family);
    json_string(json_key(json, "reason"), refusal->reason);
    write_line_key(json, refusal->span);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_close(json, '}');
}

static void write_rule_object(struct json *json, size_t component, const struct rule_count *count) {
  json_open(json, '{');
  json_integer(json_key(json, "component"), (int64_t)component);
  write_line_key(json, count->rule->span);
  json_string(json_key(json, "rule"), count->text);
  json_bool(json_key(json, "reached"), count->reached);
  if (count->rule->kind == RULE_MOVE) {
    json_integer(json_key(json, "gives"), (int64_t)count->given);
    json_integer(json_key(json, "drops"), (int64_t)count->dropped);
    json_bool(json_key(json, "exact"), count->exact);
  } else {
    json_bool(json_key(json, "applies"), count->applies);
  }
  json_close(json, '}');
}

static void write_json(struct output *output, const struct explanation *explanation) {
  struct json json = json_begin_result(output, "explain");
  if (explanation->unsolved)
    json_string(json_key(&json, "position"), explanation->text);
  else
    write_solution_keys(&json, &explanation->solution);
  json_string(json_key(&json, "unsolved"), explanation->unsolved);
  json_open(json_key(&json, "games"), '[');
  for (size_t at = 0; at < explanation->game_count; at++)
    write_game_object(&json, &explanation->games[at]);
  json_close(&json, ']');
  json_open(json_key(&json, "rules"), '[');
  for (size_t at = 0; at < explanation->component_count; at++) {
    const struct explained_component *component = &explanation->components[at];
    for (size_t rule = 0; rule < component->census.count; rule++)
      write_rule_object(&json, component->index, &component->census.rules[rule]);
  }
  json_close(&json, ']');
  json_end_result(&json);
}

void report_explanation(struct report *report, const struct explanation *explanation) {
  (report->json ? write_json : write_text)(report->output, explanation);
}
