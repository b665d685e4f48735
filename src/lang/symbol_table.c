#include "lang/symbol_table.h"

#include "base/order.h"
#include "lang/scope.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define NO_PLACE SIZE_MAX

/* A place is an index into `entries`. An entry that is renewed keeps its place and its names. */
struct use {
  size_t place;
  struct use *next;
};

struct symbol {
  size_t place; /* of the name's definition */
  struct use *uses;
  size_t selection; /* the last that reached it */
  struct symbol *next_reached;
};

void symbol_table_free(struct symbol_table *table) {
  struct context *context = table->arena.context;
  VECTOR_FREE(context, table->entries);
  VECTOR_FREE(context, table->symbols);
  interner_free(context, &table->names);
  arena_free(&table->arena);
}

static struct symbol *find_symbol(const struct symbol_table *table, const char *name) {
  size_t number = interner_find(&table->names, name, strlen(name));
  return number == INTERNER_ABSENT ? NULL : &table->symbols.items[number];
}

/* Valid until the next is made. */
static struct symbol *make_symbol(struct symbol_table *table, const char *name) {
  struct context *context = table->arena.context;
  VECTOR_RESERVE(context, table->symbols, table->symbols.count + 1);
  size_t number = interner_add(context, &table->names, name, strlen(name));
  if (number == table->symbols.count)
    table->symbols.items[table->symbols.count++] = (struct symbol){.place = NO_PLACE};
  return &table->symbols.items[number];
}

struct entry *symbol_table_find(const struct symbol_table *table, const char *name) {
  const struct symbol *symbol = find_symbol(table, name);
  return symbol && symbol->place != NO_PLACE ? table->entries.items[symbol->place] : NULL;
}

/* Each name may come with the whole of a pattern. */
static void empty_module(struct module *module, size_t names, struct arena *tables) {
  module->entries = arena_allocate(tables, 2 * names + 1, sizeof *module->entries);
  module->count = 0;
}

static void append_entry(struct module *module, struct entry *entry) {
  if (entry->whole && (!module->count || module->entries[module->count - 1]->whole != entry->whole))
    module->entries[module->count++] = entry->whole;
  module->entries[module->count++] = entry;
}

void symbol_table_select_all(const struct symbol_table *table, struct module *module,
                             struct arena *tables) {
  empty_module(module, table->entries.count, tables);
  for (size_t at = 0; at < table->entries.count; at++)
    if (table->entries.items[at]) append_entry(module, table->entries.items[at]);
  module->symbol_table = NULL;
  module_index(module, tables);
}

static void index_uses(struct symbol_table *table, size_t place) {
  const struct entry *entry = table->entries.items[place];
  if (!entry) return;
  for (const struct reference *reference = (entry->whole ? entry->whole : entry)->references;
       reference; reference = reference->next) {
    struct symbol *symbol = make_symbol(table, reference->name->text);
    struct use use = {place, symbol->uses};
    if (!symbol->uses || symbol->uses->place != place)
      symbol->uses = arena_copy(&table->arena, &use, 1, sizeof use);
  }
}

struct selection {
  struct symbol_table *table;
  struct symbol *first, **end; /* those reached, in turn */
  size_t count;
};

static void reach(struct selection *selection, const char *name) {
  struct symbol *symbol = find_symbol(selection->table, name);
  if (!symbol || symbol->selection == selection->table->selections) return;
  symbol->selection = selection->table->selections;
  symbol->next_reached = NULL;
  *selection->end = symbol;
  selection->end = &symbol->next_reached;
  selection->count++;
}

static void reach_defined(void *selection, const struct node *name) {
  reach(selection, name->text);
}

/* Entries that have gone are taken off the list of uses as they are met. */
static void reach_users(struct selection *selection, struct symbol *symbol) {
  for (struct use **link = &symbol->uses; *link;) {
    const struct entry *user = selection->table->entries.items[(*link)->place];
    if (user) {
      reach(selection, entry_name(user));
      link = &(*link)->next;
    } else {
      *link = (*link)->next;
    }
  }
}

static int compare_places(const void *left, const void *right) {
  return THREE_WAY(*(const size_t *)left, *(const size_t *)right);
}

void symbol_table_select(struct symbol_table *table, const struct statement *statements,
                         struct module *module, struct arena *tables) {
  /* Not sooner, since a file that is only run needs no index. */
  for (; table->indexed < table->entries.count; table->indexed++) index_uses(table, table->indexed);
  struct selection selection = {table, .end = &selection.first};
  table->selections++;
  for (const struct statement *statement = statements; statement; statement = statement->next) {
    if (statement->kind == STATEMENT_LET)
      pattern_visit_names(statement->name, reach_defined, &selection);
    else if (statement->kind == STATEMENT_DEF || statement->kind == STATEMENT_GAME)
      reach(&selection, statement->name->text);
  }
  for (struct symbol *symbol = selection.first; symbol; symbol = symbol->next_reached)
    reach_users(&selection, symbol);
  size_t *places = arena_allocate(tables, selection.count + 1, sizeof *places), count = 0;
  for (const struct symbol *symbol = selection.first; symbol; symbol = symbol->next_reached)
    if (symbol->place != NO_PLACE) places[count++] = symbol->place;
  qsort(places, count, sizeof *places, compare_places);
  empty_module(module, count, tables);
  for (size_t at = 0; at < count; at++) append_entry(module, table->entries.items[places[at]]);
  module->symbol_table = table;
  module_index(module, tables);
}

void symbol_table_update(struct symbol_table *table, const struct module *before,
                         const struct module *after) {
  for (size_t at = 0; at < after->named_count; at++)
    make_symbol(table, entry_name(after->by_name[at]));
  VECTOR_RESERVE(table->arena.context, table->entries, table->entries.count + after->named_count);
  /* Nothing below can fail. */
  for (size_t at = 0; at < before->named_count; at++) {
    const struct entry *old = before->by_name[at];
    struct entry *successor = module_find(after, entry_name(old));
    struct symbol *symbol = find_symbol(table, entry_name(old));
    assert(symbol && table->entries.items[symbol->place] == old);
    bool stays = successor && successor->statement == old->statement;
    table->entries.items[symbol->place] = stays ? successor : NULL;
    if (!stays) symbol->place = NO_PLACE;
  }
  for (size_t at = 0; at < after->count; at++) {
    struct entry *entry = after->entries[at];
    struct symbol *symbol = entry->anonymous ? NULL : find_symbol(table, entry_name(entry));
    if (!symbol || symbol->place != NO_PLACE) continue;
    symbol->place = table->entries.count;
    table->entries.items[table->entries.count++] = entry;
  }
}
