/* The mex for any rules.

   A rule with a wide range of takes is a sliding window: from one heap to the next, one remainder
   comes within its reach and at most one goes out of it. A multiset counts the options of all the
   windows, so their width costs nothing. The other rules are marked afresh for each heap. */
#ifndef GAMEC_SOLVE_HEAP_GENERAL_H
#define GAMEC_SOLVE_HEAP_GENERAL_H

#include "solve/heap/solver.h"

extern const struct kernel general_kernel;

#endif
