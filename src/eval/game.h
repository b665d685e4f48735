/* Games as the evaluator keeps them. */
#ifndef GAMEC_EVAL_GAME_H
#define GAMEC_EVAL_GAME_H

#include "eval/code.h"
#include "eval/instance.h"
#include "value/compare.h"

struct rule_code {
  const struct rule *rule;
  const struct step *steps;
  const struct node *target;
  /* Where the target is written as a sum of this game's own states: how many there are, and their
     varying arguments, state after state. Such a move builds no position. */
  size_t own_parts;
  const struct node **own_arguments;
  const struct batch *batch; /* or NULL */
  const struct rule_code *next;
};

/* The source rules, or what the passes made of them. */
struct rule_list {
  const struct definition *definition;
  const struct rule_code *first;
  const struct rule_code *last_reduce, *last_stop_all; /* or NULL */
};

struct game_code {
  const struct definition *definition;
  bool *fixed; /* for each parameter */
  size_t fixed_count, varying_count;
  size_t *order;             /* the numbers of the fixed parameters, then of the varying ones */
  const struct type **types; /* in that order */
  bool *natural;             /* in that order: whether the type holds a `nat` */
  struct key_codec *fixed_codec, *varying_codec;

  /* A short list of scalars that keeps its length is keyed as a tuple, so that it can index a dense
     table. Each length up to `longest_sized` has its own codec and instances. Any other counts as
     length 0, whose codec is `varying_codec`. */
  size_t sized; /* that parameter, or NO_SLOT */
  size_t longest_sized;
  unsigned sized_field; /* how many fields come before it */
  struct key_codec *sized_codecs[TABLE_MOST_FIELDS + 1];

  const struct node *where;
  bool where_varies; /* else an instance has either no states or all */
  const struct rule_list *source;
  const struct rule_list *optimised; /* NULL until it is needed; it may be `source` */
  size_t specialised_count;          /* of its instances */
  bool compiled;

  struct map instances[TABLE_MOST_FIELDS + 1]; /* by length, and the key of the fixed arguments */
  struct instance *latest;
  value *latest_arguments; /* fixed and permanent, so that equal words mean `latest` */
};

struct game_code *game_code_of(struct machine *machine, const struct definition *game);
void game_code_free(struct machine *machine, struct game_code *code);

const struct rule_list *compile_rules(struct machine *machine, const struct game_code *code,
                                      const struct definition *rules);

/* The rules that solvers run; see lang/passes/passes.h. */
const struct rule_list *instance_optimised(struct instance *instance);

struct key_codec *game_codec(struct machine *machine, struct game_code *code, size_t length);

/* Whether the varying arguments pass their `nat` checks. */
static inline bool game_is_natural(const struct game_code *code, const value *varying) {
  const struct type *const *types = code->types + code->fixed_count;
  for (size_t i = 0; i < code->varying_count; i++) {
    if (!code->natural[code->fixed_count + i]) continue;
    if (types[i]->kind == TYPE_INT ? varying[i] < 0 : !value_is_natural(types[i], varying[i]))
      return false;
  }
  return true;
}

/* Whether all the arguments pass `where`. */
bool game_admits(struct machine *machine, const struct game_code *code, const value *arguments);

/* The two halves of `machine_is_state`: the `nat` checks, and then `where`. */
bool component_is_natural(const struct component *component);
bool component_is_admitted(struct machine *machine, const struct component *component);

_Noreturn void fail_not_a_state(struct machine *machine, const struct component *component);

/* Fails if the arguments are not a state. */
struct state game_state(struct machine *machine, struct game_code *code, const value *arguments);

/* Of a component that is known to be a state. */
struct state component_state(struct machine *machine, const struct component *component);

/* The ruleset's two functions, as the evaluator runs them. */
void instance_expand(struct ruleset *ruleset, uint64_t key, struct options *options);
bool instance_reduce(struct ruleset *ruleset, uint64_t key, struct options *options);

#endif
