/* The formula behind a table, if one is short enough to be believed. */
#ifndef GAMEC_PATTERN_CONJECTURE_H
#define GAMEC_PATTERN_CONJECTURE_H

#include "pattern/print.h"
#include "pattern/search.h"

enum { FEWEST_ROWS = 12 };

/* f(n + period) = f(n) + saltus from the preperiod on. A period of 0 means that there is none. */
struct periodicity {
  int64_t preperiod, period, saltus;
};

struct conjecture {
  const struct formula *formula;  /* NULL if there is none; else it gives every row */
  size_t fitted;                  /* the rows that it was built from; the rest confirmed it */
  bool too_short;                 /* there is none, and few formulas could have been believed */
  struct periodicity periodicity; /* of the formula, if the rows are one variable in steps of 1 */
};

struct conjecture conjecture_find(struct arena *arena, const struct setting *setting,
                                  const struct sample *sample, enum search_effort effort);

#endif
