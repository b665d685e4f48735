#include "solve/store/state_map.h"

void state_map_put(struct state_map *map, struct state state, uint64_t word) {
  if (map->in_store) {
    table_put(map->context, store_table(map->context, state.ruleset, map->kind), state.key, word);
    return;
  }
  size_t index = state_map_index(state);
  while (map->tables.count <= index) VECTOR_PUSH(map->context, map->tables, (struct table){0});
  struct table *table = &map->tables.items[index];
  if (state.ruleset && !table->count) {
    table->fields = state.ruleset->values.fields;
    table->field_bits = state.ruleset->values.field_bits;
  }
  table_put(map->context, table, state.key, word);
}

void state_map_unmark(struct state_map *map, struct state state) {
  if (state_map_get(map, state) == ENTRY_IN_PROGRESS)
    table_forget(state_map_table(map, state), state.key);
}

void state_map_free(struct state_map *map) {
  for (size_t i = 0; i < map->tables.count; i++) table_free(map->context, &map->tables.items[i]);
  VECTOR_FREE(map->context, map->tables);
}
