/* Whether the first variable of a table goes up by 1 from row to row. */
#ifndef GAMEC_QUERY_NUMBERING_H
#define GAMEC_QUERY_NUMBERING_H

#include "engine/engine.h"

/* Empty when zeroed. */
struct numbering {
  uint64_t count;
  int64_t last;
};

/* False, with nothing changed, if the index does not come next. */
bool numbering_advance(struct numbering *numbering, int64_t index);

struct gap {
  int64_t before, after;
};

/* Looks for a gap by the clauses alone. A table may be endless, so it looks only so far. */
bool numbering_find_gap(struct engine *engine, const struct query *query, struct gap *gap);

#endif
