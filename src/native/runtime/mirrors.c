#include "native/runtime/mirrors.h"

#include "base/memory.h"
#include "base/order.h"

#include <assert.h>

enum { TILE = 32 }; /* cells in a cache line */

/* Along a field, the box is a stack of matrices, and the mirror is the stack of their transposes.
 */
struct stacking {
  size_t matrices, rows, columns;
};

static struct stacking stacking_along(const struct table *table, unsigned field) {
  struct stacking stacking = {1, table->extents[field], 1};
  for (unsigned i = 0; i < field; i++) stacking.matrices *= table->extents[i];
  for (unsigned i = field + 1; i < table->fields; i++) stacking.columns *= table->extents[i];
  return stacking;
}

static void transpose(struct context *context, const uint16_t *from, uint16_t *to,
                      struct stacking stacking) {
  size_t rows = stacking.rows;
  size_t columns = stacking.columns;
  for (size_t i = 0; i < stacking.matrices; i++, from += rows * columns, to += rows * columns)
    for (size_t top = 0; top < rows; top += TILE) {
      size_t bottom = lesser(top + TILE, rows);
      context_poll(context);
      for (size_t column = 0; column < columns; column++)
        for (size_t row = top; row < bottom; row++)
          to[column * rows + row] = from[row * columns + column];
    }
}

static void copy_cell(const struct table *table, const uint16_t *cell) {
  size_t place = (size_t)(cell - table->cells);
  for (unsigned field = 0; field + 1 < table->fields; field++) {
    uint16_t *array = mirrors_of(table)->arrays[field];
    struct stacking stacking = stacking_along(table, field);
    size_t within = place % (stacking.rows * stacking.columns);
    size_t transposed = within % stacking.columns * stacking.rows + within / stacking.columns;
    if (array) array[place - within + transposed] = *cell;
  }
}

struct draft {
  struct context *context;
  struct mirrors *mirrors;
};

static void free_draft(void *data) {
  const struct draft *draft = data;
  memory_free(draft->context, draft->mirrors);
}

bool mirrors_make(struct context *context, struct table *table, unsigned fields) {
  assert(!table->observer && table->fields <= MOST_MIRRORED_FIELDS);
  assert(fields && !(fields >> (table->fields - 1)));
  size_t volume = table->extents[0] * stacking_along(table, 0).columns;
  size_t bytes =
      sizeof(struct mirrors) + volume * (size_t)__builtin_popcount(fields) * sizeof *table->cells;
  if (!table->cells || bytes > memory_available(context) / 2) return false;
  struct mirrors *mirrors = memory_allocate(context, 1, bytes);
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, free_draft, &(struct draft){context, mirrors});
  uint16_t *array = mirrors->cells;
  for (unsigned field = 0; fields >> field; field++) {
    if (!(fields >> field & 1)) continue;
    transpose(context, table->cells, array, stacking_along(table, field));
    mirrors->arrays[field] = array;
    array += volume;
  }
  cleanup_pop(context);
  mirrors->observer.on_change = copy_cell;
  table->observer = &mirrors->observer;
  return true;
}
