#include "base/prefaulter.h"

#include "base/platform.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum { PIECE_BYTES = 1 << 21 };

struct prefaulter {
  struct thread thread;
  char *mapping;
  size_t start, end;
  atomic_bool is_stopping;
};

/* From the end down, as the owner mostly works from the start up. */
static void *touch_pages(void *data) {
  struct prefaulter *prefaulter = data;
  for (size_t end = prefaulter->end;
       end > prefaulter->start && !atomic_load(&prefaulter->is_stopping);) {
    size_t start = (end - 1) / PIECE_BYTES * PIECE_BYTES;
    if (!pages_prefault(prefaulter->mapping + start, end - start)) break;
    end = start;
  }
  return NULL;
}

struct prefaulter *prefaulter_start(void *mapping, size_t start, size_t end) {
  struct prefaulter *prefaulter = end - start > PIECE_BYTES ? malloc(sizeof *prefaulter) : NULL;
  if (!prefaulter) return NULL;
  *prefaulter = (struct prefaulter){.mapping = mapping, .start = start, .end = end};
  if (thread_start(&prefaulter->thread, touch_pages, prefaulter) == 0) return prefaulter;
  free(prefaulter);
  return NULL;
}

void prefaulter_stop(struct prefaulter *prefaulter) {
  if (!prefaulter) return;
  atomic_store(&prefaulter->is_stopping, true);
  thread_join(prefaulter->thread);
  free(prefaulter);
}
