#include "query/census.h"

#include "query/bindings.h"

#include <string.h>

struct counting {
  struct machine *machine;
  struct arena *arena;
  struct census census;
  size_t current;           /* the rule that is being followed */
  uint64_t turns, bindings; /* in that rule */
  const struct rule *next;
  value *slots;
  bool reduced;
};

static struct rule_count *count_of(struct counting *counting, const struct rule *rule) {
  while (counting->census.rules[counting->current].rule != rule) {
    counting->current++;
    counting->turns = counting->bindings = 0;
  }
  return &counting->census.rules[counting->current];
}

static bool count_turn(void *data, const struct rule *rule, const struct clause *clause,
                       value *slots, value last) {
  (void)clause, (void)slots, (void)last;
  struct counting *counting = data;
  struct rule_count *count = count_of(counting, rule);
  if (counting->turns++ >= CENSUS_TURNS) count->exact = false;
  return count->exact;
}

/* Only a range can be cut short by itself, so a rule with too many other bindings ends the count.
 */
static bool count_binding(struct counting *counting) {
  if (++counting->bindings <= CENSUS_TURNS) return true;
  for (size_t at = counting->current; at < counting->census.count; at++)
    counting->census.rules[at].exact = false;
  return false;
}

static bool count_given(void *data, const struct move *move) {
  count_of(data, move->rule)->given++;
  return count_binding(data);
}

static bool count_dropped(void *data, const struct move *move) {
  count_of(data, move->rule)->dropped++;
  return count_binding(data);
}

static bool note_binding(void *data) {
  struct counting *counting = data;
  struct rule_count *count = &counting->census.rules[counting->current];
  count->applies = true;
  if (count->rule->kind != RULE_REDUCE) return false;
  counting->reduced = true;
  count->reduction =
      spell_value(counting->arena, &type_position,
                  machine_evaluate(counting->machine, count->rule->target, counting->slots));
  return false;
}

/* Goes down the rules to find the stop and the reduce that apply. It calls itself inside each
   `let`, whose values last only that long. */
static bool follow_rules(void *data) {
  struct counting *counting = data;
  for (const struct rule *rule = counting->next; rule; rule = rule->next) {
    if (rule->kind == RULE_LET) {
      counting->next = rule->next;
      machine_for_each(counting->machine, rule->clauses, NULL, counting->slots, follow_rules,
                       counting);
      break;
    }
    struct rule_count *count = count_of(counting, rule);
    count->reached = true;
    if (rule->kind == RULE_MOVE || (rule->kind == RULE_REDUCE && counting->reduced)) continue;
    machine_for_each(counting->machine, rule->clauses, NULL, counting->slots, note_binding,
                     counting);
    if (rule->kind == RULE_STOP && count->applies) break;
  }
  return false;
}

static struct census list_rules(struct arena *arena, const struct rule *rules) {
  struct census census = {0};
  for (const struct rule *rule = rules; rule; rule = rule->next)
    census.count += rule->kind != RULE_LET;
  struct rule_count *next = census.rules = arena_allocate(arena, census.count, sizeof *next);
  for (const struct rule *rule = rules; rule; rule = rule->next)
    if (rule->kind != RULE_LET)
      *next++ = (struct rule_count){rule, spell_span(arena, rule->span), .exact = true};
  return census;
}

struct census census_take(struct engine *engine, struct arena *arena,
                          const struct component *component) {
  const struct definition *game = component_game(component);
  if (!game) return (struct census){0};
  struct counting counting = {engine_machine(engine), arena, list_rules(arena, game->rules),
                              .next = game->rules,
                              .slots = arena_allocate(arena, game->slot_count, sizeof(value))};
  machine_visit_moves(
      counting.machine, component,
      &(struct move_visitor){&counting, count_given, count_dropped, .advance = count_turn});
  memcpy(counting.slots, component->arguments, game->header.parameter_count * sizeof(value));
  counting.current = 0;
  follow_rules(&counting);
  return counting.census;
}
