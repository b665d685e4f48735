/* Threads that solve one subbox together. It is cut into bands, which they take in order. A band
   trails those before it: when a state misses, its thread waits for them and tries again. */
#ifndef GAMEC_NATIVE_FILL_BANDS_H
#define GAMEC_NATIVE_FILL_BANDS_H

#include "base/thread_pool.h"
#include "native/fill/subbox.h"
#include "native/runtime/support.h"

/* An instance's fused function, with what it is called on. */
struct fused_solver {
  struct native_host *host;
  struct ruleset *ruleset;
  const value *arguments;
  native_fused *fused;
  struct fused_traits traits;
};

/* Solves a stretch of the subbox along its fastest field, from the line's key on. False on a miss.
   Either way that key is left at the last state that was tried or passed over. */
bool solve_stretch(const struct fused_solver *solver, const struct subbox *subbox,
                   struct line *line);

/* The threads, and a scratch for each. All games share them. */
struct workers {
  struct thread_pool pool;
  struct scratch *scratches; /* NULL until they are needed */
};

void workers_free(struct context *context, struct workers *workers);

/* Cuts the subbox along this field. False if some state is left: it missed with no band before its
   own at work, or it bailed out. The solver must be shareable. */
bool solve_in_bands(struct workers *workers, const struct fused_solver *solver,
                    const struct subbox *subbox, unsigned field);

#endif
