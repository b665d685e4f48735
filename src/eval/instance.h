/* Games as rulesets.

   A parameter that every move and reduction passes on unchanged is fixed. An instance is a game
   with its fixed parameters filled in, and its keys pack only the other, varying ones. */
#ifndef GAMEC_EVAL_INSTANCE_H
#define GAMEC_EVAL_INSTANCE_H

#include "eval/machine.h"

/* Owned by the machine. Every ruleset that the machine gives out is an instance. */
struct instance {
  struct ruleset ruleset; /* first, so that a ruleset is its instance */
  struct machine *machine;
  const struct definition *game;
  const bool *fixed;      /* for each parameter */
  const value *arguments; /* for each parameter: if it is fixed, its permanent value */
  size_t varying_count;
  size_t length;           /* of a short list that keeps it, or 0; see game.h */
  struct key_codec *codec; /* of the varying parameters, in order; one for each length */
  struct game_code *code;  /* the evaluator's own */
  uint64_t heat;           /* the evaluator's steps in its states */
  const struct rule_list
      *specialised; /* once it is hot, its rules with the fixed arguments filled in */
};

static inline struct instance *as_instance(struct ruleset *ruleset) {
  return (struct instance *)ruleset;
}

/* Whether the component passes its `nat` checks and its `where`. */
bool machine_is_state(struct machine *machine, const struct component *component);

/* Fails if the component is not a state. */
struct state machine_state(struct machine *machine, const struct component *component);

/* Fills in every parameter, fixed or not, perhaps with temporaries. */
void instance_unpack(struct instance *instance, uint64_t key, value *arguments);

/* The game's rules after the passes; see lang/passes/passes.h. The first is kept for all instances.
   The second is made afresh, and knows the constants that play has worked out since. */
const struct definition *instance_rules(struct instance *instance);
const struct definition *machine_optimise(struct machine *machine, const struct definition *game,
                                          const value *arguments, bool any_order);

/* Whether a `stop all` applies to the state. */
bool instance_is_over(struct ruleset *ruleset, uint64_t key);

/* The state as a temporary position of one component. */
value machine_position(struct machine *machine, struct state state);

/* The instances so far, by their ruleset numbers from 1; NULL past the last. */
struct instance *machine_instance(const struct machine *machine, uint32_t number);

#endif
