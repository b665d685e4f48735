/* The methods that may serve one instance, in the order in which they are tried. */
#ifndef GAMEC_FAMILY_PLAN_H
#define GAMEC_FAMILY_PLAN_H

#include "base/optimisation.h"
#include "family/method.h"
#include "solve/oracle.h"

#define NO_SWITCH OPTIMISATION_COUNT

struct method_row {
  const struct method *method;
  enum optimisation which; /* its switch, which counts the instances that it has answered for */
};

/* One method, on one instance. */
struct plan_step {
  const struct method *method;
  void *self; /* NULL until it is started */
  struct plan_step *next;
  enum { STEP_PENDING, STEP_APPLIES, STEP_REFUSED } standing;
  enum optimisation which;
  unsigned char tries;
  bool has_answered;
  struct obstacle obstacle;
};

struct plan {
  struct oracle oracle; /* first; the engine fills it in */
  struct planner *planner;
  struct instance *instance;
  struct plan_step *steps;
};

void planner_init(struct planner *planner, struct machine *machine, struct search *search,
                  unsigned threads);

/* Stops every method. The planner is freed before its machine, and may be only zeroed. */
void planner_free(struct planner *planner);

/* Becomes the instance's oracle, with no steps. */
struct plan *plan_new(struct planner *planner, struct instance *instance);

/* The method must not have ruled the instance out. */
void plan_add(struct plan *plan, struct method_row row);

/* NULL under `--engine plain`. */
static inline struct plan *plan_of(const struct instance *instance) {
  return (struct plan *)instance->ruleset.oracle;
}

/* NULL if the plan has no step for the method. */
struct plan_step *plan_find_step(const struct plan *plan, const struct method *method);

/* A pending step is started again, or for the first time. */
void step_start(struct plan *plan, struct plan_step *step);

static inline bool step_applies(struct plan *plan, struct plan_step *step) {
  if (step->standing == STEP_PENDING) step_start(plan, step);
  return step->standing == STEP_APPLIES;
}

/* The method's `self`, or NULL if it does not apply to the instance. */
void *method_on(const struct instance *instance, const struct method *method);

#endif
