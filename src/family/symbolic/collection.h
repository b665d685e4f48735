/* Folds and built-in functions whose arguments depend on the unknowns. */
#ifndef GAMEC_FAMILY_SYMBOLIC_COLLECTION_H
#define GAMEC_FAMILY_SYMBOLIC_COLLECTION_H

#include "family/symbolic/symbol.h"

bool interpret_fold(struct prover *prover, const struct expr *fold, const struct scene *scene,
                    struct symbol *result);

/* The application is of a primitive. */
bool apply_to_unknown(struct prover *prover, const struct symbol *application,
                      struct symbol *result);

/* The list, tuple or string in a form that `sequence_item` can read. */
bool as_sequence(struct prover *prover, const struct symbol *list, struct span span,
                 struct symbol *sequence);

/* Whether the list or set, which is of the given type, holds the element on this path. */
bool decide_member(struct prover *prover, const struct symbol *element,
                   const struct symbol *collection, const struct type *type, bool *member);

#endif
