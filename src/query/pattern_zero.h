/* Tables often start at 1, and their formulas then meet a 0 in some judge's input. Where a formula
   would divide by it or the like, the game is asked what the value is there. */
#ifndef GAMEC_QUERY_PATTERN_ZERO_H
#define GAMEC_QUERY_PATTERN_ZERO_H

#include "query/pattern_rows.h"

/* The formula with a case for 0, and the domain lowered to match. Both stay as they were unless
   the query's expression has one and the same value wherever such a variable is 0. */
const struct formula *cover_zero(struct engine *engine, struct arena *arena,
                                 const struct query *query, const struct sample *sample,
                                 const struct formula *formula, struct facts *domain);

#endif
