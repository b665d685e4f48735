/* Equality, item by item, where one side is known to be short. */
#include "native/emit/emitter.h"

enum { LONGEST_COMPARED = 8 };

/* Compares the items of `left` from `start` on, unless `differ` says that the lengths do. */
static struct term *emit_same_items(struct emitter *emitter, struct term *differ, struct term *left,
                                    struct term *start, struct term *right, int64_t length) {
  struct term *equal = term_define(emitter, "false");
  emit(emitter, "if (!$)", differ);
  struct block block = block_open(emitter);
  struct term *difference = term_define(emitter, "0");
  for (int64_t i = 0; i < length; i++) {
    struct term *index = term_number(emitter, i);
    struct term *place = term_is(start, 0) ? index : term_define(emitter, "$ + $", start, index);
    struct term *item = emit_item(emitter, left, place);
    emit(emitter, "$ |= $ ^ $;", difference, item, emit_item(emitter, right, index));
  }
  emit(emitter, "$ = !$;", equal, difference);
  block_close(emitter, block);
  return equal;
}

struct term *emit_equal(struct emitter *emitter, const struct type *type, struct term *left,
                        struct term *right) {
  if (type_is_scalar(type)) return emit_operator(emitter, EXPR_EQUAL, left, right);
  if (type->kind == TYPE_SET || !type_is_flat(type)) return NULL;
  struct term *one = emit_length(emitter, left);
  struct term *other = emit_length(emitter, right);
  int64_t length = term_is_constant(one) ? one->high : other->high;
  if (type->kind == TYPE_TUPLE)
    length = (int64_t)type->count;
  else if (!term_is_constant(one) && !term_is_constant(other))
    return NULL;
  if (length > LONGEST_COMPARED) return NULL;
  struct term *differ = term_define(emitter, "$ != $", one, other);
  return emit_same_items(emitter, differ, left, term_number(emitter, 0), right, length);
}

static bool is_short_listing(const struct expr *expr) {
  if (expr->kind == EXPR_LIST) return expr->count <= LONGEST_COMPARED;
  return expr->kind == EXPR_LITERAL && as_list(expr->literal)->length <= LONGEST_COMPARED;
}

bool compares_a_slice(const struct expr *expr) {
  return is_primitive(expr, PRIMITIVE_EQUAL) && is_primitive(expr->operands[0], PRIMITIVE_SLICE) &&
         type_is_flat(expr->operands[0]->type) && is_short_listing(expr->operands[1]);
}

struct term *emit_slice_comparison(struct emitter *emitter, const struct expr *equality) {
  const struct expr *const *slice = equality->operands[0]->operands;
  struct term *list = emit_expr(emitter, slice[0]);
  struct term *start = emit_slice_bound(emitter, slice[1]);
  struct term *end = emit_slice_bound(emitter, slice[2]);
  struct term *listing = emit_expr(emitter, equality->operands[1]);
  struct term *length = emit_length(emitter, list);
  struct term *wanted = emit_length(emitter, listing);
  struct term *span = term_define(emitter, "($ < $ ? $ : $) - $", end, length, end, length, start);
  if (term_is(wanted, 0)) return term_define(emitter, "$ <= 0", span);
  struct term *differ = available_find(emitter, EXPR_ADD, start, wanted) == end
                            ? term_define(emitter, "unlikely($ > $)", end, length)
                            : term_define(emitter, "$ != $", span, wanted);
  return emit_same_items(emitter, differ, list, start, listing, wanted->high);
}
