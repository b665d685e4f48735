/* A parameter that only bounds a game's first range of moves, as the last take bounds the next one
   in Fibonacci nim, gives states that differ in nothing but how far that range goes. When such a
   state comes straight after one whose range was no longer, its options include all of that
   one's. So the marks are kept, and the range goes on from where it stopped. */
#include "lang/reads.h"
#include "native/emit/fused.h"

static bool is_uninfluenced(void *influenced, const struct expr *local) {
  return !((const bool *)influenced)[local->slot];
}

static bool is_other_field(const struct expr *expr, size_t parameter, size_t field) {
  return expr->kind == EXPR_FIELD && expr->slot != field && expr->operands[0]->kind == EXPR_LOCAL &&
         expr->operands[0]->slot == parameter;
}

/* Rules above the move may read the parameter, as they give no options. */
static bool only_bounds(struct emitter *emitter, const struct rule *move, size_t parameter,
                        size_t field) {
  bool *influenced = arena_allocate(&emitter->arena, emitter->optimised->slot_count, sizeof(bool));
  influenced[parameter] = true;
  for (const struct rule *rule = emitter->optimised->rules; rule != move; rule = rule->next)
    for (const struct clause *bind = rule->clauses; rule->kind == RULE_LET && bind;
         bind = bind->next)
      influenced[bind->slot] = !is_other_field(bind->expr, parameter, field) &&
                               !each_read(NULL, bind->expr, is_uninfluenced, influenced);
  struct clause unbounded = *move->clauses;
  unbounded.bound = NULL;
  bool is_unread = each_read(&unbounded, move->target, is_uninfluenced, influenced);
  for (const struct rule *rule = move->next; is_unread && rule; rule = rule->next)
    is_unread = each_read(rule->clauses, rule->target, is_uninfluenced, influenced);
  return is_unread;
}

static bool is_resumable(const struct clause *clauses) {
  return clauses && clauses->kind == CLAUSE_RANGE && !has_while(clauses) &&
         is_literal(clauses->step, 1);
}

/* The bits of a key that hold the parameters which only bound the move's range. */
static uint64_t bounding_bits(struct emitter *emitter, const struct rule *move) {
  struct native_layout layout = emitter->layout;
  const struct key_codec *codec = layout.codec;
  uint64_t bits = 0;
  for (size_t i = 0; i < emitter->game->header.parameter_count; i++) {
    const struct type *type = emitter->game->header.parameter_types[i];
    if (layout.fixed[i]) continue;
    if (!type_is_scalar(type) && (type->kind != TYPE_TUPLE || !type_is_flat(type))) return 0;
    for (size_t field = 0; field < (type_is_scalar(type) ? 1 : type->count); field++) {
      bits <<= codec->field_bits;
      if (only_bounds(emitter, move, i, field)) bits |= (UINT64_C(1) << codec->field_bits) - 1;
    }
  }
  return bits;
}

void plan_resumption(struct emitter *emitter, struct fusion *fusion) {
  const struct rule *move = emitter->optimised->rules;
  while (move && move->kind != RULE_MOVE) move = move->next;
  uint64_t bits = move && is_resumable(move->clauses) ? bounding_bits(emitter, move) : 0;
  if (!bits || !emitter_uses(emitter, OPTIMISATION_RESUME)) return;
  fusion->resumed = move->clauses;
  emit(emitter, "struct resumption now = {NULL, key & ~$}, last_time = scratch->before;",
       term_number(emitter, (int64_t)bits));
  emit(emitter, "scratch->before.ruleset = NULL;");
}

void emit_resumption(struct emitter *emitter, struct loop_body *body, struct loop_range *range,
                     const char *done) {
  if (range->clause != ((struct fusion *)body->consumer)->resumed) return;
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
  emit(emitter, "scratch->before = now; scratch->before.stamp = marks->stamp;");
  emit(emitter,
       "scratch->before.bits[0] = marks->bits[0]; scratch->before.bits[1] = marks->bits[1];");
}
