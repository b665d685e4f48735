/* The cheapest formulas over a sample's variables, enumerated bottom up by cost.

   A formula is known by its values on at most 64 rows, the probes, and of several with the same
   values only the first is kept. Sets of probes are bit masks. */
#ifndef GAMEC_PATTERN_BANK_H
#define GAMEC_PATTERN_BANK_H

#include "pattern/sample.h"

enum { PROBE_LIMIT = 64 };

/* What every search for one table shares. */
struct environment {
  struct arena *arena; /* for the formulas that are found */
  struct factor_table primes;
  const struct sample *table; /* the whole, of which a search may have only a part */
  const struct formula
      *overflowing; /* or NULL: it fits, and an equal with an exact form is sought */
  bool allowed[OPERATION_COUNT];
};

struct term {
  struct formula formula;
  uint64_t agreement; /* the probes where it has the table's value */
  uint64_t largest;   /* no value is larger in magnitude */
};

struct bank {
  const struct environment *environment;
  const struct sample *sample;
  size_t probe_count;
  const struct row *probes[PROBE_LIMIT];
  int64_t target[PROBE_LIMIT];   /* the table's values there */
  uint64_t weights[PROBE_LIMIT]; /* odd and random, for hashing values */
  uint64_t all;                  /* the mask of every probe */

  size_t count, capacity;
  size_t leaf_count;  /* the terms up to the last that stands for a variable */
  struct term *terms; /* in order of cost */
  int64_t *values;
  int64_t reach; /* every formula of this cost or less has been tried */

  uint64_t *slots; /* a hash's high half above a term's number plus one; zero when free */
  size_t slot_mask;
};

/* The probes are fitted rows. Where there is a choice, they avoid the likely exceptions. */
struct round {
  size_t capacity;
  size_t skipped_part; /* avoid the smallest row in this many */
  bool skips_diagonals;
};

/* The bank stops at its capacity, or at the cost `bound`. */
struct bank *bank_build(struct arena *arena, const struct environment *environment,
                        const struct sample *sample, struct round round, int64_t bound);

static inline const int64_t *bank_values(const struct bank *bank, size_t term) {
  return &bank->values[term * bank->probe_count];
}

static inline const struct formula *bank_formula(const struct bank *bank, size_t term) {
  return &bank->terms[term].formula;
}

/* Whether the operation gives the table's value at the probe. */
static inline bool bank_gives(const struct bank *bank, enum operation operation, int64_t left,
                              int64_t right, size_t probe) {
  int64_t result = 0;
  return operator_apply(&bank->environment->primes, operation, left, right, &result) &&
         result == bank->target[probe];
}

/* The formula with these values at the probes, or NULL. */
const struct formula *bank_find(const struct bank *bank, const int64_t *values);

#endif
