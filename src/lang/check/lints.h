/* Warnings about text that runs, and that seldom means what it does. Each names the likely meaning.
   eval/lints.h has those that need the rules to be run. */
#ifndef GAMEC_LANG_CHECK_LINTS_H
#define GAMEC_LANG_CHECK_LINTS_H

#include "lang/ir.h"

/* It also sets the `order` of loops whose lists are not yet known. */
void warn_of_definition(struct context *context, const struct definition *definition);
void warn_of_query(struct context *context, const struct query *query);

/* These two are true if they warn. The first takes a call of grid(rows), and its rows. The second
   takes a loop with an `order`, and its list. */
bool warn_of_undotted_rows(struct context *context, const struct expr *call,
                           const struct list *rows);
bool warn_of_disorder(struct context *context, const struct clause *loop, const struct list *items);

#endif
