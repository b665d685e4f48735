/* The pruned search, as two rows of the table of methods. */
#ifndef GAMEC_ENGINE_METHODS_PRUNING_H
#define GAMEC_ENGINE_METHODS_PRUNING_H

#include "family/method.h"
#include "solve/pruned/pruned.h"

/* Finds all nimbers where a reduction can leave several states or, in a game played on a set, a
   move can. Finds the small ones in other games on a set, unless their states suit a dense table.
 */
extern const struct method pruned_values_method;

/* Finds who wins, in any game that has nimbers. */
extern const struct method pruned_winner_method;

/* A `measures_finder`, for instances. */
struct measures instance_measures(struct ruleset *ruleset);

#endif
