/* The way that a line of play is going: its states as a few numbers, and how each of them moves.

   The numbers are the scalars, those in tuples and in short lists that keep their length, and the
   sizes of other collections. A trajectory is only a guess; family/long_play/long_play.h puts it to
   the proof. */
#ifndef GAMEC_FAMILY_LONG_PLAY_TRAJECTORY_H
#define GAMEC_FAMILY_LONG_PLAY_TRAJECTORY_H

#include "eval/instance.h"
#include "family/symbolic/estimate.h"

enum { COORDINATE_LIMIT = 32 };

struct coordinate {
  wide start;
  struct interval range; /* that has been seen */
  int sign;              /* 1 or -1 if it has moved, and only that way */
  wide step, stride;     /* the greatest of its changes, and their gcd */
  bool may_be_negative;
};

/* How a parameter is read: else it is a list of so many numbers. */
enum {
  READ_BY_TYPE = -1,
  READ_AS_CONSTANT = -2,
  READ_WITH_GREATEST = -3 /* a set, as its size and its greatest element less the base */
};

struct viewpoint {
  unsigned plies;      /* so many moves count as one */
  bool reads_greatest; /* of each set of numbers */
  size_t base;         /* the parameter whose value, or size, those keep pace with */
};

struct trajectory {
  struct instance *instance; /* of the start */
  const value *arguments;    /* of the start */
  const int64_t *readings;   /* for each parameter */
  struct viewpoint viewpoint;
  size_t count;
  struct coordinate coordinates[COORDINATE_LIMIT];
};

/* Of the line's last states, from the one of them at depth `start`, which must be in the same game
   as the last. False if nothing moves one way. What it points to is temporary. */
bool trajectory_observe(struct trajectory *trajectory, struct estimator *estimator,
                        struct play play, size_t start, struct viewpoint viewpoint);

/* From the game's arguments to the coordinates. False if they are not of the trajectory's shape. */
bool trajectory_measure(const struct trajectory *trajectory, struct estimator *estimator,
                        const struct estimate *arguments, struct rough *coordinates);

/* And back, to all the arguments that have them and that pass their `nat` checks. */
void trajectory_arguments(const struct trajectory *trajectory, struct estimator *estimator,
                          const struct rough *coordinates, struct estimate *arguments);

#endif
