/* The main module's named entries, as it grows. An addition is checked against only the entries
   that it can affect, so a long paste costs no more for each definition than a short one. */
#ifndef GAMEC_LANG_CATALOGUE_H
#define GAMEC_LANG_CATALOGUE_H

#include "base/interner.h"
#include "lang/module.h"

/* It starts as `{.arena.context = context}`. */
struct catalogue {
  struct arena arena;
  VECTOR(struct entry *) entries; /* in the order written; NULL where one has gone */
  struct interner names;          /* that are defined or used */
  VECTOR(struct card) cards;      /* one for each of those */
  size_t indexed; /* the entries before this are on the cards of the names they use */
  size_t selections;
};

void catalogue_free(struct catalogue *catalogue);

/* NULL if there is none. */
struct entry *catalogue_find(const struct catalogue *catalogue, const char *name);

/* Makes `module` hold every entry, in arrays from `tables`. */
void catalogue_select_all(const struct catalogue *catalogue, struct module *module,
                          struct arena *tables);

/* The same for the entries that the statements replace, and all that depend on their names. The
   module finds the others in the catalogue. */
void catalogue_select(struct catalogue *catalogue, const struct statement *statements,
                      struct module *module, struct arena *tables);

/* Puts the entries of `after` in place of those of the selection `before`, or fails and changes
   nothing. */
void catalogue_update(struct catalogue *catalogue, const struct module *before,
                      const struct module *after);

#endif
