/* The form of a formula that 64-bit arithmetic gets right throughout a domain, wherever the value
   itself fits. Terms that may overflow are rewritten, the shortest result first, until none is
   left. */
#ifndef GAMEC_PATTERN_EXACT_H
#define GAMEC_PATTERN_EXACT_H

#include "pattern/range.h"

/* The formula itself if it will do, and NULL if no such form is found. `allowed` says which
   operations may be brought in. */
const struct formula *formula_exact(struct arena *arena, const bool *allowed,
                                    const struct facts *domain, const struct formula *formula);

#endif
