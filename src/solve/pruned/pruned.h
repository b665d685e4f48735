/* A search that asks whether a state has one nimber, and stops at the first refutation.

   It trusts `reduce`. Where pruning does not pay, or play is very long or goes round a cycle, it
   hands that ruleset over to the general search for good, so its answers are always that one's. */
#ifndef GAMEC_SOLVE_PRUNED_PRUNED_H
#define GAMEC_SOLVE_PRUNED_PRUNED_H

#include "solve/search.h"
#include "solve/sum.h"
#include "value/keys/weight.h"

struct pruned;

/* How to measure a ruleset's states. That orders the moves, and has no bearing on any answer. */
typedef struct measures measures_finder(struct ruleset *ruleset);

struct pruned *pruned_new(struct context *context, struct search *search,
                          measures_finder *measures_of);
void pruned_free(struct pruned *pruned); /* it may be NULL */

/* Where states never fall apart, each greater nimber takes another pass over most of the game. */
enum nimber_goal { FIND_NO_NIMBERS, FIND_SMALL_NIMBERS, FIND_ALL_NIMBERS };

/* Says which of the ruleset's nimbers `pruned_find_nimber` is to find. */
void pruned_adopt(struct pruned *pruned, struct ruleset *ruleset, enum nimber_goal goal);

/* False leaves the state to the general search. */
bool pruned_find_nimber(struct pruned *pruned, struct state state, int64_t *nimber);

/* Whether it has handed the ruleset over to the general search. */
bool pruned_has_given_up(const struct pruned *pruned, const struct ruleset *ruleset);

/* Whether a part of the sum belongs to a ruleset adopted for all its nimbers. */
bool pruned_has_adopted(const struct pruned *pruned, struct sum sum);

/* Whether the sum has this nimber. Its parts may be of any rulesets that are not loopy. */
bool pruned_sum_is(struct pruned *pruned, struct sum sum, int64_t nimber);
bool pruned_state_is(struct pruned *pruned, struct state state, int64_t nimber);

/* How many of the ruleset's states it has searched. */
size_t pruned_state_count(const struct pruned *pruned, const struct ruleset *ruleset);

#endif
