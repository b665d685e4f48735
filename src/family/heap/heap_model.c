/* A piece that reaches the largest heaps proposes the smallest shape around it: take these amounts,
   and leave so many parts of at least this size. The model is the union of the shapes. Then each
   shape has the pieces taken out of it, and each other piece has the shapes taken out of it. What
   remains is where the rules and the model differ, and those heaps are special. */
#include "family/heap/heap_model.h"

#include "base/order.h"
#include "family/heap/heap_pieces.h"
#include "value/runtime.h"

enum {
  REMAINDER_LIMIT = 256, /* regions, while one is taken apart */
  /* The work of comparing shapes with pieces, where a look at one costs 1. */
  CUT_COST = 512,
  BASE_ALLOWANCE = 1 << 24,
  PIECE_ALLOWANCE = 8 * CUT_COST,
  CEILING_TRIES = 4,
  SPECIAL_SLACK = 64 /* heaps that may be made special so that all takes have one least rest */
};

struct shape {
  unsigned parts;
  value nimber;
  struct interval takes;
  wide least_part;
  bool unequal;
  bool sweeps; /* it takes the whole heap, and nothing less */
};

struct proof {
  const struct space *space;
  struct heap_findings *findings;
  struct context *context;
  wide top;
  bool growing;
  struct pieces pieces;
  VECTOR(struct shape) shapes;
  struct regions remainder;
  int64_t allowance;
  wide threshold, padding;
  wide lower_top; /* a lower ceiling under which the proof may succeed, or 0 */
};

static bool refuse(struct proof *proof, struct span span, const char *reason) {
  proof->findings->obstacle = (struct obstacle){span, reason};
  return false;
}

static wide lowest_heap(const struct proof *proof) {
  return wide_max(proof->space->axes[0].extent.least, 0);
}

static void shape_region(const struct proof *proof, const struct shape *shape,
                         struct region *region) {
  region_init(region);
  region_confine(region, form_variable(0), (struct interval){lowest_heap(proof), proof->top});
  if (!shape->parts) return;
  region_confine(region, take_form(shape->parts), shape->takes);
  region_require(region, form_plus(part_form(0), -shape->least_part));
  if (shape->sweeps) region_forbid(region, form_plus(part_form(0), -1));
  for (unsigned i = 1; i < shape->parts; i++)
    region_require(region,
                   form_plus(form_subtract(part_form(i), part_form(i - 1)), -shape->unequal));
}

static bool may_meet(const struct shape *shape, const struct piece *piece) {
  return shape->parts == piece->parts && shape->nimber == piece->nimber &&
         (!shape->parts ||
          (shape->takes.least <= piece->takes.most && piece->takes.least <= shape->takes.most));
}

static void start_remainder(struct proof *proof, const struct region *region) {
  regions_clear(&proof->remainder);
  regions_push(&proof->remainder, region);
}

/* To stop early only leaves more heaps in doubt. The first cut, often enough, is free. */
static bool keeps_cutting(struct proof *proof, size_t looked_at) {
  size_t count = regions_count(&proof->remainder);
  return count && count < REMAINDER_LIMIT && (!looked_at || proof->allowance-- > 0);
}

static void cut(struct proof *proof, const struct region *region) {
  context_poll(proof->context);
  proof->allowance -= CUT_COST * (int64_t)regions_count(&proof->remainder);
  regions_subtract(&proof->remainder, region);
}

static struct interval remaining_heaps(const struct proof *proof) {
  struct interval heaps = {WIDE_INFINITY, -WIDE_INFINITY};
  for (size_t i = 0; i < regions_count(&proof->remainder); i++) {
    struct region region;
    regions_get(&proof->remainder, i, &region);
    struct interval bounds = region_bounds(&region, form_variable(0));
    heaps =
        (struct interval){wide_min(heaps.least, bounds.least), wide_max(heaps.most, bounds.most)};
  }
  return heaps;
}

/* The heaps that lack a move of the shape. The search starts at the likeliest piece. */
static struct interval find_missing(struct proof *proof, const struct shape *shape, size_t first) {
  struct region region;
  shape_region(proof, shape, &region);
  start_remainder(proof, &region);
  size_t count = proof->pieces.list.count;
  for (size_t i = 0; i < count && keeps_cutting(proof, i); i++) {
    size_t at = first + i < count ? first + i : first + i - count;
    if (!may_meet(shape, &proof->pieces.list.items[at])) continue;
    regions_get(&proof->pieces.regions, at, &region);
    cut(proof, &region);
  }
  return remaining_heaps(proof);
}

/* The heaps for which the piece has a move that no shape has. */
static struct interval find_extra(struct proof *proof, size_t piece) {
  struct region region;
  regions_get(&proof->pieces.regions, piece, &region);
  start_remainder(proof, &region);
  for (size_t i = 0; i < proof->shapes.count && keeps_cutting(proof, i); i++) {
    if (!may_meet(&proof->shapes.items[i], &proof->pieces.list.items[piece])) continue;
    shape_region(proof, &proof->shapes.items[i], &region);
    cut(proof, &region);
  }
  return remaining_heaps(proof);
}

static bool make_special(struct proof *proof, struct interval heaps, struct span span,
                         const char *reason) {
  if (heaps.most < wide_min(proof->top, SPECIAL_HEAP_LIMIT)) {
    proof->threshold = wide_max(proof->threshold, heaps.most + 1);
    return true;
  }
  if (heaps.least > SPECIAL_HEAP_LIMIT)
    proof->lower_top = heaps.least - 1;
  else if (heaps.most < proof->top)
    proof->lower_top = heaps.most;
  return refuse(proof, span, reason);
}

static bool is_empty(struct interval interval) { return interval.least > interval.most; }

/* False for a piece that proposes nothing: one for some heaps only, or with one fixed target. */
static bool propose(const struct proof *proof, size_t number, struct shape *shape) {
  const struct piece *piece = &proof->pieces.list.items[number];
  if (piece->heaps.most < proof->top) return false;
  *shape = (struct shape){.parts = piece->parts, .nimber = piece->nimber, .takes = piece->takes};
  if (!piece->parts) return true;
  struct region region;
  regions_get(&proof->pieces.regions, number, &region);
  struct interval largest = region_bounds(&region, part_form(piece->parts - 1));
  if (largest.least == largest.most && piece->heaps.least < piece->heaps.most) {
    shape->takes = (struct interval){1, WIDE_INFINITY};
    shape->sweeps = true;
    return piece->parts == 1 && largest.most == 0 && proof->pieces.zero_is_terminal;
  }
  shape->least_part = (piece->parts == 1 ? largest : region_bounds(&region, part_form(0))).least;
  shape->unequal = piece->parts == 2 &&
                   region_bounds(&region, form_subtract(part_form(1), part_form(0))).least > 0;
  return true;
}

/* Another piece may have the moves that leave less, as when "take it all" is a rule of its own. */
static bool widen(struct proof *proof, struct shape *shape, size_t piece) {
  struct shape wider = *shape;
  wider.least_part = lowest_heap(proof);
  if (shape->parts != 1 || shape->least_part == wider.least_part ||
      !is_empty(find_missing(proof, &wider, piece)))
    return false;
  *shape = wider;
  return true;
}

static bool add_shape(struct proof *proof, struct shape shape, size_t piece) {
  struct span span = proof->pieces.list.items[piece].span;
  bool shrinks = shape.takes.least > 0 || (shape.parts > 1 && shape.least_part > 0);
  if (shape.parts && (shape.takes.least < 0 || !shrinks))
    return refuse(proof, span, "it does not always make the heap smaller");
  if (proof->growing && (shape.parts != 1 || shape.sweeps))
    return refuse(proof, span, "it is not a take, and the game's takes grow with the heap");
  const char *gap = shape.parts > 1 ? "it allows some splits of a large heap and not others"
                                    : "what it may take depends on the size of the heap";
  if (!widen(proof, &shape, piece) &&
      !make_special(proof, find_missing(proof, &shape, piece), span, gap))
    return false;
  VECTOR_PUSH(proof->context, proof->shapes, shape);
  return true;
}

/* Take p to q, or all of a heap below p: this is plain "take p to q" on a heap that is p - 1
   larger, where the heaps below p, which have no move, all stand for heap 0. */
static void try_padding(struct proof *proof) {
  struct shape hull = {.parts = 1, .takes = {WIDE_INFINITY, 0}};
  for (size_t i = 0; i < proof->shapes.count; i++) {
    const struct shape *shape = &proof->shapes.items[i];
    if (shape->parts != 1 || shape->least_part) return;
    hull.takes = (struct interval){wide_min(hull.takes.least, shape->takes.least),
                                   wide_max(hull.takes.most, shape->takes.most)};
  }
  struct shape sweep = {.parts = 1, .takes = {1, hull.takes.least - 1}, .sweeps = true};
  if (proof->growing || proof->threshold || !proof->pieces.zero_is_terminal ||
      proof->space->axes[0].sign < 0 || is_empty(hull.takes) || is_empty(sweep.takes) ||
      !is_empty(find_missing(proof, &sweep, 0)) || !is_empty(find_missing(proof, &hull, 0)))
    return;
  VECTOR_PUSH(proof->context, proof->shapes, sweep);
  bool fits = true;
  for (size_t i = 0; i < proof->pieces.list.count && fits; i++)
    fits = proof->pieces.list.items[i].is_covered || is_empty(find_extra(proof, i));
  proof->shapes.count--;
  if (fits) proof->padding = sweep.takes.most;
}

/* For a piece that has added no shape. One that takes all of every heap adds its own after all. */
static bool account_for(struct proof *proof, size_t number) {
  const struct piece *piece = &proof->pieces.list.items[number];
  if (piece->is_covered || piece->heaps.most < proof->threshold) return true;
  struct interval extra = find_extra(proof, number);
  struct shape shape;
  if (extra.most >= proof->top && propose(proof, number, &shape))
    return add_shape(proof, shape, number);
  return make_special(proof, extra, piece->span, "it treats some large heaps unlike the others");
}

static bool fit_shapes(struct proof *proof) {
  struct piece *pieces = proof->pieces.list.items;
  size_t count = proof->pieces.list.count;
  for (size_t i = 0; i < count; i++) {
    struct shape shape;
    pieces[i].is_covered = propose(proof, i, &shape) && !shape.sweeps;
    if (pieces[i].is_covered && !add_shape(proof, shape, i)) return false;
  }
  try_padding(proof);
  for (size_t i = 0; i < count && !proof->padding; i++)
    if (!account_for(proof, i)) return false;
  /* With many special heaps and no shape, the numbers are rather the names of places. */
  return proof->shapes.count || (!proof->growing && proof->threshold <= SPECIAL_SLACK) ||
         refuse(proof, proof->space->instance->game->span, "its largest heaps have no moves");
}

/* A take's least rest does not matter from that rest plus the take on. */
static bool level_rests(struct proof *proof) {
  wide floor = WIDE_INFINITY;
  for (size_t i = 0; i < proof->shapes.count; i++)
    if (proof->shapes.items[i].parts == 1)
      floor = wide_min(floor, proof->shapes.items[i].least_part);
  if (floor <= proof->threshold && floor > SPECIAL_SLACK) floor = lowest_heap(proof);
  wide reach =
      proof->growing ? wide_min(proof->top, SPECIAL_HEAP_LIMIT) : proof->threshold + SPECIAL_SLACK;
  for (size_t i = 0; i < proof->shapes.count; i++) {
    struct shape *shape = &proof->shapes.items[i];
    if (shape->parts != 1 || shape->least_part == floor) continue;
    if (shape->least_part + shape->takes.most <= reach) {
      proof->threshold = wide_max(proof->threshold, shape->least_part + shape->takes.most);
      shape->least_part = floor;
    } else if (proof->growing) {
      return refuse(proof, proof->space->instance->game->span,
                    "the least heap that it may leave depends on the take");
    }
  }
  return true;
}

static bool includes(const struct shape *outer, const struct shape *shape) {
  return outer->parts == shape->parts && outer->takes.least <= shape->takes.least &&
         shape->takes.most <= outer->takes.most && outer->least_part <= shape->least_part &&
         outer->unequal <= shape->unequal;
}

/* A loop over all the splits also proposes the unequal ones, which would hide the period. Of two
   that are the same, the first stays. */
static bool is_redundant_split(const struct proof *proof, size_t number) {
  const struct shape *shapes = proof->shapes.items;
  context_poll(proof->context);
  for (size_t i = 0; i < proof->shapes.count && shapes[number].parts > 1; i++)
    if (includes(&shapes[i], &shapes[number]) &&
        (i < number || !includes(&shapes[number], &shapes[i])))
      return true;
  return false;
}

static void write_model(const struct proof *proof, struct heap_model *model) {
  model->threshold = (uint64_t)proof->threshold;
  model->padding = (int64_t)proof->padding;
  model->ceiling = wide_min(proof->top + proof->padding, WIDE_INFINITY);
  for (size_t i = 0; i < proof->shapes.count; i++) {
    const struct shape *shape = &proof->shapes.items[i];
    if (is_redundant_split(proof, i)) continue;
    wide reach = shape->takes.most + shape->parts * shape->least_part + shape->unequal;
    bool endless = !proof->growing && shape->takes.least < shape->takes.most &&
                   reach >= wide_min(proof->top, INT64_MAX);
    struct heap_split split = {(uint64_t)shape->takes.least,
                               endless ? HEAP_ENDLESS : (uint64_t)shape->takes.most,
                               (uint64_t)shape->least_part, shape->parts, shape->unequal};
    struct heap_take take = {split.least, split.most, split.least_part};
    if (shape->sweeps && !model->threshold) model->threshold = 1;
    if (shape->parts > 1)
      VECTOR_PUSH(proof->context, model->splits, split);
    else if (shape->parts == 1 && !shape->sweeps)
      VECTOR_PUSH(proof->context, model->takes, take);
    else
      VECTOR_PUSH(proof->context, model->nimbers, (uint64_t)shape->nimber);
  }
  model->takes.count = heap_merge_takes(model->takes.items, model->takes.count);
  model->least_take = HEAP_ENDLESS;
  for (size_t i = 0; i < model->takes.count; i++)
    model->least_take = lesser(model->least_take, model->takes.items[i].least);
}

/* Take p to q, where the special heaps have no move: whoever can leave one of them can leave one of
   the last p, which is as good. To allow only those gives the game its closed form. */
static void skip_terminal_heaps(const struct proof *proof, struct heap_model *model) {
  struct heap_take *take = model->takes.items;
  if (proof->growing || proof->space->has_holes || model->splits.count || model->takes.count != 1 ||
      take->least_rest + take->least > model->threshold)
    return;
  for (size_t i = 0; i < proof->pieces.list.count; i++)
    if (proof->pieces.list.items[i].heaps.least < model->threshold) return;
  take->least_rest = model->threshold - take->least;
}

/* Any piece will do that lowers its largest part by one amount, for a whole run of heaps. */
static struct descent_chain find_chain(const struct proof *proof, wide special) {
  for (size_t i = 0; i < proof->pieces.list.count && !proof->space->has_holes; i++) {
    const struct piece *piece = &proof->pieces.list.items[i];
    if (!piece->parts || piece->heaps.most < proof->top) continue;
    struct region region;
    regions_get(&proof->pieces.regions, i, &region);
    struct form drop = form_subtract(form_variable(0), part_form(piece->parts - 1));
    wide stride = region_bounds(&region, drop).least;
    if (stride < 1 || stride > INT64_MAX) continue;
    region_confine(&region, drop, (struct interval){stride, stride});
    region_project(&region, ~1U);
    region_require(&region, form_plus(form_variable(0), -special));
    struct interval heaps = region_bounds(&region, form_variable(0));
    if (!region.inexact && heaps.most >= proof->top) return (struct descent_chain){heaps, stride};
  }
  return (struct descent_chain){0};
}

static bool run_proof(struct proof *proof, struct effort effort, struct heap_model *model) {
  const struct space *space = proof->space;
  struct prover prover;
  bool followed = pieces_collect(&proof->pieces, space, proof->top,
                                 wide_min(proof->top, SPECIAL_HEAP_LIMIT), effort, &prover);
  *proof->findings = (struct heap_findings){.obstacle = prover.obstacle,
                                            .wants_horizon = prover.wants_horizon,
                                            .evaluation_failed = prover.evaluation_failed};
  proof->threshold = prover.special;
  proof->allowance = BASE_ALLOWANCE + PIECE_ALLOWANCE * (int64_t)proof->pieces.list.count;
  const struct definition *game = space->instance->game;
  struct interval holes = {0, wide_max(space->last_hole, lowest_heap(proof) - 1)};
  if (followed &&
      make_special(proof, holes, game->where ? game->where->span : game->span,
                   "it leaves out some large heaps") &&
      fit_shapes(proof) && level_rests(proof)) {
    write_model(proof, model);
    if (!prover.special) skip_terminal_heaps(proof, model);
    return true;
  }
  proof->findings->chain = find_chain(proof, prover.special);
  for (size_t i = 0; i < proof->pieces.list.count; i++)
    proof->findings->rises |= proof->pieces.list.items[i].takes.least < 0;
  return false;
}

static void proof_free(void *data) {
  struct proof *proof = data;
  pieces_free(&proof->pieces);
  VECTOR_FREE(proof->context, proof->shapes);
  regions_free(&proof->remainder);
}

/* After a failure, `top` is the ceiling to try next, or 0. */
static bool prove_up_to(const struct space *space, wide *top, bool growing, struct effort effort,
                        struct heap_model *model, struct heap_findings *findings) {
  struct context *context = machine_runtime(space->instance->machine)->context;
  wide piece_limit = (growing ? *top : effort.turns) * 4;
  struct proof proof = {.space = space,
                        .findings = findings,
                        .context = context,
                        .top = wide_min(*top, space->axes[0].extent.most),
                        .growing = growing,
                        .pieces = {.regions = {.context = context}, .limit = (size_t)piece_limit},
                        .remainder = {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, proof_free, &proof);
  bool proved = run_proof(&proof, effort, model);
  cleanup_finish(context);
  *top = proof.lower_top;
  return proved;
}

bool heap_model_prove(const struct space *space, struct effort effort, struct heap_model *model,
                      struct heap_findings *findings) {
  wide top = WIDE_INFINITY;
  if (prove_up_to(space, &top, false, effort, model, findings)) return true;
  struct heap_findings later;
  for (int tries = 0; top > 0 && tries < CEILING_TRIES; tries++)
    if (prove_up_to(space, &top, false, effort, model, &later)) return true;
  return false;
}

bool heap_model_prove_growing(const struct space *space, wide horizon, struct effort effort,
                              struct heap_model *model, struct heap_findings *findings) {
  effort.paths += (uint64_t)horizon * 16;
  effort.turns = INT64_MAX;
  return prove_up_to(space, &horizon, true, effort, model, findings);
}

void heap_model_free(struct context *context, struct heap_model *model) {
  VECTOR_FREE(context, model->takes);
  VECTOR_FREE(context, model->splits);
  VECTOR_FREE(context, model->nimbers);
}
