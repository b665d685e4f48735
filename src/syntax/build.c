/* The grammar's actions. */
#include "parser.h"

#include <assert.h>
#include <string.h>

/* An `if` takes five places on the parser's stack, and nothing else takes more for one level. */
enum { PARSER_STACK_LIMIT = 6 * EXPRESSION_DEPTH_LIMIT };

struct nodes nodes_of(struct node *node) {
  return (struct nodes){node, node};
}

struct nodes nodes_append(struct nodes nodes, struct node *node) {
  if (!nodes.first) return nodes_of(node);
  nodes.last->next = node;
  return (struct nodes){nodes.first, node};
}

struct statements statements_append(struct statements statements, struct statement *statement) {
  if (statements.last) statements.last->next = statement;
  return (struct statements){statements.first ? statements.first : statement, statement};
}

struct node *link_nodes(struct node *node, struct node *rest) {
  node->next = rest;
  return node;
}

static _Noreturn void fail_too_deep(struct parser *parser) {
  struct diagnostic *diagnostic =
      diagnose(parser->context, STATUS_LIMIT, parser->current.span,
               "the expression is too long: the limit is %d operators, one inside another",
               EXPRESSION_DEPTH_LIMIT);
  diagnostic_hint(diagnostic, "a list may be far longer, as in sum([a, b, ...])");
  context_raise(parser->context);
}

struct node *new_node(struct parser *parser, enum node_kind kind, struct span span,
                      struct node *children) {
  uint32_t depth = 0;
  for (const struct node *child = children; child; child = child->next)
    if (child->depth >= depth) depth = child->depth + 1;
  if (depth > EXPRESSION_DEPTH_LIMIT) fail_too_deep(parser);
  struct node *node = ARENA_NEW(parser->arena, struct node);
  *node = (struct node){.kind = kind, .depth = depth, .span = span, .first = children};
  return node;
}

struct node *new_operation(struct parser *parser, enum node_kind kind, enum operator_kind operation,
                           struct span span, struct node *children) {
  struct node *node = new_node(parser, kind, span, children);
  node->operation = operation;
  return node;
}

/* The + - * / or % that is written next to a `^` on one side of it, or NULL. */
static const struct node *arithmetic_beside(const struct node *side, bool on_the_left) {
  for (; side->kind == NODE_BINARY && !side->parenthesised;
       side = on_the_left ? side->first->next : side->first)
    if (side->operation >= OPERATION_ADD && side->operation <= OPERATION_REMAINDER) return side;
  return NULL;
}

static bool is_decimal(const struct node *node, int64_t low, int64_t high) {
  return node->kind == NODE_INTEGER && node->number >= low && node->number <= high &&
         node->span.source->text[node->span.start] != '0';
}

/* XOR is mostly written `x ^ 1`, with the number last. A query is the exception, as it may spell
   out a nim sum. */
static bool looks_like_power(const struct parser *parser, const struct node *node) {
  const struct node *left = node->first, *right = left->next;
  struct span caret = operator_span(node);
  int keyword = parser->statement.keyword.kind;
  if (is_decimal(left, 10, 10) && is_decimal(right, 2, 18)) return true;
  if (left->span.end == caret.start && caret.end == right->span.start)
    return is_decimal(right, 2, left->kind == NODE_INTEGER ? 3 : 9) || is_decimal(left, 2, 2) ||
           is_decimal(left, 10, 10) ||
           (is_decimal(left, 2, INT64_MAX) && right->kind != NODE_INTEGER);
  return is_decimal(left, 2, 10) && right->kind == NODE_NAME &&
         (keyword == TOKEN_MOVE || keyword == TOKEN_LET || keyword == TOKEN_DEF);
}

struct node *new_xor(struct parser *parser, struct span span, struct node *children) {
  struct node *node = new_operation(parser, NODE_BINARY, OPERATION_BIT_XOR, span, children);
  const struct node *side = arithmetic_beside(children, true);
  if (!side) side = arithmetic_beside(children->next, false);
  if (side)
    fail_hinting(parser->context, operator_span(node),
                 "for a power write '**'; for XOR add parentheses",
                 "'^' is XOR, and binds more loosely than the '%s' beside it",
                 operation_spelling(side->operation));
  if (!parser->quiet && looks_like_power(parser, node))
    context_warn(parser->context, operator_span(node), "'^' is XOR; for a power, write '**'");
  return node;
}

struct node *new_group(struct parser *parser, struct span span, struct nodes items, bool comma) {
  if (items.first->next) return new_node(parser, NODE_TUPLE, span, items.first);
  if (comma)
    fail_hinting(parser->context, span, "drop the comma, or write a list",
                 "'%s' is no tuple: a tuple has two parts or more", excerpt_of(span).text);
  items.first->parenthesised = true;
  items.first->span = span;
  return items.first;
}

struct statement *new_statement(struct parser *parser, struct statement statement) {
  return arena_copy(parser->arena, &statement, 1, sizeof statement);
}

struct statement *take_gap(struct parser *parser) {
  const struct gap *gap = parser->gap;
  assert(gap && gap->statement.span.start == parser->current.span.start);
  parser->gap = gap->next;
  return new_statement(parser, gap->statement);
}

void *grow_parser_stack(struct parser *parser, const void *stack, size_t bytes, size_t capacity) {
  if (capacity > PARSER_STACK_LIMIT) fail_too_deep(parser);
  return memcpy(arena_allocate(&parser->scratch, 2, bytes), stack, bytes);
}
