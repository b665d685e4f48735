/* Text in, typed IR out. A program is a main module and whatever that imports.

   The main module starts empty and grows by whole files or texts. Each addition is atomic: if it
   fails, nothing has changed. A name that is defined again replaces its old definition, and those
   that depend on it are checked again into new `struct definition`s; all others keep their address.
   Sources, types and IR, replaced or not, live as long as the program.

   An addition with mistakes fails once, with them all: the context's diagnostic is the first in the
   text, and `next` links the others, which live until the next addition or `program_free`. A limit
   or an interrupt ends the addition at once, and stands alone.

   Every function here but `program_free` may fail, and wants the stack of `context_try_deep`. */
#ifndef GAMEC_LANG_PROGRAM_H
#define GAMEC_LANG_PROGRAM_H

#include "lang/ir.h"

struct program;

/* Literals become permanent values of the runtime, which must outlive the program. */
struct program *program_new(struct context *context, struct runtime *runtime);
void program_free(struct program *program);

/* -D NAME=EXPR. Of two with one name, the later wins. */
struct override {
  const char *name, *text;
};

struct query_list {
  size_t count;
  const struct query *const *items;
};

/* Adds a file's definitions in place of those that it gave before, and gives its queries in order.
   The path "-" is standard input. */
struct query_list program_add_file(struct program *program, const char *path,
                                   const struct override *overrides, size_t override_count);

/* The same for a text, which errors call `name`. Its imports start from the working folder. */
struct query_list program_add_text(struct program *program, const char *name, const char *text);

/* The same, for when a failure will not be shown: it spares the search for a misspelt name. */
struct query_list program_try_text(struct program *program, const char *name, const char *text);

/* Likewise for several texts as one addition. False, with nothing added, if any holds a query. */
bool program_try_definitions(struct program *program, const char *name, const char *const *texts,
                             size_t count);

/* Shows the classics to all that is added or compiled later: for -e, and for the REPL. */
void program_add_classics(struct program *program);

/* The path of each file that has been read, imported or not, sound or not; NULL past the last. */
const char *program_file(const struct program *program, size_t index);

/* The query "VERB TEXT" in the main module's scope. Its spans point into a copy of `text`, which
   errors call `name`. */
const struct query *program_compile_query(struct program *program, enum query_kind verb,
                                          const char *name, const char *text);

/* As `program_compile_query` for `print`, but one position with no `misere` before it, or with
   one, makes a QUERY_SOLVE. The type of the text is that of the query's `exprs`. */
const struct query *program_compile_bare(struct program *program, const char *name,
                                         const char *text);

/* What a REPL should do with what has been typed. */
enum input_kind {
  INPUT_EMPTY,      /* only blanks and comments */
  INPUT_UNFINISHED, /* no mistake so far, but it cannot end here */
  INPUT_STATEMENTS, /* for `program_add_text`, which reports any mistake */
  INPUT_BARE        /* for `program_compile_bare`, likewise */
};

enum input_kind program_classify(struct program *program, const char *text);

/* The first `known` bytes are unfinished, and so is the text at each line end before this length.
 */
size_t program_unfinished_length(struct program *program, const char *text, size_t known);

/* Whether the line can only go on with the statement above it: it starts with a clause, `else`,
   `where`, `{` or an infix operator. */
bool program_line_continues(const char *line);

enum name_kind { NAME_KEYWORD, NAME_BUILTIN, NAME_CONSTANT, NAME_FUNCTION, NAME_GAME };

/* Valid only during a visit. */
struct name_entry {
  enum name_kind kind;
  const char *name;
  const char *signature; /* "gcd(a, b) -> int", "game nim(n: nat)", "let N: int" */
  const char *help;      /* one line, perhaps empty; of a definition, the comment above it */
  bool own;              /* defined in the main module */
  const struct definition *definition; /* NULL for the language's own names */
};

/* The main module's names in order, then imported ones, the classics, built-ins and keywords.
   Names that others hide are left out. */
void program_visit_names(struct program *program,
                         void (*visit)(void *data, const struct name_entry *entry), void *data);

/* Appends the main module's imports and definitions as they were written, as a file that runs. */
void program_write_definitions(struct program *program, struct text *text);

#endif
