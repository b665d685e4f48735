/* Games in which one move can end the whole sum, and win it.

   A state is over if the move into it did that. It is loony (Winning Ways, chapter 12) if it has
   a move to a sum with such a part. Any other state is calm.

   Theorem. The player to move has lost a sum with a part that is over, and wins any other that has
   a loony part. So a move that leaves a loony part is a blunder, no better than having no move, and
   a sum of calm states has the outcome of the same sum with the blunders left out.

   That game of safe moves is an ordinary one, and it is all that the solvers get to see. */
#ifndef GAMEC_SOLVE_ENDING_H
#define GAMEC_SOLVE_ENDING_H

#include "solve/sum.h"

/* A sum has the greatest ending of its parts. */
enum ending { ENDING_CALM, ENDING_LOONY, ENDING_OVER };

/* From now on the ruleset's `expand` gives only the safe moves, and is for calm states alone.
   Every ruleset that leads to this one must be adopted too. */
void ending_adopt(struct context *context, struct ruleset *ruleset,
                  bool (*is_over)(struct ruleset *ruleset, uint64_t key));
void ending_release(struct ruleset *ruleset); /* it need not have been adopted */

enum ending state_ending(struct state state);
enum ending sum_ending(struct sum sum);

/* As `sum_ending(sum) == ENDING_OVER`, with no look at any move. */
bool sum_is_over(struct sum sum);

/* Whether a part of the calm sum has a blunder, which counts as a move in its remoteness. */
bool sum_has_blunder(struct sum sum);

#endif
