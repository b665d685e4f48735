/* A position as the solvers see it. */
#ifndef GAMEC_SOLVE_SUM_H
#define GAMEC_SOLVE_SUM_H

#include "solve/ruleset.h"

#include <assert.h>

/* Borrows its parts. */
struct sum {
  const struct state *parts;
  size_t count;
};

/* Valid until the options change. */
static inline struct sum options_sum(const struct options *options, size_t option) {
  size_t start = options_start(options, option);
  size_t count = options->ends.items[option] - start;
  return (struct sum){count ? options->parts.items + start : NULL, count};
}

/* The state of an option that has one part at most. */
static inline struct state options_state(const struct options *options, size_t option) {
  struct sum sum = options_sum(options, option);
  assert(sum.count <= 1);
  return sum.count ? sum.parts[0] : (struct state){0};
}

static inline bool state_equal(struct state a, struct state b) {
  return a.ruleset == b.ruleset && a.key == b.key;
}

static inline bool state_is_loopy(struct state state) {
  return state.ruleset && state.ruleset->loopy;
}

static inline bool sum_is_loopy(struct sum sum) {
  for (size_t i = 0; i < sum.count; i++)
    if (state_is_loopy(sum.parts[i])) return true;
  return false;
}

#endif
