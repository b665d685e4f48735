/* A game's rules, and the two functions that make it a ruleset. */
#include "native/emit/parts.h"

/* A state that takes more turns than this goes to the evaluator, which knows when to refuse it. */
#define MOST_TURNS (UINT64_C(1) << 31)

void emit_game_entry(struct emitter *emitter, const struct definition *game,
                     struct term **varying) {
  const bool *fixed = emitter->layout.fixed;
  emitter->turns = 1;
  emitter->parameters = term_array(emitter, game->header.parameter_count);
  for (size_t i = 0; i < game->header.parameter_count; i++) {
    emitter->parameters[i] =
        fixed[i] ? term_define(emitter, "arguments[$]", term_number(emitter, (int64_t)i))
                 : *varying++;
    term_declare_type(emitter->parameters[i], game->header.parameter_types[i]);
  }
  size_t sized = emitter->layout.sized;
  if (sized != NO_SLOT && !emitter->parameters[sized]->name)
    emit_array(emitter, emitter->parameters[sized]);
  emit_enter(emitter, game, emitter->parameters);
}

static bool reduces_from(const struct rule *rule) {
  while (rule && rule->kind != RULE_REDUCE) rule = rule->next;
  return rule != NULL;
}

bool game_reduces(const struct definition *game) { return reduces_from(game->rules); }

void emit_reductions(struct emitter *emitter, struct consumer *consumer) {
  for (const struct rule *rule = emitter->optimised->rules; reduces_from(rule); rule = rule->next) {
    if (rule->kind == RULE_LET)
      emit_guards(emitter, rule->clauses, BAIL);
    else
      emit_each(emitter, rule->clauses, rule->target, consumer);
  }
}

static void take_stop(struct emitter *emitter, struct consumer *consumer, const struct expr *expr) {
  (void)consumer;
  (void)expr;
  emit(emitter, "goto stopped;");
}

/* A `stop` with one condition is a requirement, from which the rules below can learn. */
static void emit_stop(struct emitter *emitter, const struct clause *clauses) {
  if (clauses && clauses->kind == CLAUSE_IF && !clauses->next)
    require(emitter, clauses->expr, false, "stopped");
  else
    emit_each(emitter, clauses, NULL, &(struct consumer){take_stop});
}

void emit_moves(struct emitter *emitter, struct loop_body body) {
  struct block block = block_open(emitter);
  for (const struct rule *rule = emitter->optimised->rules; rule; rule = rule->next) {
    body.expr = rule->target;
    if (rule->kind == RULE_LET) emit_guards(emitter, rule->clauses, BAIL);
    if (rule->kind == RULE_STOP) emit_stop(emitter, rule->clauses);
    if (rule->kind == RULE_MOVE) emit_clauses(emitter, rule->clauses, &body);
  }
  block_close(emitter, block);
  emit_label(emitter, "stopped");
}

/* Parts are added as they come. One that is not a state clears `kept`, and those after it are
   still evaluated, for their errors. */
static void add_state(struct emitter *emitter, struct sink *sink, const struct definition *game,
                      struct term **arguments) {
  (void)sink;
  const char *passed = emit_name(emitter, "passed");
  struct block block = block_open(emitter);
  emit(emitter, "if (!kept) goto @; kept = false;", passed);
  const char *link = require_state(emitter, game, arguments, passed);
  if (game->loopy && !emitter->game->loopy) emit(emitter, "goto " BAIL ";");
  emit(emitter, "options_add_part(CONTEXT, options, (struct state){@@ruleset, $});",
       link ? link : "", link ? "." : "", emit_key(emitter, game, arguments));
  emit(emitter, "kept = true;");
  block_close(emitter, block);
  emit_label(emitter, passed);
}

static void add_own_key(struct emitter *emitter, struct term *key) {
  emit(emitter, "if (kept) options_add_part(CONTEXT, options, (struct state){ruleset, $});", key);
}

static void add_heap(struct emitter *emitter, struct sink *sink, struct term *size) {
  (void)sink;
  emit(emitter, "kept &= $ >= 0;", size);
  emit(emitter, "if ($ > 0) options_add_part(CONTEXT, options, (struct state){NULL, $});", size,
       size);
}

static void add_position(struct emitter *emitter, struct sink *sink, struct term *position) {
  (void)sink;
  emit(emitter, "kept = kept && native_add_parts(HOST, ruleset, $, options);", position);
  emitter->heavy_steps++;
}

static void emit_option(struct emitter *emitter, const struct expr *target) {
  struct sink sink = {
      .state = add_state, .heap = add_heap, .position = add_position, .own_key = add_own_key};
  emit(emitter, "bool kept = true; size_t first_part = options->parts.count;");
  emit_parts(emitter, &sink, target);
  if (emitter->game->loopy)
    emit(emitter, "if (kept && options->parts.count > first_part + 1) goto " BAIL ";");
}

static void take_move(struct emitter *emitter, struct consumer *consumer,
                      const struct expr *target) {
  (void)consumer;
  emit_option(emitter, target);
  emit(emitter, "if (kept) options_close(CONTEXT, options);");
  emit(emitter, "else options->parts.count = first_part;");
  emit(emitter, "if (unlikely(options->ends.count > option_limit)) goto " BAIL ";");
}

static void take_reduction(struct emitter *emitter, struct consumer *consumer,
                           const struct expr *target) {
  (void)consumer;
  emit_option(emitter, target);
  emit(emitter, "if (!kept) goto " BAIL ";");
  if (emitter->game->loopy)
    emit(emitter,
         "if (options->parts.count == first_part || !options->parts.items[first_part].ruleset || "
         "!options->parts.items[first_part].ruleset->loopy) goto " BAIL ";");
  emit(emitter, "return native_close_reduction(CONTEXT, options, first_part, ruleset, key);");
}

/* The codec sees a sized list as a tuple, which is spread so that its length is known. */
static struct term *emit_varying(struct emitter *emitter, const struct type *type, size_t place) {
  struct term *whole = term_define(emitter, "state[$]", term_number(emitter, (int64_t)place));
  if (type->kind != TYPE_TUPLE || emitter->layout.sized == NO_SLOT) return whole;
  struct term **items = term_array(emitter, type->count);
  term_declare_type(whole, type);
  for (size_t i = 0; i < type->count; i++) items[i] = emit_field(emitter, whole, i);
  return term_spread(emitter, items, type->count);
}

static struct block open_state(struct emitter *emitter, const struct definition *game) {
  const struct key_codec *codec = emitter->layout.codec;
  struct term **varying = term_array(emitter, codec->count);
  struct term *address = term_address(emitter, codec);
  struct block block = block_open(emitter);
  emit(emitter, "value state[$];", term_number(emitter, (int64_t)codec->count + 1));
  if (codec->form == KEY_SET) emit(emitter, "state[0] = key; if (set_is_listed(key))");
  emit(emitter, "key_unpack((void *)$, key, state);", address);
  for (size_t i = 0; i < codec->count; i++) varying[i] = emit_varying(emitter, codec->types[i], i);
  if (codec->count) emit_own_run(emitter, *varying);
  emitter->has_options = true;
  emit_game_entry(emitter, game, varying);
  return block;
}

static void close_state(struct emitter *emitter, struct block block, const char *result_and_name) {
  block_close(emitter, block);
  emit_function(emitter,
                arena_format(&emitter->arena,
                             "%s(struct ruleset *ruleset, const value *arguments, uint64_t key, "
                             "struct options *restrict options)",
                             result_and_name),
                MOST_TURNS);
  emitter->own_string = NULL;
  emitter->has_options = false;
}

void emit_expand(struct emitter *emitter, const struct definition *game) {
  struct block block = open_state(emitter, game);
  emit(emitter, "size_t option_limit = options->ends.count + HOST->move_limit;");
  emit_moves(emitter, (struct loop_body){.consumer = &(struct consumer){take_move}});
  emit(emitter, "return;");
  close_state(emitter, block, "void expand");
}

void emit_reduce(struct emitter *emitter, const struct definition *game) {
  struct block block = open_state(emitter, game);
  emit_reductions(emitter, &(struct consumer){take_reduction});
  emit(emitter, "return false;");
  close_state(emitter, block, "bool reduce");
}
