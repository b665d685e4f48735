/* A multiset of values that finds its mex in a few steps. Above a bit for each value stand levels
   of summaries, whose bits say that a word of the level below is full. */
#ifndef GAMEC_SOLVE_HEAP_MULTISET_H
#define GAMEC_SOLVE_HEAP_MULTISET_H

#include "base/memory.h"

enum { MULTISET_LEVELS = 7 };

struct multiset {
  uint64_t *counts;
  uint64_t *levels[MULTISET_LEVELS];
};

/* For values below `limit`, at most 2^36. `multiset` starts zeroed, and is freed even if this
 * fails.
 */
void multiset_init(struct context *context, struct multiset *multiset, uint64_t limit);
void multiset_free(struct context *context, struct multiset *multiset);

void multiset_add(struct multiset *multiset, uint64_t nimber);
void multiset_remove(struct multiset *multiset, uint64_t nimber);

/* The least absent value from `nimber` on, which is at most the limit. */
uint64_t multiset_next_absent(const struct multiset *multiset, uint64_t nimber);

#endif
