/* The answer to `assert`, as data. */
#ifndef GAMEC_QUERY_ASSERTION_H
#define GAMEC_QUERY_ASSERTION_H

#include "base/arena.h"
#include "engine/engine.h"

/* A variable or an expression, with its value. */
struct named_value {
  const char *name; /* NULL if there is none */
  const struct type *type;
  value value;
};

/* Everything that it points to is in the arena that it was made with. */
struct assertion {
  bool holds;
  uint64_t cases; /* tried, the counterexample among them */
  size_t variable_count;
  struct named_value *variables;  /* of the counterexample, from left to right */
  struct named_value left, right; /* of the comparison that is false there */
};

/* Fails if the clauses have no binding. */
struct assertion assertion_test(struct engine *engine, struct arena *arena,
                                const struct query *query);

/* Fails with STATUS_ASSERTION and the counterexample. */
_Noreturn void assertion_fail(struct context *context, const struct assertion *assertion,
                              const struct query *query);

#endif
