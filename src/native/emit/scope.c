/* What an expression reads from outside itself. As it is pure, these words decide its value. */
#include "lang/walk.h"
#include "native/emit/emitter.h"

struct reader {
  struct emitter *emitter;
  struct map known; /* slots that are bound inside, or have been met */
  struct scope scope;
};

static void note_slot(struct reader *reader, size_t slot) {
  map_put(reader->emitter->context, &reader->known, slot, true);
}

static void note_bindings(struct reader *reader, const struct clause *clause) {
  for (; clause; clause = clause->next) {
    if (is_loop(clause) || clause->kind == CLAUSE_BIND) note_slot(reader, clause->slot);
    if (clause->kind == CLAUSE_EACH && clause->index_slot != NO_SLOT)
      note_slot(reader, clause->index_slot);
  }
}

/* A fixed argument is permanent, so its address stands for it. */
static bool is_fixed(const struct emitter *emitter, const struct term *term) {
  for (size_t i = 0; emitter->game && i < emitter->game->header.parameter_count; i++)
    if (emitter->parameters[i] == term) return emitter->layout.fixed[i];
  return false;
}

static void add_words(struct reader *reader, const struct type *type, struct term *term) {
  struct scope *scope = &reader->scope;
  if (term->closed || scope->overflows) return;
  if (type->kind == TYPE_TUPLE)
    for (size_t i = 0; i < type->count; i++)
      add_words(reader, type->parts[i], emit_field(reader->emitter, term, i));
  else if (scope->count < SCOPE_WORDS && (type_is_scalar(type) || is_fixed(reader->emitter, term)))
    scope->words[scope->count++] = term;
  else
    scope->overflows = true;
}

static void note_expr(void *data, const struct expr *expr) {
  struct reader *reader = data;
  if (expr->kind == EXPR_LET) note_slot(reader, expr->slot);
  if (expr->kind == EXPR_FOLD) note_bindings(reader, expr->fold.clauses);
  if (expr->kind != EXPR_LOCAL || map_get(&reader->known, expr->slot)) return;
  note_slot(reader, expr->slot);
  add_words(reader, expr->type, emit_local(reader->emitter, expr->slot));
}

static void reader_free(void *data) {
  struct reader *reader = data;
  map_free(reader->emitter->context, &reader->known);
}

struct scope scope_of(struct emitter *emitter, const struct clause *loop, const struct expr *expr) {
  struct reader reader = {.emitter = emitter};
  struct cleanup cleanup;
  cleanup_push(emitter->context, &cleanup, reader_free, &reader);
  note_bindings(&reader, loop);
  if (loop) walk_clauses(loop->next, note_expr, &reader);
  walk_expr(expr, note_expr, &reader);
  cleanup_finish(emitter->context);
  return reader.scope;
}
