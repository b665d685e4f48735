/* Lists, sets, ranges and comprehensions, and what brackets do to them. */
#include "lang/check/checker.h"

const struct expr *as_collection(struct checker *checker, const struct expr *expr,
                                 const char *role) {
  enum type_kind kind = expr->type->kind;
  if (kind == TYPE_LIST || kind == TYPE_SET || kind == TYPE_STRING) return expr;
  if (is_unknown(expr))
    return coerce(checker, expr, list_type(checker, &type_unknown, expr->span), role);
  fail_type(checker, expr, role, "a list, a set or a string",
            kind == TYPE_INT
                ? declaration_advice(expr, "a range of numbers is written 1..n or 0..<n")
            : kind == TYPE_TUPLE    ? "a tuple is not a collection: write [a, b] or {a, b}"
            : kind == TYPE_POSITION ? "parts(p) lists its components, and options(p) its options"
                                    : "");
}

const struct expr *as_elements(struct checker *checker, const struct expr *expr, const char *role) {
  expr = as_collection(checker, expr, role);
  if (expr->type->kind == TYPE_LIST) return expr;
  const struct type *type = list_type(checker, type_element(expr->type), expr->span);
  return new_primitive(checker, PRIMITIVE_TO_LIST, type, expr->span, OPERANDS(expr));
}

static bool is_bare_range(const struct node *node) {
  return node->kind == NODE_RANGE && !node->parenthesised;
}

const struct expr *check_list(struct checker *checker, const struct node *node) {
  const struct expr *numbers = new_integer_list(checker, node);
  if (numbers) return numbers;
  for (const struct node *item = node->first; item; item = item->next) {
    if (!is_bare_range(item)) continue;
    struct excerpt range = excerpt_of(item->span);
    fail_hinting(
        checker->context, item->span, "a range is already a list",
        "a bare range in a list: write %s for its numbers, or [(%s)] for a list that holds it",
        range.text, range.text);
  }
  size_t count = node_count(node->first);
  const struct expr **items = check_all(checker, node->first);
  const struct type *element = unite(checker, items, count, "each element of this list");
  return new_sequence(checker, list_type(checker, element, node->span), node->span,
                      (struct operands){count, items});
}

/* The items of a set literal, some of which stand for their members. */
struct set_items {
  const struct type *type;
  struct span span;
  const struct expr **items;
  bool *spread;
};

/* Halving keeps the unions shallow however many ranges there are. */
static const struct expr *unite_items(struct checker *checker, const struct set_items *set,
                                      size_t start, size_t end) {
  size_t plain = start;
  while (plain < end && !set->spread[plain]) plain++;
  if (plain == end)
    return new_set(checker, set->type, set->span,
                   (struct operands){end - start, set->items + start});
  if (end - start == 1)
    return new_primitive(checker, PRIMITIVE_RANGE_SET, set->type, set->span,
                         operands_of(set->items[start]));
  const struct expr *left = unite_items(checker, set, start, (start + end) / 2);
  const struct expr *right = unite_items(checker, set, (start + end) / 2, end);
  return new_primitive(checker, PRIMITIVE_UNION, set->type, set->span, OPERANDS(left, right));
}

const struct expr *check_set(struct checker *checker, const struct node *node) {
  static const char role[] = "each element of this set";
  size_t count = 0;
  struct set_items set = {.span = node->span, .items = check_all(checker, node->first)};
  set.spread = arena_allocate(checker->arena, node_count(node->first) + 1, sizeof *set.spread);
  const struct type *element = &type_unknown;
  for (const struct node *item = node->first; item; item = item->next)
    if ((set.spread[count++] = is_bare_range(item))) element = &type_int;
  for (size_t i = 0; i < count; i++)
    if (!set.spread[i]) element = widen(checker, element, set.items[i], role);
  for (size_t i = 0; i < count; i++)
    if (!set.spread[i]) set.items[i] = coerce(checker, set.items[i], element, role);
  set.type = set_type(checker, element, node->span);
  return unite_items(checker, &set, 0, count);
}

const struct expr *check_comprehension(struct checker *checker, const struct node *node) {
  const struct variable *outer = checker->scope;
  const struct clause *clauses = check_clauses(checker, node->first->next);
  const struct expr *element = check_expr(checker, node->first);
  checker->scope = outer;
  bool set = node->kind == NODE_SET_COMPREHENSION;
  const struct type *type = (set ? set_type : list_type)(checker, element->type, node->span);
  return new_fold(checker, set ? FOLD_SET : FOLD_LIST, type, node->span, element, clauses);
}

const struct expr *check_range(struct checker *checker, const struct node *node) {
  const struct node *written_step = node->first->next->next;
  const struct expr *first = check_as(checker, node->first, &type_int, "the start of a range");
  const struct expr *bound = check_as(checker, node->first->next, &type_int, "the end of a range");
  const struct expr *step = written_step
                                ? check_as(checker, written_step, &type_int, "the step of a range")
                                : new_integer(checker, node->span, 1);
  const struct expr *inclusive =
      new_literal(checker, &type_bool, node->span, node->operation == OPERATION_THROUGH);
  return new_primitive(checker, PRIMITIVE_RANGE, list_type(checker, &type_int, node->span),
                       node->span, OPERANDS(first, bound, step, inclusive));
}

static void require_sequence(struct checker *checker, const struct expr *whole, const char *role) {
  enum type_kind kind = whole->type->kind;
  if (kind == TYPE_LIST || kind == TYPE_STRING || is_unknown(whole)) return;
  fail_type(checker, whole, role, "a list or a string",
            kind == TYPE_SET        ? "list(xs) gives a set's elements in ascending order"
            : kind == TYPE_TUPLE    ? "take a tuple apart, as in 'with a, b = t'"
            : kind == TYPE_POSITION ? "parts(p) lists its components"
                                    : declaration_advice(whole, ""));
}

static const struct expr *check_field(struct checker *checker, const struct node *node,
                                      const struct expr *tuple, const struct expr *index) {
  if (index->kind != EXPR_LITERAL)
    fail_hinting(checker->context, index->span,
                 "its parts may differ in type; a list takes any index",
                 "the index of a tuple must be a literal, not '%s'", excerpt_of(index->span).text);
  if (index->literal < 0 || (size_t)index->literal >= tuple->type->count)
    fail(checker->context, index->span, "index %lld is outside the tuple, which has %zu parts",
         (long long)index->literal, tuple->type->count);
  return new_field(checker, tuple, (size_t)index->literal, node->span);
}

static const struct expr *check_place(struct checker *checker, const struct node *node) {
  if (node->kind == NODE_RANGE)
    fail_hinting(checker->context, node->span, "a slice is written xs[i:j]",
                 "an index must be int, but '%s' is a range", excerpt_of(node->span).text);
  return check_as(checker, node, &type_int, "an index");
}

const struct expr *check_index(struct checker *checker, const struct node *node) {
  const struct expr *whole = check_expr(checker, node->first);
  const struct expr *index = check_place(checker, node->first->next);
  if (whole->type->kind == TYPE_TUPLE) return check_field(checker, node, whole, index);
  require_sequence(checker, whole, "what is indexed");
  if (is_unknown(whole)) return whole;
  if (whole->type->kind == TYPE_STRING)
    return new_primitive(checker, PRIMITIVE_CHARACTER, &type_string, node->span,
                         OPERANDS(whole, index));
  const struct expr *list = unmade_moves(whole);
  return made_move(
      checker, whole,
      new_expr(checker, EXPR_INDEX, list->type->parts[0], node->span, OPERANDS(list, index)));
}

static const struct expr *check_bound(struct checker *checker, const struct node *bound,
                                      int64_t open) {
  return bound->kind == NODE_OMITTED ? new_integer(checker, bound->span, open)
                                     : check_place(checker, bound);
}

const struct expr *check_slice(struct checker *checker, const struct node *node) {
  const struct expr *whole = check_expr(checker, node->first);
  require_sequence(checker, whole, "what is sliced");
  const struct expr *start = check_bound(checker, node->first->next, 0);
  const struct expr *end = check_bound(checker, node->first->next->next, INT64_MAX);
  if (is_unknown(whole)) return whole;
  return new_primitive(checker, PRIMITIVE_SLICE, whole->type, node->span,
                       OPERANDS(whole, start, end));
}

static enum change check_change(struct checker *checker, const struct node *change,
                                const struct expr *whole, const struct type *element) {
  if (change->operation == OPERATION_ASSIGN) return CHANGE_SET;
  if (whole->type->kind == TYPE_STRING || !supports_operation(element, change->operation))
    fail(checker->context, operator_span(change), "'%s=' cannot change an element of %s",
         operation_spelling(change->operation), type_name(checker, whole->type));
  return change->operation == OPERATION_ADD ? CHANGE_ADD : CHANGE_SUBTRACT;
}

const struct expr *check_update(struct checker *checker, const struct node *node) {
  static const char role[] = "the new element";
  const struct expr *whole = check_expr(checker, node->first);
  require_sequence(checker, whole, "what is changed");
  const struct expr **operands =
      arena_allocate(checker->arena, 3 * node_count(node->first), sizeof *operands);
  const struct type *element = is_unknown(whole) ? &type_unknown : type_element(whole->type);
  size_t count = 1;
  for (const struct node *change = node->first->next; change; change = change->next, count += 3) {
    operands[count] = check_place(checker, change->first);
    operands[count + 2] = check_expr(checker, change->first->next);
    element = widen(checker, element, operands[count + 2], role);
    operands[count + 1] =
        new_integer(checker, change->span, check_change(checker, change, whole, element));
  }
  if (is_unknown(whole)) return whole;
  for (size_t i = 3; i < count; i += 3) operands[i] = coerce(checker, operands[i], element, role);
  operands[0] = whole->type->kind == TYPE_STRING
                    ? whole
                    : coerce(checker, whole, list_type(checker, element, node->span), role);
  return new_primitive(checker, PRIMITIVE_UPDATE, operands[0]->type, node->span,
                       (struct operands){count, operands});
}
