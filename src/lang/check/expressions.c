/* The walk over expressions, with names, calls, strings and `if`. */
#include "lang/check/builtins.h"

#include "base/text.h"

const struct expr *check_as(struct checker *checker, const struct node *node,
                            const struct type *type, const char *role) {
  return coerce(checker, check_expr(checker, node), type, role);
}

const struct expr **check_all(struct checker *checker, const struct node *first) {
  const struct expr **exprs = arena_allocate(checker->arena, node_count(first) + 1, sizeof *exprs);
  for (size_t i = 0; first; first = first->next) exprs[i++] = check_expr(checker, first);
  return exprs;
}

const struct type *unite(struct checker *checker, const struct expr **exprs, size_t count,
                         const char *role) {
  const struct type *type = &type_unknown;
  for (size_t i = 0; i < count; i++) type = widen(checker, type, exprs[i], role);
  for (size_t i = 0; i < count; i++) exprs[i] = coerce(checker, exprs[i], type, role);
  return type;
}

static bool is_typed(const struct checker *checker, const struct entry *entry) {
  return !entry->broken && !is_doubted(recovery_of(checker), entry, DOUBT_TYPE);
}

static const struct expr *check_name(struct checker *checker, const struct node *name) {
  const struct variable *local = is_wildcard(name) ? NULL : scope_find(checker->scope, name->text);
  const struct entry *constant =
      local ? NULL : module_resolve(checker->context, checker->module, name, false);
  if (!local && !constant) reject_unknown_name(checker, name, false);
  if (local && !is_doubted(recovery_of(checker), local, DOUBT_TYPE))
    return new_local(checker, local->type, name->span, local->slot);
  if (constant && is_typed(checker, constant)) return new_global(checker, name->span, constant);
  return new_doubtful(checker, name->span);
}

static _Noreturn void fail_argument_count(struct checker *checker, const struct node *call,
                                          const struct entry *callee) {
  const struct statement *statement = callee->statement;
  size_t wanted = callee->definition.header.parameter_count;
  const struct node *last = statement->parameters;
  while (last && last->next) last = last->next;
  struct span header = statement->name->span;
  if (!header.source->bundled) cast_doubt(recovery_of(checker), callee, DOUBT_ARITY);
  checker->has_blamed = true;
  if (last) header.end = last->span.end;
  fail_hinting(
      checker->context, call->span,
      arena_format(checker->arena, "it is %s%s)", excerpt_of(header).text, last ? "" : "("),
      "'%s' takes %zu argument%s, but is given %zu", entry_name(callee), wanted, plural(wanted),
      node_count(call->first->next));
}

/* Whether an earlier error suggests that the header is wrong, and not this call. */
static bool excuses_count(const struct checker *checker, const struct entry *callee, size_t count) {
  return !callee->is_called && (is_doubted(recovery_of(checker), callee, DOUBT_ARITY) ||
                                (count > callee->definition.header.parameter_count &&
                                 is_doubted(recovery_of(checker), callee, DOUBT_PARAMETERS)));
}

/* A parameter with the wrong type would upset every call like this one, and its own rules. Gives
   false if an earlier error has shown as much. */
static bool blame_parameter(struct checker *checker, const struct definition *callee,
                            const char *name, const struct type *given) {
  struct recovery *recovery = recovery_of(checker);
  const struct variable *parameter = scope_find(callee->scope, name);
  if (callee->span.source->bundled) return true;
  if (is_doubted(recovery, parameter, DOUBT_TYPE) ||
      is_doubted(recovery, parameter, DOUBT_ARGUMENT + given->kind))
    return false;
  cast_doubt(recovery, parameter, callee->rules ? DOUBT_ARGUMENT + given->kind : DOUBT_TYPE);
  return true;
}

static const struct expr *check_argument(struct checker *checker, const struct node *argument,
                                         const struct entry *callee, size_t number) {
  const struct definition *definition = &callee->definition;
  const struct type *type = definition->header.parameter_types[number];
  const struct expr *expr = check_expr(checker, argument);
  if (type_join(checker, expr->type, type)) return coerce(checker, expr, type, "an argument");
  const char *name = definition->parameter_names[number],
             *hint = conversion_advice(expr->type, type);
  if (!blame_parameter(checker, definition, name, expr->type))
    return new_doubtful(checker, expr->span);
  checker->node = argument;
  const struct node *parameter = callee->statement->parameters;
  while (number--) parameter = parameter->next;
  if (!parameter->first->next && !definition->span.source->bundled &&
      !type_holds_position(expr->type))
    hint = arena_format(checker->arena,
                        "a parameter with no type is an integer: declare it as '%s: %s'", name,
                        type_name(checker, expr->type));
  fail_type(checker, expr,
            arena_format(checker->arena, "the argument '%s' of '%s'", name, entry_name(callee)),
            type_name(checker, type), hint);
}

static const struct expr *check_call(struct checker *checker, const struct node *call) {
  const struct node *name = call->first;
  struct entry *callee = module_resolve(checker->context, checker->module, name, true);
  const struct builtin *builtin = callee ? NULL : builtin_find(name->text);
  if (builtin) return check_builtin(checker, builtin, call);
  if (!callee) reject_unknown_name(checker, name, true);
  size_t given = node_count(name->next);
  bool is_known = callee && !callee->broken;
  if (!is_known || given != callee->definition.header.parameter_count) {
    if (is_known && !excuses_count(checker, callee, given))
      fail_argument_count(checker, call, callee);
    check_all(checker, name->next);
    return new_doubtful(checker, call->span);
  }
  callee->is_called = true;
  const struct definition *definition = &callee->definition;
  const struct expr **arguments =
      arena_allocate(checker->arena, node_count(name), sizeof *arguments);
  size_t count = 0;
  for (const struct node *argument = name->next; argument; argument = argument->next, count++)
    arguments[count] = check_argument(checker, argument, callee, count);
  if (!is_typed(checker, callee)) return new_doubtful(checker, call->span);
  struct expr *expr =
      new_expr(checker, definition->kind == DEFINITION_GAME ? EXPR_STATE : EXPR_CALL,
               without_naturals(checker, definition->result), call->span,
               (struct operands){count, arguments});
  expr->definition = definition;
  return expr;
}

static const struct expr *check_interpolation(struct checker *checker, const struct node *node) {
  const struct expr **parts =
      arena_allocate(checker->arena, node_count(node->first), sizeof *parts);
  size_t count = 0;
  for (const struct node *part = node->first; part; part = part->next)
    if (part->kind != NODE_STRING || *part->text) parts[count++] = check_expr(checker, part);
  return new_primitive(checker, PRIMITIVE_FORMAT, &type_string, node->span,
                       (struct operands){count, parts});
}

static const struct expr *check_conditional(struct checker *checker, const struct node *node) {
  const struct expr *condition = check_as(checker, node->first, &type_bool, "a condition");
  const struct expr **branches = check_all(checker, node->first->next);
  const struct type *type =
      unite(checker, branches, 2, "like the 'then' branch, the 'else' branch");
  return new_expr(checker, EXPR_IF, type, node->span,
                  OPERANDS(condition, branches[0], branches[1]));
}

static const struct expr *check_tuple(struct checker *checker, const struct node *node) {
  struct operands parts = {node_count(node->first), check_all(checker, node->first)};
  return new_tuple(checker, node->span, parts);
}

static const struct expr *check_node(struct checker *checker, const struct node *node) {
  switch (node->kind) {
  case NODE_INTEGER: return new_integer(checker, node->span, node->number);
  case NODE_BOOL: return new_literal(checker, &type_bool, node->span, node->number);
  case NODE_STRING: return new_string(checker, node->span, node->text);
  case NODE_INTERPOLATION: return check_interpolation(checker, node);
  case NODE_NAME: return check_name(checker, node);
  case NODE_CALL: return check_call(checker, node);
  case NODE_LIST: return check_list(checker, node);
  case NODE_SET: return check_set(checker, node);
  case NODE_TUPLE: return check_tuple(checker, node);
  case NODE_CONDITIONAL: return check_conditional(checker, node);
  case NODE_PREFIX: return check_prefix(checker, node);
  case NODE_BINARY: return check_binary(checker, node);
  case NODE_COMPARISON: return check_comparison(checker, node);
  case NODE_RANGE: return check_range(checker, node);
  case NODE_INDEX: return check_index(checker, node);
  case NODE_SLICE: return check_slice(checker, node);
  case NODE_UPDATE: return check_update(checker, node);
  default: return check_comprehension(checker, node);
  }
}

const struct expr *check_expr(struct checker *checker, const struct node *node) {
  context_check_stack(checker->context);
  context_poll(checker->context);
  const struct node *outer = checker->node;
  checker->node = node;
  const struct expr *expr = check_node(checker, node);
  checker->node = outer;
  return expr;
}
