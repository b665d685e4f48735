/* `aligned` and `shape`, on bits where the grid is a word or wide. Of two grids with as many cells
   and the same stride, the lesser is the one that holds the lowest bit in which they differ. */
#include "value/sets/images.h"
#include "value/sets/rows.h"

#include "base/map.h"
#include "base/optimisation.h"

#include <string.h>

/* An aligned grid under the tag that it came with. */
struct box {
  uint64_t bits;
  unsigned tag, height, width;
};

ALWAYS_INLINE struct box align(value grid) {
  unsigned tag = set_tag(grid);
  unsigned stride = layouts[tag].stride;
  uint64_t bits = set_bits(grid);
  uint64_t columns = occupied_columns(bits, stride);
  unsigned top = (unsigned)cell_row(cell_of_bit(tag, lowest_bit(bits)));
  unsigned bottom = (unsigned)cell_row(cell_of_bit(tag, bit_length(bits) - 1));
  unsigned left = lowest_bit(columns);
  return (struct box){bits >> (top * stride + left), tag, bottom - top + 1,
                      bit_length(columns) - left};
}

static value wide_aligned(struct runtime *runtime, value grid) {
  struct rows rows = wide_rows(grid);
  for (; !rows.bits[0]; rows.count--) rows.bits++;
  unsigned left = lowest_bit(rows_columns(rows));
  uint64_t *bits = rows_start(runtime, rows.count);
  for (unsigned row = 0; row < rows.count; row++) bits[row] = rows.bits[row] >> left;
  return rows_finish(runtime, WIDE_CELLS, bits);
}

BUILTIN(primitive_aligned) {
  if (!set_tag(arguments[0]))
    return set_is_wide(arguments[0]) ? wide_aligned(runtime, arguments[0])
                                     : grid_image(runtime, arguments[0], 0);
  struct box box = align(arguments[0]);
  return set_from_bits(box.tag, box.bits);
}

ALWAYS_INLINE uint64_t earlier(uint64_t left, uint64_t right) {
  uint64_t difference = left ^ right;
  return left & difference & -difference ? left : right;
}

ALWAYS_INLINE uint64_t swap_bits(uint64_t bits, uint64_t low, unsigned distance) {
  uint64_t change = (bits ^ bits >> distance) & low;
  return bits ^ change ^ change << distance;
}

/* These work on an 8x8 board, a byte to a row. */
ALWAYS_INLINE uint64_t transpose_bytes(uint64_t bits) {
  bits = swap_bits(bits, 0x00aa00aa00aa00aa, 7);
  bits = swap_bits(bits, 0x0000cccc0000cccc, 14);
  return swap_bits(bits, 0x00000000f0f0f0f0, 28);
}

/* Bit c says whether column c holds a cell. */
ALWAYS_INLINE uint64_t fold_bytes(uint64_t bits) {
  bits |= bits >> 32;
  bits |= bits >> 16;
  return (bits | bits >> 8) & 0xff;
}

/* The empty lines at the two ends of one axis. */
struct margins {
  unsigned before, after;
};

ALWAYS_INLINE uint64_t least_flip_of_bytes(uint64_t bits, struct margins rows,
                                           struct margins columns) {
  uint64_t mirrored = mirror_bytes(bits) >> columns.after;
  bits >>= columns.before;
  return earlier(
      earlier(bits >> 8 * rows.before, __builtin_bswap64(bits) >> 8 * rows.after),
      earlier(mirrored >> 8 * rows.before, __builtin_bswap64(mirrored) >> 8 * rows.after));
}

/* `bits` is an 8x8 board that does not reach all four sides. Up to 8, a width is its own tag. */
ALWAYS_INLINE value compact_shape(bool tuned, uint64_t bits) {
  uint64_t occupied = fold_bytes(bits);
  struct margins rows = {lowest_bit(bits) / 8, (unsigned)__builtin_clzll(bits) / 8};
  struct margins columns = {lowest_bit(occupied), (unsigned)__builtin_clzll(occupied) - 56};
  uint64_t upright = least_flip_of_bytes(bits, rows, columns);
  uint64_t least = earlier(upright, least_flip_of_bytes(transpose_bytes(bits), columns, rows));
  unsigned width = bit_length(fold_bytes(least));
  return set_from_bits(width, bits_extract(tuned, least, EACH_BYTE * low_bits(width)));
}

/* Rows of `width` cells, end to end, as an 8x8 board. */
ALWAYS_INLINE uint64_t as_bytes(bool tuned, uint64_t cells, unsigned width) {
  return width == 8 ? cells : bits_deposit(tuned, cells, EACH_BYTE * low_bits(width));
}

/* A long box is handled as its few long lines, each in the low bits of a word. */
enum { MOST_LINES = SET_BITS / 9 };

/* The least flip of the grid whose line i lies at `path << i * step`. */
ALWAYS_INLINE uint64_t least_flip_of_lines(bool tuned, const uint64_t *lines, unsigned count,
                                           uint64_t path, unsigned step, unsigned spare) {
  uint64_t forwards = 0;
  uint64_t backwards = 0;
  for (unsigned i = 0; i < count; i++) {
    uint64_t line = bits_deposit(tuned, lines[i], path);
    forwards |= line << i * step;
    backwards = backwards << step | line;
  }
  return earlier(earlier(forwards, reverse_bits(forwards) >> spare),
                 earlier(backwards, reverse_bits(backwards) >> spare));
}

ALWAYS_INLINE value long_shape(bool tuned, struct box box) {
  bool wide = box.width > box.height;
  unsigned count = wide ? box.height : box.width;
  unsigned length = wide ? box.width : box.height;
  const struct layout *layout = &layouts[box.tag];
  uint64_t lines[MOST_LINES];
  for (unsigned i = 0; i < count; i++)
    lines[i] = wide ? box.bits >> i * layout->stride & low_bits(length)
                    : bits_extract(tuned, box.bits >> i, layout->first_column);
  unsigned tag = tag_of_width[length];
  unsigned stride = layouts[tag].stride;
  uint64_t lying = least_flip_of_lines(tuned, lines, count, low_bits(length), stride,
                                       64 - (count - 1) * stride - length);
  uint64_t standing =
      least_flip_of_lines(tuned, lines, count, layouts[count].first_column, 1, 64 - count * length);

  /* Every lying image has a cell past column `count`. Above the first row that has one, the two
     compare under the standing stride; in it, that cell settles a tie. */
  uint64_t beyond = lying & ~columns_mask(tag, count);
  unsigned rows = (unsigned)cell_row(cell_of_bit(tag, lowest_bit(beyond))) + 1;
  uint64_t lying_head = bits_extract(tuned, lying, columns_mask(tag, count));
  uint64_t head = low_bits(rows * count);
  return earlier(standing & head, lying_head & head) == (lying_head & head)
             ? set_from_bits(tag, lying)
             : set_from_bits(count, standing);
}

ALWAYS_INLINE value word_shape(bool tuned, value grid) {
  unsigned tag = set_tag(grid);
  if (tag <= 8 && bit_length(set_bits(grid)) <= 8 * tag)
    return compact_shape(tuned, as_bytes(tuned, set_bits(grid), tag));
  struct box box = align(grid);
  if (box.height > 8 || box.width > 8) return long_shape(tuned, box);
  uint64_t cells = bits_extract(tuned, box.bits, columns_mask(box.tag, box.width));
  return compact_shape(tuned, as_bytes(tuned, cells, box.width));
}

/* A view of an aligned grid, or of its transpose. Most lose on their first row, so rows are
   worked out only as they are read. */
struct view {
  struct rows rows;
  unsigned width;
  bool upside_down, mirrored;
};

static uint64_t view_row(const struct view *view, unsigned row) {
  if (row >= view->rows.count) return 0;
  uint64_t bits = view->rows.bits[view->upside_down ? view->rows.count - 1 - row : row];
  return view->mirrored ? reverse_bits(bits) >> (ROW_BITS - view->width) : bits;
}

static bool precedes(const struct view *left, const struct view *right) {
  for (unsigned row = 0; row < left->rows.count; row++) {
    uint64_t first = view_row(left, row);
    uint64_t second = view_row(right, row);
    if (first != second) return earlier(first, second) == first;
  }
  return false;
}

/* The grid is aligned. */
static value least_view(struct runtime *runtime, struct rows rows) {
  unsigned width = bit_length(rows_columns(rows));
  uint64_t columns[ROW_BITS];
  memset(columns, 0, width * sizeof *columns);
  for (unsigned row = 0; row < rows.count; row++)
    for (uint64_t bits = rows.bits[row]; bits; bits &= bits - 1)
      columns[lowest_bit(bits)] |= UINT64_C(1) << row;
  const struct rows sides[] = {rows, {columns, width}};
  struct view least = {rows, width, false, false};
  for (unsigned symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
    bool transposes = symmetry & TRANSPOSES;
    struct view view = {sides[transposes], sides[!transposes].count, symmetry & FLIPS_ROWS,
                        symmetry & FLIPS_COLUMNS};
    if (precedes(&view, &least)) least = view;
  }
  uint64_t *bits = rows_start(runtime, least.rows.count);
  for (unsigned row = 0; row < least.rows.count; row++) bits[row] = view_row(&least, row);
  return rows_finish(runtime, WIDE_CELLS, bits);
}

/* The small parts that moves cut off come again and again. */
enum { SHAPE_CACHE_BITS = 11 };

struct shape_cache {
  value grid, shape;
};

static struct shape_cache *cache_entry(struct runtime *runtime, value grid) {
  if (!runtime->shapes)
    runtime->shapes =
        arena_allocate(&runtime->permanent, 1 << SHAPE_CACHE_BITS, sizeof *runtime->shapes);
  return &runtime->shapes[hash_word((uint64_t)grid) >> (64 - SHAPE_CACHE_BITS)];
}

ALWAYS_INLINE value shape(bool tuned, struct runtime *runtime, value grid) {
  if (!set_tag(grid)) {
    if (!set_is_wide(grid)) return least_image(runtime, grid);
    grid = wide_aligned(runtime, grid);
    if (!set_tag(grid)) return least_view(runtime, wide_rows(grid));
  }
  if (!optimisation_fires(runtime->context, OPTIMISATION_SHAPE_CACHE))
    return word_shape(tuned, grid);
  struct shape_cache *entry = cache_entry(runtime, grid);
  if (entry->grid != grid) *entry = (struct shape_cache){grid, word_shape(tuned, grid)};
  return entry->shape;
}

TUNED_BUILTIN(shape, shape(tuned, runtime, arguments[0]))
