#include "lang/module.h"

#include "base/order.h"
#include "lang/symbol_table.h"

#include <stdlib.h>
#include <string.h>

bool is_same_file(const char *origin, const char *path) {
  return origin && path && strcmp(origin, path) == 0;
}

static int compare_entries(const void *left, const void *right) {
  const struct entry *a = *(struct entry *const *)left, *b = *(struct entry *const *)right;
  int order = strcmp(entry_name(a), entry_name(b));
  uint32_t first = a->definition.span.start, second = b->definition.span.start;
  return order ? order : THREE_WAY(first, second);
}

void module_index(struct module *module, struct arena *arena) {
  struct entry **sorted = arena_allocate(arena, module->count + 1, sizeof *sorted);
  size_t count = 0;
  for (size_t i = 0; i < module->count; i++)
    if (!module->entries[i]->anonymous) sorted[count++] = module->entries[i];
  qsort(sorted, count, sizeof *sorted, compare_entries);
  module->by_name = sorted;
  module->named_count = count;
}

static int compare_name(const void *name, const void *entry) {
  return strcmp(name, entry_name(*(struct entry *const *)entry));
}

static struct entry *find_indexed(const struct module *module, const char *name) {
  if (!module->named_count) return NULL;
  struct entry **found =
      bsearch(name, module->by_name, module->named_count, sizeof *found, compare_name);
  return found ? *found : NULL;
}

struct entry *module_find(const struct module *module, const char *name) {
  struct entry *entry = find_indexed(module, name);
  return entry || !module->symbol_table ? entry : symbol_table_find(module->symbol_table, name);
}

static struct entry *find_usable(const struct module *module, const char *name, bool called) {
  struct entry *entry = module_find(module, name);
  return entry && entry_is_callable(entry) == called ? entry : NULL;
}

static bool is_private(const char *name) { return name[0] == '_'; }

static struct entry *find_imported(struct context *context, const struct module *module,
                                   const struct node *name, bool called) {
  struct entry *found = NULL;
  for (const struct import *import = module->imports; import; import = import->next) {
    struct entry *entry = find_usable(import->module, name->text, called);
    if (entry && found) {
      cast_doubt_on_name(module->recovery, name->text);
      fail(context, name->span, "'%s' is ambiguous: both '%s' and '%s' define it", name->text,
           entry->statement->span.source->name, found->statement->span.source->name);
    }
    if (entry) found = entry;
  }
  return found;
}

struct entry *module_resolve(struct context *context, const struct module *module,
                             const struct node *name, bool called) {
  /* Nothing writes to an entry that is checked and is in no module. */
  static const struct entry doubtful = {
      .definition = {.header.name = "", .result = &type_int}, .checked = true, .broken = true};
  if (is_doubted_name(module->recovery, name->text)) return (struct entry *)&doubtful;
  struct entry *entry = find_usable(module, name->text, called);
  if (entry || is_private(name->text)) return entry;
  entry = find_imported(context, module, name, called);
  return entry || !module->classics ? entry : find_usable(module->classics, name->text, called);
}

static void visit_own(const struct module *module, bool private_too,
                      void (*visit)(void *data, const struct entry *entry), void *data) {
  for (size_t i = 0; i < module->count; i++) {
    const struct entry *entry = module->entries[i];
    if (!entry->anonymous && (private_too || !is_private(entry_name(entry)))) visit(data, entry);
  }
}

void module_visit(const struct module *module, void (*visit)(void *data, const struct entry *entry),
                  void *data) {
  const struct symbol_table *symbol_table = module->tentative ? NULL : module->symbol_table;
  for (size_t i = 0; symbol_table && i < symbol_table->entries.count; i++) {
    const struct entry *entry = symbol_table->entries.items[i];
    if (entry && !find_indexed(module, entry_name(entry))) visit(data, entry);
  }
  visit_own(module, true, visit, data);
  for (const struct import *import = module->imports; import; import = import->next)
    visit_own(import->module, false, visit, data);
  if (module->classics) visit_own(module->classics, false, visit, data);
}
