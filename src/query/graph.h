/* Every position that play can reach, and the moves between them. */
#ifndef GAMEC_QUERY_GRAPH_H
#define GAMEC_QUERY_GRAPH_H

#include "base/arena.h"
#include "base/interner.h"
#include "engine/engine.h"

/* Graphviz takes minutes over more, and nobody could read the result. */
enum { GRAPH_NODE_LIMIT = 2000, GRAPH_MOVE_LIMIT = 50000 };

struct graph_node {
  value position;
  const char *text;
  enum outcome outcome;
  bool has_nimber;
  int64_t nimber;
};

/* Of several moves between two positions, the first stands for all. */
struct graph_edge {
  size_t from, to;
  const char *label; /* or NULL */
};

/* Node 0 is the start. Positions that are equal as multisets are one node. */
struct game_graph {
  struct arena arena;
  VECTOR(struct graph_node) nodes;
  VECTOR(struct graph_edge) edges;
  struct interner numbers; /* of the nodes, by their sorted states */
};

/* Explores the graph of each position of a `solve` query. */
void graphs_visit(struct engine *engine, const struct query *query,
                  void (*visit)(void *data, const struct game_graph *graph), void *data);

static inline bool graph_edge_wins(const struct game_graph *graph, struct graph_edge edge) {
  return graph->nodes.items[edge.to].outcome == OUTCOME_P;
}

#endif
