/* A function or a loop, run as native code in place of the evaluator once it is hot. */
#include "engine/compile/native_state.h"

enum { HOT_SPOT_STEPS = 1 << 17 };

uint64_t native_hot_steps(enum native_mode mode) {
  return mode == NATIVE_ALWAYS ? 0 : HOT_SPOT_STEPS;
}

struct evaluation {
  struct native *native;
  const struct handler *outer_catcher;
  const struct unit *unit;
  const value *slots;
  value *result;
};

static void run_evaluation(void *data) {
  const struct evaluation *evaluation = data;
  evaluation->native->catcher = evaluation->native->context->handler;
  *evaluation->result = evaluation->unit->entries.evaluate(evaluation->slots);
}

static void end_evaluation(void *data) {
  const struct evaluation *evaluation = data;
  evaluation->native->catcher = evaluation->outer_catcher;
}

/* Only the outermost evaluation catches a failure. If each call of a recursion did, it would be
   replayed once for each of them. But nothing else may catch it first and take it for an error. */
bool native_overtake(struct native *native, struct hot_spot *spot, const value *slots,
                     value *result) {
  if (!spot->data)
    spot->data =
        unit_new(native, (struct subject){.definition = spot->function, .fold = spot->fold});
  struct unit *unit = spot->data;
  if (unit->bails || !(unit->loaded || unit_advance(native, unit))) {
    if (native->building != unit) spot->heat = 0;
    return false;
  }
  if (native->catcher == native->context->handler) {
    *result = unit->entries.evaluate(slots);
    return true;
  }
  struct evaluation evaluation = {native, native->catcher, unit, slots, result};
  struct cleanup cleanup;
  cleanup_push(native->context, &cleanup, end_evaluation, &evaluation);
  bool ran = unit_try(native, unit, run_evaluation, &evaluation);
  cleanup_finish(native->context);
  return ran;
}
