/* Which games the pruned search values. The choice bears on speed alone. */
#ifndef GAMEC_ENGINE_SPLITTING_H
#define GAMEC_ENGINE_SPLITTING_H

#include "eval/instance.h"
#include "solve/pruned/pruned.h"

/* All nimbers where a reduction can leave several states or, in a game played on a set, a move can.
   The small ones in other games on a set, unless their states suit a dense table. */
enum nimber_goal instance_nimber_goal(const struct instance *instance);

/* A `measures_finder`, for instances. */
struct measures instance_measures(struct ruleset *ruleset);

#endif
