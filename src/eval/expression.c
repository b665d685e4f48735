/* Compiling expressions, and running those that are neither operators, folds nor questions. */
#include "eval/routine.h"

#include "eval/lints.h"
#include "lang/check/growth.h"
#include "value/position.h"

static value run_if(const struct node *node, struct frame *frame) {
  return evaluate(node->operands[evaluate(node->operands[0], frame) ? 1 : 2], frame);
}

static value run_let(const struct node *node, struct frame *frame) {
  frame->slots[node->slot] = evaluate(node->operands[0], frame);
  return evaluate(node->operands[1], frame);
}

static value run_list(const struct node *node, struct frame *frame) {
  struct list *list = list_new(frame->machine->runtime, (int64_t)node->count);
  evaluate_operands(node, frame, list->items);
  return from_pointer(list);
}

static value run_length(const struct node *node, struct frame *frame) {
  return as_list(evaluate(node->operands[0], frame))->length;
}

static _Noreturn void fail_index(const struct node *node, struct frame *frame, int64_t index,
                                 int64_t length) {
  struct context *context = frame->machine->context;
  frame->site = node->expr;
  struct diagnostic *diagnostic =
      diagnose(context, STATUS_ERROR, NOWHERE, "index %lld is outside a list of length %lld",
               (long long)index, (long long)length);
  if (index < 0)
    diagnostic_hint(diagnostic, "an index cannot be negative; for the end, use last()");
  if (index == length && length > 0)
    diagnostic_hint(diagnostic, "indexes start at 0, and run over 0..<len(xs)");
  context_raise(context);
}

static value run_index(const struct node *node, struct frame *frame) {
  const struct list *list = as_list(evaluate(node->operands[0], frame));
  value index = evaluate(node->operands[1], frame);
  if ((uint64_t)index >= (uint64_t)list->length) fail_index(node, frame, index, list->length);
  return list->items[index];
}

static value run_field(const struct node *node, struct frame *frame) {
  return as_list(evaluate(node->operands[0], frame))->items[node->slot];
}

static value run_state(const struct node *node, struct frame *frame) {
  struct runtime *runtime = frame->machine->runtime;
  struct component *component = component_new(runtime, &node->expr->definition->header);
  evaluate_operands(node, frame, component->arguments);
  return position_of(runtime, component);
}

/* In a game's rules a negative size is just outside the states, as any other negative `nat` is. */
static value run_nimber(const struct node *node, struct frame *frame) {
  struct runtime *runtime = frame->machine->runtime;
  value size = evaluate(node->operands[0], frame);
  frame->site = node->expr;
  if (size >= 0 || !frame->definition || frame->definition->kind != DEFINITION_GAME)
    return position_nimber(runtime, size);
  struct component *component = component_new(runtime, NULL);
  component->arguments[0] = size;
  return position_of(runtime, component);
}

static value run_global(const struct node *node, struct frame *frame) {
  if (node->routine->known) return node->routine->constant;
  frame->site = node->expr;
  return routine_force(frame->machine, node->routine);
}

static value run_call(const struct node *node, struct frame *frame) {
  value *slots = machine_words(frame->machine, node->expr->definition->slot_count);
  evaluate_operands(node, frame, slots);
  frame->site = node->expr;
  return routine_call(frame->machine, node->routine, slots);
}

static value run_primitive(const struct node *node, struct frame *frame) {
  struct runtime *runtime = frame->machine->runtime;
  value *arguments = machine_words(frame->machine, node->count);
  evaluate_operands(node, frame, arguments);
  frame->site = node->expr;
  value result = node->primitive(runtime, node->expr->call.signature, arguments);
  if (type_is_scalar(node->expr->type)) runtime_release(runtime, arguments);
  return result;
}

static value run_grid(const struct node *node, struct frame *frame) {
  value rows = evaluate(node->operands[0], frame);
  frame->site = node->expr;
  review_rows(frame->machine, node->expr, rows);
  return node->primitive(frame->machine->runtime, node->expr->call.signature, &rows);
}

static node_function *function_of(const struct expr *expr) {
  if (is_primitive(expr, PRIMITIVE_GRID_FROM_ROWS) && !literal_behind(expr->operands[0]))
    return run_grid;
  switch (expr->kind) {
  case EXPR_IF: return run_if;
  case EXPR_LET: return run_let;
  case EXPR_LIST: return run_list;
  case EXPR_LENGTH: return run_length;
  case EXPR_INDEX: return run_index;
  case EXPR_FIELD: return run_field;
  case EXPR_STATE: return run_state;
  case EXPR_NIMBER: return run_nimber;
  case EXPR_GLOBAL: return run_global;
  case EXPR_CALL: return run_call;
  case EXPR_PRIMITIVE: return run_primitive;
  default: return operator_function(expr->kind);
  }
}

static void compile_details(struct machine *machine, struct node *node) {
  const struct expr *expr = node->expr;
  switch (expr->kind) {
  case EXPR_LITERAL: node->literal = expr->literal; break;
  case EXPR_LOCAL:
  case EXPR_LET:
  case EXPR_FIELD: node->slot = expr->slot; break;
  case EXPR_GLOBAL:
  case EXPR_CALL: node->routine = routine_of(machine, expr->definition); break;
  case EXPR_PRIMITIVE: node->primitive = primitive_select(expr->call.primitive); break;
  case EXPR_SOLVER: compile_question(machine, node); break;
  case EXPR_FOLD: compile_fold(machine, node); break;
  default: break;
  }
}

const struct node *compile_expr(struct machine *machine, const struct expr *expr) {
  if (!expr) return NULL;
  context_check_stack(machine->context);
  struct node *node =
      arena_allocate(&machine->arena, 1, sizeof *node + expr->count * sizeof *node->operands);
  node->run = function_of(expr);
  node->slot = NO_SLOT;
  node->expr = expr;
  node->count = expr->count;
  for (size_t i = 0; i < expr->count; i++)
    node->operands[i] = compile_expr(machine, expr->operands[i]);
  compile_details(machine, node);
  return node;
}

const struct node *entry_node(struct machine *machine, const struct expr *expr) {
  const struct node *node = map_get_pointer(&machine->entries, expr);
  if (node) return node;
  node = compile_expr(machine, expr);
  map_put_pointer(machine->context, &machine->entries, expr, node);
  return node;
}
