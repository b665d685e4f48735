#include "report/match.h"

#include "report/caption.h"
#include "report/lesson.h"
#include "report/solution.h"
#include "report/visible.h"

#include <string.h>

void report_position(struct report *report, struct board_frame *frame, value position) {
  struct output *output = report->output;
  struct text *text = &report->scratch;
  struct boards boards = boards_find(frame, position);
  text_truncate(text, 0);
  caption_position(text, position, &boards);
  output_style(output, STYLE_STRONG);
  output_visible(output, text_string(text));
  output_style(output, STYLE_PLAIN);
  output_end_line(output);
  text_truncate(text, 0);
  boards_draw(text, &boards);
  output_string(output, text_string(text));
}

static bool has_drawn_grid(const struct boards *boards, size_t component) {
  for (const struct board *board = boards->items; board < boards->items + boards->count; board++)
    if (board->component == component && board->letter && board->type->kind == TYPE_SET)
      return true;
  return false;
}

/* Long states, and a grid's lists of cells, would bury the label or what the move changes. */
void caption_choice(struct text *text, value position, const struct boards *boards,
                    const struct choice *choice) {
  enum { LONGEST_STATES = 70 };
  const struct shown_move *move = choice->move;
  if (strlen(choice->from) + strlen(move->to) <= LONGEST_STATES &&
      !has_drawn_grid(boards, move->component)) {
    if (move->label) text_format(text, "%s: ", move->label);
    text_format(text, "%s -> %s", choice->from, move->to);
    return;
  }
  text_append(text, move->label ? move->label : "to ");
  if (!move->label) caption_target(text, choice->target, boards, move->component);
  if (as_list(position)->length > 1) text_format(text, " (in component %zu)", move->component + 1);
}

void report_reasons(struct report *report, struct solution solution) {
  solution.more_moves = solution.outcome == OUTCOME_N;
  write_verdict(report->output, &solution);
  if (!solution.whole.has_nimber) write_components(report->output, &solution);
  teach_sum(report->output, &solution);
}
