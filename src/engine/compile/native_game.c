/* An instance's rules, run as native code when there is some and by the evaluator until then. */
#include "engine/compile/native_state.h"
#include "eval/game.h"
#include "native/fill/ahead.h"
#include "native/fill/sweep.h"

enum {
  HOT_GAME_STEPS = 1 << 15, /* less than for a loop, so that a game goes before the loops in it */
  STEPS_PER_STATE = 4,      /* what it costs to start on one */
  STATES_PER_LOOK = 256,    /* of native code, at whether the fused function is wanted */
  FEWEST_SWEPT = 256        /* a table with fewer entries is not worth foresight */
};

/* What solves many of an instance's states at once. */
struct foresight {
  struct filler filler;
  struct sweeper sweeper;
  struct forerunner forerunner;
};

struct native_instance {
  struct native *native;
  struct unit *unit;
  struct foresight *foresight; /* or NULL */
};

/* One call of native code. */
struct visit {
  struct instance *instance;
  uint64_t key;
  struct options *options;
  bool succeeded;
};

static const struct native_entries *entries_of(const struct instance *instance) {
  return &instance->native->unit->entries;
}

static const struct native_entries *fused_entries_of(const struct instance *instance) {
  return &instance->native->unit->fusion->entries;
}

static void run_expand(void *data) {
  const struct visit *visit = data;
  struct instance *instance = visit->instance;
  entries_of(instance)->expand(&instance->ruleset, instance->arguments, visit->key, visit->options);
}

static void run_reduce(void *data) {
  struct visit *visit = data;
  struct instance *instance = visit->instance;
  visit->succeeded = entries_of(instance)->reduce(&instance->ruleset, instance->arguments,
                                                  visit->key, visit->options);
}

static void run_fused(void *data) {
  struct visit *visit = data;
  struct instance *instance = visit->instance;
  visit->succeeded = fused_entries_of(instance)->fused(&instance->ruleset, instance->arguments,
                                                       visit->key, NULL) >= 0;
}

static struct foresight *foresight_of(struct instance *instance) {
  struct native_instance *self = instance->native;
  const struct native_entries *entries = fused_entries_of(instance);
  if (self->foresight) return self->foresight;
  self->foresight = ARENA_NEW(&self->native->arena, struct foresight);
  *self->foresight = (struct foresight){
      .filler = {.solver = {&self->native->host, &instance->ruleset, instance->arguments,
                            entries->fused, entries->traits},
                 .workshop = &self->native->workshop}};
  return self->foresight;
}

static void look_further(struct instance *instance, uint64_t key, bool solved) {
  struct ruleset *ruleset = &instance->ruleset;
  if (ruleset->values.count < FEWEST_SWEPT) {
    ruleset->settling.next_notice = FEWEST_SWEPT;
    return;
  }
  struct foresight *foresight = foresight_of(instance);
  sweeper_note(&foresight->sweeper, &foresight->filler, key, solved);
  if (!solved || ruleset->values.count < ruleset->settling.next_notice) return;
  size_t gap = forerunner_notice(&foresight->forerunner, &foresight->filler, key);
  ruleset->settling.next_notice = ruleset->values.count + gap;
}

/* A state that bails out goes to the search, whose `expand` will meet the same error. */
static bool settle(struct ruleset *ruleset, uint64_t key) {
  struct instance *instance = as_instance(ruleset);
  struct native *native = instance->native->native;
  struct table *table = &ruleset->values;
  struct visit visit = {.instance = instance, .key = key};
  if (machine_is_attempting(native->machine)) return false;
  if (table_reach(native->context, table, key)) {
    if (table->mirrored != fused_entries_of(instance)->traits.mirrored)
      table_mirror(native->context, table, fused_entries_of(instance)->traits.mirrored);
    unit_try(native, instance->native->unit->fusion, run_fused, &visit);
  }
  look_further(instance, key, visit.succeeded);
  return visit.succeeded || table_get(table, key) >= ENTRY_NIMBER;
}

/* Once the fused function is there, the other two are compiled only if they get hot again. */
static void tend_fusion(struct instance *instance, bool is_due) {
  struct native *native = instance->native->native;
  struct unit *unit = instance->native->unit;
  if (!unit->fusion->loaded) {
    bool is_wanted =
        is_due && (native->mode == NATIVE_ALWAYS ||
                   table_nears_a_box(&instance->ruleset.values, SWEPT_CELLS_PER_STATE));
    if (!(is_wanted || native->building == unit->fusion) || !unit_advance(native, unit->fusion))
      return;
  }
  instance->ruleset.settle = settle;
  if (unit->is_relieved) return;
  unit->is_relieved = true;
  unit->warm_since = 0;
}

/* Native code counts no steps, so the planner's attempts do not use it. */
static bool is_ready(struct instance *instance) {
  struct native *native = instance->native->native;
  struct unit *unit = instance->native->unit;
  if (machine_is_attempting(native->machine)) return false;
  if (unit->loaded) unit->heat += HOT_GAME_STEPS / STATES_PER_LOOK;
  bool is_due = unit->heat >= HOT_GAME_STEPS || native->mode == NATIVE_ALWAYS;
  tend_fusion(instance, is_due);
  if (is_due) unit->heat = 0;
  if (unit->loaded || native->building == unit->fusion) return unit->loaded;
  return (is_due || native->building == unit) && unit_advance(native, unit);
}

/* False, with the options as they were, if the evaluator must do it. */
static bool run_natively(struct visit *visit, void (*body)(void *data)) {
  if (!is_ready(visit->instance)) return false;
  struct native *native = visit->instance->native->native;
  value *mark = runtime_mark(native->host.runtime);
  size_t count = visit->options->ends.count;
  bool ran = unit_try(native, visit->instance->native->unit, body, visit);
  runtime_release(native->host.runtime, mark);
  if (!ran) options_truncate(visit->options, count);
  return ran;
}

static void add_heat(const struct instance *instance, uint64_t steps_before) {
  if (machine_is_attempting(instance->machine)) return;
  instance->native->unit->heat += machine_steps(instance->machine) - steps_before + STEPS_PER_STATE;
}

static void expand(struct ruleset *ruleset, uint64_t key, struct options *options) {
  struct visit visit = {as_instance(ruleset), key, options, false};
  if (run_natively(&visit, run_expand)) return;
  uint64_t steps = machine_steps(visit.instance->machine);
  instance_expand(ruleset, key, options);
  add_heat(visit.instance, steps);
}

static bool reduce(struct ruleset *ruleset, uint64_t key, struct options *options) {
  struct visit visit = {as_instance(ruleset), key, options, false};
  if (run_natively(&visit, run_reduce)) return visit.succeeded;
  uint64_t steps = machine_steps(visit.instance->machine);
  bool reduced = instance_reduce(ruleset, key, options);
  add_heat(visit.instance, steps);
  return reduced;
}

void native_adopt(struct native *native, struct instance *instance) {
  struct unit *unit = unit_of_instance(native, instance);
  instance->native = ARENA_NEW(&native->arena, struct native_instance);
  *instance->native = (struct native_instance){.native = native, .unit = unit};
  instance->ruleset.expand = expand;
  if (instance->ruleset.reduce) instance->ruleset.reduce = reduce;
}
