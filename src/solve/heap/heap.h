/* One-heap games, as plain numbers.

   A heap below `threshold` is special: the caller supplies its value, or says that it is no state.
   Every heap from `threshold` on is a state, and has exactly the moves that the rules list. A move
   that would leave a heap which is negative or no state does not exist. Heaps are below 2^63.

   Any function may fail (a limit, an interrupt, a callback's error); the solver stays usable. */
#ifndef GAMEC_SOLVE_HEAP_HEAP_H
#define GAMEC_SOLVE_HEAP_HEAP_H

#include "base/context.h"

#include <stdbool.h>
#include <stdint.h>

#define HEAP_ENDLESS UINT64_MAX

/* The search for a period gives up at this heap. */
#define HEAP_PERIOD_LIMIT (UINT64_C(1) << 25)

/* Take any amount in least..most, 1 <= least <= most, and leave one heap of `least_rest` or more.
   `most` may be HEAP_ENDLESS. */
struct heap_take {
  uint64_t least, most;
  uint64_t least_rest;
};

/* Sorts by `least_rest` and then by amount, joins takes that touch, and gives how many are left. */
size_t heap_merge_takes(struct heap_take *takes, size_t count);

/* Take any amount in least..most, and split the rest in every way into `parts` heaps (2 or 3), each
   of `least_part` or more. `most` may be HEAP_ENDLESS. `least` and `least_part` are not both 0. */
struct heap_split {
  uint64_t least, most;
  uint64_t least_part;
  unsigned parts;
  bool unequal; /* the two parts must differ; only with two */
};

/* Receives one amount of a growing take-set. */
typedef void heap_amount_sink(void *sink, uint64_t amount);

/* The arrays may be in any order, and may overlap or repeat. */
struct heap_rules {
  uint64_t threshold;
  const struct heap_take *takes;
  size_t take_count;
  const struct heap_split *splits;
  size_t split_count;
  const uint64_t *nimbers; /* moves to positions of these fixed values */
  size_t nimber_count;

  /* Gives a special heap's value, or false if it is no state. It is called in ascending order, and
     only once a heap that large is wanted. It may ask the solver about smaller heaps only. */
  bool (*special)(void *data, uint64_t heap, uint64_t *nimber);

  /* Only for misère play, and may be NULL: the misère value of a special heap that is a state.
     False if it is unknown, or if the heap or a position that it can reach is not tame. */
  bool (*special_misere)(void *data, uint64_t heap, uint64_t *nimber);

  /* NULL, or an endless set of further takes. It passes `add` every member in 1..bound, in any
     order; repeats and larger members do no harm. `bound` at least doubles from call to call. */
  void (*growing)(void *data, uint64_t bound, heap_amount_sink *add, void *sink);
  uint64_t growing_least_rest;

  void *data;
};

struct heap_settings {
  unsigned threads; /* at least 1 */
  bool portable;    /* use no instructions that are chosen at run time */
};

/* The values of heaps 0..count-1, in the narrowest cells that hold them all. */
struct heap_table {
  void *cells;
  uint64_t count;
  unsigned width; /* bytes: 1, 2 or 4 */
};

/* Starts with its `struct heap_table`, which is all that the inline functions read. */
struct heap_solver;

/* Copies the rules and their arrays, and computes nothing. `name` is the game's, for messages. */
struct heap_solver *heap_solver_new(struct context *context, const char *name,
                                    const struct heap_rules *rules, struct heap_settings settings);
void heap_solver_free(struct heap_solver *solver);

/* Any call that computes may move or widen the cells. */
static inline const struct heap_table *heap_table_of(const struct heap_solver *solver) {
  return (const struct heap_table *)(const void *)solver;
}

static inline uint32_t heap_table_get(const struct heap_table *table, uint64_t heap) {
  if (table->width == 1) return ((const uint8_t *)table->cells)[heap];
  if (table->width == 2) return ((const uint16_t *)table->cells)[heap];
  return ((const uint32_t *)table->cells)[heap];
}

uint64_t heap_value_beyond_table(struct heap_solver *solver, uint64_t heap);

/* The SG value of a heap that is a state. It extends the table, or uses a period once one is
   proved. A heap too large for a table is a limit, at once if no theorem can apply. */
static inline uint64_t heap_value(struct heap_solver *solver, uint64_t heap) {
  const struct heap_table *table = heap_table_of(solver);
  if (heap < table->count) return heap_table_get(table, heap);
  return heap_value_beyond_table(solver, heap);
}

/* g(n + period) = g(n) + saltus for all n >= preperiod. Both are least; every heap from the
   preperiod on is a state. */
struct heap_period {
  const char *theorem; /* "the Guy-Smith theorem", to follow "proved by" */
  uint64_t preperiod, period, saltus;
};

/* Whether a closed form, or a period that is already proved, gives every heap. */
bool heap_has_period(struct heap_solver *solver);

/* The period that has been proved so far, or NULL. It computes nothing. */
const struct heap_period *heap_known_period(const struct heap_solver *solver);

/* Whether some theorem could prove a period for these rules. It computes nothing. */
bool heap_may_prove_period(const struct heap_solver *solver);

/* Extends the table until there is a proof. NULL if no theorem applies, or if heaps 0..last give
   no proof. Reaching HEAP_PERIOD_LIMIT before `last` is a limit. The solver owns the result. */
const struct heap_period *heap_prove_period(struct heap_solver *solver, uint64_t last);

/* The first state with this value among heaps from..to, which run downward if from > to. */
bool heap_find_value(struct heap_solver *solver, uint64_t from, uint64_t to, uint64_t nimber,
                     uint64_t *heap);

/* The first a among from..to, which run downward if from > to and do not exceed `total`, such that
   a and total - a are states whose values XOR to `nimber`. Only for rules with splits. */
bool heap_find_split(struct heap_solver *solver, uint64_t total, uint64_t from, uint64_t to,
                     uint64_t nimber, uint64_t *part);

/* Whether it is proved that every heap acts as a nim heap in misère play: its (normal, misère)
   values are (0, 1), (1, 0) or (k, k) with k > 1. The rules' `nimbers` must be true nim heaps.
   False for splits. */
bool heap_prove_tame(struct heap_solver *solver);

/* The k for which the heap plus *k is lost in misère play. Only after `heap_prove_tame` held. */
uint64_t heap_misere_value(struct heap_solver *solver, uint64_t heap);

/* For `explain` and --stats: "rare values", "a closed form". */
const char *heap_algorithm(const struct heap_solver *solver);

#endif
