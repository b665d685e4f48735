/* What --stats says of the methods used. */
#include "engine/engine_state.h"

#include "base/optimisation.h"

#include <string.h>

/* One game under one method. A query may make thousands of instances, which share a line. */
struct tally {
  const struct definition *game;
  const char *method;
  size_t states;
};

static const char GENERAL_METHOD[] = "memoised mex";

const char *engine_search_method(const struct engine *engine, struct instance *instance) {
  struct sum sum = {&(struct state){&instance->ruleset, 0}, 1};
  return engine->pruned && pruned_has_adopted(engine->pruned, sum) ? PRUNED_METHOD : GENERAL_METHOD;
}

static void add_to(struct tally *tallies, size_t *count, struct tally work) {
  for (size_t i = *count; i-- > 0;) {
    if (tallies[i].game != work.game || strcmp(tallies[i].method, work.method) != 0) continue;
    tallies[i].states += work.states;
    return;
  }
  tallies[(*count)++] = work;
}

static void describe_games(struct engine *engine, struct text *text) {
  uint32_t instances = 0;
  while (machine_instance(engine->machine, instances + 1)) instances++;
  struct tally *tallies = runtime_scratch(engine->runtime, instances, 3 * sizeof *tallies);
  size_t count = 0;
  for (uint32_t number = 1; number <= instances; number++) {
    const struct instance *instance = machine_instance(engine->machine, number);
    const struct ruleset *ruleset = &instance->ruleset;
    if (ruleset->shortcut && ruleset->shortcut->method)
      add_to(tallies, &count, (struct tally){instance->game, ruleset->shortcut->method, 0});
    size_t pruned = engine->pruned ? pruned_state_count(engine->pruned, ruleset) : 0;
    if (pruned) add_to(tallies, &count, (struct tally){instance->game, PRUNED_METHOD, pruned});
    if (ruleset->values.count)
      add_to(tallies, &count,
             (struct tally){instance->game, GENERAL_METHOD, ruleset->values.count});
  }
  for (size_t i = 0; i < count; i++) {
    text_format(text, "%s: %s", tallies[i].game->header.name, tallies[i].method);
    if (tallies[i].states) text_format(text, ", %zu states", tallies[i].states);
    text_append(text, "\n");
  }
}

void engine_describe_work(struct engine *engine, struct text *text) {
  value *mark = runtime_mark(engine->runtime);
  describe_games(engine, text);
  runtime_release(engine->runtime, mark);
  optimisation_describe_work(engine->context, text);
  if (engine->audit) reduce_audit_describe(engine->audit, text);
  if (engine->native)
    native_describe_work(engine->native, text);
  else
    text_format(text, "no native code, as %s says\n",
                engine->settings.plain ? "--engine plain" : "--no-native");
  for (size_t i = 0; i < engine->conventions.count; i++)
    conventions_describe_work(engine->conventions.items[i], text);
}
