/* A number from 1 up for each state of a graph. It starts as `{.hashed.context = context}`.

   The vertices of a large graph are met in no order, so each look-up waits for memory. Where keys
   are small enough they therefore index an array, which is far smaller than a hash map. */
#ifndef GAMEC_SOLVE_LOOPY_NUMBERING_H
#define GAMEC_SOLVE_LOOPY_NUMBERING_H

#include "solve/store/state_map.h"

struct numbering {
  VECTOR(struct number_array) arrays; /* as in a state map */
  struct state_map hashed;            /* the states that no array held when they were met */
};

/* Zero if the state has no number. */
uint32_t numbering_get(const struct numbering *numbering, struct state state);
void numbering_put(struct numbering *numbering, struct state state, uint32_t number);
void numbering_prefetch(const struct numbering *numbering, struct state state);
void numbering_free(struct numbering *numbering);

#endif
