/* Functions and constants as the evaluator keeps them. */
#ifndef GAMEC_EVAL_ROUTINE_H
#define GAMEC_EVAL_ROUTINE_H

#include "eval/code.h"

/* A `let` or `return`. */
struct statement {
  const struct step *steps;
  const struct node *result; /* NULL in a `let` */
  const struct statement *next;
};

struct routine {
  const struct definition *definition;
  bool compiled;
  const struct statement *body;
  bool checks_arguments, checks_result; /* for a `nat` in their types */
  struct hot_spot spot;

  bool known;      /* of a constant */
  bool takes_long; /* so the passes do not wait for it */
  value constant;

  struct key_codec *codec; /* of a recursive function's arguments */
  struct map memo;         /* their keys, to one more than an index of `results` */
  VECTOR(value) results;
};

/* Made at first need; its body is compiled when it is first run. */
struct routine *routine_of(struct machine *machine, const struct definition *definition);
void routine_free(struct machine *machine, struct routine *routine);

/* `slots` is the function's frame, on the runtime's stack, and starts with the arguments. The call
   may release it and all above it. */
value routine_call(struct machine *machine, struct routine *routine, value *slots);

value routine_force(struct machine *machine, struct routine *constant);

#endif
