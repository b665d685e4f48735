/* The only way in which a formula becomes a search's best. */
#ifndef GAMEC_PATTERN_OFFER_H
#define GAMEC_PATTERN_OFFER_H

#include "pattern/search.h"

/* The most rows that a formula may get wrong and have listed. */
enum { EXCEPTION_LIMIT = 10 };

/* Lists the boundaries on which offers may go wrong. */
void offer_prepare(struct search *search);

/* Keeps a copy of the formula, with exceptions if it is wrong only on a few early rows or on
   boundaries, provided that the result is the cheapest so far, gives every row, and has a value on
   a wider range. `formula` may be NULL. */
void offer(struct search *search, const struct formula *formula);

#endif
