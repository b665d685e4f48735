/* Short lists of scalars, with each item in a variable. What nobody reads, the compiler drops. */
#include "native/emit/emitter.h"

enum { UNROLLING_BYTES = 40000 }; /* of C, after which no comprehension is written out */

struct term *emit_array(struct emitter *emitter, struct term *list) {
  assert(!list->name);
  struct term *array = available_find(emitter, OPERATION_ARRAY, list, list);
  if (array) return array;
  array = term_named(emitter, term_list(emitter, list->items, list->count));
  return available_add(emitter, OPERATION_ARRAY, list, list, array);
}

static struct term *within_any_of(struct term *term, struct term *const *choices, size_t count) {
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  for (size_t i = 0; i < count; i++) {
    low = choices[i]->low < low ? choices[i]->low : low;
    high = choices[i]->high > high ? choices[i]->high : high;
  }
  return term_within(term, low, high);
}

struct term *emit_spread_item(struct emitter *emitter, struct term *list, struct term *index) {
  struct term *item = term_define(emitter, "$[$]", emit_array(emitter, list), index);
  return within_any_of(item, list->items, list->count);
}

struct term *emit_changed_item(struct emitter *emitter, struct term *before, struct term **change) {
  if (term_is(change[1], CHANGE_SET)) return change[2];
  enum expr_kind kind = term_is(change[1], CHANGE_ADD) ? EXPR_ADD : EXPR_SUBTRACT;
  return emit_operator(emitter, kind, before, change[2]);
}

/* What is at the index once the edit is made, if it was `item`. */
static struct term *emit_after(struct emitter *emitter, const struct edit *edit, struct term *index,
                               struct term *item) {
  if (term_same(index, edit->index)) return edit->after;
  if (known_at_most(emitter, index, edit->index, 1) ||
      known_at_most(emitter, edit->index, index, 1))
    return item;
  struct term *chosen =
      term_define(emitter, "$ == $ ? $ : $", index, edit->index, edit->after, item);
  return within_any_of(chosen, (struct term *[]){edit->after, item}, 2);
}

static struct term *emit_edited_item(struct emitter *emitter, struct term *list,
                                     const struct edit *edits, struct term *index) {
  struct term *item = emit_item(emitter, list, index);
  for (; edits; edits = edits->next) item = emit_after(emitter, edits, index, item);
  return item;
}

struct edit *emit_edits(struct emitter *emitter, struct term **operands, size_t count) {
  assert(count % 3 == 1);
  struct term *list = operands[0];
  struct edit *edits = NULL;
  struct edit **end = &edits;
  for (struct term **change = operands + 1; change < operands + count; change += 3) {
    require_in_list(emitter, list, change[0]);
    struct term *before = emit_edited_item(emitter, list, edits, change[0]);
    *end = ARENA_NEW(&emitter->arena, struct edit);
    **end = (struct edit){change[0], before, emit_changed_item(emitter, before, change), NULL};
    end = &(*end)->next;
  }
  return edits;
}

struct term *emit_spread_update(struct emitter *emitter, struct term **operands, size_t count) {
  struct term *list = operands[0];
  struct edit *edits = emit_edits(emitter, operands, count);
  bool places_are_known = true;
  for (const struct edit *edit = edits; edit; edit = edit->next)
    places_are_known &= term_is_constant(edit->index);
  struct term **items = term_array(emitter, list->count);
  for (size_t i = 0; i < list->count; i++)
    items[i] = emit_edited_item(emitter, list, edits, term_number(emitter, (int64_t)i));
  struct term *edited = term_spread(emitter, items, list->count);
  edited->original = places_are_known ? NULL : list;
  edited->edits = edits;
  return edited;
}

/* An item may be negative for a while, if a later edit mends it. */
void require_natural_edits(struct emitter *emitter, const struct edit *edits,
                           const char *otherwise) {
  for (; edits; edits = edits->next) {
    struct term *item = edits->after;
    for (const struct edit *later = edits->next; later; later = later->next)
      item = emit_after(emitter, later, edits->index, item);
    require_at_most(emitter, term_number(emitter, 0), item, 0, otherwise);
  }
}

/* With a lone changed item last. A loop that tries many values for it then sorts the others once.
 */
static struct term *emit_unsorted_item(struct emitter *emitter, struct term *list, size_t place) {
  if (!list->original || list->edits->next) return list->items[place];
  if (place + 1 == list->count) return list->edits->after;
  struct term **pair = list->original->items + place;
  struct term *item = term_define(emitter, "$ < $ ? $ : $", term_number(emitter, (int64_t)place),
                                  list->edits->index, pair[0], pair[1]);
  return within_any_of(item, pair, 2);
}

/* An insertion network, which takes no branch. */
struct term *emit_spread_sorted(struct emitter *emitter, struct term *list) {
  struct term **items = term_array(emitter, list->count);
  for (size_t i = 0; i < list->count; i++) {
    items[i] = emit_unsorted_item(emitter, list, i);
    for (size_t at = i; at > 0; at--) {
      struct term *pair[] = {items[at - 1], items[at]};
      for (size_t end = 0; end < 2; end++) {
        struct term *chosen =
            term_define(emitter, "$ < $ ? $ : $", pair[0], pair[1], pair[end], pair[!end]);
        items[at - 1 + end] = within_any_of(chosen, pair, 2);
      }
    }
  }
  return term_spread(emitter, items, list->count);
}

static struct term *spread_variable(struct emitter *emitter, const struct expr *expr) {
  struct term *term = expr->kind == EXPR_LOCAL ? emit_local(emitter, expr->slot) : NULL;
  bool suits =
      term && expr->type->kind == TYPE_LIST && term->count && term->count <= LONGEST_SPREAD;
  return suits ? term : NULL;
}

/* The list over whose items or places the loop runs, or NULL. */
static struct term *spread_behind(struct emitter *emitter, const struct clause *loop) {
  if (loop->kind == CLAUSE_EACH) return spread_variable(emitter, loop->expr);
  const struct expr *list = list_of_places(loop, loop->bound);
  return list ? spread_variable(emitter, list) : NULL;
}

struct term *emit_spread_map(struct emitter *emitter, const struct expr *fold) {
  const struct clause *loop = fold->fold.clauses;
  struct term *list = clauses_only_bind(loop->next) ? spread_behind(emitter, loop) : NULL;
  if (!list || emitter->body.length > UNROLLING_BYTES ||
      !emitter_uses(emitter, OPTIMISATION_SPREAD))
    return NULL;
  struct term **items = term_array(emitter, list->count);
  for (size_t i = 0; i < list->count; i++) {
    struct term *index = term_number(emitter, (int64_t)i);
    emit_bind(emitter, loop->slot, loop->kind == CLAUSE_EACH ? list->items[i] : index);
    if (loop->kind == CLAUSE_EACH && loop->index_slot != NO_SLOT)
      emit_bind(emitter, loop->index_slot, index);
    emit_guards(emitter, loop->next, BAIL);
    items[i] = emit_expr(emitter, fold->operands[0]);
  }
  return term_spread(emitter, items, list->count);
}
