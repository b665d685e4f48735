/* Goes through a heap's moves without taking every turn of its long loops. */
#ifndef GAMEC_FAMILY_HEAP_LEAP_H
#define GAMEC_FAMILY_HEAP_LEAP_H

#include "family/heap/heap_plan.h"

/* Visits all the moves in rule order, and leaps over the turns that give none. False if the
   visitor ended the visit. */
bool leap_visit_moves(struct heap_plan *plan, const struct component *component,
                      bool (*visit)(void *data, const struct move *move), void *data);

#endif
