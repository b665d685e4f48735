/* A line is refused only on a proof that play can pass the limit on its depth. Even then a search
   might get by: it may take longer steps, meet solved states, or sweep a box from its far corner.
   So the proof has to reach past all of those. */
#include "family/long_play/forecast.h"

#include "family/long_play/long_play.h"
#include "family/plan.h"
#include "value/runtime.h"

enum {
  LEAST_ALLOWANCE = 1 << 13,
  MOVES_PER_ALLOWANCE = 8, /* of the line so far, so that proofs that fail cost a small share */
  MOST_ALLOWANCE = 1 << 18,
  WIDEST_STRIDE = 1 << 10,
  LONGER_STEPS = 32, /* a guess allows steps this many times as long as those seen */
  FIRST_STATES = 4   /* one of these is in the game, if it moves through others */
};

/* No search has more states. */
#define MOST_STATES ((wide)1 << 32)

static bool heads_for_zero(const struct coordinate *coordinate) {
  return coordinate->sign * coordinate->start < 0;
}

/* Whether some number is on its way to zero, and is at least so many steps from it. */
static enum trend trend_of(const struct trajectory *trajectory, wide moves) {
  for (size_t i = 0; i < trajectory->count; i++) {
    const struct coordinate *coordinate = &trajectory->coordinates[i];
    if (heads_for_zero(coordinate) && wide_abs(coordinate->start) >= moves) return TREND_SHRINKS;
  }
  return TREND_GROWS;
}

/* How far the coordinate can go, before it leaves its type or a theorem takes over. */
static wide room_of(const struct trajectory *trajectory, const struct coordinate *coordinate) {
  wide room = coordinate->sign > 0
                  ? INT64_MAX - coordinate->start
                  : coordinate->start - (coordinate->may_be_negative ? INT64_MIN : 0);
  for (const struct plan_step *step = plan_of(trajectory->instance)->steps; step; step = step->next)
    if (step->standing == STEP_APPLIES && step->method->distance_to_reach)
      room = wide_min(room, step->method->distance_to_reach(step->self, (value)coordinate->start,
                                                            coordinate->sign));
  return room;
}

enum pace { PACE_AS_SEEN, PACE_LONGER, PACE_ANY, PACE_COUNT };

/* A loose trajectory forgets the strides, and lets what moves both ways grow without a bound. False
   if there is no room for the moves. */
static bool adjust(struct trajectory *trajectory, enum pace pace, bool loose, wide moves) {
  for (size_t i = 0; i < trajectory->count; i++) {
    struct coordinate *coordinate = &trajectory->coordinates[i];
    if (loose || coordinate->stride > WIDEST_STRIDE) coordinate->stride = 1;
    if (!coordinate->sign) {
      if (loose && coordinate->range.most > wide_max(coordinate->range.least, 1))
        coordinate->range.most = INT64_MAX;
      continue;
    }
    wide room = room_of(trajectory, coordinate);
    if (pace == PACE_LONGER) coordinate->step *= LONGER_STEPS;
    if (pace == PACE_ANY) {
      wide way = heads_for_zero(coordinate) ? wide_min(room, wide_abs(coordinate->start)) : room;
      coordinate->step = wide_max(coordinate->step, way / 2 / moves);
    }
    if (coordinate->step > room / moves) return false;
  }
  return true;
}

/* No one guess may spend all that is left. */
static bool prove_somehow(const struct trajectory *seen, wide moves, int64_t *allowance) {
  for (int guess = 0; guess < 2 * PACE_COUNT; guess++) {
    struct trajectory trajectory = *seen;
    if (!adjust(&trajectory, (enum pace)(guess % PACE_COUNT), guess >= PACE_COUNT, moves)) continue;
    int64_t share = *allowance / 2;
    *allowance -= share;
    bool proved = long_play_prove(&trajectory, moves, &share);
    *allowance += share > 0 ? share : 0;
    if (proved) return true;
  }
  return false;
}

/* Whether a dense table might hold the states as far as these moves go. */
static bool may_fill_box(const struct trajectory *trajectory, wide moves,
                         const struct context *context) {
  double bytes = sizeof *trajectory->instance->ruleset.values.cells;
  for (size_t i = 0; i < trajectory->count; i++) {
    const struct coordinate *coordinate = &trajectory->coordinates[i];
    if (coordinate->range.least == coordinate->range.most) continue;
    wide far = coordinate->start + coordinate->sign * moves * coordinate->step;
    wide side = wide_max(wide_abs(coordinate->start), wide_abs(far));
    if (side > TABLE_WIDEST_SIDE) return false;
    bytes *= (double)wide_max(side, 1);
  }
  return trajectory->instance->ruleset.values.fields && bytes <= (double)context->memory_limit;
}

static struct instance *instance_at(struct play play, size_t depth) {
  struct ruleset *ruleset = play.state_at(play.solver, depth).ruleset;
  return ruleset && ruleset->oracle ? as_instance(ruleset) : NULL;
}

static void start_estimator(struct estimator *estimator, struct play play) {
  *estimator = (struct estimator){0};
  prover_init(&estimator->prover, instance_at(play, play.end - 1)->machine, 0, (struct effort){0});
}

static bool prove_as_seen(struct play play, struct coverage coverage, struct viewpoint viewpoint,
                          struct forecast *forecast, int64_t *allowance) {
  struct estimator estimator;
  struct trajectory trajectory;
  start_estimator(&estimator, play);
  if (!trajectory_observe(&trajectory, &estimator, play, forecast->start, viewpoint)) return false;
  const struct context *context = estimator.prover.context;
  wide moves = 2 * (wide)PLAY_DEPTH_LIMIT + coverage.known;
  bool is_last = forecast->start == play.end - 1;
  if (!is_last || (coverage.may_sweep && may_fill_box(&trajectory, moves, context)))
    moves = wide_max(moves, wide_min(MOST_STATES, context->memory_limit / 2));
  forecast->moves = (uint64_t)moves;
  forecast->trend = trend_of(&trajectory, moves);
  return prove_somehow(&trajectory, moves, allowance);
}

/* In `move to g(theirs, mine - 1)`, nothing keeps its direction but over two moves. */
static bool prove_from(struct play play, struct coverage coverage, struct forecast *forecast,
                       int64_t *allowance) {
  if (prove_as_seen(play, coverage, (struct viewpoint){.plies = 1}, forecast, allowance))
    return true;
  size_t parameters = instance_at(play, forecast->start)->game->header.parameter_count;
  for (size_t base = 0; base < parameters; base++)
    if (prove_as_seen(play, coverage, (struct viewpoint){1, true, base}, forecast, allowance))
      return true;
  return prove_as_seen(play, coverage, (struct viewpoint){.plies = 2}, forecast, allowance);
}

/* A search that halves its heap first goes deep among the small ones, so the first state gets a
   proof of its own. Nothing is known of the pace there. */
static bool prove_forecast(struct play play, struct coverage coverage, struct forecast *forecast) {
  const struct instance *last = instance_at(play, play.end - 1);
  struct runtime *runtime = machine_runtime(last->machine);
  value *mark = runtime_mark(runtime);
  int64_t allowance =
      (int64_t)wide_min(LEAST_ALLOWANCE + play.end / MOVES_PER_ALLOWANCE, MOST_ALLOWANCE);
  optimisation_fires(runtime->context, OPTIMISATION_FORECAST);
  forecast->start = play.end - 1;
  bool proved = prove_from(play, coverage, forecast, &allowance);
  for (size_t depth = play.first; !proved && depth < play.first + FIRST_STATES; depth++) {
    const struct instance *first = instance_at(play, depth);
    if (!first || first->game != last->game) continue;
    forecast->start = depth;
    proved = prove_from(play, coverage, forecast, &allowance);
    break;
  }
  runtime_release(runtime, mark);
  return proved;
}

static enum trend find_trend(struct play play) {
  struct estimator estimator;
  struct trajectory trajectory;
  start_estimator(&estimator, play);
  value *mark = runtime_mark(estimator.prover.runtime);
  bool moves = trajectory_observe(&trajectory, &estimator, play, play.end - 1,
                                  (struct viewpoint){.plies = 1}) ||
               trajectory_observe(&trajectory, &estimator, play, play.end - 1,
                                  (struct viewpoint){.plies = 2});
  runtime_release(estimator.prover.runtime, mark);
  return moves ? trend_of(&trajectory, 0) : TREND_UNKNOWN;
}

const struct forecaster instance_forecaster = {prove_forecast, find_trend};
