/* Open addressing with linear probing. The home of a key is the top bits of its hash, so that
   growing reads and writes memory in order. */
#include "base/map.h"

#include "base/memory.h"

#include <assert.h>

enum { SMALLEST_BITS = 3, POLL_PERIOD = 1 << 16 };

struct rehash {
  struct context *context;
  struct map map;
};

static void abandon(void *data) {
  struct rehash *rehash = data;
  map_free(rehash->context, &rehash->map);
}

static void grow(struct context *context, struct map *map) {
  unsigned shift = map->capacity ? map->shift - 1 : 64 - SMALLEST_BITS;
  size_t capacity = (size_t)1 << (64 - shift);
  struct map_entry *entries = memory_allocate(context, capacity, sizeof *entries);
  struct rehash rehash = {context, {entries, map->count, capacity, shift}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, abandon, &rehash);
  for (size_t at = 0; at < map->capacity; at++) {
    if (at % POLL_PERIOD == POLL_PERIOD - 1) context_poll(context);
    if (map->entries[at].item) *map_probe(&rehash.map, map->entries[at].key) = map->entries[at];
  }
  cleanup_pop(context);
  memory_free(context, map->entries);
  *map = rehash.map;
}

void map_put(struct context *context, struct map *map, uint64_t key, uint64_t item) {
  assert(item); /* zero marks a free entry */
  if (!map->capacity) grow(context, map);
  struct map_entry *entry = map_probe(map, key);
  if (!entry->item) {
    if (map->count >= map->capacity / 4 * 3) {
      grow(context, map);
      entry = map_probe(map, key);
    }
    map->count++;
  }
  *entry = (struct map_entry){key, item};
}

void map_put_pointer(struct context *context, struct map *map, const void *key, const void *item) {
  map_put(context, map, (uintptr_t)key, (uintptr_t)item);
}

void map_free(struct context *context, struct map *map) {
  memory_free(context, map->entries);
  *map = (struct map){0};
}
