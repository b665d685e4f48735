/* An instance whose varying parameters are a few integers, seen as points with coordinates from 0
   up, and its moves as linear maps on regions of those points. */
#ifndef GAMEC_FAMILY_SPACE_H
#define GAMEC_FAMILY_SPACE_H

#include "eval/instance.h"
#include "family/symbolic/expression.h"

enum { DIMENSION_LIMIT = 3 };

struct axis {
  size_t parameter; /* which is `origin` + `sign` * the coordinate */
  size_t field;     /* or NO_SLOT: that part of the parameter, a tuple, is meant */
  int64_t origin;
  int sign;
  struct interval extent; /* of the coordinate over all states; it may start below 0 */
};

struct space {
  struct instance *instance;
  const struct definition *rules; /* its game, or that after the passes */
  size_t dimension;
  struct axis axes[DIMENSION_LIMIT];
  wide last_hole;       /* if it has holes: no hole has a larger first coordinate */
  bool has_holes;       /* some point within the extents is not a state */
  bool folds_negatives; /* no heap of 0 or less has a move, so 0 stands for them all */
};

/* A method's `rule_out`, for a family whose states are so many integers: 1, or 2 to the limit. */
const char *space_rule_out(const struct instance *instance, size_t fewest, size_t most);

/* Takes the varying integers as the coordinates. The instance must not have been ruled out. */
void space_init(struct space *space, struct instance *instance, bool is_optimised);

/* Gives the integer of each axis. */
void space_unpack(const struct space *space, uint64_t key, value integers[DIMENSION_LIMIT]);

static inline wide axis_coordinate(const struct axis *axis, value parameter) {
  return axis->sign > 0 ? (wide)parameter - axis->origin : (wide)axis->origin - parameter;
}

static inline value axis_parameter(const struct axis *axis, wide coordinate) {
  return (value)(axis->origin + axis->sign * coordinate);
}

/* Works out the extents and holes from the types and `where`. */
bool space_measure(struct space *space, struct effort effort, struct prover *prover);

/* Sets `folds_negatives` of a measured space of one dimension. */
void space_fold_negatives(struct space *space, struct effort effort);

/* Whether the heaps from `least` up to 0 are states, and are proved to have no move. */
bool space_ends_at_zero(const struct space *space, wide least, struct effort effort);

/* Turns round each axis along which moves only rise, and stop at some height, as in a race to 100.
   False if there is none. The space must be measured before, and again after. */
bool space_mirror(struct space *space, struct effort effort);

/* Starts a proof about the points within the extents whose first coordinate is at most `top`. */
void space_start_proof(const struct space *space, wide top, struct effort effort,
                       struct prover *prover);

/* Where a move leads: a sum of the instance's own states, and a nim heap. */
struct target {
  const struct rule *rule;
  size_t count;
  size_t dimension;
  struct form points[PART_LIMIT][DIMENSION_LIMIT];
  value nimber;
};

struct target_sink {
  bool (*take)(struct prover *prover, void *data, struct target *target);
  void *data;
};

/* Hands the sink every move that stays within the extents, whether or not it leads to a hole.
   `reduce` rules are left out, as they change no value. */
bool follow_moves(struct prover *prover, const struct space *space, struct target_sink sink);

/* The same for the one binding of a move rule that the scene holds. */
bool follow_target(struct prover *prover, const struct space *space, const struct rule *rule,
                   const struct scene *scene, struct target_sink sink);

/* Copies the path's region, and removes from it and from the target each column from `first` on
   that an equation fixes. */
void target_settle(const struct prover *prover, size_t first, struct target *target,
                   struct region *region);

#endif
