#include "family/heap/heap_special.h"

#include "value/keys/key.h"
#include "value/position.h"

/* Of the evaluator, beside a few for each pair of special heaps. */
enum { SPECIAL_STEPS = 1 << 28 };

/* About how many plain turns of a loop cost as much as one skip. */
enum { SKIP_COST = 1 << 10 };

struct component *heap_component(const struct heap_plan *plan, uint64_t heap) {
  const struct instance *instance = plan->space.instance;
  const struct axis *axis = plan->space.axes;
  struct component *component = component_new(plan->planner->runtime, &instance->game->header);
  for (size_t i = 0; i < instance->game->header.parameter_count; i++)
    component->arguments[i] =
        i == axis->parameter ? axis_parameter(axis, heap) : instance->arguments[i];
  return component;
}

static struct state heap_state(const struct heap_plan *plan, uint64_t heap) {
  struct instance *instance = plan->space.instance;
  value parameter = axis_parameter(plan->space.axes, heap);
  return (struct state){&instance->ruleset, key_pack(instance->codec, &parameter)};
}

bool heap_plan_is_state(const struct heap_plan *plan, uint64_t heap) {
  if (heap < plan->space.axes[0].extent.least) return false;
  if (heap > plan->space.last_hole) return true;
  value *mark = runtime_mark(plan->planner->runtime);
  bool is_state = machine_is_state(plan->planner->machine, heap_component(plan, heap));
  runtime_release(plan->planner->runtime, mark);
  return is_state;
}

bool special_heap_nimber(void *data, uint64_t heap, uint64_t *nimber) {
  const struct heap_plan *plan = data;
  if (!heap_plan_is_state(plan, heap)) return false;
  *nimber = (uint64_t)search_nimber(plan->planner->search, heap_state(plan, heap));
  return true;
}

static wide widest_take(const struct heap_model *model) {
  wide widest = 0;
  for (size_t i = 0; i < model->takes.count; i++) {
    const struct heap_take *take = &model->takes.items[i];
    if (take->most != HEAP_ENDLESS) widest = wide_max(widest, take->most - take->least);
  }
  for (size_t i = 0; i < model->splits.count; i++) {
    const struct heap_split *split = &model->splits.items[i];
    if (split->most != HEAP_ENDLESS) widest = wide_max(widest, split->most - split->least);
  }
  return widest;
}

static bool loops_over_range(const struct definition *game) {
  for (const struct rule *rule = game->rules; rule; rule = rule->next)
    for (const struct clause *clause = rule->clauses; clause; clause = clause->next)
      if (clause->kind == CLAUSE_RANGE) return true;
  return false;
}

static wide most_moves(const struct heap_model *model, wide heap) {
  if (heap < model->threshold) return heap + 1;
  for (size_t i = 0; i < model->splits.count; i++)
    if (model->splits.items[i].least <= heap) return heap + 1;
  wide moves = 1;
  for (size_t i = 0; i < model->takes.count && model->takes.items[i].least <= heap; i++)
    moves += wide_min(model->takes.items[i].most, heap) - model->takes.items[i].least + 1;
  return moves;
}

/* Where every take is large, a loop may be as long as the heap: `for k in 1..n if k in TAKES`. */
bool heap_plan_has_idle_turns(const struct heap_plan *plan, wide heap) {
  const struct heap_model *model = &plan->model;
  if (!plan->has_long_loops || heap < 0 || heap > model->ceiling) return false;
  wide turns = wide_max(widest_take(model), heap_model_takes_much(model) ? heap : 0);
  return most_moves(model, heap) * SKIP_COST <= turns;
}

bool heap_plan_has_long_loops(const struct heap_plan *plan) {
  return widest_take(&plan->model) >= SKIP_COST ||
         (heap_model_takes_much(&plan->model) && loops_over_range(plan->space.instance->game));
}

struct expansion {
  struct context *context;
  struct options options;
};

static void expansion_free(void *data) {
  struct expansion *expansion = data;
  options_free(expansion->context, &expansion->options);
}

/* Given that all smaller heaps act as nim heaps in misère play, so does one that moves only to
   those, unless it has the value 0, and moves, but none to the value 1. */
static bool acts_as_nim_heap(const struct heap_plan *plan, uint64_t heap, int64_t nimber,
                             const struct options *options) {
  bool is_paired = nimber || !options->ends.count;
  for (size_t i = 0; i < options->ends.count; i++) {
    size_t first = options_start(options, i);
    if (options->ends.items[i] == first) continue;
    struct state part = options->parts.items[first];
    if (options->ends.items[i] > first + 1) return false;
    if (part.ruleset) {
      if (part.ruleset != &plan->space.instance->ruleset) return false;
      wide rest = heap_plan_heap_of(plan, part.key);
      if (rest < 0 || rest >= heap) return false;
    }
    is_paired |= search_nimber(plan->planner->search, part) == 1;
  }
  return is_paired;
}

bool special_heap_misere_value(void *data, uint64_t heap, uint64_t *misere_value) {
  const struct heap_plan *plan = data;
  struct state state = heap_state(plan, heap);
  int64_t nimber = search_nimber(plan->planner->search, state);
  struct expansion expansion = {.context = plan->planner->context};
  struct cleanup cleanup;
  cleanup_push(expansion.context, &cleanup, expansion_free, &expansion);
  state_expand(expansion.context, state, &expansion.options);
  bool is_tame = acts_as_nim_heap(plan, heap, nimber, &expansion.options);
  cleanup_finish(expansion.context);
  *misere_value = (uint64_t)(nimber < 2 ? nimber ^ 1 : nimber);
  return is_tame;
}

static void solve_specials(void *data) {
  const struct heap_plan *plan = data;
  uint64_t nimber;
  for (uint64_t heap = 0; heap < plan->model.threshold; heap++)
    special_heap_nimber(data, heap, &nimber);
}

static void interrupt_specials(void *data) {
  ((struct heap_plan *)data)->specials = SPECIALS_UNKNOWN;
}

/* Play may never reach a special heap, so an error in one only ends the plan. */
void special_heaps_prepare(struct heap_plan *plan) {
  struct planner *planner = plan->planner;
  uint64_t count = plan->model.threshold;
  struct cleanup cleanup;
  cleanup_push(planner->context, &cleanup, interrupt_specials, plan);
  plan->specials = SPECIALS_IN_PROGRESS;
  bool solved = !count || machine_attempt(planner->machine, SPECIAL_STEPS + 64 * count * count,
                                          solve_specials, plan);
  cleanup_finish(planner->context);
  if (solved) {
    plan->specials = SPECIALS_KNOWN;
    return;
  }
  plan->standing = HEAP_REFUSED;
  plan->obstacle = (struct obstacle){plan->space.instance->game->span,
                                     "one of its small heaps fails, or takes too long to solve"};
}
