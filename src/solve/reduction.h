/* Tests of the promise that `reduce` makes in a game whose play ends: that a state's nimber, which
   is the mex of its options, is also that of the position that it reduces to.

   They keep tables of their own, and so neither trust nor touch what the solvers have found. */
#ifndef GAMEC_SOLVE_REDUCTION_H
#define GAMEC_SOLVE_REDUCTION_H

#include "solve/walk.h"

/* It must not move. */
struct reduction_check {
  struct walk exact;    /* nimbers by the definition, each compared with its reduction */
  struct walk trusting; /* nimbers as the solvers find them */
  struct options options;
  VECTOR(bool) seen;
  void (*on_expand)(void *data); /* it may fail, to end a test */
  void *data;
  bool refuted; /* set as a false promise is reported, to tell that from other failures */
};

void reduction_check_init(struct reduction_check *check, struct context *context,
                          void (*on_expand)(void *data), void *data);
void reduction_check_free(struct reduction_check *check);

/* These two fail at a false promise, and are false if the allowance of options runs out. The first
   tests the state and all that it can reach. The second tests the one state, with the nimbers that
   `reduce` gives its options, and so serves states of any size. */
bool reduction_check_all(struct reduction_check *check, struct state state, uint64_t *allowance);
bool reduction_check_one(struct reduction_check *check, struct state state, uint64_t *allowance);

/* The state's nimber if the promise holds. */
bool reduction_find_nimber(struct reduction_check *check, struct state state, uint64_t *allowance,
                           int64_t *nimber);

/* Prepares the failure, for `context_raise`. */
struct diagnostic *diagnose_false_reduction(struct context *context, struct state state,
                                            uint64_t reduced, uint64_t mex);

#endif
