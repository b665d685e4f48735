/* Goes through a heap's moves without taking every turn of its long loops. */
#ifndef GAMEC_FAMILY_HEAP_LEAP_H
#define GAMEC_FAMILY_HEAP_LEAP_H

#include "family/heap/heap_plan.h"

/* The `visit_moves` and `expand` of the heap method. */
enum visit_result leap_visit_moves(void *self, uint64_t key, const struct move_request *request);
bool leap_expand(void *self, uint64_t key, struct options *options);

#endif
