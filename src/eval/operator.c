/* Operators on scalars, and their errors. */
#include "eval/code.h"

#include "lang/operators.h"

static const char *cause_of(enum expr_kind kind, value right) {
  if ((kind == EXPR_DIVIDE || kind == EXPR_REMAINDER) && right == 0) return "division by zero";
  if ((kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT) && (uint64_t)right > 63)
    return "shift count outside 0..63";
  return "integer overflow, past 63 bits and a sign,";
}

static _Noreturn void fail_operator(const struct node *node, struct frame *frame, value left,
                                    value right) {
  frame->site = node->expr;
  fail(frame->machine->context, NOWHERE, "%s in %lld %s %lld", cause_of(node->expr->kind, right),
       (long long)left, operator_facts(node->expr->kind).symbol, (long long)right);
}

#define OPERATOR(name, ...)                                                                        \
  static value run_##name(const struct node *node, struct frame *frame) {                          \
    value left = evaluate(node->operands[0], frame);                                               \
    value right = evaluate(node->operands[1], frame);                                              \
    value result;                                                                                  \
    if (operate(EXPR_##name, left, right, &result)) fail_operator(node, frame, left, right);       \
    return result;                                                                                 \
  }
#include "lang/operators.def"
#undef OPERATOR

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
#define OPERATOR(name, ...)                                                                        \
  case EXPR_##name:                                                                                \
    return run_##name;
#include "lang/operators.def"
#undef OPERATOR
  case EXPR_NOT: return run_not;
  case EXPR_AND: return run_and;
  case EXPR_OR: return run_or;
  default: return NULL;
  }
}
