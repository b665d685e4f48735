/* Proves from the IR that an instance is in a family of games, and gives it that family's method.

   Nothing is guessed from names or samples: what is not proved is left to the general search. */
#ifndef GAMEC_FAMILY_PLANNER_H
#define GAMEC_FAMILY_PLANNER_H

#include "eval/instance.h"
#include "eval/moves.h"
#include "solve/search.h"

struct planner;

/* The planner owns the plans and shortcuts that it makes. It is freed before the machine. */
struct planner *planner_new(struct machine *machine, struct search *search, unsigned threads);
void planner_free(struct planner *planner);

/* If the instance may be in a family, sets its `plan` and its ruleset's `shortcut`. The proof waits
   for the first question, which may replace the shortcut or remove it. A shortcut's `method` is
   NULL until it has answered. No error in the rules is reported from here. */
void planner_plan(struct planner *planner, struct instance *instance);

enum leap { LEAP_NO_THEOREM, LEAP_FINISHED, LEAP_STOPPED /* by the visitor */ };

/* Calls `visit` in rule order for just those moves of the component whose target has one of the
   `count` nimbers, without walking through the others. With LEAP_NO_THEOREM nothing was visited.
   The component must be a state of a game, not a nim heap. */
enum leap planner_visit_moves_to(struct planner *planner, const struct component *component,
                                 const int64_t *nimbers, size_t count,
                                 bool (*visit)(void *data, const struct move *move), void *data);

/* The same for all the moves, where most turns of the component's loops give none. */
enum leap planner_visit_moves(struct planner *planner, const struct component *component,
                              bool (*visit)(void *data, const struct move *move), void *data);

/* Why an instance is not in a family. */
struct refusal {
  const char *family; /* "one heap", "rays" */
  struct span span;   /* the rule, clause or expression at fault; else the game's name */
  const char *reason; /* in lower case, with no full stop */
};

/* Lives as long as the planner. */
struct verdict {
  const char *family;           /* as in "subtraction game"; NULL if the instance is in none */
  const char *method;           /* NULL with `family` */
  const char *theorem, *period; /* or NULL: what has been proved of all large states so far */
  size_t refusal_count;
  const struct refusal *refusals;
};

/* For `explain`. The instance must have been planned. */
struct verdict planner_verdict(struct planner *planner, struct instance *instance);

#endif
