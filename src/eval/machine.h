/* The evaluator. It runs the IR, and keeps constants and memoised calls.

   Results may be temporary: the caller releases the runtime's stack when it is done with them.
   A failure inside any of these functions gets its place, state and bindings on the way out. */
#ifndef GAMEC_EVAL_MACHINE_H
#define GAMEC_EVAL_MACHINE_H

#include "lang/ir.h"
#include "solve/ruleset.h"

struct machine;
struct instance;

/* A fold, or else a function, and about how many steps the evaluator has spent in it. */
struct hot_spot {
  const struct expr *fold;
  const struct definition *function;
  uint64_t heat;
  void *data; /* the hook's own */
};

/* What the evaluator needs from the layers above it. */
struct machine_hooks {
  void *data;
  /* Answers sg(), moves() and the rest. */
  value (*ask)(void *data, enum question question, value position);
  /* The nimber of a state of a game that has nimbers. */
  int64_t (*nimber)(void *data, struct state state);
  /* Whether that nimber is not zero, which may take less work. */
  bool (*wins)(void *data, struct state state);
  /* Called once for each instance, before any of its states is solved. */
  void (*plan)(void *data, struct instance *instance);
  /* Or NULL. Offers a spot whose heat has reached `hot_steps`, as it starts and while it runs. True
     if the hook has worked out the whole result, from the variables in `slots`. */
  bool (*overtake)(void *data, struct hot_spot *spot, const value *slots, value *result);
  uint64_t hot_steps;
};

struct machine *machine_new(struct runtime *runtime, struct machine_hooks hooks);
void machine_free(struct machine *machine);
struct runtime *machine_runtime(const struct machine *machine);

/* `slots` is a whole frame of the definition or query that the expression is part of, with the
   variables that it reads filled in. */
value machine_evaluate(struct machine *machine, const struct expr *expr, value *slots);

/* Calls `visit` with `slots` set to each binding, until it returns false. Temporaries are released
   after each call. A failure in `visit` that has no place is shown at `site`, with its bindings. */
void machine_for_each(struct machine *machine, const struct clause *clauses,
                      const struct expr *site, value *slots, bool (*visit)(void *data), void *data);

/* The same for an assertion, which the `overtake` hook may show to hold. The visits then stop, and
   the result is the number of all its cases; else it is zero. */
uint64_t machine_for_each_case(struct machine *machine, const struct query *assertion, value *slots,
                               bool (*visit)(void *data), void *data);

/* Evaluated at first need. The result is permanent. */
value machine_constant(struct machine *machine, const struct definition *constant);
value machine_call(struct machine *machine, const struct definition *function,
                   const value *arguments);

bool machine_knows(struct machine *machine, const struct definition *constant);

/* The turns of loops, and the calls, so far. */
uint64_t machine_steps(const struct machine *machine);
bool machine_is_attempting(const struct machine *machine);

/* Runs `body` for the planner. It is false if `body` meets an error or a limit, takes more than
   `steps` turns of loops and calls, or needs the solver or unread input. Only a timeout or an
   interrupt gets past it. */
bool machine_attempt(struct machine *machine, uint64_t steps, void (*body)(void *data), void *data);

#endif
