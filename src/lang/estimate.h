/* How an integer expression grows, roughly: as a linear form in the names and lengths that it
   reads. A quotient is not rounded, and any other part is an unknown of its own. This serves
   warnings, and proves nothing. */
#ifndef GAMEC_LANG_ESTIMATE_H
#define GAMEC_LANG_ESTIMATE_H

#include "lang/ir.h"

enum { ESTIMATE_TERMS = 6 };

struct estimate {
  double constant;
  size_t count;
  struct estimate_term {
    const struct expr *unknown;
    double coefficient; /* never 0 */
  } terms[ESTIMATE_TERMS];
};

/* What has been seen of one definition or query. */
struct estimate_scope {
  const struct definition *definition; /* NULL in a query */
  const struct clause **binders;       /* for each slot, the clause that sets it, or NULL */
  const struct clause *pinned;         /* or NULL: a loop whose variable stands for `pin` */
  struct estimate pin;
  unsigned depth;
};

struct estimate estimate_of(struct estimate_scope *scope, const struct expr *expr);

/* `left` + `factor` * `right`. False if that has too many terms. */
bool estimate_add(struct estimate *left, struct estimate right, double factor);

/* Whether every unknown is a size, and its coefficient has this sign. A size is never below 0, and
   may be large. */
bool estimate_goes(struct estimate_scope *scope, struct estimate estimate, int sign);

/* Whether the expression's value may depend on the slot. */
bool estimate_reads(const struct expr *expr, size_t slot);

/* The literal that the expression is, perhaps through constants; else NULL. */
const struct expr *literal_behind(const struct expr *expr);

#endif
