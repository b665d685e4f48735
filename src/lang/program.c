#include "lang/program.h"

#include "base/memory.h"
#include "lang/listing.h"
#include "lang/loader.h"
#include "lang/symbol_table.h"
#include "syntax/parse.h"

#include <string.h>

struct program {
  struct loader loader;
  struct symbol_table symbol_table;
  struct module main;  /* its entries are all in the symbol table */
  struct arena tables; /* its imports */
  struct arena draft;  /* the arrays and imports of an addition that is under way */
};

struct program *program_new(struct context *context, struct runtime *runtime) {
  struct program *program = memory_allocate(context, 1, sizeof *program);
  program->loader =
      (struct loader){.context = context, .runtime = runtime, .arena = {.context = context}};
  program->loader.error_arena = program->tables = program->draft = program->symbol_table.arena =
      (struct arena){.context = context};
  program->main.symbol_table = &program->symbol_table;
  return program;
}

void program_free(struct program *program) {
  if (!program) return;
  interner_free(program->loader.context, &program->loader.files);
  arena_free(&program->loader.arena);
  arena_free(&program->loader.error_arena);
  symbol_table_free(&program->symbol_table);
  arena_free(&program->tables);
  arena_free(&program->draft);
  memory_free(program->loader.context, program);
}

struct querying {
  const struct statement *statement;
  const struct query **result;
};

static void check_one_query(struct checker *checker, void *data) {
  const struct querying *job = data;
  *job->result = check_query(checker, job->statement);
}

static struct query_list check_queries(struct loader *loader, const struct module *module,
                                       const struct statement *statements) {
  size_t count = 0;
  for (const struct statement *statement = statements; statement; statement = statement->next)
    count += statement_is_query(statement);
  const struct query **queries = arena_allocate(&loader->arena, count + 1, sizeof *queries),
                     **next = queries;
  struct checker checker = checker_for(loader, module);
  for (const struct statement *statement = statements; statement; statement = statement->next) {
    checker.scope = NULL;
    if (statement_is_query(statement))
      try_check(&checker, statement, check_one_query, &(struct querying){statement, next++});
  }
  return (struct query_list){count, queries};
}

/* A file may take any name away, and an import may bring any. */
static bool affects_all(const struct program *program, const struct addition *addition) {
  for (const struct statement *statement = addition->statements; statement;
       statement = statement->next)
    if (statement->kind == STATEMENT_IMPORT &&
        (statement->name->kind != NODE_NAME || !program->main.classics))
      return true;
  return addition->importer.path;
}

/* An addition with no statements has yet to be parsed. A tentative one ends at its first error. */
static struct query_list add(struct program *program, struct addition addition, bool tentative) {
  struct loader *loader = &program->loader;
  loader->round++;
  loader->reads = 0;
  arena_free(&program->draft);
  arena_free(&loader->error_arena);
  struct recovery recovery = {.errors = {&loader->error_arena, .is_closed = tentative}};
  struct cleanup cleanup;
  cleanup_push(loader->context, &cleanup, recovery_free, &recovery);
  if (!addition.statements && addition.importer.source)
    addition.statements =
        parse_recovering(&loader->arena, addition.importer.source, &recovery.errors);
  struct module before = program->main;
  before.recovery = &recovery;
  before.tentative = tentative;
  if (affects_all(program, &addition))
    symbol_table_select_all(&program->symbol_table, &before, &program->draft);
  else
    symbol_table_select(&program->symbol_table, addition.statements, &before, &program->draft);
  struct module after = extend_module(loader, &program->draft, before, &addition);
  struct query_list queries = check_queries(loader, &after, addition.statements);
  error_list_raise(&recovery.errors);
  cleanup_finish(loader->context);
  symbol_table_update(&program->symbol_table, &before, &after);
  struct arena spare = program->tables;
  program->tables = program->draft;
  program->draft = spare;
  program->main.imports = after.imports;
  program->main.classics = after.classics;
  return queries;
}

struct query_list program_add_file(struct program *program, const char *path,
                                   const struct override *overrides, size_t override_count) {
  struct loader *loader = &program->loader;
  struct importer importer = {.source = source_from_file(loader, path, NOWHERE)};
  if (strcmp(path, "-") != 0) importer.path = real_path(loader, path);
  return add(program,
             (struct addition){
                 .importer = importer, .overrides = overrides, .override_count = override_count},
             false);
}

static struct addition text_addition(struct program *program, const char *name, const char *text) {
  return (struct addition){.importer.source = source_from_text(&program->loader, name, text)};
}

struct query_list program_add_text(struct program *program, const char *name, const char *text) {
  return add(program, text_addition(program, name, text), false);
}

struct query_list program_try_text(struct program *program, const char *name, const char *text) {
  return add(program, text_addition(program, name, text), true);
}

bool program_try_definitions(struct program *program, const char *name, const char *const *texts,
                             size_t count) {
  struct statement *first = NULL, **end = &first;
  const struct source *source = NULL;
  for (size_t at = 0; at < count; at++) {
    source = source_from_text(&program->loader, name, texts[at]);
    for (*end = parse_file(&program->loader.arena, source); *end; end = &(*end)->next)
      if (statement_is_query(*end)) return false;
  }
  add(program, (struct addition){.importer.source = source, .statements = first}, true);
  return true;
}

void program_add_classics(struct program *program) {
  program->main.classics = load_classics(&program->loader);
}

const char *program_file(const struct program *program, size_t index) {
  const struct interner *files = &program->loader.files;
  return index < interner_count(files) ? interner_get(files, index, &(size_t){0}) : NULL;
}

static struct query *compile(struct program *program, enum statement_kind verb,
                             const struct source *source) {
  struct checker checker = checker_for(&program->loader, &program->main);
  return check_query(&checker, parse_query(checker.arena, source, verb));
}

const struct query *program_compile_query(struct program *program, enum query_kind verb,
                                          const char *name, const char *text) {
  static const enum statement_kind verbs[] = {[QUERY_SOLVE] = STATEMENT_SOLVE,
                                              [QUERY_TABLE] = STATEMENT_TABLE,
                                              [QUERY_PATTERN] = STATEMENT_PATTERN,
                                              [QUERY_PRINT] = STATEMENT_PRINT,
                                              [QUERY_ASSERT] = STATEMENT_ASSERT};
  return compile(program, verbs[verb], source_from_text(&program->loader, name, text));
}

const struct query *program_compile_bare(struct program *program, const char *name,
                                         const char *text) {
  const struct source *source = source_from_text(&program->loader, name, text);
  bool misere = parse_opening(program->loader.context, source) == OPENING_MISERE;
  struct query *query = compile(program, misere ? STATEMENT_SOLVE : STATEMENT_PRINT, source);
  if (query->count == 1 && query->exprs[0]->type->kind == TYPE_POSITION) query->kind = QUERY_SOLVE;
  return query;
}

static struct source borrowed_source(const char *text) {
  return (struct source){.name = "", .text = text, .length = strnlen(text, FILE_SIZE_LIMIT)};
}

enum input_kind program_classify(struct program *program, const char *text) {
  struct source source = borrowed_source(text);
  enum opening opening = parse_opening(program->loader.context, &source);
  if (opening == OPENING_NOTHING) return INPUT_EMPTY;
  if (parse_is_unfinished(program->loader.context, &source)) return INPUT_UNFINISHED;
  return opening == OPENING_STATEMENT ? INPUT_STATEMENTS : INPUT_BARE;
}

size_t program_unfinished_length(struct program *program, const char *text, size_t known) {
  struct source source = borrowed_source(text);
  return parse_unfinished_length(program->loader.context, &source, known);
}

struct first_word {
  struct context context;
  struct source source;
  bool continues;
};

static void read_continuation(void *data) {
  struct first_word *word = data;
  word->continues = parse_opening(&word->context, &word->source) == OPENING_CONTINUATION;
}

/* With no memory to read the line, it is false. */
bool program_line_continues(const char *line) {
  struct first_word word = {.source = borrowed_source(line)};
  context_init(&word.context);
  context_try(&word.context, read_continuation, &word);
  return word.continues;
}

void program_visit_names(struct program *program,
                         void (*visit)(void *data, const struct name_entry *entry), void *data) {
  list_names(program->loader.context, &program->main, visit, data);
}

void program_write_definitions(struct program *program, struct text *text) {
  list_definitions(&program->main, text);
}
