/* Runs rules on unknown numbers.

   A path is one way through the tests that the rules make, and its region holds exactly the values
   of the unknowns that go that way. `explore` runs an action again and again, and `decide` answers
   differently each time, until every path has been taken. So an action makes all its decisions
   before it has an effect, or has the effect inside an `explore` of its own.

   A function here returns false when it meets something that it cannot follow. Arithmetic is that
   of the integers: where the rules would overflow they have no answer to disagree with. */
#ifndef GAMEC_FAMILY_SYMBOLIC_PROVER_H
#define GAMEC_FAMILY_SYMBOLIC_PROVER_H

#include "eval/machine.h"
#include "family/proof.h"
#include "family/symbolic/region.h"

struct prover {
  struct machine *machine;
  struct runtime *runtime;
  struct context *context;
  struct effort effort;

  size_t column_count; /* in use: those of the state, then those of the open loops */
  size_t pinnable;     /* so many columns may be made known by forking */
  struct region region;
  struct trail *trail;
  struct survey *survey;

  /* A path that cannot be followed is given up without harm if column 0 stays below
     `special_limit` on it. Column 0 is below `special` on all such paths. */
  wide special_limit, special;

  struct obstacle obstacle; /* the first since the last success */
  struct span place;        /* blamed for an obstacle that has no place of its own */
  bool wants_horizon;       /* a loop could be unrolled if the state were bounded */
  bool evaluation_failed;   /* the evaluator met an error, or ran out of steps */
};

struct action {
  bool (*run)(struct prover *prover, void *data);
  void *data;
};

/* The region starts as the whole space. A prover holds nothing that needs freeing. */
void prover_init(struct prover *prover, struct machine *machine, size_t dimension,
                 struct effort effort);

/* Notes the obstacle, and is false. */
static inline bool give_up(struct prover *prover, struct span span, const char *reason) {
  if (!prover->obstacle.reason)
    prover->obstacle = (struct obstacle){span.source ? span : prover->place, reason};
  return false;
}

/* Runs the action on each path through it, and leaves the region as it was. */
bool explore(struct prover *prover, struct action action);

/* Whether the form is at least 0 on this path. */
bool decide(struct prover *prover, struct form form);

/* Whether this path lies in one of the regions. */
bool decide_within(struct prover *prover, const struct regions *regions);

/* Adds the region to the list, if it is exact. */
bool keep_region(struct prover *prover, struct regions *regions, const struct region *region);

/* Decides whether `search` calls `witness`, for any values of the loops that it opens. */
bool decide_exists(struct prover *prover, struct action search, bool *exists);
bool witness(struct prover *prover, void *unused);

/* Has the evaluator run `body`. */
bool prover_attempt(struct prover *prover, struct span span, void (*body)(void *data), void *data);

#endif
