/* The solver answers for the heaps from the model's threshold to its ceiling. Special heaps, and
   all that is not proved, stay with the general search. A limit is reported only where that search
   would also meet one. */
#include "family/heap/heap_plan.h"

#include "family/heap/heap_special.h"
#include "solve/runaway.h"
#include "value/arithmetic.h"
#include "value/keys/key.h"

#include <assert.h>
#include <inttypes.h>

enum {
  FIRST_HORIZON = 256,
  SMALL_TABLE = 1 << 16, /* heaps, which cost too little to think about */
  PATIENCE = 32          /* how much more a proof may spend when only a period can help */
};

/* No table is longer than this, and no search has more states. */
#define LARGEST_TABLE ((wide)1 << 32)

wide heap_plan_heap_of(const struct heap_plan *plan, uint64_t key) {
  value parameter = 0;
  key_unpack(plan->space.instance->codec, key, &parameter);
  return axis_coordinate(plan->space.axes, parameter);
}

static void discard_solver(struct heap_plan *plan) {
  plan->direct_count = 0;
  heap_solver_free(plan->solver);
  plan->solver = NULL;
  plan->stale = false;
  plan->specials = SPECIALS_UNKNOWN;
}

static void adopt_next_model(struct heap_plan *plan) {
  heap_model_free(plan->planner->context, &plan->model);
  plan->model = plan->next_model;
  plan->next_model = (struct heap_model){0};
}

/* Takes the next model as final, and measures heaps as it does. */
static void adopt_proof(struct heap_plan *plan) {
  adopt_next_model(plan);
  plan->standing = HEAP_PROVED;
  plan->may_grow = false;
  plan->has_long_loops = heap_plan_has_long_loops(plan);
  if (!plan->model.padding) return;
  struct axis *axis = plan->space.axes;
  axis->origin -= plan->model.padding;
  if (axis->extent.least > -WIDE_INFINITY) axis->extent.least += plan->model.padding;
  axis->extent.most = wide_min(axis->extent.most + plan->model.padding, WIDE_INFINITY);
}

static bool prove_to_horizon(struct heap_plan *plan, wide horizon, struct heap_findings *findings) {
  heap_model_free(plan->planner->context, &plan->next_model);
  return heap_model_prove_growing(&plan->space, horizon, plan->planner->effort, &plan->next_model,
                                  findings);
}

/* Whether the solver, with more takes, can serve for the next model. */
static bool extends_model(const struct heap_plan *plan) {
  const struct heap_model *model = &plan->model;
  const struct heap_model *next = &plan->next_model;
  return next->threshold == model->threshold &&
         next->takes.items[0].least_rest == model->takes.items[0].least_rest;
}

static void give_takes(void *data, uint64_t bound, heap_amount_sink *add, void *sink) {
  struct heap_plan *plan = data;
  const struct heap_model *model = &plan->model;
  wide wanted =
      wide_min((wide)bound + model->takes.items[0].least_rest, plan->space.axes->extent.most);
  if (wanted > model->ceiling && !plan->stale) {
    struct heap_findings findings;
    if (plan->may_grow && prove_to_horizon(plan, wanted, &findings) && extends_model(plan))
      adopt_next_model(plan);
    else
      plan->stale = true;
  }
  for (size_t i = 0; i < model->takes.count; i++) {
    const struct heap_take *take = &model->takes.items[i];
    for (uint64_t amount = take->least; amount <= take->most && amount <= bound; amount++)
      add(sink, amount);
  }
}

struct heap_solver *heap_plan_solver(struct heap_plan *plan) {
  if (plan->solver) return plan->solver;
  assert(plan->standing == HEAP_PROVED || plan->standing == HEAP_GROWING);
  const struct heap_model *model = &plan->model;
  struct heap_rules rules = {.threshold = model->threshold,
                             .takes = model->takes.items,
                             .take_count = model->takes.count,
                             .splits = model->splits.items,
                             .split_count = model->splits.count,
                             .nimbers = model->nimbers.items,
                             .nimber_count = model->nimbers.count,
                             .special = special_heap_nimber,
                             .special_misere = special_heap_misere_value,
                             .data = plan};
  if (plan->standing == HEAP_GROWING) {
    rules.take_count = 0;
    rules.growing = give_takes;
    rules.growing_least_rest = model->takes.items[0].least_rest;
  }
  plan->solver = heap_solver_new(plan->planner->context, plan->space.instance->game->header.name,
                                 &rules, (struct heap_settings){.threads = plan->planner->threads});
  return plan->solver;
}

/* Play from the heap reaches more states than could be kept. */
static void refuse_if_hopeless(const struct heap_plan *plan, wide heap) {
  const struct descent_chain *chain = &plan->chain;
  struct context *context = plan->planner->context;
  if (!chain->stride || heap > chain->heaps.most) return;
  wide states = (heap - chain->heaps.least) / chain->stride;
  if (states < wide_min(LARGEST_TABLE, context->memory_limit / 2)) return;
  struct diagnostic *diagnostic =
      diagnose(context, STATUS_LIMIT, NOWHERE,
               "heap %" PRIu64 " of '%s' is too large to search%s, and no theorem gives its value",
               (uint64_t)heap, plan->space.instance->game->header.name,
               states < LARGEST_TABLE ? " in the memory that --max-memory allows" : "");
  diagnostic_note(diagnostic, "play from it can last over %" PRIu64 " moves", (uint64_t)states);
  if (plan->standing == HEAP_GROWING)
    diagnostic_note(diagnostic, "its takes grow with the heap, so no period can be proved");
  else if (plan->obstacle.reason)
    diagnostic_note(diagnostic, "at %s:%zu, %s", plan->obstacle.span.source->name,
                    span_locate(plan->obstacle.span).line, plan->obstacle.reason);
  context_raise(context);
}

/* A long list of takes is worth going through in full once a heap is too large for a table. */
static bool prove_patiently(struct heap_plan *plan) {
  struct effort effort = plan->planner->effort;
  effort.paths *= PATIENCE;
  effort.turns *= PATIENCE;
  struct heap_findings findings;
  heap_model_free(plan->planner->context, &plan->next_model);
  bool proved = heap_model_prove(&plan->space, effort, &plan->next_model, &findings);
  plan->tried_patiently = true;
  if (!proved || plan->next_model.padding) return false;
  discard_solver(plan);
  adopt_proof(plan);
  return true;
}

/* Special heaps that reach as far as each horizon are not special: the rules differ from the model
   for good. One late guard is told from that by looking further. */
static bool prove_regular(struct heap_plan *plan, wide horizon, struct obstacle *obstacle) {
  for (int looks = 0; looks < 2; looks++, horizon *= 4) {
    struct heap_findings findings;
    if (!prove_to_horizon(plan, horizon, &findings)) {
      *obstacle = findings.obstacle;
      return false;
    }
    if (plan->next_model.threshold <= horizon / 2) return true;
  }
  *obstacle =
      (struct obstacle){plan->obstacle.span, "what it may take depends on the size of the heap"};
  return false;
}

void heap_plan_decide(struct heap_plan *plan) {
  if (plan->standing != HEAP_UNDECIDED) return;
  plan->may_grow = prove_regular(plan, FIRST_HORIZON, &plan->obstacle);
  plan->standing = plan->may_grow ? HEAP_GROWING : HEAP_REFUSED;
  if (plan->may_grow) adopt_next_model(plan);
}

static void raise_ceiling(struct heap_plan *plan, wide heap) {
  if (heap > HEAP_PERIOD_LIMIT && !plan->tried_patiently && prove_patiently(plan)) return;
  refuse_if_hopeless(plan, heap);
  if (heap > LARGEST_TABLE) return;
  plan->may_grow =
      prove_regular(plan, wide_max(heap + heap / 8, 2 * plan->model.ceiling), &plan->obstacle);
  if (!plan->may_grow) return;
  if (plan->stale || !extends_model(plan)) discard_solver(plan);
  adopt_next_model(plan);
}

/* Whether a few large takes let play reach only a small share of the heaps below this one. */
static bool is_sparse(const struct heap_model *model, wide heap) {
  wide reached = 1;
  for (size_t i = 0; i < model->takes.count; i++) {
    const struct heap_take *take = &model->takes.items[i];
    if (take->least < take->most && take->least <= heap) return false;
    reached *= heap / take->least + 1;
    if (reached > wide_min(heap, PLAY_DEPTH_LIMIT) / SPARSE_SHARE) return false;
  }
  return true;
}

/* Whether the takes have a large common divisor, so that play stays in one residue class. */
static bool is_coarse(const struct heap_model *model) {
  uint64_t divisor = 0;
  for (size_t i = 0; i < model->takes.count && divisor != 1; i++) {
    const struct heap_take *take = &model->takes.items[i];
    divisor = binary_gcd(divisor, take->least == take->most ? take->least : 1);
  }
  return divisor >= SPARSE_SHARE;
}

struct trial {
  struct heap_solver *solver;
  uint64_t heap;
};

static void try_solver(void *data) {
  const struct trial *trial = data;
  heap_value(trial->solver, trial->heap);
}

/* No move leaves less than this, as under `stop if n < 1e18 - 2000`. */
static wide floor_of(const struct heap_model *model) {
  return model->takes.count && !model->splits.count ? model->takes.items[0].least_rest : 0;
}

/* Whether play may reach few of the heaps that a table would hold. */
static bool is_thin(const struct heap_model *model) {
  return heap_model_takes_much(model) || floor_of(model) > SMALL_TABLE;
}

/* Where play is short enough for a search, the solver's limits must not end the run. */
static bool suits_solver(struct heap_plan *plan, wide heap) {
  struct heap_model *model = &plan->model;
  struct trial trial = {plan->solver, (uint64_t)heap};
  wide known = wide_max(heap_table_of(plan->solver)->count, SMALL_TABLE);
  if (!is_thin(model) || heap < known ||
      (heap - floor_of(model)) / model->least_take > PLAY_DEPTH_LIMIT ||
      heap_has_period(plan->solver))
    return true;
  if (is_sparse(model, heap) || (!heap_may_prove_period(plan->solver) && is_coarse(model)))
    return false;
  if (machine_attempt(plan->planner->machine, INT64_MAX, try_solver, &trial)) return true;
  model->ceiling = known - 1;
  plan->may_grow = false;
  return false;
}

static void open_direct_path(struct heap_plan *plan) {
  const struct heap_model *model = &plan->model;
  const struct axis *axis = plan->space.axes;
  if (axis->sign < 0 || axis->origin || plan->space.instance->codec->signs) return;
  wide last = wide_min(model->ceiling, INT64_MAX);
  if (is_thin(model) && !heap_has_period(plan->solver)) last = wide_min(last, SMALL_TABLE - 1);
  plan->direct_count = (uint64_t)wide_max(last + 1 - model->threshold, 0);
}

bool heap_plan_reach(struct heap_plan *plan, wide heap) {
  if (plan->specials == SPECIALS_IN_PROGRESS) return false;
  if (plan->standing == HEAP_UNDECIDED && heap < FIRST_HORIZON / 2) return false;
  heap_plan_decide(plan);
  if (plan->standing == HEAP_GROWING && plan->may_grow && heap > plan->model.ceiling)
    raise_ceiling(plan, heap);
  if (plan->standing == HEAP_REFUSED || heap > wide_min(plan->model.ceiling, INT64_MAX)) {
    refuse_if_hopeless(plan, heap);
    return false;
  }
  if (heap < (wide)plan->model.threshold + plan->model.padding) return false;
  if (plan->specials == SPECIALS_UNKNOWN) special_heaps_prepare(plan);
  if (plan->standing == HEAP_REFUSED) return false;
  heap_plan_solver(plan);
  if (!suits_solver(plan, heap)) return false;
  open_direct_path(plan);
  return true;
}

static bool prove_in_space(struct heap_plan *plan, struct heap_findings *findings) {
  struct effort effort = plan->planner->effort;
  struct prover prover;
  plan->standing = HEAP_REFUSED;
  if (!space_measure(&plan->space, effort, &prover)) {
    *findings = (struct heap_findings){.obstacle = prover.obstacle,
                                       .evaluation_failed = prover.evaluation_failed};
    return false;
  }
  space_fold_negatives(&plan->space, effort);
  if (heap_model_prove(&plan->space, effort, &plan->next_model, findings)) {
    adopt_proof(plan);
    return true;
  }
  if (findings->wants_horizon) plan->standing = HEAP_UNDECIDED;
  return false;
}

struct attempt heap_plan_prove(void *self, struct planner *planner, struct instance *instance) {
  struct heap_plan *plan = self;
  plan->planner = planner;
  space_init(&plan->space, instance, planner->reads_optimised);
  for (const struct rule *rule = instance->game->rules; rule; rule = rule->next)
    if (rule->kind == RULE_REDUCE)
      return (struct attempt){
          .obstacle = {rule->span, "'reduce' gives the game a method of its own"}};
  struct heap_findings findings;
  bool proved = prove_in_space(plan, &findings);
  plan->obstacle = findings.obstacle;
  plan->chain = findings.chain;
  if (!proved && findings.rises && space_mirror(&plan->space, planner->effort)) {
    plan->chain.stride = 0;
    struct heap_findings mirrored;
    prove_in_space(plan, &mirrored);
  }
  if (plan->standing != HEAP_REFUSED)
    return (struct attempt){.applies = true,
                            .reach = plan->standing == HEAP_PROVED ? PROOF_WHOLE : PROOF_PUT_OFF};
  /* A chain of moves gives no value, but shows at once which heaps are too large to search. */
  return (struct attempt){plan->chain.stride != 0, findings.evaluation_failed, plan->obstacle,
                          PROOF_OF_BOUNDS};
}

void heap_plan_free(void *self) {
  struct heap_plan *plan = self;
  heap_solver_free(plan->solver);
  heap_model_free(plan->planner->context, &plan->model);
  heap_model_free(plan->planner->context, &plan->next_model);
}
