#include "lang/loader.h"

#include "syntax/decode.h"
#include "syntax/parse.h"
#include "syntax/spelling.h"

#include <errno.h>
#include <string.h>

static const unsigned char classics_text[] = {
#include "lang/classics.inc"
};

static const struct source classics_source = {"classics", (const char *)classics_text,
                                              sizeof classics_text - 1, true};

/* An imported file, as it was when it was last read. */
struct loaded {
  const struct module *module;
  size_t round;
  bool is_tainted; /* built after an error, and so of use in its own round only */
  struct loaded *next;
};

static const struct source *keep_source(struct loader *loader, const char *name,
                                        const struct text *text) {
  struct source *source = ARENA_NEW(&loader->arena, struct source);
  source->name = arena_string(&loader->arena, name, strlen(name));
  source->text = arena_string(&loader->arena, text_string(text), text->length);
  source->length = text->length;
  return source;
}

/* Reads the file at `path` if there is no `text`. */
static const struct source *new_source(struct loader *loader, const char *name, const char *path,
                                       const char *text, struct span site) {
  struct text decoded = {.context = loader->context};
  struct cleanup cleanup;
  cleanup_push(loader->context, &cleanup, text_free, &decoded);
  if (text)
    decode_bytes(&decoded, text, strlen(text), name, site);
  else
    decode_file(&decoded, path, FILE_SIZE_LIMIT, site);
  const struct source *source = keep_source(loader, name, &decoded);
  cleanup_finish(loader->context);
  return source;
}

const struct source *source_from_text(struct loader *loader, const char *name, const char *text) {
  if (strlen(text) > FILE_SIZE_LIMIT)
    fail_limit(loader->context, NOWHERE, "the text is over the file size limit of %d MiB",
               FILE_SIZE_LIMIT >> 20);
  return new_source(loader, name, NULL, text, NOWHERE);
}

const struct source *source_from_file(struct loader *loader, const char *path, struct span site) {
  if (strcmp(path, "-") == 0) return new_source(loader, "<stdin>", path, NULL, site);
  const char *real = real_path(loader, path);
  if (real) interner_add(loader->context, &loader->files, real, strlen(real) + 1);
  return new_source(loader, path, path, NULL, site);
}

const char *real_path(struct loader *loader, const char *path) {
  char resolved[PATH_LIMIT];
  return path_resolve(path, resolved) ? arena_string(&loader->arena, resolved, strlen(resolved))
                                      : NULL;
}

struct checker checker_for(struct loader *loader, const struct module *module) {
  return (struct checker){.context = loader->context,
                          .arena = &loader->arena,
                          .runtime = loader->runtime,
                          .module = module,
                          .loader = loader};
}

static const struct module *build_module(struct loader *loader, struct importer importer,
                                         struct recovery *recovery) {
  context_check_stack(loader->context);
  struct addition addition = {
      .importer = importer,
      .statements = parse_recovering(&loader->arena, importer.source, &recovery->errors)};
  struct module empty = {.path = importer.path, .source = importer.source, .recovery = recovery};
  struct module module = extend_module(loader, &loader->arena, empty, &addition);
  module.recovery = NULL;
  return arena_copy(&loader->arena, &module, 1, sizeof module);
}

/* They are built once, so no doubt of the addition in hand may reach them. */
const struct module *load_classics(struct loader *loader) {
  struct recovery sound = {.errors = {&loader->error_arena, .is_closed = true}};
  if (!loader->classics)
    loader->classics = build_module(loader, (struct importer){.source = &classics_source}, &sound);
  return loader->classics;
}

static void note_importers(struct diagnostic *diagnostic, const struct importer *importer,
                           const struct importer *first, const char *imported) {
  if (importer != first) note_importers(diagnostic, importer->outer, first, importer->source->name);
  diagnostic_note(diagnostic, "%s imports %s", importer->source->name, imported);
}

static void forbid_import_cycle(struct context *context, const struct importer *importer,
                                const char *path, const struct node *name) {
  const struct importer *first = importer;
  while (first && !(first->path && strcmp(first->path, path) == 0)) first = first->outer;
  if (!first) return;
  struct span site = name->span;
  for (const struct importer *inner = importer; inner->outer; inner = inner->outer)
    site = inner->site;
  struct diagnostic *diagnostic =
      diagnose(context, STATUS_ERROR, site, "importing %s leads to a cycle of imports",
               excerpt_of(site).text);
  note_importers(diagnostic, importer, first, first->source->name);
  context_raise(context);
}

static const char *path_beside(struct loader *loader, const struct importer *importer,
                               const char *name) {
  const char *from = importer->source->name, *slash = importer->path ? strrchr(from, '/') : NULL;
  if (strcmp(name, "-") == 0) name = "./-";
  if (!slash || name[0] == '/') return name;
  return arena_format(&loader->arena, "%.*s%s", (int)(slash - from + 1), from, name);
}

static _Noreturn void fail_missing_import(struct loader *loader, const struct node *name,
                                          const char *path) {
  struct diagnostic *diagnostic = diagnose(loader->context, STATUS_ERROR, name->span,
                                           "cannot import '%s': %s", path, strerror(errno));
  if (strcmp(name->text, "classics") == 0)
    diagnostic_hint(diagnostic, "the bundled library is 'import classics', with no quotes");
  else if (real_path(loader, arena_format(&loader->arena, "%s.game", path)))
    diagnostic_hint(diagnostic, "did you mean \"%s.game\"?", name->text);
  else
    diagnostic_hint(diagnostic, "the path starts from the folder of this file");
  context_raise(loader->context);
}

static bool same_module(const struct module *left, const struct module *right) {
  const struct import *a = left->imports, *b = right->imports;
  while (a && b && a->module == b->module) a = a->next, b = b->next;
  return !a && !b && left->source->length == right->source->length &&
         memcmp(left->source->text, right->source->text, left->source->length) == 0;
}

/* A file that has not changed keeps its module, and so its games keep their solved states. */
static const struct module *load_file(struct loader *loader, const struct importer *importer,
                                      const struct node *name, struct recovery *recovery) {
  const char *path = path_beside(loader, importer, name->text), *real = real_path(loader, path);
  if (!real) fail_missing_import(loader, name, path);
  forbid_import_cycle(loader->context, importer, real, name);
  struct loaded *loaded = loader->loaded;
  while (loaded && strcmp(loaded->module->path, real) != 0) loaded = loaded->next;
  if (loaded && loaded->round == loader->round) return loaded->module;
  if (++loader->reads > IMPORT_LIMIT)
    fail_limit(loader->context, name->span, "this is past the limit of %d imported files",
               IMPORT_LIMIT);
  const struct module *module = build_module(
      loader,
      (struct importer){source_from_file(loader, path, name->span), real, importer, name->span},
      recovery);
  if (!loaded) {
    struct loaded fresh = {.is_tainted = true, .next = loader->loaded};
    loaded = loader->loaded = arena_copy(&loader->arena, &fresh, 1, sizeof fresh);
  }
  if (loaded->is_tainted || !same_module(loaded->module, module)) {
    loaded->module = module;
    loaded->is_tainted = has_errors(recovery);
  }
  loaded->round = loader->round;
  return loaded->module;
}

static const struct module *load_library(struct loader *loader, const struct node *name) {
  if (strcmp(name->text, "classics") == 0) return load_classics(loader);
  struct spelling spelling = {.word = name->text};
  spelling_consider(&spelling, "classics");
  struct diagnostic *diagnostic =
      diagnose(loader->context, STATUS_ERROR, name->span, "unknown library '%s'", name->text);
  if (spelling.best)
    diagnostic_hint(diagnostic, "did you mean 'classics'?");
  else
    diagnostic_hint(diagnostic, "the only library is 'classics'; a file is imported as \"%s.game\"",
                    name->text);
  context_raise(loader->context);
}

/* Of two modules from one file, the first added stays. */
static void add_import(struct arena *tables, struct module *module, const struct module *imported,
                       const char *origin) {
  for (struct import *import = module->imports; import; import = import->next) {
    if (strcmp(import->module->path, imported->path) != 0) continue;
    if (!is_same_file(import->origin, origin)) import->origin = NULL;
    return;
  }
  struct import import = {imported, origin, module->imports};
  module->imports = arena_copy(tables, &import, 1, sizeof import);
}

struct importing {
  struct loader *loader;
  struct arena *tables;
  struct module *module;
  const struct importer *importer;
  const struct node *name;
};

static void load_import(void *data) {
  const struct importing *job = data;
  struct module *module = job->module;
  if (job->name->kind == NODE_NAME)
    module->classics = load_library(job->loader, job->name);
  else
    add_import(job->tables, module,
               load_file(job->loader, job->importer, job->name, module->recovery),
               job->importer->path);
}

void load_imports(struct loader *loader, struct arena *tables, struct module *module,
                  const struct addition *addition) {
  const struct import *earlier = module->imports;
  const char *path = addition->importer.path;
  module->imports = NULL;
  for (const struct statement *statement = addition->statements; statement;
       statement = statement->next) {
    struct importing job = {loader, tables, module, &addition->importer, statement->name};
    if (statement->kind == STATEMENT_IMPORT && !attempt(module->recovery, load_import, &job))
      module->recovery->has_lost_names = true;
  }
  for (; earlier; earlier = earlier->next)
    if (!is_same_file(earlier->origin, path))
      add_import(tables, module, earlier->module, earlier->origin);
}
