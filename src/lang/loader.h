/* Files to modules: reading, imports and the classics. */
#ifndef GAMEC_LANG_LOADER_H
#define GAMEC_LANG_LOADER_H

#include "base/interner.h"
#include "lang/check/checker.h"
#include "lang/program.h"

enum { FILE_SIZE_LIMIT = 64 << 20, IMPORT_LIMIT = 1000 };

struct loader {
  struct context *context;
  struct runtime *runtime;
  struct arena arena;       /* sources, trees, entries, IR, and every module but the main one */
  struct arena error_arena; /* the errors of the latest addition */
  const struct module *classics;
  struct loaded *loaded;
  struct interner files; /* the real paths of all that have been read, with their final zeros */
  size_t round;          /* counts additions to the main module; each reads its imports afresh */
  size_t reads;          /* of imports, in this round */
};

/* The files whose imports are being read, innermost first. */
struct importer {
  const struct source *source;
  const char *path; /* NULL if the text is not from a file */
  const struct importer *outer;
  struct span site; /* where `outer` imports it */
};

/* Statements to add to a module. */
struct addition {
  struct importer importer;
  const struct statement *statements;
  const struct override *overrides;
  size_t override_count;
};

const struct source *source_from_text(struct loader *loader, const char *name, const char *text);
const struct source *source_from_file(struct loader *loader, const char *path, struct span site);

/* Absolute and with no links; NULL if there is no such file. */
const char *real_path(struct loader *loader, const char *path);

const struct module *load_classics(struct loader *loader);

/* Adds the addition's imports to the module, in nodes from `tables`. */
void load_imports(struct loader *loader, struct arena *tables, struct module *module,
                  const struct addition *addition);

struct checker checker_for(struct loader *loader, const struct module *module);

/* addition.c: `module` with the addition's imports and definitions, all checked, and with its
   errors in `module.recovery`. The result's own arrays come from `tables`. */
struct module extend_module(struct loader *loader, struct arena *tables, struct module module,
                            const struct addition *addition);

#endif
