/* What every query shares: running through its clauses, and turning its parts into text. */
#ifndef GAMEC_QUERY_BINDINGS_H
#define GAMEC_QUERY_BINDINGS_H

#include "engine/engine.h"
#include "value/runtime.h"

static inline struct runtime *engine_runtime(const struct engine *engine) {
  return machine_runtime(engine_machine(engine));
}

/* Valid only during a visit. */
struct binding {
  value *slots;
  const value *values; /* of the query's expressions */
};

/* Visits each binding of the query's clauses, until `visit` returns false. A failure in `visit`
   is shown at the query, with the binding. Gives the number of bindings reached: native code may
   find that all of an assertion holds, and then the rest are not visited. */
uint64_t bindings_visit(struct engine *engine, const struct query *query,
                        bool (*visit)(void *data, struct binding binding), void *data);

/* How many bindings the query has, or `most + 1` if more. Only its clauses are evaluated. */
size_t bindings_count(struct engine *engine, const struct query *query, size_t most);

/* The span's text on one line, without comments. */
const char *spell_span(struct arena *arena, struct span span);

/* The value as `print` shows it. */
const char *spell_value(struct arena *arena, const struct type *type, value word);

/* A temporary position of just component number `index`. */
value position_part(struct runtime *runtime, value position, size_t index);

#endif
