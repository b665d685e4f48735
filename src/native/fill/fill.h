/* Solves all the states of a subbox with a game's fused function, on one thread or on several. */
#ifndef GAMEC_NATIVE_FILL_FILL_H
#define GAMEC_NATIVE_FILL_FILL_H

#include "base/optimisation.h"
#include "native/fill/bands.h"

enum { SPECULATIVE_STEPS = 1 << 16 }; /* of the evaluator, for a state that play may not reach */

/* How a slab is shared: not at all, or in bands along its order's first or second field. */
enum sharing { SHARING_NONE, SHARING_SECOND, SHARING_FIRST, SHARING_COUNT };

/* One for an instance. The solver and the workers are filled in, and the rest start as zero. */
struct filler {
  struct fused_solver solver;
  struct workers *workers;

  enum sharing sharing, tried; /* the fastest so far, and the last to be tried against it */
  double rate;                 /* in cells a second, of the last slab that was not a trial */
  unsigned slabs_to_trial, lost_trials;
};

struct fill_report {
  bool finished;
  uint64_t visited, missed; /* cells */
};

/* Gives up at the deadline, or once most states miss; in a narrow wedge, once a few do. No error in
 * the rules is reported. */
struct fill_report fill_subbox(struct filler *filler, const struct subbox *subbox, double deadline);

#endif
