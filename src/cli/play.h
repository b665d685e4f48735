/* The `play` verb: a game against the solver, which reads the player's moves from the console. */
#ifndef GAMEC_CLI_PLAY_H
#define GAMEC_CLI_PLAY_H

#include "cli/session.h"

/* Moves further down the list than this are chosen by name, since counting to them takes long. */
enum { PLAY_NUMBER_LIMIT = 10000000 };

enum gamec_status run_play(struct session *session, const struct gamec_query *query);

#endif
