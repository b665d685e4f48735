#include "query/solution.h"

#include "query/bindings.h"

#include <assert.h>

/* The most moves of wild games that one solution searches only to show their genus. */
enum { GENUS_MOVE_LIMIT = 2000000 };

static const struct infinite_value *keep_infinite(struct arena *arena, struct loopy_value found) {
  struct infinite_value *kept = ARENA_NEW(arena, struct infinite_value);
  struct text text = {.context = arena->context};
  struct cleanup cleanup;
  cleanup_push(arena->context, &cleanup, text_free, &text);
  loopy_value_write(found, &text);
  kept->text = arena_string(arena, text.bytes, text.length);
  cleanup_finish(arena->context);
  kept->exit_count = found.exit_count;
  kept->ending = found.ending;
  if (found.exit_count)
    kept->exits = arena_copy(arena, found.exits, found.exit_count, sizeof *found.exits);
  return kept;
}

static struct valuation appraise(struct engine *engine, struct arena *arena, value position,
                                 bool misere) {
  struct valuation valuation = {.position = spell_value(arena, &type_position, position)};
  if (misere) return valuation;
  struct loopy_value found = engine_value(engine, position);
  valuation.has_nimber = found.finite;
  valuation.nimber = found.nimber;
  if (!found.finite) valuation.infinite = keep_infinite(arena, found);
  return valuation;
}

static void classify_components(struct solution *solution, struct engine *engine,
                                struct arena *arena, value position) {
  struct runtime *runtime = engine_runtime(engine);
  struct classification found = {GENUS_MOVE_LIMIT, {.context = runtime->context}, false};
  struct cleanup cleanup;
  cleanup_push(runtime->context, &cleanup, text_free, &found.genus);
  for (size_t at = 0; at < solution->component_count; at++) {
    value *mark = runtime_mark(runtime);
    context_poll(runtime->context);
    const struct definition *game = component_game(as_component(as_list(position)->items[at]));
    solution->components[at].loopy = game && game->loopy;
    if (engine_classify(engine, position_part(runtime, position, at), &found)) {
      solution->components[at].genus = arena_string(arena, found.genus.bytes, found.genus.length);
      solution->components[at].tame = found.tame;
    }
    runtime_release(runtime, mark);
  }
  cleanup_finish(runtime->context);
}

struct solution solution_find(struct engine *engine, struct arena *arena, value position,
                              bool misere) {
  struct runtime *runtime = engine_runtime(engine);
  struct solution solution = {.misere = misere,
                              .whole = appraise(engine, arena, position, misere),
                              .component_count = (size_t)as_list(position)->length};
  if (solution.whole.has_nimber)
    solution.outcome = solution.whole.nimber ? OUTCOME_N : OUTCOME_P;
  else
    solution.outcome = engine_outcome(engine, position, misere);
  solution.components = arena_allocate(arena, solution.component_count, sizeof(struct valuation));
  for (size_t at = 0; at < solution.component_count; at++) {
    value *mark = runtime_mark(runtime);
    context_poll(runtime->context);
    solution.components[at] = appraise(engine, arena, position_part(runtime, position, at), misere);
    runtime_release(runtime, mark);
  }
  if (misere) classify_components(&solution, engine, arena, position);
  return solution;
}

struct shown_move *show_move(struct engine *engine, struct arena *arena, size_t component,
                             const struct move *move) {
  struct shown_move *shown = ARENA_NEW(arena, struct shown_move);
  value label;
  shown->component = component;
  shown->to = spell_value(arena, &type_position, move->target);
  if (move_label(engine_machine(engine), move, &label))
    shown->label = spell_value(arena, &type_string, label);
  return shown;
}

struct gathering {
  struct engine *engine;
  struct arena *arena;
  struct shown_move **tail;
  size_t room;
  bool more;
};

static bool gather(void *data, size_t component, const struct move *move) {
  struct gathering *gathering = data;
  gathering->more = !gathering->room;
  if (gathering->more) return false;
  gathering->room--;
  *gathering->tail = show_move(gathering->engine, gathering->arena, component, move);
  gathering->tail = &(*gathering->tail)->next;
  return true;
}

void solution_find_moves(struct solution *solution, struct engine *engine, struct arena *arena,
                         value position, size_t most) {
  if (solution->outcome != OUTCOME_N) return;
  /* Only under misère play can the winner be without a move. */
  if (!most && !solution->misere) {
    solution->more_moves = true;
    return;
  }
  struct gathering gathering = {engine, arena, &solution->winning_moves, most, false};
  engine_visit_winning_moves(engine, position, solution->misere, ORDER_OF_PROGRESS, gather,
                             &gathering);
  solution->more_moves = gathering.more;
}

struct job {
  struct engine *engine;
  bool misere;
  size_t most_moves;
  struct solution_visitor visitor;
  struct arena arena;
};

static bool solve_binding(void *data, struct binding binding) {
  struct job *job = data;
  value position = binding.values[0];
  arena_free(&job->arena);
  struct solution solution = solution_find(job->engine, &job->arena, position, job->misere);
  if (job->visitor.preview) job->visitor.preview(job->visitor.data, &solution);
  solution_find_moves(&solution, job->engine, &job->arena, position, job->most_moves);
  return job->visitor.visit(job->visitor.data, &solution);
}

void solutions_visit(struct engine *engine, const struct query *query, size_t most_moves,
                     struct solution_visitor visitor) {
  assert(query->kind == QUERY_SOLVE);
  struct context *context = engine_runtime(engine)->context;
  struct job job = {engine, query->misere, most_moves, visitor, {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, arena_free, &job.arena);
  bindings_visit(engine, query, solve_binding, &job);
  cleanup_finish(context);
}
