/* Sequences that end up periodic, or linear in each residue class: finding that in a table, and
   writing it as a formula. */
#ifndef GAMEC_PATTERN_PERIOD_H
#define GAMEC_PATTERN_PERIOD_H

#include "pattern/sample.h"

/* From `preperiod` on, f(n + period) - f(n) depends only on n % period. */
struct cycle {
  int64_t first, preperiod, period;
  bool boolean;
  int64_t (*at)(const void *source,
                int64_t n); /* f, from `first` to two periods past the preperiod */
  const void *source;
};

enum { LISTED_EXCEPTION_LIMIT = 512 };

/* The n before the preperiod at which f breaks the period, in order. */
struct exceptions {
  size_t count;
  bool complete; /* else there may be more: the list was full, or the preperiod too long to scan */
  int64_t places[LISTED_EXCEPTION_LIMIT];
};

bool cycle_breaks_at(const struct cycle *cycle, int64_t n);
void cycle_find_exceptions(struct context *context, const struct cycle *cycle,
                           struct exceptions *exceptions);

/* Whether the last of these ascending places grow geometrically, and the next would be past `last`.
   Then they are no exceptions, but part of a pattern that the table is too short to show again. */
bool exceptions_run_on(const int64_t *places, size_t count, int64_t last);

/* A formula in `variable` for f from the preperiod on. NULL if the period is over `longest`. */
const struct formula *cycle_tail_formula(struct arena *arena, const struct cycle *cycle,
                                         const struct formula *variable, int64_t longest);

/* Makes such a formula hold from `first` on. NULL if that means listing over `longest` values. */
const struct formula *cycle_complete(struct arena *arena, const struct cycle *cycle,
                                     const struct formula *variable, const struct formula *tail,
                                     int64_t longest);

/* (variable + offset) % period / block. */
const struct formula *staircase_formula(struct arena *arena, const struct formula *variable,
                                        int64_t offset, int64_t period, int64_t block);

/* Of a sequence that is a few long runs of equal values. For any other table all is zero. */
struct runs {
  size_t change_count;
  const struct row *last_start;
  size_t last_run; /* its rows, if it fills half the range and no later change is due; else 0 */
};

struct runs sample_find_runs(const struct sample *rows);

/* Counted in rows. */
struct repetition {
  size_t start, period;
};

/* The simplest way in which the values repeat with a constant saltus from an early row on, having
   shown a whole period within the fitted rows, and two in all. */
bool sample_find_repetition(struct context *context, const struct sample *rows,
                            struct repetition *repetition);

/* The same for one given period, with a saltus for each residue class. */
bool sample_is_linear_in_classes(const struct sample *rows, size_t period,
                                 struct repetition *repetition);

/* Of rows that are a sequence, numbered from `first`. */
const struct cycle *repetition_cycle(struct arena *arena, const struct sample *rows, int64_t first,
                                     struct repetition repetition);

/* NULL if the rows are not a sequence. */
const struct formula *repetition_formula(struct arena *arena, const struct sample *rows,
                                         struct repetition repetition);

#endif
