#include "query/graph.h"

#include "eval/instance.h"
#include "query/bindings.h"
#include "value/position.h"

#include <stdlib.h>
#include <string.h>

struct exploration {
  struct game_graph *graph;
  struct engine *engine;
  size_t from;
  size_t move_count;
  size_t *last_source; /* for each node, one more than the last node that had an edge to it */
};

static _Noreturn void refuse(const struct game_graph *graph, int limit, const char *things) {
  struct context *context = graph->arena.context;
  diagnostic_note(diagnose(context, STATUS_LIMIT, NOWHERE,
                           "the graph is too large to draw: its size limit is %d %s", limit,
                           things),
                  "start from a smaller position");
  context_raise(context);
}

static int compare_states(const void *left, const void *right) {
  return memcmp(left, right, sizeof(struct state));
}

static size_t number_of(struct game_graph *graph, struct engine *engine, value position) {
  const struct list *components = as_list(position);
  size_t count = (size_t)components->length;
  struct state *states = runtime_scratch(engine_runtime(engine), count, sizeof *states);
  for (size_t i = 0; i < count; i++)
    states[i] = machine_state(engine_machine(engine), as_component(components->items[i]));
  qsort(states, count, sizeof *states, compare_states);
  return interner_add(graph->arena.context, &graph->numbers, states, count * sizeof *states);
}

static size_t find_node(struct game_graph *graph, struct engine *engine, value position) {
  size_t number = number_of(graph, engine, position);
  if (number < graph->nodes.count) return number;
  if (number == GRAPH_NODE_LIMIT) refuse(graph, GRAPH_NODE_LIMIT, "positions");
  struct graph_node node = {
      .position = value_copy_to(engine_runtime(engine), &graph->arena, &type_position, position),
      .text = spell_value(&graph->arena, &type_position, position)};
  VECTOR_PUSH(graph->arena.context, graph->nodes, node);
  return number;
}

static bool add_move(void *data, size_t component, const struct move *move) {
  struct exploration *exploration = data;
  struct game_graph *graph = exploration->graph;
  struct engine *engine = exploration->engine;
  if (exploration->move_count++ == GRAPH_MOVE_LIMIT) refuse(graph, GRAPH_MOVE_LIMIT, "moves");
  value before = graph->nodes.items[exploration->from].position;
  value after = position_replace(engine_runtime(engine), before, component, move->target);
  struct graph_edge edge = {exploration->from, find_node(graph, engine, after), NULL};
  if (exploration->last_source[edge.to] == edge.from + 1) return true;
  exploration->last_source[edge.to] = edge.from + 1;
  value label;
  if (move_label(engine_machine(engine), move, &label))
    edge.label = spell_value(&graph->arena, &type_string, label);
  VECTOR_PUSH(graph->arena.context, graph->edges, edge);
  return true;
}

/* Nothing is solved until the graph is known to be small enough. */
static void explore_graph(struct game_graph *graph, struct engine *engine, value position,
                          bool misere) {
  graph->arena.context = engine_runtime(engine)->context;
  struct exploration exploration = {
      graph, engine,
      .last_source = arena_allocate(&graph->arena, GRAPH_NODE_LIMIT, sizeof(size_t))};
  find_node(graph, engine, position);
  for (; exploration.from < graph->nodes.count; exploration.from++)
    engine_visit_moves(engine, graph->nodes.items[exploration.from].position, add_move,
                       &exploration);
  for (size_t at = 0; at < graph->nodes.count; at++) {
    struct graph_node *node = &graph->nodes.items[at];
    node->has_nimber = !misere && engine_find_nimber(engine, node->position, &node->nimber);
    node->outcome = engine_outcome(engine, node->position, misere);
  }
}

static void free_graph(void *graph) {
  struct game_graph *owner = graph;
  struct context *context = owner->arena.context;
  VECTOR_FREE(context, owner->nodes);
  VECTOR_FREE(context, owner->edges);
  interner_free(context, &owner->numbers);
  arena_free(&owner->arena);
}

struct job {
  struct engine *engine;
  bool misere;
  void (*visit)(void *data, const struct game_graph *graph);
  void *data;
};

static bool explore_binding(void *data, struct binding binding) {
  const struct job *job = data;
  struct context *context = engine_runtime(job->engine)->context;
  struct game_graph graph = {0};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, free_graph, &graph);
  explore_graph(&graph, job->engine, binding.values[0], job->misere);
  job->visit(job->data, &graph);
  cleanup_finish(context);
  return true;
}

void graphs_visit(struct engine *engine, const struct query *query,
                  void (*visit)(void *data, const struct game_graph *graph), void *data) {
  bindings_visit(engine, query, explore_binding, &(struct job){engine, query->misere, visit, data});
}
