/* Prefix and binary operators, each chosen by the types of its operands. */
#include "lang/check/checker.h"

enum { LONG_CHAIN = 32 };

struct operator_meaning {
  const char *role;
  enum expr_kind on_integers;
  bool on_sets;
  enum primitive set_primitive;
};

static const struct operator_meaning meanings[] = {
    [OPERATION_ADD] = {"an operand of '+'", .on_integers = EXPR_ADD},
    [OPERATION_SUBTRACT] = {"an operand of '-'", EXPR_SUBTRACT, true, PRIMITIVE_DIFFERENCE},
    [OPERATION_MULTIPLY] = {"an operand of '*'", .on_integers = EXPR_MULTIPLY},
    [OPERATION_DIVIDE] = {"an operand of '/'", .on_integers = EXPR_DIVIDE},
    [OPERATION_REMAINDER] = {"an operand of '%'", .on_integers = EXPR_REMAINDER},
    [OPERATION_POWER] = {"an operand of '**'", .on_integers = EXPR_PRIMITIVE},
    [OPERATION_SHIFT_LEFT] = {"an operand of '<<'", .on_integers = EXPR_SHIFT_LEFT},
    [OPERATION_SHIFT_RIGHT] = {"an operand of '>>'", .on_integers = EXPR_SHIFT_RIGHT},
    [OPERATION_BIT_AND] = {"an operand of '&'", EXPR_BIT_AND, true, PRIMITIVE_INTERSECTION},
    [OPERATION_BIT_OR] = {"an operand of '|'", EXPR_BIT_OR, true, PRIMITIVE_UNION},
    [OPERATION_BIT_XOR] = {"an operand of '^'", EXPR_BIT_XOR, true, PRIMITIVE_SYMMETRIC_DIFFERENCE},
    [OPERATION_AND] = {"an operand of 'and'", .on_integers = EXPR_AND},
    [OPERATION_OR] = {"an operand of 'or'", .on_integers = EXPR_OR}};

static bool is_sequence(const struct type *type) {
  return type->kind == TYPE_LIST || type->kind == TYPE_STRING || type->kind == TYPE_POSITION;
}

bool supports_operation(const struct type *type, enum operator_kind operation) {
  if (type->kind == TYPE_SET) return meanings[operation].on_sets;
  return type->kind == TYPE_INT || (operation == OPERATION_ADD && is_sequence(type));
}

static const char *operator_advice(enum operator_kind operation, const struct type *type) {
  if (type->kind == TYPE_BOOL && operation == OPERATION_BIT_AND) return "for bools, write 'and'";
  if (type->kind == TYPE_BOOL && operation == OPERATION_BIT_OR) return "for bools, write 'or'";
  if (type->kind == TYPE_BOOL && operation == OPERATION_BIT_XOR) return "for bools, write '!='";
  if (type->kind == TYPE_SET && operation == OPERATION_ADD) return "the union of two sets is '|'";
  if (type->kind == TYPE_STRING && operation == OPERATION_REMAINDER)
    return "fill a value in as \"{x}\"";
  if (type->kind == TYPE_LIST && meanings[operation].on_sets)
    return "it works on sets: write set(xs)";
  if (type->kind == TYPE_TUPLE) return "work on its parts, as in (t[0] + 1, t[1])";
  if (type->kind == TYPE_POSITION)
    return "positions are only added with '+'; a position's value is sg(p)";
  return conversion_advice(type, &type_int);
}

static void require_support(struct checker *checker, const struct expr *operand,
                            enum operator_kind operation) {
  if (!supports_operation(operand->type, operation))
    fail_hinting(checker->context, operand->span, operator_advice(operation, operand->type),
                 "'%s' does not take '%s', which is %s", operation_spelling(operation),
                 excerpt_of(operand->span).text, type_name(checker, operand->type));
}

static const struct expr *check_product(struct checker *checker, const struct node *node,
                                        const struct expr *left, const struct expr *right) {
  if (left->type->kind == TYPE_POSITION && right->type->kind == TYPE_INT)
    fail_hinting(checker->context, operator_span(node),
                 "write 3 * p for three copies, and *(2 * 3) for one heap",
                 "the count goes on the left of '*' when it repeats a position");
  const struct expr *repeated = is_sequence(left->type) ? left : right;
  const struct expr *count =
      coerce(checker, repeated == left ? right : left, &type_int, "the count that '*' repeats by");
  return new_primitive(checker, PRIMITIVE_REPEAT, repeated->type, node->span,
                       OPERANDS(count, repeated));
}

static size_t joined_height(const struct expr *expr) {
  return is_primitive(expr, PRIMITIVE_CONCATENATE) ? 1 + joined_height(expr->operands[1]) : 0;
}

/* Each `+` copies its operands, so a long chain is regrouped as a binary counter carries: every
   part is then copied about log n times. A short one keeps the shape that was written. */
static const struct expr *new_concatenation(struct checker *checker, const struct node *node,
                                            const struct expr *left, const struct expr *right) {
  while (node->depth > LONG_CHAIN && is_primitive(left, PRIMITIVE_CONCATENATE) &&
         joined_height(left->operands[1]) == joined_height(right)) {
    right = new_primitive(checker, PRIMITIVE_CONCATENATE, right->type, node->span,
                          OPERANDS(left->operands[1], right));
    left = left->operands[0];
  }
  return new_primitive(checker, PRIMITIVE_CONCATENATE, right->type, node->span,
                       OPERANDS(left, right));
}

/* Whether the result's type hangs on an operand whose type is unknown. */
static bool stays_unknown(enum operator_kind operation, const struct expr *left,
                          const struct expr *right) {
  if (operation == OPERATION_MULTIPLY) return is_unknown(left) || is_unknown(right);
  return is_unknown(left) && is_unknown(right) &&
         (operation == OPERATION_ADD || meanings[operation].on_sets);
}

static const struct expr *check_arithmetic(struct checker *checker, const struct node *node) {
  enum operator_kind operation = node->operation;
  const struct operator_meaning *meaning = &meanings[operation];
  const struct expr *sides[2];
  sides[0] = check_expr(checker, node->first);
  sides[1] = check_expr(checker, node->first->next);
  if (operation == OPERATION_MULTIPLY &&
      (is_sequence(sides[0]->type) || is_sequence(sides[1]->type)))
    return check_product(checker, node, sides[0], sides[1]);
  require_support(checker, sides[0], operation);
  if (sides[0]->type->kind == TYPE_INT) require_support(checker, sides[1], operation);
  if (stays_unknown(operation, sides[0], sides[1])) return sides[is_unknown(sides[1])];
  const struct type *type = unite(checker, sides, 2, meaning->role);
  struct operands operands = {2, sides};
  if (type->kind == TYPE_SET)
    return new_primitive(checker, meaning->set_primitive, type, node->span, operands);
  if (is_sequence(type)) return new_concatenation(checker, node, sides[0], sides[1]);
  if (operation == OPERATION_POWER)
    return new_primitive(checker, PRIMITIVE_POWER, &type_int, node->span, operands);
  return new_expr(checker, meaning->on_integers, &type_int, node->span, operands);
}

const struct expr *check_binary(struct checker *checker, const struct node *node) {
  if (node->operation != OPERATION_AND && node->operation != OPERATION_OR)
    return check_arithmetic(checker, node);
  const struct operator_meaning *meaning = &meanings[node->operation];
  const struct expr *left = check_as(checker, node->first, &type_bool, meaning->role);
  const struct expr *right = check_as(checker, node->first->next, &type_bool, meaning->role);
  return new_expr(checker, meaning->on_integers, &type_bool, node->span, OPERANDS(left, right));
}

const struct expr *check_prefix(struct checker *checker, const struct node *node) {
  struct span span = node->span;
  if (node->operation == OPERATION_NOT) {
    const struct expr *operand = check_as(checker, node->first, &type_bool, "the operand of 'not'");
    return new_expr(checker, EXPR_NOT, &type_bool, span, OPERANDS(operand));
  }
  const char *role = node->operation == OPERATION_NIMBER   ? "the size of a nim heap '*'"
                     : node->operation == OPERATION_NEGATE ? "the operand of '-'"
                                                           : "the operand of '~'";
  const struct expr *operand = check_as(checker, node->first, &type_int, role);
  if (node->operation == OPERATION_NIMBER)
    return new_expr(checker, EXPR_NIMBER, &type_position, span, OPERANDS(operand));
  if (node->operation == OPERATION_COMPLEMENT)
    return new_expr(checker, EXPR_BIT_XOR, &type_int, span,
                    OPERANDS(operand, new_integer(checker, span, -1)));
  /* No literal is the least integer, so this cannot overflow. */
  if (operand->kind == EXPR_LITERAL) return new_integer(checker, span, -operand->literal);
  return new_expr(checker, EXPR_SUBTRACT, &type_int, span,
                  OPERANDS(new_integer(checker, span, 0), operand));
}
