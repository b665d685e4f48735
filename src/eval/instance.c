/* From arguments to instances and keys, and back. */
#include "eval/game.h"

#include "value/keys/key.h"
#include "value/position.h"
#include "value/print.h"

enum { SHOWN_BYTES = 400 };

void instance_unpack(struct instance *instance, uint64_t key, value *arguments) {
  const struct game_code *code = instance->code;
  size_t count = code->fixed_count + code->varying_count;
  /* The varying values land at the end, and each moves down to its place or stays. */
  value *varying = arguments + code->fixed_count;
  key_unpack(instance->codec, key, varying);
  for (size_t i = 0; i < count; i++)
    arguments[i] = code->fixed[i] ? instance->arguments[i] : *varying++;
}

value machine_position(struct machine *machine, struct state state) {
  if (!state.ruleset) return position_nimber(machine->runtime, (int64_t)state.key);
  struct instance *instance = as_instance(state.ruleset);
  struct component *component = component_new(machine->runtime, &instance->game->header);
  instance_unpack(instance, state.key, component->arguments);
  return position_of(machine->runtime, component);
}

static void describe(struct ruleset *ruleset, uint64_t key, struct text *text) {
  struct machine *machine = as_instance(ruleset)->machine;
  value *mark = runtime_mark(machine->runtime);
  value_print(text, &type_position, machine_position(machine, (struct state){ruleset, key}));
  runtime_release(machine->runtime, mark);
}

struct instance *machine_instance(const struct machine *machine, uint32_t number) {
  return number - 1 < machine->instances.count ? machine->instances.items[number - 1] : NULL;
}

static const value *keep_fixed(struct machine *machine, const struct game_code *code,
                               const value *arguments) {
  value *kept =
      arena_allocate(&machine->arena, code->fixed_count + code->varying_count, sizeof *kept);
  for (size_t i = 0; i < code->fixed_count; i++)
    kept[code->order[i]] = value_keep(machine->runtime, code->types[i], arguments[code->order[i]]);
  return kept;
}

static size_t length_in(const struct game_code *code, const value *arguments) {
  if (code->sized == NO_SLOT) return 0;
  size_t length = (size_t)as_list(arguments[code->sized])->length;
  return length <= code->longest_sized ? length : 0;
}

static struct instance *instance_new(struct machine *machine, struct game_code *code,
                                     const value *arguments) {
  struct key_codec *codec = game_codec(machine, code, length_in(code, arguments));
  struct instance *instance = ARENA_NEW(&machine->arena, struct instance);
  *instance = (struct instance){
      .ruleset = {.expand = instance_expand,
                  .reduce = code->source->last_reduce ? instance_reduce : NULL,
                  .describe = describe,
                  .span = code->definition->span,
                  .number = (uint32_t)machine->instances.count + 1,
                  .loopy = code->definition->loopy,
                  .values = {.fields = codec->fields, .field_bits = codec->field_bits}},
      .machine = machine,
      .game = code->definition,
      .fixed = code->fixed,
      .arguments = keep_fixed(machine, code, arguments),
      .varying_count = code->varying_count,
      .length = length_in(code, arguments),
      .codec = codec,
      .code = code};
  VECTOR_PUSH(machine->context, machine->instances, instance);
  machine->hooks.plan(machine->hooks.data, instance);
  return instance;
}

/* The latest instance if it has these fixed arguments and this length, else NULL. */
static struct instance *latest_with(const struct game_code *code, const value *arguments) {
  for (size_t i = 0; i < code->fixed_count; i++)
    if (arguments[code->order[i]] != code->latest_arguments[i]) return NULL;
  return code->latest && code->latest->length == length_in(code, arguments) ? code->latest : NULL;
}

/* A temporary's address may come to mean another value, so the instance's copy stands in for it. */
static void remember(struct machine *machine, struct instance *instance, const value *fixed) {
  struct game_code *code = instance->code;
  const struct stack *stack = &machine->runtime->stack;
  code->latest = instance;
  for (size_t i = 0; i < code->fixed_count; i++)
    code->latest_arguments[i] =
        stack_holds(stack, stack->base, fixed[i]) ? instance->arguments[code->order[i]] : fixed[i];
}

static struct instance *find_instance(struct machine *machine, struct game_code *code,
                                      const value *arguments) {
  value *fixed = machine_words(machine, code->fixed_count);
  for (size_t i = 0; i < code->fixed_count; i++) fixed[i] = arguments[code->order[i]];
  uint64_t key = key_pack(code->fixed_codec, fixed);
  struct map *instances = &code->instances[length_in(code, arguments)];
  struct instance *instance = (struct instance *)(uintptr_t)map_get(instances, key);
  if (!instance) {
    instance = instance_new(machine, code, arguments);
    map_put(machine->context, instances, key, (uintptr_t)instance);
  }
  remember(machine, instance, fixed);
  runtime_release(machine->runtime, fixed);
  return instance;
}

static value *select_varying(struct machine *machine, const struct game_code *code,
                             const value *arguments) {
  value *varying = machine_words(machine, code->varying_count);
  for (size_t i = 0; i < code->varying_count; i++)
    varying[i] = arguments[code->order[code->fixed_count + i]];
  return varying;
}

static struct state pack(struct instance *instance, value *varying) {
  struct state state = {&instance->ruleset, key_pack(instance->codec, varying)};
  runtime_release(instance->machine->runtime, varying);
  return state;
}

static struct state known_state(struct machine *machine, struct game_code *code,
                                const value *arguments) {
  struct instance *instance = latest_with(code, arguments);
  if (!instance) instance = find_instance(machine, code, arguments);
  return pack(instance, select_varying(machine, code, arguments));
}

static const char *negative_parameter(const struct component *component) {
  const struct definition *game = component_game(component);
  for (size_t i = 0; i < game->header.parameter_count; i++)
    if (!value_is_natural(game->header.parameter_types[i], component->arguments[i]))
      return game->parameter_names[i];
  return NULL;
}

void fail_not_a_state(struct machine *machine, const struct component *component) {
  struct context *context = machine->context;
  struct text text = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &text);
  value_print_brief(&text, &type_position, position_of(machine->runtime, component), SHOWN_BYTES);
  text_append(&text, " is not a state: ");
  if (!component->game)
    text_append(&text, "the size of a nim heap cannot be negative");
  else if (negative_parameter(component))
    text_format(&text, "a nat cannot be negative, as in its parameter '%s'",
                negative_parameter(component));
  else
    text_format(&text, "it fails the 'where' of the game '%s'", component->game->name);
  fail(context, NOWHERE, "%s", text_string(&text));
}

static void check_state(struct machine *machine, const struct definition *game,
                        const value *arguments) {
  struct component *component = component_new(machine->runtime, &game->header);
  for (size_t i = 0; i < game->header.parameter_count; i++) component->arguments[i] = arguments[i];
  if (!machine_is_state(machine, component)) fail_not_a_state(machine, component);
  runtime_release(machine->runtime, (value *)component);
}

/* An instance is made only for a state, so what rests on its fixed arguments is checked once. */
struct state game_state(struct machine *machine, struct game_code *code, const value *arguments) {
  struct instance *instance = latest_with(code, arguments);
  if (instance && !code->fixed_count && !code->where && game_is_natural(code, arguments))
    return (struct state){&instance->ruleset, key_pack(instance->codec, arguments)};
  if (instance) {
    value *varying = select_varying(machine, code, arguments);
    if (game_is_natural(code, varying) &&
        (!code->where_varies || game_admits(machine, code, arguments)))
      return pack(instance, varying);
  }
  check_state(machine, code->definition, arguments);
  return known_state(machine, code, arguments);
}

struct state component_state(struct machine *machine, const struct component *component) {
  if (!component->game) return (struct state){NULL, (uint64_t)component->arguments[0]};
  struct game_code *code = game_code_of(machine, component_game(component));
  return known_state(machine, code, component->arguments);
}

struct state machine_state(struct machine *machine, const struct component *component) {
  if (component->game)
    return game_state(machine, game_code_of(machine, component_game(component)),
                      component->arguments);
  if (!component_is_natural(component)) fail_not_a_state(machine, component);
  return component_state(machine, component);
}
