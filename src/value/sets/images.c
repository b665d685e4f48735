/* The images of a grid, a cell at a time. */
#include "value/sets/images.h"

#include "value/compare.h"
#include "value/sets/bitboard.h"

#include <string.h>

/* The distance of each cell's coordinate `axis` from the least, or from the greatest, goes to
   coordinate `to` of its image. */
static void measure_axis(struct runtime *runtime, const struct list *cells, size_t axis, bool flips,
                         const struct list *images, size_t to) {
  value edge = as_list(cells->items[0])->items[axis];
  for (int64_t i = 1; i < cells->length; i++) {
    value place = as_list(cells->items[i])->items[axis];
    if (flips ? place > edge : place < edge) edge = place;
  }
  for (int64_t i = 0; i < cells->length; i++) {
    context_poll(runtime->context);
    value place = as_list(cells->items[i])->items[axis];
    value *distance = (value *)&as_list(images->items[i])->items[to];
    if (checked_subtract(flips ? edge : place, flips ? place : edge, distance))
      FAIL(runtime, "integer overflow: this grid is too wide for " INTEGER);
  }
}

value grid_image(struct runtime *runtime, value grid, unsigned symmetry) {
  if (grid == SET_EMPTY) return grid;
  const struct list *cells = set_elements(runtime, grid);
  struct list *images = list_new(runtime, cells->length);
  for (int64_t i = 0; i < cells->length; i++) images->items[i] = pair_of(runtime, 0, 0);
  bool transposes = symmetry & TRANSPOSES;
  measure_axis(runtime, cells, 0, symmetry & FLIPS_ROWS, images, transposes);
  measure_axis(runtime, cells, 1, symmetry & FLIPS_COLUMNS, images, !transposes);
  return set_of(runtime, &type_cell, images->items, images->length);
}

/* A listed grid that is not too sparse is turned with no sorting by comparison. Its aligned cells
   become spots, each a row above a column in one word, which ascend as the cells do. */
enum { SPOT_BITS = 32, SPAN_FOR_A_CELL = 8 };

struct spots {
  value *items;
  int64_t count, last_row, last_column;
};

static value spot(int64_t row, int64_t column) { return row << SPOT_BITS | column; }
static int64_t spot_row(value spot) { return spot >> SPOT_BITS; }
static int64_t spot_column(value spot) { return spot & (value)low_bits(SPOT_BITS); }

static struct spots spots_new(struct runtime *runtime, int64_t count, int64_t last_row,
                              int64_t last_column) {
  context_poll(runtime->context);
  return (struct spots){stack_take(&runtime->stack, (size_t)count), count, last_row, last_column};
}

/* False if the grid is too sparse. */
static bool spots_of(struct runtime *runtime, const struct list *cells, struct spots *spots) {
  int64_t top = cell_row(cells->items[0]);
  int64_t left = INT64_MAX;
  int64_t right = INT64_MIN;
  for (int64_t i = 0; i < cells->length; i++) {
    int64_t column = cell_column(cells->items[i]);
    left = column < left ? column : left;
    right = column > right ? column : right;
  }
  uint64_t last_row = (uint64_t)cell_row(cells->items[cells->length - 1]) - (uint64_t)top;
  uint64_t last_column = (uint64_t)right - (uint64_t)left;
  if ((last_row | last_column) > (uint64_t)cells->length * SPAN_FOR_A_CELL) return false;
  *spots = spots_new(runtime, cells->length, (int64_t)last_row, (int64_t)last_column);
  for (int64_t i = 0; i < cells->length; i++)
    spots->items[i] = spot(cell_row(cells->items[i]) - top, cell_column(cells->items[i]) - left);
  return true;
}

/* A quarter turn, by a counting sort: the columns become rows, each read from the bottom up. */
static struct spots turned(struct runtime *runtime, struct spots old) {
  struct spots spots = spots_new(runtime, old.count, old.last_column, old.last_row);
  size_t columns = (size_t)old.last_column + 1;
  int64_t *ends = memset(stack_take(&runtime->stack, columns), 0, columns * sizeof *ends);
  for (int64_t i = 0; i < old.count; i++) ends[spot_column(old.items[i])]++;
  for (size_t column = 1; column < columns; column++) ends[column] += ends[column - 1];
  for (int64_t i = 0; i < old.count; i++) {
    int64_t column = spot_column(old.items[i]);
    spots.items[--ends[column]] = spot(column, old.last_row - spot_row(old.items[i]));
  }
  return spots;
}

static struct spots half_turned(struct runtime *runtime, struct spots old) {
  struct spots spots = spots_new(runtime, old.count, old.last_row, old.last_column);
  value corner = spot(old.last_row, old.last_column);
  for (int64_t i = 0; i < old.count; i++) spots.items[i] = corner - old.items[old.count - 1 - i];
  return spots;
}

static struct spots mirrored(struct runtime *runtime, struct spots old) {
  struct spots spots = spots_new(runtime, old.count, old.last_row, old.last_column);
  for (int64_t start = 0, end = 0; start < old.count; start = end) {
    int64_t row = spot_row(old.items[start]);
    while (end < old.count && spot_row(old.items[end]) == row) end++;
    for (int64_t i = start; i < end; i++)
      spots.items[i] = spot(row, old.last_column - spot_column(old.items[start + end - 1 - i]));
  }
  return spots;
}

static struct spots lesser_spots(struct spots left, struct spots right) {
  int64_t at = 0;
  while (at < left.count - 1 && left.items[at] == right.items[at]) at++;
  return left.items[at] <= right.items[at] ? left : right;
}

static struct spots least_flip(struct runtime *runtime, struct spots spots) {
  struct spots mirror = mirrored(runtime, spots);
  struct spots least = lesser_spots(spots, half_turned(runtime, spots));
  return lesser_spots(lesser_spots(least, mirror), half_turned(runtime, mirror));
}

static value dense_shape(struct runtime *runtime, struct spots spots) {
  struct spots upright = least_flip(runtime, spots);
  struct spots least = lesser_spots(upright, least_flip(runtime, turned(runtime, spots)));
  struct list *cells = list_new(runtime, least.count);
  for (int64_t i = 0; i < least.count; i++)
    cells->items[i] = pair_of(runtime, spot_row(least.items[i]), spot_column(least.items[i]));
  return set_of_ascending(runtime, &type_cell, cells);
}

value least_image(struct runtime *runtime, value grid) {
  struct spots spots;
  if (grid != SET_EMPTY && spots_of(runtime, set_elements(runtime, grid), &spots))
    return dense_shape(runtime, spots);
  value least = grid_image(runtime, grid, 0);
  for (unsigned symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
    value image = grid_image(runtime, grid, symmetry);
    if (value_compare(runtime->context, &type_grid, image, least) < 0) least = image;
  }
  return least;
}
