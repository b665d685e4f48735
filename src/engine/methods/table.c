/* A question goes to each of these in turn, and the general search takes what is left. Theorems
   come first, since the searches ask them about the states that they meet. */
#include "engine/methods/table.h"

#include "engine/compile/native.h"
#include "engine/methods/pruning.h"
#include "family/heap/heap_method.h"
#include "family/ray/ray_method.h"

const struct method_row method_table[] = {
    {&heap_method, OPTIMISATION_ONE_HEAP},
    {&ray_method, OPTIMISATION_RAYS},
    {&pruned_values_method, OPTIMISATION_PRUNED_VALUES},
    {&pruned_winner_method, OPTIMISATION_PRUNING},
    {&native_method, NO_SWITCH}, /* --no-native switches it off */
    {0},
};
