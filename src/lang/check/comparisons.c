/* Comparisons and their chains. In `a < b < c`, b is evaluated once, and c only if a < b. */
#include "lang/check/checker.h"

/* Link i compares operand i with operand i + 1. */
struct chain {
  size_t count;
  enum operator_kind *operations;
  const struct expr **operands;
};

static struct span span_between(const struct expr *left, const struct expr *right) {
  return (struct span){left->span.source, left->span.start, right->span.end};
}

static const struct expr *negate_if(struct checker *checker, bool negated,
                                    const struct expr *expr) {
  return negated ? new_expr(checker, EXPR_NOT, &type_bool, expr->span, OPERANDS(expr)) : expr;
}

static const struct expr *new_membership(struct checker *checker, const struct expr *item,
                                         const struct expr *whole, struct span span) {
  static const char role[] = "what 'in' looks for";
  whole = as_collection(checker, whole, "what 'in' looks through");
  const struct type *element = widen(checker, type_element(whole->type), item, role);
  item = coerce(checker, item, element, role);
  if (whole->type->kind == TYPE_STRING) {
    const struct expr *place =
        new_primitive(checker, PRIMITIVE_FIND_TEXT, &type_int, span, OPERANDS(whole, item));
    return new_expr(checker, EXPR_GREATER_EQUAL, &type_bool, span,
                    OPERANDS(place, new_integer(checker, span, 0)));
  }
  if (is_primitive(whole, PRIMITIVE_RANGE)) {
    const struct expr *const *range = whole->operands;
    return new_primitive(checker, PRIMITIVE_RANGE_CONTAINS, &type_bool, span,
                         OPERANDS(item, range[0], range[1], range[2], range[3]));
  }
  bool set = whole->type->kind == TYPE_SET;
  whole = coerce(checker, whole, (set ? set_type : list_type)(checker, element, span), role);
  return new_primitive(checker, set ? PRIMITIVE_SET_CONTAINS : PRIMITIVE_CONTAINS, &type_bool, span,
                       OPERANDS(item, whole));
}

static const struct expr *new_inclusion(struct checker *checker, enum operator_kind operation,
                                        const struct expr *const *sides, struct span span) {
  bool strict = operation == OPERATION_LESS || operation == OPERATION_GREATER;
  bool reversed = operation == OPERATION_GREATER || operation == OPERATION_GREATER_EQUAL;
  return new_primitive(checker, strict ? PRIMITIVE_PROPER_SUBSET : PRIMITIVE_SUBSET, &type_bool,
                       span, OPERANDS(sides[reversed], sides[!reversed]));
}

static const struct expr *new_link(struct checker *checker, enum operator_kind operation,
                                   const struct expr *left, const struct expr *right) {
  static const enum expr_kind kinds[] = {
      [OPERATION_EQUAL] = EXPR_EQUAL,     [OPERATION_NOT_EQUAL] = EXPR_NOT_EQUAL,
      [OPERATION_LESS] = EXPR_LESS,       [OPERATION_LESS_EQUAL] = EXPR_LESS_EQUAL,
      [OPERATION_GREATER] = EXPR_GREATER, [OPERATION_GREATER_EQUAL] = EXPR_GREATER_EQUAL};
  struct span span = span_between(left, right);
  if (operation == OPERATION_IN || operation == OPERATION_NOT_IN)
    return negate_if(checker, operation == OPERATION_NOT_IN,
                     new_membership(checker, left, right, span));
  if (!type_join(checker, left->type, right->type))
    fail_hinting(checker->context, span, conversion_advice(left->type, right->type),
                 "'%s' cannot compare '%s', which is %s, with '%s', which is %s",
                 operation_spelling(operation), excerpt_of(left->span).text,
                 type_name(checker, left->type), excerpt_of(right->span).text,
                 type_name(checker, right->type));
  const struct expr *sides[] = {left, right};
  struct operands operands = {2, sides};
  const struct type *type = unite(checker, sides, 2, "each side");
  if (type_is_scalar(type)) return new_expr(checker, kinds[operation], &type_bool, span, operands);
  if (operation == OPERATION_EQUAL || operation == OPERATION_NOT_EQUAL)
    return negate_if(checker, operation == OPERATION_NOT_EQUAL,
                     new_primitive(checker, PRIMITIVE_EQUAL, &type_bool, span, operands));
  require_order(checker, type, span);
  if (type->kind == TYPE_SET) return new_inclusion(checker, operation, sides, span);
  const struct expr *order = new_primitive(checker, PRIMITIVE_COMPARE, &type_int, span, operands);
  return new_expr(checker, kinds[operation], &type_bool, span,
                  OPERANDS(order, new_integer(checker, span, 0)));
}

static bool continues_chain(const struct node *node) {
  return node->kind == NODE_COMPARISON && !node->parenthesised;
}

static void check_links(struct checker *checker, const struct node *node, struct chain *chain,
                        size_t link) {
  context_check_stack(checker->context);
  if (link)
    check_links(checker, node->first, chain, link - 1);
  else
    chain->operands[0] = check_expr(checker, node->first);
  chain->operations[link] = node->operation;
  chain->operands[link + 1] = check_expr(checker, node->first->next);
}

static struct chain check_chain(struct checker *checker, const struct node *node) {
  struct chain chain = {.count = 1};
  for (const struct node *link = node->first; continues_chain(link); link = link->first)
    chain.count++;
  chain.operations = arena_allocate(checker->arena, chain.count, sizeof *chain.operations);
  chain.operands = arena_allocate(checker->arena, chain.count + 1, sizeof *chain.operands);
  check_links(checker, node, &chain, chain.count - 1);
  return chain;
}

/* A temporary for an operand that is read twice; `define` then binds it. */
static const struct expr *share(struct checker *checker, const struct expr *operand) {
  return is_simple(operand)
             ? operand
             : new_local(checker, operand->type, operand->span, checker->slot_count++);
}

static const struct expr *define(struct checker *checker, const struct expr *shared,
                                 const struct expr *operand, const struct expr *body) {
  return shared == operand ? body : new_let(checker, shared->slot, operand, body);
}

static const struct expr *lower_links(struct checker *checker, const struct chain *chain,
                                      size_t link, const struct expr *left) {
  context_check_stack(checker->context);
  const struct expr *operand = chain->operands[link + 1];
  if (link + 1 == chain->count) return new_link(checker, chain->operations[link], left, operand);
  const struct expr *right = share(checker, operand);
  const struct expr *holds = new_link(checker, chain->operations[link], left, right);
  const struct expr *rest = lower_links(checker, chain, link + 1, right);
  return define(
      checker, right, operand,
      new_expr(checker, EXPR_AND, &type_bool, span_between(holds, rest), OPERANDS(holds, rest)));
}

static const struct expr *lower_chain(struct checker *checker, const struct chain *chain) {
  const struct expr *operand = chain->operands[0];
  const struct expr *first = chain->count > 1 ? share(checker, operand) : operand;
  return define(checker, first, operand, lower_links(checker, chain, 0, first));
}

const struct expr *check_comparison(struct checker *checker, const struct node *node) {
  struct chain chain = check_chain(checker, node);
  return lower_chain(checker, &chain);
}

static void keep_comparisons(struct checker *checker, const struct chain *chain,
                             struct query *query) {
  struct comparison *comparisons =
      arena_allocate(checker->arena, chain->count, sizeof *comparisons);
  for (size_t i = 0; i < chain->count; i++) {
    const struct expr *left = chain->operands[i], *right = chain->operands[i + 1];
    bool membership =
        chain->operations[i] == OPERATION_IN || chain->operations[i] == OPERATION_NOT_IN;
    comparisons[i] =
        (struct comparison){new_link(checker, chain->operations[i], left, right), left,
                            membership && is_primitive(right, PRIMITIVE_RANGE) ? NULL : right};
  }
  query->comparisons = comparisons;
  query->comparison_count = chain->count;
}

const struct expr *check_assertion(struct checker *checker, const struct node *node,
                                   struct query *query) {
  if (node->kind != NODE_COMPARISON)
    return check_as(checker, node, &type_bool, "what 'assert' checks");
  struct chain chain = check_chain(checker, node);
  keep_comparisons(checker, &chain, query);
  return lower_chain(checker, &chain);
}
