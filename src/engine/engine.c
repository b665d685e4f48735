/* Putting the methods together, and choosing one for a value or an outcome. */
#include "engine/engine_state.h"

#include "engine/methods/dispatch.h"
#include "engine/methods/pruning.h"

static value hook_ask(void *data, enum question question, value position) {
  return engine_ask(data, question, position);
}

static inline void audit(struct engine *engine, struct state state, bool answered) {
  if (state.ruleset && (as_instance(state.ruleset)->game->traits & TRAIT_REDUCES) && engine->audit)
    reduce_audit_run(engine->audit, state, answered);
}

void engine_audit(struct engine *engine, struct sum sum, bool answered) {
  for (size_t i = 0; i < sum.count; i++) audit(engine, sum.parts[i], answered);
}

static int64_t hook_nimber(void *data, struct state state) {
  struct engine *engine = data;
  audit(engine, state, false);
  int64_t nimber = search_nimber(engine->search, state);
  audit(engine, state, true);
  return nimber;
}

static bool hook_wins(void *data, struct state state) {
  struct engine *engine = data;
  bool wins;
  audit(engine, state, false);
  if (!state.ruleset || !dispatch_winner(plan_of(as_instance(state.ruleset)), state.key, &wins))
    wins = search_nimber(engine->search, state) != 0;
  audit(engine, state, true);
  return wins;
}

static void hook_plan(void *data, struct instance *instance) {
  struct engine *engine = data;
  if (!engine->settings.plain) dispatch_plan(engine, instance);
  if (may_stop_all(instance->game))
    ending_adopt(engine->context, &instance->ruleset, instance_is_over);
}

static bool hook_overtake(void *data, struct hot_spot *spot, const value *slots, value *result) {
  return native_overtake(((struct engine *)data)->native, spot, slots, result);
}

static enum reduce_mode reduce_mode_of(struct engine_settings settings) {
  if (settings.check_reduce) return REDUCE_CHECK;
  return settings.plain ? REDUCE_IGNORE : REDUCE_TRUST;
}

static void abandon(void *engine) { engine_free(engine); }

struct engine *engine_new(struct runtime *runtime, struct engine_settings settings) {
  struct context *context = runtime->context;
  struct engine *engine = memory_allocate(context, 1, sizeof *engine);
  *engine = (struct engine){.context = context, .runtime = runtime, .settings = settings};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, abandon, engine);
  context->switched_off = settings.plain ? UINT64_MAX : settings.without;
  context->has_spare_core = settings.threads > 1;
  bool compiles = !settings.plain && settings.native != NATIVE_NEVER;
  struct machine_hooks hooks = {.data = engine,
                                .ask = hook_ask,
                                .nimber = hook_nimber,
                                .wins = hook_wins,
                                .plan = hook_plan,
                                .overtake = compiles ? hook_overtake : NULL,
                                .hot_steps = native_hot_steps(settings.native)};
  engine->machine = machine_new(runtime, hooks);
  if (compiles) engine->native = native_new(engine, settings.native);
  engine->search = search_new(context, reduce_mode_of(settings));
  if (reduce_mode_of(settings) != REDUCE_IGNORE)
    engine->audit =
        reduce_audit_new(engine->machine, settings.check_reduce ? engine->search : NULL);
  planner_init(&engine->planner, engine->machine, engine->search, settings.threads);
  if (optimisation_is_on(context, OPTIMISATION_PRUNING) && !settings.check_reduce)
    engine->pruned = pruned_new(context, engine->search, instance_measures);
  cleanup_pop(context);
  return engine;
}

void engine_free(struct engine *engine) {
  if (!engine) return;
  for (size_t i = 0; i < engine->conventions.count; i++)
    conventions_free(engine->conventions.items[i]);
  VECTOR_FREE(engine->context, engine->conventions);
  reduce_audit_free(engine->audit);
  pruned_free(engine->pruned);
  search_free(engine->search);
  native_free(engine->native);
  planner_free(&engine->planner);
  machine_free(engine->machine);
  memory_free(engine->context, engine);
}

struct machine *engine_machine(const struct engine *engine) {
  return engine->machine;
}

struct planner *engine_planner(struct engine *engine) {
  return engine->settings.plain ? NULL : &engine->planner;
}

static void close_scope(void *data) {
  const struct conventions_scope *scope = data;
  assert(scope->engine->depth == scope->depth + 1);
  scope->engine->depth = scope->depth;
}

struct conventions *engine_open_conventions(struct engine *engine,
                                            struct conventions_scope *scope) {
  if (engine->depth == engine->conventions.count)
    VECTOR_PUSH(engine->context, engine->conventions,
                conventions_new(engine->context, engine->search, !engine->settings.plain));
  *scope = (struct conventions_scope){.engine = engine, .depth = engine->depth++};
  cleanup_push(engine->context, &scope->cleanup, close_scope, scope);
  return engine->conventions.items[scope->depth];
}

struct sum engine_sum(struct engine *engine, value position) {
  const struct list *components = as_list(position);
  size_t count = (size_t)components->length;
  struct state *parts = runtime_scratch(engine->runtime, count, sizeof *parts);
  for (size_t i = 0; i < count; i++) {
    context_poll(engine->context);
    parts[i] = machine_state(engine->machine, as_component(components->items[i]));
  }
  return (struct sum){parts, count};
}

int64_t engine_sum_nimber(struct engine *engine, struct sum sum) {
  assert(!sum_is_loopy(sum));
  int64_t nimber = 0;
  for (size_t i = 0; i < sum.count; i++) {
    context_poll(engine->context);
    nimber ^= search_nimber(engine->search, sum.parts[i]);
  }
  return nimber;
}

bool engine_sum_is(struct engine *engine, struct sum sum, int64_t nimber) {
  if (engine->pruned && pruned_has_adopted(engine->pruned, sum))
    return pruned_sum_is(engine->pruned, sum, nimber);
  return engine_sum_nimber(engine, sum) == nimber;
}

static struct loopy_value calm_value(struct engine *engine, struct sum sum) {
  if (!sum_is_loopy(sum))
    return (struct loopy_value){.finite = true, .nimber = engine_sum_nimber(engine, sum)};
  struct conventions_scope scope;
  struct loopy_value found = conventions_loopy_value(engine_open_conventions(engine, &scope), sum);
  cleanup_finish(engine->context);
  return found;
}

static struct loopy_value sum_value(struct engine *engine, struct sum sum) {
  enum ending ending = sum_ending(sum);
  if (ending != ENDING_CALM) return (struct loopy_value){.ending = ending};
  engine_audit(engine, sum, false);
  struct loopy_value found = calm_value(engine, sum);
  engine_audit(engine, sum, true);
  return found;
}

struct loopy_value engine_value(struct engine *engine, value position) {
  value *mark = runtime_mark(engine->runtime);
  struct sum sum = engine_sum(engine, position);
  struct loopy_value found = sum_value(engine, sum);
  runtime_release(engine->runtime, mark);
  return found;
}

bool engine_find_nimber(struct engine *engine, value position, int64_t *nimber) {
  struct loopy_value found = engine_value(engine, position);
  *nimber = found.nimber;
  return found.finite;
}

static enum outcome outcome_for(bool wins) { return wins ? OUTCOME_N : OUTCOME_P; }

static enum outcome calm_outcome(struct engine *engine, struct sum sum, bool misere) {
  if (!misere && !sum_is_loopy(sum))
    return outcome_for(sum.count == 1 ? hook_wins(engine, sum.parts[0])
                                      : !engine_sum_is(engine, sum, 0));
  struct conventions_scope scope;
  struct conventions *conventions = engine_open_conventions(engine, &scope);
  enum outcome outcome = misere ? conventions_misere_outcome(conventions, sum)
                                : conventions_loopy_outcome(conventions, sum);
  cleanup_finish(engine->context);
  return outcome;
}

static enum outcome sum_outcome(struct engine *engine, struct sum sum, bool misere) {
  if (misere) return calm_outcome(engine, sum, true);
  enum ending ending = sum_ending(sum);
  if (ending != ENDING_CALM) return outcome_for(ending == ENDING_LOONY);
  engine_audit(engine, sum, false);
  enum outcome outcome = calm_outcome(engine, sum, false);
  engine_audit(engine, sum, true);
  return outcome;
}

bool engine_is_over(struct engine *engine, value position) {
  value *mark = runtime_mark(engine->runtime);
  bool over = sum_is_over(engine_sum(engine, position));
  runtime_release(engine->runtime, mark);
  return over;
}

enum outcome engine_outcome(struct engine *engine, value position, bool misere) {
  value *mark = runtime_mark(engine->runtime);
  enum outcome outcome = sum_outcome(engine, engine_sum(engine, position), misere);
  runtime_release(engine->runtime, mark);
  return outcome;
}
