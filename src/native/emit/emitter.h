/* The insides of the translator. It walks the IR once, and prints a C statement for each step.

   What an expression leaves behind is a term: a C variable or literal, with all that is known of
   its value. So range analysis, inlining and keeping tuples in registers all happen as the code is
   printed. Only numbers and the translator's own words are ever printed: a name, label or string
   of the program appears at most as an address. */
#ifndef GAMEC_NATIVE_EMIT_EMITTER_H
#define GAMEC_NATIVE_EMIT_EMITTER_H

#include "base/optimisation.h"
#include "lang/ir.h"
#include "native/runtime/support.h"

#include <assert.h>

/* One change to a spread list, at a place that shows only when the code runs. */
struct edit {
  struct term *index, *before, *after;
  struct edit *next;
};

struct term {
  const char *name;  /* NULL if the term is spread */
  int64_t low, high; /* of the word; if they are equal, it is a constant */

  struct term **items; /* a spread list, tuple or string has no memory until it needs some */
  size_t count;
  struct term *original; /* or NULL: the spread list from which `edits` make this one */
  struct edit *edits;

  const struct type *declared; /* or NULL: a type whose `nat`s the value is known to meet */
  struct term *maximum_of[2];  /* or NULL */
  const struct clause *loop;   /* or NULL: the loop over a set that gives this member */
  struct term *set;            /* with `loop`: that set */
  struct term *member_bit;     /* and the member's bit, where the set is not listed */
  bool closed;                 /* it is the same every time that the code runs */
  bool is_affine;              /* it varies with the variable being probed, and is affine in it */
  bool has_long_stride;        /* it is made with a product of two numbers that may be large */
};

/* small + gap <= large */
struct fact {
  const struct term *small, *large;
  int gap;
};

/* An available expression: an operation whose result is in a variable already. */
struct available {
  int operation;
  struct term *left, *right, *result;
};

/* Bounds as they were before a condition narrowed them. */
struct narrowing {
  struct term *term;
  int64_t low, high;
};

/* One activation of a definition, which may be inlined in another. */
struct activation {
  uint64_t number; /* 0 for the evaluator's frame, whose slots are read from memory */
  size_t depth;
  bool in_game;
};

enum { MOST_RUNS = 2 };

struct emitter {
  struct context *context;
  struct native_host *host;
  struct arena arena;
  struct text source;       /* finished functions, and static variables */
  struct text locals, body; /* of the function being written */
  struct text refreshing;   /* its macro REFRESH, which runs first and after the host has */
  const struct kept_box *kept_boxes; /* the boxes that REFRESH reads; see box.c */
  uint64_t serial;

  struct activation activation;
  struct map slots;          /* by activation and slot, to terms */
  VECTOR(struct fact) facts; /* these three hold to the end of their block */
  VECTOR(struct available) available;
  VECTOR(struct narrowing) narrowings;

  size_t allocations; /* counts the statements that may take from the runtime's stack */
  size_t heavy_steps; /* the loops and calls */
  size_t host_calls;  /* the calls of the host */
  double turns;       /* how often the current statement can run, at most */

  const struct definition *game;      /* whose rules these are, or NULL */
  const struct definition *optimised; /* those rules, after the passes */
  struct native_layout layout;        /* of that game */
  struct term **parameters;           /* of that game */
  struct fused_traits traits;         /* of its fused function */
  bool has_options;                   /* the function has a stack of options, one perhaps open */
  struct term *own_string;            /* or NULL: the state, if it is a string; see splices.c */

  unsigned large_memos; /* so far */
  bool is_memoising;

  const char *probe_exit; /* or NULL; see runs.c */
  bool is_nonlinear;      /* an affine term has been used in a way that is not affine */
  const char *probed_links[MOST_RUNS]; /* which only the turns after the probe fill in */
  unsigned probed_link_count;
};

/* For a place where the optimisation applies: false if it is off, and else it counts. */
static inline bool emitter_uses(const struct emitter *emitter, enum optimisation which) {
  return optimisation_fires(emitter->context, which);
}

/* emitter.c: text and terms */

#define BAIL "bail" /* the label where every failed check goes */

/* Prints a line. In the format, $ stands for a `struct term *` and @ for a string. */
void emit(struct emitter *emitter, const char *format, ...);
void emit_to(struct emitter *emitter, struct text *text, const char *format, ...);
void emit_label(struct emitter *emitter, const char *label);
const char *emit_name(struct emitter *emitter, const char *stem);

/* Whatever is learnt in a block is forgotten at its end. So a label that is jumped to from a block
   must be placed after that end. */
struct block {
  size_t facts, available, narrowings;
};

struct block block_open(struct emitter *emitter);
void block_close(struct emitter *emitter, struct block block);

/* A block that seldom runs, leaves no temporary and polls if it is long. The loops round it need
   do neither for its sake. Nothing may jump out of it but to bail. */
struct cold_block {
  struct block block;
  size_t allocations, heavy_steps;
};

struct cold_block cold_block_open(struct emitter *emitter);
void cold_block_close(struct emitter *emitter, struct cold_block cold);

/* A new variable, of which nothing is known. The format is as in `emit`. */
struct term *term_define(struct emitter *emitter, const char *format, ...);
struct term *term_declare(struct emitter *emitter);
struct term *term_named(struct emitter *emitter, const char *name);
struct term *term_number(struct emitter *emitter, int64_t number);
struct term *term_address(struct emitter *emitter, const void *address);
struct term *term_spread(struct emitter *emitter, struct term **items, size_t count);
struct term **term_array(struct emitter *emitter, size_t count);

/* The terms as a C array of values. */
const char *term_list(struct emitter *emitter, struct term *const *terms, size_t count);

static inline bool term_is_constant(const struct term *term) { return term->low == term->high; }

static inline bool term_is(const struct term *term, int64_t number) {
  return term->low == number && term->high == number;
}

static inline bool term_same(const struct term *left, const struct term *right) {
  return left == right || (term_is_constant(left) && term_is(right, left->low));
}

void emit_bind(struct emitter *emitter, size_t slot, struct term *term);
struct term *emit_local(struct emitter *emitter, size_t slot);

/* Starts an activation with these parameters, and gives the one to go back to. */
struct activation emit_enter(struct emitter *emitter, const struct definition *definition,
                             struct term *const *arguments);

/* Ends the function whose body has been printed. */
void emit_function(struct emitter *emitter, const char *heading, uint64_t most_turns);

/* bounds.c: what is known */

/* Narrows a term's bounds for good, and returns it. */
struct term *term_within(struct term *term, int64_t low, int64_t high);
void term_declare_type(struct term *term, const struct type *type);

/* Whether small + gap <= large is known. A gap is 0 or 1. */
bool known_at_most(const struct emitter *emitter, const struct term *small,
                   const struct term *large, int gap);
void assume_at_most(struct emitter *emitter, struct term *small, struct term *large, int gap);

/* Jumps to `otherwise` unless it holds, and then assumes it. */
void require_at_most(struct emitter *emitter, struct term *small, struct term *large, int gap,
                     const char *otherwise);

/* In a probe, leaves it unless the two terms are in the same order at both its ends. If they are
   to be `apart`, it is also left where they are equal. False, with nothing printed, if they do not
   move. */
bool require_steady_order(struct emitter *emitter, struct term *left, struct term *right,
                          bool apart);

/* An operation is an `enum expr_kind`, or one of these. */
enum { OPERATION_ROOT = -1, OPERATION_ZIGZAG = -2, OPERATION_ARRAY = -3 };

struct term *available_find(const struct emitter *emitter, int operation, const struct term *left,
                            const struct term *right);
struct term *available_add(struct emitter *emitter, int operation, struct term *left,
                           struct term *right, struct term *result);

/* operators.c */

struct term *emit_operator(struct emitter *emitter, enum expr_kind kind, struct term *left,
                           struct term *right);

/* Calls the function of arithmetic.h whose name is "checked_" and this. `right` may be NULL. */
struct term *emit_checked(struct emitter *emitter, const char *operation, struct term *left,
                          struct term *right);

/* lists.c */

struct term *emit_length(struct emitter *emitter, struct term *list);
struct term *emit_field(struct emitter *emitter, struct term *list, size_t place);

/* The index has been checked. */
struct term *emit_item(struct emitter *emitter, struct term *list, struct term *index);
struct term *emit_index(struct emitter *emitter, struct term *list, struct term *index);
struct term *emit_list(struct emitter *emitter, const struct expr *expr);
struct term *emit_slice_bound(struct emitter *emitter, const struct expr *bound);
void require_in_list(struct emitter *emitter, struct term *list, struct term *index);
void require_natural(struct emitter *emitter, struct term *term, const struct type *type,
                     const char *otherwise);

/* spread.c: short lists of scalars, kept in variables */

enum { LONGEST_SPREAD = TABLE_MOST_FIELDS, LONGEST_SORTED = 8 };

/* The items as a C array. Called early, it saves filling one at each turn of a loop. */
struct term *emit_array(struct emitter *emitter, struct term *list);
struct term *emit_spread_item(struct emitter *emitter, struct term *list, struct term *index);

/* The operands are those of PRIMITIVE_UPDATE, and a change is three of them. */
struct edit *emit_edits(struct emitter *emitter, struct term **operands, size_t count);
struct term *emit_spread_update(struct emitter *emitter, struct term **operands, size_t count);
struct term *emit_changed_item(struct emitter *emitter, struct term *before, struct term **change);
void require_natural_edits(struct emitter *emitter, const struct edit *edits,
                           const char *otherwise);

struct term *emit_spread_sorted(struct emitter *emitter, struct term *list);

/* NULL, with nothing printed, unless the comprehension has one item for each of a short list. */
struct term *emit_spread_map(struct emitter *emitter, const struct expr *fold);

/* expressions.c */

struct term *emit_expr(struct emitter *emitter, const struct expr *expr);
struct term **emit_operands(struct emitter *emitter, const struct expr *expr);

/* Jumps to `otherwise` unless the condition's value is `wanted`. */
void require(struct emitter *emitter, const struct expr *condition, bool wanted,
             const char *otherwise);

/* A join is where the paths to a value meet. */
struct term *join_close(struct term *join);

/* A continuation: prints what is done with an expression. It may be the first field of a struct. */
struct consumer {
  void (*take)(struct emitter *emitter, struct consumer *consumer, const struct expr *expr);
};

/* Hands the consumer the branch of an EXPR_IF that the condition chooses. */
void emit_choice(struct emitter *emitter, const struct expr *choice, struct consumer *consumer);

struct join_consumer {
  struct consumer consumer;
  struct term *join;
};

struct join_consumer join_consumer(struct emitter *emitter, const struct type *type);

struct term *emit_component(struct emitter *emitter, const struct definition *game,
                            struct term *const *arguments);

struct term *emit_position(struct emitter *emitter, const struct definition *game,
                           struct term *const *arguments);

/* primitives.c, sets.c */

struct term *emit_primitive(struct emitter *emitter, const struct expr *expr);

/* Through the library's own function. */
struct term *emit_library_call(struct emitter *emitter, const struct expr *expr,
                               struct term *const *arguments);

/* The same, after an `if` that may have set the result. */
struct term *emit_otherwise(struct emitter *emitter, const struct expr *expr,
                            struct term **operands, struct term *result);

/* NULL if the primitive is not one on sets that has a faster form. */
struct term *emit_set_primitive(struct emitter *emitter, const struct expr *expr);

/* equality.c */

/* NULL unless one side is known to be short. */
struct term *emit_equal(struct emitter *emitter, const struct type *type, struct term *left,
                        struct term *right);

/* A slice that is compared with a short listing is not copied. */
bool compares_a_slice(const struct expr *expr);
struct term *emit_slice_comparison(struct emitter *emitter, const struct expr *equality);

/* calls.c */

/* Calls the function of `struct native_host` that has this name, and a pointer and one more. */
struct term *emit_host_service(struct emitter *emitter, const char *service, struct term *subject,
                               const char *argument);

/* Follows whatever may run the solver. */
void emit_service_end(struct emitter *emitter);
struct term *emit_constant(struct emitter *emitter, const struct definition *constant);
struct term *emit_call(struct emitter *emitter, const struct expr *call);
bool can_inline(const struct emitter *emitter, const struct definition *function);

/* The function's rules, in the current activation. The consumer gets what is returned. */
void emit_returns(struct emitter *emitter, const struct definition *function,
                  struct consumer *consumer);

/* The same, as a checked value. */
struct term *emit_result(struct emitter *emitter, const struct definition *function);

/* Evaluates and checks the arguments, and enters the function. */
struct activation emit_entry(struct emitter *emitter, const struct expr *call);

/* clauses.c */

/* A range that is not empty. */
struct loop_range {
  const struct clause *clause;
  struct term *first, *last, *step;
};

struct loop_body {
  struct consumer *consumer;
  const struct expr *expr;
  bool unrolls; /* its short loops are worth unrolling */
  /* Or NULL. Runs before the first loop, if its turns are counted easily. */
  void (*prepare)(struct emitter *emitter, struct loop_body *body, struct term *turns);
  /* Or NULL. May move the start of any range on, or jump to `done`. */
  void (*shorten)(struct emitter *emitter, struct loop_body *body, struct loop_range *range,
                  const char *done);
  /* Or NULL. True if it has printed its own code for an innermost range. */
  bool (*replace)(struct emitter *emitter, struct loop_body *body, const struct loop_range *range,
                  const char *done);
};

/* Hands the body's expression to its consumer for each binding. */
void emit_clauses(struct emitter *emitter, const struct clause *clauses, struct loop_body *body);
void emit_each(struct emitter *emitter, const struct clause *clauses, const struct expr *expr,
               struct consumer *consumer);

/* Clauses that are not loops. One that fails jumps to `otherwise`. */
void emit_guards(struct emitter *emitter, const struct clause *clauses, const char *otherwise);
bool clauses_loop(const struct clause *clauses);

void emit_range_loop(struct emitter *emitter, const struct loop_range *range,
                     struct loop_body *body, const char *done);
double range_most_turns(const struct loop_range *range);
void assume_in_range(struct emitter *emitter, const struct loop_range *range, struct term *member);

/* The variable of a range, with what is known of it. */
struct term *emit_range_variable(struct emitter *emitter, const struct loop_range *range,
                                 const char *name);

/* prefilter.c */

/* The turns of a range that may pass its first `if`. With no `hits`, that is all of them. */
struct prefilter {
  struct term *hits, *offset, *end;
};

/* The first comes before the loop, and the second opens each turn. */
struct prefilter emit_prefilter(struct emitter *emitter, const struct loop_range *range);
void emit_skip(struct emitter *emitter, const struct prefilter *prefilter,
               const struct loop_range *range, const char *at);

/* splices.c: an item as the state's key holds it. A character that has no number yet, or is not
   ASCII, gets one that no run can hold. */
struct term *emit_number_of(struct emitter *emitter, struct term *item);

/* memo.c */

/* With no `entry`, nothing is memoised. */
struct memo {
  const char *entry, *key;
  struct term *count, *result;
  struct cold_block miss;
};

/* What is printed between these two runs only if the memo has no result for these words. That must
   be a scalar or a permanent value. */
struct memo memo_open(struct emitter *emitter, struct term *const *words, size_t count);
struct term *memo_close(struct emitter *emitter, struct memo memo, struct term *computed);

/* NULL unless the expression is a costly function of one word at most, in a game's rules. */
struct term *emit_memoised(struct emitter *emitter, const struct expr *expr);

struct filter {
  const struct expr *fold; /* what is to be printed */
  struct memo memo;
  struct term *set;
  const char *is_filter, *found;
};

/* The same round any comprehension. Only once it has been printed is it known whether it is a
   filter: one that gives just some members of a set. */
struct filter filter_open(struct emitter *emitter, const struct expr *fold);
struct term *filter_close(struct emitter *emitter, struct filter filter, struct term *computed,
                          bool is_filter);

/* folds.c, questions.c */

struct term *emit_fold(struct emitter *emitter, const struct expr *fold);
struct term *emit_question(struct emitter *emitter, const struct expr *question);

#endif
