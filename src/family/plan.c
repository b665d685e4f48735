#include "family/plan.h"

#include "value/runtime.h"

#include <assert.h>

enum {
  PROOF_PATHS = 1 << 18,
  PROOF_TURNS = 1 << 12,
  MOST_STEPS = 1 << 22,
  LEAST_STEPS = 1 << 12,
  TRY_LIMIT = 2
};

void planner_init(struct planner *planner, struct machine *machine, struct search *search,
                  unsigned threads) {
  struct runtime *runtime = machine_runtime(machine);
  *planner = (struct planner){.machine = machine,
                              .runtime = runtime,
                              .context = runtime->context,
                              .search = search,
                              .threads = threads,
                              .effort = {PROOF_PATHS, PROOF_TURNS, MOST_STEPS},
                              .arena = {.context = runtime->context}};
}

static void step_stop(struct planner *planner, struct plan_step *step) {
  if (step->self && step->method->stop) step->method->stop(step->self);
  memory_free(planner->context, step->self);
  step->self = NULL;
}

void planner_free(struct planner *planner) {
  if (!planner->machine) return;
  const struct instance *instance;
  for (uint32_t number = 1; (instance = machine_instance(planner->machine, number)); number++)
    for (struct plan_step *step = plan_of(instance) ? plan_of(instance)->steps : NULL; step;
         step = step->next)
      step_stop(planner, step);
  arena_free(&planner->arena);
}

struct plan *plan_new(struct planner *planner, struct instance *instance) {
  assert(!instance->ruleset.oracle);
  struct plan *plan = ARENA_NEW(&planner->arena, struct plan);
  *plan = (struct plan){.planner = planner, .instance = instance};
  instance->ruleset.oracle = &plan->oracle;
  return plan;
}

void plan_add(struct plan *plan, struct method_row row) {
  struct plan_step *step = ARENA_NEW(&plan->planner->arena, struct plan_step);
  *step = (struct plan_step){.method = row.method, .which = row.which};
  struct plan_step **end = &plan->steps;
  while (*end) end = &(*end)->next;
  *end = step;
  if (row.method->family) return;
  step_start(plan, step);
  if (step->standing == STEP_APPLIES) return;
  step_stop(plan->planner, step);
  *end = NULL;
}

struct plan_step *plan_find_step(const struct plan *plan, const struct method *method) {
  struct plan_step *step = plan->steps;
  while (step && step->method != method) step = step->next;
  return step;
}

static struct attempt attempt_step(struct plan *plan, struct plan_step *step, bool is_optimised) {
  struct planner *planner = plan->planner;
  step_stop(planner, step);
  step->self = memory_allocate(planner->context, 1, step->method->size);
  planner->reads_optimised = is_optimised;
  return step->method->start(step->self, planner, plan->instance);
}

/* A constant that a proof may not work out is often known once the search has made one move, so a
   proof that failed for want of one is tried again. Each such failure halves the allowance, or
   thousands of instances would each spend the whole of it. */
void step_start(struct plan *plan, struct plan_step *step) {
  assert(step->standing == STEP_PENDING);
  struct planner *planner = plan->planner;
  struct attempt attempt = attempt_step(plan, step, false);
  step->obstacle = attempt.obstacle;
  /* A whole proof from the source cannot be bettered, and a refusal must speak of the source. In
     between, the optimised rules do as well or better, and their loops are the shorter. */
  if (!(attempt.applies && attempt.reach == PROOF_WHOLE) && !attempt.evaluation_failed &&
      step->method->family && instance_rules(plan->instance) != plan->instance->game) {
    struct attempt second = attempt_step(plan, step, true);
    if (second.applies && (!attempt.applies || second.reach != PROOF_OF_BOUNDS))
      attempt = second;
    else if (attempt.applies)
      attempt = attempt_step(plan, step, false);
  }
  if (attempt.evaluation_failed && planner->effort.steps > LEAST_STEPS) planner->effort.steps /= 2;
  if (++step->tries == TRY_LIMIT || !attempt.evaluation_failed)
    step->standing = attempt.applies ? STEP_APPLIES : STEP_REFUSED;
}

void *method_on(const struct instance *instance, const struct method *method) {
  struct plan *plan = plan_of(instance);
  struct plan_step *step = plan ? plan_find_step(plan, method) : NULL;
  return step && step_applies(plan, step) ? step->self : NULL;
}
