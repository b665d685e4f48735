/* Text, blocks, terms and slots. */
#include "native/emit/emitter.h"

#include <inttypes.h>
#include <stdarg.h>

/* A compiler takes seconds over more than this. */
enum { SOURCE_BYTES_LIMIT = 300000, ACTIVATION_SHIFT = 32 };

const char *emit_name(struct emitter *emitter, const char *stem) {
  return arena_format(&emitter->arena, "%s_%" PRIu64, stem, ++emitter->serial);
}

static const char *spell(struct emitter *emitter, const struct term *term);

static const char *materialise(struct emitter *emitter, const struct term *spread) {
  const char *list = emit_name(emitter, "list");
  emit(emitter, "struct list *@ = stack_list(&RUNTIME->stack, $);", list,
       term_number(emitter, (int64_t)spread->count));
  for (size_t i = 0; i < spread->count; i++)
    emit(emitter, "@->items[$] = $;", list, term_number(emitter, (int64_t)i), spread->items[i]);
  emitter->allocations++;
  return arena_format(&emitter->arena, "from_pointer(%s)", list);
}

/* Every use of a term comes through here. It may print lines of its own first. */
static const char *spell(struct emitter *emitter, const struct term *term) {
  emitter->is_nonlinear |= term->is_affine;
  return term->name ? term->name : materialise(emitter, term);
}

static const char *fill(struct emitter *emitter, const char *format, va_list arguments) {
  const char *line = "";
  const char *rest = format;
  for (const char *at = format; *at; at++) {
    if (*at != '$' && *at != '@') continue;
    const void *argument = va_arg(arguments, const void *);
    const char *word = *at == '$' ? spell(emitter, argument) : argument;
    line = arena_format(&emitter->arena, "%s%.*s%s", line, (int)(at - rest), rest, word);
    rest = at + 1;
  }
  return arena_format(&emitter->arena, "%s%s", line, rest);
}

static void append_line(struct emitter *emitter, struct text *text, const char *line) {
  text_format(text, "%s\n", line);
  if (emitter->source.length + emitter->body.length > SOURCE_BYTES_LIMIT)
    fail_limit(emitter->context, NOWHERE, "its C would be over the limit of %d bytes",
               SOURCE_BYTES_LIMIT);
}

void emit(struct emitter *emitter, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *line = fill(emitter, format, arguments);
  va_end(arguments);
  append_line(emitter, &emitter->body, line);
}

void emit_to(struct emitter *emitter, struct text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *line = fill(emitter, format, arguments);
  va_end(arguments);
  append_line(emitter, text, line);
}

void emit_label(struct emitter *emitter, const char *label) { emit(emitter, "@:;", label); }

struct block block_open(struct emitter *emitter) {
  emit(emitter, "{");
  return (struct block){emitter->facts.count, emitter->available.count, emitter->narrowings.count};
}

void block_close(struct emitter *emitter, struct block block) {
  assert(block.facts <= emitter->facts.count && block.available <= emitter->available.count);
  emitter->facts.count = block.facts;
  emitter->available.count = block.available;
  while (emitter->narrowings.count > block.narrowings) {
    struct narrowing before = emitter->narrowings.items[--emitter->narrowings.count];
    before.term->low = before.low;
    before.term->high = before.high;
  }
  emit(emitter, "}");
}

struct cold_block cold_block_open(struct emitter *emitter) {
  struct cold_block cold = {block_open(emitter), emitter->allocations, emitter->heavy_steps};
  emit(emitter, "value *mark = STACK_TOP;");
  return cold;
}

void cold_block_close(struct emitter *emitter, struct cold_block cold) {
  if (emitter->allocations != cold.allocations) emit(emitter, "runtime_release(RUNTIME, mark);");
  block_close(emitter, cold.block);
  emitter->allocations = cold.allocations;
  emitter->heavy_steps = cold.heavy_steps;
}

struct term *term_named(struct emitter *emitter, const char *name) {
  struct term *term = ARENA_NEW(&emitter->arena, struct term);
  *term = (struct term){.name = name, .low = INT64_MIN, .high = INT64_MAX};
  return term;
}

struct term *term_declare(struct emitter *emitter) {
  struct term *term = term_named(emitter, emit_name(emitter, "v"));
  emit(emitter, "value $;", term);
  return term;
}

struct term *term_define(struct emitter *emitter, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *definition = fill(emitter, format, arguments);
  va_end(arguments);
  struct term *term = term_named(emitter, emit_name(emitter, "v"));
  emit(emitter, "value $ = @;", term, definition);
  return term;
}

struct term *term_number(struct emitter *emitter, int64_t number) {
  const char *name =
      number < 0 ? arena_format(&emitter->arena, "((value)%" PRIu64 "ULL)", (uint64_t)number)
                 : arena_format(&emitter->arena, "%" PRId64 "LL", number);
  struct term *term = term_within(term_named(emitter, name), number, number);
  term->closed = true;
  return term;
}

struct term *term_address(struct emitter *emitter, const void *address) {
  return term_number(emitter, from_pointer(address));
}

struct term *term_spread(struct emitter *emitter, struct term **items, size_t count) {
  struct term *term = term_named(emitter, NULL);
  term->items = items;
  term->count = count;
  term->closed = true;
  for (size_t i = 0; i < count; i++) term->closed &= items[i]->closed;
  return term;
}

struct term **term_array(struct emitter *emitter, size_t count) {
  return arena_allocate(&emitter->arena, count, sizeof(struct term *));
}

const char *term_list(struct emitter *emitter, struct term *const *terms, size_t count) {
  const char *array = emit_name(emitter, "array");
  emit(emitter, "value @[$];", array, term_number(emitter, count ? (int64_t)count : 1));
  for (size_t i = 0; i < count; i++)
    emit(emitter, "@[$] = $;", array, term_number(emitter, (int64_t)i), terms[i]);
  return array;
}

static uint64_t slot_key(const struct emitter *emitter, size_t slot) {
  return emitter->activation.number << ACTIVATION_SHIFT | slot;
}

void emit_bind(struct emitter *emitter, size_t slot, struct term *term) {
  assert(term && slot >> ACTIVATION_SHIFT == 0);
  map_put(emitter->context, &emitter->slots, slot_key(emitter, slot), (uintptr_t)term);
}

/* A slot that the code has not set was set by the evaluator. */
struct term *emit_local(struct emitter *emitter, size_t slot) {
  struct term *term = (struct term *)(uintptr_t)map_get(&emitter->slots, slot_key(emitter, slot));
  if (term) return term;
  term = term_named(emitter, emit_name(emitter, "slot"));
  emit_to(emitter, &emitter->locals, "value $ = slots[$];", term,
          term_number(emitter, (int64_t)slot));
  emit_bind(emitter, slot, term);
  return term;
}

struct activation emit_enter(struct emitter *emitter, const struct definition *definition,
                             struct term *const *arguments) {
  struct activation outer = emitter->activation;
  emitter->activation =
      (struct activation){++emitter->serial, outer.depth + 1, definition->kind == DEFINITION_GAME};
  for (size_t i = 0; i < definition->header.parameter_count; i++)
    emit_bind(emitter, i, arguments[i]);
  return outer;
}

void emit_function(struct emitter *emitter, const char *heading, uint64_t most_turns) {
  assert(!emitter->probe_exit && !emitter->is_memoising);
  text_format(&emitter->source,
              "static %s {\nuint64_t turns = 0, most_turns = %" PRIu64 "ULL;\n"
              "struct native_host *host = MAIN_HOST;\n#undef REFRESH\n#define REFRESH "
              "%s\n%sREFRESH\n%s" BAIL ": __attribute__((cold, unused));\nnative_bail(host);\n}\n",
              heading, most_turns, text_string(&emitter->refreshing), text_string(&emitter->locals),
              text_string(&emitter->body));
  emitter->kept_boxes = NULL;
  text_truncate(&emitter->refreshing, 0);
  text_truncate(&emitter->locals, 0);
  text_truncate(&emitter->body, 0);
}
