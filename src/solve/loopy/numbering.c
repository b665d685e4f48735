#include "solve/loopy/numbering.h"

#include <string.h>

/* An array may have this many cells for each state of its ruleset. */
enum { CELLS_PER_STATE = 16 };

struct number_array {
  VECTOR(uint32_t) cells;
  uint64_t state_count;
  VECTOR(uint32_t) strays; /* the hashed keys that the array may yet reach */
  uint32_t largest_stray;
};

static const struct number_array *array_holding(const struct numbering *numbering,
                                                struct state state) {
  size_t index = state_map_index(state);
  if (index >= numbering->arrays.count) return NULL;
  const struct number_array *array = &numbering->arrays.items[index];
  return state.key < array->cells.count ? array : NULL;
}

uint32_t numbering_get(const struct numbering *numbering, struct state state) {
  const struct number_array *array = array_holding(numbering, state);
  if (array && (array->cells.items[state.key] || !array->strays.count))
    return array->cells.items[state.key];
  return (uint32_t)state_map_get(&numbering->hashed, state);
}

void numbering_prefetch(const struct numbering *numbering, struct state state) {
  const struct number_array *array = array_holding(numbering, state);
  if (array) __builtin_prefetch(&array->cells.items[state.key]);
}

/* Until this is done, each new state has to be sought in the hash map as well. */
static void gather_strays(struct numbering *numbering, struct number_array *array,
                          struct ruleset *ruleset) {
  while (array->strays.count) {
    context_poll(numbering->hashed.context);
    struct state stray = {ruleset, array->strays.items[--array->strays.count]};
    array->cells.items[stray.key] = (uint32_t)state_map_get(&numbering->hashed, stray);
  }
}

static void extend(struct context *context, struct number_array *array, size_t count) {
  VECTOR_RESERVE(context, array->cells, count);
  memset(array->cells.items + array->cells.count, 0,
         (count - array->cells.count) * sizeof *array->cells.items);
  array->cells.count = count;
}

void numbering_put(struct numbering *numbering, struct state state, uint32_t number) {
  struct context *context = numbering->hashed.context;
  size_t index = state_map_index(state);
  while (numbering->arrays.count <= index)
    VECTOR_PUSH(context, numbering->arrays, (struct number_array){0});
  struct number_array *array = &numbering->arrays.items[index];
  bool is_small = state.key < UINT32_MAX;
  if (is_small && state.key >= array->cells.count &&
      state.key / CELLS_PER_STATE <= array->state_count) {
    extend(context, array, state.key + 1);
    if (state.key >= array->largest_stray) gather_strays(numbering, array, state.ruleset);
  }
  if (state.key < array->cells.count) {
    array->cells.items[state.key] = number;
  } else {
    if (is_small) VECTOR_PUSH(context, array->strays, (uint32_t)state.key);
    if (is_small && state.key > array->largest_stray) array->largest_stray = (uint32_t)state.key;
    state_map_put(&numbering->hashed, state, number);
  }
  array->state_count++;
}

void numbering_free(struct numbering *numbering) {
  struct context *context = numbering->hashed.context;
  for (size_t i = 0; i < numbering->arrays.count; i++) {
    VECTOR_FREE(context, numbering->arrays.items[i].cells);
    VECTOR_FREE(context, numbering->arrays.items[i].strays);
  }
  VECTOR_FREE(context, numbering->arrays);
  state_map_free(&numbering->hashed);
}
