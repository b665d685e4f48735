/* A word for each state of any ruleset. It starts as `{.context = context}`.

   Beside the games' rulesets it takes nim heaps, and one ruleset numbered 0 that a solver has made
   for itself. */
#ifndef GAMEC_SOLVE_STORE_STATE_MAP_H
#define GAMEC_SOLVE_STORE_STATE_MAP_H

#include "solve/store/store.h"

struct state_map {
  struct context *context;
  VECTOR(struct table) tables;
  bool in_store; /* its entries are instead the store's of `kind`, and it takes no nim heap */
  enum fact_kind kind;
};

static inline size_t state_map_index(struct state state) {
  return state.ruleset ? (size_t)state.ruleset->number + 1 : 0;
}

static inline struct table *state_map_table(const struct state_map *map, struct state state) {
  if (map->in_store) return state.ruleset ? store_find_table(state.ruleset, map->kind) : NULL;
  size_t index = state_map_index(state);
  return index < map->tables.count ? &map->tables.items[index] : NULL;
}

/* Zero if the state is absent. */
static inline uint64_t state_map_get(const struct state_map *map, struct state state) {
  const struct table *table = state_map_table(map, state);
  return table ? table_get(table, state.key) : 0;
}

/* `word` must not be zero. */
void state_map_put(struct state_map *map, struct state state, uint64_t word);

/* Forgets the state if it is ENTRY_IN_PROGRESS. Never fails. */
void state_map_unmark(struct state_map *map, struct state state);
void state_map_free(struct state_map *map);

#endif
