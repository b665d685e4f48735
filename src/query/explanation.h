/* The answer to `explain`, as data. Everything is in the arena that it was made with. */
#ifndef GAMEC_QUERY_EXPLANATION_H
#define GAMEC_QUERY_EXPLANATION_H

#include "family/method.h"
#include "query/census.h"
#include "query/solution.h"
#include "query/workspace.h"

/* How much is explained: games, different components, and options of one component. */
enum { EXPLAINED_GAMES = 12, EXPLAINED_COMPONENTS = 12, EXPLAINED_OPTIONS = 200 };

struct explained_game {
  const char *name;       /* with its fixed arguments: "bash(n, m = 3)" */
  struct verdict verdict; /* its method is never NULL */
};

/* In place of a nimber, for an option from which the other player can end the game. */
enum { BLUNDER = -1 };

struct explained_option {
  const struct shown_move *move;
  int64_t nimber; /* or BLUNDER */
};

struct explained_component {
  size_t index; /* in the position */
  const char *position;
  struct census census;
  bool has_options; /* they are few, and their mex gives the component's value */
  size_t option_count;
  struct explained_option *options;
  int64_t mex;
};

bool has_option_of(const struct explained_component *component, int64_t nimber);

struct explanation {
  value position;
  bool misere;
  const char *text;     /* of the position */
  const char *unsolved; /* why there is no solution; NULL if there is one */
  struct solution solution;
  size_t game_count, component_count;
  struct explained_game games[EXPLAINED_GAMES];
  struct explained_component components[EXPLAINED_COMPONENTS];
  bool more_games, more_components;
  uint32_t known_instances; /* before this position was looked at */
};

/* The three steps, in order. The second is the only one that may take long; if it is left out or
   fails, `unsolved` must be set. */
struct explanation *explanation_begin(struct engine *engine, struct arena *arena, value position,
                                      bool misere);
void explanation_solve(struct explanation *explanation, struct engine *engine, struct arena *arena);
void explanation_finish(struct explanation *explanation, struct engine *engine,
                        struct arena *arena);

/* Where the context has no timeout, a solution is awaited for this long. */
enum { EXPLAIN_SECONDS = 3 };

/* Takes those steps for each position of a `solve` query. */
void explanations_visit(struct workspace *workspace, const struct query *query,
                        void (*visit)(void *data, const struct explanation *explanation),
                        void *data);

#endif
