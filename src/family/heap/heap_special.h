/* The heaps below a model's threshold, which get their values from the general search. */
#ifndef GAMEC_FAMILY_HEAP_HEAP_SPECIAL_H
#define GAMEC_FAMILY_HEAP_HEAP_SPECIAL_H

#include "family/heap/heap_plan.h"

/* The heap must not be above the ceiling. */
bool heap_plan_is_state(const struct heap_plan *plan, uint64_t heap);

/* The heap as a temporary. */
struct component *heap_component(const struct heap_plan *plan, uint64_t heap);

/* A small heap of "take 1 to 1e9" has few moves, but a long loop. Whether the proved model has such
   a take. */
bool heap_plan_has_long_loops(const struct heap_plan *plan);

/* Solves them all, or else leaves the plan HEAP_REFUSED. */
void special_heaps_prepare(struct heap_plan *plan);

/* The callbacks of `struct heap_rules`, with the plan as their data. */
bool special_heap_nimber(void *data, uint64_t heap, uint64_t *nimber);
bool special_heap_misere_value(void *data, uint64_t heap, uint64_t *misere_value);

/* Whether the heap has so few moves, beside the turns of its loops, that it pays to skip turns. */
bool heap_plan_has_idle_turns(const struct heap_plan *plan, wide heap);

#endif
