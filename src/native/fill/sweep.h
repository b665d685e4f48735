/* Solves a whole box of states in an order that puts options first, when a search from the top
   would visit much of that box anyway. Where that cannot be done, lets the fused function descend.
 */
#ifndef GAMEC_NATIVE_FILL_SWEEP_H
#define GAMEC_NATIVE_FILL_SWEEP_H

#include "native/fill/fill.h"

enum {
  SWEEP_SAMPLES = 24,
  SWEPT_CELLS_PER_STATE = 256 /* a box is swept once the search has seen one cell in this many */
};

/* One for an instance. Ready when zeroed. */
struct sweeper {
  uint64_t samples[SWEEP_SAMPLES]; /* keys that were asked for, of many ages */
  uint64_t questions;
  struct subbox box; /* from the origin, round those that missed */
  uint64_t misses, next_review;
  size_t count_after_sweep; /* of the table */
  double start;             /* of the first review, and later by the time spent sweeping */
  double time_spent;
  unsigned failures;
};

/* Notes that the key was asked for and, unless it was `solved`, sweeps if that now seems to pay.
   No error in the rules is reported from here. */
void sweeper_note(struct sweeper *sweeper, struct filler *filler, uint64_t key, bool solved);

#endif
