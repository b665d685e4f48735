/* Proves that play from a state can last for so many moves, and repeat no state.

   Take a box round the start: each coordinate that has a sign may go `moves` of its steps that way,
   and each other one keeps to its range. Suppose that every state in the box has a move that keeps
   the others in range, takes each signed coordinate at most one step its way, and changes one of
   them. Then by induction such moves can be made `moves` times.

   The rules are run on estimates, so they need not be linear. Where they take a remainder, each
   residue class is proved apart. */
#ifndef GAMEC_FAMILY_LONG_PLAY_LONG_PLAY_H
#define GAMEC_FAMILY_LONG_PLAY_LONG_PLAY_H

#include "family/long_play/trajectory.h"

/* A signed coordinate changes only by multiples of its stride. The work is taken from
   `*allowance`, and the proof fails if that runs out. */
bool long_play_prove(const struct trajectory *trajectory, wide moves, int64_t *allowance);

#endif
