/* The syntax tree. Expressions, clauses, patterns and types are all nodes; a node's children are
   linked through `next`. No tree is deeper than EXPRESSION_DEPTH_LIMIT. */
#ifndef GAMEC_SYNTAX_AST_H
#define GAMEC_SYNTAX_AST_H

#include "base/source.h"

enum { EXPRESSION_DEPTH_LIMIT = 10000 };

/* Patterns and types are made of NODE_NAME, NODE_LIST, NODE_SET and NODE_TUPLE. */
enum node_kind {
  NODE_INTEGER,       /* `number` */
  NODE_BOOL,          /* `number` */
  NODE_STRING,        /* `text` */
  NODE_INTERPOLATION, /* strings and expressions, in turn */
  NODE_NAME,          /* `text` */
  NODE_CALL,          /* the name, then the arguments */
  NODE_LIST,
  NODE_SET,
  NODE_TUPLE,
  NODE_LIST_COMPREHENSION, /* these three: the element, then the clauses */
  NODE_SET_COMPREHENSION,
  NODE_GENERATOR,   /* a comprehension that borrows the parentheses of a call */
  NODE_CONDITIONAL, /* condition, then, else */
  NODE_PREFIX,
  NODE_BINARY,
  NODE_COMPARISON, /* a chain nests to the left */
  NODE_RANGE,      /* first, bound, and perhaps a step */
  NODE_INDEX,
  NODE_SLICE,
  NODE_OMITTED, /* a bound of a slice */
  NODE_UPDATE,  /* the collection, then the changes */
  NODE_CHANGE,  /* index, operand */
  NODE_FOR,     /* pattern, collection */
  NODE_WITH,    /* pattern, value */
  NODE_IF,
  NODE_WHILE,
  NODE_PARAMETER /* the name, and perhaps a type */
};

enum operator_kind {
  OPERATION_NONE,
  OPERATION_ADD,
  OPERATION_SUBTRACT,
  OPERATION_MULTIPLY,
  OPERATION_DIVIDE,
  OPERATION_REMAINDER,
  OPERATION_POWER,
  OPERATION_SHIFT_LEFT,
  OPERATION_SHIFT_RIGHT,
  OPERATION_BIT_AND,
  OPERATION_BIT_OR,
  OPERATION_BIT_XOR,
  OPERATION_AND,
  OPERATION_OR,
  OPERATION_NOT,
  OPERATION_NEGATE,
  OPERATION_COMPLEMENT,
  OPERATION_NIMBER,
  OPERATION_EQUAL,
  OPERATION_NOT_EQUAL,
  OPERATION_LESS,
  OPERATION_LESS_EQUAL,
  OPERATION_GREATER,
  OPERATION_GREATER_EQUAL,
  OPERATION_IN,
  OPERATION_NOT_IN,
  OPERATION_THROUGH, /* .. */
  OPERATION_UP_TO,   /* ..< */
  OPERATION_ASSIGN
};

struct node {
  enum node_kind kind : 8;
  enum operator_kind operation : 8;
  bool parenthesised; /* and then the span takes in the parentheses */
  uint32_t depth;
  struct span span;
  struct node *first, *next;
  union {
    int64_t number;
    const char *text;
  };
};

enum statement_kind {
  STATEMENT_IMPORT,
  STATEMENT_LET,
  STATEMENT_DEF,
  STATEMENT_GAME,
  STATEMENT_SOLVE,
  STATEMENT_TABLE,
  STATEMENT_PATTERN,
  STATEMENT_PRINT,
  STATEMENT_ASSERT,
  STATEMENT_MOVE,
  STATEMENT_STOP,
  STATEMENT_REDUCE,
  STATEMENT_RETURN,
  /* One with a syntax error. `name` is the first of the names that it may define, and `all` means
     that it may define others. */
  STATEMENT_BROKEN
};

/* A statement of a file, or a rule of a block. `def f() = e` has the one rule `return e`. */
struct statement {
  enum statement_kind kind;
  struct span span;
  bool loopy, misere, all; /* whether these words are written */
  struct node *name;       /* of a let, its pattern; of an import, a name or a string */
  struct node *parameters, *result, *where, *label;
  struct node *exprs; /* only `table` and `print` have more than one */
  struct node *clauses;
  struct statement *rules, *next;
};

static inline size_t node_count(const struct node *first) {
  size_t count = 0;
  for (; first; first = first->next) count++;
  return count;
}

static inline bool statement_is_query(const struct statement *statement) {
  return statement->kind >= STATEMENT_SOLVE && statement->kind <= STATEMENT_ASSERT;
}

static inline bool statement_is_definition(const struct statement *statement) {
  return statement->kind >= STATEMENT_LET && statement->kind <= STATEMENT_GAME;
}

static inline bool span_holds(struct span outer, struct span inner) {
  return outer.source == inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

const char *operation_spelling(enum operator_kind operation);

/* Where the operator of a binary node or a comparison is written. */
struct span operator_span(const struct node *node);

/* The start of a span's first line, short enough to quote in a message. */
struct excerpt {
  char text[56];
};

struct excerpt excerpt_of(struct span span);

#endif
