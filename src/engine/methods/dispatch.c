#include "engine/methods/dispatch.h"

#include "engine/engine_state.h"
#include "engine/methods/table.h"
#include "eval/game.h"
#include "family/long_play/forecast.h"

#include <assert.h>

/* Always true, to end a test of whether the step answers. */
static inline bool answered(struct plan *plan, struct plan_step *step) {
  if (step->has_answered) return true;
  step->has_answered = true;
  if (step->method->family && step->method->find_nimber && !plan->oracle.theorem) {
    plan->oracle.theorem = step->method->find_nimber;
    plan->oracle.self = step->self;
  }
  if (step->which != NO_SWITCH) optimisation_fires(plan->planner->context, step->which);
  return true;
}

static inline bool step_finds(struct plan *plan, struct plan_step *step, nimber_finder *find,
                              uint64_t key, int64_t *nimber) {
  return find && step_applies(plan, step) && find(step->self, key, nimber) && answered(plan, step);
}

bool dispatch_nimber(struct plan *plan, const struct plan_step *end, uint64_t key,
                     int64_t *nimber) {
  for (struct plan_step *step = plan->steps; step != end; step = step->next)
    if (step_finds(plan, step, step->method->find_nimber, key, nimber)) return true;
  return false;
}

bool dispatch_winner(struct plan *plan, uint64_t key, bool *wins) {
  int64_t nimber;
  if (plan && oracle_find_quickly(&plan->oracle, key, &nimber)) {
    *wins = nimber != 0;
    return true;
  }
  for (struct plan_step *step = plan ? plan->steps : NULL; step; step = step->next)
    if (step->method->find_winner && step_applies(plan, step) &&
        step->method->find_winner(step->self, key, wins))
      return answered(plan, step);
  return false;
}

enum visit_result dispatch_moves(struct plan *plan, uint64_t key,
                                 const struct move_request *request) {
  enum visit_result result = VISIT_DECLINED;
  for (struct plan_step *step = plan ? plan->steps : NULL; step && !result; step = step->next)
    if (step->method->visit_moves && step_applies(plan, step))
      result = step->method->visit_moves(step->self, key, request);
  return result;
}

static bool find_nimber(struct oracle *oracle, uint64_t key, int64_t *nimber) {
  return dispatch_nimber((struct plan *)oracle, NULL, key, nimber);
}

/* These two are asked about every state that a search meets, so each withdraws once all its
   theorems are refused. */
static bool find_by_theorem(struct oracle *oracle, uint64_t key, int64_t *nimber) {
  struct plan *plan = (struct plan *)oracle;
  bool may_answer = false;
  for (struct plan_step *step = plan->steps; step && step->method->family; step = step->next) {
    if (step_finds(plan, step, step->method->find_nimber, key, nimber)) return true;
    may_answer |= step_may_find_nimbers(step);
  }
  if (!may_answer) oracle->find_by_theorem = NULL;
  return false;
}

static bool find_tame(struct oracle *oracle, uint64_t key, int64_t *misere_value) {
  struct plan *plan = (struct plan *)oracle;
  bool may_answer = false;
  for (struct plan_step *step = plan->steps; step; step = step->next) {
    if (step_finds(plan, step, step->method->find_tame, key, misere_value)) return true;
    may_answer |= step->method->find_tame && step->standing != STEP_REFUSED;
  }
  if (!may_answer) oracle->find_tame = NULL;
  return false;
}

/* A proof that wants a constant is not tried again here, before the move that works it out. */
static void expand(struct ruleset *ruleset, uint64_t key, struct options *options) {
  struct plan *plan = plan_of(as_instance(ruleset));
  for (struct plan_step *step = plan->steps; step; step = step->next) {
    if (!step->method->expand) continue;
    if (!step->tries) step_start(plan, step);
    if (step->standing == STEP_APPLIES && step->method->expand(step->self, key, options)) return;
  }
  instance_expand(ruleset, key, options);
}

static bool reduce(struct ruleset *ruleset, uint64_t key, struct options *options) {
  bool reduced;
  for (struct plan_step *step = plan_of(as_instance(ruleset))->steps; step; step = step->next)
    if (step->method->reduce && step->standing == STEP_APPLIES &&
        step->method->reduce(step->self, key, options, &reduced))
      return reduced;
  return instance_reduce(ruleset, key, options);
}

const char *dispatch_rules_out(const struct engine *engine, struct method_row row,
                               const struct instance *instance) {
  const char *reason = row.method->rule_out ? row.method->rule_out(instance) : NULL;
  if (reason) return reason;
  if (row.which != NO_SWITCH && !optimisation_is_on(engine->context, row.which))
    return "--without has switched it off";
  if (row.method->family && engine->settings.check_reduce && instance->ruleset.reduce)
    return "--check-reduce must see every state that 'reduce' applies to";
  return NULL;
}

void dispatch_plan(struct engine *engine, struct instance *instance) {
  struct plan *plan = plan_new(&engine->planner, instance);
  for (const struct method_row *row = method_table; row->method; row++) {
    assert(row == method_table || !row->method->family || row[-1].method->family);
    if (!dispatch_rules_out(engine, *row, instance)) plan_add(plan, *row);
  }
  plan->oracle = (struct oracle){
      .find_nimber = find_nimber,
      .find_by_theorem = find_by_theorem,
      .find_tame = find_tame,
      .forecaster =
          optimisation_is_on(engine->context, OPTIMISATION_FORECAST) ? &instance_forecaster : NULL};
  instance->ruleset.expand = expand;
  if (instance->ruleset.reduce) instance->ruleset.reduce = reduce;
}
