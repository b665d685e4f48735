/* A hash table from keys to 16-bit cells, for tables far larger than the cache. A look-up nearly
   always reads one cache line, and takes no branch that depends on where the key is in it. Keys are
   compared whole, and are never removed. It is empty when zeroed. */
#ifndef GAMEC_SOLVE_STORE_CELL_MAP_H
#define GAMEC_SOLVE_STORE_CELL_MAP_H

#include "base/map.h"

enum { CELLS_PER_BUCKET = 6, CACHE_LINE = 64 };

/* A key is in the first bucket from its home on that was not full. Unused cells are zero. */
struct cell_bucket {
  uint64_t keys[CELLS_PER_BUCKET];
  uint16_t cells[CELLS_PER_BUCKET];
  uint32_t used;
};

struct cell_map {
  struct cell_bucket *items; /* aligned, within `block` */
  void *block;
  size_t capacity; /* in buckets, and below 2 ** 32 */
  size_t count;    /* of keys */
};

static inline size_t cell_map_home(const struct cell_map *map, uint64_t key) {
  return (size_t)((hash_word(key) >> 32) * map->capacity >> 32);
}

static inline size_t cell_map_next(const struct cell_map *map, size_t at) {
  return at + 1 < map->capacity ? at + 1 : 0;
}

/* Zero if the key is absent. */
static inline uint16_t cell_map_get(const struct cell_map *map, uint64_t key) {
  if (!map->capacity) return 0;
  for (size_t at = cell_map_home(map, key);; at = cell_map_next(map, at)) {
    const struct cell_bucket *bucket = &map->items[at];
    unsigned cell = 0;
#pragma GCC unroll 6
    for (unsigned i = CELLS_PER_BUCKET; i-- > 0;) { /* backwards, as unused keys are zero */
      unsigned candidate = bucket->cells[i];
      __asm__("" : "+r"(candidate), "+r"(cell)); /* keeps the choice below from becoming a branch */
      cell = bucket->keys[i] == key ? candidate : cell;
    }
    if (cell || bucket->used < CELLS_PER_BUCKET) return (uint16_t)cell;
  }
}

/* Unless this is inlined early, GCC finds that it has no effect and drops the call. */
__attribute__((always_inline)) static inline void cell_map_prefetch(const struct cell_map *map,
                                                                    uint64_t key) {
  if (map->capacity) __builtin_prefetch(&map->items[cell_map_home(map, key)]);
}

/* The key's cell, or NULL. */
uint16_t *cell_map_find(const struct cell_map *map, uint64_t key);

/* The cell of a key that was absent, which is zero. Other cells may move. */
uint16_t *cell_map_add(struct context *context, struct cell_map *map, uint64_t key);

/* Shows `take` each key whose cell is not zero, and counts those for which it is false. */
size_t cell_map_offer(struct context *context, const struct cell_map *map,
                      bool (*take)(void *data, uint64_t key, uint16_t cell), void *data);

/* Offers each key whose cell is not zero to `take`, and forgets those for which it is true. That
   much is done even if this fails. */
void cell_map_sift(struct context *context, struct cell_map *map,
                   bool (*take)(void *data, uint64_t key, uint16_t cell), void *data);

void cell_map_free(struct context *context, struct cell_map *map);

#endif
