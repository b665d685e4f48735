/* Units of native code: when they are built, and what they may ask of the evaluator. */
#include "engine/compile/native_state.h"
#include "engine/engine_state.h"
#include "eval/game.h"

#include <string.h>

enum { HOT_SPOT_STEPS = 1 << 17 };

static const double WARM_SECONDS = 0.01;
static const double SLOW_SECONDS = 0.25; /* for HOT_SPOT_STEPS */
static const double LONG_SECONDS = 0.5;  /* of processor time: more than the compiler takes */

static struct machine *machine_of(const struct native_host *host) {
  return ((const struct native *)host)->machine;
}

static struct native_layout host_layout(struct native_host *host, const struct definition *game,
                                        size_t length) {
  struct game_code *code = game_code_of(machine_of(host), game);
  return (struct native_layout){code->fixed, code->sized, code->sized_field,
                                game_codec(machine_of(host), code, length), code->where_varies};
}

static bool host_is_known(struct native_host *host, const struct definition *constant) {
  return machine_knows(machine_of(host), constant);
}

static value host_call(struct native_host *host, const struct definition *definition,
                       const value *arguments) {
  if (definition->kind == DEFINITION_CONSTANT)
    return machine_constant(machine_of(host), definition);
  return machine_call(machine_of(host), definition, arguments);
}

static value host_ask(struct native_host *host, int question, value position) {
  return engine_ask(((struct native *)host)->engine, (enum question)question, position);
}

static bool host_find_state(struct native_host *host, const struct component *component,
                            struct state *state) {
  if (!machine_is_state(machine_of(host), component)) return false;
  *state = machine_state(machine_of(host), component);
  return true;
}

static bool host_link(struct native_host *host, const struct component *component,
                      struct native_link *link) {
  struct state state;
  if (!host_find_state(host, component, &state)) return false;
  struct instance *instance = as_instance(state.ruleset);
  const struct unit *unit = unit_of_instance((struct native *)host, instance);
  *link = (struct native_link){state.ruleset, instance->arguments, &unit->fusion->entries.fused};
  return true;
}

static bool host_attempt(struct native_host *host, uint64_t steps, void (*body)(void *data),
                         void *data) {
  return machine_attempt(machine_of(host), steps, body, data);
}

struct native *native_new(struct engine *engine, enum native_mode mode) {
  struct native *native = memory_allocate(engine->context, 1, sizeof *native);
  *native = (struct native){.host = {.runtime = engine->runtime,
                                     .move_limit = MOVE_LIMIT,
                                     .layout = host_layout,
                                     .is_known = host_is_known,
                                     .call = host_call,
                                     .ask = host_ask,
                                     .find_state = host_find_state,
                                     .link = host_link,
                                     .wins_by_nimber = host_wins_by_nimber,
                                     .attempt = host_attempt},
                            .engine = engine,
                            .machine = engine->machine,
                            .context = engine->context,
                            .mode = mode,
                            .arena = {.context = engine->context},
                            .end_of_units = &native->units};
  thread_pool_init(&native->workshop.pool, engine->settings.threads);
  return native;
}

void native_free(struct native *native) {
  if (!native) return;
  workshop_free(native->context, &native->workshop);
  for (const struct unit *unit = native->units; unit; unit = unit->next) build_free(unit->build);
  map_free(native->context, &native->games);
  VECTOR_FREE(native->context, native->host.games);
  arena_free(&native->arena);
  memory_free(native->context, native);
}

static struct unit *unit_new(struct native *native, struct subject subject) {
  struct unit *unit = ARENA_NEW(&native->arena, struct unit);
  unit->subject = subject;
  *native->end_of_units = unit;
  native->end_of_units = &unit->next;
  return unit;
}

struct unit *unit_of_instance(struct native *native, const struct instance *instance) {
  struct unit *unit = map_get_pointer(&native->games, instance->codec);
  if (unit) return unit;
  struct subject subject = {.definition = instance->game, .length = instance->length};
  unit = unit_new(native, subject);
  subject.is_fused = true;
  unit->fusion = unit_new(native, subject);
  /* The fused function trusts a reduction, and so would hide it from --check-reduce. */
  unit->fusion->is_needless = native->engine->settings.check_reduce && instance->ruleset.reduce;
  map_put_pointer(native->context, &native->games, instance->codec, unit);
  return unit;
}

static bool survives(struct native *native, void (*body)(void *data), void *data) {
  struct checkpoint checkpoint = runtime_checkpoint(native->host.runtime);
  if (context_try(native->context, body, data) == STATUS_OK) return true;
  runtime_restore(native->host.runtime, checkpoint);
  context_poll(native->context);
  return false;
}

bool unit_try(struct native *native, struct unit *unit, void (*body)(void *data), void *data) {
  bool ran = survives(native, body, data);
  unit->bails += !ran;
  return ran;
}

static void start_build(void *data) {
  struct native *native = data;
  struct text source = {.context = native->context};
  struct cleanup cleanup;
  cleanup_push(native->context, &cleanup, text_free, &source);
  struct unit *unit = native->building;
  translate_prelude(&native->host, &source);
  size_t start = source.length;
  unit->is_needless = !translate(&native->host, unit->subject, &source);
  if (native->engine->settings.shows_c)
    unit->code = arena_string(&native->arena, text_string(&source) + start, source.length - start);
  if (!unit->is_needless) unit->build = build_start(native->context, text_string(&source));
  cleanup_finish(native->context);
}

static void load(struct unit *unit) {
  const struct native_entries *entries = build_symbol(unit->build, NATIVE_ENTRIES);
  if (!entries) {
    unit->failure = "the compiled code has no entry";
    return;
  }
  unit->entries = *entries;
  unit->loaded = true;
}

static void collect_build(struct native *native) {
  struct unit *unit = native->building;
  if (unit && unit->build) {
    if (native->mode == NATIVE_ALWAYS) build_wait(unit->build);
    enum build_state state = build_state(unit->build);
    if (state == BUILD_RUNNING) return;
    if (state == BUILD_FAILED) unit->failure = build_failure(unit->build);
    if (state == BUILD_LOADED) load(unit);
  }
  native->building = NULL;
}

/* A loop that takes its steps slowly spends its time in the library or the solver. It would gain
   nothing, and would lose all that it has done by starting again as native code. */
static bool is_hot(const struct native *native, struct unit *unit) {
  double now = clock_seconds();
  bool is_game = !unit->subject.fold && unit->subject.definition->kind == DEFINITION_GAME;
  bool is_slow = !is_game && now - unit->last_warmed > SLOW_SECONDS;
  if (unit->warm_since <= 0) unit->warm_since = now;
  unit->last_warmed = now;
  return native->mode == NATIVE_ALWAYS || (now - unit->warm_since > WARM_SECONDS && !is_slow);
}

/* The evaluator is still at work on a unit that could not be built. A short job loses nothing by
   that, so it is not told. */
static void mention_loss(struct native *native, const struct unit *unit) {
  if (native->has_mentioned_loss) return;
  double now = process_seconds();
  if (native->lost_since <= 0) native->lost_since = now;
  if (now - native->lost_since < LONG_SECONDS) return;
  native->has_mentioned_loss = true;
  context_warn(native->context, NOWHERE, "going on more slowly, without native code, as %s",
               unit->failure);
}

bool unit_advance(struct native *native, struct unit *unit) {
  collect_build(native);
  if (unit->failure) mention_loss(native, unit);
  if (native->building || unit->build || unit->failure || unit->is_needless ||
      !is_hot(native, unit))
    return unit->loaded;
  native->building = unit;
  if (!survives(native, start_build, native)) {
    const char *message = native->context->diagnostic.message;
    unit->failure = arena_string(&native->arena, message, strlen(message));
  }
  collect_build(native);
  return unit->loaded;
}

uint64_t native_hot_steps(enum native_mode mode) {
  return mode == NATIVE_ALWAYS ? 0 : HOT_SPOT_STEPS;
}

struct evaluation {
  struct native *native;
  const struct handler *outer_catcher;
  const struct unit *unit;
  const value *slots;
  value *result;
};

static void run_evaluation(void *data) {
  const struct evaluation *evaluation = data;
  evaluation->native->catcher = evaluation->native->context->handler;
  *evaluation->result = evaluation->unit->entries.evaluate(evaluation->slots);
}

static void end_evaluation(void *data) {
  const struct evaluation *evaluation = data;
  evaluation->native->catcher = evaluation->outer_catcher;
}

/* Only the outermost evaluation catches a failure. If each call of a recursion did, it would be
   replayed once for each of them. But nothing else may catch it first and take it for an error. */
bool native_overtake(struct native *native, struct hot_spot *spot, const value *slots,
                     value *result) {
  if (!spot->data)
    spot->data =
        unit_new(native, (struct subject){.definition = spot->function, .fold = spot->fold});
  struct unit *unit = spot->data;
  if (unit->bails || !(unit->loaded || unit_advance(native, unit))) {
    if (native->building != unit) spot->heat = 0;
    return false;
  }
  if (native->catcher == native->context->handler) {
    *result = unit->entries.evaluate(slots);
    return true;
  }
  struct evaluation evaluation = {native, native->catcher, unit, slots, result};
  struct cleanup cleanup;
  cleanup_push(native->context, &cleanup, end_evaluation, &evaluation);
  bool ran = unit_try(native, unit, run_evaluation, &evaluation);
  cleanup_finish(native->context);
  return ran;
}
