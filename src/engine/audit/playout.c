#include "engine/audit/playout.h"

#include "base/order.h"
#include "eval/instance.h"
#include "eval/moves.h"
#include "solve/ending.h"
#include "value/arithmetic.h"
#include "value/runtime.h"

enum { MOST_MOVES = 400, END_OF_RANGE = 8, LONG_RANGE = 4 * END_OF_RANGE };

struct draw {
  struct machine *machine;
  uint64_t *seed;
  struct moves_seen moves;
  uint64_t part_count;
  struct state chosen;
};

/* Each part so far is as likely to be the chosen one. */
static bool consider(void *data, const struct move *move) {
  struct draw *draw = data;
  const struct list *target = as_list(move->target);
  for (int64_t i = 0; i < target->length; i++) {
    const struct component *part = as_component(target->items[i]);
    if (!part->game || random_below(draw->seed, ++draw->part_count)) continue;
    struct state state = machine_state(draw->machine, part);
    if (state_ending(state) == ENDING_CALM) draw->chosen = state;
  }
  return ++draw->moves.count < MOST_MOVES;
}

/* A `while` might have ended the loop on the way, so such a loop is not skipped through. */
static bool skip_ahead(void *data, const struct rule *rule, const struct clause *clause,
                       value *slots, value last) {
  (void)rule;
  struct draw *draw = data;
  if (has_while(clause->next) || random_below(draw->seed, END_OF_RANGE)) return true;
  value step = machine_evaluate(draw->machine, clause->step, slots);
  uint64_t steps;
  if (!step || !range_steps(slots[clause->slot], last, step, true, &steps) || steps <= LONG_RANGE)
    return true;
  draw->moves.longest_skip = greater(draw->moves.longest_skip, steps);
  uint64_t distance = steps >> random_below(draw->seed, bit_length(steps));
  uint64_t kind = random_below(draw->seed, 4);
  slots[clause->slot] =
      range_member(slots[clause->slot], step,
                   kind == 0 ? distance : steps - (kind == 1 ? distance : END_OF_RANGE));
  return true;
}

bool playout_step(struct machine *machine, struct state *state, uint64_t *seed,
                  struct moves_seen *moves) {
  struct runtime *runtime = machine_runtime(machine);
  value *mark = runtime_mark(runtime);
  struct draw draw = {.machine = machine, .seed = seed};
  machine_visit_moves(machine, as_component(as_list(machine_position(machine, *state))->items[0]),
                      &(struct move_visitor){&draw, consider, .advance = skip_ahead});
  runtime_release(runtime, mark);
  *moves = draw.moves;
  if (draw.chosen.ruleset) *state = draw.chosen;
  return draw.chosen.ruleset;
}
