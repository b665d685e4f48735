/* A key's home grows with its hash, so moving to a larger table reads and writes memory in order.
 */
#include "solve/store/cell_map.h"

#include "base/memory.h"

_Static_assert(sizeof(struct cell_bucket) == CACHE_LINE, "a bucket is one cache line");

/* On average. With more, too many keys are pushed out of their home. */
enum { MOST_KEYS_PER_BUCKET = 4, POLL_PERIOD = 1 << 14 };

uint16_t *cell_map_find(const struct cell_map *map, uint64_t key) {
  if (!map->capacity) return NULL;
  for (size_t at = cell_map_home(map, key);; at = cell_map_next(map, at)) {
    struct cell_bucket *bucket = &map->items[at];
    unsigned matches = 0;
#pragma GCC unroll 6
    for (unsigned i = 0; i < CELLS_PER_BUCKET; i++)
      matches |= (unsigned)(bucket->keys[i] == key) << i;
    unsigned first = (unsigned)__builtin_ctz(matches | 1U << CELLS_PER_BUCKET);
    if (first < bucket->used) return &bucket->cells[first];
    if (bucket->used < CELLS_PER_BUCKET) return NULL;
  }
}

static uint16_t *place(struct cell_map *map, uint64_t key) {
  size_t at = cell_map_home(map, key);
  while (map->items[at].used == CELLS_PER_BUCKET) at = cell_map_next(map, at);
  struct cell_bucket *bucket = &map->items[at];
  map->count++;
  bucket->keys[bucket->used] = key;
  return &bucket->cells[bucket->used++];
}

struct move {
  struct context *context;
  struct cell_map to;
};

static void abandon(void *data) {
  struct move *move = data;
  cell_map_free(move->context, &move->to);
}

/* Leaves out the keys whose cells are zero. */
static void resize(struct context *context, struct cell_map *map, size_t capacity) {
  if (capacity > UINT32_MAX)
    fail_limit(context, NOWHERE, "the size limit of one game's table was reached, at %zu states",
               map->count);
  char *block = memory_allocate(context, capacity + 1, sizeof(struct cell_bucket));
  memory_will_fill(context, block, 0);
  void *aligned = block + -(uintptr_t)block % CACHE_LINE;
  struct move move = {context, {aligned, block, capacity, 0}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, abandon, &move);
  for (size_t at = 0; at < map->capacity; at++) {
    const struct cell_bucket *bucket = &map->items[at];
    if (at % POLL_PERIOD == POLL_PERIOD - 1) context_poll(context);
    for (unsigned i = 0; i < bucket->used; i++)
      if (bucket->cells[i]) *place(&move.to, bucket->keys[i]) = bucket->cells[i];
  }
  cleanup_pop(context);
  cell_map_free(context, map);
  *map = move.to;
}

uint16_t *cell_map_add(struct context *context, struct cell_map *map, uint64_t key) {
  if (map->count >= map->capacity * MOST_KEYS_PER_BUCKET)
    resize(context, map, map->capacity + map->capacity * 3 / 4 + 2);
  return place(map, key);
}

size_t cell_map_offer(struct context *context, const struct cell_map *map,
                      bool (*take)(void *data, uint64_t key, uint16_t cell), void *data) {
  size_t left = 0;
  for (size_t at = 0; at < map->capacity; at++) {
    const struct cell_bucket *bucket = &map->items[at];
    context_poll(context);
    for (unsigned i = 0; i < bucket->used; i++)
      left += bucket->cells[i] && !take(data, bucket->keys[i], bucket->cells[i]);
  }
  return left;
}

void cell_map_sift(struct context *context, struct cell_map *map,
                   bool (*take)(void *data, uint64_t key, uint16_t cell), void *data) {
  size_t left = 0;
  for (size_t at = 0; at < map->capacity; at++) {
    struct cell_bucket *bucket = &map->items[at];
    for (unsigned i = 0; i < bucket->used; i++) {
      if (bucket->cells[i] && take(data, bucket->keys[i], bucket->cells[i])) bucket->cells[i] = 0;
      left += bucket->cells[i] != 0;
    }
  }
  if (!left)
    cell_map_free(context, map);
  else if (left < map->count / 2)
    resize(context, map, left / (MOST_KEYS_PER_BUCKET - 1) + 1);
}

void cell_map_free(struct context *context, struct cell_map *map) {
  memory_free(context, map->block);
  *map = (struct cell_map){0};
}
