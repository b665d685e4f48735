/* A key's home grows with its hash, so moving to a larger table reads and writes memory in order.
 */
#include "solve/store/cell_map.h"

#include "base/memory.h"

#include <assert.h>

_Static_assert(sizeof(struct cell_bucket) == CACHE_LINE, "a bucket is one cache line");

enum { POLL_PERIOD = 1 << 14, BUCKETS_IN_A_RUN = 8 };

static const double GOLDEN_SECTION = 0.6180339887498949;

/* With more keys than this, too many are pushed out of their home. */
static size_t most_keys(size_t capacity, enum cell_width width) {
  return width == CELLS_OF_16_BITS ? capacity * 4 : capacity * 15 / 4;
}

/* Wide buckets fill sooner, and so grow by more. */
static size_t next_capacity(size_t capacity, enum cell_width width) {
  if (width == CELLS_OF_16_BITS) return capacity + capacity * 3 / 4 + 2;
  return capacity ? 2 * capacity : 4;
}

static inline void *cell_at(struct cell_bucket *bucket, enum cell_width width, unsigned slot) {
  return width == CELLS_OF_16_BITS ? (void *)&bucket->cells[slot] : &bucket->wide_cells[slot];
}

static inline void set_cell(void *cell, enum cell_width width, uint32_t contents) {
  if (width == CELLS_OF_16_BITS)
    *(uint16_t *)cell = (uint16_t)contents;
  else
    *(uint32_t *)cell = contents;
}

/* The sixth key of a wide bucket is made of cells; if it matches, it is past those in use. */
void *cell_map_find(const struct cell_map *map, enum cell_width width, uint64_t key) {
  if (!map->capacity) return NULL;
  for (size_t at = cell_map_home(map, key);; at = cell_map_next(map, at)) {
    struct cell_bucket *bucket = &map->items[at];
    unsigned matches = 0;
#pragma GCC unroll 6
    for (unsigned i = 0; i < CELLS_OF_16_BITS; i++)
      matches |= (unsigned)(bucket->keys[i] == key) << i;
    unsigned first = (unsigned)__builtin_ctz(matches | 1U << CELLS_OF_16_BITS);
    if (first < bucket->used) return cell_at(bucket, width, first);
    if (bucket->used < (unsigned)width) return NULL;
  }
}

static inline void *place(struct cell_map *map, enum cell_width width, uint64_t key) {
  assert(map->count < map->capacity * width);
  size_t at = cell_map_home(map, key);
  while (map->items[at].used == (unsigned)width) at = cell_map_next(map, at);
  struct cell_bucket *bucket = &map->items[at];
  map->count++;
  bucket->keys[bucket->used] = key;
  return cell_at(bucket, width, bucket->used++);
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
static void resize(struct context *context, struct cell_map *map, enum cell_width width,
                   size_t capacity) {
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
    for (unsigned i = 0; i < bucket->used; i++) {
      uint32_t cell = bucket_cell(bucket, width, i);
      if (cell) set_cell(place(&move.to, width, bucket->keys[i]), width, cell);
    }
  }
  cleanup_pop(context);
  cell_map_free(context, map);
  *map = move.to;
}

void *cell_map_add(struct context *context, struct cell_map *map, enum cell_width width,
                   uint64_t key) {
  if (map->count >= most_keys(map->capacity, width))
    resize(context, map, width, next_capacity(map->capacity, width));
  return place(map, width, key);
}

/* Keys that came in the order of their hashes would crowd one end of a growing map, so short runs
   of buckets are taken by a stride. An odd stride meets each of a power of two of them once. */
size_t cell_map_offer(struct context *context, const struct cell_map *map, enum cell_width width,
                      cell_taker *take, void *data) {
  size_t span = BUCKETS_IN_A_RUN;
  while (span < map->capacity) span *= 2;
  size_t runs = span / BUCKETS_IN_A_RUN;
  size_t stride = (size_t)((double)runs * GOLDEN_SECTION) | 1;
  size_t left = 0;
  for (size_t turn = 0; turn < runs; turn++) {
    size_t first = turn * stride % runs * BUCKETS_IN_A_RUN;
    context_poll(context);
    for (size_t at = first; at < first + BUCKETS_IN_A_RUN && at < map->capacity; at++) {
      const struct cell_bucket *bucket = &map->items[at];
      for (unsigned i = 0; i < bucket->used; i++) {
        uint32_t cell = bucket_cell(bucket, width, i);
        left += cell && !take(data, bucket->keys[i], cell);
      }
    }
  }
  return left;
}

void cell_map_sift(struct context *context, struct cell_map *map, enum cell_width width,
                   cell_taker *take, void *data) {
  size_t left = 0;
  for (size_t at = 0; at < map->capacity; at++) {
    struct cell_bucket *bucket = &map->items[at];
    for (unsigned i = 0; i < bucket->used; i++) {
      uint32_t cell = bucket_cell(bucket, width, i);
      if (cell && take(data, bucket->keys[i], cell))
        set_cell(cell_at(bucket, width, i), width, 0);
      else
        left += cell != 0;
    }
  }
  if (!left)
    cell_map_free(context, map);
  else if (left < map->count / 2)
    resize(context, map, width, left / 3 + 1);
}

void cell_map_free(struct context *context, struct cell_map *map) {
  memory_free(context, map->block);
  *map = (struct cell_map){0};
}
