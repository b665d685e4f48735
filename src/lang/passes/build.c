/* New expressions, clauses and rules, and copies of old ones. */
#include "lang/passes/rewriter.h"

struct expr *make_expr(struct rewriter *rewriter, const struct expr *like, enum expr_kind kind,
                       const struct type *type, size_t count, const struct expr *const *operands) {
  struct expr expr = {.kind = kind, .type = type, .span = like->span, .count = count};
  return with_operands(rewriter, &expr, operands);
}

struct expr *with_operands(struct rewriter *rewriter, const struct expr *expr,
                           const struct expr *const *operands) {
  struct expr *copy = arena_copy(&rewriter->arena, expr, 1, sizeof *expr);
  if (expr->count)
    copy->operands = arena_copy(&rewriter->arena, operands, expr->count, sizeof *operands);
  return copy;
}

const struct expr *make_literal(struct rewriter *rewriter, const struct expr *like,
                                const struct type *type, value literal) {
  struct expr *expr = make_expr(rewriter, like, EXPR_LITERAL, type, 0, NULL);
  expr->literal = literal;
  return expr;
}

const struct expr *make_local(struct rewriter *rewriter, const struct expr *like, size_t slot) {
  struct expr *expr = make_expr(rewriter, like, EXPR_LOCAL, like->type, 0, NULL);
  expr->slot = slot;
  return expr;
}

const struct expr *make_field(struct rewriter *rewriter, const struct expr *whole, size_t number) {
  const struct type *type = type_item(whole->type, (int64_t)number);
  if (whole->kind == EXPR_LIST) return whole->operands[number];
  if (whole->kind == EXPR_LITERAL)
    return make_literal(rewriter, whole, type, as_list(whole->literal)->items[number]);
  struct expr *expr = make_expr(rewriter, whole, EXPR_FIELD, type, 1, &whole);
  expr->slot = number;
  return expr;
}

const struct expr *make_binary(struct rewriter *rewriter, enum expr_kind kind,
                               const struct expr *left, const struct expr *right) {
  return make_expr(rewriter, left, kind, kind >= EXPR_EQUAL ? &type_bool : &type_int, 2,
                   (const struct expr *[]){left, right});
}

const struct expr *make_if(struct rewriter *rewriter, const struct expr *condition,
                           const struct expr *then, const struct expr *otherwise) {
  return make_expr(rewriter, then, EXPR_IF, then->type, 3,
                   (const struct expr *[]){condition, then, otherwise});
}

const struct expr *make_let(struct rewriter *rewriter, size_t slot, const struct expr *bound,
                            const struct expr *body) {
  struct expr *expr =
      make_expr(rewriter, body, EXPR_LET, body->type, 2, (const struct expr *[]){bound, body});
  expr->slot = slot;
  return expr;
}

const struct expr *make_primitive(struct rewriter *rewriter, enum primitive primitive,
                                  const struct type *type, size_t count,
                                  const struct expr *const *operands) {
  struct arena *lasting = rewriter->options.arena;
  const struct type **types = arena_allocate(lasting, count, sizeof *types);
  for (size_t i = 0; i < count; i++) types[i] = operands[i]->type;
  struct signature signature = {type, count, types};
  struct expr *expr = make_expr(rewriter, operands[0], EXPR_PRIMITIVE, type, count, operands);
  expr->call.primitive = primitive;
  expr->call.signature = arena_copy(lasting, &signature, 1, sizeof signature);
  return expr;
}

const struct expr *make_guarded(struct rewriter *rewriter, const struct clause *clauses,
                                const struct expr *result, const struct expr *otherwise) {
  if (!clauses) return result;
  assert(clauses->kind == CLAUSE_BIND || clauses->kind == CLAUSE_IF);
  result = make_guarded(rewriter, clauses->next, result, otherwise);
  return clauses->kind == CLAUSE_BIND ? make_let(rewriter, clauses->slot, clauses->expr, result)
                                      : make_if(rewriter, clauses->expr, result, otherwise);
}

size_t new_slot(struct rewriter *rewriter, const struct expr *bound) {
  VECTOR_PUSH(rewriter->context, rewriter->slots, ((struct slot_facts){.value = bound, .uses = 1}));
  return rewriter->slots.count - 1;
}

const struct clause **insert_clause(struct rewriter *rewriter, const struct clause **link,
                                    enum clause_kind kind, size_t slot, const struct expr *expr) {
  struct clause *clause = ARENA_NEW(&rewriter->arena, struct clause);
  *clause = (struct clause){kind, expr->span, slot, expr, .index_slot = NO_SLOT, .next = *link};
  *link = clause;
  return &clause->next;
}

const struct rule **insert_rule(struct rewriter *rewriter, const struct rule **link,
                                struct rule rule) {
  rule.next = *link;
  *link = arena_copy(&rewriter->arena, &rule, 1, sizeof rule);
  return &edit_rule(*link)->next;
}

struct copier copier_new(struct rewriter *rewriter, size_t slot_count) {
  return (struct copier){rewriter, &rewriter->arena,
                         arena_allocate(&rewriter->arena, slot_count + 1, sizeof(size_t))};
}

size_t copy_slot(struct copier *copier, size_t slot) {
  if (slot == NO_SLOT) return slot;
  copier->slots[slot] = new_slot(copier->rewriter, NULL) + 1;
  return copier->slots[slot] - 1;
}

const struct expr *copy_expr(struct copier *copier, const struct expr *expr) {
  if (!expr) return NULL;
  context_check_stack(copier->rewriter->context);
  copier->rewriter->size++;
  struct expr *copy = arena_copy(copier->arena, expr, 1, sizeof *expr);
  copy->scope = NULL;
  if (expr->kind == EXPR_LOCAL && copier->slots[expr->slot])
    copy->slot = copier->slots[expr->slot] - 1;
  if (expr->kind == EXPR_LET) copy->slot = copy_slot(copier, expr->slot);
  if (expr->kind == EXPR_FOLD) copy->fold.clauses = copy_clauses(copier, expr->fold.clauses, NULL);
  if (!expr->count) return copy;
  const struct expr **operands = arena_allocate(copier->arena, expr->count, sizeof *operands);
  for (size_t i = 0; i < expr->count; i++) operands[i] = copy_expr(copier, expr->operands[i]);
  copy->operands = operands;
  return copy;
}

const struct clause *copy_clauses(struct copier *copier, const struct clause *clauses,
                                  const struct clause *end) {
  const struct clause *first;
  const struct clause **link = &first;
  for (const struct clause *clause = clauses; clause != end; clause = clause->next) {
    struct clause *copy = arena_copy(copier->arena, clause, 1, sizeof *clause);
    copy->expr = copy_expr(copier, clause->expr);
    copy->bound = copy_expr(copier, clause->bound);
    copy->step = copy_expr(copier, clause->step);
    copy->slot = copy_slot(copier, clause->slot);
    copy->index_slot = copy_slot(copier, clause->index_slot);
    note_binder(copier->rewriter, copy);
    *link = copy;
    link = &copy->next;
  }
  *link = NULL;
  return first;
}

const struct expr *duplicate(struct rewriter *rewriter, const struct expr *expr) {
  if (is_trivial(expr)) return expr;
  struct copier copier = copier_new(rewriter, rewriter->slots.count);
  return copy_expr(&copier, expr);
}

struct clause *insert_rule_copy(struct rewriter *rewriter, const struct rule **link,
                                const struct rule *rule, const struct clause *marked) {
  struct copier copier = copier_new(rewriter, rewriter->slots.count);
  struct rule copy = *rule;
  copy.clauses = copy_clauses(&copier, rule->clauses, NULL);
  copy.target = copy_expr(&copier, rule->target);
  insert_rule(rewriter, link, copy);
  const struct clause *found = copy.clauses;
  for (const struct clause *clause = rule->clauses; clause != marked; clause = clause->next)
    found = found->next;
  return edit(found);
}
