#include "query/explanation.h"

#include "query/bindings.h"
#include "value/print.h"

#include <string.h>

enum { BRIEF_ARGUMENT_BYTES = 40 };

static const struct component *component_at(const struct explanation *explanation, size_t index) {
  return as_component(as_list(explanation->position)->items[index]);
}

static bool is_explained(const struct explanation *explanation, const char *position) {
  for (size_t at = 0; at < explanation->component_count; at++)
    if (!strcmp(explanation->components[at].position, position)) return true;
  return false;
}

static void add_component(struct explanation *explanation, struct engine *engine,
                          struct arena *arena, size_t index) {
  value part = position_part(engine_runtime(engine), explanation->position, index);
  const char *position = spell_value(arena, &type_position, part);
  if (is_explained(explanation, position)) return;
  explanation->more_components = explanation->component_count == EXPLAINED_COMPONENTS;
  if (explanation->more_components) return;
  explanation->components[explanation->component_count++] = (struct explained_component){
      index, position, .census = census_take(engine, arena, component_at(explanation, index))};
}

struct explanation *explanation_begin(struct engine *engine, struct arena *arena, value position,
                                      bool misere) {
  struct machine *machine = engine_machine(engine);
  struct explanation *explanation = ARENA_NEW(arena, struct explanation);
  explanation->position = position;
  explanation->misere = misere;
  explanation->text = spell_value(arena, &type_position, position);
  while (machine_instance(machine, explanation->known_instances + 1))
    explanation->known_instances++;
  for (size_t at = 0; at < (size_t)as_list(position)->length; at++) {
    machine_state(machine, component_at(explanation, at));
    if (!explanation->more_components) add_component(explanation, engine, arena, at);
  }
  return explanation;
}

static bool has_few_options(const struct component *component, const struct census *census) {
  if (!component->game) return component->arguments[0] <= EXPLAINED_OPTIONS;
  uint64_t count = 0;
  for (size_t at = 0; at < census->count; at++) {
    if (!census->rules[at].exact) return false;
    count += census->rules[at].given;
  }
  return count <= EXPLAINED_OPTIONS && !component_game(component)->loopy;
}

struct appraisal {
  struct engine *engine;
  struct arena *arena;
  struct explained_component *component;
};

static bool appraise_option(void *data, const struct move *move) {
  struct appraisal *appraisal = data;
  struct explained_component *component = appraisal->component;
  struct explained_option *option = &component->options[component->option_count++];
  option->move = show_move(appraisal->engine, appraisal->arena, component->index, move);
  if (!engine_find_nimber(appraisal->engine, move->target, &option->nimber))
    option->nimber = BLUNDER;
  return true;
}

bool has_option_of(const struct explained_component *component, int64_t nimber) {
  for (size_t at = 0; at < component->option_count; at++)
    if (component->options[at].nimber == nimber) return true;
  return false;
}

static void appraise_options(struct appraisal appraisal, const struct component *state) {
  struct explained_component *component = appraisal.component;
  if (!has_few_options(state, &component->census)) return;
  component->options =
      arena_allocate(appraisal.arena, EXPLAINED_OPTIONS, sizeof *component->options);
  machine_visit_moves(engine_machine(appraisal.engine), state,
                      &(struct move_visitor){.data = &appraisal, .visit = appraise_option});
  while (has_option_of(component, component->mex)) component->mex++;
  component->has_options = true;
}

void explanation_solve(struct explanation *explanation, struct engine *engine,
                       struct arena *arena) {
  explanation->solution = solution_find(engine, arena, explanation->position, explanation->misere);
  solution_find_moves(&explanation->solution, engine, arena, explanation->position, 1);
  for (size_t at = 0; at < explanation->component_count && !explanation->misere; at++) {
    struct explained_component *component = &explanation->components[at];
    if (!explanation->solution.components[component->index].has_nimber) continue;
    appraise_options((struct appraisal){engine, arena, component},
                     component_at(explanation, component->index));
  }
}

static const char *name_instance(struct arena *arena, const struct instance *instance) {
  const struct definition *game = instance->game;
  struct text text = {.context = arena->context};
  struct cleanup cleanup;
  cleanup_push(arena->context, &cleanup, text_free, &text);
  for (size_t at = 0; at < game->header.parameter_count; at++) {
    text_format(&text, "%s%s", at ? ", " : "", game->parameter_names[at]);
    if (!instance->fixed[at]) continue;
    text_append(&text, " = ");
    value_print_brief(&text, game->header.parameter_types[at], instance->arguments[at],
                      BRIEF_ARGUMENT_BYTES);
  }
  const char *name = arena_format(arena, "%s(%s)", game->header.name, text_string(&text));
  cleanup_finish(arena->context);
  return name;
}

static void add_game(struct explanation *explanation, struct engine *engine, struct arena *arena,
                     struct instance *instance) {
  if (explanation->more_games) return;
  const char *name = name_instance(arena, instance);
  for (size_t at = 0; at < explanation->game_count; at++)
    if (!strcmp(explanation->games[at].name, name)) return;
  explanation->more_games = explanation->game_count == EXPLAINED_GAMES;
  if (explanation->more_games) return;
  explanation->games[explanation->game_count++] =
      (struct explained_game){name, engine_explain(engine, instance)};
}

void explanation_finish(struct explanation *explanation, struct engine *engine,
                        struct arena *arena) {
  struct machine *machine = engine_machine(engine);
  for (size_t at = 0; at < explanation->component_count; at++) {
    const struct component *component =
        component_at(explanation, explanation->components[at].index);
    struct ruleset *ruleset = machine_state(machine, component).ruleset;
    if (ruleset) add_game(explanation, engine, arena, as_instance(ruleset));
  }
  struct instance *reached;
  for (uint32_t at = explanation->known_instances + 1; (reached = machine_instance(machine, at));
       at++)
    add_game(explanation, engine, arena, reached);
}
