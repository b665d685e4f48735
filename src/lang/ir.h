/* The typed IR: the one statement of what a program means. The evaluator runs it, native/ prints
   it and family/ matches it. Names are resolved, operators are chosen by type, and patterns are
   taken apart. It is immutable, and lives as long as its program.

   A definition or query runs in a frame of `slot_count` words. The parameters come first. Every
   binding has a slot of its own, so a slot stands for one variable and is set in one place. */
#ifndef GAMEC_LANG_IR_H
#define GAMEC_LANG_IR_H

#include "value/builtins/primitive.h"

/* A name in scope, linked to those bound before it. Errors show these. */
struct variable {
  const char *name;
  const struct type *type;
  size_t slot;
  const struct variable *outer;
};

enum expr_kind {
  EXPR_LITERAL, /* `literal`: a scalar, or a permanent value */
  EXPR_LOCAL,   /* `slot` */
  EXPR_GLOBAL,  /* the constant `definition` */

  /* Two integers. Overflow, a zero divisor and a shift count outside 0..63 are errors. */
  EXPR_ADD,
  EXPR_SUBTRACT, /* also prefix -, as 0 - x */
  EXPR_MULTIPLY,
  EXPR_DIVIDE,
  EXPR_REMAINDER,
  EXPR_SHIFT_LEFT,
  EXPR_SHIFT_RIGHT,
  EXPR_BIT_AND,
  EXPR_BIT_OR,
  EXPR_BIT_XOR, /* also ~, as x ^ -1 */

  /* Two scalars. Other types go through PRIMITIVE_EQUAL and PRIMITIVE_COMPARE. */
  EXPR_MIN,
  EXPR_MAX,
  EXPR_EQUAL,
  EXPR_NOT_EQUAL,
  EXPR_LESS,
  EXPR_LESS_EQUAL,
  EXPR_GREATER,
  EXPR_GREATER_EQUAL,

  EXPR_NOT,
  EXPR_AND, /* these three evaluate only the operands that they need */
  EXPR_OR,
  EXPR_IF,  /* (condition, then, else); also int(b) */
  EXPR_LET, /* sets `slot` to the first operand, then gives the second */

  EXPR_LIST,   /* a list or tuple of the operands */
  EXPR_LENGTH, /* of a list or string */
  EXPR_INDEX,  /* (list, index), checked */
  EXPR_FIELD,  /* item number `slot` of a tuple, or of a list whose length has been checked */

  EXPR_STATE,  /* a position of one component: the game `definition` with the operands */
  EXPR_NIMBER, /* the position *n */

  EXPR_CALL,      /* the function `definition`, which checks its own `nat`s */
  EXPR_PRIMITIVE, /* `call` */
  EXPR_SOLVER,    /* `question`, about one position */
  EXPR_FOLD       /* `fold`: combines the one operand over the bindings of the clauses */
};

enum question {
  QUESTION_SG,
  QUESTION_OUTCOME,
  QUESTION_WINS,
  QUESTION_MISERE_WINS,
  QUESTION_MISERE_SG,
  QUESTION_GENUS,
  QUESTION_REMOTENESS,
  QUESTION_MOVES, /* these three give `type_changes`, for PRIMITIVE_MAKE_MOVES */
  QUESTION_OPTIONS,
  QUESTION_WINNING_MOVES
};

/* sum, xor, count(bools), any and all are folds whether or not their argument is a comprehension;
   so is `len` of a list comprehension. A set comprehension is FOLD_SET. */
enum fold_kind {
  FOLD_LIST,
  FOLD_SET,
  FOLD_POSITION, /* the sum of positions */
  FOLD_SUM,      /* of integers, or of bools as 0 and 1; overflow is an error */
  FOLD_XOR,
  FOLD_ANY, /* these two stop at the first answer */
  FOLD_ALL
};

/* Operands are evaluated from left to right. */
struct expr {
  enum expr_kind kind;
  const struct type *type;
  struct span span;
  const struct variable *scope;
  size_t count;
  const struct expr *const *operands;
  union {
    value literal;
    size_t slot;
    const struct definition *definition;
    enum question question;
    struct {
      enum primitive primitive;
      const struct signature *signature;
    } call;
    struct {
      enum fold_kind kind;
      const struct clause *clauses;
    } fold;
  };
};

enum clause_kind {
  CLAUSE_RANGE, /* `slot` runs from `expr` to `bound` by `step`, each evaluated once */
  CLAUSE_EACH,  /* `slot` takes each element of the list or set `expr` */
  CLAUSE_IF,
  CLAUSE_WHILE, /* there is always a loop to its left */
  CLAUSE_BIND   /* sets `slot` to `expr` */
};

#define NO_SLOT SIZE_MAX

/* Each clause governs those after it. No clauses at all (NULL) have exactly one binding. */
struct clause {
  enum clause_kind kind;
  struct span span;
  size_t slot;
  const struct expr *expr;
  const struct expr *bound, *step; /* CLAUSE_RANGE; a step that is not written is the literal 1 */
  bool inclusive;                  /* CLAUSE_RANGE */
  size_t index_slot; /* CLAUSE_EACH: counts from 0, for enumerate(xs) in place; else NO_SLOT */
  int order; /* CLAUSE_EACH: 1 or -1 if a `while` expects the list to rise or fall; see lints.h */
  /* CLAUSE_BIND: a pass put it there only to meet an overflow that the source would. A proof works
     in unbounded integers, and leaves it out. */
  bool checks_overflow;
  const struct clause *next;
};

enum rule_kind { RULE_LET, RULE_MOVE, RULE_STOP, RULE_REDUCE, RULE_RETURN };

struct rule {
  enum rule_kind kind;
  struct span span;
  const struct clause *clauses; /* of RULE_LET: only CLAUSE_BIND */
  const struct expr *target;    /* of a move, reduce or return */
  const struct expr *label;     /* of a move, or NULL */
  bool stops_all;               /* a stop that ends the whole sum; it stands above every move */
  const struct rule *next;
};

enum definition_kind { DEFINITION_CONSTANT, DEFINITION_FUNCTION, DEFINITION_GAME };

/* What the rules of a game, or of a game that it may lead to, make use of. */
enum trait { TRAIT_STOPS_ALL = 1, TRAIT_REDUCES = 2 };

/* A constant is a function of no parameters that runs at most once. `def f(n) = e` is one
   RULE_RETURN. */
struct definition {
  struct game_header header; /* first, so that a component's game is its definition */
  enum definition_kind kind;
  struct span span; /* of the name */
  const char *const *parameter_names;
  const struct variable *scope; /* the parameters */
  const struct type *result;    /* TYPE_POSITION for a game */
  size_t slot_count;
  const struct rule *rules;
  const struct expr *where; /* or NULL */
  unsigned traits;          /* of a game; or of the games whose states a result may hold */
  bool loopy;
  bool recursive; /* a function that can reach itself through calls, and so is memoised */
};

static inline const struct definition *component_game(const struct component *component) {
  return (const struct definition *)component->game;
}

/* Whether a move may end the whole of a sum, now or later in play. */
static inline bool may_stop_all(const struct definition *game) {
  return game && (game->traits & TRAIT_STOPS_ALL);
}

/* Whether each of its states is sure to equal a nim heap. */
static inline bool game_has_nimbers(const struct definition *game) {
  return !game->loopy && !may_stop_all(game);
}

enum query_kind { QUERY_SOLVE, QUERY_TABLE, QUERY_PATTERN, QUERY_PRINT, QUERY_ASSERT };

/* One link of an asserted comparison, to be evaluated afresh when the assertion fails. */
struct comparison {
  const struct expr *holds, *left, *right; /* `right` is NULL for a range that `in` never builds */
};

struct query {
  enum query_kind kind;
  struct span span;
  bool misere;
  size_t count;
  const struct expr *const *exprs; /* as written: a position is not yet its value */
  const struct clause *clauses;
  size_t slot_count;
  const struct variable *scope; /* every name that the clauses bind */
  size_t variable_count;
  const struct variable *const *variables; /* those that `for` binds, from left to right */
  size_t comparison_count;
  const struct comparison *comparisons;
};

static inline bool is_primitive(const struct expr *expr, enum primitive primitive) {
  return expr->kind == EXPR_PRIMITIVE && expr->call.primitive == primitive;
}

static inline bool is_loop(const struct clause *clause) {
  return clause->kind == CLAUSE_RANGE || clause->kind == CLAUSE_EACH;
}

static inline bool clauses_only_bind(const struct clause *clauses) {
  while (clauses && clauses->kind == CLAUSE_BIND) clauses = clauses->next;
  return !clauses;
}

static inline bool has_while(const struct clause *clauses) {
  while (clauses && clauses->kind != CLAUSE_WHILE) clauses = clauses->next;
  return clauses;
}

static inline bool is_literal(const struct expr *expr, value number) {
  return expr->kind == EXPR_LITERAL && expr->literal == number;
}

/* `xs`, if the range with this bound is 0..<len(xs); else NULL. */
static inline const struct expr *list_of_places(const struct clause *range,
                                                const struct expr *bound) {
  bool counts = is_literal(range->expr, 0) && is_literal(range->step, 1) && !range->inclusive;
  return counts && bound->kind == EXPR_LENGTH ? bound->operands[0] : NULL;
}

#endif
