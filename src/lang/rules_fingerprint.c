/* The IR is written out as bytes from which it could be read back, and those are hashed.
   Definitions and slots are numbered as they are met, so that what is left out leaves no gap. */
#include "lang/rules_fingerprint.h"

#include "base/map.h"
#include "base/memory.h"
#include "config.h"
#include "value/keys/portable.h"

#include <assert.h>
#include <string.h>

struct writer {
  struct context *context;
  bool writes_labels;
  bool reads_labels, reads_input;
  struct text bytes;
  VECTOR(const struct definition *) reached;
  struct map definitions; /* their places in `reached`, from 1 */
  struct map slots;       /* likewise, of the definition that is being written */
};

static void free_writer(void *data) {
  struct writer *writer = data;
  text_free(&writer->bytes);
  VECTOR_FREE(writer->context, writer->reached);
  map_free(writer->context, &writer->definitions);
  map_free(writer->context, &writer->slots);
}

static void write_number(struct writer *writer, uint64_t number) {
  portable_write_number(&writer->bytes, number);
}

static void write_name(struct writer *writer, const char *name) {
  text_append_bytes(&writer->bytes, name, strlen(name) + 1);
}

/* Says whether the key is new. */
static bool write_place(struct writer *writer, struct map *places, uint64_t key) {
  bool is_new = !map_get(places, key);
  if (is_new) map_put(writer->context, places, key, places->count + 1);
  write_number(writer, map_get(places, key));
  return is_new;
}

static void write_slot(struct writer *writer, size_t slot) {
  if (slot == NO_SLOT)
    write_number(writer, 0);
  else
    write_place(writer, &writer->slots, slot);
}

static void write_reference(struct writer *writer, const struct definition *definition) {
  if (write_place(writer, &writer->definitions, (uintptr_t)definition))
    VECTOR_PUSH(writer->context, writer->reached, definition);
}

static void write_type(struct writer *writer, const struct type *type) {
  context_poll(writer->context);
  write_number(writer, 2 * (uint64_t)type->kind + type->natural);
  write_number(writer, type->count);
  for (size_t i = 0; i < type->count; i++) write_type(writer, type->parts[i]);
}

static void write_expr(struct writer *writer, const struct expr *expr);

static void write_clauses(struct writer *writer, const struct clause *clause) {
  for (; clause; clause = clause->next) {
    write_number(writer, (uint64_t)clause->kind + 1);
    write_expr(writer, clause->expr);
    if (clause->kind == CLAUSE_RANGE) {
      write_expr(writer, clause->bound);
      write_expr(writer, clause->step);
      write_number(writer, clause->inclusive);
    }
    if (is_loop(clause) || clause->kind == CLAUSE_BIND) write_slot(writer, clause->slot);
    if (clause->kind == CLAUSE_EACH) write_slot(writer, clause->index_slot);
  }
  write_number(writer, 0);
}

/* What the expression has beside its kind, type and operands. */
static void write_detail(struct writer *writer, const struct expr *expr) {
  switch (expr->kind) {
  case EXPR_LITERAL:
    portable_write(&writer->bytes, (struct game_list){0}, expr->type, expr->literal);
    break;
  case EXPR_LOCAL:
  case EXPR_LET: write_slot(writer, expr->slot); break;
  case EXPR_FIELD: write_number(writer, expr->slot); break;
  case EXPR_GLOBAL:
  case EXPR_STATE:
  case EXPR_CALL: write_reference(writer, expr->definition); break;
  case EXPR_PRIMITIVE:
    write_number(writer, expr->call.primitive);
    writer->reads_input |=
        is_primitive(expr, PRIMITIVE_INPUT) || is_primitive(expr, PRIMITIVE_INPUT_INTS);
    break;
  case EXPR_SOLVER:
    write_number(writer, expr->question);
    writer->reads_labels |= expr->question == QUESTION_MOVES;
    break;
  case EXPR_FOLD:
    write_number(writer, expr->fold.kind);
    write_clauses(writer, expr->fold.clauses);
    break;
  default: assert(expr->kind == EXPR_LIST || expr->count); /* the operands say it all */
  }
}

/* It may be NULL. */
static void write_expr(struct writer *writer, const struct expr *expr) {
  context_check_stack(writer->context);
  write_number(writer, expr ? (uint64_t)expr->kind + 1 : 0);
  if (!expr) return;
  write_type(writer, expr->type);
  write_detail(writer, expr);
  write_number(writer, expr->count);
  for (size_t i = 0; i < expr->count; i++) write_expr(writer, expr->operands[i]);
}

static void write_definition(struct writer *writer, const struct definition *definition) {
  const struct game_header *header = &definition->header;
  map_free(writer->context, &writer->slots);
  write_number(writer, definition->kind);
  write_name(writer, definition->kind == DEFINITION_GAME ? header->name : "");
  write_number(writer, definition->loopy);
  write_number(writer, header->parameter_count);
  for (size_t i = 0; i < header->parameter_count; i++) {
    write_slot(writer, i);
    write_type(writer, header->parameter_types[i]);
  }
  write_type(writer, definition->result);
  write_expr(writer, definition->where);
  for (const struct rule *rule = definition->rules; rule; rule = rule->next) {
    write_number(writer, (uint64_t)rule->kind + 1);
    write_number(writer, rule->stops_all);
    write_clauses(writer, rule->clauses);
    write_expr(writer, rule->target);
    write_expr(writer, writer->writes_labels ? rule->label : NULL);
  }
  write_number(writer, 0);
}

/* Another version may number the IR otherwise, or mean something else by it. */
static void write_rules(struct writer *writer, const struct definition *game) {
  write_name(writer, PACKAGE_VERSION);
  write_reference(writer, game);
  for (size_t i = 0; i < writer->reached.count; i++)
    write_definition(writer, writer->reached.items[i]);
}

bool rules_fingerprint(struct runtime *runtime, const struct definition *game,
                       struct fingerprint *fingerprint) {
  assert(game->kind == DEFINITION_GAME);
  struct writer writer = {.context = runtime->context, .bytes.context = runtime->context};
  struct cleanup cleanup;
  cleanup_push(runtime->context, &cleanup, free_writer, &writer);
  write_rules(&writer, game);
  if (writer.reads_labels) {
    free_writer(&writer);
    writer.writes_labels = true;
    write_rules(&writer, game);
  }
  bool is_known = !writer.reads_input || runtime->input_taken;
  if (writer.reads_input) fingerprint_write(&writer.bytes, runtime->input_fingerprint);
  if (is_known) *fingerprint = fingerprint_of_text(&writer.bytes);
  cleanup_finish(runtime->context);
  return is_known;
}
