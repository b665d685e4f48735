/* What a player is shown of a match. The positions of one match share a frame. */
#ifndef GAMEC_REPORT_MATCH_H
#define GAMEC_REPORT_MATCH_H

#include "query/choices.h"
#include "report/board.h"
#include "report/report.h"

/* On one line, with its boards drawn below. */
void report_position(struct report *report, struct board_frame *frame, value position);

/* Appends a move from the position with those boards, as one line for a menu. */
void caption_choice(struct text *text, value position, const struct boards *boards,
                    const struct choice *choice);

/* Who wins and why, with no move named. */
void report_reasons(struct report *report, struct solution solution);

#endif
