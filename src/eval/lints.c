#include "eval/lints.h"

#include "eval/unwind.h"
#include "lang/check/lints.h"
#include "lang/walk.h"
#include "value/position.h"

/* What `machine->reviewed` holds for a place that has drawn its warning. */
enum { WARNED = 1 };

enum { MOST_PARAMETERS = 3, SMALL_STATES = 7, REVIEW_STEPS = 1 << 15 };

void review_rows(struct machine *machine, const struct expr *call, value rows) {
  if (map_get(&machine->reviewed, (uintptr_t)call) != WARNED &&
      warn_of_undotted_rows(machine->context, call, as_list(rows)))
    map_put(machine->context, &machine->reviewed, (uintptr_t)call, WARNED);
}

/* The loop may end far sooner than a look through its list, so the last list is not seen twice. */
void review_order(struct machine *machine, const struct clause *loop, value list) {
  uint64_t place =
      (uintptr_t)(loop->span.source->text + loop->span.start); /* shared by its copies */
  uint64_t last = map_get(&machine->reviewed, place);
  if (last == WARNED || last == (uint64_t)list || as_list(list)->length < 2) return;
  map_put(machine->context, &machine->reviewed, place,
          warn_of_disorder(machine->context, loop, as_list(list)) ? WARNED : (uint64_t)list);
}

struct trial {
  struct consumer consumer;
  struct machine *machine;
  const struct game_code *code;
  const struct rule_code *stop, *move;
  bool applies, has_effect;
};

static enum flow take_move(struct consumer *consumer, struct frame *frame) {
  const struct list *target = as_list(evaluate(((struct trial *)consumer)->move->target, frame));
  for (int64_t i = 0; i < target->length; i++)
    if (!machine_is_state(frame->machine, as_component(target->items[i]))) return FLOW_NEXT;
  return FLOW_DONE;
}

/* Runs the rules as though the `stop` were not there. At the empty state it is a base case, such as
   `stop if n < 2`, and counts as having an effect. */
static void try_state(struct trial *trial, struct frame *frame, bool is_empty) {
  bool is_below = false;
  for (const struct rule_code *rule = trial->code->source->first; rule; rule = rule->next) {
    enum rule_kind kind = rule->rule->kind;
    bool is_bound = (kind == RULE_LET || kind == RULE_STOP) && bind_first(rule->steps, frame);
    if (kind == RULE_STOP && is_bound != (rule == trial->stop)) return;
    is_below |= rule == trial->stop;
    trial->applies |= is_below;
    trial->move = rule;
    trial->has_effect |=
        is_below && (is_empty || (kind == RULE_MOVE &&
                                  proceed(rule->steps, frame, &trial->consumer) == FLOW_DONE));
  }
}

static void try_small_states(void *data) {
  struct trial *trial = data;
  struct machine *machine = trial->machine;
  const struct definition *game = trial->code->definition;
  struct guard guard;
  struct frame frame;
  guard_enter(&guard, machine);
  frame_open(&frame, machine, game, machine_words(machine, game->slot_count));
  for (int64_t number = 0; !trial->has_effect; number++) {
    int64_t rest = number;
    for (size_t i = 0; i < game->header.parameter_count; i++, rest /= SMALL_STATES)
      frame.slots[i] = rest % SMALL_STATES;
    if (rest) break;
    if (!number || game_admits(machine, trial->code, frame.slots))
      try_state(trial, &frame, !number);
  }
  frame_close(&frame);
  guard_leave_clean(&guard);
}

static void note_split(void *splits, const struct expr *expr) {
  *(bool *)splits |= expr->type->kind == TYPE_POSITION &&
                     (expr->kind == EXPR_FOLD || expr->kind == EXPR_PRIMITIVE);
}

static bool splits_small_states(const struct definition *game) {
  bool splits = false;
  for (const struct rule *rule = game->rules; rule; rule = rule->next)
    if (rule->kind == RULE_MOVE) walk_expr(rule->target, note_split, &splits);
  for (size_t i = 0; i < game->header.parameter_count; i++)
    splits &= i < MOST_PARAMETERS && game->header.parameter_types[i]->kind == TYPE_INT;
  return splits;
}

void review_stops(struct machine *machine, const struct game_code *code) {
  for (const struct rule_code *stop = code->source->first; stop; stop = stop->next) {
    if (stop->rule->kind != RULE_STOP || stop->rule->stops_all) continue;
    struct trial trial = {{.take = take_move}, machine, code, stop, .applies = false};
    if (splits_small_states(code->definition) &&
        machine_attempt(machine, REVIEW_STEPS, try_small_states, &trial) && trial.applies &&
        !trial.has_effect)
      context_warn(
          machine->context, stop->rule->span,
          "this 'stop' cuts off no move, and play goes on in the other parts: if whoever "
          "reaches such a state wins the whole game, write 'stop all'; else it can be deleted");
  }
}
