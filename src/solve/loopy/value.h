/* The generalised nimber of a position in which play may go on for ever. */
#ifndef GAMEC_SOLVE_LOOPY_VALUE_H
#define GAMEC_SOLVE_LOOPY_VALUE_H

#include "base/order.h"
#include "base/text.h"
#include "solve/ending.h"

struct loopy_value {
  bool finite;
  int64_t nimber;       /* if finite */
  const int64_t *exits; /* if not: the finite values of its options, ascending */
  size_t exit_count;
  enum ending ending; /* unless it is calm, the value is not finite and has no exits */
};

enum { REMOTENESS_OF_DRAW = -1 };

static inline enum outcome outcome_of_remoteness(int64_t remoteness) {
  if (remoteness == REMOTENESS_OF_DRAW) return OUTCOME_DRAW;
  return remoteness % 2 ? OUTCOME_N : OUTCOME_P;
}

/* Sorts values and drops the repeats. The result is how many are left. */
size_t sort_exits(int64_t *exits, size_t count);

bool loopy_value_has_exit(struct loopy_value loopy, int64_t nimber);

/* As "*3", "∞", "∞(0,2)", "☽" for loony, or "over". */
void loopy_value_write(struct loopy_value loopy, struct text *text);

/* What a winning move gains. Among the winning moves of a position, always taking one that is
   least by `loopy_rank_compare` wins in the end. */
struct loopy_rank {
  bool stays;              /* the component can come back to where it was */
  int64_t nimber, counter; /* if it stays: the change in each */
};

static inline int loopy_rank_compare(struct loopy_rank a, struct loopy_rank b) {
  if (a.stays != b.stays) return a.stays ? 1 : -1;
  if (a.nimber != b.nimber) return THREE_WAY(a.nimber, b.nimber);
  return THREE_WAY(a.counter, b.counter);
}

#endif
