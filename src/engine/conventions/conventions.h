/* Answers what XOR cannot: misère play, remoteness, and sums with loopy parts.

   It uses the theories in solve/misere and solve/loopy, or searches whole sums where they are
   switched off. Every function may fail, and leaves the conventions usable. */
#ifndef GAMEC_ENGINE_CONVENTIONS_CONVENTIONS_H
#define GAMEC_ENGINE_CONVENTIONS_CONVENTIONS_H

#include "solve/loopy/value.h"
#include "solve/search.h"
#include "solve/sum.h"

struct conventions;

/* `search` gives the nimbers of ordinary parts beside loopy ones, and outlives the result.
   `reduces` says whether the `reduce` of a loopy game is used. */
struct conventions *conventions_new(struct context *context, struct search *search, bool reduces);
void conventions_free(struct conventions *conventions); /* takes NULL too */

/* These four fail if a move may end the whole sum, and the middle two if a part is loopy. */
enum outcome conventions_misere_outcome(struct conventions *conventions, struct sum sum);
int64_t conventions_misere_nimber(struct conventions *conventions, struct sum sum);
void conventions_genus(struct conventions *conventions, struct sum sum, struct text *text);
/* A component's genus and tameness, to show beside a result. A wild genus can cost far more than
   the result did: its moves are taken from `*allowance`, and it is false if that runs out.
   A loopy state has none. */
bool conventions_classify(struct conventions *conventions, struct state state, uint64_t *allowance,
                          struct text *genus, bool *tame);

/* Of any sum. It fails for a draw. */
int64_t conventions_remoteness(struct conventions *conventions, struct sum sum);

/* Normal play of a calm sum with loopy parts. A value's exits are valid until the next call. */
enum outcome conventions_loopy_outcome(struct conventions *conventions, struct sum sum);
struct loopy_value conventions_loopy_value(struct conventions *conventions, struct sum sum);

/* For --stats: appends a line for each method that has been used. */
void conventions_describe_work(const struct conventions *conventions, struct text *text);

#endif
