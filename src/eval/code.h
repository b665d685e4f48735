/* The evaluator's insides. The IR is compiled, at first need, to trees of nodes and chains of
   steps, each of which carries the function that runs it. */
#ifndef GAMEC_EVAL_CODE_H
#define GAMEC_EVAL_CODE_H

#include "eval/machine.h"
#include "value/runtime.h"

struct machine {
  struct runtime *runtime;
  struct context *context;
  struct machine_hooks hooks;
  struct arena arena;  /* holds all compiled code */
  struct map entries;  /* expressions and clauses that callers have run, to their code */
  struct map routines; /* functions and constants, to their `struct routine` */
  struct map games;    /* games, to their `struct game_code` */
  struct map reviewed; /* for eval/lints.c */
  VECTOR(struct instance *) instances;

  struct frame *frame; /* the innermost */
  size_t call_depth;
  uint64_t steps;      /* turns of loops, and calls */
  uint64_t step_limit; /* zero, except in `machine_attempt` */
};

struct frame {
  struct machine *machine;
  value *slots;
  const struct definition *definition; /* NULL in a query */
  /* Set before whatever may meet an error or open another frame, so that its scope is live then. */
  const struct expr *site;
  struct frame *caller;
  struct race *race; /* the innermost that this frame runs, or NULL */
};

static inline void frame_open(struct frame *frame, struct machine *machine,
                              const struct definition *definition, value *slots) {
  *frame = (struct frame){machine, slots, definition, NULL, machine->frame, NULL};
  machine->frame = frame;
}

static inline void frame_close(const struct frame *frame) { frame->machine->frame = frame->caller; }

static inline value *machine_words(struct machine *machine, size_t count) {
  return stack_take(&machine->runtime->stack, count);
}

_Noreturn void machine_give_up(struct machine *machine);

static inline void machine_step(struct machine *machine) {
  if (machine->steps++ >= machine->step_limit - 1) /* no limit wraps round to the largest */
    machine_give_up(machine);
  context_poll(machine->context);
}

/* One run of a hot spot, which the hook may finish before the evaluator does. */
struct race {
  struct hot_spot *spot;
  bool lost;
  value result; /* the hook's */
};

/* Whether the frame's race is lost. The planner's attempts must count their own steps. */
static inline bool race_offer(struct frame *frame) {
  const struct machine_hooks *hooks = &frame->machine->hooks;
  struct race *race = frame->race;
  if (race->spot->heat < hooks->hot_steps || frame->machine->step_limit) return false;
  return race->lost = hooks->overtake(hooks->data, race->spot, frame->slots, &race->result);
}

enum { STEPS_PER_SAMPLE = 4096 };

/* Now and then, gives the frame's race the heat of all the steps since the last time. The sampled
   step moves along, so that it cannot keep time with a loop. True if the race is lost. */
static inline bool race_sample(struct frame *frame) {
  uint64_t steps = frame->machine->steps;
  if ((steps ^ steps / STEPS_PER_SAMPLE) % STEPS_PER_SAMPLE || !frame->race) return false;
  frame->race->spot->heat += STEPS_PER_SAMPLE;
  return race_offer(frame);
}

/* Expressions */

struct node;
struct fold_code {
  const struct step *steps;
  struct hot_spot spot;
};

typedef value node_function(const struct node *node, struct frame *frame);

struct node {
  node_function *run; /* NULL for a local or a literal, which are read in place */
  size_t slot;        /* of a local, a `let` or a field; else NO_SLOT */
  union {
    value literal;
    primitive_function *primitive;
    struct routine *routine;
    struct game_code *game;
    struct fold_code *fold;
  };
  const struct expr *expr;
  size_t count;
  const struct node *operands[];
};

static inline value evaluate(const struct node *node, struct frame *frame) {
  if (node->run) return node->run(node, frame);
  return node->slot == NO_SLOT ? node->literal : frame->slots[node->slot];
}

static inline void evaluate_operands(const struct node *node, struct frame *frame, value *results) {
  for (size_t i = 0; i < node->count; i++) results[i] = evaluate(node->operands[i], frame);
}

/* NULL for NULL. */
const struct node *compile_expr(struct machine *machine, const struct expr *expr);

/* The same, compiled once however often it is asked for. */
const struct node *entry_node(struct machine *machine, const struct expr *expr);

/* NULL for a kind that is not an operator on scalars. */
node_function *operator_function(enum expr_kind kind);

/* Makes the node, whose operand is compiled, run its fold. */
void compile_fold(struct machine *machine, struct node *node);

/* Makes the node, whose operand is compiled, ask the solver. */
void compile_question(struct machine *machine, struct node *node);

/* Clauses */

enum flow {
  FLOW_NEXT,  /* on to the next binding */
  FLOW_BREAK, /* a `while` ends the nearest loop */
  FLOW_DONE   /* all loops end, and release nothing */
};

enum { BATCH_TURNS = 128 }; /* at most, in a `struct turns` */

/* Some turns of a range, in a row. */
struct turns {
  value first, stride;
  size_t count;
};

/* Takes each binding. Whoever needs more fields puts this first in a larger struct. */
struct consumer {
  enum flow (*take)(struct consumer *consumer, struct frame *frame);
  /* Or NULL. As `move_visitor.advance`. */
  bool (*advance)(struct consumer *consumer, const struct clause *clause, struct frame *frame,
                  value last);
  /* Or NULL: a range whose turns `take_turns` takes many at once, unless it returns false. */
  const struct step *batched;
  bool (*take_turns)(struct consumer *consumer, struct frame *frame, struct turns turns);
  bool takes_all; /* it never ends a loop, so one that is too long can be refused at once */
};

struct step {
  enum flow (*run)(const struct step *step, struct frame *frame, struct consumer *consumer);
  const struct step *next;
  size_t slot;
  const struct node *expr, *bound, *stride;
  const struct clause *clause;
};

static inline enum flow proceed(const struct step *step, struct frame *frame,
                                struct consumer *consumer) {
  return step ? step->run(step, frame, consumer) : consumer->take(consumer, frame);
}

const struct step *compile_clauses(struct machine *machine, const struct clause *clauses);

/* Runs the steps as far as their first binding, and leaves it in the frame. False if none.
   It also stops if the frame's race is lost. */
bool bind_first(const struct step *steps, struct frame *frame);

#endif
