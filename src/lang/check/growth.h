/* How an integer expression grows, roughly: as a linear form in the names and lengths that it
   reads. A quotient is not rounded, and any other part is an unknown of its own. This serves
   warnings, and proves nothing. */
#ifndef GAMEC_LANG_CHECK_GROWTH_H
#define GAMEC_LANG_CHECK_GROWTH_H

#include "lang/ir.h"

enum { GROWTH_TERMS = 6 };

struct growth {
  double constant;
  size_t count;
  struct growth_term {
    const struct expr *unknown;
    double coefficient; /* never 0 */
  } terms[GROWTH_TERMS];
};

/* What has been seen of one definition or query. */
struct growth_scope {
  const struct definition *definition; /* NULL in a query */
  const struct clause **binders;       /* for each slot, the clause that sets it, or NULL */
  const struct clause *pinned;         /* or NULL: a loop whose variable stands for `pin` */
  struct growth pin;
  unsigned depth;
};

struct growth growth_of(struct growth_scope *scope, const struct expr *expr);

/* `left` + `factor` * `right`. False if that has too many terms. */
bool growth_add(struct growth *left, struct growth right, double factor);

/* Whether every unknown is a size, and its coefficient has this sign. A size is never below 0, and
   may be large. */
bool growth_goes(struct growth_scope *scope, struct growth growth, int sign);

/* Whether the expression's value may depend on the slot. */
bool growth_reads(const struct expr *expr, size_t slot);

/* The literal that the expression is, perhaps through constants; else NULL. */
const struct expr *literal_behind(const struct expr *expr);

#endif
