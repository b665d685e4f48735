/* The search for the cheapest formula that gives every row of a sample.

   It goes in rounds of growing size. A round builds a bank, and its joins then look for one more
   step that turns terms of the bank into the table; by hashing and by filtering they reach formulas
   of about twice the cost that could be enumerated. Whatever fits the probes is offered, and is
   kept only if it passes on all the rows. All work is bounded by counts, so results never vary. */
#ifndef GAMEC_PATTERN_SEARCH_H
#define GAMEC_PATTERN_SEARCH_H

#include "pattern/bank.h"

/* Each level also does what those before it do, and hands its parts to the level before. */
enum search_effort { EFFORT_LOW, EFFORT_MEDIUM, EFFORT_FULL };

/* NULL if nothing cheaper than `bound` is found. The result is in the environment's arena. */
const struct formula *search_formula(const struct environment *environment,
                                     const struct sample *sample, int64_t bound,
                                     enum search_effort effort);

/* The rest is for the parts of the search. */

enum { COUNTEREXAMPLE_LIMIT = 8, BOUNDARY_LIMIT = 16, SPLIT_LIMIT = 4 };

/* Rows that often follow a rule of their own: an edge, a diagonal, or the smallest corner. */
struct boundary {
  const struct formula *condition;
  bool searched;
  const struct formula *formula; /* for its rows, or NULL */
};

/* A way to divide the sample that may be worth a search of its own. */
struct split {
  const struct formula *formula;
  int64_t score;
  uint64_t signature; /* equal for splits that divide the probes alike */
};

struct splits {
  size_t count;
  struct split items[SPLIT_LIMIT]; /* the highest score first */
};

struct search {
  const struct environment *environment;
  const struct sample *sample;
  enum search_effort effort;
  const struct formula *best;
  int64_t bound; /* only a formula cheaper than this is wanted */

  struct arena scratch; /* emptied after each round */
  struct bank *bank;    /* of the round */
  int64_t budget;       /* the rows on which offers may still be tried */

  const struct row
      *counterexamples[COUNTEREXAMPLE_LIMIT]; /* rows that were wrong in recent offers */
  size_t counterexample_count;
  size_t boundary_count;
  struct boundary boundaries[BOUNDARY_LIMIT];
  struct splits conditions; /* under which some term is right */
  struct splits keys;       /* that the table is a function of */
};

/* Whether it is still worth offering a formula of this cost. */
static inline bool search_wants(const struct search *search, int64_t cost) {
  return cost < search->bound && search->budget > 0;
}

/* A search of part of the sample, or of a table derived from it, that must stand on its own
   evidence. `spent` is the cost of the rest of the formula. */
const struct formula *search_part(const struct search *search, const struct sample *part,
                                  int64_t spent, enum search_effort effort);

void search_add_split(struct search *search, struct splits *splits, struct split split);

#endif
