/* Puts each question about a state to the methods of its instance, in the order of the table. */
#ifndef GAMEC_ENGINE_METHODS_DISPATCH_H
#define GAMEC_ENGINE_METHODS_DISPATCH_H

#include "engine/engine.h"
#include "family/plan.h"

/* Why the row is not even tried on the instance, or NULL. */
const char *dispatch_rules_out(const struct engine *engine, struct method_row row,
                               const struct instance *instance);

/* Gives a new instance its plan. From then on the solvers reach the methods through its ruleset. */
void dispatch_plan(struct engine *engine, struct instance *instance);

/* Asks the steps before `end`, which is NULL for all. False leaves the state to the search. */
bool dispatch_nimber(struct plan *plan, const struct plan_step *end, uint64_t key, int64_t *nimber);

/* The plan may be NULL in these two. */
bool dispatch_winner(struct plan *plan, uint64_t key, bool *wins);
enum visit_result dispatch_moves(struct plan *plan, uint64_t key,
                                 const struct move_request *request);

/* Whether the step has a `find_nimber` that may yet answer. */
static inline bool step_may_find_nimbers(const struct plan_step *step) {
  return step->method->find_nimber && step->standing != STEP_REFUSED;
}

#endif
