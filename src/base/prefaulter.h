/* Has the system provide a mapping's pages on another core, before they are first touched. Clearing
   them can take a quarter of the time of a game with few moves. No byte is read or changed. */
#ifndef GAMEC_BASE_PREFAULTER_H
#define GAMEC_BASE_PREFAULTER_H

#include <stddef.h>

struct prefaulter;

/* For the bytes from `start` to `end` of the mapping. NULL if it cannot be done. */
struct prefaulter *prefaulter_start(void *mapping, size_t start, size_t end);

/* Comes before the mapping is moved or freed. It may be NULL. */
void prefaulter_stop(struct prefaulter *prefaulter);

#endif
