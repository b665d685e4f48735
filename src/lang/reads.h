/* What an expression reads, and what it may do besides giving a value. The language has no
   assignment, so the variables that it reads decide its value. */
#ifndef GAMEC_LANG_READS_H
#define GAMEC_LANG_READS_H

#include "lang/ir.h"

/* Gets an EXPR_LOCAL. False ends the visit. */
typedef bool read_visitor(void *data, const struct expr *local);

/* Visits, in the order of the text, each use in `clauses` and then `expr` of a variable that they
   do not bind. Either may be NULL. False if the visitor ended the visit. */
bool each_read(const struct clause *clauses, const struct expr *expr, read_visitor *visit,
               void *data);

/* Whether one of those variables has a slot from `first` to `last`. */
bool reads_slots(const struct clause *clauses, const struct expr *expr, size_t first, size_t last);

static inline bool reads_slot(const struct expr *expr, size_t slot) {
  return reads_slots(NULL, expr, slot, slot);
}

static inline bool reads_variables(const struct expr *expr) {
  return reads_slots(NULL, expr, 0, NO_SLOT);
}

enum effect {
  EFFECT_FAILS = 1,      /* with an error, and not just at a limit */
  EFFECT_ALLOCATES = 2,  /* on the runtime's stack */
  EFFECT_LOOPS = 4,      /* in clauses, or by recursion */
  EFFECT_RECURSES = 8,   /* and so writes to a function's memo */
  EFFECT_FORCES = 16,    /* a constant, which may do anything, but only at its first use */
  EFFECT_ASKS = 32,      /* the solver */
  EFFECT_INTERACTS = 64, /* reads input, or may warn */
  EFFECT_ANY = 127
};

/* All that `clauses` and `expr`, and the functions that they call, may do. Either may be NULL. */
unsigned effects_of(const struct clause *clauses, const struct expr *expr);

/* Leaves out those of its operands, and of a function's rules. */
unsigned own_effects(const struct expr *expr);

/* Whether a second evaluation could be told from the first only by its cost. */
static inline bool is_pure(const struct expr *expr) {
  return !(effects_of(NULL, expr) & (EFFECT_ASKS | EFFECT_INTERACTS));
}

#endif
