/* A formula as text that can be pasted into the language, and as C that means the same. */
#ifndef GAMEC_PATTERN_PRINT_H
#define GAMEC_PATTERN_PRINT_H

#include "pattern/range.h"

/* A formula of this many characters is not written. */
enum { FORMULA_LENGTH_LIMIT = 2000 };

/* Where a formula will stand. */
struct setting {
  size_t variable_count;
  const char *names[VARIABLE_LIMIT];
  struct facts domain; /* the C need not hold outside it */
  size_t hidden_count;
  const char *const *hidden; /* games and functions, which hide built-ins of the same name */
};

struct written_formula {
  const char *text;      /* NULL, like the rest, if there is no formula or it is too long */
  const char *operand;   /* the same, in parentheses if it needs them beside `==` */
  const char *glosses;   /* lines that explain its idioms; empty if there are none */
  const char *c;         /* over `long long` variables, with <stdlib.h> */
  const char *c_helpers; /* the functions that the C calls; empty if there are none */
};

/* For each operation, whether it can be written without a hidden built-in. */
void setting_list_allowed(const struct setting *setting, bool *allowed);

/* `formula` may be NULL. Whether its terms overflow is for exact.h to say. */
struct written_formula formula_write(struct arena *arena, const struct setting *setting,
                                     const struct formula *formula);

#endif
