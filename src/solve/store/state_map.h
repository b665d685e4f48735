/* A word for each state of any ruleset. It starts as `{.context = context}`.

   Beside the games' rulesets it takes nim heaps, and one ruleset numbered 0 that a solver has made
   for itself. */
#ifndef GAMEC_SOLVE_STORE_STATE_MAP_H
#define GAMEC_SOLVE_STORE_STATE_MAP_H

#include "solve/ruleset.h"

struct state_map {
  struct context *context;
  VECTOR(struct table) tables;
};

static inline size_t state_map_index(struct state state) {
  return state.ruleset ? (size_t)state.ruleset->number + 1 : 0;
}

/* Zero if the state is absent. */
static inline uint64_t state_map_get(const struct state_map *map, struct state state) {
  size_t index = state_map_index(state);
  return index < map->tables.count ? table_get(&map->tables.items[index], state.key) : 0;
}

/* `word` must not be zero. */
void state_map_put(struct state_map *map, struct state state, uint64_t word);

/* Never fails. */
void state_map_forget(struct state_map *map, struct state state);
void state_map_free(struct state_map *map);

#endif
