/* Units of native code, and when they are built. */
#include "engine/compile/native_state.h"
#include "engine/engine_state.h"
#include "eval/game.h"

#include <string.h>

static const double WARM_SECONDS = 0.01;
static const double SLOW_SECONDS = 0.25; /* between two reports of a hot spot */
static const double LONG_SECONDS = 0.5;  /* of processor time: more than the compiler takes */

struct native *native_new(struct engine *engine, enum native_mode mode) {
  struct native *native = memory_allocate(engine->context, 1, sizeof *native);
  *native = (struct native){.host = native_host_new(engine->runtime),
                            .engine = engine,
                            .machine = engine->machine,
                            .context = engine->context,
                            .mode = mode,
                            .arena = {.context = engine->context},
                            .end_of_units = &native->units};
  thread_pool_init(&native->workers.pool, engine->settings.threads);
  return native;
}

void native_free(struct native *native) {
  if (!native) return;
  workers_free(native->context, &native->workers);
  for (const struct unit *unit = native->units; unit; unit = unit->next) build_free(unit->build);
  map_free(native->context, &native->games);
  VECTOR_FREE(native->context, native->host.games);
  arena_free(&native->arena);
  memory_free(native->context, native);
}

struct unit *unit_new(struct native *native, struct subject subject) {
  struct unit *unit = ARENA_NEW(&native->arena, struct unit);
  unit->subject = subject;
  *native->end_of_units = unit;
  native->end_of_units = &unit->next;
  return unit;
}

static struct unit *game_unit(struct native *native, const struct instance *instance,
                              const value *arguments) {
  const void *key = arguments ? (const void *)instance : instance->codec;
  struct unit *unit = map_get_pointer(&native->games, key);
  if (unit) return unit;
  struct subject subject = {
      .definition = instance->game, .length = instance->length, .arguments = arguments};
  unit = unit_new(native, subject);
  subject.is_fused = true;
  unit->fusion = unit_new(native, subject);
  /* The fused function trusts a reduction, and so would hide it from --check-reduce. */
  unit->fusion->is_needless = native->engine->settings.check_reduce && instance->ruleset.reduce;
  map_put_pointer(native->context, &native->games, key, unit);
  return unit;
}

/* The C compiler is slow, so only the first instance to get hot has code of its own. */
struct unit *unit_of_instance(struct native *native, const struct instance *instance) {
  struct unit *shared = game_unit(native, instance, NULL);
  bool is_hot = native->mode != NATIVE_ALWAYS
                    ? instance->specialised != NULL
                    : instance->varying_count < instance->game->header.parameter_count &&
                          optimisation_is_on(native->context, OPTIMISATION_SPECIALISE);
  if (is_hot && !shared->specialised && !shared->build && !shared->fusion->build)
    shared->specialised = instance;
  return shared->specialised == instance ? game_unit(native, instance, instance->arguments)
                                         : shared;
}

static bool try_native(struct native *native, void (*body)(void *data), void *data) {
  struct checkpoint checkpoint = runtime_checkpoint(native->host.runtime);
  if (context_try(native->context, body, data) == STATUS_OK) return true;
  runtime_restore(native->host.runtime, checkpoint);
  context_poll(native->context);
  return false;
}

bool unit_try(struct native *native, struct unit *unit, void (*body)(void *data), void *data) {
  assert(unit->loaded);
  bool ran = try_native(native, body, data);
  unit->bails += !ran;
  return ran;
}

static void start_build(void *data) {
  struct native *native = data;
  struct text source = {.context = native->context};
  struct cleanup cleanup;
  cleanup_push(native->context, &cleanup, text_free, &source);
  struct unit *unit = native->building;
  struct subject *subject = &unit->subject;
  if (!subject->fold && subject->definition->kind == DEFINITION_GAME)
    subject->optimised = machine_optimise(native->machine, subject->definition, subject->arguments,
                                          subject->is_fused);
  translate_prelude(&native->host, &source);
  size_t start = source.length;
  unit->is_needless = !translate(&native->host, unit->subject, &source);
  if (native->engine->settings.shows_c)
    unit->code = arena_string(&native->arena, text_string(&source) + start, source.length - start);
  if (!unit->is_needless) unit->build = build_start(native->context, text_string(&source));
  cleanup_finish(native->context);
}

static void load(struct unit *unit) {
  assert(!unit->loaded);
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
static void warn_if_slow(struct native *native, const struct unit *unit) {
  if (native->has_warned) return;
  double now = process_seconds();
  if (native->failed_since <= 0) native->failed_since = now;
  if (now - native->failed_since < LONG_SECONDS) return;
  native->has_warned = true;
  context_warn(native->context, NOWHERE, "going on more slowly, without native code, as %s",
               unit->failure);
}

bool unit_advance(struct native *native, struct unit *unit) {
  collect_build(native);
  if (unit->failure) warn_if_slow(native, unit);
  if (native->building || unit->build || unit->failure || unit->is_needless ||
      !is_hot(native, unit))
    return unit->loaded;
  native->building = unit;
  if (!try_native(native, start_build, native)) {
    const char *message = native->context->diagnostic.message;
    unit->failure = arena_string(&native->arena, message, strlen(message));
  }
  collect_build(native);
  return unit->loaded;
}
