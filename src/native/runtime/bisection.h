/* A search for the longest stretch of a range over which a move is affine; see emit/runs.c. */
#ifndef GAMEC_NATIVE_RUNTIME_BISECTION_H
#define GAMEC_NATIVE_RUNTIME_BISECTION_H

#include "native/runtime/marks.h"

struct bisection {
  uint64_t from, last; /* turns, counted from 0 */
  uint64_t straight, bent,
      trial;     /* lengths: known to be so, known not to be, and the next to try */
  uint64_t pace; /* how many turns to take one by one after it */
};

static inline void bisection_begin(struct bisection *bisection) {
  bisection->straight = 0;
  bisection->trial = bisection->pace < bisection->last ? bisection->last - bisection->from + 1 : 0;
  bisection->bent = bisection->trial + 1;
}

static inline void bisection_narrow(struct bisection *bisection) {
  uint64_t doubt = bisection->bent - bisection->straight;
  bisection->trial = doubt > MARK_BLOCK / 2 ? bisection->straight + doubt / 2 : 0;
}

/* The last turn to take one by one. Where nothing is straight, the searches grow further apart. */
static inline uint64_t bisection_advance(struct bisection *bisection) {
  bisection->from += bisection->straight;
  if (bisection->straight)
    bisection->pace = MARK_BLOCK / 2;
  else if (bisection->pace < bisection->last)
    bisection->pace *= 2;
  return bisection->last - bisection->from > bisection->pace ? bisection->from + bisection->pace
                                                             : bisection->last;
}

#endif
