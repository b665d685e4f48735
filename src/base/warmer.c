#include "base/warmer.h"

#include "base/platform.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum { PIECE_BYTES = 1 << 21 };

struct warmer {
  struct thread thread;
  char *mapping;
  size_t start, end;
  atomic_bool is_stopping;
};

/* From the end down, as the owner mostly works from the start up. */
static void *warm(void *data) {
  struct warmer *warmer = data;
  for (size_t end = warmer->end; end > warmer->start && !atomic_load(&warmer->is_stopping);) {
    size_t start = (end - 1) / PIECE_BYTES * PIECE_BYTES;
    if (!pages_prefault(warmer->mapping + start, end - start)) break;
    end = start;
  }
  return NULL;
}

struct warmer *warmer_start(void *mapping, size_t start, size_t end) {
  struct warmer *warmer = end - start > PIECE_BYTES ? malloc(sizeof *warmer) : NULL;
  if (!warmer) return NULL;
  *warmer = (struct warmer){.mapping = mapping, .start = start, .end = end};
  if (thread_start(&warmer->thread, warm, warmer) == 0) return warmer;
  free(warmer);
  return NULL;
}

void warmer_stop(struct warmer *warmer) {
  if (!warmer) return;
  atomic_store(&warmer->is_stopping, true);
  thread_join(warmer->thread);
  free(warmer);
}
