/* What generated code and its generator may ask of the evaluator and the solvers. */
#include "engine/compile/native_state.h"
#include "engine/engine_state.h"
#include "eval/game.h"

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

struct native_host native_host_new(struct runtime *runtime) {
  return (struct native_host){.runtime = runtime,
                              .move_limit = MOVE_LIMIT,
                              .layout = host_layout,
                              .is_known = host_is_known,
                              .call = host_call,
                              .ask = host_ask,
                              .find_state = host_find_state,
                              .link = host_link,
                              .wins_by_nimber = host_wins_by_nimber,
                              .attempt = host_attempt};
}
