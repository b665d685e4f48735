/* `reduce` in a loopy game. It promises a symmetry: each move of a state is matched by a move of
   its image, and the other way round, to states that are alike in the same sense (a bisimulation).
   The two then have one value, and take equally long to win. */
#ifndef GAMEC_SOLVE_LOOPY_SYMMETRY_H
#define GAMEC_SOLVE_LOOPY_SYMMETRY_H

#include "solve/store/state_map.h"
#include "solve/sum.h"

/* Where the reductions of a loopy state end. It works on top of `options`. */
struct state symmetry_image(struct context *context, struct state state, struct options *options);

/* Starts as `{.context = context}` with the next three fields, and may be used again. */
struct symmetry_check {
  struct context *context;
  /* Of a state that is not loopy. False if it is too costly. */
  bool (*find_nimber)(void *data, struct state state, int64_t *nimber);
  void (*on_expand)(void *data); /* or NULL; it may fail, to end the check */
  void *data;

  struct state_map numbers; /* of the states met, from ENTRY_NIMBER up */
  VECTOR(struct checked_state) states;
  VECTOR(size_t) targets;
  VECTOR(int64_t) marks;
  struct options options;
  size_t expanded;  /* so many of the states, from the first */
  bool is_complete; /* the last call saw all that they can reach, and found no fault */
};

/* Looks at the states nearest to `start`, until it has seen `*allowance` moves or all there are.
   True, with `*culprit` and `*image`, if some state's image is sure to differ from it. */
bool symmetry_refute(struct symmetry_check *check, struct state start, uint64_t *allowance,
                     struct state *culprit, struct state *image);

/* Whether the last call saw all that play can reach from this state. */
bool symmetry_has_covered(const struct symmetry_check *check, struct state state);

void symmetry_check_free(struct symmetry_check *check);

#endif
