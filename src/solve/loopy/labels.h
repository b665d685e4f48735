/* The generalised nimber of each state of a loopy game (Smith; Fraenkel and Perl).

   A state has the finite value k if its options have every value below k and not k, and each
   option that has no value below k has a move back to the value k. The values are the least that
   these rules force; every other state is infinite. */
#ifndef GAMEC_SOLVE_LOOPY_LABELS_H
#define GAMEC_SOLVE_LOOPY_LABELS_H

#include "solve/loopy/value.h"
#include "solve/search.h"

struct labels;

/* `search` gives the nimbers of the states that are not loopy. */
struct labels *labels_new(struct context *context, struct search *search, bool reduces);
void labels_free(struct labels *labels);

/* Of any state. The exits are valid until the next call. */
struct loopy_value labels_value(struct labels *labels, struct state state);

/* Of a winning move in one part. */
struct loopy_rank labels_rank(struct labels *labels, struct state from, struct state to);

uint64_t labels_state_count(const struct labels *labels);

#endif
