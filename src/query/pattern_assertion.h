/* The parts of an `assert` that tests a formula, spelt from the query's own text. */
#ifndef GAMEC_QUERY_PATTERN_ASSERTION_H
#define GAMEC_QUERY_PATTERN_ASSERTION_H

#include "base/arena.h"
#include "lang/ir.h"

/* How far up a variable is to be tested. */
struct extent {
  int64_t most;
  bool descending; /* its range starts there */
};

#define EXTENT_AS_WRITTEN ((struct extent){.most = INT64_MAX})

/* Twice as wide as least..most, if that does not overflow. */
struct extent extent_widen(int64_t least, int64_t most, bool descending);

/* The expression as an operand of `==`; a position becomes its value. */
const char *spell_subject(struct arena *arena, const struct expr *expr);

/* Whether the player to move wins, if the expression is the value of a position. Else NULL. */
const char *spell_winner(struct arena *arena, const struct expr *expr);

/* The query's clauses, with an extent for each variable. It replaces the top of the variable's
   range, unless that depends on another variable and so grows with it. */
const char *spell_clauses(struct arena *arena, const struct query *query,
                          const struct extent *extents);

#endif
