/* Does without a list or set that is built for one use:

     move to g(x, b) for x in 0..<a if x not in {b, b + 1}      two comparisons
     move to g(h[i -= k][i + 1 -= k]) for k in 1..h[i]          one changed copy
     move to g(n - d) for d in set(digits(n))                   the list, where repeats do no harm
 */
#include "lang/passes/rewriter.h"

#include "value/sets/set.h"

enum { MOST_COMPARISONS = 6, SMALL_SET = 8 };

static const struct expr *compare_with_each(struct rewriter *rewriter, const struct expr *test) {
  const struct expr *item = test->operands[0], *listing = test->operands[1];
  if ((listing->kind != EXPR_LIST && !is_primitive(listing, PRIMITIVE_SET_OF)) || !listing->count ||
      listing->count > MOST_COMPARISONS || !type_is_scalar(item->type))
    return test;
  /* Each member is worked out first, since `or` would skip an error in a later one. */
  size_t slot = new_slot(rewriter, item), slots[MOST_COMPARISONS];
  const struct expr *found = make_literal(rewriter, test, &type_bool, false);
  for (size_t i = 0; i < listing->count; i++) {
    slots[i] = new_slot(rewriter, listing->operands[i]);
    found = make_binary(rewriter, EXPR_OR, found,
                        make_binary(rewriter, EXPR_EQUAL, make_local(rewriter, item, slot),
                                    make_local(rewriter, listing->operands[i], slots[i])));
  }
  for (size_t i = listing->count; i-- > 0;)
    found = make_let(rewriter, slots[i], listing->operands[i], found);
  return fire_with(rewriter, make_let(rewriter, slot, item, found));
}

static const struct expr *under_lets(const struct expr *expr) {
  while (expr->kind == EXPR_LET) expr = expr->operands[1];
  return expr;
}

/* The `let`s at the top of `outer`, round another body. */
static const struct expr *with_lets_of(struct rewriter *rewriter, const struct expr *outer,
                                       const struct expr *body) {
  if (outer->kind != EXPR_LET) return body;
  return make_let(rewriter, outer->slot, outer->operands[0],
                  with_lets_of(rewriter, outer->operands[1], body));
}

/* `second` changes what `first` gives. Either may stand under `let`s, as an inlined call does. */
static const struct expr *join_updates(struct rewriter *rewriter, const struct expr *first,
                                       const struct expr *second) {
  const struct expr *inner = under_lets(first), *outer = under_lets(second);
  size_t count = inner->count + outer->count - 1;
  const struct expr **operands = arena_allocate(&rewriter->arena, count, sizeof *operands);
  for (size_t i = 0; i < count; i++)
    operands[i] = i < inner->count ? inner->operands[i] : outer->operands[i - inner->count + 1];
  const struct expr *both =
      make_primitive(rewriter, PRIMITIVE_UPDATE, outer->type, count, operands);
  return fire_with(rewriter, with_lets_of(rewriter, first, with_lets_of(rewriter, second, both)));
}

static bool is_update(const struct expr *expr) {
  return is_primitive(under_lets(expr), PRIMITIVE_UPDATE) && expr->type->kind == TYPE_LIST;
}

static const struct expr *simplify(struct rewriter *rewriter, const struct expr *expr) {
  if (is_primitive(expr, PRIMITIVE_CONTAINS) || is_primitive(expr, PRIMITIVE_SET_CONTAINS))
    return compare_with_each(rewriter, expr);
  if (!is_update(expr) || !is_update(expr->operands[0])) return expr;
  if (expr->kind != EXPR_LET) return join_updates(rewriter, expr->operands[0], expr);
  const struct expr *changed = under_lets(expr)->operands[0];
  return changed->kind == EXPR_LOCAL && changed->slot == expr->slot &&
                 rewriter->slots.items[expr->slot].uses == 1
             ? join_updates(rewriter, expr->operands[0], expr->operands[1])
             : expr;
}

/* A small constant set becomes its list, which can be unrolled. */
static void loop_over_list(struct rewriter *rewriter, struct body *body,
                           const struct clause **link) {
  struct clause *loop = edit(*link);
  const struct expr *set = loop->expr;
  if (loop->kind != CLAUSE_EACH || set->type->kind != TYPE_SET) return;
  struct runtime *runtime = rewriter->options.runtime;
  if (set->kind == EXPR_LITERAL && set_size(set->literal) <= SMALL_SET) {
    struct type *type = arena_copy(rewriter->options.arena, set->type, 1, sizeof *type);
    type->kind = TYPE_LIST;
    value *mark = runtime_mark(runtime);
    value list = value_keep(runtime, type, from_pointer(set_elements(runtime, set->literal)));
    runtime_release(runtime, mark);
    loop->expr = fire_with(rewriter, make_literal(rewriter, set, type, list));
  } else if (is_primitive(set, PRIMITIVE_TO_SET) && rewriter->options.any_order && body->rule &&
             !body->stops_early && loop->index_slot == NO_SLOT && !has_own_while(loop)) {
    loop->expr = fire_with(rewriter, set->operands[0]);
  }
}

const struct pass collections_pass = {OPTIMISATION_COLLECTIONS, simplify, loop_over_list, NULL};
