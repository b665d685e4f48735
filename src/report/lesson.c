#include "report/lesson.h"

#include "base/order.h"
#include "report/solution.h"
#include "report/visible.h"
#include "value/arithmetic.h"

#include <inttypes.h>
#include <stdio.h>

enum { OPTIONS_SHOWN = 16, TERMS_SHOWN = 24 };

/* The least value of an option above `floor`, or -1. */
static int64_t next_value(const struct explained_component *component, int64_t floor) {
  int64_t least = -1;
  for (size_t at = 0; at < component->option_count; at++) {
    int64_t nimber = component->options[at].nimber;
    if (nimber > floor && (least < 0 || nimber < least)) least = nimber;
  }
  return least;
}

static int digit_count(int64_t number) { return snprintf(NULL, 0, "%" PRId64, number); }

static void write_options(struct output *output, const struct explained_component *component) {
  size_t count = component->option_count;
  size_t shown = lesser(count, OPTIONS_SHOWN);
  int digits = 1;
  for (size_t at = 0; at < shown; at++)
    if (component->options[at].nimber != BLUNDER &&
        digit_count(component->options[at].nimber) > digits)
      digits = digit_count(component->options[at].nimber);
  output_string(output, count ? "  its options and their values:\n" : "  it has no options\n");
  for (size_t at = 0; at < shown; at++) {
    if (component->options[at].nimber == BLUNDER)
      output_format(output, "    ☽%*s  ", digits, "");
    else
      output_format(output, "    *%-*" PRId64 "  ", digits, component->options[at].nimber);
    if (!component->options[at].move->label) output_string(output, "to ");
    write_move(output, NULL, component->options[at].move);
    output_character(output, '\n');
  }
  if (shown < count) output_format(output, "    and %zu more\n", count - shown);
}

void teach_mex(struct output *output, const struct explained_component *component, int64_t nimber) {
  write_options(output, component);
  if (has_option_of(component, BLUNDER))
    output_string(output,
                  "  after a move to ☽ the other player ends the game, so it does not count\n");
  output_string(output, "  the least value that no option has is mex{");
  for (int64_t at = next_value(component, -1); at >= 0;) {
    output_integer(output, at);
    at = next_value(component, at);
    if (at >= 0) output_string(output, ", ");
  }
  output_format(output, "} = %" PRId64 ", so its value is *%" PRId64 "\n", component->mex,
                component->mex);
  if (nimber != component->mex)
    output_format(output,
                  "  but a reduce rule makes it *%" PRId64 "; --check-reduce finds the wrong one\n",
                  nimber);
}

/* `widest` has every bit that any term has. */
static void write_term(struct output *output, int64_t widest, const char *name, int64_t nimber) {
  output_format(output, "  %*" PRId64 " = ", digit_count(widest), nimber);
  for (unsigned bit = bit_length((uint64_t)widest); bit--;)
    output_character(output, nimber >> bit & 1 ? '1' : '0');
  output_string(output, "  ");
  output_visible(output, name);
  output_character(output, '\n');
}

static void write_exclusive_or(struct output *output, const struct solution *solution) {
  size_t count = solution->component_count;
  size_t shown = lesser(count, TERMS_SHOWN);
  int64_t widest = 1;
  for (size_t at = 0; at < count; at++) widest |= solution->components[at].nimber;
  int64_t rest = solution->whole.nimber;
  output_string(output, "The value of a sum is the XOR of its components' values:\n");
  for (size_t at = 0; at < shown; at++) {
    write_term(output, widest, solution->components[at].position, solution->components[at].nimber);
    rest ^= solution->components[at].nimber;
  }
  if (shown < count) write_term(output, widest, "the rest", rest);
  write_term(output, widest, "their XOR", solution->whole.nimber);
}

static void write_first_move(struct output *output, const struct solution *solution) {
  const struct shown_move *move = solution->winning_moves;
  output_string(output, "  ");
  write_move(output, solution->components[move->component].position, move);
  output_character(output, '\n');
}

static void teach_restoring(struct output *output, const struct solution *solution) {
  int64_t before = solution->components[solution->winning_moves->component].nimber;
  int64_t others = before ^ solution->whole.nimber;
  write_first_move(output, solution);
  if (solution->component_count > 1)
    output_format(output,
                  "This changes a value from %" PRId64 " to %" PRId64
                  ". The other components come to %" PRId64 " too, and %" PRId64 " ^ %" PRId64
                  " = 0.\n",
                  before, others, others, others, others);
  output_string(output, "From 0 every move leads to another value, so 0 can be restored each time "
                        "until no move is left.\n");
}

static bool all_finite(const struct solution *solution) {
  for (size_t at = 0; at < solution->component_count; at++)
    if (!solution->components[at].has_nimber) return false;
  return solution->whole.has_nimber;
}

static void teach_outcome(struct output *output, const struct solution *solution) {
  static const char *const reasons[] = {
      [OUTCOME_P] = "Every move leaves a position that the other player wins.\n",
      [OUTCOME_N] = "The player to move can leave a position that the other player loses.\n",
      [OUTCOME_DRAW] = "No move wins, but some move keeps play going for ever.\n"};
  output_string(output,
                solution->misere
                    ? "Under misère play whoever cannot move wins, and XOR does not decide.\n"
                    : "A loopy component has no finite value, so XOR does not decide.\n");
  if (solution->outcome == OUTCOME_N && !solution->winning_moves && !solution->more_moves)
    output_string(output, "The player to move has no move, and so has won.\n");
  else
    output_string(output, reasons[solution->outcome]);
  if (solution->winning_moves) write_first_move(output, solution);
}

static void teach_ending(struct output *output, const struct solution *solution) {
  output_string(
      output,
      solution->outcome == OUTCOME_P
          ? "A 'stop all' has ended the whole game, and the player who moved last has won.\n"
          : "The player to move can end the whole game by a move to a 'stop all', and so wins.\n");
  if (solution->winning_moves) write_first_move(output, solution);
}

void teach_sum(struct output *output, const struct solution *solution) {
  if (solution->whole.infinite && solution->whole.infinite->ending != ENDING_CALM) {
    teach_ending(output, solution);
    return;
  }
  if (!all_finite(solution)) {
    teach_outcome(output, solution);
    return;
  }
  if (solution->component_count > 1) write_exclusive_or(output, solution);
  if (solution->outcome == OUTCOME_P)
    output_string(output,
                  "The value is 0, and any move would change it: the player to move loses.\n");
  else
    output_string(output, "The value is not 0, so the player to move wins by a move to 0.\n");
  if (solution->winning_moves) teach_restoring(output, solution);
  if (solution->component_count == 1 && solution->whole.nimber)
    output_string(output,
                  "Played alone, every value above 0 is simply a win: they differ only in sums.\n");
}
