/* A parameter that only bounds a game's first range of moves, as the last take bounds the next one
   in Fibonacci nim, gives states that differ in nothing but how far that range goes. When such a
   state comes straight after one whose range was no longer, its options include all of that
   one's. So the marks are kept, and the range goes on from where it stopped. */
#include "lang/walk.h"
#include "native/emit/fused.h"

/* The slots that vary with one parameter. */
struct influence {
  bool *slots;
  bool read;
};

static void note_reading(void *data, const struct expr *expr) {
  struct influence *influence = data;
  influence->read |= expr->kind == EXPR_LOCAL && influence->slots[expr->slot];
}

static void spread_through(struct influence *influence, const struct rule *let) {
  for (const struct clause *bind = let->clauses; bind; bind = bind->next) {
    influence->read = false;
    walk_expr(bind->expr, note_reading, influence);
    influence->slots[bind->slot] = influence->read;
  }
}

/* Rules above the move may read the parameter, as they give no options. */
static bool only_bounds(struct emitter *emitter, const struct rule *move, size_t parameter) {
  struct influence influence = {
      .slots = arena_allocate(&emitter->arena, emitter->game->slot_count, sizeof(bool))};
  influence.slots[parameter] = true;
  for (const struct rule *rule = emitter->game->rules; rule != move; rule = rule->next)
    if (rule->kind == RULE_LET) spread_through(&influence, rule);
  influence.read = false;
  walk_expr(move->clauses->expr, note_reading, &influence);
  walk_clauses(move->clauses->next, note_reading, &influence);
  walk_expr(move->target, note_reading, &influence);
  for (const struct rule *rule = move->next; rule; rule = rule->next)
    walk_rule(rule, note_reading, &influence);
  return !influence.read;
}

static bool is_resumable(const struct clause *clauses) {
  if (!clauses || clauses->kind != CLAUSE_RANGE) return false;
  for (const struct clause *clause = clauses; clause; clause = clause->next)
    if (clause->kind == CLAUSE_WHILE) return false;
  return is_literal(clauses->step, 1);
}

/* The bits of a key that hold the parameters which only bound the move's range. */
static uint64_t bounding_bits(struct emitter *emitter, const struct rule *move) {
  struct native_layout layout = emitter->layout;
  const struct key_codec *codec = layout.codec;
  uint64_t bits = 0;
  if (codec->form != KEY_SCALARS) return 0;
  for (size_t i = 0; i < emitter->game->header.parameter_count; i++) {
    if (layout.fixed[i]) continue;
    bits <<= codec->field_bits;
    if (only_bounds(emitter, move, i)) bits |= (UINT64_C(1) << codec->field_bits) - 1;
  }
  return bits;
}

void plan_resumption(struct emitter *emitter, struct fusion *fusion) {
  const struct rule *move = emitter->game->rules;
  while (move && move->kind != RULE_MOVE) move = move->next;
  uint64_t bits = move && is_resumable(move->clauses) ? bounding_bits(emitter, move) : 0;
  if (!bits || !emitter_uses(emitter, OPTIMISATION_RESUME)) return;
  fusion->resumed = move->clauses;
  emit(emitter, "struct resumption now = {NULL, key & ~$}, last_time = desk->before;",
       term_number(emitter, (int64_t)bits));
  emit(emitter, "desk->before.ruleset = NULL;");
}

void emit_resumption(struct emitter *emitter, struct loop_body *body, struct loop_range *range,
                     const char *done) {
  if (range->clause != ((struct fusion *)body->taker)->resumed) return;
  struct term *first = term_define(emitter, "$", range->first);
  emit(emitter, "now.ruleset = ruleset; now.last = $;", range->last);
  emit(emitter, "if (!FEW && resumption_holds(&last_time, &now)) {");
  emit(emitter, "stamp = marks->stamp = last_time.stamp;");
  emit(emitter, "marks->bits[0] = last_time.bits[0]; marks->bits[1] = last_time.bits[1];");
  emit(emitter, "if (last_time.last == now.last) goto @;", done);
  emit(emitter, "$ = last_time.last + 1; }", first);
  assume_at_most(emitter, range->first, first, 0);
  assume_at_most(emitter, first, range->last, 0);
  range->first = first;
}

void emit_resumption_record(struct emitter *emitter, const struct fusion *fusion) {
  if (!fusion->resumed) return;
  emit(emitter, "desk->before = now; desk->before.stamp = marks->stamp;");
  emit(emitter, "desk->before.bits[0] = marks->bits[0]; desk->before.bits[1] = marks->bits[1];");
}
