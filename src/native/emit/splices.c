/* Where a state is one list or string, a move that cuts, joins or changes it makes the new key from
   the bits of the old one, in a time that does not grow with the length. Whatever does not fit
   jumps to the general code, which starts on the part again. */
#include "native/emit/parts.h"

#include "value/keys/key_stream.h"

struct splicer {
  struct term *state;
  const char *unfit;
};

static bool is_character(const struct expr *expr) {
  return is_primitive(expr, PRIMITIVE_CHARACTER) ||
         (expr->kind == EXPR_LITERAL && as_list(expr->literal)->length == 1);
}

static bool sets_characters(const struct expr *update) {
  for (size_t at = 1; at < update->count; at += 3)
    if (!is_literal(update->operands[at + 1], CHANGE_SET) ||
        !is_character(update->operands[at + 2]))
      return false;
  return true;
}

static bool is_the_state(struct emitter *emitter, const struct splicer *splicer,
                         const struct expr *expr) {
  return expr->kind == EXPR_LOCAL && emit_local(emitter, expr->slot) == splicer->state;
}

static bool is_spliced(struct emitter *emitter, const struct splicer *splicer,
                       const struct expr *expr) {
  context_check_stack(emitter->context);
  if (is_primitive(expr, PRIMITIVE_CONCATENATE))
    return is_spliced(emitter, splicer, expr->operands[1]) ||
           is_spliced(emitter, splicer, expr->operands[0]);
  if (is_primitive(expr, PRIMITIVE_SLICE)) return is_spliced(emitter, splicer, expr->operands[0]);
  if (!is_primitive(expr, PRIMITIVE_UPDATE)) return is_the_state(emitter, splicer, expr);
  return is_the_state(emitter, splicer, expr->operands[0]) &&
         (expr->type->kind != TYPE_STRING || sets_characters(expr));
}

struct term *emit_number_of(struct emitter *emitter, struct term *item) {
  const struct key_codec *codec = emitter->layout.codec;
  if (codec->form != KEY_STRING) return item;
  const uint32_t *numbers = codec->store->alphabet.ascii;
  if (term_is_constant(item) && item->low < ASCII_COUNT && numbers[item->low])
    return term_number(emitter, numbers[item->low] - 1); /* a character keeps its number */
  return term_define(emitter, "(uint64_t)$ < $ ? (value)((uint32_t *)$)[$] - 1 : -1", item,
                     term_number(emitter, ASCII_COUNT), term_address(emitter, numbers), item);
}

static void emit_push(struct emitter *emitter, const struct splicer *splicer, const char *run,
                      struct term *item) {
  emit(emitter, "if (unlikely(!run_push(&@, run_width, $))) goto @;", run,
       emit_number_of(emitter, item), splicer->unfit);
}

static void emit_items(struct emitter *emitter, const struct splicer *splicer, const char *run,
                       struct term *list) {
  struct term *length = emit_length(emitter, list);
  emit(emitter, "struct run_word @ = {0, 0};", run);
  if (term_is_constant(length) && length->low <= LONGEST_SPREAD) {
    for (size_t i = 0; i < (size_t)length->low; i++)
      emit_push(emitter, splicer, run, emit_field(emitter, list, i));
    return;
  }
  struct term *index = term_named(emitter, emit_name(emitter, "at"));
  emit(emitter, "for (value $ = 0; $ < $; $++)", index, index, length, index);
  struct block block = block_open(emitter);
  emit_push(emitter, splicer, run, emit_item(emitter, list, index));
  block_close(emitter, block);
}

static void emit_changes(struct emitter *emitter, const struct splicer *splicer, const char *run,
                         const struct expr *update) {
  struct term **operands = emit_operands(emitter, update);
  bool is_text = update->type->kind == TYPE_STRING;
  for (size_t at = 1; is_text && at < update->count; at += 3)
    operands[at + 2] = emit_field(emitter, operands[at + 2], 0);
  emit(emitter, "struct run_word @ = own_run;", run);
  for (const struct edit *edit = emit_edits(emitter, operands, update->count); edit;
       edit = edit->next)
    emit(emitter, "if (unlikely(!run_set(&@, run_width, $, $))) goto @;", run, edit->index,
         emit_number_of(emitter, edit->after), splicer->unfit);
}

/* Gives the name of a `struct run_word`. */
static const char *emit_run(struct emitter *emitter, const struct splicer *splicer,
                            const struct expr *expr) {
  const char *run = emit_name(emitter, "run");
  if (!is_spliced(emitter, splicer, expr)) {
    emit_items(emitter, splicer, run, emit_expr(emitter, expr));
  } else if (expr->kind == EXPR_LOCAL) {
    return "own_run";
  } else if (is_primitive(expr, PRIMITIVE_UPDATE)) {
    emit_changes(emitter, splicer, run, expr);
  } else if (is_primitive(expr, PRIMITIVE_SLICE)) {
    const char *whole = emit_run(emitter, splicer, expr->operands[0]);
    struct term *start = emit_slice_bound(emitter, expr->operands[1]);
    struct term *end = emit_slice_bound(emitter, expr->operands[2]);
    emit(emitter, "struct run_word @ = run_slice(@, run_width, $, $);", run, whole, start, end);
  } else {
    emit(emitter, "struct run_word @ = @;", run, emit_run(emitter, splicer, expr->operands[0]));
    emit(emitter, "if (unlikely(!run_append(&@, run_width, @))) goto @;", run,
         emit_run(emitter, splicer, expr->operands[1]), splicer->unfit);
  }
  return run;
}

static bool has_run_key(const struct emitter *emitter) {
  return emitter->layout.codec->form == KEY_RUN || emitter->layout.codec->form == KEY_STRING;
}

void emit_own_run(struct emitter *emitter, struct term *state) {
  if (!has_run_key(emitter)) return;
  if (emitter->layout.codec->form == KEY_STRING) emitter->own_string = state;
  emit(emitter, "unsigned run_width = key_run_width(key); uint64_t tops = run_tops(run_width);");
  emit(emitter, "struct run_word own_run = run_of_key(key, key < KEY_INTERNED ? $ : 0, run_width);",
       emit_length(emitter, state));
}

/* The one varying parameter, if the others are passed on by name; else NO_SLOT. */
static size_t find_varying(struct emitter *emitter, const struct expr *part) {
  size_t varying = NO_SLOT;
  for (size_t i = 0; i < part->count; i++) {
    const struct expr *argument = part->operands[i];
    if (!emitter->layout.fixed[i])
      varying = i;
    else if (argument->kind != EXPR_LOCAL ||
             emit_local(emitter, argument->slot) != emitter->parameters[i])
      return NO_SLOT;
  }
  return varying;
}

struct term *emit_spliced_key(struct emitter *emitter, const struct expr *part, const char *unfit) {
  if (part->definition != emitter->game || !has_run_key(emitter) || emitter->layout.where_varies)
    return NULL;
  size_t varying = find_varying(emitter, part);
  if (varying == NO_SLOT) return NULL;
  struct splicer splicer = {emitter->parameters[varying], unfit};
  if (!is_spliced(emitter, &splicer, part->operands[varying]) ||
      !emitter_uses(emitter, OPTIMISATION_SPLICE))
    return NULL;
  emit(emitter, "if (unlikely(key >= KEY_INTERNED)) goto @;", unfit);
  const char *run = emit_run(emitter, &splicer, part->operands[varying]);
  struct term *key = term_declare(emitter);
  emit(emitter, "if (unlikely(!run_to_key(@, run_width, tops, (uint64_t *)&$))) goto @;", run, key,
       unfit);
  return key;
}
