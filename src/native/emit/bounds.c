/* Range analysis. Each term has constant bounds, and facts order the terms among themselves: from
   k <= n follows n - k >= 0, and from n - k <= n that the option's cell is inside the box. */
#include "native/emit/emitter.h"

/* These keep a proof cheap. One that is missed only leaves a check in. */
enum { PROOF_DEPTH = 4, RECENT_ENTRIES = 128 };

struct term *term_within(struct term *term, int64_t low, int64_t high) {
  low = low > term->low ? low : term->low;
  high = high < term->high ? high : term->high;
  if (low > high) return term; /* the code cannot be reached */
  term->low = low;
  term->high = high;
  return term;
}

void term_declare_type(struct term *term, const struct type *type) {
  term->declared = type;
  if (type->kind == TYPE_BOOL) term_within(term, 0, 1);
  if (type->kind == TYPE_INT && type->natural) term_within(term, 0, INT64_MAX);
}

static size_t first_recent(size_t count) {
  return count > RECENT_ENTRIES ? count - RECENT_ENTRIES : 0;
}

static bool prove(const struct emitter *emitter, const struct term *small, const struct term *large,
                  int gap, int depth) {
  if (small->high < large->low || (!gap && (small == large || small->high == large->low)))
    return true;
  if (!depth) return false;
  if (small->maximum_of[0] && prove(emitter, small->maximum_of[0], large, gap, depth - 1) &&
      prove(emitter, small->maximum_of[1], large, gap, depth - 1))
    return true;
  for (size_t at = first_recent(emitter->facts.count); at < emitter->facts.count; at++) {
    struct fact fact = emitter->facts.items[at];
    if (fact.small == small && prove(emitter, fact.large, large, gap && !fact.gap, depth - 1))
      return true;
  }
  return false;
}

bool known_at_most(const struct emitter *emitter, const struct term *small,
                   const struct term *large, int gap) {
  assert(gap == 0 || gap == 1);
  return prove(emitter, small, large, gap, PROOF_DEPTH);
}

static void narrow(struct emitter *emitter, struct term *term, int64_t low, int64_t high) {
  struct narrowing before = {term, term->low, term->high};
  VECTOR_PUSH(emitter->context, emitter->narrowings, before);
  term_within(term, low, high);
}

void assume_at_most(struct emitter *emitter, struct term *small, struct term *large, int gap) {
  assert(gap == 0 || gap == 1);
  if (large->high > INT64_MIN) narrow(emitter, small, INT64_MIN, large->high - gap);
  if (small->low < INT64_MAX) narrow(emitter, large, small->low + gap, INT64_MAX);
  if (term_is_constant(small) || term_is_constant(large)) return;
  VECTOR_PUSH(emitter->context, emitter->facts, ((struct fact){small, large, gap}));
}

/* An affine inequality that holds at both ends of a probed range holds all the way between. */
void require_at_most(struct emitter *emitter, struct term *small, struct term *large, int gap,
                     const char *otherwise) {
  if (known_at_most(emitter, small, large, gap) &&
      emitter_uses(emitter, OPTIMISATION_RANGE_ANALYSIS))
    return;
  bool is_nonlinear = emitter->is_nonlinear;
  emit(emitter, "if ($ @ $) goto @;", small, gap ? ">=" : ">", large, otherwise);
  if (otherwise == emitter->probe_exit) emitter->is_nonlinear = is_nonlinear;
  assume_at_most(emitter, small, large, gap);
}

bool require_steady_order(struct emitter *emitter, struct term *left, struct term *right,
                          bool apart) {
  if (!left->is_affine && !right->is_affine) return false;
  const char *order = emit_name(emitter, "order");
  bool is_nonlinear = emitter->is_nonlinear;
  emit_to(emitter, &emitter->locals, "bool @ = false;", order);
  if (apart) emit(emitter, "if ($ == $) goto @;", left, right, emitter->probe_exit);
  emit(emitter, "if (end && @ != ($ < $)) goto @;", order, left, right, emitter->probe_exit);
  emit(emitter, "@ = $ < $;", order, left, right);
  emitter->is_nonlinear = is_nonlinear;
  return true;
}

struct term *available_find(const struct emitter *emitter, int operation, const struct term *left,
                            const struct term *right) {
  for (size_t at = first_recent(emitter->available.count); at < emitter->available.count; at++) {
    struct available known = emitter->available.items[at];
    if (known.operation == operation && term_same(known.left, left) &&
        term_same(known.right, right))
      return known.result;
  }
  return NULL;
}

struct term *available_add(struct emitter *emitter, int operation, struct term *left,
                           struct term *right, struct term *result) {
  VECTOR_PUSH(emitter->context, emitter->available,
              ((struct available){operation, left, right, result}));
  return result;
}
