/* Tarjan's algorithm, on a stack of its own. A vertex's place on the stack serves as its order of
   discovery. An SCC is a top part of that stack, and its moves are a top part of `moves`, so
   moves are forgotten as soon as their SCC is solved. */
#include "solve/loopy/graph.h"

#include "base/order.h"
#include "base/sort.h"
#include "solve/loopy/symmetry.h"

#include <string.h>

#define PLACE_UNSEEN (UINT32_MAX - 1)
#define PLACE_SOLVED UINT32_MAX

struct graph_frame {
  uint32_t place;
  uint32_t lowest; /* the lowest place that it is known to reach */
  uint32_t next_move;
};

void graph_init(struct graph *graph, struct context *context, const struct graph_solver *solver,
                void *data) {
  *graph = (struct graph){context, solver, data, .numbers.hashed.context = context};
}

static void adjacency_free(struct context *context, struct adjacency *adjacency) {
  VECTOR_FREE(context, adjacency->starts);
  VECTOR_FREE(context, adjacency->items);
}

void graph_free(struct graph *graph) {
  struct context *context = graph->context;
  numbering_free(&graph->numbers);
  VECTOR_FREE(context, graph->states);
  VECTOR_FREE(context, graph->places);
  VECTOR_FREE(context, graph->stack);
  VECTOR_FREE(context, graph->frames);
  options_free(context, &graph->options);
  adjacency_free(context, &graph->moves);
  adjacency_free(context, &graph->scc.successors);
  adjacency_free(context, &graph->scc.predecessors);
  adjacency_free(context, &graph->scc.exits);
}

static void close_list(struct context *context, struct adjacency *adjacency) {
  VECTOR_PUSH(context, adjacency->starts, (uint32_t)adjacency->items.count);
}

static void clear_lists(struct context *context, struct adjacency *adjacency) {
  adjacency->starts.count = adjacency->items.count = 0;
  close_list(context, adjacency);
}

static void check_size(struct graph *graph, size_t count) {
  if (count >= LOOPY_SIZE_LIMIT)
    fail_limit(graph->context, NOWHERE, "a loopy game may have %u states and moves at most",
               LOOPY_SIZE_LIMIT);
}

static uint32_t vertex_of(struct graph *graph, struct state state) {
  uint32_t number = numbering_get(&graph->numbers, state);
  if (!number && graph->reduces && state.ruleset && state.ruleset->loopy && state.ruleset->reduce) {
    state = symmetry_image(graph->context, state, &graph->options);
    number = numbering_get(&graph->numbers, state);
  }
  if (number) return number - 1;
  size_t vertex = graph->states.count;
  check_size(graph, vertex);
  VECTOR_RESERVE(graph->context, graph->states, vertex + 1);
  VECTOR_RESERVE(graph->context, graph->places, vertex + 1);
  numbering_put(&graph->numbers, state, (uint32_t)vertex + 1);
  graph->states.items[graph->states.count++] = state;
  graph->places.items[graph->places.count++] = PLACE_UNSEEN;
  return (uint32_t)vertex;
}

static struct state state_at(const void *data, size_t depth) {
  const struct graph *graph = data;
  return graph->states.items[graph->stack.items[graph->frames.items[depth].place]];
}

static struct play play_of(const struct graph *graph) {
  return (struct play){state_at, graph, 0, graph->frames.count};
}

static void push_moves(struct graph *graph, struct state state) {
  struct options *options = &graph->options;
  options_truncate(options, 0);
  if (graph->solver->expand)
    graph->solver->expand(graph->data, state, options);
  else
    state_expand(graph->context, state, options);
  check_size(graph, graph->moves.items.count + options->ends.count);
  for (size_t i = 0; i < options->parts.count; i++)
    numbering_prefetch(&graph->numbers, options->parts.items[i]);
  for (size_t i = 0; i < options->ends.count; i++) {
    context_poll(graph->context);
    uint32_t target = vertex_of(graph, options_state(options, i));
    __builtin_prefetch(&graph->places.items[target]);
    VECTOR_PUSH(graph->context, graph->moves.items, target);
  }
  close_list(graph->context, &graph->moves);
}

static void enter(struct graph *graph, uint32_t vertex) {
  struct state state = graph->states.items[vertex];
  if (graph->solver->solve_leaf(graph->data, vertex, state)) {
    graph->places.items[vertex] = PLACE_SOLVED;
    graph->solved_count++;
    return;
  }
  if (graph->frames.count >= graph->depth_check.depth)
    depth_check_run(graph->context, &graph->depth_check, play_of(graph),
                    (struct coverage){graph->solved_count, false});
  uint32_t place = (uint32_t)graph->stack.count;
  struct graph_frame frame = {place, place, (uint32_t)graph->moves.items.count};
  VECTOR_PUSH(graph->context, graph->stack, vertex);
  VECTOR_PUSH(graph->context, graph->frames, frame);
  graph->places.items[vertex] = place;
  push_moves(graph, state);
}

/* Moves lead anywhere, so a pass over them fetches the cell of a later move's target early. */
static void prefetch_target(const uint32_t *cells, const struct adjacency *moves, size_t move) {
  enum { MOVES_AHEAD = 24 };
  if (move + MOVES_AHEAD < moves->items.count)
    __builtin_prefetch(&cells[moves->items.items[move + MOVES_AHEAD]]);
}

/* Parts the moves of the places from `base` on into successors and exits. */
static void divide_moves(struct graph *graph, uint32_t base) {
  struct context *context = graph->context;
  struct scc *scc = &graph->scc;
  clear_lists(context, &scc->successors);
  clear_lists(context, &scc->exits);
  for (uint32_t member = 0; member < scc->size; member++) {
    context_poll(context);
    struct neighbours moves = neighbours_of(&graph->moves, base + member);
    for (uint32_t i = 0; i < moves.count; i++) {
      prefetch_target(graph->places.items, &graph->moves,
                      (size_t)graph->moves.starts.items[base + member] + i);
      uint32_t place = graph->places.items[moves.items[i]];
      if (place == PLACE_SOLVED)
        VECTOR_PUSH(context, scc->exits.items, moves.items[i]);
      else
        VECTOR_PUSH(context, scc->successors.items, place - base);
    }
    close_list(context, &scc->successors);
    close_list(context, &scc->exits);
  }
}

/* A counting sort of the moves by their targets. */
static void find_predecessors(struct context *context, struct scc *scc) {
  size_t move_count = scc->successors.items.count;
  VECTOR_RESERVE(context, scc->predecessors.starts, (size_t)scc->size + 1);
  VECTOR_RESERVE(context, scc->predecessors.items, move_count);
  uint32_t *starts = scc->predecessors.starts.items;
  memset(starts, 0, ((size_t)scc->size + 1) * sizeof *starts);
  for (size_t i = 0; i < move_count; i++) {
    context_poll(context);
    starts[scc->successors.items.items[i]]++;
  }
  for (uint32_t member = 0; member < scc->size; member++) starts[member + 1] += starts[member];
  for (uint32_t member = 0; member < scc->size; member++) {
    context_poll(context);
    struct neighbours targets = neighbours_of(&scc->successors, member);
    for (uint32_t i = 0; i < targets.count; i++) {
      prefetch_target(starts, &scc->successors, (size_t)scc->successors.starts.items[member] + i);
      scc->predecessors.items.items[--starts[targets.items[i]]] = member;
    }
  }
}

static void finish_scc(struct graph *graph, uint32_t base) {
  struct scc *scc = &graph->scc;
  scc->size = (uint32_t)graph->stack.count - base;
  scc->vertices = graph->stack.items + base;
  divide_moves(graph, base);
  find_predecessors(graph->context, scc);
  graph->solver->solve_scc(graph->data, scc);
  for (uint32_t member = 0; member < scc->size; member++) {
    context_poll(graph->context);
    graph->places.items[scc->vertices[member]] = PLACE_SOLVED;
  }
  graph->solved_count += scc->size;
  graph->stack.count = base;
  graph->moves.starts.count = (size_t)base + 1;
  graph->moves.items.count = graph->moves.starts.items[base];
}

/* The frames below the top will look at their next moves soon. */
static void prefetch_return(const struct graph *graph) {
  enum { FRAMES_AHEAD = 8 };
  if (graph->frames.count < FRAMES_AHEAD) return;
  const struct graph_frame *frame = &graph->frames.items[graph->frames.count - FRAMES_AHEAD];
  uint32_t end = graph->moves.starts.items[frame->place + 1];
  if (frame->next_move < end)
    __builtin_prefetch(&graph->places.items[graph->moves.items.items[frame->next_move]]);
}

static void leave(struct graph *graph) {
  prefetch_return(graph);
  struct graph_frame *frame = &graph->frames.items[--graph->frames.count];
  if (frame->lowest == frame->place)
    finish_scc(graph, frame->place);
  else if (frame->lowest < frame[-1].lowest)
    frame[-1].lowest = frame->lowest;
}

static void step(struct graph *graph) {
  struct graph_frame *frame = &graph->frames.items[graph->frames.count - 1];
  uint32_t end = graph->moves.starts.items[frame->place + 1];
  while (frame->next_move < end) {
    uint32_t target = graph->moves.items.items[frame->next_move++];
    uint32_t place = graph->places.items[target];
    if (place == PLACE_UNSEEN) {
      enter(graph, target);
      return;
    }
    if (place < frame->lowest) frame->lowest = place;
  }
  leave(graph);
}

static void abandon(void *data) {
  struct graph *graph = data;
  note_long_play(graph->context, &graph->depth_check, play_of(graph));
  graph->frames.count = 0;
}

/* A failure leaves its stack to the next search, since millions of vertices are slow to unmark. */
static void unmark_abandoned(struct graph *graph) {
  for (; graph->stack.count; graph->stack.count--) {
    context_poll(graph->context);
    graph->places.items[graph->stack.items[graph->stack.count - 1]] = PLACE_UNSEEN;
  }
}

uint32_t graph_solve(struct graph *graph, struct state state) {
  unmark_abandoned(graph);
  options_truncate(&graph->options, 0); /* a failure may have left half an option */
  uint32_t vertex = vertex_of(graph, state);
  bool all_solved = graph->solved_count == graph->states.count; /* saves a wait for memory */
  if (all_solved || graph->places.items[vertex] == PLACE_SOLVED) return vertex;
  struct cleanup cleanup;
  cleanup_push(graph->context, &cleanup, abandon, graph);
  clear_lists(graph->context, &graph->moves);
  depth_check_start(&graph->depth_check, graph->solved_count);
  enter(graph, vertex);
  while (graph->frames.count) {
    context_poll(graph->context);
    step(graph);
  }
  cleanup_pop(graph->context);
  assert(!graph->stack.count && graph->places.items[vertex] == PLACE_SOLVED);
  return vertex;
}

static int compare_departures(const void *left, const void *right) {
  const struct departure *a = left;
  const struct departure *b = right;
  return THREE_WAY(a->number, b->number);
}

void sort_departures(struct context *context, struct departure *departures, size_t count) {
  sort_polling(context, departures, count, sizeof *departures, compare_departures);
}
