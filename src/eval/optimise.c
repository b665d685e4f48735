/* When the passes run, and what they may ask of the evaluator. */
#include "base/optimisation.h"
#include "eval/game.h"
#include "eval/routine.h"
#include "eval/unwind.h"
#include "lang/passes/passes.h"

enum {
  FOLDING_STEPS = 1 << 12,
  HOT_INSTANCE_STEPS = 1 << 13, /* before native code thinks the game hot */
  MOST_SPECIALISED = 64
};

struct folding {
  struct machine *machine;
  const struct expr *expr;
  size_t slot_count;
  value result;
};

static void fold(void *data) {
  struct folding *folding = data;
  struct machine *machine = folding->machine;
  struct guard guard;
  struct frame frame;
  guard_enter(&guard, machine);
  frame_open(&frame, machine, NULL, machine_words(machine, folding->slot_count));
  value result = evaluate(compile_expr(machine, folding->expr), &frame);
  folding->result = value_keep(machine->runtime, folding->expr->type, result);
  frame_close(&frame);
  guard_leave_clean(&guard);
}

static bool evaluate_closed(void *machine, const struct expr *closed, size_t slot_count,
                            value *result) {
  struct routine *constant =
      closed->kind == EXPR_GLOBAL ? routine_of(machine, closed->definition) : NULL;
  if (constant && (constant->known || constant->takes_long)) {
    *result = constant->constant;
    return constant->known;
  }
  struct folding folding = {machine, closed, slot_count, 0};
  bool evaluated = machine_attempt(machine, FOLDING_STEPS, fold, &folding);
  if (constant) constant->takes_long = !evaluated;
  *result = folding.result;
  return evaluated;
}

const struct definition *machine_optimise(struct machine *machine, const struct definition *game,
                                          const value *arguments, bool any_order) {
  return optimise_game(
      game, (struct pass_options){machine->runtime, &machine->arena, evaluate_closed, machine,
                                  game_code_of(machine, game)->fixed, arguments, any_order});
}

static const struct rule_list *compile_optimised(struct instance *instance,
                                                 const value *arguments) {
  const struct definition *rules =
      machine_optimise(instance->machine, instance->game, arguments, false);
  return rules == instance->game ? instance->code->source
                                 : compile_rules(instance->machine, instance->code, rules);
}

static const struct rule_list *shared_rules(struct instance *instance) {
  struct game_code *code = instance->code;
  if (!code->optimised) code->optimised = compile_optimised(instance, NULL);
  return code->optimised;
}

const struct definition *instance_rules(struct instance *instance) {
  return shared_rules(instance)->definition;
}

const struct rule_list *instance_optimised(struct instance *instance) {
  struct game_code *code = instance->code;
  bool is_hot = instance->heat >= HOT_INSTANCE_STEPS || !instance->machine->hooks.hot_steps;
  if (is_hot && !instance->specialised && code->fixed_count &&
      code->specialised_count < MOST_SPECIALISED &&
      optimisation_is_on(instance->machine->context, OPTIMISATION_SPECIALISE)) {
    instance->specialised = compile_optimised(instance, instance->arguments);
    code->specialised_count++;
  }
  return instance->specialised ? instance->specialised : shared_rules(instance);
}
