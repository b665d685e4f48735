/* Finds splits of a given value for PROBE_LANES consecutive totals at once.

   Each value has a bitmap of the recent heaps that have it. The totals that split into a part a and
   another with the XOR v are then one string of the bitmap of v ^ g(a): a *probe*. The union of
   some probes for v is its *row*. A set bit is always a true split.

   The rows of mixed values can hold a probe for every rare part, and are then exact. The others
   hold the parts whose partner value is most frequent, so that a few probes find most totals even
   for a value that few splits have. How many is tuned by what the misses cost. */
#ifndef GAMEC_SOLVE_HEAP_SIEVE_H
#define GAMEC_SOLVE_HEAP_SIEVE_H

#include "solve/heap/block.h"
#include "solve/heap/rare.h"

struct sieve;

/* For the solver's present `value_limit`, and parts of `least_part` or more. `*result` is to be
   freed even if this fails. */
void sieve_start(struct heap_solver *solver, struct sieve **result, uint64_t least_part);
void sieve_free(struct context *context, struct sieve *sieve);

/* Chooses probes, with no exact rows, for totals from `total` on. */
void sieve_plan(struct sieve *sieve, uint64_t total);

/* The mixed splits of values under `value_end` are all found, if their rare part has a rank in the
   list from `rank_first`, that of LEAST_FAR_PART, to below `rank_end`. */
struct exact_rows {
  uint32_t value_end;
  size_t rank_first, rank_end;
  double cycles; /* a heap, for the rare heaps from LEAST_FAR_PART on, in rows or not */
};

/* The exact rows that cost least, if a heap whose value is beyond them costs `fallback` marks for
   each rare heap. */
struct exact_rows sieve_cheapest_rows(const struct sieve *sieve,
                                      const struct rare_heaps *rare_heaps, uint64_t fallback);
void sieve_add_exact_rows(struct sieve *sieve, const struct rare_heaps *rare_heaps,
                          struct exact_rows rows);

/* Fills the rows for the totals from `total` on: a multiple of 8, at most the table's length. */
void sieve_run(struct sieve *sieve, uint64_t total);

/* Bit i of `column[v]`, for each v below `value_limit`, says that a split of the total in lane
   8 * index + i was found to have the value v. */
void sieve_column(const struct sieve *sieve, unsigned index, uint8_t *column);

/* Says what it cost to find a split of this value that the sieve had missed. */
void sieve_note_miss(struct sieve *sieve, uint32_t nimber, uint64_t cycles);

#endif
