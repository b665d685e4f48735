#include "family/heap/heap_method.h"

#include "family/heap/heap_plan.h"
#include "family/heap/skip_turns.h"

#include <inttypes.h>

static const char *rule_out(const struct instance *instance) {
  return space_rule_out(instance, 1, 1);
}

/* Kept out of line, so that `find_nimber` saves no registers. */
__attribute__((noinline)) static bool find_slowly(struct heap_plan *plan, uint64_t key,
                                                  int64_t *nimber) {
  wide heap = heap_plan_heap_of(plan, key);
  if (!heap_plan_reach(plan, heap)) return false;
  *nimber = (int64_t)heap_value(plan->solver, (uint64_t)heap);
  plan->algorithm = heap_algorithm(plan->solver);
  return true;
}

static bool find_nimber(void *self, uint64_t key, int64_t *nimber) {
  struct heap_plan *plan = self;
  if (key - plan->model.threshold >= plan->direct_count) return find_slowly(plan, key, nimber);
  *nimber = (int64_t)heap_value(plan->solver, key);
  return true;
}

static bool find_tame(void *self, uint64_t key, int64_t *misere_value) {
  struct heap_plan *plan = self;
  wide heap = heap_plan_heap_of(plan, key);
  if (plan->model.splits.count || !heap_plan_reach(plan, heap) || !heap_prove_tame(plan->solver))
    return false;
  *misere_value = (int64_t)heap_misere_value(plan->solver, (uint64_t)heap);
  return true;
}

static uint64_t distance_to_reach(const void *self, value start, int sign) {
  const struct heap_plan *plan = self;
  wide above = axis_coordinate(plan->space.axes, start) - plan->model.ceiling;
  bool approaches = plan->standing != HEAP_REFUSED && above > 0 && sign != plan->space.axes->sign;
  return approaches ? (uint64_t)wide_min(above - 1, UINT64_MAX) : UINT64_MAX;
}

static const char *family_of(const struct heap_plan *plan) {
  const struct heap_model *model = &plan->model;
  if (plan->standing == HEAP_GROWING) return "subtraction game whose takes grow with the heap";
  if (model->splits.count) return "take-and-break game";
  if (!model->takes.count) return "one-heap game whose large heaps are all alike";
  for (size_t i = 0; i < model->takes.count; i++)
    if (model->takes.items[i].most == HEAP_ENDLESS)
      return model->takes.count == 1 && model->takes.items[0].least == 1
                 ? "Nim heap"
                 : "all-but subtraction game";
  return "subtraction game";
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
static struct obstacle explain(void *self, struct verdict *verdict) {
  struct heap_plan *plan = self;
  heap_plan_decide(plan);
  if (plan->standing == HEAP_REFUSED) return plan->obstacle;
  const struct heap_solver *solver = heap_plan_solver(plan);
  const struct heap_period *period = heap_known_period(solver);
  const struct axis *axis = plan->space.axes;
  *verdict = (struct verdict){.family = family_of(plan), .method = heap_algorithm(solver)};
  if (!period) return (struct obstacle){0};
  verdict->theorem = period->theorem;
  verdict->period = spell_period(plan, period);
  if (axis->sign > 0 && plan->model.ceiling < axis->extent.most)
    verdict->period = arena_format(&plan->planner->arena, "%s, up to %" PRId64, verdict->period,
                                   axis_parameter(axis, plan->model.ceiling));
  return (struct obstacle){0};
}

static struct work work(const void *self) {
  return (struct work){.method = ((const struct heap_plan *)self)->algorithm};
}

const struct method heap_method = {.family = "one heap",
                                   .size = sizeof(struct heap_plan),
                                   .rule_out = rule_out,
                                   .start = heap_plan_prove,
                                   .stop = heap_plan_free,
                                   .find_nimber = find_nimber,
                                   .find_tame = find_tame,
                                   .visit_moves = skip_turns_visit_moves,
                                   .expand = skip_turns_expand,
                                   .distance_to_reach = distance_to_reach,
                                   .explain = explain,
                                   .work = work};
