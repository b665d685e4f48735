/* A hash table from keys to small cells, for tables far larger than the cache. A look-up nearly
   always reads one cache line, and takes no branch that depends on where the key is in it. Keys are
   compared whole, and are never removed. A cell of zero means that the key is absent.

   A map is empty when zeroed. Its owner chooses a width, and passes the same to every call; as it
   is a constant there, each inlined look-up is compiled for that width alone. */
#ifndef GAMEC_SOLVE_STORE_CELL_MAP_H
#define GAMEC_SOLVE_STORE_CELL_MAP_H

#include "base/map.h"

/* The width of a cell, given as how many share a cache line with their keys. */
enum cell_width { CELLS_OF_32_BITS = 5, CELLS_OF_16_BITS = 6 };

enum { CACHE_LINE = 64 };

/* A key is in the first bucket from its home on that was not full. Unused cells are zero. */
struct cell_bucket {
  union {
    struct {
      uint64_t keys[CELLS_OF_16_BITS];
      uint16_t cells[CELLS_OF_16_BITS];
      uint32_t used;
    };
    struct {
      uint64_t wide_keys[CELLS_OF_32_BITS]; /* read as `keys` */
      uint32_t wide_cells[CELLS_OF_32_BITS];
    };
  };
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

static inline uint32_t bucket_cell(const struct cell_bucket *bucket, enum cell_width width,
                                   unsigned slot) {
  return width == CELLS_OF_16_BITS ? bucket->cells[slot] : bucket->wide_cells[slot];
}

__attribute__((always_inline)) static inline uint32_t
cell_map_get_as(const struct cell_map *map, enum cell_width width, uint64_t key) {
  if (!map->capacity) return 0;
  for (size_t at = cell_map_home(map, key);; at = cell_map_next(map, at)) {
    const struct cell_bucket *bucket = &map->items[at];
    uint32_t cell = 0;
#pragma GCC unroll 6
    for (unsigned i = width; i-- > 0;) { /* backwards, as unused keys are zero */
      uint32_t candidate = bucket_cell(bucket, width, i);
      __asm__("" : "+r"(candidate), "+r"(cell)); /* keeps the choice below from becoming a branch */
      cell = bucket->keys[i] == key ? candidate : cell;
    }
    if (cell || bucket->used < (unsigned)width) return cell;
  }
}

static inline uint16_t cell_map_get(const struct cell_map *map, uint64_t key) {
  return (uint16_t)cell_map_get_as(map, CELLS_OF_16_BITS, key);
}

/* Unless this is inlined early, GCC finds that it has no effect and drops the call. */
__attribute__((always_inline)) static inline void cell_map_prefetch(const struct cell_map *map,
                                                                    uint64_t key) {
  if (map->capacity) __builtin_prefetch(&map->items[cell_map_home(map, key)]);
}

/* The key's cell, a `uint16_t` or a `uint32_t`; NULL if it has never had one. */
void *cell_map_find(const struct cell_map *map, enum cell_width width, uint64_t key);

/* A cell for a key that has none, which is zero. Other cells may move. */
void *cell_map_add(struct context *context, struct cell_map *map, enum cell_width width,
                   uint64_t key);

typedef bool cell_taker(void *data, uint64_t key, uint32_t cell);

/* Shows `take` each key whose cell is not zero, and counts those for which it is false. The order
   is fit for filling another map. `take` must not add to this one. */
size_t cell_map_offer(struct context *context, const struct cell_map *map, enum cell_width width,
                      cell_taker *take, void *data);

/* Offers each key whose cell is not zero to `take`, and forgets those for which it is true. That
   much is done even if this fails. */
void cell_map_sift(struct context *context, struct cell_map *map, enum cell_width width,
                   cell_taker *take, void *data);

void cell_map_free(struct context *context, struct cell_map *map);

#endif
