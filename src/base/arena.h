/* Memory that is freed all at once. An arena starts as `{.context = context}`. */
#ifndef GAMEC_BASE_ARENA_H
#define GAMEC_BASE_ARENA_H

#include "base/context.h"

struct arena {
  struct context *context;
  struct arena_block *blocks;
  char *next;
  size_t room, total;
};

/* Zeroed and aligned to 8 bytes. */
void *arena_allocate(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);

/* A copy with a final zero byte. */
char *arena_string(struct arena *arena, const char *bytes, size_t length);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether the pointer is into the arena. It takes time in proportion to the number of blocks. */
bool arena_holds(const struct arena *arena, const void *pointer);

/* Leaves the arena empty and usable. It takes a `struct arena *`, and so serves as a cleanup. */
void arena_free(void *arena);

#define ARENA_NEW(arena, type) ((type *)arena_allocate(arena, 1, sizeof(type)))

#endif
