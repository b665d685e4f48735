/* The division of heaps into a common class and a rare one.

   A heap's class is the parity of the bits that its value shares with a mask, flipped for odd heaps
   if `by_parity`. Both terms are linear, so the value and the total of a split tell whether its
   parts are in different classes. Such a *mixed* split has a rare part: a look at the few rare
   heaps finds them all. This holds for any mask; the choice bears only on speed. */
#ifndef GAMEC_SOLVE_HEAP_RARE_H
#define GAMEC_SOLVE_HEAP_RARE_H

#include "solve/heap/solver.h"

struct classes {
  uint32_t mask;
  bool by_parity;
  bool rare; /* the class that is rare */
};

static inline bool is_mixed(struct classes classes, uint64_t total, uint32_t nimber) {
  return __builtin_parity(nimber & classes.mask) != (classes.by_parity && total % 2 == 1);
}

static inline bool is_rare(struct classes classes, uint64_t heap, uint32_t nimber) {
  return is_mixed(classes, heap, nimber) == classes.rare;
}

struct rare_heap {
  uint32_t heap, nimber;
};

/* Zeroed at first. It serves one `value_limit`. */
struct rare_heaps {
  struct classes classes;
  uint64_t rare_count;
  VECTOR(struct rare_heap) list; /* ascending: all of those below `listed` */
  uint64_t listed;

  uint64_t counted;
  int64_t *counts; /* of the heaps below `counted`, by 2 * value + the heap's parity */
  int64_t *balances;
};

/* Of the takes that split. */
enum take_parity { TAKES_EVEN, TAKES_ODD, TAKES_OF_BOTH_PARITIES };

/* Chooses the classes that leave the fewest rare heaps from `first` on. A heap is common just when
   any split of it that had its own value would be mixed, so that no scan is needed to rule one out.
   Hence the heap's parity can count only if the takes have one parity. */
void rare_heaps_choose(const struct heap_solver *solver, struct rare_heaps *rare_heaps,
                       uint64_t first, enum take_parity takes);

/* Lists the rare heaps of first..end-1. */
void rare_heaps_list(const struct heap_solver *solver, struct rare_heaps *rare_heaps,
                     uint64_t first, uint64_t end);

/* How many listed heaps are below this one. */
size_t rare_heaps_rank(const struct rare_heaps *rare_heaps, uint64_t heap);

void rare_heaps_free(struct context *context, struct rare_heaps *rare_heaps);

#endif
