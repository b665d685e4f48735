/* Proves huge heaps tame where they do not act as nim heaps.

   In a game with bounded takes and no split, a large heap's profile follows from those of the heaps
   within one take below it. So once a window of tame profiles comes again, they are periodic. */
#ifndef GAMEC_FAMILY_HEAP_TAME_PERIOD_H
#define GAMEC_FAMILY_HEAP_TAME_PERIOD_H

#include "solve/misere/tameness.h"

/* It must not move. */
struct tame_heaps {
  struct heap_oracle oracle; /* first */
  struct context *context;
  struct tameness tameness;
  VECTOR(struct heap_scan) scans;
};

void tame_heaps_init(struct tame_heaps *heaps, struct context *context);
void tame_heaps_free(struct tame_heaps *heaps);

#endif
