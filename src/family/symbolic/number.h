/* Arithmetic on symbols that stand for integers. */
#ifndef GAMEC_FAMILY_SYMBOLIC_NUMBER_H
#define GAMEC_FAMILY_SYMBOLIC_NUMBER_H

#include "family/symbolic/symbol.h"

/* Whether the number is at least `bound` on this path. */
bool number_at_least(struct prover *prover, const struct symbol *number, wide bound);

struct interval number_bounds(const struct prover *prover, const struct symbol *number);
struct symbol number_negate(struct symbol number);
bool number_pin(struct prover *prover, const struct symbol *number, struct span span, value *word);

/* An operator from EXPR_ADD to EXPR_GREATER_EQUAL. `result` may be one of the operands. */
bool number_operate(struct prover *prover, enum expr_kind kind, struct span span,
                    const struct symbol *left, const struct symbol *right, struct symbol *result);

/* isqrt or bit_length, by `kind`, of a SYMBOL_NUMBER. */
bool number_curve(struct prover *prover, enum symbol_kind kind, struct span span,
                  const struct symbol *number, struct symbol *result);

/* Whether the number is in the strictly ascending list, on this path. */
bool number_is_among(struct prover *prover, const struct symbol *number, const struct list *list);

/* Of a bool, which every path knows. */
static inline bool symbol_is_true(const struct symbol *truth) { return truth->form.constant != 0; }

#endif
