/* Sets that are words are worked on in place. The library gets all the others. */
#include "native/emit/emitter.h"

static bool is_grid(const struct type *type) { return type_equal(type, &type_grid); }

static bool is_integer_set(const struct type *type) { return type_element(type)->kind == TYPE_INT; }

/* The format has the two sets in it, and is right for the bits of two words with one tag. */
static struct term *emit_algebra(struct emitter *emitter, const struct expr *expr,
                                 const char *format) {
  struct term **sets = emit_operands(emitter, expr);
  if (sets[0]->closed && sets[1]->closed) return emit_library_call(emitter, expr, sets);
  struct term *bits = term_define(emitter, format, sets[0], sets[1]);
  struct term *result = term_declare(emitter);
  bool of_integers =
      is_integer_set(expr->operands[0]->type) && is_integer_set(expr->operands[1]->type);
  struct term *tag = term_define(emitter, of_integers ? "SET_TAG_INTEGERS" : "set_tag($)", sets[0]);
  emit(emitter,
       of_integers ? "if (!set_is_listed($) && !set_is_listed($))" : "if (sets_share_tag($, $))",
       sets[0], sets[1]);
  if (expr->type->kind == TYPE_BOOL)
    emit(emitter, "$ = !set_bits($);", result, bits);
  else
    emit(emitter, "$ = set_from_bits($, set_bits($));", result, tag, bits);
  return emit_otherwise(emitter, expr, sets, result);
}

static struct term *emit_membership(struct emitter *emitter, const struct expr *expr) {
  const struct type *type = expr->operands[1]->type;
  if (!is_grid(type) && !is_integer_set(type)) return NULL;
  struct term **operands = emit_operands(emitter, expr);
  struct term *set = operands[1];
  struct term *result =
      is_grid(type)
          ? term_define(emitter, "set_word_has_cell($, $, $)", set,
                        emit_field(emitter, operands[0], 0), emit_field(emitter, operands[0], 1))
          : term_define(emitter, "set_word_has_integer($, $)", set, operands[0]);
  emit(emitter, "if (!set_is_listed($)) {}", set);
  return emit_otherwise(emitter, expr, operands, result);
}

static struct term *emit_integer_set(struct emitter *emitter, const struct expr *expr) {
  struct term **members = emit_operands(emitter, expr);
  if (term_spread(emitter, members, expr->count)->closed)
    return emit_library_call(emitter, expr, members);
  struct term *fits = term_define(emitter, "true");
  struct term *set = term_define(emitter, "0");
  for (size_t i = 0; i < expr->count; i++)
    emit(emitter, "$ &= (uint64_t)$ < SET_BITS; $ |= UINT64_C(1) << ($ & 63);", fits, members[i],
         set, members[i]);
  emit(emitter, "if ($) $ = set_from_bits(SET_TAG_INTEGERS, $);", fits, set, set);
  return emit_otherwise(emitter, expr, members, set);
}

/* grid - {cell, ...} clears bits, whatever the grid's stride. */
static struct term *emit_cell_removal(struct emitter *emitter, const struct expr *expr) {
  const struct expr *listing = expr->operands[1];
  struct term **sets = term_array(emitter, 2);
  sets[0] = emit_expr(emitter, expr->operands[0]);
  struct term **cells = emit_operands(emitter, listing);
  struct term *result = term_define(emitter, "$", sets[0]);
  emit(emitter, "if (!set_is_listed($))", result);
  struct block block = block_open(emitter);
  for (size_t i = 0; i < listing->count; i++)
    emit(emitter, "$ = grid_word_without($, $, $);", result, result,
         emit_field(emitter, cells[i], 0), emit_field(emitter, cells[i], 1));
  block_close(emitter, block);
  emit(emitter, "else");
  block = block_open(emitter);
  sets[1] = emit_library_call(emitter, listing, cells);
  emit(emitter, "$ = $;", result, emit_library_call(emitter, expr, sets));
  block_close(emitter, block);
  return result;
}

/* set - set(list) never makes the second set, unless it can be made once and for all. */
static struct term *emit_list_removal(struct emitter *emitter, const struct expr *expr) {
  struct term **sets = term_array(emitter, 2);
  sets[0] = emit_expr(emitter, expr->operands[0]);
  struct term **list = emit_operands(emitter, expr->operands[1]);
  if (list[0]->closed) {
    sets[1] = emit_library_call(emitter, expr->operands[1], list);
    return emit_library_call(emitter, expr, sets);
  }
  emitter->allocations++;
  emitter->heavy_steps++;
  return term_define(emitter, "set_without(RUNTIME, (void *)$, $, as_list($))",
                     term_address(emitter, type_element(expr->type)), sets[0], list[0]);
}

static struct term *emit_difference(struct emitter *emitter, const struct expr *expr) {
  const struct expr *right = expr->operands[1];
  bool is_call = right->kind == EXPR_PRIMITIVE;
  if (is_call && right->call.primitive == PRIMITIVE_SET_OF && is_grid(expr->type))
    return emit_cell_removal(emitter, expr);
  if (is_call && right->call.primitive == PRIMITIVE_TO_SET) return emit_list_removal(emitter, expr);
  return emit_algebra(emitter, expr, "$ & ~$");
}

static struct term *emit_size(struct emitter *emitter, const struct expr *set) {
  struct term *size = term_define(emitter, "set_size($)", emit_expr(emitter, set));
  return term_within(size, 0, COLLECTION_LIMIT);
}

struct term *emit_set_primitive(struct emitter *emitter, const struct expr *expr) {
  switch (expr->call.primitive) {
  case PRIMITIVE_SET_SIZE: return emit_size(emitter, expr->operands[0]);
  case PRIMITIVE_SET_CONTAINS: return emit_membership(emitter, expr);
  case PRIMITIVE_SET_OF: return is_integer_set(expr->type) ? emit_integer_set(emitter, expr) : NULL;
  case PRIMITIVE_UNION: return emit_algebra(emitter, expr, "$ | $");
  case PRIMITIVE_INTERSECTION: return emit_algebra(emitter, expr, "$ & $");
  case PRIMITIVE_SYMMETRIC_DIFFERENCE: return emit_algebra(emitter, expr, "$ ^ $");
  case PRIMITIVE_SUBSET: return emit_algebra(emitter, expr, "$ & ~$");
  case PRIMITIVE_EQUAL:
    return expr->operands[0]->type->kind == TYPE_SET ? emit_algebra(emitter, expr, "$ ^ $") : NULL;
  case PRIMITIVE_DIFFERENCE: return emit_difference(emitter, expr);
  default: return NULL;
  }
}
