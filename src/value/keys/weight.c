/* The constants were chosen by counting the states searched in games of dominoes, trominoes and
   Node Kayles on boards of many sizes. */
#include "value/keys/weight.h"

#include "value/sets/rows.h"

enum {
  CELLS_FOR_A_LINK = 4, /* what each pair of neighbours across a neck takes from its worth */
  SYMMETRY_SHARE = 7    /* a symmetric grid is relieved of one part in this many */
};

enum measure { MEASURE_WEIGHT, MEASURE_RELIEF, MEASURE_PIECES };

ALWAYS_INLINE int count_bits(uint64_t bits) { return __builtin_popcountll(bits); }

/* Some cells of a grid, and those of them that have a neighbour to the left and below. */
struct links {
  uint64_t cells, left, below;
};

ALWAYS_INLINE struct links word_links(value grid) {
  const struct layout *layout = &layouts[set_tag(grid)];
  uint64_t bits = set_bits(grid);
  return (struct links){bits, bits & bits << 1 & ~layout->first_column,
                        bits & bits >> layout->stride};
}

ALWAYS_INLINE struct links row_links(struct rows rows, unsigned row) {
  uint64_t bits = rows.bits[row];
  return (struct links){bits, bits & bits << 1, bits & rows_at(rows, row + 1)};
}

/* The weight or the pieces, both of which add up row by row. */
ALWAYS_INLINE int measure_links(struct links links, enum measure measure) {
  int pairs = count_bits(links.left) + count_bits(links.below);
  if (measure == MEASURE_WEIGHT) return count_bits(links.cells) + pairs;
  return count_bits(links.cells) - pairs + count_bits(links.left & links.below & links.below << 1);
}

/* The best of the straight cuts so far: one with many cells on each side and few links across. */
struct neck {
  int cells, worth;
};

ALWAYS_INLINE void try_cut(struct neck *neck, int on_one_side, int across) {
  int on_the_other = neck->cells - on_one_side;
  int worth = (on_one_side < on_the_other ? on_one_side : on_the_other) - CELLS_FOR_A_LINK * across;
  neck->worth = worth > neck->worth ? worth : neck->worth;
}

static int relief(int weight, struct neck neck, bool symmetric) {
  return neck.worth + (symmetric ? (weight - neck.worth) / SYMMETRY_SHARE : 0);
}

ALWAYS_INLINE int word_relief(value grid) {
  const struct layout *layout = &layouts[set_tag(grid)];
  struct links links = word_links(grid);
  struct neck neck = {count_bits(links.cells), 0};
  for (unsigned column = 1; column < layout->stride; column++)
    try_cut(&neck, count_bits(links.cells & columns_mask(set_tag(grid), column)),
            count_bits(links.left & layout->first_column << column));
  for (uint64_t cells = links.cells, below = links.below; cells >>= layout->stride;
       below >>= layout->stride)
    try_cut(&neck, count_bits(cells), count_bits(below & low_bits(layout->stride)));
  uint64_t turned = reverse_bits(links.cells);
  return relief(measure_links(links, MEASURE_WEIGHT), neck,
                turned >> lowest_bit(turned) == links.cells >> lowest_bit(links.cells));
}

static bool is_symmetric(struct rows rows) {
  while (!rows.bits[0]) rows = (struct rows){rows.bits + 1, rows.count - 1};
  uint64_t columns = rows_columns(rows);
  for (unsigned row = 0; row < rows.count; row++)
    if (rows.bits[row] >> lowest_bit(columns) !=
        reverse_bits(rows.bits[rows.count - 1 - row]) >> (ROW_BITS - bit_length(columns)))
      return false;
  return true;
}

ALWAYS_INLINE int wide_relief(value grid, int weight) {
  struct rows rows = wide_rows(grid);
  struct neck neck = {(int)set_size(grid), 0};
  int above = 0;
  for (unsigned row = 0; row < rows.count; row++) {
    above += count_bits(rows.bits[row]);
    try_cut(&neck, above, count_bits(row_links(rows, row).below));
  }
  unsigned width = bit_length(rows_columns(rows));
  for (unsigned column = 1; column < width; column++) {
    int beyond = 0;
    int across = 0;
    for (unsigned row = 0; row < rows.count; row++) {
      beyond += count_bits(rows.bits[row] >> column);
      across += (int)(row_links(rows, row).left >> column & 1);
    }
    try_cut(&neck, beyond, across);
  }
  return relief(weight, neck, is_symmetric(rows));
}

static uint64_t capped(uint64_t weight) { return weight < INT32_MAX ? weight : INT32_MAX; }

/* A grid that lists its cells is taken to be solid. */
ALWAYS_INLINE int32_t measure_grid(value grid, enum measure measure) {
  if (set_tag(grid))
    return measure == MEASURE_RELIEF ? word_relief(grid) : measure_links(word_links(grid), measure);
  if (!set_is_wide(grid))
    return measure == MEASURE_WEIGHT ? (int32_t)capped(3 * (uint64_t)set_size(grid)) : 0;
  struct rows rows = wide_rows(grid);
  int total = 0;
  for (unsigned row = 0; row < rows.count; row++)
    total +=
        measure_links(row_links(rows, row), measure == MEASURE_PIECES ? measure : MEASURE_WEIGHT);
  return measure == MEASURE_RELIEF ? wide_relief(grid, total) : total;
}

ALWAYS_INLINE int32_t measure_key(struct key_codec *codec, uint64_t key, enum measure measure) {
  if (set_tag((value)key)) return measure_grid((value)key, measure);
  value *grid = stack_take(&codec->runtime->stack, 1);
  key_unpack_general(codec, key, grid);
  int32_t result = measure_grid(*grid, measure);
  runtime_release(codec->runtime, grid);
  return result;
}

#define GRID_MEASURE(name, measure)                                                                \
  static int32_t grid_##name(struct key_codec *codec, uint64_t key) {                              \
    return measure_key(codec, key, measure);                                                       \
  }                                                                                                \
  TUNED static int32_t tuned_##name(struct key_codec *codec, uint64_t key) {                       \
    return measure_key(codec, key, measure);                                                       \
  }

GRID_MEASURE(weight, MEASURE_WEIGHT)
GRID_MEASURE(relief, MEASURE_RELIEF)
GRID_MEASURE(pieces, MEASURE_PIECES)

static uint64_t value_weight(const struct type *type, value word) {
  if (type_is_scalar(type)) return capped(magnitude(word));
  if (type->kind == TYPE_SET)
    return (uint64_t)(type_is_cell(type->parts[0]) ? measure_grid(word, MEASURE_WEIGHT)
                                                   : set_size(word));
  const struct list *list = as_list(word);
  uint64_t weight = (uint64_t)list->length;
  for (int64_t i = 0; type->count && i < list->length; i++)
    weight += value_weight(type_item(type, i), list->items[i]);
  return capped(weight);
}

static int32_t key_weight(struct key_codec *codec, uint64_t key) {
  if (codec->form == KEY_MASK && key < KEY_INTERNED) return count_bits(key);
  value *values = stack_take(&codec->runtime->stack, codec->count);
  key_unpack(codec, key, values);
  uint64_t weight = 0;
  for (size_t i = 0; i < codec->count; i++) weight += value_weight(codec->types[i], values[i]);
  runtime_release(codec->runtime, values);
  return (int32_t)capped(weight);
}

struct measures key_measures(struct key_codec *codec) {
  if (codec->form != KEY_SET) return (struct measures){.codec = codec, .weight = key_weight};
  if (has_fast_bmi2()) return (struct measures){codec, tuned_weight, tuned_relief, tuned_pieces};
  return (struct measures){codec, grid_weight, grid_relief, grid_pieces};
}
