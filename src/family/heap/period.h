/* Proved periods of `pattern` queries about one heap. */
#ifndef GAMEC_FAMILY_HEAP_PERIOD_H
#define GAMEC_FAMILY_HEAP_PERIOD_H

#include "family/method.h"

/* With f the query's expression, f(n + period) = f(n) + saltus for every n from `preperiod` on.
   Both figures are the least, and `preperiod` is at least `first`. */
struct proved_period {
  int64_t first, last; /* of the query's range */
  int64_t preperiod, period, saltus;
  /* If `block` is not 0, the position's nimber is (n + offset) % period / block from the preperiod
     on. That gives a formula for a period too long to go through. */
  int64_t block, offset;
  const char *theorem; /* lives as long as the planner */
  struct sequence *sequence;
};

enum period_result {
  PERIOD_NO_THEOREM, /* the query is not about a heap game that has a periodicity theorem */
  PERIOD_NOT_FOUND,  /* it is, but the search ended without a proof */
  PERIOD_PROVED
};

/* Takes a QUERY_PATTERN with one `for` over a range in steps of 1, whose expression is a position,
   or its sg, wins or outcome: one heap of the variable plus a constant, and any constant parts. So
   is misere_wins of a lone heap that is proved tame. The search for a period goes a little past the
   range, and no further than the kernel's limit. */
enum period_result planner_prove_period(struct planner *planner, const struct query *query,
                                        struct proved_period *proof);

/* f(n), for any n from `first` on, in constant time: a nimber, or for wins and outcome 1 where the
   player to move wins and 0 elsewhere. */
int64_t proved_period_value(const struct proved_period *proof, int64_t n);

#endif
