/* The main module's named entries, as it grows. An addition is checked against only the entries
   that it can affect, so a long paste costs no more for each definition than a short one. */
#ifndef GAMEC_LANG_SYMBOL_TABLE_H
#define GAMEC_LANG_SYMBOL_TABLE_H

#include "base/interner.h"
#include "lang/module.h"

/* It starts as `{.arena.context = context}`. */
struct symbol_table {
  struct arena arena;
  VECTOR(struct entry *) entries; /* in the order written; NULL where one has gone */
  struct interner names;          /* that are defined or used */
  VECTOR(struct symbol) symbols;  /* one for each of those */
  size_t indexed; /* the entries before this are listed as uses of the names in them */
  size_t selections;
};

void symbol_table_free(struct symbol_table *table);

/* NULL if there is none. */
struct entry *symbol_table_find(const struct symbol_table *table, const char *name);

/* Makes `module` hold every entry, in arrays from `tables`. */
void symbol_table_select_all(const struct symbol_table *table, struct module *module,
                             struct arena *tables);

/* The same for the entries that the statements replace, and all that depend on their names. The
   module finds the others in the symbol table. */
void symbol_table_select(struct symbol_table *table, const struct statement *statements,
                         struct module *module, struct arena *tables);

/* Puts the entries of `after` in place of those of the selection `before`, or fails and changes
   nothing. */
void symbol_table_update(struct symbol_table *table, const struct module *before,
                         const struct module *after);

#endif
