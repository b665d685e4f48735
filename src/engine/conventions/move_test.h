/* Tells which moves of one sum win, under misère play or with loopy parts. Where a theory applies,
   a move costs the same however many parts there are. */
#ifndef GAMEC_ENGINE_CONVENTIONS_MOVE_TEST_H
#define GAMEC_ENGINE_CONVENTIONS_MOVE_TEST_H

#include "engine/conventions/conventions.h"

struct move_test;

/* Copies the parts. `move_test_free` takes a `struct move_test *`, and so serves as a cleanup. */
struct move_test *move_test_new(struct conventions *conventions, struct sum sum, bool misere);
void move_test_free(void *test);

enum aim {
  AIM_NOTHING, /* no move in this part wins */
  AIM_NIMBER,  /* the part is not loopy, and just its moves to one normal-play nimber win */
  AIM_UNKNOWN  /* ask `move_test_wins` about each move */
};

enum aim move_test_aim(struct move_test *test, size_t part, int64_t *nimber);

/* Whether replacing part number `part` by its option `target` wins. */
bool move_test_wins(struct move_test *test, size_t part, struct sum target);

/* Of a winning move, where a part is loopy. */
struct loopy_rank move_test_rank(struct move_test *test, size_t part, struct sum target);

#endif
