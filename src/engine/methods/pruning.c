#include "engine/methods/pruning.h"

#include "engine/engine_state.h"

enum { SEVERAL = 2 };

/* The most states of games that the position can hold, up to SEVERAL. */
static int most_states(const struct expr *position) {
  const struct expr *const *operands = position->operands;
  switch (position->kind) {
  case EXPR_NIMBER: return 0;
  case EXPR_STATE: return 1;
  case EXPR_LET: return most_states(operands[1]);
  case EXPR_FOLD: return most_states(operands[0]) ? SEVERAL : 0;
  case EXPR_IF: {
    int then = most_states(operands[1]);
    int otherwise = most_states(operands[2]);
    return then > otherwise ? then : otherwise;
  }
  default: break;
  }
  if (position->kind != EXPR_PRIMITIVE || position->call.primitive != PRIMITIVE_CONCATENATE)
    return SEVERAL;
  int both = most_states(operands[0]) + most_states(operands[1]);
  return both < SEVERAL ? both : SEVERAL;
}

static bool varies_in_a_set(const struct key_codec *codec) {
  for (size_t i = 0; i < codec->count; i++)
    if (codec->types[i]->kind == TYPE_SET) return true;
  return false;
}

static enum nimber_goal nimber_goal_of(const struct instance *instance) {
  bool on_a_set = varies_in_a_set(instance->codec);
  for (const struct rule *rule = instance->game->rules; rule; rule = rule->next)
    if ((rule->kind == RULE_REDUCE || (rule->kind == RULE_MOVE && on_a_set)) &&
        most_states(rule->target) == SEVERAL)
      return FIND_ALL_NIMBERS;
  return on_a_set && !instance->codec->fields ? FIND_SMALL_NIMBERS : FIND_NO_NIMBERS;
}

struct measures instance_measures(struct ruleset *ruleset) {
  return key_measures(as_instance(ruleset)->codec);
}

struct pruning {
  struct pruned *pruned;
  struct ruleset *ruleset;
  enum nimber_goal goal;
};

static struct attempt start(void *self, struct planner *planner, struct instance *instance) {
  struct pruned *pruned = engine_of(planner)->pruned;
  *(struct pruning *)self = (struct pruning){pruned, &instance->ruleset, FIND_NO_NIMBERS};
  return (struct attempt){.applies = pruned && !instance->game->loopy};
}

static struct attempt start_values(void *self, struct planner *planner, struct instance *instance) {
  struct pruning *pruning = self;
  if (start(self, planner, instance).applies) pruning->goal = nimber_goal_of(instance);
  if (pruning->goal == FIND_NO_NIMBERS) return (struct attempt){0};
  pruned_adopt(pruning->pruned, pruning->ruleset, pruning->goal);
  return (struct attempt){.applies = true};
}

static bool find_nimber(void *self, uint64_t key, int64_t *nimber) {
  const struct pruning *pruning = self;
  return pruned_find_nimber(pruning->pruned, (struct state){pruning->ruleset, key}, nimber);
}

static bool find_winner(void *self, uint64_t key, bool *wins) {
  const struct pruning *pruning = self;
  *wins = !pruned_state_is(pruning->pruned, (struct state){pruning->ruleset, key}, 0);
  return true;
}

static const char NAME[] = "pruned search";

/* Short of all nimbers, the general search does the bulk of the work. */
static struct obstacle explain(void *self, struct verdict *verdict) {
  if (((const struct pruning *)self)->goal == FIND_ALL_NIMBERS) verdict->method = NAME;
  return (struct obstacle){0};
}

/* The two rows share their states, so only one counts them. */
static struct work work(const void *self) {
  const struct pruning *pruning = self;
  size_t states = pruned_state_count(pruning->pruned, pruning->ruleset);
  return (struct work){states ? NAME : NULL, states};
}

const struct method pruned_values_method = {.size = sizeof(struct pruning),
                                            .start = start_values,
                                            .find_nimber = find_nimber,
                                            .explain = explain};

const struct method pruned_winner_method = {
    .size = sizeof(struct pruning), .start = start, .find_winner = find_winner, .work = work};
