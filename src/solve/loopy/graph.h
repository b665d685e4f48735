/* Explores a game whose options have one part at most, and hands it to a solver one strongly
   connected component (SCC) at a time: a set of states that can all reach each other.

   An SCC is handed over once, after every SCC that it leads to. So asking about each state in turn
   costs no more than asking about all at once, and no result depends on the order of questions. */
#ifndef GAMEC_SOLVE_LOOPY_GRAPH_H
#define GAMEC_SOLVE_LOOPY_GRAPH_H

#include "solve/loopy/numbering.h"
#include "solve/runaway.h"
#include "solve/sum.h"

/* The most states in a graph, and the most moves that wait for their SCC to be complete. */
#define LOOPY_SIZE_LIMIT 4000000000U

/* The list of member m is `items` from `starts[m]` up to `starts[m + 1]`. */
struct adjacency {
  VECTOR(uint32_t) starts, items;
};

/* The graph numbers its states as vertices, and an SCC numbers its own as members. */
struct scc {
  uint32_t size;
  const uint32_t *vertices;                  /* of the members */
  struct adjacency successors, predecessors; /* members */
  struct adjacency exits;                    /* vertices of earlier SCCs */
};

struct graph_solver {
  /* Or NULL, for the state's own rules. */
  void (*expand)(void *data, struct state state, struct options *options);
  /* Called first for each vertex. True if it has solved the state, which is then not expanded. */
  bool (*solve_leaf)(void *data, uint32_t vertex, struct state state);
  void (*solve_scc)(void *data, const struct scc *scc);
};

struct graph {
  struct context *context;
  const struct graph_solver *solver;
  void *data;
  bool reduces;             /* a loopy state shares the vertex of its image under `reduce` */
  struct numbering numbers; /* each state's vertex, plus one */
  VECTOR(struct state) states;
  size_t solved_count;
  VECTOR(uint32_t) places; /* of each vertex on the stack */
  VECTOR(uint32_t) stack;  /* the vertices that have been entered and are in no SCC yet */
  struct adjacency moves;  /* of each place on the stack: vertices */
  VECTOR(struct graph_frame) frames;
  struct depth_check depth_check;
  struct options options;
  struct scc scc;
};

void graph_init(struct graph *graph, struct context *context, const struct graph_solver *solver,
                void *data);
void graph_free(struct graph *graph);

/* Has the state solved, with all that it can reach, and gives its vertex. */
uint32_t graph_solve(struct graph *graph, struct state state);

/* Of a member in an adjacency. */
struct neighbours {
  const uint32_t *items;
  uint32_t count;
};

static inline struct neighbours neighbours_of(const struct adjacency *adjacency, uint32_t member) {
  uint32_t start = adjacency->starts.items[member];
  uint32_t count = adjacency->starts.items[member + 1] - start;
  return (struct neighbours){count ? adjacency->items.items + start : NULL, count};
}

/* A move out of an SCC, to a vertex for which the solver has some number. */
struct departure {
  int64_t number;
  uint32_t member;
};

/* By number. */
void sort_departures(struct context *context, struct departure *departures, size_t count);

#endif
