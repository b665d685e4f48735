/* A range of moves whose parts lie along straight lines of the table is marked as runs of cells.

   The move is printed a second time, as a probe that runs at the two ends of a stretch of the
   range. Its variable `is_affine`, and the probe is thrown away if an affine term is used in any
   way but to add, to scale, to find a cell, or to compare where both ends must come out the same.
   All that is left is affine, so what holds at both ends holds between them: no overflow, every
   guard true, the same side of each min and max, every part a state in the box.

   Where the whole range fails the probe, bisection finds the stretch before the first bend. The
   turns round the bend are taken one by one, and the rest is probed again. */
#include "native/emit/fused.h"

struct run_sink {
  struct sink sink;
  struct fusion *fusion;
  unsigned count;
};

static void add_state(struct emitter *emitter, struct sink *sink, const struct definition *game,
                      struct term **arguments) {
  struct run_sink *self = (struct run_sink *)sink;
  struct fusion *fusion = self->fusion;
  const struct key_codec *codec = codec_of(emitter, game, arguments);
  sink->refused |= self->count == MOST_RUNS || !has_box(game, codec);
  if (sink->refused) return;
  const char *link = require_state(emitter, game, arguments, emitter->probe_exit);
  if (link) emit(emitter, "run_bits |= @.ruleset->values.cell_bits;", link);
  struct box box = link ? emit_linked_box(emitter, link, codec->fields) : fusion->box;
  struct term **point = emit_point(emitter, &box, game, arguments, emitter->probe_exit);
  unsigned moving = 0;
  for (unsigned i = 0; i < box.fields; i++) moving |= (unsigned)point[i]->is_affine << i;
  struct term *run = term_number(emitter, self->count++);
  emit(emitter, "runs[$] = (struct cell_run){runs[$].last, @};", run, run,
       emit_cell(emitter, &box, point, moving, &fusion->mirrored));
}

static void refuse_heap(struct emitter *emitter, struct sink *sink, struct term *size) {
  (void)emitter;
  (void)size;
  sink->refused = true;
}

static void emit_probe(struct emitter *emitter, struct run_sink *sink, const struct expr *target,
                       const struct loop_range *range) {
  emit(emitter, "#pragma GCC unroll 2\nfor (; end < 2; end++)");
  struct block block = block_open(emitter);
  emit(emitter,
       "value probed = range_member($, $, bisection.from + (end ? bisection.trial - 1 : 0));",
       range->first, range->step);
  emit_range_variable(emitter, range, "probed")->is_affine = true;
  emit_guards(emitter, range->clause->next, emitter->probe_exit);
  emit_parts(emitter, &sink->sink, target);
  block_close(emitter, block);
}

/* False if the move is not affine, or calls the host, which may move the cells of a run. */
static bool emit_bisection(struct emitter *emitter, struct run_sink *sink,
                           const struct expr *target, const struct loop_range *range) {
  assert(!emitter->probe_exit);
  emitter->probe_exit = emit_name(emitter, "bent");
  emitter->is_nonlinear = false;
  size_t host_calls = emitter->host_calls;
  emit(emitter, "for (bisection_begin(&bisection); bisection.trial >= MARK_BLOCK; "
                "bisection_narrow(&bisection)) {");
  emit(emitter, "int end = 0; struct cell_run runs[2] = {0};");
  emit_probe(emitter, sink, target, range);
  emit(emitter,
       "bisection.straight = bisection.trial; best[0] = runs[0]; best[1] = runs[1]; continue;");
  emit_label(emitter, emitter->probe_exit);
  emit(emitter, "bisection.bent = end ? bisection.trial : bisection.straight; }");
  emitter->probe_exit = NULL;
  return !emitter->is_nonlinear && !sink->sink.refused && sink->count &&
         emitter->host_calls == host_calls;
}

/* The turns between two straight stretches. */
static void emit_bend(struct emitter *emitter, struct loop_body *body,
                      const struct loop_range *range, const char *done) {
  struct loop_range bend = *range;
  struct block block = block_open(emitter);
  emit(emitter, "uint64_t to = bisection_advance(&bisection);");
  bend.first =
      term_define(emitter, "range_member($, $, bisection.from)", range->first, range->step);
  bend.last = term_define(emitter, "range_member($, $, to)", range->first, range->step);
  assume_in_range(emitter, range, bend.first);
  assume_in_range(emitter, range, bend.last);
  emit_range_loop(emitter, &bend, body, done);
  emit(emitter, "if (to == bisection.last) goto @; bisection.from = to + 1;", done);
  block_close(emitter, block);
}

bool emit_runs(struct emitter *emitter, struct loop_body *body, const struct loop_range *range,
               const char *done) {
  struct fusion *fusion = (struct fusion *)body->consumer;
  struct run_sink sink = {{.state = add_state, .heap = refuse_heap, .straight = true}, fusion, 0};
  size_t start = emitter->body.length;
  unsigned mirrored = fusion->mirrored;
  if (range_most_turns(range) < FEW_OPTIONS ||
      !optimisation_is_on(emitter->context, OPTIMISATION_RUNS))
    return false;
  emit(emitter, "struct bisection bisection = {0}; struct cell_run best[2] = {0};");
  emit(emitter, "unsigned run_bits = cell_bits;");
  emit(emitter, "range_steps($, $, $, true, &bisection.last);", range->first, range->last,
       range->step);
  emit(
      emitter,
      "bisection.pace = bisection.last < most_turns ? MARK_BLOCK / 2 : bisection.last; for (;;) {");
  if (!emit_bisection(emitter, &sink, body->expr, range)) {
    text_truncate(&emitter->body, start);
    fusion->mirrored = mirrored;
    emitter->probed_link_count = 0;
    return false;
  }
  emit(emitter, "if (bisection.straight)");
  emit(emitter, "solved &= marks_add_runs(marks, best, $, bisection.straight - 1, run_bits);",
       term_number(emitter, sink.count));
  emit(emitter, "if (bisection.straight > bisection.last - bisection.from) goto @;", done);
  emit_bend(emitter, body, range, done);
  emit(emitter, "}");
  return emitter_uses(emitter, OPTIMISATION_RUNS);
}
