/* How each operation is written, in the language and in C.

   In a template, `$` is followed by the number of an operand and by a letter for the loosest thing
   that may stand there without parentheses: e anything, o `or`, n `and`, s a sum,
   p a product, a an atom, b an atom or the same operation again, B a comparison or the same
   operation again. The operands of bit operations
   and of comparisons get parentheses wherever the two languages differ or a reader might doubt.
   `$L` is the formula's items, and `$V` is a name that none of its variables has. */
#ifndef GAMEC_PATTERN_SPELLING_H
#define GAMEC_PATTERN_SPELLING_H

#include "pattern/formula.h"

enum binding {
  BINDING_CHOICE,
  BINDING_OR,
  BINDING_AND,
  BINDING_COMPARISON,
  BINDING_BITS,
  BINDING_SUM,
  BINDING_PRODUCT,
  BINDING_ATOM
};

struct spelling {
  enum binding binding;
  const char *template;
};

struct spellings {
  struct spelling language, c;
};

extern const struct spellings spellings[OPERATION_COUNT];

/* For a file that hides a built-in of the usual spelling. Most have no template. */
extern const struct spelling alternative_spellings[OPERATION_COUNT];

/* Or NULL: what the spelling means, where that is not plain. */
extern const char *const glosses[OPERATION_COUNT];

/* For OP_MEMBER with consecutive items, of which `$F` is the first and `$T` the last. */
extern const struct spellings interval_spellings;

/* For OP_DIVIDE and OP_REMAINDER where an operand may be negative, since C rounds toward zero. */
const struct spellings *floored_spellings(enum operation operation);

/* Up to this value of the operand, both spellings are exact wherever the result fits. */
int64_t spelling_ceiling(const struct formula *formula, size_t index);

/* Whether the template or C code, which may be NULL, calls the function. */
bool code_calls(const char *code, const char *name);

/* Whether a variable of this name would upset the C. */
bool spelling_reserves_in_c(const char *name);

#endif
