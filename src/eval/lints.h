/* The warnings of lang/check/lints.h that need values, and the one that needs the rules to be run.
   Each is given once. */
#ifndef GAMEC_EVAL_LINTS_H
#define GAMEC_EVAL_LINTS_H

#include "eval/game.h"

/* For a call of grid(rows) whose rows are not written out. */
void review_rows(struct machine *machine, const struct expr *call, value rows);

/* For a loop with an `order`. */
void review_order(struct machine *machine, const struct clause *loop, value list);

/* Warns of a `stop` that was likely meant as `stop all`. It reports no error in the rules. */
void review_stops(struct machine *machine, const struct game_code *code);

#endif
