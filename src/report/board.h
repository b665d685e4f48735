/* The boards of a position, and their drawings. A board is a grid, or a rectangle given as a list
   of rows, at any depth in a component's arguments. */
#ifndef GAMEC_REPORT_BOARD_H
#define GAMEC_REPORT_BOARD_H

#include "value/runtime.h"

enum { BOARD_LIMIT = 26 /* one for each letter */ };

/* Rows and then columns, both ends included. It is empty if `least` is past `most`. */
struct board_extent {
  int64_t least[2], most[2];
};

struct board {
  const struct type *type;
  value cells;
  size_t component;
  struct board_extent extent;
  char letter; /* zero if it is not drawn: it is empty, ragged or too large */
};

/* In the order in which the position is written. They point into it. */
struct boards {
  size_t count;
  struct board items[BOARD_LIMIT];
};

/* A grid does not record the rim that play has used up, and would seem to shrink. So the positions
   of one game share a frame, empty when zeroed, with all that each of their grids has covered. */
struct board_frame {
  size_t count;
  struct board_extent extents[BOARD_LIMIT];
};

/* Also widens the frame, unless the position has another number of boards than the first had. */
struct boards boards_find(struct board_frame *frame, value position);

/* Whether the type is that of a board; and whether it is or holds one. */
bool type_is_board(const struct type *type);
bool type_holds_board(const struct type *type);

/* Appends lines that show the boards side by side, as many as fit a screen; or nothing. */
void boards_draw(struct text *text, const struct boards *boards);

#endif
