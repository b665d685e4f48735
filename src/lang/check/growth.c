#include "lang/check/growth.h"

#include "lang/reads.h"

/* Names can stand for a tree that is far larger than its text. */
enum { DEPTH_LIMIT = 10, LARGEST_SMALL_BOUND = 2 };

const struct expr *literal_behind(const struct expr *expr) {
  while (expr->kind == EXPR_GLOBAL && !expr->definition->rules->clauses)
    expr = expr->definition->rules->target;
  return expr->kind == EXPR_LITERAL ? expr : NULL;
}

static bool is_same_unknown(const struct expr *a, const struct expr *b) {
  if (a == b || a->kind != b->kind) return a == b;
  if (a->kind == EXPR_LOCAL) return a->slot == b->slot;
  if (a->kind == EXPR_GLOBAL) return a->definition == b->definition;
  return a->kind == EXPR_LENGTH && is_same_unknown(a->operands[0], b->operands[0]);
}

bool growth_add(struct growth *left, struct growth right, double factor) {
  left->constant += factor * right.constant;
  for (size_t i = 0; i < right.count; i++) {
    size_t at = 0;
    while (at < left->count && !is_same_unknown(left->terms[at].unknown, right.terms[i].unknown))
      at++;
    if (at == GROWTH_TERMS) return false;
    if (at == left->count)
      left->terms[left->count++] = (struct growth_term){right.terms[i].unknown, 0};
    left->terms[at].coefficient += factor * right.terms[i].coefficient;
    if (left->terms[at].coefficient == 0) left->terms[at] = left->terms[--left->count];
  }
  return true;
}

static bool follow_arithmetic(struct growth_scope *scope, const struct expr *expr,
                              struct growth *found) {
  struct growth left = growth_of(scope, expr->operands[0]);
  struct growth right = growth_of(scope, expr->operands[1]);
  switch (expr->kind) {
  case EXPR_MULTIPLY:
    return left.count ? !right.count && growth_add(found, left, right.constant)
                      : growth_add(found, right, left.constant);
  case EXPR_DIVIDE:
    return left.count && !right.count && right.constant > 0 &&
           growth_add(found, left, 1 / right.constant);
  default: *found = left; return growth_add(found, right, expr->kind == EXPR_ADD ? 1 : -1);
  }
}

static bool follow(struct growth_scope *scope, const struct expr *expr, struct growth *found) {
  const struct clause *binder = expr->kind == EXPR_LOCAL ? scope->binders[expr->slot] : NULL;
  if (expr->kind >= EXPR_ADD && expr->kind <= EXPR_DIVIDE)
    return follow_arithmetic(scope, expr, found);
  if (expr->kind == EXPR_LITERAL)
    found->constant = (double)expr->literal;
  else if (binder && binder == scope->pinned)
    *found = scope->pin;
  else if (binder && binder->kind == CLAUSE_BIND)
    *found = growth_of(scope, binder->expr);
  else
    return false;
  return true;
}

struct growth growth_of(struct growth_scope *scope, const struct expr *expr) {
  struct growth found = {0};
  bool followed = scope->depth++ < DEPTH_LIMIT && follow(scope, expr, &found);
  scope->depth--;
  return followed ? found : (struct growth){.count = 1, .terms = {{expr, 1}}};
}

static bool counts_far_up(const struct clause *loop) {
  const struct expr *first = literal_behind(loop->expr), *bound = literal_behind(loop->bound);
  return first && first->literal >= 0 && is_literal(loop->step, 1) &&
         !(bound && bound->literal <= LARGEST_SMALL_BOUND);
}

static bool is_size(const struct growth_scope *scope, const struct expr *expr) {
  const struct definition *owner = scope->definition;
  if (expr->kind == EXPR_GLOBAL) return !literal_behind(expr) || literal_behind(expr)->literal > 1;
  if (expr->kind != EXPR_LOCAL)
    return expr->kind == EXPR_LENGTH || is_primitive(expr, PRIMITIVE_ISQRT) ||
           is_primitive(expr, PRIMITIVE_SET_SIZE) || is_primitive(expr, PRIMITIVE_BIT_LENGTH);
  if (owner && expr->slot < owner->header.parameter_count)
    return owner->kind != DEFINITION_GAME || owner->header.parameter_types[expr->slot]->natural;
  const struct clause *loop = scope->binders[expr->slot];
  return loop && loop->kind == CLAUSE_RANGE && counts_far_up(loop);
}

/* A part of a parameter that holds only `nat`s, as h[i] is. */
static bool is_natural_item(const struct growth_scope *scope, const struct expr *expr) {
  const struct definition *owner = scope->definition;
  if (expr->kind != EXPR_INDEX || expr->operands[0]->kind != EXPR_LOCAL) return false;
  size_t slot = expr->operands[0]->slot;
  return owner && slot < owner->header.parameter_count &&
         type_holds_natural(owner->header.parameter_types[slot]);
}

bool growth_goes(struct growth_scope *scope, struct growth growth, int sign) {
  for (size_t i = 0; i < growth.count; i++) {
    const struct expr *unknown = growth.terms[i].unknown;
    if (growth.terms[i].coefficient * sign < 0 ||
        !(is_size(scope, unknown) || is_natural_item(scope, unknown)))
      return false;
  }
  return true;
}

/* Slots are numbered in the order of the text, and any name bound later may rest on this one. */
bool growth_reads(const struct expr *expr, size_t slot) {
  return reads_slots(NULL, expr, slot, NO_SLOT);
}
