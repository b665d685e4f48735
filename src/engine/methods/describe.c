/* What `explain` and --stats say of the methods. */
#include "engine/engine_state.h"
#include "engine/exchange.h"
#include "engine/methods/dispatch.h"
#include "engine/methods/table.h"

#include <string.h>

static const char GENERAL_METHOD[] = "memoised mex";

/* Fills in the verdict, or else gives an obstacle with a reason. */
static struct obstacle explain_row(struct engine *engine, struct method_row row,
                                   struct instance *instance, struct verdict *verdict) {
  const struct method *method = row.method;
  struct plan_step *step = plan_find_step(plan_of(instance), method);
  if (!step)
    return (struct obstacle){instance->game->span, dispatch_rules_out(engine, row, instance)};
  if (!step_applies(plan_of(instance), step)) return step->obstacle;
  struct verdict found = {.family = method->family, .method = method->name};
  struct obstacle obstacle =
      method->explain ? method->explain(step->self, &found) : (struct obstacle){0};
  if (!obstacle.reason) *verdict = found;
  return obstacle;
}

struct verdict engine_explain(struct engine *engine, struct instance *instance) {
  if (instance->game->loopy)
    return (struct verdict){.family = "loopy game",
                            .method = optimisation_is_on(engine->context, OPTIMISATION_LOOPY_VALUES)
                                          ? "generalised nimbers, by retrograde analysis"
                                          : "retrograde analysis"};
  if (!plan_of(instance))
    return (struct verdict){.method = "mex by the definition (--engine plain)"};
  size_t rows = 0;
  while (method_table[rows].method) rows++;
  struct refusal *refusals = arena_allocate(&engine->planner.arena, rows, sizeof *refusals);
  struct verdict verdict = {0};
  size_t count = 0;
  for (const struct method_row *row = method_table; row->method && !verdict.method; row++) {
    struct obstacle obstacle = explain_row(engine, *row, instance, &verdict);
    if (row->method->family && obstacle.reason)
      refusals[count++] = (struct refusal){row->method->family, obstacle.span, obstacle.reason};
  }
  if (verdict.family) return verdict;
  return (struct verdict){.method = verdict.method ? verdict.method : GENERAL_METHOD,
                          .refusal_count = count,
                          .refusals = refusals};
}

/* A query may make thousands of instances of a game, which share a line for each method. */
struct work_line {
  const struct definition *game;
  struct work work;
};

struct work_lines {
  struct context *context;
  VECTOR(struct work_line) lines;
};

static void add_work(struct work_lines *all, const struct definition *game, struct work work) {
  if (!work.method) return;
  for (size_t i = all->lines.count; i-- > 0;) {
    struct work_line *line = &all->lines.items[i];
    if (line->game != game || strcmp(line->work.method, work.method) != 0) continue;
    line->work.states += work.states;
    return;
  }
  struct work_line line = {game, work};
  VECTOR_PUSH(all->context, all->lines, line);
}

static struct work work_of(const struct plan_step *step) {
  if (step->standing != STEP_APPLIES) return (struct work){0};
  if (step->method->work) return step->method->work(step->self);
  return (struct work){.method = step->has_answered ? step->method->name : NULL};
}

static void free_lines(void *data) {
  struct work_lines *all = data;
  VECTOR_FREE(all->context, all->lines);
}

static void describe_games(struct engine *engine, struct text *text) {
  struct work_lines all = {.context = engine->context};
  struct cleanup cleanup;
  cleanup_push(all.context, &cleanup, free_lines, &all);
  const struct instance *instance;
  for (uint32_t number = 1; (instance = machine_instance(engine->machine, number)); number++) {
    const struct plan *plan = plan_of(instance);
    for (const struct plan_step *step = plan ? plan->steps : NULL; step; step = step->next)
      add_work(&all, instance->game, work_of(step));
    size_t states = instance->ruleset.values.count;
    add_work(&all, instance->game, (struct work){states ? GENERAL_METHOD : NULL, states});
  }
  for (size_t i = 0; i < all.lines.count; i++) {
    const struct work_line *line = &all.lines.items[i];
    text_format(text, "%s: %s", line->game->header.name, line->work.method);
    if (line->work.states) text_format(text, ", %zu states", line->work.states);
    text_append(text, "\n");
  }
  cleanup_finish(all.context);
}

void engine_describe_work(struct engine *engine, struct text *text) {
  describe_games(engine, text);
  exchange_describe(engine->machine, text);
  optimisation_describe_work(engine->context, text);
  if (engine->audit) reduce_audit_describe(engine->audit, text);
  if (engine->native)
    native_describe_work(engine->native, text);
  else if (!engine->settings.plain && engine->settings.native != NATIVE_NEVER)
    text_append(text, "no native code, as this build was configured with --disable-native\n");
  else
    text_format(text, "no native code, as %s says\n",
                engine->settings.plain ? "--engine plain" : "--no-native");
  for (size_t i = 0; i < engine->conventions.count; i++)
    conventions_describe_work(engine->conventions.items[i], text);
}
