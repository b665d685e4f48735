/* The answer to `solve`, as data. */
#ifndef GAMEC_QUERY_SOLUTION_H
#define GAMEC_QUERY_SOLUTION_H

#include "base/arena.h"
#include "engine/engine.h"

struct infinite_value {
  const char *text;
  const int64_t *exits; /* the finite values of the position's options, ascending */
  size_t exit_count;
  enum ending ending;
};

/* What is known of a whole position or of one component. */
struct valuation {
  const char *position;
  bool has_nimber; /* never under misère play */
  int64_t nimber;
  const struct infinite_value *infinite; /* under normal play, where there is no nimber */
  const char *genus; /* of a component under misère play, if it is not loopy or too costly */
  bool loopy;
  bool tame; /* with `genus` */
};

/* A move in component number `component`, which `to` replaces. */
struct shown_move {
  size_t component;
  const char *label; /* or NULL */
  const char *to;
  struct shown_move *next;
};

struct shown_move *show_move(struct engine *engine, struct arena *arena, size_t component,
                             const struct move *move);

/* Everything that it points to is in the arena that it was made with. */
struct solution {
  bool misere;
  enum outcome outcome;
  struct valuation whole;
  size_t component_count;
  struct valuation *components;
  struct shown_move *winning_moves;
  bool more_moves;
};

/* Leaves out the winning moves, which may take longer than the rest. */
struct solution solution_find(struct engine *engine, struct arena *arena, value position,
                              bool misere);

/* Adds the first `most` winning moves. */
void solution_find_moves(struct solution *solution, struct engine *engine, struct arena *arena,
                         value position, size_t most);

struct solution_visitor {
  void *data;
  bool (*visit)(void *data, const struct solution *solution); /* false ends the visit */
  /* Or NULL. It comes first, before the winning moves are sought. */
  void (*preview)(void *data, const struct solution *solution);
};

/* Solves each position of a `solve` query, and lists at most `most_moves` winning moves. */
void solutions_visit(struct engine *engine, const struct query *query, size_t most_moves,
                     struct solution_visitor visitor);

#endif
