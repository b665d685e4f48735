/* An instance's rules, run as native code when there is some and by the evaluator until then. */
#include "engine/compile/native_state.h"
#include "engine/engine_state.h"
#include "engine/methods/dispatch.h"
#include "eval/game.h"
#include "native/fill/lookahead.h"
#include "native/fill/sweep.h"

enum {
  HOT_GAME_STEPS = 1 << 15, /* less than for a loop, so that a game goes before the loops in it */
  STEPS_PER_STATE = 4,      /* what it costs to start on one */
  STATES_PER_LOOK = 256,    /* of native code, at whether the fused function is wanted */
  FEWEST_SWEPT = 256        /* a table with fewer entries is solved state by state */
};

/* What solves many of an instance's states at once. */
struct bulk_solver {
  struct filler filler;
  struct sweeper sweeper;
  struct lookahead lookahead;
};

struct native_instance {
  struct native_game shared; /* with generated code */
  struct instance *instance;
  bool is_fused;
  struct native *native;
  struct unit *unit;
  struct bulk_solver *bulk_solver; /* or NULL */
};

/* One call of native code. */
struct visit {
  struct native_instance *self;
  uint64_t key;
  struct options *options;
  bool succeeded;
};

static const struct native_entries *entries_of(const struct native_instance *self) {
  return &self->unit->entries;
}

static const struct native_entries *fused_entries_of(const struct native_instance *self) {
  return &self->unit->fusion->entries;
}

static void run_expand(void *data) {
  const struct visit *visit = data;
  const struct native_instance *self = visit->self;
  entries_of(self)->expand(&self->instance->ruleset, self->instance->arguments, visit->key,
                           visit->options);
}

static void run_reduce(void *data) {
  struct visit *visit = data;
  const struct native_instance *self = visit->self;
  visit->succeeded = entries_of(self)->reduce(&self->instance->ruleset, self->instance->arguments,
                                              visit->key, visit->options);
}

static void run_fused(void *data) {
  struct visit *visit = data;
  const struct native_instance *self = visit->self;
  visit->succeeded =
      fused_entries_of(self)->fused(&self->instance->ruleset, self->instance->arguments, visit->key,
                                    NULL) >= 0;
}

static struct bulk_solver *bulk_solver_of(struct native_instance *self) {
  const struct native_entries *entries = fused_entries_of(self);
  if (self->bulk_solver) return self->bulk_solver;
  self->bulk_solver = ARENA_NEW(&self->native->arena, struct bulk_solver);
  *self->bulk_solver = (struct bulk_solver){
      .filler = {.solver = {&self->native->host, &self->instance->ruleset,
                            self->instance->arguments, entries->fused, entries->traits},
                 .workers = &self->native->workers}};
  return self->bulk_solver;
}

static void solve_in_bulk(struct native_instance *self, uint64_t key, bool solved) {
  struct ruleset *ruleset = &self->instance->ruleset;
  if (ruleset->values.count < FEWEST_SWEPT) {
    self->shared.next_notice = FEWEST_SWEPT;
    return;
  }
  struct bulk_solver *bulk_solver = bulk_solver_of(self);
  sweeper_note(&bulk_solver->sweeper, &bulk_solver->filler, key, solved);
  if (!solved || ruleset->values.count < self->shared.next_notice) return;
  size_t gap = lookahead_notice(&bulk_solver->lookahead, &bulk_solver->filler, key);
  self->shared.next_notice = ruleset->values.count + gap;
}

/* A state that bails out goes to the search, whose `expand` will meet the same error. */
static bool solve_fused(struct native_instance *self, uint64_t key) {
  struct ruleset *ruleset = &self->instance->ruleset;
  struct native *native = self->native;
  struct table *table = &ruleset->values;
  struct visit visit = {.self = self, .key = key};
  if (machine_is_attempting(native->machine)) return false;
  if (table_reach(native->context, table, key))
    unit_try(native, self->unit->fusion, run_fused, &visit);
  solve_in_bulk(self, key, visit.succeeded);
  return visit.succeeded || table_get(table, key) >= ENTRY_NIMBER;
}

/* Once the fused function is there, the other two are compiled only if they get hot again. */
static void advance_fusion(struct native_instance *self, bool is_due) {
  struct native *native = self->native;
  struct unit *unit = self->unit;
  if (!unit->fusion->loaded) {
    bool is_wanted =
        is_due && (native->mode == NATIVE_ALWAYS ||
                   table_nears_a_box(&self->instance->ruleset.values, SWEPT_CELLS_PER_STATE));
    if (!(is_wanted || native->building == unit->fusion) || !unit_advance(native, unit->fusion))
      return;
  }
  self->is_fused = true;
  if (unit->has_met_fusion) return;
  unit->has_met_fusion = true;
  unit->warm_since = 0;
}

/* Native code counts no steps, so the planner's attempts do not use it. */
static bool is_ready(struct native_instance *self) {
  struct native *native = self->native;
  struct unit *unit = self->unit;
  if (machine_is_attempting(native->machine)) return false;
  if (unit->loaded) unit->heat += HOT_GAME_STEPS / STATES_PER_LOOK;
  bool is_due = unit->heat >= HOT_GAME_STEPS || native->mode == NATIVE_ALWAYS;
  advance_fusion(self, is_due);
  if (is_due) unit->heat = 0;
  if (unit->loaded || native->building == unit->fusion) return unit->loaded;
  return (is_due || native->building == unit) && unit_advance(native, unit);
}

/* False, with the options as they were, if the evaluator must do it. */
static bool run_natively(struct visit *visit, void (*body)(void *data)) {
  if (!is_ready(visit->self)) return false;
  struct native *native = visit->self->native;
  value *mark = runtime_mark(native->host.runtime);
  size_t count = visit->options->ends.count;
  bool ran = unit_try(native, visit->self->unit, body, visit);
  runtime_release(native->host.runtime, mark);
  if (!ran) options_truncate(visit->options, count);
  return ran;
}

static void add_heat(struct native_instance *self, uint64_t steps_before) {
  if (machine_is_attempting(self->instance->machine)) return;
  if (self->instance->specialised) self->unit = unit_of_instance(self->native, self->instance);
  self->unit->heat += machine_steps(self->instance->machine) - steps_before + STEPS_PER_STATE;
}

static bool expand(void *self, uint64_t key, struct options *options) {
  struct visit visit = {self, key, options, false};
  if (run_natively(&visit, run_expand)) return true;
  uint64_t steps = machine_steps(visit.self->instance->machine);
  instance_expand(&visit.self->instance->ruleset, key, options);
  add_heat(visit.self, steps);
  return true;
}

static bool reduce(void *self, uint64_t key, struct options *options, bool *reduced) {
  struct visit visit = {self, key, options, false};
  bool ran = run_natively(&visit, run_reduce);
  *reduced = visit.succeeded;
  if (ran) return true;
  uint64_t steps = machine_steps(visit.self->instance->machine);
  *reduced = instance_reduce(&visit.self->instance->ruleset, key, options);
  add_heat(visit.self, steps);
  return true;
}

static bool find_nimber(void *data, uint64_t key, int64_t *nimber) {
  struct native_instance *self = data;
  if (!self->is_fused || !solve_fused(self, key)) return false;
  uint64_t entry = table_get(&self->instance->ruleset.values, key);
  *nimber = (int64_t)(entry - ENTRY_NIMBER);
  return entry >= ENTRY_NIMBER;
}

/* Counts the steps before native code that may find nimbers, and gives the first. */
static size_t count_earlier_finders(const struct plan *plan, const struct plan_step **first) {
  size_t count = 0;
  for (const struct plan_step *step = plan->steps; step->method != &native_method;
       step = step->next)
    if (step_may_find_nimbers(step) && !count++) *first = step;
  return count;
}

/* Generated code may ask this in its innermost loop, so it is led straight to a lone method. */
static bool ask_earlier_methods(void *data, uint64_t key, int64_t *nimber) {
  struct native_instance *self = data;
  struct plan *plan = plan_of(self->instance);
  const struct plan_step *first = NULL;
  size_t count = count_earlier_finders(plan, &first);
  if (!count) self->shared.find_nimber = NULL;
  if (count == 1 && first->has_answered) {
    self->shared.find_nimber = first->method->find_nimber;
    self->shared.self = first->self;
  }
  return dispatch_nimber(plan, plan_find_step(plan, &native_method), key, nimber);
}

/* That is, whether the pruned search would leave the question to another method. */
bool host_wins_by_nimber(struct native_host *host, struct ruleset *ruleset, bool among_several) {
  const struct pruned *pruned = ((struct native *)host)->engine->pruned;
  const struct plan_step *first = NULL;
  if (!pruned || pruned_has_given_up(pruned, ruleset)) return true;
  if (!count_earlier_finders(plan_of(as_instance(ruleset)), &first)) return among_several;
  return first->method->family && first->has_answered;
}

static struct attempt start(void *data, struct planner *planner, struct instance *instance) {
  struct native_instance *self = data;
  struct native *native = engine_of(planner)->native;
  if (!native) return (struct attempt){0};
  *self = (struct native_instance){.shared = {.find_nimber = ask_earlier_methods, .self = self},
                                   .instance = instance,
                                   .native = native,
                                   .unit = unit_of_instance(native, instance)};
  while (native->host.games.count <= instance->ruleset.number)
    VECTOR_PUSH(native->context, native->host.games, NULL);
  native->host.games.items[instance->ruleset.number] = &self->shared;
  return (struct attempt){.applies = true};
}

const struct method native_method = {.size = sizeof(struct native_instance),
                                     .start = start,
                                     .find_nimber = find_nimber,
                                     .expand = expand,
                                     .reduce = reduce};
