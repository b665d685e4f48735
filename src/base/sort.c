/* Short runs go to `qsort`, and are then merged. */
#include "base/sort.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SORTED_AT_ONCE = 1 << 15 };

struct sorter {
  struct context *context;
  size_t size;
  int (*compare)(const void *left, const void *right);
  char *spare; /* for half of the items */
};

static void free_spare(void *data) {
  const struct sorter *sorter = data;
  memory_free(sorter->context, sorter->spare);
}

static void merge_sort(const struct sorter *sorter, char *items, size_t count) {
  size_t size = sorter->size, half = count / 2 * size;
  context_poll(sorter->context);
  if (count <= SORTED_AT_ONCE) {
    qsort(items, count, size, sorter->compare);
    return;
  }
  merge_sort(sorter, items, count / 2);
  merge_sort(sorter, items + half, count - count / 2);
  const char *left = memcpy(sorter->spare, items, half), *right = items + half;
  for (char *at = items; left < sorter->spare + half; at += size) {
    context_poll(sorter->context);
    const char **least =
        right < items + count * size && sorter->compare(right, left) < 0 ? &right : &left;
    memcpy(at, *least, size);
    *least += size;
  }
}

void sort_polling(struct context *context, void *items, size_t count, size_t size,
                  int (*compare)(const void *left, const void *right)) {
  if (count < 2) return;
  struct sorter sorter = {context, size, compare, NULL};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, free_spare, &sorter);
  if (count > SORTED_AT_ONCE) sorter.spare = memory_allocate(context, count / 2, size);
  merge_sort(&sorter, items, count);
  cleanup_finish(context);
}
