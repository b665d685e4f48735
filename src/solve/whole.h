/* Misère play, remoteness and loopy play by their definitions: a search over whole sums. It needs
   no theory, and its cost is the product of the parts' sizes. */
#ifndef GAMEC_SOLVE_WHOLE_H
#define GAMEC_SOLVE_WHOLE_H

#include "solve/loopy/value.h"
#include "solve/sum.h"

struct whole;

struct whole *whole_new(struct context *context);
void whole_free(struct whole *whole);

/* No part may be loopy in these three. */
bool whole_misere_wins(struct whole *whole, struct sum sum);
int64_t whole_misere_nimber(struct whole *whole, struct sum sum);
void whole_genus(struct whole *whole, struct sum sum, struct text *text);

/* Says who wins a sum with no loopy part under misère play. */
struct misere_judge {
  bool (*wins)(void *data, struct sum sum);
  void *data;
};

/* As the remoteness, under misère play, of a sum with loopy parts. It counts moves only until play
   leaves those parts, which is enough for a winner to make progress. */
int64_t whole_misere_distance(struct whole *whole, struct sum sum, struct misere_judge judge);

/* Odd if the player to move wins, even if that player loses, or REMOTENESS_OF_DRAW. */
int64_t whole_remoteness(struct whole *whole, struct sum sum);
enum outcome whole_outcome(struct whole *whole, struct sum sum);

/* The exits are valid until the next call. */
struct loopy_value whole_loopy_value(struct whole *whole, struct sum sum);

uint64_t whole_state_count(const struct whole *whole);

#endif
