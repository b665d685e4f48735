/* An instance starts with a shortcut that makes the proof at the first question, so that one which
   is never solved costs nothing. */
#include "family/heap/heap_plan.h"
#include "family/long_play/seer.h"
#include "family/ray/ray_plan.h"
#include "value/runtime.h"

#include <inttypes.h>

enum {
  PROOF_PATHS = 1 << 18,
  PROOF_TURNS = 1 << 12,
  MOST_STEPS = 1 << 22,
  LEAST_STEPS = 1 << 12,
  TRY_LIMIT = 2
};

struct planner *planner_new(struct machine *machine, struct search *search, unsigned threads) {
  struct runtime *runtime = machine_runtime(machine);
  struct planner *planner = memory_allocate(runtime->context, 1, sizeof *planner);
  *planner = (struct planner){.machine = machine,
                              .runtime = runtime,
                              .context = runtime->context,
                              .search = search,
                              .threads = threads,
                              .effort = {PROOF_PATHS, PROOF_TURNS, MOST_STEPS},
                              .arena = {.context = runtime->context}};
  return planner;
}

static void forget_proof(struct plan *plan) {
  struct context *context = plan->planner->context;
  if (plan->heap) heap_plan_free(plan->heap);
  if (plan->rays) ray_plan_free(plan->rays);
  memory_free(context, plan->heap);
  memory_free(context, plan->rays);
  plan->heap = NULL;
  plan->rays = NULL;
}

void planner_free(struct planner *planner) {
  if (!planner) return;
  for (struct plan *plan = planner->plans; plan; plan = plan->next) forget_proof(plan);
  arena_free(&planner->arena);
  memory_free(planner->context, planner);
}

static struct attempt try_family(struct plan *plan) {
  struct planner *planner = plan->planner;
  struct space space;
  space_init(&space, plan->instance);
  forget_proof(plan);
  if (space.dimension == 1) {
    plan->heap = memory_allocate(planner->context, 1, sizeof *plan->heap);
    return heap_plan_prove(plan->heap, planner, &space);
  }
  plan->rays = memory_allocate(planner->context, 1, sizeof *plan->rays);
  return ray_plan_prove(plan->rays, planner, &space);
}

/* A constant that the planner may not work out is often known once the search has made one move,
   so a proof that failed for want of one is tried again. Each such failure halves the allowance, or
   thousands of instances would each spend the whole of it. */
static void prove(struct plan *plan) {
  struct attempt attempt = try_family(plan);
  struct effort *effort = &plan->planner->effort;
  if (attempt.evaluation_failed && effort->steps > LEAST_STEPS) effort->steps /= 2;
  plan->settled = !attempt.evaluation_failed || ++plan->tries == TRY_LIMIT;
  struct ruleset *ruleset = &plan->instance->ruleset;
  if (plan->settled && ruleset->shortcut == &plan->lazy) ruleset->shortcut = attempt.shortcut;
}

struct plan *planner_settle(struct instance *instance) {
  struct plan *plan = instance->plan;
  if (plan && !plan->settled) prove(plan);
  return plan;
}

static struct shortcut *successor(struct shortcut *lazy) {
  struct plan *plan = (struct plan *)lazy;
  if (!plan->settled) prove(plan);
  return plan->settled ? plan->instance->ruleset.shortcut : NULL;
}

static bool find_lazily(struct shortcut *lazy, uint64_t key, int64_t *nimber) {
  struct shortcut *shortcut = successor(lazy);
  return shortcut && shortcut->find(shortcut, key, nimber);
}

static bool find_tame_lazily(struct shortcut *lazy, uint64_t key, int64_t *misere_value) {
  struct shortcut *shortcut = successor(lazy);
  return shortcut && shortcut->find_tame && shortcut->find_tame(shortcut, key, misere_value);
}

void planner_plan(struct planner *planner, struct instance *instance) {
  struct space space;
  instance->ruleset.seer = &instance_seer;
  if (!game_has_nimbers(instance->game) || !space_init(&space, instance)) return;
  struct plan *plan = ARENA_NEW(&planner->arena, struct plan);
  *plan = (struct plan){.lazy = {.find = find_lazily, .find_tame = find_tame_lazily},
                        .planner = planner,
                        .instance = instance,
                        .next = planner->plans};
  planner->plans = instance->plan = plan;
  instance->ruleset.shortcut = &plan->lazy;
  /* Few of these are in a family, and the engine has another method for the rest. */
  if (instance->ruleset.reduce) prove(plan);
}

/* Why the header keeps the game out of a family whose states are so many integers. */
static const char *describe_header(const struct instance *instance, size_t most) {
  if (instance->game->loopy) return "it is loopy";
  if (may_stop_all(instance->game)) return "'stop all' can end the whole sum";
  if (!instance->varying_count) return "no move changes a parameter";
  if (instance->varying_count > most)
    return most == 1 ? "more than one parameter changes in play"
                     : "more than three parameters change in play";
  if (instance->varying_count == 1 && most > 1) return "only one parameter changes in play";
  return "a parameter that changes in play is not an integer";
}

static void blame(struct refusal *refusal, struct obstacle obstacle) {
  refusal->span = obstacle.span;
  refusal->reason = obstacle.reason;
}

static const char *spell_period(const struct heap_plan *plan, const struct heap_period *period) {
  struct arena *arena = &plan->planner->arena;
  const struct axis *axis = plan->space.axes;
  const char *name = plan->space.instance->game->parameter_names[axis->parameter];
  const char *heap = axis->sign > 0 ? name : "h";
  int64_t start =
      axis->sign > 0 ? axis_parameter(axis, period->preperiod) : (int64_t)period->preperiod;
  return arena_format(
      arena, "g(%s + %" PRIu64 ") = g(%s)%s for %s >= %" PRId64 "%s", heap, period->period, heap,
      period->saltus ? arena_format(arena, " + %" PRIu64, period->saltus) : "", heap, start,
      axis->sign > 0 ? ""
                     : arena_format(arena, ", where h is %" PRId64 " - %s", axis->origin, name));
}

/* A model with a ceiling speaks only of the heaps up to there. */
static struct verdict heap_verdict(struct heap_plan *plan) {
  const struct heap_solver *solver = heap_plan_solver(plan);
  const struct heap_period *period = heap_known_period(solver);
  struct verdict verdict = {.family = heap_plan_family(plan), .method = heap_method(solver)};
  if (!period) return verdict;
  verdict.theorem = period->theorem;
  verdict.period = spell_period(plan, period);
  if (plan->space.axes->sign > 0 && plan->model.ceiling < plan->space.axes->extent.most)
    verdict.period = arena_format(&plan->planner->arena, "%s, up to %" PRId64, verdict.period,
                                  axis_parameter(plan->space.axes, plan->model.ceiling));
  return verdict;
}

struct verdict planner_verdict(struct planner *planner, struct instance *instance) {
  const struct plan *plan = planner_settle(instance);
  if (plan && plan->heap) heap_plan_decide(plan->heap);
  if (plan && plan->heap && plan->heap->standing != HEAP_REFUSED) return heap_verdict(plan->heap);
  if (plan && plan->rays && plan->rays->shortcut.find)
    return (struct verdict){.family = "ray game", .method = RAY_METHOD};

  struct refusal *refusals = arena_allocate(&planner->arena, 2, sizeof *refusals);
  struct span name = instance->game->span;
  refusals[0] = (struct refusal){"one heap", name, describe_header(instance, 1)};
  refusals[1] = (struct refusal){"rays", name, describe_header(instance, DIMENSION_LIMIT)};
  if (plan && plan->heap) blame(&refusals[0], plan->heap->obstacle);
  if (plan && plan->rays) blame(&refusals[1], plan->rays->obstacle);
  return (struct verdict){.refusal_count = 2, .refusals = refusals};
}
