/* What a pass is, and what it has to work with. passes.h gives the contract that each must keep:
   it may add a rare failure, but must not drop an expression that `may_fail`. */
#ifndef GAMEC_LANG_PASSES_REWRITER_H
#define GAMEC_LANG_PASSES_REWRITER_H

#include "base/memory.h"
#include "base/optimisation.h"
#include "lang/operators.h"
#include "lang/passes/passes.h"
#include "lang/reads.h"

__extension__ typedef __int128 exact;

struct value_range {
  exact low, high;
};

struct slot_facts {
  const struct expr *value;    /* what a `with` or `let` sets it to, or NULL */
  const struct clause *binder; /* or NULL */
  size_t uses;                 /* as the pass started; a slot that it has made counts as used */
  bool has_range;
  struct value_range range;
};

struct rewriter {
  struct context *context;
  struct arena arena; /* lasts until the last pass is done */
  struct pass_options options;
  const struct definition *game; /* the source */
  const struct rule *rules;
  const struct clause *parameter_parts; /* binds that will go above the rules */
  VECTOR(struct slot_facts) slots;
  size_t size; /* about how many expressions the rules have */
  const struct pass *pass;
  size_t firings, failed_evaluations;
};

/* The clauses of a rule or fold, and what they govern. */
struct body {
  const struct clause *clauses;
  const struct expr *result; /* or NULL */
  const struct rule *rule;   /* NULL in a fold */
  bool stops_early;          /* not every binding need be reached */
};

/* Any hook may be NULL. A hook that changes something calls `fire`. */
struct pass {
  enum optimisation optimisation;
  /* Sees each expression after its operands, and gives what is to stand for it. */
  const struct expr *(*expr)(struct rewriter *rewriter, const struct expr *expr);
  /* Sees each clause, after all the expressions of its body. It may `edit` the body's clauses. */
  void (*clause)(struct rewriter *rewriter, struct body *body, const struct clause **link);
  /* Sees each rule, after all the above. It may edit the rules and their clauses. */
  void (*rule)(struct rewriter *rewriter, const struct rule **link);
};

#define PASS(name) extern const struct pass name;
#include "lang/passes/passes.def"
#undef PASS
extern const struct pass specialise_pass;

/* rewriter.c */

/* Works out `slots` and `size` from the rules. */
void analyse_rules(struct rewriter *rewriter);
void note_binder(struct rewriter *rewriter, const struct clause *clause);
void run_pass(struct rewriter *rewriter, const struct pass *pass);

static inline void fire(struct rewriter *rewriter) {
  rewriter->firings += optimisation_fires(rewriter->context, rewriter->pass->optimisation);
}

static inline const struct expr *fire_with(struct rewriter *rewriter, const struct expr *result) {
  fire(rewriter);
  return result;
}

/* Each run of a pass has its own copies of the clauses and rules. */
static inline struct clause *edit(const struct clause *clause) { return (struct clause *)clause; }
static inline struct rule *edit_rule(const struct rule *rule) { return (struct rule *)rule; }

/* In expressions. Either may be NULL. */
size_t size_of(const struct clause *clauses, const struct expr *expr);

/* Rules stay below a size, so that the passes take a bounded time for each game. */
enum { RULES_SIZE_LIMIT = 3000, GROWTH_LIMIT = 600 };

static inline bool may_grow(const struct rewriter *rewriter, size_t size) {
  return size <= GROWTH_LIMIT && rewriter->size + size <= RULES_SIZE_LIMIT;
}

/* build.c: new pieces take their span from `like`. */

struct expr *make_expr(struct rewriter *rewriter, const struct expr *like, enum expr_kind kind,
                       const struct type *type, size_t count, const struct expr *const *operands);
struct expr *with_operands(struct rewriter *rewriter, const struct expr *expr,
                           const struct expr *const *operands);
const struct expr *make_literal(struct rewriter *rewriter, const struct expr *like,
                                const struct type *type, value literal);
const struct expr *make_local(struct rewriter *rewriter, const struct expr *like, size_t slot);
const struct expr *make_field(struct rewriter *rewriter, const struct expr *whole, size_t number);
/* An operator, `and` or `or`. */
const struct expr *make_binary(struct rewriter *rewriter, enum expr_kind kind,
                               const struct expr *left, const struct expr *right);
const struct expr *make_if(struct rewriter *rewriter, const struct expr *condition,
                           const struct expr *then, const struct expr *otherwise);
const struct expr *make_let(struct rewriter *rewriter, size_t slot, const struct expr *bound,
                            const struct expr *body);
const struct expr *make_primitive(struct rewriter *rewriter, enum primitive primitive,
                                  const struct type *type, size_t count,
                                  const struct expr *const *operands);

/* `result` where the clauses, which only bind and test, have a binding; else `otherwise`, which is
   used once for each test. */
const struct expr *make_guarded(struct rewriter *rewriter, const struct clause *clauses,
                                const struct expr *result, const struct expr *otherwise);

size_t new_slot(struct rewriter *rewriter, const struct expr *bound);

/* These put a clause or rule at the link, and give the link after it. */
const struct clause **insert_clause(struct rewriter *rewriter, const struct clause **link,
                                    enum clause_kind kind, size_t slot, const struct expr *expr);
const struct rule **insert_rule(struct rewriter *rewriter, const struct rule **link,
                                struct rule rule);

/* Copies code, with new slots for all that it binds. */
struct copier {
  struct rewriter *rewriter;
  struct arena *arena;
  size_t *slots; /* for each old slot, one more than its new one; or 0 if it stays */
};

/* For code whose frame has that many slots. */
struct copier copier_new(struct rewriter *rewriter, size_t slot_count);
/* Gives the slot a new one, for the copies that follow. */
size_t copy_slot(struct copier *copier, size_t slot);
const struct expr *copy_expr(struct copier *copier, const struct expr *expr);
/* As far as `end`, which is left out and may be NULL. */
const struct clause *copy_clauses(struct copier *copier, const struct clause *clauses,
                                  const struct clause *end);
/* For a second use of an expression in the rules. */
const struct expr *duplicate(struct rewriter *rewriter, const struct expr *expr);

/* Puts at `link` a copy of the rule, and gives the copy of its clause `marked`. */
struct clause *insert_rule_copy(struct rewriter *rewriter, const struct rule **link,
                                const struct rule *rule, const struct clause *marked);

/* facts.c */

static inline bool is_trivial(const struct expr *expr) {
  return expr->kind == EXPR_LITERAL || expr->kind == EXPR_LOCAL;
}

/* What a variable is set to, if it is one and that is known; else the expression. */
static inline const struct expr *value_behind(const struct rewriter *rewriter,
                                              const struct expr *expr) {
  const struct expr *bound =
      expr->kind == EXPR_LOCAL ? rewriter->slots.items[expr->slot].value : NULL;
  return bound ? bound : expr;
}

/* Whether a `while` can end this loop. */
bool has_own_while(const struct clause *loop);
size_t count_loops(const struct clause *clauses, const struct clause *end);

/* Whether a loop of a move can give way to several rules, which share its turns in order. */
bool may_split_at(const struct rewriter *rewriter, const struct rule *rule,
                  const struct clause *loop);

/* True only if they are written alike, and bind nothing. */
bool is_same_expr(const struct expr *left, const struct expr *right);

/* Of a scalar, wherever it does not fail. */
struct value_range value_range(struct rewriter *rewriter, const struct expr *expr);

/* False only if it is sure to give a value, and to give no warning. */
bool may_fail(struct rewriter *rewriter, const struct expr *expr);
/* The same, given the values of its operands. */
bool may_fail_itself(struct rewriter *rewriter, const struct expr *expr);

/* Whether the expression is sure to pass the `nat` checks of the type. */
bool is_surely_natural(struct rewriter *rewriter, const struct type *type, const struct expr *expr);

/* linear.c */

enum { LINEAR_TERMS = 6 };

/* An integer as a sum of multiples of other expressions, with no regard to overflow. */
struct linear {
  exact constant;
  size_t count;
  struct linear_term {
    const struct expr *atom;
    exact factor; /* never 0 */
  } terms[LINEAR_TERMS];
};

/* Adds `factor` times the expression, seeing through variables that name sums of other variables.
   False if that takes too many terms or too large a number. */
bool linear_add(const struct rewriter *rewriter, struct linear *sum, const struct expr *expr,
                exact factor);
/* Takes out the variable's term, and gives its factor, or 0. */
exact linear_remove(struct linear *sum, size_t slot);
/* `sign` times the sum. */
const struct expr *linear_expr(struct rewriter *rewriter, const struct expr *like,
                               const struct linear *sum, int sign);

#endif
