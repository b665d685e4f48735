/* A fingerprint of a game's rules with all that they read, which is the same in every process of
   one version of gamec. Games with one fingerprint have the same states, with the same values.

   It covers the source IR of the game, and of the games, functions and constants that this reaches.
   -D has replaced its constant's expression by then. It covers the text of the input if any of
   those calls input(), and the games' names, which printing a position shows.

   It leaves out places in the source, all other names, and whatever is not reached. It leaves out
   labels too, unless something reached calls moves(), and so can read them. */
#ifndef GAMEC_LANG_RULES_FINGERPRINT_H
#define GAMEC_LANG_RULES_FINGERPRINT_H

#include "lang/ir.h"
#include "value/fingerprint.h"

/* It evaluates nothing. False if the rules call input(), and `runtime_take_input` has not been. */
bool rules_fingerprint(struct runtime *runtime, const struct definition *game,
                       struct fingerprint *fingerprint);

#endif
