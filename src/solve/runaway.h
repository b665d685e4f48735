/* Lines of play that are too long to follow: foreseeing them, and saying what is wrong. */
#ifndef GAMEC_SOLVE_RUNAWAY_H
#define GAMEC_SOLVE_RUNAWAY_H

#include "solve/ruleset.h"

/* No solver follows a line of play for longer than this. */
#define PLAY_DEPTH_LIMIT 20000000

enum trend { TREND_UNKNOWN, TREND_SHRINKS, TREND_GROWS };

/* What may yet cut a solver's line short. */
struct outlook {
  uint64_t known; /* states that it has met */
  bool may_sweep; /* whether a dense table can be filled with no line of play */
};

/* Play from the state at depth `start` can last over so many moves. */
struct forecast {
  size_t start;
  uint64_t moves;
  enum trend trend;
};

/* It belongs to the line's last state. */
struct forecaster {
  /* True only on a proof that the solver cannot get by within its limits. */
  bool (*forecast)(struct play play, struct outlook outlook, struct forecast *forecast);
  enum trend (*trend)(struct play play);
};

/* When a solver that must reach every state next looks ahead. It starts zeroed. */
struct lookout {
  size_t depth;
  uint64_t renewal; /* the count of solved states from which a new line is looked at early again */
};

/* For the start of each search, with the count of states solved so far. */
static inline void lookout_start(struct lookout *lookout, uint64_t solved) {
  enum { FIRST_LOOK = 64, STATES_BETWEEN_RENEWALS = 1 << 18 };
  if (solved >= lookout->renewal)
    *lookout = (struct lookout){FIRST_LOOK, solved + STATES_BETWEEN_RENEWALS};
}

/* For a line that has reached the lookout's depth. It fails if the line is at the limit, or is
   proved to pass it. */
void lookout_look(struct context *context, struct lookout *lookout, struct play play,
                  struct outlook outlook);

_Noreturn void fail_runaway(struct context *context, struct play play);

/* For a cleanup: if the line is long, adds its end to the failure that cuts it short. */
void note_long_play(struct context *context, struct lookout *lookout, struct play play);

#endif
