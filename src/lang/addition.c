/* Adds statements to a module. An earlier entry is stale if one of its names now means something
   else, or if it refers to a stale one; a fresh entry from the same statement takes its place. */
#include "lang/loader.h"
#include "syntax/parse.h"
#include "syntax/spelling.h"

#include <string.h>

struct user {
  struct entry *entry;
  struct user *next;
};

struct entry_maker {
  struct arena *arena;
  struct module *module;
  const struct statement *statement;
  struct entry *whole;
  size_t field;
};

static struct entry *add_entry(struct entry_maker *maker, const struct node *name) {
  const struct statement *statement = maker->statement;
  struct entry *entry = ARENA_NEW(maker->arena, struct entry);
  entry->statement = statement;
  entry->definition.span = name->span;
  entry->definition.kind = statement->kind == STATEMENT_LET   ? DEFINITION_CONSTANT
                           : statement->kind == STATEMENT_DEF ? DEFINITION_FUNCTION
                                                              : DEFINITION_GAME;
  entry->anonymous =
      name->kind != NODE_NAME || (statement->kind == STATEMENT_LET && is_wildcard(name));
  entry->definition.header.name =
      entry->anonymous ? arena_format(maker->arena, "%s", excerpt_of(name->span).text) : name->text;
  return maker->module->entries[maker->module->count++] = entry;
}

static void add_part(void *data, const struct node *name) {
  struct entry_maker *maker = data;
  struct entry *entry = add_entry(maker, name);
  entry->whole = maker->whole;
  entry->field = maker->field++;
}

static void count_name(void *data, const struct node *name) {
  (void)name;
  ++*(size_t *)data;
}

/* The addition's own definitions. */
static struct module new_entries(struct loader *loader, struct arena *tables,
                                 const struct statement *statements) {
  size_t most = 1;
  for (const struct statement *statement = statements; statement;
       statement = statement->next, most++)
    if (statement_is_definition(statement)) pattern_visit_names(statement->name, count_name, &most);
  struct module module = {.entries = arena_allocate(tables, most, sizeof *module.entries)};
  for (const struct statement *statement = statements; statement; statement = statement->next) {
    if (!statement_is_definition(statement)) continue;
    struct entry_maker maker = {&loader->arena, &module, statement, NULL, 0};
    maker.whole = add_entry(&maker, statement->name);
    if (maker.whole->anonymous) pattern_visit_names(statement->name, add_part, &maker);
  }
  module_index(&module, tables);
  return module;
}

static void doubt_broken_statements(struct recovery *recovery, const struct statement *statement) {
  for (; statement; statement = statement->next) {
    if (statement->kind != STATEMENT_BROKEN) continue;
    recovery->has_lost_names |= statement->all;
    for (const struct node *name = statement->name; name; name = name->next)
      cast_doubt_on_name(recovery, name->text);
  }
}

static void forbid_duplicates(struct context *context, struct recovery *recovery,
                              const struct module *added) {
  for (size_t i = 1; i < added->named_count; i++) {
    const struct entry *first = added->by_name[i - 1], *second = added->by_name[i];
    if (strcmp(entry_name(first), entry_name(second)) != 0 ||
        is_doubted_name(recovery, entry_name(first)))
      continue;
    diagnostic_hint(diagnose(context, STATUS_ERROR, second->definition.span,
                             "'%s' is defined twice", entry_name(second)),
                    "it is first defined on line %zu", span_locate(first->definition.span).line);
    error_list_add(&recovery->errors);
    cast_doubt_on_name(recovery, entry_name(first));
  }
}

static _Noreturn void fail_override(struct context *context, const struct module *module,
                                    const char *name) {
  struct spelling spelling = {.word = name};
  for (size_t i = 0; i < module->named_count; i++)
    if (!entry_is_callable(module->by_name[i]))
      spelling_consider(&spelling, entry_name(module->by_name[i]));
  if (spelling.best)
    fail(context, NOWHERE, "-D %s: the file has no 'let %s'; did you mean '%s'?", name, name,
         spelling.best);
  fail(context, NOWHERE, "-D %s: the file has no top-level 'let %s'", name, name);
}

struct overriding {
  struct loader *loader;
  const struct module *module;
  const struct override *override;
};

static void apply_override(void *data) {
  const struct overriding *job = data;
  struct loader *loader = job->loader;
  const struct module *module = job->module;
  const struct override *override = job->override;
  struct entry *entry = module_find(module, override->name);
  if (!entry || entry_is_callable(entry)) fail_override(loader->context, module, override->name);
  const char *name = arena_format(&loader->arena, "-D %s", override->name);
  entry->override =
      parse_expression(&loader->arena, source_from_text(loader, name, override->text));
  entry->whole = NULL;
}

static bool survives(const struct entry *entry, const struct module *added, const char *path) {
  return !module_find(added, entry_name(entry)) && !is_same_file(entry->origin, path);
}

/* Both indexes are in order already, and sorting afresh would make a long paste slow. */
static void merge_indexes(struct module *module, const struct module *added, const char *path,
                          struct arena *tables) {
  struct entry **merged =
      arena_allocate(tables, module->named_count + added->named_count + 1, sizeof *merged);
  size_t count = 0, next = 0;
  for (size_t i = 0; i < module->named_count; i++) {
    struct entry *entry = module->by_name[i];
    while (next < added->named_count &&
           strcmp(entry_name(added->by_name[next]), entry_name(entry)) < 0)
      merged[count++] = added->by_name[next++];
    if (survives(entry, added, path)) merged[count++] = entry;
  }
  while (next < added->named_count) merged[count++] = added->by_name[next++];
  module->by_name = merged;
  module->named_count = count;
}

/* The earlier entries that survive, then the added ones. The whole of a pattern stays for as long
   as one of its names does. */
static void merge(struct module *module, const struct module *added, const char *path,
                  struct arena *tables) {
  struct entry **merged = arena_allocate(tables, module->count + added->count + 1, sizeof *merged);
  size_t count = 0;
  const struct entry *kept_whole = NULL;
  for (size_t i = 0; i < module->count; i++) {
    struct entry *entry = module->entries[i];
    if (entry->anonymous || !survives(entry, added, path)) continue;
    if (entry->whole && entry->whole != kept_whole) kept_whole = merged[count++] = entry->whole;
    merged[count++] = entry;
  }
  for (size_t i = 0; i < added->count; i++) added->entries[i]->origin = path;
  memcpy(merged + count, added->entries, added->count * sizeof *merged);
  module->entries = merged;
  module->count = count + added->count;
  merge_indexes(module, added, path, tables);
}

static struct user *add_user(struct arena *tables, struct user *users, struct entry *entry) {
  struct user user = {entry, users};
  return arena_copy(tables, &user, 1, sizeof user);
}

/* Whether one of the entry's names now means something else. Only those that `suspects` defines
   can, or any if that is NULL. */
static bool has_changed_name(struct context *context, const struct module *module,
                             const struct module *suspects, const struct entry *entry) {
  for (const struct reference *reference = entry->references; reference;
       reference = reference->next) {
    const struct node *name = reference->name;
    if (!name || (suspects && !module_find(suspects, name->text))) continue;
    if (module_resolve(context, module, name, reference->called) != reference->target) return true;
  }
  return false;
}

static void enter_as_user(const struct module *module, struct arena *tables, struct entry *entry) {
  for (const struct reference *reference = entry->references; reference;
       reference = reference->next) {
    struct entry *target = reference->target;
    if (target && (!reference->name || module_find(module, entry_name(target)) == target))
      target->users = add_user(tables, target->users, entry);
  }
}

static void mark_stale(const struct module *module, const struct module *suspects,
                       struct arena *tables) {
  struct user *pending = NULL;
  for (size_t i = 0; i < module->count; i++) {
    module->entries[i]->stale = false;
    module->entries[i]->users = NULL;
    if (has_changed_name(tables->context, module, suspects, module->entries[i]))
      pending = add_user(tables, pending, module->entries[i]);
  }
  for (size_t i = 0; pending && i < module->count; i++)
    enter_as_user(module, tables, module->entries[i]);
  while (pending) {
    struct entry *entry = pending->entry;
    pending = pending->next;
    if (entry->stale) continue;
    entry->stale = true;
    for (const struct user *user = entry->users; user; user = user->next)
      pending = add_user(tables, pending, user->entry);
  }
}

static struct entry *renew(struct arena *arena, const struct entry *old) {
  struct entry *entry = ARENA_NEW(arena, struct entry);
  *entry = (struct entry){.definition = {.header.name = entry_name(old),
                                         .kind = old->definition.kind,
                                         .span = old->definition.span},
                          .statement = old->statement,
                          .origin = old->origin,
                          .override = old->override,
                          .anonymous = old->anonymous,
                          .whole = old->whole ? old->whole->successor : NULL,
                          .field = old->field,
                          .renewed = true};
  return entry;
}

static void replace_stale(struct loader *loader, struct module *module,
                          const struct module *suspects, struct arena *tables) {
  mark_stale(module, suspects, tables);
  bool replaced = false;
  for (size_t i = 0; i < module->count; i++) {
    struct entry *old = module->entries[i];
    if (old->stale) module->entries[i] = old->successor = renew(&loader->arena, old);
    replaced |= old->stale;
  }
  if (replaced) module_index(module, tables);
}

struct collecting {
  struct arena *arena, *tables;
  const struct module *module;
  struct entry *entry;
};

static void collect(void *data) {
  const struct collecting *job = data;
  collect_references(job->arena, job->tables, job->module, job->entry);
}

/* A file may also take names away, and an import may bring any. */
static bool only_defines(const struct addition *addition) {
  for (const struct statement *statement = addition->statements; statement;
       statement = statement->next)
    if (statement->kind == STATEMENT_IMPORT) return false;
  return !addition->importer.path;
}

struct module extend_module(struct loader *loader, struct arena *tables, struct module module,
                            const struct addition *addition) {
  struct recovery *recovery = module.recovery;
  doubt_broken_statements(recovery, addition->statements);
  load_imports(loader, tables, &module, addition);
  struct module added = new_entries(loader, tables, addition->statements);
  forbid_duplicates(loader->context, recovery, &added);
  for (size_t i = 0; i < addition->override_count; i++) {
    const struct override *override = &addition->overrides[i];
    if (is_doubted_name(recovery, override->name) || recovery->has_lost_names ||
        !attempt(recovery, apply_override, &(struct overriding){loader, &added, override}))
      cast_doubt_on_name(recovery, override->name);
  }
  merge(&module, &added, addition->importer.path, tables);
  replace_stale(loader, &module, only_defines(addition) ? &added : NULL, tables);
  for (size_t i = 0; i < module.count; i++) {
    struct collecting job = {&loader->arena, tables, &module, module.entries[i]};
    if (!job.entry->checked) job.entry->broken = !attempt(recovery, collect, &job);
  }
  struct checker checker = checker_for(loader, &module);
  check_definitions(&checker);
  return module;
}
