/* The last steps from a round's bank to the table. Each offers what fits the probes. */
#ifndef GAMEC_PATTERN_JOINS_H
#define GAMEC_PATTERN_JOINS_H

#include "pattern/search.h"

/* A term as it is, perhaps with exceptions. */
void join_direct(struct search *search);

/* For integers: (i * t + j * u + k) / m, for any terms t and u and any integers. */
void join_linear(struct search *search);

/* For integers: t ^ u, and t OP u for the operations that cannot be undone. */
void join_xor(struct search *search);
void join_pairs(struct search *search);

/* For integers: t OP c and c OP t, for a constant c of any size. */
void join_constants(struct search *search);

/* For booleans: t == u, t < u and their opposites, where u may be any constant. */
void join_equalities(struct search *search);
void join_orders(struct search *search);

/* A short list, indexed by a term, by its remainder, or by the remainders of two. */
void join_lookups(struct search *search);

/* if c then t else u, which for booleans takes in `and` and `or`. It leaves splits where only one
   branch is found. */
void join_cases(struct search *search);

#endif
