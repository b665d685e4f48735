/* What the planner keeps, for the files that make it up. */
#ifndef GAMEC_FAMILY_PLAN_H
#define GAMEC_FAMILY_PLAN_H

#include "base/arena.h"
#include "family/planner.h"
#include "family/space.h"

struct planner {
  struct machine *machine;
  struct runtime *runtime;
  struct context *context;
  struct search *search;
  unsigned threads;
  struct effort effort;
  struct arena arena; /* holds the plans */
  struct plan *plans;
};

struct plan {
  struct shortcut lazy; /* first; it makes the proof, and then gives way to the family's */
  struct planner *planner;
  struct instance *instance;
  unsigned tries;
  bool settled;
  struct heap_plan *heap; /* at most one of these is set */
  struct ray_plan *rays;
  struct plan *next;
};

/* What came of trying a family. */
struct attempt {
  struct shortcut *shortcut; /* or NULL */
  bool evaluation_failed;    /* so it may go better once play has worked out some constants */
};

/* Makes the instance's proof, if that has not been done. NULL if it can be in no family. */
struct plan *planner_settle(struct instance *instance);

#endif
