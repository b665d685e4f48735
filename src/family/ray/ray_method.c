/* Each path through the rules must take a whole number of one fixed step. It then gives a piece: a
   region of states, in the first columns, and of numbers of steps, in COLUMN_TARGET. The game is a
   ray game if, for each step, the pieces make up all such moves that stay on the board. */
#include "family/ray/ray_method.h"

#include "family/space.h"
#include "solve/ray/ray.h"
#include "value/arithmetic.h"

enum {
  PIECE_LIMIT = 1024,
  REMAINDER_LIMIT = 256,
  LEAP_LIMIT = 1 << 20, /* of what a leap takes from one coordinate */
  /* With `reduce`, boxes smaller than this are left to the search, which reports a faulty one. */
  REDUCED_BOX = 1024
};

struct ray_plan {
  struct planner *planner;
  struct space space;
  struct ray_solver *solver;
  struct obstacle obstacle;
};

struct piece {
  struct ray_step step;
  struct span span;
};

struct proof {
  struct ray_plan *plan;
  VECTOR(struct piece) pieces;
  struct regions regions, remainder;
  struct ray_step steps[RAY_STEP_LIMIT];
  size_t step_count;
};

static const char not_a_ray[] = "it does not move along a ray towards one corner";

static bool refuse(struct ray_plan *plan, struct span span, const char *reason) {
  plan->obstacle = (struct obstacle){span, reason};
  return false;
}

/* The solver's axis for a column. */
static size_t axis_of(const struct space *space, size_t column) {
  return RAY_AXES - space->dimension + column;
}

/* Writes a take that is not 0 as a multiple of `count`, which must be the same for all of them. */
static bool factor_take(struct form take, struct form *count, bool *has_count, uint32_t *factor) {
  if (take.wild || !wide_fits(take.constant)) return false;
  uint64_t content = binary_gcd((uint64_t)form_content(&take), magnitude((int64_t)take.constant));
  if (content > (form_is_constant(&take) ? LEAP_LIMIT : RAY_TAKE_LIMIT)) return false;
  *factor = (uint32_t)content;
  if (!content) return true;
  take = form_divide(take, (int32_t)content);
  if (!*has_count) *count = take;
  *has_count = true;
  return forms_parallel(count, &take, 1) && count->constant == take.constant;
}

static bool add_piece(struct prover *prover, void *data, struct target *target) {
  struct proof *proof = data;
  const struct space *space = &proof->plan->space;
  struct piece piece = {.span = target->rule->span};
  if (target->count != 1 || target->nimber)
    return give_up(prover, piece.span, "it does not leave exactly one state");
  if (proof->pieces.count == PIECE_LIMIT)
    return give_up(prover, piece.span, "it has too many cases");
  struct region region;
  target_settle(prover, space->dimension, target, &region);
  struct form count = form_constant(0);
  bool has_count = false;
  for (size_t i = 0; i < space->dimension; i++)
    if (!factor_take(form_subtract(form_variable(i), target->points[0][i]), &count, &has_count,
                     &piece.step.takes[axis_of(space, i)]))
      return give_up(prover, piece.span, not_a_ray);
  struct interval counts = region_bounds(&region, count);
  if (region.empty || counts.least > counts.most) return true;
  if (counts.least < 1) return give_up(prover, piece.span, not_a_ray);
  piece.step.repeats = !form_is_constant(&count);
  region_confine(&region, form_subtract(form_variable(COLUMN_TARGET), count),
                 (struct interval){0, 0});
  region_project(&region, columns_between(space->dimension, COLUMN_TARGET));
  if (region.empty) return true;
  if (!keep_region(prover, &proof->regions, &region)) return false;
  VECTOR_PUSH(prover->context, proof->pieces, piece);
  return true;
}

/* How many of `step` make up `whole`; 0 if no number does. */
static uint32_t multiple_of(const struct ray_step *whole, const struct ray_step *step) {
  size_t first = 0;
  while (!step->takes[first]) first++;
  uint32_t multiple = whole->takes[first] / step->takes[first];
  for (size_t i = 0; i < RAY_AXES; i++)
    if (whole->takes[i] != (uint64_t)multiple * step->takes[i]) return 0;
  return step->repeats || (multiple == 1 && !whole->repeats) ? multiple : 0;
}

/* Takes out of the remainder the piece's moves, counted in the given steps. */
static void cut_piece(struct proof *proof, size_t number, const struct ray_step *step) {
  const struct ray_step *own = &proof->pieces.items[number].step;
  uint32_t multiple = multiple_of(own, step);
  if (!multiple || (own->repeats && multiple > 1)) return;
  struct region region;
  regions_get(&proof->regions, number, &region);
  if (!own->repeats) {
    region_substitute(&region, COLUMN_TARGET, form_constant(1));
    region_confine(&region, form_variable(COLUMN_TARGET), (struct interval){multiple, multiple});
  }
  if (!region.inexact) regions_subtract(&proof->remainder, &region);
}

static bool is_complete(struct proof *proof, const struct ray_step *step) {
  const struct space *space = &proof->plan->space;
  struct form count = form_variable(COLUMN_TARGET);
  struct region region;
  region_init(&region);
  region_confine(&region, count, (struct interval){1, step->repeats ? WIDE_INFINITY : 1});
  for (size_t i = 0; i < space->dimension; i++) {
    wide take = step->takes[axis_of(space, i)];
    region_confine(&region, form_variable(i), space->axes[i].extent);
    region_require(&region, form_combine(1, form_variable(i), -take, count));
  }
  regions_clear(&proof->remainder);
  if (!region_is_empty(&region)) regions_push(&proof->remainder, &region);
  for (size_t i = 0; i < proof->pieces.count; i++) {
    context_poll(proof->remainder.context);
    if (regions_count(&proof->remainder) < REMAINDER_LIMIT) cut_piece(proof, i, step);
  }
  return !regions_count(&proof->remainder);
}

static bool is_accounted_for(const struct proof *proof, const struct ray_step *step) {
  for (size_t i = 0; i < proof->step_count; i++)
    if (multiple_of(step, &proof->steps[i])) return true;
  return false;
}

/* Rays first, since a leap may be part of one. */
static bool collect_steps(struct proof *proof, bool repeats) {
  for (size_t i = 0; i < proof->pieces.count; i++) {
    const struct piece *piece = &proof->pieces.items[i];
    if (piece->step.repeats != repeats || is_accounted_for(proof, &piece->step)) continue;
    if (!is_complete(proof, &piece->step))
      return refuse(proof->plan, piece->span, "it leaves out some moves along its ray");
    if (proof->step_count == RAY_STEP_LIMIT)
      return refuse(proof->plan, piece->span, "it moves in too many directions");
    proof->steps[proof->step_count++] = piece->step;
  }
  return true;
}

/* The solver fills a whole box, which pays only if play can reach all of it, and there is a ray. */
static bool is_worth_solving(struct proof *proof) {
  const struct space *space = &proof->plan->space;
  struct span name = space->instance->game->span;
  if (!proof->step_count || !proof->steps[0].repeats)
    return refuse(proof->plan, name, "no move runs to the edge");
  for (size_t i = 0; i < space->dimension; i++) {
    struct ray_step unit = {{0}, false};
    unit.takes[axis_of(space, i)] = 1;
    if (!is_accounted_for(proof, &unit))
      return refuse(proof->plan, name, "no move takes just 1 from one of its parameters");
  }
  return true;
}

static void proof_free(void *data) {
  struct proof *proof = data;
  VECTOR_FREE(proof->regions.context, proof->pieces);
  regions_free(&proof->regions);
  regions_free(&proof->remainder);
}

static bool prove_steps(struct ray_plan *plan, struct prover *prover) {
  struct context *context = plan->planner->context;
  struct proof proof = {plan, .regions = {.context = context}, .remainder = {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, proof_free, &proof);
  space_start_proof(&plan->space, WIDE_INFINITY, plan->planner->effort, prover);
  bool proved = follow_moves(prover, &plan->space, (struct target_sink){add_piece, &proof});
  plan->obstacle = prover->obstacle;
  if (proved && collect_steps(&proof, true) && collect_steps(&proof, false) &&
      is_worth_solving(&proof))
    plan->solver = ray_solver_new(context, proof.steps, proof.step_count);
  cleanup_finish(context);
  return plan->solver;
}

/* Puts the origin at the corner of the states. */
static bool measure_board(struct ray_plan *plan, struct prover *prover) {
  struct space *space = &plan->space;
  if (!space_measure(space, plan->planner->effort, prover))
    return refuse(plan, prover->obstacle.span, prover->obstacle.reason);
  if (space->has_holes) return refuse(plan, prover->place, "its states do not fill a box");
  for (size_t i = 0; i < space->dimension; i++) {
    struct axis *axis = &space->axes[i];
    wide corner = axis->extent.least;
    if (!wide_fits(corner) || axis->sign < 0) continue;
    axis->origin += (int64_t)corner;
    axis->extent = (struct interval){
        0, axis->extent.most < WIDE_INFINITY ? axis->extent.most - corner : WIDE_INFINITY};
  }
  return true;
}

static bool locate(const struct ray_plan *plan, uint64_t key, uint64_t point[RAY_AXES]) {
  const struct space *space = &plan->space;
  value parameters[DIMENSION_LIMIT] = {0};
  space_unpack(space, key, parameters);
  for (size_t i = 0; i < space->dimension; i++) {
    wide coordinate = axis_coordinate(&space->axes[i], parameters[i]);
    if (coordinate < 0) return false;
    point[axis_of(space, i)] = (uint64_t)coordinate;
  }
  return true;
}

static _Noreturn void refuse_size(const struct ray_plan *plan, const uint64_t point[RAY_AXES]) {
  struct context *context = plan->planner->context;
  const char *name = plan->space.instance->game->header.name;
  uint64_t box = ray_box_size(point);
  if (!box)
    fail_limit(context, NOWHERE,
               "this state of '%s' is too large: no theorem gives its value, and the size limit "
               "of a table is 2 ** %d in each coordinate and 2 ** %d states",
               name, RAY_EXTENT_BITS, RAY_BOX_BITS);
  fail_limit(context, NOWHERE,
             "this state of '%s' is too large: no theorem gives its value, and the %.3g states "
             "that it reaches do not fit a table in the memory that --max-memory allows",
             name, (double)box);
}

static bool find_nimber(void *self, uint64_t key, int64_t *nimber) {
  const struct ray_plan *plan = self;
  uint64_t point[RAY_AXES] = {0};
  uint32_t found;
  if (!locate(plan, key, point)) return false;
  if (!ray_look_up(plan->solver, point, &found)) {
    bool reduces = plan->space.instance->ruleset.reduce;
    bool fits = ray_fits(plan->solver, point);
    if (reduces && (!fits || ray_box_size(point) < REDUCED_BOX)) return false;
    if (!fits) refuse_size(plan, point);
    found = ray_value(plan->solver, point);
  }
  *nimber = found;
  return true;
}

/* One that gives another state of the game is taken for a symmetry, which rays can do without. */
static bool check_reductions(struct ray_plan *plan) {
  const struct definition *game = plan->space.instance->game;
  for (const struct rule *rule = game->rules; rule; rule = rule->next)
    if (rule->kind == RULE_REDUCE &&
        (rule->target->kind != EXPR_STATE || rule->target->definition != game))
      return refuse(plan, rule->span, "'reduce' gives the game a method of its own");
  return true;
}

static const char *rule_out(const struct instance *instance) {
  return space_rule_out(instance, 2, DIMENSION_LIMIT);
}

static struct attempt prove(void *self, struct planner *planner, struct instance *instance) {
  struct ray_plan *plan = self;
  struct prover prover;
  plan->planner = planner;
  space_init(&plan->space, instance, planner->reads_optimised);
  if (!check_reductions(plan)) return (struct attempt){.obstacle = plan->obstacle};
  if (measure_board(plan, &prover) && prove_steps(plan, &prover))
    return (struct attempt){.applies = true};
  struct attempt failure = {.evaluation_failed = prover.evaluation_failed,
                            .obstacle = plan->obstacle};
  if (failure.obstacle.reason == not_a_ray && space_mirror(&plan->space, planner->effort) &&
      measure_board(plan, &prover) && prove_steps(plan, &prover))
    return (struct attempt){.applies = true};
  return failure;
}

static void stop(void *self) { ray_solver_free(((struct ray_plan *)self)->solver); }

static struct obstacle explain(void *self, struct verdict *verdict) {
  (void)self;
  verdict->family = "ray game";
  return (struct obstacle){0};
}

const struct method ray_method = {.family = "rays",
                                  .name = "a running set of values for each line",
                                  .size = sizeof(struct ray_plan),
                                  .rule_out = rule_out,
                                  .start = prove,
                                  .stop = stop,
                                  .find_nimber = find_nimber,
                                  .explain = explain};
