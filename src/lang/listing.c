#include "lang/listing.h"

#include "base/interner.h"
#include "lang/check/builtins.h"
#include "lang/symbol_table.h"
#include "syntax/parse.h"

#include <string.h>

struct lister {
  const struct module *module;
  void (*visit)(void *data, const struct name_entry *entry);
  void *data;
  struct text signature, help;
  struct interner seen[2]; /* values and callables, which do not hide each other */
};

static void release_lister(void *data) {
  struct lister *lister = data;
  for (size_t i = 0; i < COUNT_OF(lister->seen); i++)
    interner_free(lister->help.context, &lister->seen[i]);
  text_free(&lister->signature);
  text_free(&lister->help);
}

static bool is_new(struct lister *lister, const char *name, bool callable) {
  struct interner *seen = &lister->seen[callable];
  size_t count = interner_count(seen);
  return interner_add(lister->help.context, seen, name, strlen(name)) == count;
}

/* The lines of comment right above a statement that starts its line. */
static struct span comment_above(struct span statement) {
  struct span comment = {statement.source, statement.start, statement.start};
  const char *text = statement.source->text;
  while (comment.start > 0 && text[comment.start - 1] == '\n') {
    uint32_t line = comment.start - 1;
    while (line > 0 && text[line - 1] != '\n') line--;
    if (text[line] != '#') break;
    comment.start = line;
  }
  return comment;
}

static void describe_comment(struct text *help, struct span comment) {
  const char *at = comment.source->text + comment.start, *end = comment.source->text + comment.end;
  while (at < end) {
    at += strspn(at, "# ");
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    if (help->length) text_append(help, " ");
    text_append_bytes(help, at, (size_t)(line_end - at));
    at = line_end + 1;
  }
}

static void describe_signature(struct text *text, const struct definition *definition) {
  static const char *const keywords[] = {
      [DEFINITION_CONSTANT] = "let", [DEFINITION_FUNCTION] = "def", [DEFINITION_GAME] = "game"};
  bool constant = definition->kind == DEFINITION_CONSTANT;
  text_format(text, "%s%s %s%s", definition->loopy ? "loopy " : "", keywords[definition->kind],
              definition->header.name, constant ? "" : "(");
  for (size_t i = 0; i < definition->header.parameter_count; i++) {
    text_format(text, "%s%s: ", i ? ", " : "", definition->parameter_names[i]);
    type_describe(text, definition->header.parameter_types[i]);
  }
  text_append(text, constant ? ": " : definition->kind == DEFINITION_GAME ? ")" : ") -> ");
  if (definition->kind != DEFINITION_GAME) type_describe(text, definition->result);
}

static void list_entry(void *data, const struct entry *entry) {
  static const enum name_kind kinds[] = {[DEFINITION_CONSTANT] = NAME_CONSTANT,
                                         [DEFINITION_FUNCTION] = NAME_FUNCTION,
                                         [DEFINITION_GAME] = NAME_GAME};
  struct lister *lister = data;
  const char *name = entry_name(entry);
  if (!is_new(lister, name, entry_is_callable(entry))) return;
  text_truncate(&lister->signature, 0);
  text_truncate(&lister->help, 0);
  describe_signature(&lister->signature, &entry->definition);
  describe_comment(&lister->help, comment_above(entry->statement->span));
  lister->visit(lister->data, &(struct name_entry){
                                  kinds[entry->definition.kind], name,
                                  text_string(&lister->signature), text_string(&lister->help),
                                  module_find(lister->module, name) == entry, &entry->definition});
}

void list_names(struct context *context, const struct module *module,
                void (*visit)(void *data, const struct name_entry *entry), void *data) {
  struct lister lister = {.module = module,
                          .visit = visit,
                          .data = data,
                          .signature = {.context = context},
                          .help = {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, release_lister, &lister);
  module_visit(module, list_entry, &lister);
  const struct builtin *builtin;
  for (size_t i = 0; (builtin = builtin_at(i)); i++)
    if (is_new(&lister, builtin->name, true))
      visit(data, &(struct name_entry){NAME_BUILTIN, builtin->name, builtin->signature,
                                       builtin->help, false, NULL});
  const char *word;
  for (size_t i = 0; (word = reserved_word(i)); i++)
    visit(data, &(struct name_entry){NAME_KEYWORD, word, word, "A reserved word.", false, NULL});
  cleanup_finish(context);
}

static void append_span(struct text *text, struct span span) {
  text_append_bytes(text, span.source->text + span.start, span.end - span.start);
}

static void list_import(struct text *text, const char *path) {
  text_append(text, "import \"");
  for (; *path; path++) {
    if (strchr("\"\\{}\n", *path)) text_append(text, "\\");
    text_append_bytes(text, *path == '\n' ? "n" : path, 1);
  }
  text_append(text, "\"\n");
}

/* Whether entry `at` is the first name of a pattern, and all its names still come from it. */
static bool is_intact(const struct symbol_table *symbol_table, size_t at) {
  struct entry *const *entries = symbol_table->entries.items;
  const struct entry *whole = entries[at]->whole;
  size_t names = whole->definition.result->count, kept = 0;
  while (kept < names && at + kept < symbol_table->entries.count && entries[at + kept] &&
         entries[at + kept]->whole == whole)
    kept++;
  return kept == names;
}

/* A constant that its statement no longer gives as written. */
static void list_constant(struct text *text, const struct entry *entry) {
  text_format(text, "let %s = ", entry_name(entry));
  if (entry->override) {
    append_span(text, entry->override->span);
  } else {
    text_format(text, "[%s with ", entry_name(entry));
    append_span(text, entry->statement->name->span);
    text_append(text, " = ");
    append_span(text, entry->statement->exprs->span);
    text_append(text, "][0]");
  }
  text_append(text, "\n");
}

void list_definitions(const struct module *module, struct text *text) {
  if (module->classics) text_append(text, "import classics\n");
  for (const struct import *import = module->imports; import; import = import->next)
    list_import(text, import->module->path);
  const struct symbol_table *symbol_table = module->symbol_table;
  for (size_t i = 0; i < symbol_table->entries.count; i++) {
    const struct entry *entry = symbol_table->entries.items[i];
    if (!entry) continue;
    if (entry->override || (entry->whole && !is_intact(symbol_table, i))) {
      list_constant(text, entry);
    } else {
      append_span(text, comment_above(entry->statement->span));
      append_span(text, entry->statement->span);
      text_append(text, "\n");
      if (entry->whole) i += entry->whole->definition.result->count - 1;
    }
  }
}
