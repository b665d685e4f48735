/* What a proof may spend, and what stood in its way. */
#ifndef GAMEC_FAMILY_PROOF_H
#define GAMEC_FAMILY_PROOF_H

#include "base/context.h"

struct obstacle {
  struct span span;
  const char *reason;
};

/* What one proof may spend. */
struct effort {
  uint64_t paths; /* in all */
  uint64_t turns; /* of one loop that has to be unrolled */
  uint64_t steps; /* of the evaluator, for one expression */
};

#endif
