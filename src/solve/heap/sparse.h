/* Solves a block while rare heaps are few.

   All the mixed splits are found: by the sieve's exact rows, and by marks for the rare heaps that
   those leave out. So a mixed value that is still missing is no option. Any smaller value that is
   missing is swept for, and nearly always found; if not, the heap is a new rare one. */
#ifndef GAMEC_SOLVE_HEAP_SPARSE_H
#define GAMEC_SOLVE_HEAP_SPARSE_H

#include "solve/heap/sieve.h"

/* Zeroed at first, but for its block. */
struct sparse {
  const struct block *block;
  struct rare_heaps rare_heaps;
  struct sieve *sieve;
  struct exact_rows exact;
  size_t planned_rare; /* how many rare heaps there were at the last plan */
  size_t old_rare;     /* how many there were before the block */
  size_t tiny_rare;    /* how many are under 8 */
  bool filled_ahead;   /* the block's columns have been filled on threads */
};

/* Chooses the classes and the sieve's probes. False if a heap would cost more than these cycles. */
bool sparse_plan(struct sparse *sparse, uint64_t cycles);

/* Whether so many rare heaps have come since then that it is time to plan again. */
bool sparse_is_stale(const struct sparse *sparse);

/* It stops early if `value_limit` changes. */
void sparse_solve(struct sparse *sparse);

void sparse_free(struct context *context, struct sparse *sparse);

#endif
