/* The library's operations. Most are calls of the functions that the evaluator uses; those that
   take a few instructions are written out. */
#include "native/emit/emitter.h"

static struct term *emit_plain_call(struct emitter *emitter, const struct expr *expr,
                                    struct term *const *arguments) {
  primitive_function *function = primitive_select(expr->call.primitive);
  emitter->allocations++;
  emitter->heavy_steps++;
  return term_define(emitter, "((native_primitive *)$)(RUNTIME, (void *)$, @)",
                     term_number(emitter, (int64_t)(uintptr_t)function),
                     term_address(emitter, expr->call.signature),
                     term_list(emitter, arguments, expr->count));
}

/* What is the same every time is worked out when it is first reached, and kept. */
static struct term *emit_call_once(struct emitter *emitter, const struct expr *expr,
                                   struct term *const *arguments) {
  struct memo memo = memo_open(emitter, NULL, 0);
  struct term *result = emit_plain_call(emitter, expr, arguments);
  if (!memo.entry) return result;
  result = term_define(emitter, "value_keep(RUNTIME, (void *)$, $)",
                       term_address(emitter, expr->type), result);
  result = memo_close(emitter, memo, result);
  result->closed = true;
  return result;
}

struct term *emit_library_call(struct emitter *emitter, const struct expr *expr,
                               struct term *const *arguments) {
  bool closed = true;
  for (size_t i = 0; i < expr->count; i++) closed &= arguments[i]->closed;
  return (closed ? emit_call_once : emit_plain_call)(emitter, expr, arguments);
}

struct term *emit_otherwise(struct emitter *emitter, const struct expr *expr,
                            struct term **operands, struct term *result) {
  emit(emitter, "else");
  struct block block = block_open(emitter);
  emit(emitter, "$ = $;", result, emit_library_call(emitter, expr, operands));
  block_close(emitter, block);
  return result;
}

static struct term *emit_power(struct emitter *emitter, struct term *base, struct term *exponent) {
  if (term_is(exponent, 2)) return emit_operator(emitter, EXPR_MULTIPLY, base, base);
  if (term_is(base, 2))
    return emit_operator(emitter, EXPR_SHIFT_LEFT, term_number(emitter, 1), exponent);
  struct term *power = emit_checked(emitter, "power", base, exponent);
  return base->low >= 0 ? term_within(power, 0, INT64_MAX) : power;
}

static struct term *emit_root(struct emitter *emitter, struct term *number) {
  int64_t most = 0;
  checked_isqrt(number->high, &most);
  struct term *root = term_within(emit_checked(emitter, "isqrt", number, NULL), 0, most);
  assume_at_most(emitter, root, number, 0);
  return available_add(emitter, OPERATION_ROOT, number, number, root);
}

static struct term *emit_natural(struct emitter *emitter, const char *operation, struct term *left,
                                 struct term *right, int64_t most) {
  return term_within(emit_checked(emitter, operation, left, right), 0, most);
}

static struct term *emit_integer_primitive(struct emitter *emitter, enum primitive primitive,
                                           struct term **operands) {
  switch (primitive) {
  case PRIMITIVE_POWER: return emit_power(emitter, operands[0], operands[1]);
  case PRIMITIVE_ISQRT: return emit_root(emitter, operands[0]);
  case PRIMITIVE_ABS: return emit_natural(emitter, "abs", operands[0], NULL, INT64_MAX);
  case PRIMITIVE_GCD: return emit_natural(emitter, "gcd", operands[0], operands[1], INT64_MAX);
  case PRIMITIVE_LCM: return emit_natural(emitter, "lcm", operands[0], operands[1], INT64_MAX);
  case PRIMITIVE_POPCOUNT: return emit_natural(emitter, "popcount", operands[0], NULL, 63);
  case PRIMITIVE_BIT_LENGTH: return emit_natural(emitter, "bit_length", operands[0], NULL, 63);
  default: return NULL;
  }
}

/* Rules ask about the same numbers in state after state. */
static struct term *emit_primality(struct emitter *emitter, const struct expr *expr,
                                   struct term **operands) {
  struct memo memo = memo_open(emitter, operands, 1);
  return memo_close(emitter, memo, emit_plain_call(emitter, expr, operands));
}

static struct term *emit_contains(struct emitter *emitter, struct term *item, struct term *list) {
  if (list->name) {
    emitter->heavy_steps++;
    return term_define(emitter, "scalars_contain(as_list($), $)", list, item);
  }
  struct term *found = term_define(emitter, "false");
  for (size_t i = 0; i < list->count; i++)
    emit(emitter, "$ |= $ == $;", found, item, list->items[i]);
  return found;
}

static struct term *emit_range_contains(struct emitter *emitter, struct term **operands) {
  if (!term_is(operands[3], 1)) return NULL;
  return term_define(emitter, "$ <= $ && ($ < $ || ($ && $ == $))", operands[1], operands[0],
                     operands[0], operands[2], operands[4], operands[0], operands[2]);
}

static struct term *emit_character(struct emitter *emitter, struct term **operands) {
  struct term **code_point = term_array(emitter, 1);
  *code_point = emit_index(emitter, operands[0], operands[1]);
  return term_spread(emitter, code_point, 1);
}

static struct term *emit_length_check(struct emitter *emitter, struct term **operands) {
  emit(emitter, "if (unlikely($ != $)) goto " BAIL ";", emit_length(emitter, operands[0]),
       operands[1]);
  return operands[0];
}

static struct term *emit_last(struct emitter *emitter, struct term *list) {
  struct term *length = emit_length(emitter, list);
  return emit_index(emitter, list,
                    emit_operator(emitter, EXPR_SUBTRACT, length, term_number(emitter, 1)));
}

static void emit_change(struct emitter *emitter, struct term *copy, struct term **change) {
  struct term *before = term_define(emitter, "as_list($)->items[$]", copy, change[0]);
  emit(emitter, "((struct list *)$)->items[$] = $;", copy, change[0],
       emit_changed_item(emitter, before, change));
}

static struct term *emit_update(struct emitter *emitter, const struct expr *expr,
                                struct term **operands) {
  if (expr->type->kind != TYPE_LIST || !type_is_scalar(expr->type->parts[0])) return NULL;
  if (operands[0]->count && operands[0]->count <= LONGEST_SPREAD &&
      emitter_uses(emitter, OPTIMISATION_SPREAD))
    return emit_spread_update(emitter, operands, expr->count);
  struct term *copy =
      term_define(emitter, "from_pointer(scalars_copy(RUNTIME, as_list($)))", operands[0]);
  emitter->allocations++;
  emitter->heavy_steps++;
  for (size_t at = 1; at < expr->count; at += 3) {
    require_in_list(emitter, operands[0], operands[at]);
    emit_change(emitter, copy, operands + at);
  }
  return copy;
}

static struct term *emit_sorted(struct emitter *emitter, const struct expr *expr,
                                struct term *list) {
  const struct type *type = expr->operands[0]->type;
  if (type->kind != TYPE_LIST || !type_is_flat(type)) return NULL;
  if (!list->name && list->count <= LONGEST_SORTED && emitter_uses(emitter, OPTIMISATION_SPREAD))
    return emit_spread_sorted(emitter, list);
  if (list->closed) return NULL;
  struct term *whole = term_define(emitter, "$", list);
  struct term *sorted = term_declare(emitter);
  emit(emitter, "if (as_list($)->length <= LONGEST_INSERTION_SORTED)", whole);
  emit(emitter, "$ = from_pointer(scalars_sorted(RUNTIME, as_list($)));", sorted, whole);
  return emit_otherwise(emitter, expr, &whole, sorted);
}

/* NULL if there is no faster form than a call. */
static struct term *emit_in_line(struct emitter *emitter, const struct expr *expr,
                                 struct term **operands) {
  const struct type *first = expr->count ? expr->operands[0]->type : NULL;
  if (!first) return NULL;
  switch (expr->call.primitive) {
  case PRIMITIVE_EQUAL: return emit_equal(emitter, first, operands[0], operands[1]);
  case PRIMITIVE_CONTAINS:
    return type_is_scalar(first) ? emit_contains(emitter, operands[0], operands[1]) : NULL;
  case PRIMITIVE_RANGE_CONTAINS: return emit_range_contains(emitter, operands);
  case PRIMITIVE_IS_PRIME: return emit_primality(emitter, expr, operands);
  case PRIMITIVE_CHARACTER: return emit_character(emitter, operands);
  case PRIMITIVE_CHECK_LENGTH: return emit_length_check(emitter, operands);
  case PRIMITIVE_LAST: return first->kind == TYPE_LIST ? emit_last(emitter, operands[0]) : NULL;
  case PRIMITIVE_SORTED: return emit_sorted(emitter, expr, operands[0]);
  case PRIMITIVE_UPDATE: return emit_update(emitter, expr, operands);
  default: return emit_integer_primitive(emitter, expr->call.primitive, operands);
  }
}

/* Gives the term, and counts the optimisation unless that is NULL. */
static struct term *counted(struct emitter *emitter, enum optimisation which, struct term *term) {
  return term && emitter_uses(emitter, which) ? term : NULL;
}

struct term *emit_primitive(struct emitter *emitter, const struct expr *expr) {
  if (compares_a_slice(expr) && emitter_uses(emitter, OPTIMISATION_INTRINSICS))
    return emit_slice_comparison(emitter, expr);
  struct term *result = NULL;
  if (optimisation_is_on(emitter->context, OPTIMISATION_SET_WORDS))
    result = counted(emitter, OPTIMISATION_SET_WORDS, emit_set_primitive(emitter, expr));
  if (result) return result;
  struct term **operands = emit_operands(emitter, expr);
  if (optimisation_is_on(emitter->context, OPTIMISATION_INTRINSICS))
    result = counted(emitter, OPTIMISATION_INTRINSICS, emit_in_line(emitter, expr, operands));
  return result ? result : emit_library_call(emitter, expr, operands);
}
