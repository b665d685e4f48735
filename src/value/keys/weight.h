/* Rough measures of a state, for ordering a search. They look at its shape, never at the rules. */
#ifndef GAMEC_VALUE_KEYS_WEIGHT_H
#define GAMEC_VALUE_KEYS_WEIGHT_H

#include "value/keys/key.h"

typedef int32_t key_measure(struct key_codec *codec, uint64_t key);

struct measures {
  struct key_codec *codec;
  /* How much a state holds. Integers count by magnitude, and sets and strings by size. A grid also
     counts its pairs of neighbours, so that a ragged one is lighter than a solid one. The total
     saturates. */
  key_measure *weight;
  /* The rest are NULL unless a state is one grid. This is the share of its weight that should cost
     little to search: what hangs by a narrow neck, and some more if a half turn leaves the grid as
     it is, since a player can then copy the other's moves. */
  key_measure *relief;
  /* Its parts less its holes, which is Euler's characteristic and so needs no flood. */
  key_measure *pieces;
};

struct measures key_measures(struct key_codec *codec);

#endif
