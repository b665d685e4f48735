/* Lists, tuples and strings: in memory, constant, or spread over variables. */
#include "native/emit/emitter.h"

enum { MOST_ITEMS_SCANNED = 1 << 20 };

static const struct list *constant_list(const struct term *list) {
  return term_is_constant(list) ? as_list(list->low) : NULL;
}

struct term *emit_length(struct emitter *emitter, struct term *list) {
  if (!list->name) return term_number(emitter, (int64_t)list->count);
  if (constant_list(list)) return term_number(emitter, constant_list(list)->length);
  struct term *length = available_find(emitter, EXPR_LENGTH, list, list);
  if (length) return length;
  length = term_within(term_define(emitter, "as_list($)->length", list), 0, COLLECTION_LIMIT);
  return available_add(emitter, EXPR_LENGTH, list, list, length);
}

/* Bounds on words hold for pointers too, and make one a constant only if it is one. */
static void bound_by_items(struct term *item, const struct list *list) {
  if (!list || list->length > MOST_ITEMS_SCANNED) return;
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  for (int64_t i = 0; i < list->length; i++) {
    low = list->items[i] < low ? list->items[i] : low;
    high = list->items[i] > high ? list->items[i] : high;
  }
  term_within(item, low, high);
}

static void inherit_type(struct term *item, const struct type *type, const struct term *index) {
  if (!type || type->kind == TYPE_STRING) return;
  term_declare_type(item, type->parts[type->kind == TYPE_TUPLE ? index->low : 0]);
}

static struct term *known_item(struct emitter *emitter, struct term *list, int64_t index) {
  const struct list *constant = constant_list(list);
  if (!list->name && (uint64_t)index < list->count) return list->items[index];
  if (constant && index >= 0 && index < constant->length)
    return term_number(emitter, constant->items[index]);
  return NULL;
}

struct term *emit_item(struct emitter *emitter, struct term *list, struct term *index) {
  struct term *item = term_is_constant(index) ? known_item(emitter, list, index->low) : NULL;
  if (!item) item = available_find(emitter, EXPR_INDEX, list, index);
  if (item) return item;
  item = list->name || !list->count ? term_define(emitter, "as_list($)->items[$]", list, index)
                                    : emit_spread_item(emitter, list, index);
  bound_by_items(item, constant_list(list));
  inherit_type(item, list->declared, index);
  return available_add(emitter, EXPR_INDEX, list, index, item);
}

struct term *emit_field(struct emitter *emitter, struct term *list, size_t place) {
  return emit_item(emitter, list, term_number(emitter, (int64_t)place));
}

void require_in_list(struct emitter *emitter, struct term *list, struct term *index) {
  require_at_most(emitter, term_number(emitter, 0), index, 0, BAIL);
  require_at_most(emitter, index, emit_length(emitter, list), 1, BAIL);
}

struct term *emit_index(struct emitter *emitter, struct term *list, struct term *index) {
  require_in_list(emitter, list, index);
  return emit_item(emitter, list, index);
}

struct term *emit_slice_bound(struct emitter *emitter, const struct expr *bound) {
  struct term *term = emit_expr(emitter, bound);
  require_at_most(emitter, term_number(emitter, 0), term, 0, BAIL);
  return term;
}

/* The member of a set that these items were taken from, if they are the whole of it. */
static struct term *reassemble(struct emitter *emitter, struct term **items,
                               const struct type *type) {
  for (size_t at = 0; at < emitter->available.count; at++) {
    struct available known = emitter->available.items[at];
    struct term *whole = known.left;
    if (known.operation != EXPR_INDEX || known.result != items[0] || !whole->loop ||
        !type_equal(type_element(whole->loop->expr->type), type))
      continue;
    size_t place = 0;
    while (place < type->count &&
           available_find(emitter, EXPR_INDEX, whole, term_number(emitter, (int64_t)place)) ==
               items[place])
      place++;
    if (place == type->count) return whole;
  }
  return NULL;
}

struct term *emit_list(struct emitter *emitter, const struct expr *expr) {
  struct term **items = emit_operands(emitter, expr);
  struct term *whole =
      expr->type->kind == TYPE_TUPLE ? reassemble(emitter, items, expr->type) : NULL;
  return whole ? whole : term_spread(emitter, items, expr->count);
}

static void require_natural_collection(struct emitter *emitter, struct term *term,
                                       const struct type *type, const char *otherwise) {
  struct term *address = term_address(emitter, type);
  if (type->kind == TYPE_LIST && type->parts[0]->kind == TYPE_INT)
    emit(emitter, "if (!scalars_are_natural(as_list($))) goto @;", term, otherwise);
  else if (type->kind == TYPE_SET)
    emit(emitter, "if (set_is_listed($) && !value_is_natural((void *)$, $)) goto @;", term, address,
         term, otherwise);
  else
    emit(emitter, "if (!value_is_natural((void *)$, $)) goto @;", address, term, otherwise);
}

void require_natural(struct emitter *emitter, struct term *term, const struct type *type,
                     const char *otherwise) {
  if (!type_holds_natural(type) || term->declared == type) return;
  if (type->kind == TYPE_INT)
    require_at_most(emitter, term_number(emitter, 0), term, 0, otherwise);
  else if (type->kind == TYPE_TUPLE)
    for (size_t i = 0; i < type->count; i++)
      require_natural(emitter, emit_field(emitter, term, i), type->parts[i], otherwise);
  else if (term->original && term->original->declared == type)
    require_natural_edits(emitter, term->edits, otherwise);
  else if (!term->name)
    for (size_t i = 0; i < term->count; i++)
      require_natural(emitter, term->items[i], type->parts[0], otherwise);
  else
    require_natural_collection(emitter, term, type, otherwise);
}
