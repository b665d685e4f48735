/* Calls of the solver. A nimber that is in a table, or one step from it, is found on the spot. */
#include "native/emit/fused.h"

struct nimber_sink {
  struct sink sink;
  struct term *total;
  const char *unknown;
  bool exact;   /* the nimber is wanted, and not just whether it is zero */
  bool several; /* the position is sure to have more than one state */
};

static struct block emit_unless_solved(struct emitter *emitter, struct term *total,
                                       struct term *cell) {
  emit(emitter, "if (__builtin_expect($ & CELL_SOLVED, CELL_SOLVED)) $ ^= $ - CELL_SOLVED; else",
       cell, total, cell);
  return block_open(emitter);
}

static void add_linked_state(struct emitter *emitter, const struct nimber_sink *self,
                             const struct definition *game, struct term **arguments,
                             const char *link) {
  /* To answer for the pruned search would change its course, and so the errors that it meets. */
  if (!self->exact)
    emit(emitter, "if (unlikely(!native_wins_by_nimber(host, @.ruleset, $))) goto @;", link,
         term_number(emitter, self->several), self->unknown);
  const struct key_codec *codec = codec_of(emitter, game, arguments);
  struct term *cell = has_box(game, codec) ? emit_boxed_cell(emitter, game, arguments, link)
                                           : term_number(emitter, ENTRY_UNKNOWN);
  struct block block = emit_unless_solved(emitter, self->total, cell);
  struct term *key = emit_key(emitter, game, arguments);
  /* The shortcut of a game that reduces may be a search, and one for the outcome is shorter. */
  struct term *by_shortcut = term_number(emitter, self->exact || !game_reduces(game));
  struct term *nimber = term_define(emitter, "native_find(host, @, $, $, $)", link,
                                    emit_linked_cell(emitter, codec, link, key), key, by_shortcut);
  emit(emitter, "REFRESH if (unlikely($ < 0)) goto @;", nimber, self->unknown);
  emit(emitter, "$ ^= $;", self->total, nimber);
  block_close(emitter, block);
}

static void add_state(struct emitter *emitter, struct sink *sink, const struct definition *game,
                      struct term **arguments) {
  struct nimber_sink *self = (struct nimber_sink *)sink;
  struct kept_cell kept = {term_number(emitter, ENTRY_UNKNOWN), NULL};
  sink->refused |= !game_has_nimbers(game);
  /* The engine checks `reduce` on the states that it is asked about, so it gets a sample. */
  if (game->traits & TRAIT_REDUCES)
    emit(emitter,
         "{ static uint64_t asked; asked++; if (unlikely(!(asked & (asked - 1)))) goto @; }",
         self->unknown);
  if (self->exact && has_box(game, codec_of(emitter, game, arguments)))
    kept = emit_kept_cell(emitter, game, arguments);
  struct block block = emit_unless_solved(emitter, self->total, kept.cell);
  const char *link = require_state(emitter, game, arguments, self->unknown);
  emit_keeping(emitter, kept, link);
  add_linked_state(emitter, self, game, arguments, link);
  block_close(emitter, block);
}

static void add_heap(struct emitter *emitter, struct sink *sink, struct term *size) {
  emit(emitter, "$ ^= $;", ((struct nimber_sink *)sink)->total, size);
}

static size_t fewest_states(const struct expr *position) {
  if (!is_primitive(position, PRIMITIVE_CONCATENATE)) return position->kind == EXPR_STATE;
  return fewest_states(position->operands[0]) + fewest_states(position->operands[1]);
}

/* Sets the answer and jumps to `answered` if every part's nimber is at hand. */
static void emit_quick_answer(struct emitter *emitter, const struct expr *question,
                              struct term *answer, const char *answered) {
  size_t start = emitter->body.length;
  struct nimber_sink sink = {{.state = add_state, .heap = add_heap},
                             .unknown = emit_name(emitter, "unknown"),
                             .exact = question->question == QUESTION_SG,
                             .several = fewest_states(question->operands[0]) > 1};
  struct block block = block_open(emitter);
  sink.total = term_define(emitter, "0");
  emit_parts(emitter, &sink.sink, question->operands[0]);
  emit(emitter, "$ = $@;", answer, sink.total, sink.exact ? "" : " != 0");
  emit(emitter, "goto @;", answered);
  block_close(emitter, block);
  emit_label(emitter, sink.unknown);
  if (sink.sink.refused) text_truncate(&emitter->body, start);
}

struct term *emit_question(struct emitter *emitter, const struct expr *question) {
  const char *answered = emit_name(emitter, "answered");
  struct term *answer = term_declare(emitter);
  bool is_quick = (question->question == QUESTION_SG || question->question == QUESTION_WINS) &&
                  emitter_uses(emitter, OPTIMISATION_LOOK_UP);
  struct cold_block cold = {0};
  if (is_quick) {
    emit_quick_answer(emitter, question, answer, answered);
    cold = cold_block_open(emitter);
  }
  emit(emitter, "$ = HOST->ask(HOST, $, $);", answer, term_number(emitter, question->question),
       emit_expr(emitter, question->operands[0]));
  emit_service_end(emitter);
  if (is_quick) {
    emit(emitter, "native_poll_if_asked(host);");
    cold_block_close(emitter, cold);
    emit_label(emitter, answered);
  }
  return question->question == QUESTION_SG ? term_within(answer, 0, INT64_MAX) : answer;
}
