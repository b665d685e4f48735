/* Goes through a heap's moves without taking every turn of its long loops. */
#ifndef GAMEC_FAMILY_HEAP_SKIP_TURNS_H
#define GAMEC_FAMILY_HEAP_SKIP_TURNS_H

#include "family/heap/heap_plan.h"

/* The `visit_moves` and `expand` of the heap method. */
enum visit_result skip_turns_visit_moves(void *self, uint64_t key,
                                         const struct move_request *request);
bool skip_turns_expand(void *self, uint64_t key, struct options *options);

#endif
