/* What the engine's files share. */
#ifndef GAMEC_ENGINE_ENGINE_STATE_H
#define GAMEC_ENGINE_ENGINE_STATE_H

#include "engine/audit/reduce_audit.h"
#include "engine/compile/native.h"
#include "engine/conventions/conventions.h"
#include "engine/engine.h"
#include "family/plan.h"
#include "solve/pruned/pruned.h"
#include "value/runtime.h"

struct engine {
  struct planner planner; /* first, so that a planner is its engine */
  struct context *context;
  struct runtime *runtime;
  struct engine_settings settings;
  struct machine *machine;
  struct search *search;
  struct pruned *pruned;      /* NULL if switched off, or checking reductions */
  struct reduce_audit *audit; /* NULL if `reduce` is not used */
  struct native *native;      /* NULL if plain, or if told to call no compiler */

  /* A rule may force a constant that asks a question of its own while the first is still open.
     The conventions cannot be entered twice, so each depth of such nesting has its own. */
  VECTOR(struct conventions *) conventions;
  size_t depth;
};

static inline struct engine *engine_of(struct planner *planner) { return (struct engine *)planner; }

/* The position's states, as a temporary. */
struct sum engine_sum(struct engine *engine, value position);

/* To call before and after any answer that rests on `reduce`. The sum must be calm. */
void engine_audit(struct engine *engine, struct sum sum, bool answered);

/* The sum must be calm, and have no loopy part. */
int64_t engine_sum_nimber(struct engine *engine, struct sum sum);

/* Whether that is its nimber, which may take much less work to say. */
bool engine_sum_is(struct engine *engine, struct sum sum, int64_t nimber);

/* As `engine_visit_moves`, for a visitor that never ends the visit. */
void engine_visit_all_moves(struct engine *engine, value position, position_move_visitor *visit,
                            void *data);

struct conventions_scope {
  struct cleanup cleanup;
  struct engine *engine;
  size_t depth;
};

/* The conventions that are free at this depth. `cleanup_finish` closes the scope. */
struct conventions *engine_open_conventions(struct engine *engine, struct conventions_scope *scope);

#endif
