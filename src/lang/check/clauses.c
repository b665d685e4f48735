/* Clauses, and the patterns that they take apart. */
#include "lang/check/checker.h"

#include <assert.h>

/* One pattern that is being bound. */
struct binder {
  struct checker *checker;
  struct clauses *clauses;
  const struct variable *outer;
  bool looped;
};

static struct clause *add_clause(struct checker *checker, struct clauses *clauses,
                                 enum clause_kind kind, const struct expr *expr) {
  struct clause *clause = ARENA_NEW(checker->arena, struct clause);
  bool binds = kind != CLAUSE_IF && kind != CLAUSE_WHILE;
  *clause = (struct clause){.kind = kind,
                            .span = expr->span,
                            .slot = binds ? checker->slot_count++ : NO_SLOT,
                            .expr = expr,
                            .index_slot = NO_SLOT};
  if (clauses->last) clauses->last->next = clause;
  if (!clauses->first) clauses->first = clause;
  return clauses->last = clause;
}

static const struct expr *add_bind(struct checker *checker, struct clauses *clauses,
                                   const struct expr *expr) {
  return new_local(checker, expr->type, expr->span,
                   add_clause(checker, clauses, CLAUSE_BIND, expr)->slot);
}

/* If `index_slot` is not NULL, it gets a slot that counts the turns. */
static const struct expr *add_each(struct checker *checker, struct clauses *clauses,
                                   const struct expr *collection, size_t *index_slot) {
  if (is_primitive(collection, PRIMITIVE_TO_LIST)) collection = collection->operands[0];
  if (collection->type->kind != TYPE_SET)
    collection = as_elements(checker, collection, "what 'for' goes through");
  const struct expr *list = unmade_moves(collection);
  struct clause *clause = add_clause(checker, clauses, CLAUSE_EACH, list);
  if (index_slot) *index_slot = clause->index_slot = checker->slot_count++;
  const struct expr *element =
      new_local(checker, type_element(list->type), list->span, clause->slot);
  return list == collection ? element
                            : add_bind(checker, clauses, made_move(checker, collection, element));
}

static const struct expr *add_range(struct checker *checker, struct clauses *clauses,
                                    const struct expr *collection) {
  struct clause *clause = add_clause(checker, clauses, CLAUSE_RANGE, collection->operands[0]);
  clause->span = collection->span;
  clause->bound = collection->operands[1];
  clause->step = collection->operands[2];
  clause->inclusive = collection->operands[3]->literal;
  return new_local(checker, &type_int, collection->span, clause->slot);
}

static bool rises_by_one(const struct expr *range, enum primitive primitive) {
  return is_primitive(range, primitive) && range->operands[2]->kind == EXPR_LITERAL &&
         range->operands[2]->literal == 1;
}

/* The loop runs upward, and its element is as far from the end as the loop is from the start. */
static const struct expr *add_reversed_range(struct checker *checker, struct clauses *clauses,
                                             const struct expr *range) {
  struct span span = range->span;
  const struct expr *first = add_bind(checker, clauses, range->operands[0]);
  const struct expr *bound = add_bind(checker, clauses, range->operands[1]);
  const struct expr *upward =
      add_range(checker, clauses,
                new_primitive(checker, PRIMITIVE_RANGE, range->type, span,
                              OPERANDS(first, bound, range->operands[2], range->operands[3])));
  const struct expr *end =
      new_expr(checker, EXPR_SUBTRACT, &type_int, span,
               OPERANDS(bound, new_integer(checker, span, !range->operands[3]->literal)));
  const struct expr *gone =
      new_expr(checker, EXPR_SUBTRACT, &type_int, span, OPERANDS(upward, first));
  return add_bind(checker, clauses,
                  new_expr(checker, EXPR_SUBTRACT, &type_int, span, OPERANDS(end, gone)));
}

/* For a range as a set, less another set. */
static const struct expr *add_all_but(struct checker *checker, struct clauses *clauses,
                                      const struct expr *difference) {
  struct span span = difference->span;
  const struct expr *banned = add_bind(checker, clauses, difference->operands[1]);
  const struct expr *element = add_range(checker, clauses, difference->operands[0]);
  const struct expr *is_banned =
      new_primitive(checker, PRIMITIVE_SET_CONTAINS, &type_bool, span, OPERANDS(element, banned));
  add_clause(checker, clauses, CLAUSE_IF,
             new_expr(checker, EXPR_NOT, &type_bool, span, OPERANDS(is_banned)));
  return element;
}

/* A range is not built where that can be helped: in a huge heap it would not fit. */
const struct expr *add_loop(struct checker *checker, struct clauses *clauses,
                            const struct expr *collection) {
  if (is_primitive(collection, PRIMITIVE_RANGE) || rises_by_one(collection, PRIMITIVE_RANGE_SET))
    return add_range(checker, clauses, collection);
  if (is_primitive(collection, PRIMITIVE_REVERSED) &&
      rises_by_one(collection->operands[0], PRIMITIVE_RANGE))
    return add_reversed_range(checker, clauses, collection->operands[0]);
  if (is_primitive(collection, PRIMITIVE_DIFFERENCE) &&
      rises_by_one(collection->operands[0], PRIMITIVE_RANGE_SET))
    return add_all_but(checker, clauses, collection);
  return add_each(checker, clauses, collection, NULL);
}

struct local *bind_name(struct checker *checker, const struct node *name, const struct type *type,
                        size_t slot, const struct variable *outer) {
  assert(name->kind == NODE_NAME);
  const struct variable *earlier = scope_find(checker->scope, name->text);
  if (scope_depth(earlier) > scope_depth(outer) && !is_wildcard(name))
    fail_hinting(checker->context, name->span, "choose another name, or '_'",
                 "the name '%s' is repeated: it is bound twice here", name->text);
  struct local *local = scope_extend(checker->arena, checker->scope, name);
  local->variable.type = type;
  local->variable.slot = slot;
  checker->scope = &local->variable;
  return local;
}

static void require_shape(struct checker *checker, const struct node *pattern,
                          const struct type *type, const struct expr *expr) {
  bool tuple = pattern->kind == NODE_TUPLE;
  if (type == &type_unknown || (!tuple && type->kind == TYPE_LIST)) return;
  if (tuple && type->kind == TYPE_TUPLE && type->count == node_count(pattern->first)) return;
  const char *hint =
      type->kind == TYPE_LIST ? "a list is taken apart with brackets, as in [a, b]"
      : type->kind != TYPE_TUPLE
          ? declaration_advice(expr, "enumerate(xs) pairs each element with its index")
      : tuple ? "it needs one name, or '_', for each part of the tuple"
              : "a tuple is taken apart as (a, b)";
  fail_hinting(checker->context, pattern->span, hint,
               "the %s pattern '%s' does not fit a value that is %s", tuple ? "tuple" : "list",
               excerpt_of(pattern->span).text, type_name(checker, type));
}

static void bind_value(struct binder *binder, const struct node *pattern, const struct expr *expr);

/* `local` is a slot that was made for this pattern. */
static void bind_slot(struct binder *binder, const struct node *pattern, const struct expr *local) {
  if (pattern->kind != NODE_NAME)
    bind_value(binder, pattern, local);
  else if (!is_wildcard(pattern))
    bind_name(binder->checker, pattern, local->type, local->slot, binder->outer)->looped =
        binder->looped;
}

static const struct expr *with_length_checked(struct checker *checker, const struct node *pattern,
                                              const struct expr *list) {
  const struct expr *length =
      new_integer(checker, pattern->span, (int64_t)node_count(pattern->first));
  return new_primitive(checker, PRIMITIVE_CHECK_LENGTH, list->type, pattern->span,
                       OPERANDS(list, length));
}

static void bind_value(struct binder *binder, const struct node *pattern, const struct expr *expr) {
  struct checker *checker = binder->checker;
  if (pattern->kind == NODE_NAME) {
    bind_slot(binder, pattern, add_bind(checker, binder->clauses, expr));
    return;
  }
  require_shape(checker, pattern, expr->type, expr);
  if (pattern->kind == NODE_LIST && !is_unknown(expr))
    expr = with_length_checked(checker, pattern, expr);
  bool in_place = expr->kind == EXPR_LIST;
  if (!in_place && !is_simple(expr)) expr = add_bind(checker, binder->clauses, expr);
  size_t number = 0;
  for (const struct node *part = pattern->first; part; part = part->next, number++)
    if (in_place || !is_wildcard(part) || expr->kind == EXPR_GLOBAL)
      bind_value(binder, part,
                 in_place ? expr->operands[number] : new_field(checker, expr, number, part->span));
}

static void bind_loop(struct binder *binder, const struct node *pattern,
                      const struct expr *collection) {
  struct checker *checker = binder->checker;
  if (!is_primitive(collection, PRIMITIVE_ENUMERATE) || pattern->kind != NODE_TUPLE) {
    bind_slot(binder, pattern, add_loop(checker, binder->clauses, collection));
    return;
  }
  require_shape(checker, pattern, type_element(collection->type), collection);
  size_t index_slot;
  const struct expr *element =
      add_each(checker, binder->clauses, collection->operands[0], &index_slot);
  bind_slot(binder, pattern->first,
            new_local(checker, &type_int, pattern->first->span, index_slot));
  bind_slot(binder, pattern->first->next, element);
}

const struct clause *check_binding(struct checker *checker, const struct node *pattern,
                                   const struct node *bound) {
  struct clauses clauses = {0};
  struct binder binder = {checker, &clauses, checker->scope, false};
  bind_value(&binder, pattern, check_expr(checker, bound));
  return clauses.first;
}

static void check_clause(struct checker *checker, struct clauses *clauses,
                         const struct node *node) {
  struct clause *before = clauses->last;
  if (node->kind == NODE_FOR || node->kind == NODE_WITH) {
    struct binder binder = {checker, clauses, checker->scope, node->kind == NODE_FOR};
    (binder.looped ? bind_loop : bind_value)(&binder, node->first,
                                             check_expr(checker, node->first->next));
  } else {
    const struct expr *condition = check_as(checker, node->first, &type_bool, "a condition");
    add_clause(checker, clauses, node->kind == NODE_IF ? CLAUSE_IF : CLAUSE_WHILE, condition);
  }
  if (clauses->last != before)
    (before ? (struct clause *)before->next : clauses->first)->span = node->span;
}

const struct clause *check_clauses(struct checker *checker, const struct node *first) {
  const struct node *later = checker->later_clauses;
  struct clauses clauses = {0};
  bool looping = false;
  size_t count = 0;
  for (const struct node *node = first; node; node = node->next) {
    if (++count > CLAUSE_LIMIT)
      fail_limit(checker->context, node->span, "this is past the limit of %d clauses in a row",
                 CLAUSE_LIMIT);
    looping |= node->kind == NODE_FOR;
    if (node->kind == NODE_WHILE && !looping)
      fail_hinting(checker->context, node->span, "to test a condition, write 'if'",
                   "this 'while' has no 'for' to its left that it could end");
    checker->later_clauses = node->next;
    check_clause(checker, &clauses, node);
  }
  checker->later_clauses = later;
  return clauses.first;
}
