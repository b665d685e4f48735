/* The IR's expressions, on symbols. */
#ifndef GAMEC_FAMILY_SYMBOLIC_EXPRESSION_H
#define GAMEC_FAMILY_SYMBOLIC_EXPRESSION_H

#include "family/symbolic/symbol.h"

bool interpret(struct prover *prover, const struct expr *expr, const struct scene *scene,
               struct symbol *result);
bool interpret_truth(struct prover *prover, const struct expr *expr, const struct scene *scene,
                     bool *truth);

enum { PART_LIMIT = 8 };

/* A position's components, in order. */
struct parts {
  size_t count;
  struct part {
    const struct definition *game; /* NULL for a nim heap */
    const struct symbol *arguments;
  } items[PART_LIMIT];
};

/* Adds the position's components to `parts`. */
bool take_apart(struct prover *prover, const struct symbol *position, struct span span,
                struct parts *parts);

#endif
