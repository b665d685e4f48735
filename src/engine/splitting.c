#include "engine/splitting.h"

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

enum nimber_goal instance_nimber_goal(const struct instance *instance) {
  if (instance->game->loopy) return FIND_NO_NIMBERS;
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
