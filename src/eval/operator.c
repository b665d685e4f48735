/* Operators on scalars, and their errors. */
#include "eval/code.h"

#include "value/arithmetic.h"

static const char *cause_of(enum expr_kind kind, value right) {
  if ((kind == EXPR_DIVIDE || kind == EXPR_REMAINDER) && right == 0) return "division by zero";
  if ((kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT) && (uint64_t)right > 63)
    return "shift count outside 0..63";
  return "integer overflow, past 63 bits and a sign,";
}

static _Noreturn void fail_operator(const struct node *node, struct frame *frame, value left,
                                    const char *symbol, value right) {
  frame->site = node->expr;
  fail(frame->machine->context, NOWHERE, "%s in %lld %s %lld", cause_of(node->expr->kind, right),
       (long long)left, symbol, (long long)right);
}

#define CHECKED_OPERATOR(name, symbol)                                                             \
  static value run_##name(const struct node *node, struct frame *frame) {                          \
    value left = evaluate(node->operands[0], frame);                                               \
    value right = evaluate(node->operands[1], frame);                                              \
    value result;                                                                                  \
    if (checked_##name(left, right, &result)) fail_operator(node, frame, left, symbol, right);     \
    return result;                                                                                 \
  }

#define OPERATOR(name, result)                                                                     \
  static value run_##name(const struct node *node, struct frame *frame) {                          \
    value left = evaluate(node->operands[0], frame);                                               \
    value right = evaluate(node->operands[1], frame);                                              \
    return (result);                                                                               \
  }

CHECKED_OPERATOR(add, "+")
CHECKED_OPERATOR(subtract, "-")
CHECKED_OPERATOR(multiply, "*")
CHECKED_OPERATOR(divide, "/")
CHECKED_OPERATOR(remainder, "%")
CHECKED_OPERATOR(shift_left, "<<")
CHECKED_OPERATOR(shift_right, ">>")
OPERATOR(bit_and, (left & right))
OPERATOR(bit_or, (left | right))
OPERATOR(bit_xor, (left ^ right))
OPERATOR(min, (left < right ? left : right))
OPERATOR(max, (left > right ? left : right))
OPERATOR(equal, (left == right))
OPERATOR(not_equal, (left != right))
OPERATOR(less, (left < right))
OPERATOR(less_equal, (left <= right))
OPERATOR(greater, (left > right))
OPERATOR(greater_equal, (left >= right))

static value run_not(const struct node *node, struct frame *frame) {
  return !evaluate(node->operands[0], frame);
}

static value run_and(const struct node *node, struct frame *frame) {
  return evaluate(node->operands[0], frame) && evaluate(node->operands[1], frame);
}

static value run_or(const struct node *node, struct frame *frame) {
  return evaluate(node->operands[0], frame) || evaluate(node->operands[1], frame);
}

node_function *operator_function(enum expr_kind kind) {
  switch (kind) {
  case EXPR_ADD: return run_add;
  case EXPR_SUBTRACT: return run_subtract;
  case EXPR_MULTIPLY: return run_multiply;
  case EXPR_DIVIDE: return run_divide;
  case EXPR_REMAINDER: return run_remainder;
  case EXPR_SHIFT_LEFT: return run_shift_left;
  case EXPR_SHIFT_RIGHT: return run_shift_right;
  case EXPR_BIT_AND: return run_bit_and;
  case EXPR_BIT_OR: return run_bit_or;
  case EXPR_BIT_XOR: return run_bit_xor;
  case EXPR_MIN: return run_min;
  case EXPR_MAX: return run_max;
  case EXPR_EQUAL: return run_equal;
  case EXPR_NOT_EQUAL: return run_not_equal;
  case EXPR_LESS: return run_less;
  case EXPR_LESS_EQUAL: return run_less_equal;
  case EXPR_GREATER: return run_greater;
  case EXPR_GREATER_EQUAL: return run_greater_equal;
  case EXPR_NOT: return run_not;
  case EXPR_AND: return run_and;
  case EXPR_OR: return run_or;
  default: return NULL;
  }
}
