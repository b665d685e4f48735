/* A file's definitions, and the names that it can see. A module never changes once it is built:
   adding to one builds another, which shares the entries that the addition does not affect. */
#ifndef GAMEC_LANG_MODULE_H
#define GAMEC_LANG_MODULE_H

#include "base/arena.h"
#include "lang/ir.h"
#include "lang/recovery.h"
#include "syntax/ast.h"

/* One use of a name that is not a local. */
struct reference {
  const struct node *name; /* NULL from a name of a `let` pattern to the whole */
  bool called;
  struct entry *target; /* NULL for a built-in or an unknown name */
  struct reference *next;
};

/* Where Tarjan's algorithm stands at an entry. */
struct visit {
  size_t number, low; /* the number is zero until it is reached */
  bool open;          /* reached, but not yet in a component */
  const struct reference *unfollowed;
  struct entry *caller;
};

/* A `let` with a pattern is an anonymous entry, whose value is the tuple of the names, and then
   an entry for each name. */
struct entry {
  struct definition definition;
  const struct statement *statement;
  const char *origin;          /* the path of the file that added it, or NULL */
  const struct node *override; /* replaces the statement's expression */
  bool anonymous;
  struct entry *whole;
  size_t field;

  struct reference *references;
  const struct reference *solver; /* the call through which it reaches the solver, if any */
  bool checked;
  bool broken;    /* it has an error, and nothing is known of its type or its parameters */
  bool is_called; /* with as many arguments as it has parameters, which confirms their number */
  bool renewed;   /* made again from an earlier statement, since something that it uses changed */

  struct visit visit;
  struct entry *next_in_group;

  /* While an addition is under way */
  bool stale;
  struct entry *successor;
  struct user *users;
};

struct import {
  const struct module *module;
  const char *origin; /* the path of the one file that asked for it, or NULL */
  struct import *next;
};

struct module {
  const char *path; /* of an imported file: absolute, with no links */
  const struct source *source;
  struct import *imports;
  const struct module *classics; /* or NULL */
  size_t count, named_count;
  struct entry **entries; /* in the order written */
  struct entry **by_name;
  const struct symbol_table
      *symbol_table;         /* or NULL: the main module's entries that are not in these */
  struct recovery *recovery; /* only while the module is being built */
  bool tentative; /* nobody will read an error, so `module_visit` may leave out the symbol table */
};

static inline const char *entry_name(const struct entry *entry) {
  return entry->definition.header.name;
}

static inline bool entry_is_callable(const struct entry *entry) {
  return entry->definition.kind != DEFINITION_CONSTANT;
}

/* A file that is added again replaces all that it brought before. */
bool is_same_file(const char *origin, const char *path);

/* Sorts `entries` into `by_name`. */
void module_index(struct module *module, struct arena *arena);

/* Among the module's own entries; NULL if there is none. */
struct entry *module_find(const struct module *module, const char *name);

/* What a name means in the module, as the head of a call or not; NULL if nothing. It fails if two
   imports define it. A name that is in doubt gives a broken entry. */
struct entry *module_resolve(struct context *context, const struct module *module,
                             const struct node *name, bool called);

/* Calls `visit` for the module's own named entries, then those that it imports, hidden or not. */
void module_visit(const struct module *module, void (*visit)(void *data, const struct entry *entry),
                  void *data);

/* references.c: fills in the entry's references. */
void collect_references(struct arena *arena, struct arena *scratch, const struct module *module,
                        struct entry *entry);

/* order.c: calls `visit` with each group of unchecked entries that all reach one another, linked
   by `next_in_group`, after the groups that it refers to. A game's type is known from its header,
   so games take part only if asked. */
void visit_groups(const struct module *module, bool through_games,
                  void (*visit)(void *data, struct entry *group), void *data);

/* Whether the reference stays within the group that is being visited. */
bool reference_is_in_group(const struct reference *reference, const struct entry *group);

#endif
