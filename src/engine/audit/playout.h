/* Random play, as a way from a large state to the small ones that it can reach. */
#ifndef GAMEC_ENGINE_AUDIT_PLAYOUT_H
#define GAMEC_ENGINE_AUDIT_PLAYOUT_H

#include "eval/machine.h"

/* The same seed gives the same numbers. */
static inline uint64_t random_below(uint64_t *seed, uint64_t bound) {
  *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (*seed >> 33) % bound;
}

struct moves_seen {
  uint64_t count;
  uint64_t longest_skip; /* the most turns of a loop that were skipped at once */
};

/* Replaces the calm state of a game by a calm part of one of its options, and is false if it has
   none. It counts the moves that it looks at, which are some hundreds at most: of a long range it
   tries the two ends, where the small options are, and places at all scales from each. */
bool playout_step(struct machine *machine, struct state *state, uint64_t *seed,
                  struct moves_seen *moves);

#endif
