/* Passes from IR to IR, which bring the ways to spell a game's rules to one form.

   In every state, the optimised rules either fail, or give the same options as the source rules, in
   the same order. They fail wherever the source rules meet an error, and may fail elsewhere too,
   near an overflow. So whoever runs them answers a failure by running the source rules in that
   state, and errors keep their message, place and bindings. They have no labels and no scopes. */
#ifndef GAMEC_LANG_PASSES_PASSES_H
#define GAMEC_LANG_PASSES_PASSES_H

#include "lang/ir.h"
#include "value/runtime.h"

struct pass_options {
  struct runtime *runtime;
  struct arena *arena; /* for the result */
  /* The permanent value of an expression that reads no variable. False if it fails or takes long.
     The expression does not outlive the call. */
  bool (*evaluate)(void *data, const struct expr *closed, size_t slot_count, value *result);
  void *data;
  const bool *fixed;      /* for each parameter */
  const value *arguments; /* or NULL: the rules need only serve these fixed arguments */
  bool any_order;         /* only the set of options matters, as to a mex */
};

/* A copy of the game with other rules and a larger frame, or the game itself if no pass applies.
   States in those rules are still states of `game`. */
const struct definition *optimise_game(const struct definition *game, struct pass_options options);

#endif
