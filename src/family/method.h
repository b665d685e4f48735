/* A method: a way to answer questions about some games with less than a full search.

   A theorem is a method for a family of games. It proves from the IR that an instance is in that
   family; nothing is guessed from names or samples. engine/methods/table.c lists the methods. */
#ifndef GAMEC_FAMILY_METHOD_H
#define GAMEC_FAMILY_METHOD_H

#include "base/arena.h"
#include "eval/instance.h"
#include "eval/moves.h"
#include "family/proof.h"
#include "solve/search.h"

/* What methods work with. */
struct planner {
  struct machine *machine;
  struct runtime *runtime;
  struct context *context;
  struct search *search;
  unsigned threads;
  struct effort effort; /* that one proof may spend */
  bool reads_optimised; /* the proof in hand is to read the rules as the passes left them */
  struct arena arena;   /* which outlives every method's state */
};

/* What came of starting a method. */
struct attempt {
  bool applies;
  bool evaluation_failed;   /* so it may go better once play has worked out some constants */
  struct obstacle obstacle; /* if it does not apply */
  enum {
    PROOF_WHOLE,
    PROOF_PUT_OFF,  /* it is made a stretch at a time, as larger states are asked for */
    PROOF_OF_BOUNDS /* it gives no value, and only shows which states are too large */
  } reach;
};

/* Why an instance is not in a family. */
struct refusal {
  const char *family;
  struct span span;   /* the rule, clause or expression at fault; else the game's name */
  const char *reason; /* in lower case, with no full stop */
};

/* What `explain` says of an instance. Lives as long as the planner. */
struct verdict {
  const char *family; /* as in "subtraction game"; NULL if the instance is in none */
  const char *method;
  const char *theorem, *period; /* or NULL: what has been proved of all large states so far */
  size_t refusal_count;
  const struct refusal *refusals;
};

/* A line of --stats. */
struct work {
  const char *method; /* NULL for no line */
  size_t states;      /* or 0 */
};

/* Which moves of a state are wanted, in rule order. */
struct move_request {
  const struct component *component;
  const int64_t *nimber; /* that their targets have; NULL for all the moves */
  bool (*visit)(void *data, const struct move *move);
  void *data;
};

enum visit_result { VISIT_DECLINED, VISIT_FINISHED, VISIT_STOPPED /* by the visitor */ };

typedef bool nimber_finder(void *self, uint64_t key, int64_t *nimber);

/* Each instance has a `self` of its own. Only `start` is required. */
struct method {
  const char *family; /* of a theorem, as in "rays"; else NULL */
  const char *name;   /* of the algorithm */
  size_t size;        /* of `self` */

  /* Why the game's header keeps it out, or NULL. It must be cheap: every instance is asked. */
  const char *(*rule_out)(const struct instance *instance);
  /* Fills in a zeroed `self`, and reports no error in the rules. A theorem is started at the first
     question, so that an instance which is never solved costs nothing; other methods at once. */
  struct attempt (*start)(void *self, struct planner *planner, struct instance *instance);
  /* Follows every `start`, even one that failed. */
  void (*stop)(void *self);

  /* These are called only if the method applies. Each may decline, and leave the state to the next
     method, or fail as the rules would. They may search the states of other games. */
  nimber_finder *find_nimber;
  bool (*find_winner)(void *self, uint64_t key, bool *wins);
  nimber_finder *find_tame; /* see solve/oracle.h */
  /* Without this, each move is made and its target valued. */
  enum visit_result (*visit_moves)(void *self, uint64_t key, const struct move_request *request);
  /* Faster forms of the ruleset's own two. */
  bool (*expand)(void *self, uint64_t key, struct options *options);
  bool (*reduce)(void *self, uint64_t key, struct options *options, bool *reduced);
  /* For a method that declines some states, and answers those that play comes to later: how far a
     parameter can go from `start`, up or down, and still be declined. A forecast stays within it.
   */
  uint64_t (*distance_to_reach)(const void *self, value start, int sign);

  /* Improves on `family` and `name`. An obstacle with a reason refuses the instance after all. */
  struct obstacle (*explain)(void *self, struct verdict *verdict);
  /* Without this, --stats gives `name` once the method has answered. */
  struct work (*work)(const void *self);
};

#endif
