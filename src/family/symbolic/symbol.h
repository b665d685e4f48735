/* Values that may depend on the unknowns. What a symbol points to lasts as long as its path. */
#ifndef GAMEC_FAMILY_SYMBOLIC_SYMBOL_H
#define GAMEC_FAMILY_SYMBOLIC_SYMBOL_H

#include "family/symbolic/prover.h"

/* An int or a bool is always one of the first three. */
enum symbol_kind {
  SYMBOL_NUMBER,       /* q, which is `form` over `divisor`, rounded down */
  SYMBOL_ROOT,         /* `sign` * isqrt(q) + `offset` */
  SYMBOL_BIT_LENGTH,   /* `sign` * bit_length(q) + `offset` */
  SYMBOL_WORD,         /* a known value */
  SYMBOL_SEQUENCE,     /* a list or tuple of the `items`, or the sum of those positions */
  SYMBOL_APPLICATION,  /* what `expr` makes of the `items` as its operands */
  SYMBOL_COMPREHENSION /* the fold `expr` in `scene` */
};

struct symbol {
  enum symbol_kind kind;
  int32_t divisor;
  int sign;
  wide offset;
  struct form form;
  value word;
  const struct expr *expr; /* NULL in a tuple that is a parameter */
  size_t count;
  const struct symbol *items;
  const struct scene *scene;
};

/* The slots of a frame. */
struct scene {
  size_t count;
  struct symbol *slots;
};

static inline struct symbol symbol_linear(struct form form) {
  return (struct symbol){.kind = SYMBOL_NUMBER, .form = form, .divisor = 1};
}

static inline struct symbol symbol_number(wide number) {
  return symbol_linear(form_constant(number));
}

static inline struct symbol symbol_of(const struct type *type, value word) {
  if (type_is_scalar(type)) return symbol_number(word);
  return (struct symbol){.kind = SYMBOL_WORD, .word = word};
}

static inline bool symbol_is_linear(const struct symbol *symbol) {
  return symbol->kind == SYMBOL_NUMBER && symbol->divisor == 1 && !symbol->form.wild;
}

static inline bool symbol_is_known(const struct symbol *symbol) {
  if (symbol->kind == SYMBOL_WORD) return true;
  return symbol_is_linear(symbol) && form_is_constant(&symbol->form);
}

/* The primitive that an application applies; false for any other symbol. */
static inline bool symbol_applies(const struct symbol *symbol, enum primitive primitive) {
  return symbol->kind == SYMBOL_APPLICATION && is_primitive(symbol->expr, primitive);
}

/* Both are temporary, and their symbols start as the number 0. */
struct symbol *symbols_new(struct prover *prover, size_t count);
struct scene *scene_new(struct prover *prover, size_t count);
struct scene *scene_copy(struct prover *prover, const struct scene *scene);

/* Of a list or tuple that is a SYMBOL_SEQUENCE or a SYMBOL_WORD. */
size_t sequence_length(const struct symbol *sequence);
struct symbol sequence_item(const struct symbol *sequence, const struct type *type, size_t index);

/* The symbol's value on this path. It forks if there are only a few to choose from. */
bool pin(struct prover *prover, const struct symbol *symbol, struct span span, value *word);

/* Pins the operands of a primitive, or of a call, and has the evaluator apply it. */
bool pin_and_apply(struct prover *prover, const struct expr *expr, const struct symbol *operands,
                   struct symbol *result);

/* Whether the expression reads only known values. */
bool is_closed(struct prover *prover, const struct expr *expr, const struct scene *scene);

/* Pins what the expression reads, and has the evaluator run it. */
bool pin_and_evaluate(struct prover *prover, const struct expr *expr, const struct scene *scene,
                      struct symbol *result);

#endif
