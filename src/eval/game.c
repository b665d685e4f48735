/* Compiling a game, and deciding what its states are. */
#include "eval/game.h"

#include "base/optimisation.h"
#include "eval/batch.h"
#include "eval/fixed.h"
#include "eval/lints.h"
#include "eval/unwind.h"
#include "value/compare.h"
#include "value/keys/key.h"
#include "value/position.h"

static void order_parameters(struct machine *machine, struct game_code *code) {
  const struct game_header *header = &code->definition->header;
  size_t count = header->parameter_count;
  code->order = arena_allocate(&machine->arena, count, sizeof *code->order);
  code->types = arena_allocate(&machine->arena, count, sizeof *code->types);
  code->natural = arena_allocate(&machine->arena, count, sizeof *code->natural);
  size_t placed = 0;
  for (size_t i = 0; i < count; i++)
    if (code->fixed[i]) code->order[placed++] = i;
  code->fixed_count = placed;
  code->varying_count = count - placed;
  for (size_t i = 0; i < count; i++)
    if (!code->fixed[i]) code->order[placed++] = i;
  for (size_t i = 0; i < count; i++) {
    code->types[i] = header->parameter_types[code->order[i]];
    code->natural[i] = type_holds_natural(code->types[i]);
  }
}

/* More than a table can have, unless it is all scalars. */
static size_t count_fields(const struct type *type) {
  if (type->kind != TYPE_TUPLE) return type_is_scalar(type) ? 1 : TABLE_MOST_FIELDS + 1;
  size_t count = 0;
  for (size_t i = 0; i < type->count; i++) count += count_fields(type->parts[i]);
  return count;
}

static void find_sized_parameter(struct machine *machine, struct game_code *code) {
  size_t count = code->fixed_count + code->varying_count;
  bool *keeps_length = arena_allocate(&machine->arena, count, sizeof(bool));
  size_t other_fields = 0;
  find_fixed_lengths(code->definition, keeps_length);
  code->sized = NO_SLOT;
  for (size_t i = code->fixed_count; i < count; i++) {
    const struct type *type = code->types[i];
    if (code->sized == NO_SLOT && type->kind == TYPE_LIST && type_is_flat(type) &&
        keeps_length[code->order[i]])
      code->sized = code->order[i];
    else
      other_fields += count_fields(type);
    if (code->sized == NO_SLOT) code->sized_field = (unsigned)other_fields;
  }
  if (other_fields >= TABLE_MOST_FIELDS ||
      (code->sized != NO_SLOT && !optimisation_fires(machine->context, OPTIMISATION_FIX_LENGTHS)))
    code->sized = NO_SLOT;
  if (code->sized != NO_SLOT) code->longest_sized = TABLE_MOST_FIELDS - other_fields;
}

static const struct type *tuple_like(struct arena *arena, const struct type *list, size_t length) {
  const struct type **parts = arena_allocate(arena, length, sizeof *parts);
  struct type *tuple = ARENA_NEW(arena, struct type);
  for (size_t i = 0; i < length; i++) parts[i] = type_element(list);
  *tuple = (struct type){.kind = TYPE_TUPLE, .count = length, .parts = parts};
  return tuple;
}

struct key_codec *game_codec(struct machine *machine, struct game_code *code, size_t length) {
  if (!length || length > code->longest_sized) return code->varying_codec;
  if (code->sized_codecs[length]) return code->sized_codecs[length];
  const struct type **types = arena_allocate(&machine->arena, code->varying_count, sizeof *types);
  for (size_t i = 0; i < code->varying_count; i++) {
    types[i] = code->types[code->fixed_count + i];
    if (types[i]->kind == TYPE_LIST) types[i] = tuple_like(&machine->arena, types[i], length);
  }
  return code->sized_codecs[length] = key_codec_new(machine->runtime, types, code->varying_count);
}

static bool is_sum(const struct expr *expr) { return is_primitive(expr, PRIMITIVE_CONCATENATE); }

/* Zero unless the position is written as a sum of the game's own states. */
static size_t count_own_parts(const struct definition *game, const struct expr *position) {
  if (!is_sum(position)) return position->kind == EXPR_STATE && position->definition == game;
  size_t left = count_own_parts(game, position->operands[0]);
  size_t right = count_own_parts(game, position->operands[1]);
  return left && right ? left + right : 0;
}

static const struct node **list_own_arguments(const struct game_code *code, const struct node *sum,
                                              const struct node **arguments) {
  if (is_sum(sum->expr))
    return list_own_arguments(code, sum->operands[1],
                              list_own_arguments(code, sum->operands[0], arguments));
  for (size_t i = 0; i < code->varying_count; i++)
    *arguments++ = sum->operands[code->order[code->fixed_count + i]];
  return arguments;
}

static struct rule_code *compile_rule(struct machine *machine, const struct game_code *code,
                                      const struct rule *rule) {
  struct rule_code *compiled = ARENA_NEW(&machine->arena, struct rule_code);
  compiled->rule = rule;
  compiled->steps = compile_clauses(machine, rule->clauses);
  compiled->target = compile_expr(machine, rule->target);
  if (rule->kind != RULE_MOVE) return compiled;
  size_t parts = count_own_parts(code->definition, rule->target);
  if (!parts || (parts > 1 && code->definition->loopy) ||
      !optimisation_fires(machine->context, OPTIMISATION_OWN_STATES))
    return compiled;
  compiled->own_parts = parts;
  compiled->own_arguments =
      arena_allocate(&machine->arena, parts * code->varying_count, sizeof(struct node *));
  list_own_arguments(code, compiled->target, compiled->own_arguments);
  compiled->batch = batch_compile(machine, code, compiled);
  if (compiled->batch && !optimisation_fires(machine->context, OPTIMISATION_BATCH))
    compiled->batch = NULL;
  return compiled;
}

const struct rule_list *compile_rules(struct machine *machine, const struct game_code *code,
                                      const struct definition *rules) {
  struct rule_list *list = ARENA_NEW(&machine->arena, struct rule_list);
  const struct rule_code **link = &list->first;
  list->definition = rules;
  for (const struct rule *rule = rules->rules; rule; rule = rule->next) {
    struct rule_code *compiled = compile_rule(machine, code, rule);
    if (rule->kind == RULE_REDUCE) list->last_reduce = compiled;
    if (rule->stops_all) list->last_stop_all = compiled;
    *link = compiled;
    link = &compiled->next;
  }
  return list;
}

/* If this fails part way it is run again, so it keeps any codec that it has made. */
static void compile_game(struct machine *machine, struct game_code *code) {
  const struct definition *game = code->definition;
  code->fixed = arena_allocate(&machine->arena, game->header.parameter_count, sizeof(bool));
  if (optimisation_is_on(machine->context, OPTIMISATION_FIX_PARAMETERS))
    find_fixed_parameters(game, code->fixed);
  order_parameters(machine, code);
  if (code->fixed_count) optimisation_fires(machine->context, OPTIMISATION_FIX_PARAMETERS);
  find_sized_parameter(machine, code);
  code->latest_arguments = arena_allocate(&machine->arena, code->fixed_count, sizeof(value));
  if (!code->fixed_codec)
    code->fixed_codec = key_codec_new(machine->runtime, code->types, code->fixed_count);
  if (!code->varying_codec)
    code->varying_codec =
        key_codec_new(machine->runtime, code->types + code->fixed_count, code->varying_count);
  code->where = compile_expr(machine, game->where);
  code->where_varies = where_varies(game, code->fixed);
  code->source = compile_rules(machine, code, game);
  code->compiled = true;
  review_stops(machine, code);
}

struct game_code *game_code_of(struct machine *machine, const struct definition *game) {
  struct game_code *code = map_get_pointer(&machine->games, game);
  if (!code) {
    code = ARENA_NEW(&machine->arena, struct game_code);
    code->definition = game;
    map_put_pointer(machine->context, &machine->games, game, code);
  }
  if (!code->compiled) compile_game(machine, code);
  return code;
}

void game_code_free(struct machine *machine, struct game_code *code) {
  key_codec_free(code->fixed_codec);
  key_codec_free(code->varying_codec);
  for (size_t length = 0; length <= TABLE_MOST_FIELDS; length++) {
    key_codec_free(code->sized_codecs[length]);
    map_free(machine->context, &code->instances[length]);
  }
}

bool component_is_natural(const struct component *component) {
  if (!component->game) return component->arguments[0] >= 0;
  for (size_t i = 0; i < component->game->parameter_count; i++)
    if (!value_is_natural(component->game->parameter_types[i], component->arguments[i]))
      return false;
  return true;
}

bool game_admits(struct machine *machine, const struct game_code *code, const value *arguments) {
  if (!code->where) return true;
  struct guard guard;
  struct frame frame;
  guard_enter(&guard, machine);
  value *slots = machine_words(machine, code->definition->slot_count);
  for (size_t i = 0; i < code->definition->header.parameter_count; i++) slots[i] = arguments[i];
  frame_open(&frame, machine, code->definition, slots);
  bool admitted = evaluate(code->where, &frame);
  frame_close(&frame);
  guard_leave_clean(&guard);
  return admitted;
}

bool component_is_admitted(struct machine *machine, const struct component *component) {
  const struct definition *game = component_game(component);
  return !game || !game->where ||
         game_admits(machine, game_code_of(machine, game), component->arguments);
}

bool machine_is_state(struct machine *machine, const struct component *component) {
  return component_is_natural(component) && component_is_admitted(machine, component);
}
