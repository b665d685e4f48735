/* Ways to break a table into smaller ones, each of which gets a search of its own. */
#ifndef GAMEC_PATTERN_PARTS_H
#define GAMEC_PATTERN_PARTS_H

#include "pattern/search.h"

/* f(a, b) = g(a) OP h(b), as in sums and products of games. */
void parts_by_variable(struct search *search);

/* f = g(key), for the search's splits. */
void parts_by_key(struct search *search);

/* One formula where a condition holds and another where it does not, for the search's splits. */
void parts_by_condition(struct search *search);

#endif
