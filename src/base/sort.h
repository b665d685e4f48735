/* Sorting that Ctrl-C and a timeout can interrupt, as they cannot `qsort`. */
#ifndef GAMEC_BASE_SORT_H
#define GAMEC_BASE_SORT_H

#include "base/context.h"

/* After a failure the items are not to be used. */
void sort_polling(struct context *context, void *items, size_t count, size_t size,
                  int (*compare)(const void *left, const void *right));

#endif
