/* What the files of the heap solver share. The table is the only record of what is known: whatever
   else a method keeps can be thrown away, and built again from the table. */
#ifndef GAMEC_SOLVE_HEAP_SOLVER_H
#define GAMEC_SOLVE_HEAP_SOLVER_H

#include "base/optimisation.h"
#include "base/thread_pool.h"
#include "solve/heap/rules.h"
#include "solve/heap/vector.h"

#include <assert.h>

/* A way to extend the table past the special heaps. Its state is zeroed before `start`, and is
   stopped and started afresh whenever `value_limit` changes or anything fails. */
struct kernel {
  const char *name;
  size_t state_size;
  void (*start)(struct heap_solver *solver, void *state);
  /* Appends at least one heap, none from `end` on, and none once `value_limit` has changed. */
  void (*run)(struct heap_solver *solver, void *state, uint64_t end);
  void (*stop)(struct context *context, void *state);
};

/* See closed_form.h. */
struct closed_form {
  bool holds;
  uint64_t origin, least, most;
  uint64_t permuted; /* this many heaps from the origin have their values in another order */
};

struct heap_solver {
  struct heap_table table;
  uint64_t capacity;    /* cells */
  uint32_t largest;     /* the largest value in the table */
  uint64_t value_limit; /* a power of two above `largest`, and no constant option: so no mex is
                           more than this */
  VECTOR(bool) special_states;
  uint64_t solid; /* every tabulated heap from here on is a state */

  struct context *context;
  char *name;
  struct canonical_rules rules;
  const struct vector_routines *vector;
  struct thread_pool pool;
  uint64_t expected; /* the table's final length, for the progress shown; 0 if unknown */

  const struct kernel *kernel; /* the latest to run */
  void *kernel_state;

  bool closed_form_tried;
  struct closed_form closed_form;
  struct heap_period period; /* with no theorem until it is proved */
  uint64_t period_checked;   /* the table's length at the last attempt */

  enum { TAME_UNTRIED, TAME_UNPROVED, TAME_PROVED } tameness;
};

/* Tabulates at least `count` heaps. */
void table_extend(struct heap_solver *solver, uint64_t count);

/* How a long table is computed. */
const char *table_method(const struct heap_solver *solver);

/* Frees all that only serves to extend the table. */
void table_rest(struct heap_solver *solver);

/* Makes room for a value above `largest`. */
void table_admit(struct heap_solver *solver, uint64_t nimber);

/* For kernels, whose cells are already reserved. */
static inline void table_append(struct heap_solver *solver, uint64_t nimber) {
  struct heap_table *table = &solver->table;
  if (nimber > solver->largest) table_admit(solver, nimber);
  assert(table->count < solver->capacity);
  uint64_t heap = table->count++;
  if (table->width == 1)
    ((uint8_t *)table->cells)[heap] = (uint8_t)nimber;
  else if (table->width == 2)
    ((uint16_t *)table->cells)[heap] = (uint16_t)nimber;
  else
    ((uint32_t *)table->cells)[heap] = (uint32_t)nimber;
}

static inline uint32_t tabulated(const struct heap_solver *solver, uint64_t heap) {
  return heap_table_get(&solver->table, heap);
}

/* A special heap must have been tabulated. */
static inline bool is_state(const struct heap_solver *solver, uint64_t heap) {
  return heap >= solver->solid || solver->special_states.items[heap];
}

/* Whether `amount` can be taken from `heap`, under a rule that leaves `least_rest` or more. */
static inline bool can_take(const struct heap_solver *solver, uint64_t heap, uint64_t amount,
                            uint64_t least_rest) {
  return amount <= heap && heap - amount >= least_rest && is_state(solver, heap - amount);
}

/* Tabulates until `count` heaps are known or a period is proved, and says if one is. An `eager`
   search tries for a proof more often. */
bool solver_advance(struct heap_solver *solver, uint64_t count, bool eager);

#endif
