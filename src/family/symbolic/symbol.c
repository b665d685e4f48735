/* The way from symbols back to values, so that the evaluator does all that is not linear. */
#include "family/symbolic/symbol.h"

#include "family/symbolic/number.h"
#include "lang/reads.h"
#include "value/runtime.h"

#include <assert.h>
#include <stdalign.h>
#include <string.h>

struct symbol *symbols_new(struct prover *prover, size_t count) {
  size_t slack = alignof(struct symbol) - 1;
  char *bytes = runtime_scratch(prover->runtime, 1, count * sizeof(struct symbol) + slack);
  struct symbol *symbols = (void *)(bytes + (-(uintptr_t)bytes & slack));
  for (size_t i = 0; i < count; i++) symbols[i] = symbol_number(0);
  return symbols;
}

struct scene *scene_new(struct prover *prover, size_t count) {
  struct scene *scene = runtime_scratch(prover->runtime, 1, sizeof *scene);
  *scene = (struct scene){count, symbols_new(prover, count)};
  return scene;
}

struct scene *scene_copy(struct prover *prover, const struct scene *scene) {
  struct scene *copy = scene_new(prover, scene->count);
  memcpy(copy->slots, scene->slots, scene->count * sizeof *scene->slots);
  return copy;
}

size_t sequence_length(const struct symbol *sequence) {
  return sequence->kind == SYMBOL_WORD ? (size_t)as_list(sequence->word)->length : sequence->count;
}

struct symbol sequence_item(const struct symbol *sequence, const struct type *type, size_t index) {
  if (sequence->kind != SYMBOL_WORD) return sequence->items[index];
  return symbol_of(type, as_list(sequence->word)->items[index]);
}

static value *pin_all(struct prover *prover, const struct symbol *symbols, size_t count,
                      struct span span) {
  value *words = runtime_scratch(prover->runtime, count + 1, sizeof *words);
  for (size_t i = 0; i < count; i++)
    if (!pin(prover, &symbols[i], span, &words[i])) return NULL;
  return words;
}

bool pin(struct prover *prover, const struct symbol *symbol, struct span span, value *word) {
  if (symbol->kind <= SYMBOL_BIT_LENGTH) return number_pin(prover, symbol, span, word);
  assert(symbol->expr || symbol->kind <= SYMBOL_SEQUENCE);
  struct symbol known = *symbol;
  if (symbol->kind != SYMBOL_WORD && symbol->expr && symbol->expr->type->kind == TYPE_POSITION)
    return give_up(prover, span, "it looks inside a position");
  if (symbol->kind == SYMBOL_SEQUENCE) {
    const value *items = pin_all(prover, symbol->items, symbol->count, span);
    if (!items) return false;
    known.word = list_of(prover->runtime, items, (int64_t)symbol->count);
  }
  if (symbol->kind == SYMBOL_APPLICATION &&
      !pin_and_apply(prover, symbol->expr, symbol->items, &known))
    return false;
  if (symbol->kind == SYMBOL_COMPREHENSION &&
      !pin_and_evaluate(prover, symbol->expr, scene_copy(prover, symbol->scene), &known))
    return false;
  *word = known.word;
  return true;
}

struct errand {
  struct prover *prover;
  const struct expr *expr;
  value *words;
  value result;
};

static void apply(void *data) {
  struct errand *errand = data;
  const struct expr *expr = errand->expr;
  struct prover *prover = errand->prover;
  if (expr->kind == EXPR_GLOBAL) {
    errand->result = machine_constant(prover->machine, expr->definition);
  } else if (expr->kind == EXPR_CALL) {
    errand->result = machine_call(prover->machine, expr->definition, errand->words);
  } else {
    primitive_function *function = primitive_select(expr->call.primitive);
    errand->result = function(prover->runtime, expr->call.signature, errand->words);
  }
}

static void evaluate_in_slots(void *data) {
  struct errand *errand = data;
  errand->result = machine_evaluate(errand->prover->machine, errand->expr, errand->words);
}

static bool run_errand(struct errand errand, void (*body)(void *data), struct symbol *result) {
  if (!prover_attempt(errand.prover, errand.expr->span, body, &errand)) return false;
  *result = symbol_of(errand.expr->type, errand.result);
  return true;
}

bool pin_and_apply(struct prover *prover, const struct expr *expr, const struct symbol *operands,
                   struct symbol *result) {
  value *words = pin_all(prover, operands, expr->count, expr->span);
  return words && run_errand((struct errand){prover, expr, words, 0}, apply, result);
}

/* A walk over the slots that an expression reads. With no `words` it only asks if they are known.
 */
struct reading {
  struct prover *prover;
  const struct scene *scene;
  value *words;
};

static bool read_symbol(void *data, const struct expr *local) {
  const struct reading *reading = data;
  const struct symbol *symbol = &reading->scene->slots[local->slot];
  if (!reading->words) return symbol_is_known(symbol);
  return pin(reading->prover, symbol, local->span, &reading->words[local->slot]);
}

bool is_closed(struct prover *prover, const struct expr *expr, const struct scene *scene) {
  return each_read(NULL, expr, read_symbol, &(struct reading){prover, scene, NULL});
}

bool pin_and_evaluate(struct prover *prover, const struct expr *expr, const struct scene *scene,
                      struct symbol *result) {
  value *words = runtime_scratch(prover->runtime, scene->count + 1, sizeof *words);
  memset(words, 0, scene->count * sizeof *words);
  return each_read(NULL, expr, read_symbol, &(struct reading){prover, scene, words}) &&
         run_errand((struct errand){prover, expr, words, 0}, evaluate_in_slots, result);
}
