/* Lines of play that are too long to follow: forecasting them, and saying what is wrong. */
#ifndef GAMEC_SOLVE_RUNAWAY_H
#define GAMEC_SOLVE_RUNAWAY_H

#include "solve/ruleset.h"

/* No solver follows a line of play for longer than this. */
#define PLAY_DEPTH_LIMIT 20000000

enum trend { TREND_UNKNOWN, TREND_SHRINKS, TREND_GROWS };

/* What a solver has covered, or may cover, other than along its line of play. */
struct coverage {
  uint64_t known; /* states that it has met */
  bool may_sweep; /* whether a dense table can be filled with no line of play */
};

/* Play from the state at depth `start` can last over so many moves. */
struct forecast {
  size_t start;
  uint64_t moves;
  enum trend trend;
};

/* Says where a line of play is going. That of the line's last state is asked. */
struct forecaster {
  /* True only on a proof that the solver cannot get by within its limits. */
  bool (*forecast)(struct play play, struct coverage coverage, struct forecast *forecast);
  enum trend (*trend)(struct play play);
};

/* The depth at which a solver next asks for a forecast. It starts zeroed. */
struct depth_check {
  size_t depth;
  uint64_t renewal; /* the count of solved states from which a new line is looked at early again */
};

/* For the start of each search, with the count of states solved so far. */
static inline void depth_check_start(struct depth_check *check, uint64_t solved) {
  enum { FIRST_LOOK = 64, STATES_BETWEEN_RENEWALS = 1 << 18 };
  if (solved >= check->renewal)
    *check = (struct depth_check){FIRST_LOOK, solved + STATES_BETWEEN_RENEWALS};
}

/* For a line that has reached the check's depth. It fails if the line is at the limit, or is
   proved to pass it. */
void depth_check_run(struct context *context, struct depth_check *check, struct play play,
                     struct coverage coverage);

_Noreturn void fail_runaway(struct context *context, struct play play);

/* For a cleanup: if the line is long, adds its end to the failure that cuts it short. */
void note_long_play(struct context *context, struct depth_check *check, struct play play);

#endif
