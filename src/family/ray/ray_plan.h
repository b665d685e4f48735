/* Proves that a game of two or three varying numbers is a ray game, and puts a solver behind it. */
#ifndef GAMEC_FAMILY_RAY_RAY_PLAN_H
#define GAMEC_FAMILY_RAY_RAY_PLAN_H

#include "family/plan.h"
#include "solve/ray/ray.h"

#define RAY_METHOD "a running set of values for each line"

struct ray_plan {
  struct shortcut shortcut; /* first; zeroed if there is no proof */
  struct planner *planner;
  struct space space;
  struct ray_solver *solver;
  struct obstacle obstacle;
};

/* Fills in a zeroed plan, which must be freed even after a failure. */
struct attempt ray_plan_prove(struct ray_plan *plan, struct planner *planner,
                              const struct space *space);
void ray_plan_free(struct ray_plan *plan);

#endif
