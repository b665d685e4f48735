/* From a position to its parts, and from a part to its instance and key. */
#include "native/emit/parts.h"

#include <string.h>

enum { MOST_COPIES = 4 };

static void take_parts(struct emitter *emitter, struct consumer *consumer,
                       const struct expr *expr) {
  emit_parts(emitter, (struct sink *)consumer, expr);
}

static bool is_few_copies(const struct expr *expr) {
  if (!is_primitive(expr, PRIMITIVE_REPEAT)) return false;
  const struct expr *count = expr->operands[0];
  return count->kind == EXPR_LITERAL && count->literal > 0 && count->literal <= MOST_COPIES &&
         expr->operands[1]->kind == EXPR_STATE;
}

static void emit_heap(struct emitter *emitter, struct sink *sink, const struct expr *size) {
  struct term *term = emit_expr(emitter, size);
  if (!emitter->activation.in_game) require_natural(emitter, term, &type_nat, BAIL);
  if (!term_is(term, 0)) sink->heap(emitter, sink, term);
}

/* False if the expression is not of these kinds. */
static bool emit_branching_parts(struct emitter *emitter, struct sink *sink,
                                 const struct expr *position) {
  if (position->kind == EXPR_IF) {
    emit_choice(emitter, position, &sink->consumer);
  } else if (position->kind == EXPR_FOLD) {
    emit_each(emitter, position->fold.clauses, position->operands[0], &sink->consumer);
  } else if (position->kind == EXPR_CALL && can_inline(emitter, position->definition)) {
    struct activation caller = emit_entry(emitter, position);
    emit_returns(emitter, position->definition, &sink->consumer);
    emitter->activation = caller;
  } else {
    return false;
  }
  return true;
}

static bool is_empty(const struct expr *position) {
  return position->kind == EXPR_LITERAL && as_list(position->literal)->length == 0;
}

static struct native_layout layout_of(struct emitter *emitter, const struct definition *game) {
  return emitter->host->layout(emitter->host, game, 0);
}

const struct key_codec *codec_of(struct emitter *emitter, const struct definition *game,
                                 struct term **arguments) {
  if (game == emitter->game) return emitter->layout.codec;
  size_t sized = layout_of(emitter, game).sized;
  if (sized == NO_SLOT) return layout_of(emitter, game).codec;
  if (arguments[sized]->name && !term_is_constant(arguments[sized])) return NULL;
  struct term *length = emit_length(emitter, arguments[sized]);
  return emitter->host->layout(emitter->host, game, (size_t)length->low).codec;
}

static void emit_state_part(struct emitter *emitter, struct sink *sink, const struct expr *state) {
  struct term **arguments = emit_operands(emitter, state);
  if (codec_of(emitter, state->definition, arguments))
    sink->state(emitter, sink, state->definition, arguments);
  else if (sink->position)
    sink->position(emitter, sink, emit_position(emitter, state->definition, arguments));
  else
    sink->refused = true;
}

static void emit_spliced_part(struct emitter *emitter, struct sink *sink,
                              const struct expr *state) {
  const char *unfit = emit_name(emitter, "unfit");
  const char *taken = emit_name(emitter, "taken");
  struct block block = block_open(emitter);
  struct term *key = emit_spliced_key(emitter, state, unfit);
  if (key) {
    sink->own_key(emitter, key);
    emit(emitter, "goto @;", taken);
  }
  block_close(emitter, block);
  if (!key) {
    emit_state_part(emitter, sink, state);
    return;
  }
  emit(emitter, "@: __attribute__((cold));", unfit);
  struct cold_block cold = cold_block_open(emitter);
  emit(emitter, "native_poll_if_asked(host);");
  emit_state_part(emitter, sink, state);
  cold_block_close(emitter, cold);
  emit_label(emitter, taken);
}

void emit_parts(struct emitter *emitter, struct sink *sink, const struct expr *position) {
  context_check_stack(emitter->context);
  sink->consumer.take = take_parts;
  if (position->kind == EXPR_STATE) {
    (sink->own_key ? emit_spliced_part : emit_state_part)(emitter, sink, position);
  } else if (position->kind == EXPR_NIMBER) {
    emit_heap(emitter, sink, position->operands[0]);
  } else if (position->kind == EXPR_LET) {
    emit_bind(emitter, position->slot, emit_expr(emitter, position->operands[0]));
    emit_parts(emitter, sink, position->operands[1]);
  } else if (is_primitive(position, PRIMITIVE_CONCATENATE)) {
    for (size_t i = 0; i < position->count; i++) emit_parts(emitter, sink, position->operands[i]);
  } else if (is_few_copies(position)) {
    for (value i = 0; i < position->operands[0]->literal; i++)
      emit_parts(emitter, sink, position->operands[1]);
  } else if (is_empty(position) ||
             (!sink->straight && emit_branching_parts(emitter, sink, position))) {
    return;
  } else if (sink->position) {
    sink->position(emitter, sink, emit_expr(emitter, position));
  } else {
    sink->refused = true;
  }
}

bool is_own_state(struct emitter *emitter, const struct definition *game, struct term **arguments) {
  if (game != emitter->game) return false;
  const bool *fixed = layout_of(emitter, game).fixed;
  for (size_t i = 0; i < game->header.parameter_count; i++)
    if (fixed[i] && arguments[i] != emitter->parameters[i]) return false;
  return true;
}

/* The link's arguments are permanent, so no temporary can be the same word by chance. */
static void require_linked(struct emitter *emitter, const char *link, size_t parameter,
                           const struct type *type, struct term *argument, const char *otherwise) {
  struct term *kept =
      term_define(emitter, "@.arguments[$]", link, term_number(emitter, (int64_t)parameter));
  if (type_is_scalar(type))
    emit(emitter, "if ($ != $) goto @;", kept, argument, otherwise);
  else
    emit(emitter, "if ($ != $ && !value_equal(RUNTIME, (void *)$, $, $)) goto @;", kept, argument,
         term_address(emitter, type), kept, argument, otherwise);
}

/* A probe and the turns after it meet their parts in the same order. */
static const char *emit_link_cache(struct emitter *emitter) {
  const char **probed = emitter->probed_links;
  if (!emitter->probe_exit && emitter->probed_link_count) {
    const char *first = probed[0];
    memmove(probed, probed + 1, --emitter->probed_link_count * sizeof *probed);
    return first;
  }
  const char *latest = emit_name(emitter, "latest");
  emit_to(emitter, &emitter->source, "static struct native_link @;", latest);
  if (emitter->probe_exit && emitter->probed_link_count < MOST_RUNS)
    probed[emitter->probed_link_count++] = latest;
  return latest;
}

static void emit_relink(struct emitter *emitter, const struct definition *game,
                        struct term **arguments, const char *latest, const char *otherwise) {
  struct term *found = term_declare(emitter);
  struct cold_block cold = cold_block_open(emitter);
  emit(emitter, "$ = $;", found,
       emit_host_service(emitter, "link", emit_component(emitter, game, arguments),
                         arena_format(&emitter->arena, "&%s", latest)));
  cold_block_close(emitter, cold);
  emit(emitter, "if (!$) goto @;", found, otherwise);
}

/* A change of instance goes to the host, which checks all that rests on the fixed arguments. */
static const char *emit_link(struct emitter *emitter, const struct definition *game,
                             struct term **arguments, const char *otherwise) {
  const bool *fixed = layout_of(emitter, game).fixed;
  const char *latest = emit_link_cache(emitter);
  const char *stale = emit_name(emitter, "stale");
  const char *link = emit_name(emitter, "link");
  struct block block = block_open(emitter);
  emit(emitter, "if (unlikely(!@.ruleset)) goto @;", latest, stale);
  for (size_t i = 0; i < game->header.parameter_count; i++)
    if (fixed[i])
      require_linked(emitter, latest, i, game->header.parameter_types[i], arguments[i], stale);
  emit(emitter, "goto @;", link);
  block_close(emitter, block);
  emit(emitter, "@: __attribute__((cold, unused));", stale);
  if (emitter->probe_exit)
    emit(emitter, "goto @;", emitter->probe_exit);
  else
    emit_relink(emitter, game, arguments, latest, otherwise);
  emit_label(emitter, link);
  emit(emitter, "struct native_link @ = @;", link, latest);
  return link;
}

const char *require_state(struct emitter *emitter, const struct definition *game,
                          struct term **arguments, const char *otherwise) {
  struct native_layout layout = layout_of(emitter, game);
  for (size_t i = 0; i < game->header.parameter_count; i++)
    if (!layout.fixed[i])
      require_natural(emitter, arguments[i], game->header.parameter_types[i], otherwise);
  const char *link = is_own_state(emitter, game, arguments)
                         ? NULL
                         : emit_link(emitter, game, arguments, otherwise);
  if (!layout.where_varies) return link;
  struct activation outer = emit_enter(emitter, game, arguments);
  require(emitter, game->where, true, otherwise);
  emitter->activation = outer;
  return link;
}
