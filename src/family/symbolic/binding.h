/* The IR's clauses, on symbols. Only the set of bindings is kept: they may come in any order, and
   more than once. */
#ifndef GAMEC_FAMILY_SYMBOLIC_BINDING_H
#define GAMEC_FAMILY_SYMBOLIC_BINDING_H

#include "family/symbolic/symbol.h"

/* Runs `then` on paths that together are all the bindings of the clauses. */
bool each_binding(struct prover *prover, const struct clause *clause, const struct scene *scene,
                  struct action then);

/* Whether the clauses have a binding, on this path. */
bool decide_binding(struct prover *prover, const struct clause *clause, const struct scene *scene,
                    bool *bound);

/* Runs the clauses up to the first loop, and moves `clause` on to it, or to NULL. If one of them is
   false, `clause` stays at that one. */
bool pass_clauses(struct prover *prover, const struct clause **clause, const struct scene *scene,
                  bool *passed);

/* The last `while` that can end the loop, or NULL. */
const struct clause *last_while(const struct clause *loop);

struct taker {
  bool (*take)(struct prover *prover, void *data, const struct symbol *element);
  void *data;
};

/* Runs `taker` on paths that together are all the elements of a list or set of the given type. */
bool each_element(struct prover *prover, const struct symbol *collection, const struct type *type,
                  struct taker taker);

struct range {
  struct symbol first, bound;
  int64_t step;
  bool inclusive;
};

/* As `each_binding` for a CLAUSE_RANGE that runs over `range`, which is never unrolled. The next
   free column is the loop's variable if the step is 1 or -1, and else counts its turns. */
bool each_binding_in_range(struct prover *prover, const struct clause *clause,
                           const struct range *range, const struct scene *scene,
                           struct action then);

#endif
