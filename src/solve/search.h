/* The general method: a state's nimber is the mex of its options' nimbers, and a sum's is the XOR
   of its parts' (Sprague and Grundy). It holds for every game whose play ends. */
#ifndef GAMEC_SOLVE_SEARCH_H
#define GAMEC_SOLVE_SEARCH_H

#include "solve/ruleset.h"

enum reduce_mode { REDUCE_IGNORE, REDUCE_TRUST, REDUCE_CHECK };

struct search;

struct search *search_new(struct context *context, enum reduce_mode mode);
void search_free(struct search *search);

/* The state must not be loopy. An oracle may call this again, for states outside its own game.
   After a failure the tables hold no wrong value, and the search can go on. */
int64_t search_nimber(struct search *search, struct state state);

#endif
