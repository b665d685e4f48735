#include "engine/exchange.h"

#include "eval/instance.h"
#include "lang/rules_fingerprint.h"
#include "lang/walk.h"
#include "value/position.h"

#include <assert.h>

/* No argument of a game holds a position. */
static const struct game_list NO_GAMES;

struct known_game {
  const struct definition *definition;
  bool has_fingerprint;
  struct fingerprint rules;
  size_t instance_count;

  /* The instance that it last took a fact for: which parameters are fixed, and to what. */
  struct fingerprint instance;
  bool *fixed; /* NULL if there is none */
  value *arguments;
};

struct exchange {
  struct machine *machine;
  struct runtime *runtime;
  struct arena arena;
  struct map known;                          /* by definition */
  struct map is_reached;                     /* by `exchange_accept`: definitions of any kind */
  VECTOR(const struct definition *) reached; /* the same */
  size_t walked;                             /* so many of those have been followed */
  VECTOR(struct known_game *) accepted;
  struct text fixed, key, scratch;
};

struct exchange *exchange_new(struct machine *machine) {
  struct runtime *runtime = machine_runtime(machine);
  struct text empty = {.context = runtime->context};
  struct exchange *exchange = memory_allocate(runtime->context, 1, sizeof *exchange);
  *exchange = (struct exchange){machine,        runtime,      .arena.context = runtime->context,
                                .fixed = empty, .key = empty, .scratch = empty};
  return exchange;
}

void exchange_free(void *data) {
  struct exchange *exchange = data;
  struct context *context = exchange->runtime->context;
  arena_free(&exchange->arena);
  map_free(context, &exchange->known);
  map_free(context, &exchange->is_reached);
  VECTOR_FREE(context, exchange->reached);
  VECTOR_FREE(context, exchange->accepted);
  text_free(&exchange->fixed);
  text_free(&exchange->key);
  text_free(&exchange->scratch);
  memory_free(context, exchange);
}

static struct known_game *know(struct exchange *exchange, const struct definition *definition,
                               bool takes_input) {
  struct known_game *game = map_get_pointer(&exchange->known, definition);
  if (!game) {
    game = ARENA_NEW(&exchange->arena, struct known_game);
    game->definition = definition;
    game->has_fingerprint = rules_fingerprint(exchange->runtime, definition, &game->rules);
    map_put_pointer(exchange->runtime->context, &exchange->known, definition, game);
  }
  if (takes_input && !game->has_fingerprint) {
    runtime_take_input(exchange->runtime);
    game->has_fingerprint = rules_fingerprint(exchange->runtime, definition, &game->rules);
    assert(game->has_fingerprint);
  }
  return game;
}

static struct fingerprint instance_fingerprint(struct exchange *exchange,
                                               const struct portable_fact *fact) {
  text_truncate(&exchange->scratch, 0);
  fingerprint_write(&exchange->scratch, fact->rules);
  text_append_bytes(&exchange->scratch, fact->fixed.start, fact->fixed.length);
  return fingerprint_of_text(&exchange->scratch);
}

/* What all the facts of an instance have in common. */
static struct portable_fact name_instance(struct exchange *exchange, const struct known_game *game,
                                          const struct instance *instance) {
  const struct game_header *header = &game->definition->header;
  text_truncate(&exchange->fixed, 0);
  for (size_t i = 0; i < header->parameter_count; i++) {
    portable_write_number(&exchange->fixed, instance->fixed[i]);
    if (instance->fixed[i])
      portable_write(&exchange->fixed, NO_GAMES, header->parameter_types[i],
                     instance->arguments[i]);
  }
  struct portable_fact fact = {.rules = game->rules, .fixed = portable_bytes_of(&exchange->fixed)};
  fact.instance = instance_fingerprint(exchange, &fact);
  return fact;
}

struct listing {
  struct exchange *exchange;
  void (*visit)(void *data, const struct portable_fact *fact);
  void *data;
  const struct instance *instance; /* which `fact` names */
  struct portable_fact fact;
};

static void list_fact(void *data, struct state state, struct fact fact) {
  struct listing *listing = data;
  struct exchange *exchange = listing->exchange;
  struct instance *instance = as_instance(state.ruleset);
  if (listing->instance != instance)
    listing->fact = name_instance(exchange, know(exchange, instance->game, true), instance);
  listing->instance = instance;
  const struct game_header *header = &instance->game->header;
  value *arguments = runtime_scratch(exchange->runtime, header->parameter_count, sizeof(value));
  instance_unpack(instance, state.key, arguments);
  text_truncate(&exchange->key, 0);
  for (size_t i = 0; i < header->parameter_count; i++)
    if (!instance->fixed[i])
      portable_write(&exchange->key, NO_GAMES, header->parameter_types[i], arguments[i]);
  runtime_release(exchange->runtime, arguments);
  listing->fact.key = portable_bytes_of(&exchange->key);
  listing->fact.fact = fact;
  listing->visit(listing->data, &listing->fact);
}

void exchange_list(struct exchange *exchange,
                   void (*visit)(void *data, const struct portable_fact *fact), void *data) {
  struct listing listing = {exchange, visit, .data = data};
  struct instance *instance;
  for (uint32_t number = 1; (instance = machine_instance(exchange->machine, number)); number++)
    for (enum fact_kind kind = 0; kind < FACT_KIND_COUNT; kind++)
      store_visit(exchange->runtime->context, &instance->ruleset, kind, list_fact, &listing);
}

static void reach(struct exchange *exchange, const struct definition *definition) {
  struct context *context = exchange->runtime->context;
  if (map_get_pointer(&exchange->is_reached, definition)) return;
  VECTOR_RESERVE(context, exchange->reached, exchange->reached.count + 1);
  map_put_pointer(context, &exchange->is_reached, definition, definition);
  VECTOR_PUSH(context, exchange->reached, definition);
}

static void reach_from(void *exchange, const struct expr *expr) {
  if (expr->kind == EXPR_STATE || expr->kind == EXPR_CALL || expr->kind == EXPR_GLOBAL)
    reach(exchange, expr->definition);
}

void exchange_accept(struct exchange *exchange, const struct definition *game) {
  for (reach(exchange, game); exchange->walked < exchange->reached.count; exchange->walked++) {
    const struct definition *definition = exchange->reached.items[exchange->walked];
    walk_expr(definition->where, reach_from, exchange);
    for (const struct rule *rule = definition->rules; rule; rule = rule->next)
      walk_rule(rule, reach_from, exchange);
    if (definition->kind == DEFINITION_GAME)
      VECTOR_PUSH(exchange->runtime->context, exchange->accepted, know(exchange, definition, true));
  }
}

/* Fixed arguments may be large, so they are read once for a run of facts. */
static bool read_instance(struct exchange *exchange, struct known_game *game,
                          const struct portable_fact *fact) {
  if (game->fixed && fingerprint_equal(game->instance, fact->instance)) return true;
  if (!fingerprint_equal(instance_fingerprint(exchange, fact), fact->instance)) return false;
  const struct game_header *header = &game->definition->header;
  bool *fixed = arena_allocate(&exchange->arena, header->parameter_count + 1, sizeof *fixed);
  value *arguments = arena_allocate(&exchange->arena, header->parameter_count, sizeof *arguments);
  struct portable_bytes bytes = fact->fixed;
  for (size_t i = 0; i < header->parameter_count; i++) {
    const struct type *type = header->parameter_types[i];
    if (!portable_read(exchange->runtime, &bytes, NO_GAMES, &type_bool, &arguments[i]))
      return false;
    fixed[i] = arguments[i];
    if (!fixed[i]) continue;
    if (!portable_read(exchange->runtime, &bytes, NO_GAMES, type, &arguments[i])) return false;
    arguments[i] = value_keep(exchange->runtime, type, arguments[i]);
  }
  if (bytes.length) return false;
  game->instance = fact->instance;
  game->fixed = fixed;
  game->arguments = arguments;
  return true;
}

static bool merge(struct exchange *exchange, struct known_game *game,
                  const struct portable_fact *fact) {
  if (!read_instance(exchange, game, fact)) return false;
  const struct game_header *header = &game->definition->header;
  struct component *component = component_new(exchange->runtime, header);
  struct portable_bytes key = fact->key;
  for (size_t i = 0; i < header->parameter_count; i++) {
    component->arguments[i] = game->arguments[i];
    if (!game->fixed[i] && !portable_read(exchange->runtime, &key, NO_GAMES,
                                          header->parameter_types[i], &component->arguments[i]))
      return false;
  }
  return !key.length && machine_is_state(exchange->machine, component) &&
         store_merge(exchange->runtime->context, machine_state(exchange->machine, component),
                     fact->fact);
}

/* Two modules may hold the same game. */
enum intake exchange_take(struct exchange *exchange, const struct portable_fact *fact) {
  enum intake intake = INTAKE_FOREIGN;
  for (size_t i = 0; i < exchange->accepted.count && intake != INTAKE_REFUSED; i++) {
    struct known_game *game = exchange->accepted.items[i];
    if (!fingerprint_equal(game->rules, fact->rules)) continue;
    value *mark = runtime_mark(exchange->runtime);
    intake = merge(exchange, game, fact) ? INTAKE_MERGED : INTAKE_REFUSED;
    runtime_release(exchange->runtime, mark);
  }
  return intake;
}

static void describe_game(struct exchange *exchange, const struct known_game *game,
                          const struct instance *instance, struct text *text) {
  const struct game_header *header = &game->definition->header;
  if (!game->has_fingerprint) {
    text_format(text, "fingerprint of %s: none, as input() has not been read\n", header->name);
    return;
  }
  text_format(text, "fingerprint of %s: ", header->name);
  fingerprint_describe(text, game->rules);
  if (game->instance_count == 1 && instance->varying_count < header->parameter_count) {
    text_append(text, ", and with its fixed arguments ");
    fingerprint_describe(text, name_instance(exchange, game, instance).instance);
  }
  text_append(text, "\n");
}

void exchange_describe(struct machine *machine, struct text *text) {
  struct exchange *exchange = exchange_new(machine);
  struct cleanup cleanup;
  cleanup_push(text->context, &cleanup, exchange_free, exchange);
  const struct instance *instance;
  for (uint32_t number = 1; (instance = machine_instance(machine, number)); number++)
    know(exchange, instance->game, false)->instance_count++;
  for (uint32_t number = 1; (instance = machine_instance(machine, number)); number++) {
    struct known_game *game = know(exchange, instance->game, false);
    if (game->instance_count) describe_game(exchange, game, instance, text);
    game->instance_count = 0;
  }
  cleanup_finish(text->context);
}
