/* Runs the IR on estimates. What it cannot follow is estimated as any value of its type. */
#ifndef GAMEC_FAMILY_SYMBOLIC_ESTIMATE_EXPRESSION_H
#define GAMEC_FAMILY_SYMBOLIC_ESTIMATE_EXPRESSION_H

#include "family/symbolic/estimate.h"

/* The slots of a frame. */
struct sketch {
  size_t count;
  struct estimate *slots;
};

struct sketch sketch_new(struct estimator *estimator, size_t count);

struct estimate estimate(struct estimator *estimator, const struct expr *expr,
                         struct sketch sketch);
enum truth estimate_truth(struct estimator *estimator, const struct expr *expr,
                          struct sketch sketch);

/* Binds the names of a RULE_LET. */
void estimate_let(struct estimator *estimator, const struct rule *rule, struct sketch sketch);

/* Takes a sketch that stands for so many bindings, in their order. True ends the visit. */
struct binding_visitor {
  bool (*visit)(void *data, struct interval times);
  void *data;
  int64_t leading; /* so many turns of a range are taken one by one, and the rest together */
};

/* True if the visitor ended the visit. */
bool estimate_bindings(struct estimator *estimator, const struct clause *clauses,
                       struct sketch sketch, const struct binding_visitor *visitor);

#endif
