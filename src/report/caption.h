/* Positions as text that goes with their drawings: each drawn board is called by its letter. */
#ifndef GAMEC_REPORT_CAPTION_H
#define GAMEC_REPORT_CAPTION_H

#include "report/board.h"

/* As in "cram(A) + nim(3)". `boards` are the position's own. */
void caption_position(struct text *text, value position, const struct boards *boards);

/* What a move leaves of component number `component` of the position with those boards, as in
   "cram(A - {(0, 0), (0, 1)})". */
void caption_target(struct text *text, value target, const struct boards *boards, size_t component);

#endif
