/* Type checking and lowering, in one walk from the syntax tree to the IR.

   Types flow upwards. The elements of `[]` and `{}` have the type `type_unknown`, which joins with
   any other; so has a recursive call until its function's type is found. No value has that type,
   so an expression of it never gives a result, and it may be handed to anything. It is an `int` to
   the layers that read the IR, and an empty collection is the same word whatever its type. */
#ifndef GAMEC_LANG_CHECK_CHECKER_H
#define GAMEC_LANG_CHECK_CHECKER_H

#include "lang/module.h"
#include "lang/scope.h"

struct checker {
  struct context *context;
  struct arena *arena;
  struct runtime *runtime;
  const struct module *module;
  struct loader *loader;

  const struct variable *scope;
  size_t slot_count;
  const struct node *later_clauses; /* those after the one in hand, to explain an unknown name */
  bool guessing;                    /* an unknown type may still be found by inference */

  /* For going on after an error */
  struct entry *entry;     /* that is being checked, or NULL */
  const struct node *node; /* the innermost expression that is being checked, or NULL */
  bool has_blamed;         /* the check that fails has cast its own doubts */
};

static inline struct recovery *recovery_of(const struct checker *checker) {
  return checker->module->recovery;
}

/* An earlier definition that is checked again was sound, so after an error it can only echo that.
 */
static inline bool is_excused(const struct checker *checker, const struct entry *entry) {
  return entry->broken || (entry->renewed && has_errors(recovery_of(checker)));
}

/* blame.c */

/* Runs `check`. If that has an error, it adds it, casts doubt on the types in `statement` (or NULL)
   that may be its cause, and gives false. */
bool try_check(struct checker *checker, const struct statement *statement,
               void (*check)(struct checker *checker, void *data), void *data);

/* An expression of which an earlier error leaves nothing known. */
const struct expr *new_doubtful(struct checker *checker, struct span span);
/* Binds a local of that kind. `data` is the checker. */
void bind_doubtful(void *data, const struct node *name);

/* types.c */

enum { TYPE_SIZE_LIMIT = 1000 };

extern const struct type type_unknown;

static inline bool is_unknown(const struct expr *expr) { return expr->type == &type_unknown; }

const struct type *list_type(struct checker *checker, const struct type *element, struct span span);
const struct type *set_type(struct checker *checker, const struct type *element, struct span span);
const struct type *tuple_type(struct checker *checker, const struct type *const *parts,
                              size_t count, struct span span);
const struct type *without_naturals(struct checker *checker, const struct type *type);
const struct type *written_type(struct checker *checker, const struct node *node);
const char *type_name(struct checker *checker, const struct type *type);

/* The least type that both fit, or NULL. It is `left` itself if `right` adds nothing to that. */
const struct type *type_join(struct checker *checker, const struct type *left,
                             const struct type *right);

/* The expression as one of the type, or an error that calls it `role`: "a condition". */
const struct expr *coerce(struct checker *checker, const struct expr *expr, const struct type *type,
                          const char *role);

/* Joins the expression's type into `type`, or fails as `coerce` does. */
const struct type *widen(struct checker *checker, const struct type *type, const struct expr *expr,
                         const char *role);

void require_order(struct checker *checker, const struct type *type, struct span span);

/* errors.c */

/* "ROLE must be WANTED, but 'EXPR' is TYPE" */
_Noreturn void fail_type(struct checker *checker, const struct expr *expr, const char *role,
                         const char *wanted, const char *hint);
/* For an expression that should have been a collection or a tuple. */
const char *declaration_advice(const struct expr *expr, const char *otherwise);
const char *conversion_advice(const struct type *found, const struct type *wanted);
/* Fails, unless an earlier error may be why the name is unknown. */
void reject_unknown_name(struct checker *checker, const struct node *name, bool called);

/* build.c */

struct operands {
  size_t count;
  const struct expr *const *items;
};

/* The order in which C evaluates these is open, so they must be checked already. */
#define OPERANDS(...)                                                                              \
  ((struct operands){COUNT_OF(((const struct expr *[]){__VA_ARGS__})),                             \
                     (const struct expr *[]){__VA_ARGS__}})
#define NO_OPERANDS ((struct operands){0})

static inline struct operands operands_of(const struct expr *expr) {
  return (struct operands){expr->count, expr->operands};
}

struct expr *new_expr(struct checker *checker, enum expr_kind kind, const struct type *type,
                      struct span span, struct operands operands);
const struct expr *new_literal(struct checker *checker, const struct type *type, struct span span,
                               value literal);
const struct expr *new_integer(struct checker *checker, struct span span, int64_t number);
const struct expr *new_string(struct checker *checker, struct span span, const char *text);
const struct expr *new_local(struct checker *checker, const struct type *type, struct span span,
                             size_t slot);
const struct expr *new_global(struct checker *checker, struct span span,
                              const struct entry *constant);
const struct expr *new_field(struct checker *checker, const struct expr *whole, size_t number,
                             struct span span);
const struct expr *new_let(struct checker *checker, size_t slot, const struct expr *bound,
                           const struct expr *body);
/* `options(p)` and its like hold a copy of `p` for each move. What needs one element at a time
   takes it from `unmade_moves` of the list, and passes it through `made_move`. Both leave any other
   list alone. */
const struct expr *unmade_moves(const struct expr *list);
const struct expr *made_move(struct checker *checker, const struct expr *list,
                             const struct expr *element);

const struct expr *new_primitive(struct checker *checker, enum primitive primitive,
                                 const struct type *type, struct span span,
                                 struct operands operands);
const struct expr *new_fold(struct checker *checker, enum fold_kind kind, const struct type *type,
                            struct span span, const struct expr *operand,
                            const struct clause *clauses);
/* A list or tuple, which is a literal if all its items are. */
const struct expr *new_sequence(struct checker *checker, const struct type *type, struct span span,
                                struct operands items);
const struct expr *new_tuple(struct checker *checker, struct span span, struct operands parts);
const struct expr *new_set(struct checker *checker, const struct type *type, struct span span,
                           struct operands items);
/* NULL unless there are nodes and all are integers. It spares a long list an expression for each.
 */
const struct expr *new_integer_list(struct checker *checker, const struct node *list);

/* Whether evaluating it again costs nothing. */
bool is_simple(const struct expr *expr);

/* expressions.c */

const struct expr *check_expr(struct checker *checker, const struct node *node);
const struct expr *check_as(struct checker *checker, const struct node *node,
                            const struct type *type, const char *role);
/* An array of `node_count(first)` expressions. */
const struct expr **check_all(struct checker *checker, const struct node *first);
/* Gives the expressions their common type, and returns it. */
const struct type *unite(struct checker *checker, const struct expr **exprs, size_t count,
                         const char *role);

/* operators.c */

const struct expr *check_prefix(struct checker *checker, const struct node *node);
const struct expr *check_binary(struct checker *checker, const struct node *node);
bool supports_operation(const struct type *type, enum operator_kind operation);

/* comparisons.c */

const struct expr *check_comparison(struct checker *checker, const struct node *node);
/* Also fills in the query's comparisons. */
const struct expr *check_assertion(struct checker *checker, const struct node *node,
                                   struct query *query);

/* collections.c */

const struct expr *check_list(struct checker *checker, const struct node *node);
const struct expr *check_set(struct checker *checker, const struct node *node);
const struct expr *check_comprehension(struct checker *checker, const struct node *node);
const struct expr *check_range(struct checker *checker, const struct node *node);
const struct expr *check_index(struct checker *checker, const struct node *node);
const struct expr *check_slice(struct checker *checker, const struct node *node);
const struct expr *check_update(struct checker *checker, const struct node *node);
/* Fails unless it is a list, set or string. The unknown passes as a list of unknowns. */
const struct expr *as_collection(struct checker *checker, const struct expr *expr,
                                 const char *role);
/* A collection as a list of its elements. */
const struct expr *as_elements(struct checker *checker, const struct expr *expr, const char *role);

/* clauses.c */

enum { CLAUSE_LIMIT = 1000 };

struct clauses {
  struct clause *first, *last;
};

/* These three leave their names in scope. */
const struct clause *check_clauses(struct checker *checker, const struct node *first);
const struct clause *check_binding(struct checker *checker, const struct node *pattern,
                                   const struct node *bound);
/* `outer` is the scope before the pattern or parameter list that the name is part of. */
struct local *bind_name(struct checker *checker, const struct node *name, const struct type *type,
                        size_t slot, const struct variable *outer);
/* Adds a loop over a collection, and gives its element. */
const struct expr *add_loop(struct checker *checker, struct clauses *clauses,
                            const struct expr *collection);

/* definitions.c */

/* Checks every entry of the checker's module that is not yet checked. */
void check_definitions(struct checker *checker);

/* rules.c */

/* These fill in the rules of a definition whose header is known. The first gives the result type,
   and the second goes on after an error in a rule. */
const struct type *check_function_rules(struct checker *checker, struct entry *function);
void check_game_rules(struct checker *checker, struct entry *game);

/* queries.c */

struct query *check_query(struct checker *checker, const struct statement *statement);

#endif
