#include "report/solution.h"

#include "base/order.h"
#include "report/json_value.h"
#include "report/visible.h"

#include <string.h>

/* One long component must not push all the values out of sight. */
enum { WIDEST_PADDING = 40 };

void write_valuation(struct output *output, const struct valuation *valuation) {
  output_string(output, valuation->has_nimber ? "*" : valuation->infinite->text);
  if (valuation->has_nimber) output_integer(output, valuation->nimber);
}

void write_genus(struct output *output, const struct valuation *valuation) {
  if (!valuation->genus) {
    output_styled(output, STYLE_FAINT,
                  valuation->loopy ? "loopy, with no genus" : "genus left out, as too costly");
    return;
  }
  output_string(output, "genus ");
  output_string(output, valuation->genus);
  output_string(output, valuation->tame ? ", tame" : ", wild");
}

void write_verdict(struct output *output, const struct solution *solution) {
  if (solution->misere) output_string(output, "misere ");
  output_visible(output, solution->whole.position);
  if (!solution->misere) {
    output_string(output, " = ");
    write_valuation(output, &solution->whole);
  }
  output_string(output, ": ");
  if (solution->outcome == OUTCOME_N)
    output_styled(output, STYLE_WINNING, "the first player wins");
  else if (solution->outcome == OUTCOME_P)
    output_styled(output, STYLE_LOSING, "the second player wins");
  else
    output_styled(output, STYLE_STRONG, "a draw");
  output_end_line(output);
}

static size_t position_width(const struct valuation *valuation) {
  size_t width = visible_width(valuation->position, strlen(valuation->position));
  return lesser(width, WIDEST_PADDING);
}

void write_components(struct output *output, const struct solution *solution) {
  if (!solution->misere && solution->component_count < 2) return;
  size_t widest = 0;
  for (size_t at = 0; at < solution->component_count; at++) {
    size_t width = position_width(&solution->components[at]);
    if (width > widest) widest = width;
  }
  for (size_t at = 0; at < solution->component_count; at++) {
    const struct valuation *component = &solution->components[at];
    output_string(output, "  ");
    output_visible(output, component->position);
    output_repeat(output, ' ', widest - position_width(component) + 2);
    (solution->misere ? write_genus : write_valuation)(output, component);
    output_end_line(output);
  }
}

void write_move(struct output *output, const char *from, const struct shown_move *move) {
  if (move->label) {
    output_visible(output, move->label);
    output_string(output, ": ");
  }
  if (from) {
    output_visible(output, from);
    output_string(output, " -> ");
  }
  output_visible(output, move->to);
}

static void write_winning_moves(struct output *output, const struct solution *solution) {
  const struct shown_move *move = solution->winning_moves;
  if (!move) return;
  output_string(output, move->next || solution->more_moves ? "winning moves:" : "winning move:");
  output_end_line(output);
  for (; move; move = move->next) {
    output_string(output, "  ");
    write_move(output, solution->components[move->component].position, move);
    output_end_line(output);
  }
  if (!solution->more_moves) return;
  output_styled(output, STYLE_FAINT, "  and more; --moves N or --moves all lists them");
  output_end_line(output);
}

static void write_value_keys(struct json *json, const struct valuation *valuation) {
  json_optional_integer(json_key(json, "value"), valuation->has_nimber, valuation->nimber);
  if (!valuation->infinite) return;
  if (valuation->infinite->ending != ENDING_CALM) {
    json_string(json_key(json, "ending"),
                valuation->infinite->ending == ENDING_OVER ? "over" : "loony");
    return;
  }
  json_open(json_key(json, "exits"), '[');
  for (size_t at = 0; at < valuation->infinite->exit_count; at++)
    json_integer(json, valuation->infinite->exits[at]);
  json_close(json, ']');
}

static void write_genus_keys(struct json *json, const struct valuation *valuation) {
  json_string(json_key(json, "genus"), valuation->genus);
  if (valuation->genus)
    json_bool(json_key(json, "tame"), valuation->tame);
  else
    json_null(json_key(json, "tame"));
}

static void write_move_object(struct json *json, const struct solution *solution,
                              const struct shown_move *move) {
  json_open(json, '{');
  json_integer(json_key(json, "component"), (int64_t)move->component);
  json_string(json_key(json, "label"), move->label);
  json_string(json_key(json, "from"), solution->components[move->component].position);
  json_string(json_key(json, "to"), move->to);
  json_close(json, '}');
}

void write_solution_keys(struct json *json, const struct solution *solution) {
  json_string(json_key(json, "position"), solution->whole.position);
  json_bool(json_key(json, "misere"), solution->misere);
  json_string(json_key(json, "outcome"), outcome_letter(solution->outcome));
  write_value_keys(json, &solution->whole);
  json_open(json_key(json, "components"), '[');
  for (size_t at = 0; at < solution->component_count; at++) {
    json_open(json, '{');
    json_string(json_key(json, "position"), solution->components[at].position);
    write_value_keys(json, &solution->components[at]);
    if (solution->misere) write_genus_keys(json, &solution->components[at]);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_open(json_key(json, "winning_moves"), '[');
  for (const struct shown_move *move = solution->winning_moves; move; move = move->next)
    write_move_object(json, solution, move);
  json_close(json, ']');
  json_bool(json_key(json, "more_moves"), solution->more_moves);
}

void report_verdict(struct report *report, const struct solution *solution) {
  if (report->json) return;
  write_verdict(report->output, solution);
  write_components(report->output, solution);
}

void report_solution(struct report *report, const struct solution *solution) {
  if (!report->json) {
    write_winning_moves(report->output, solution);
    return;
  }
  struct json json = json_begin_result(report->output, "solve");
  write_solution_keys(&json, solution);
  json_end_result(&json);
}
