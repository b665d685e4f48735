/* The way that a line of play is going: its states as a few numbers, and how each of them moves.

   The numbers are the scalars, those in tuples and in short lists that keep their length, and the
   sizes of other collections. A course is only a guess; family/long_play/long_play.h puts it to the
   proof. */
#ifndef GAMEC_FAMILY_LONG_PLAY_COURSE_H
#define GAMEC_FAMILY_LONG_PLAY_COURSE_H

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
enum { READ_BY_TYPE = -1, READ_AS_CONSTANT = -2 };

struct course {
  struct instance *instance; /* of the start */
  const value *arguments;    /* of the start */
  const int64_t *readings;   /* for each parameter */
  unsigned round;            /* so many moves count as one */
  size_t count;
  struct coordinate coordinates[COORDINATE_LIMIT];
};

/* Of the line's last states, from the one of them at depth `start`, which must be in the same game
   as the last. False if nothing moves one way. What it points to is temporary. */
bool course_observe(struct course *course, struct estimator *estimator, struct play play,
                    size_t start, unsigned round);

/* From the game's arguments to the coordinates. False if they are not of the course's shape. */
bool course_measure(const struct course *course, struct estimator *estimator,
                    const struct estimate *arguments, struct rough *coordinates);

/* And back, to all the arguments that have them and that pass their `nat` checks. */
void course_arguments(const struct course *course, struct estimator *estimator,
                      const struct rough *coordinates, struct estimate *arguments);

#endif
