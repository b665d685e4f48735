/* Puts a one-heap solver behind an instance. */
#ifndef GAMEC_FAMILY_HEAP_HEAP_PLAN_H
#define GAMEC_FAMILY_HEAP_HEAP_PLAN_H

#include "family/heap/heap_model.h"
#include "family/plan.h"

enum heap_standing {
  HEAP_REFUSED,
  HEAP_UNDECIDED, /* its takes may grow, and small heaps are not worth that proof */
  HEAP_PROVED,
  HEAP_GROWING /* proved up to the model's ceiling, which rises when a larger heap is wanted */
};

struct heap_plan {
  /* So many keys, from the threshold on, are their heaps, and may go straight to the solver. */
  uint64_t direct_count;
  struct heap_solver *solver; /* or NULL */
  struct heap_model model, next_model;
  const char *algorithm; /* that gave the latest value, or NULL */

  struct planner *planner;
  struct space space;
  enum heap_standing standing;
  struct obstacle obstacle; /* to a proof for all heaps */
  struct descent_chain chain;
  bool has_long_loops; /* of which few turns give a move */
  bool may_grow, tried_patiently;
  bool stale; /* the solver has run on past the ceiling, without the takes that it needed there */
  enum { SPECIALS_UNKNOWN, SPECIALS_IN_PROGRESS, SPECIALS_KNOWN } specials;
};

/* Fills in a zeroed plan, which must be freed even after a failure. */
struct attempt heap_plan_prove(void *self, struct planner *planner, struct instance *instance);
void heap_plan_free(void *self);

/* Ends the standing HEAP_UNDECIDED. */
void heap_plan_decide(struct heap_plan *plan);

/* Readies the solver for this heap and those below it. False if it is for the general search. */
bool heap_plan_reach(struct heap_plan *plan, wide heap);

/* The solver, with nothing computed if it is new. There must be a model. */
struct heap_solver *heap_plan_solver(struct heap_plan *plan);

wide heap_plan_heap_of(const struct heap_plan *plan, uint64_t key);

#endif
