#include "solve/heap/splitting.h"

#include "solve/heap/dense.h"
#include "solve/heap/sparse.h"

/* A plan lasts until the table has grown by one part in this many. */
enum { PLAN_SHARE = 4 };

struct splitting {
  struct block block;
  struct sparse sparse;
  struct dense dense;
  bool is_sparse;
  uint64_t plan_end;
};

static void start(struct heap_solver *solver, void *data) {
  struct splitting *state = data;
  optimisation_fires(solver->context, OPTIMISATION_SPLIT_BLOCKS);
  if (solver->vector != &portable_routines) optimisation_fires(solver->context, OPTIMISATION_AVX2);
  block_start(&state->block, solver);
  state->sparse.block = state->dense.block = &state->block;
}

static void stop(struct context *context, void *data) {
  struct splitting *state = data;
  sparse_free(context, &state->sparse);
  block_free(context, &state->block);
}

static void run(struct heap_solver *solver, void *data, uint64_t end) {
  struct splitting *state = data;
  uint64_t count = solver->table.count;
  block_advance(&state->block, end);
  if (count >= state->plan_end || (state->is_sparse && sparse_is_stale(&state->sparse))) {
    uint64_t cycles = dense_plan(&state->dense);
    state->is_sparse = optimisation_is_on(solver->context, OPTIMISATION_RARE_VALUES) &&
                       sparse_plan(&state->sparse, cycles) &&
                       optimisation_fires(solver->context, OPTIMISATION_RARE_VALUES);
    state->plan_end = count + count / PLAN_SHARE;
  }
  if (state->is_sparse)
    sparse_solve(&state->sparse);
  else
    dense_solve(&state->dense);
}

const struct kernel splitting_kernel = {"rare values", sizeof(struct splitting), start, run, stop};
