/* A table to be explained, and how much a formula for it may cost.

   The rows run from small to large, by their largest variable. A formula is built from the first
   two thirds alone, and must then give every one of the rest. */
#ifndef GAMEC_PATTERN_SAMPLE_H
#define GAMEC_PATTERN_SAMPLE_H

#include "pattern/formula.h"

struct row {
  int64_t variables[VARIABLE_LIMIT]; /* zero past the last */
  int64_t value;
};

struct sample {
  const struct row *items;
  size_t count;
  size_t fitted; /* the rows before this one are those that a formula is built from */
  size_t
      early; /* and only those before this one, in the lower half of the range, may be exceptions */
  size_t variable_count;
  bool boolean;
  bool tags[VARIABLE_LIMIT]; /* variables that name a case, and mean nothing past their range */
  int64_t least[VARIABLE_LIMIT], most[VARIABLE_LIMIT];
  uint64_t largest_variable, largest_value; /* by magnitude */
};

/* Sorts the items, of which there is at least one, and drops repeats. */
struct sample sample_arrange(struct context *context, struct row *items, size_t count,
                             size_t variable_count, bool boolean);

/* The first `count` rows, divided afresh. */
struct sample sample_prefix(const struct sample *rows, size_t count);

/* The rows where the condition holds, each on the side of the division where it was. */
struct sample sample_where(struct arena *arena, const struct factor_table *primes,
                           const struct sample *rows, const struct formula *condition);

static inline bool sample_varies_in(const struct sample *rows, size_t variable) {
  return rows->least[variable] < rows->most[variable];
}

/* The row with these variables, or NULL. */
const struct row *sample_find(const struct sample *rows, const int64_t *variables);

/* Whether swapping the first two variables gives rows of the sample, and never changes a value. */
bool sample_is_symmetric(const struct sample *rows);

/* Whether just one variable varies, and rises in equal steps. */
bool sample_is_sequence(const struct sample *rows, size_t *variable, int64_t *step);

/* Whether the formula has a value throughout ranges twice as wide, but for those of tags. */
bool sample_widens_safely(const struct factor_table *primes, const struct sample *rows,
                          const struct formula *formula);

/* Calls `visit` once for each value, or for each difference between a value and the one before. */
void sample_histogram(struct context *context, const struct sample *rows, bool differences,
                      void (*visit)(void *data, int64_t value, size_t count), void *data);

/* The cost from which a formula would be no evidence of a pattern. `last_run` is as in `struct
   runs`, or 0. */
int64_t sample_cost_bound(struct context *context, const struct sample *rows, size_t last_run);

#endif
