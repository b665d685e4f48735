/* Constructors of IR expressions. Each takes the checker's scope as its own. */
#include "lang/check/checker.h"
#include "value/sets/set.h"

#include <assert.h>
#include <string.h>
#include <unistr.h>

struct expr *new_expr(struct checker *checker, enum expr_kind kind, const struct type *type,
                      struct span span, struct operands operands) {
  struct expr *expr = ARENA_NEW(checker->arena, struct expr);
  *expr = (struct expr){
      .kind = kind, .type = type, .span = span, .scope = checker->scope, .count = operands.count};
  if (operands.count)
    expr->operands =
        arena_copy(checker->arena, operands.items, operands.count, sizeof *operands.items);
  return expr;
}

const struct expr *new_literal(struct checker *checker, const struct type *type, struct span span,
                               value literal) {
  struct expr *expr = new_expr(checker, EXPR_LITERAL, type, span, NO_OPERANDS);
  expr->literal = literal;
  return expr;
}

const struct expr *new_integer(struct checker *checker, struct span span, int64_t number) {
  return new_literal(checker, &type_int, span, number);
}

static struct list *permanent_list(struct checker *checker, size_t length) {
  struct list *list = arena_allocate(&checker->runtime->permanent, length + 1, sizeof(value));
  list->length = (int64_t)length;
  return list;
}

const struct expr *new_string(struct checker *checker, struct span span, const char *text) {
  const uint8_t *next = (const uint8_t *)text;
  struct list *list = permanent_list(checker, u8_mbsnlen(next, strlen(text)));
  for (int64_t i = 0; i < list->length; i++) {
    ucs4_t code_point;
    next = u8_next(&code_point, next);
    list->items[i] = code_point;
  }
  return new_literal(checker, &type_string, span, from_pointer(list));
}

const struct expr *new_local(struct checker *checker, const struct type *type, struct span span,
                             size_t slot) {
  struct expr *expr = new_expr(checker, EXPR_LOCAL, type, span, NO_OPERANDS);
  expr->slot = slot;
  return expr;
}

const struct expr *new_global(struct checker *checker, struct span span,
                              const struct entry *constant) {
  assert(!entry_is_callable(constant) && constant->definition.rules); /* it is checked first */
  struct expr *expr =
      new_expr(checker, EXPR_GLOBAL, constant->definition.result, span, NO_OPERANDS);
  expr->definition = &constant->definition;
  return expr;
}

const struct expr *new_field(struct checker *checker, const struct expr *whole, size_t number,
                             struct span span) {
  if (is_unknown(whole)) return whole;
  const struct type *type = whole->type->parts[whole->type->kind == TYPE_TUPLE ? number : 0];
  if (whole->kind == EXPR_LITERAL)
    return new_literal(checker, type, span, as_list(whole->literal)->items[number]);
  struct expr *expr = new_expr(checker, EXPR_FIELD, type, span, OPERANDS(whole));
  expr->slot = number;
  return expr;
}

const struct expr *new_let(struct checker *checker, size_t slot, const struct expr *bound,
                           const struct expr *body) {
  struct expr *expr = new_expr(checker, EXPR_LET, body->type, body->span, OPERANDS(bound, body));
  expr->slot = slot;
  return expr;
}

const struct expr *new_primitive(struct checker *checker, enum primitive primitive,
                                 const struct type *type, struct span span,
                                 struct operands operands) {
  const struct type **types = arena_allocate(checker->arena, operands.count + 1, sizeof *types);
  for (size_t i = 0; i < operands.count; i++) types[i] = operands.items[i]->type;
  struct signature signature = {type, operands.count, types};
  struct expr *expr = new_expr(checker, EXPR_PRIMITIVE, type, span, operands);
  expr->call.primitive = primitive;
  expr->call.signature = arena_copy(checker->arena, &signature, 1, sizeof signature);
  return expr;
}

const struct expr *new_fold(struct checker *checker, enum fold_kind kind, const struct type *type,
                            struct span span, const struct expr *operand,
                            const struct clause *clauses) {
  struct expr *expr = new_expr(checker, EXPR_FOLD, type, span, OPERANDS(operand));
  expr->fold.kind = kind;
  expr->fold.clauses = clauses;
  return expr;
}

/* NULL unless every item is a literal. */
static const struct list *literal_items(struct checker *checker, struct operands items) {
  for (size_t i = 0; i < items.count; i++)
    if (items.items[i]->kind != EXPR_LITERAL) return NULL;
  struct list *list = permanent_list(checker, items.count);
  for (size_t i = 0; i < items.count; i++) list->items[i] = items.items[i]->literal;
  return list;
}

const struct expr *new_sequence(struct checker *checker, const struct type *type, struct span span,
                                struct operands items) {
  const struct list *list = literal_items(checker, items);
  return list ? new_literal(checker, type, span, from_pointer(list))
              : new_expr(checker, EXPR_LIST, type, span, items);
}

const struct expr *new_tuple(struct checker *checker, struct span span, struct operands parts) {
  const struct type **types = arena_allocate(checker->arena, parts.count + 1, sizeof *types);
  for (size_t i = 0; i < parts.count; i++) types[i] = parts.items[i]->type;
  return new_sequence(checker, tuple_type(checker, types, parts.count, span), span, parts);
}

const struct expr *new_set(struct checker *checker, const struct type *type, struct span span,
                           struct operands items) {
  const struct list *list = literal_items(checker, items);
  if (!list) return new_primitive(checker, PRIMITIVE_SET_OF, type, span, items);
  struct runtime *runtime = checker->runtime;
  value *mark = runtime_mark(runtime);
  value set = value_keep(runtime, type, set_of(runtime, type->parts[0], list->items, list->length));
  runtime_release(runtime, mark);
  return new_literal(checker, type, span, set);
}

const struct expr *new_integer_list(struct checker *checker, const struct node *list) {
  size_t count = 0;
  for (const struct node *item = list->first; item; item = item->next, count++)
    if (item->kind != NODE_INTEGER) return NULL;
  if (!count) return NULL;
  struct list *numbers = permanent_list(checker, count);
  value *next = numbers->items;
  for (const struct node *item = list->first; item; item = item->next) *next++ = item->number;
  return new_literal(checker, list_type(checker, &type_int, list->span), list->span,
                     from_pointer(numbers));
}

bool is_simple(const struct expr *expr) {
  return expr->kind == EXPR_LITERAL || expr->kind == EXPR_LOCAL || expr->kind == EXPR_GLOBAL;
}
