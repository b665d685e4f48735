/* A formula as a person would leave it: with no test that the domain decides, no term that changes
   nothing, constants gathered, and comparisons in place of long runs. */
#ifndef GAMEC_PATTERN_SIMPLIFY_H
#define GAMEC_PATTERN_SIMPLIFY_H

#include "pattern/range.h"

/* Equal to the formula wherever that has a value in the domain. It calls no further built-in. */
const struct formula *formula_simplify(struct arena *arena, const struct facts *domain,
                                       const struct formula *formula);

#endif
