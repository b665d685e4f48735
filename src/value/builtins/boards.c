/* Making grids, and laying pieces in them. */
#include "value/sets/images.h"
#include "value/sets/rows.h"

#include "base/map.h"
#include "base/optimisation.h"

BUILTIN(primitive_grid) {
  int64_t rows = arguments[0];
  int64_t columns = arguments[1];
  require_natural(runtime, "the number of rows", rows);
  require_natural(runtime, "the number of columns", columns);
  int64_t area = collection_product(runtime, rows, columns);
  if (area == 0) return SET_EMPTY;
  if (area <= SET_BITS) {
    unsigned tag = tag_of_width[columns];
    return set_from_bits(tag, columns_mask(tag, (unsigned)columns) &
                                  low_bits((unsigned)rows * layouts[tag].stride));
  }
  struct list *cells = list_new(runtime, area);
  for (int64_t i = 0; i < area; i++) {
    context_poll(runtime->context);
    cells->items[i] = pair_of(runtime, i / columns, i % columns);
  }
  return set_of_ascending(runtime, &type_cell, cells);
}

BUILTIN(primitive_grid_from_rows) {
  const struct list *rows = as_list(arguments[0]);
  struct builder builder = builder_start(runtime);
  for (int64_t row = 0; row < rows->length; row++) {
    context_poll(runtime->context);
    const struct list *line = as_list(rows->items[row]);
    for (int64_t column = 0; column < line->length; column++)
      if (line->items[column] == '.') builder_push_word(runtime, pair_of(runtime, row, column));
  }
  return set_of_ascending(runtime, &type_cell,
                          as_list(builder_finish_list(runtime, &builder, &type_cell)));
}

BUILTIN(primitive_neighbors) {
  int64_t row = cell_row(arguments[0]);
  int64_t column = cell_column(arguments[0]);
  if (row == INT64_MIN || row == INT64_MAX || column == INT64_MIN || column == INT64_MAX)
    fail_showing(runtime, "integer overflow: " INTEGER " cannot hold the neighbors of", &type_cell,
                 arguments[0]);
  struct list *neighbors = list_new(runtime, 4);
  neighbors->items[0] = pair_of(runtime, row - 1, column);
  neighbors->items[1] = pair_of(runtime, row, column - 1);
  neighbors->items[2] = pair_of(runtime, row, column + 1);
  neighbors->items[3] = pair_of(runtime, row + 1, column);
  return from_pointer(neighbors);
}

/* A piece's distinct images, each moved so that its least cell, its anchor, is (0, 0). They
   ascend, so placements ascend if they go by anchor and then by pose. */
struct poses {
  const struct list *cells[SYMMETRY_COUNT];
  size_t count;
};

static value anchored(struct runtime *runtime, value image) {
  const struct list *cells = set_elements(runtime, image);
  struct list *offsets = list_new(runtime, cells->length);
  for (int64_t i = 0; i < cells->length; i++)
    offsets->items[i] = pair_of(runtime, cell_row(cells->items[i]),
                                cell_column(cells->items[i]) - cell_column(cells->items[0]));
  return set_of_ascending(runtime, &type_cell, offsets);
}

static struct poses poses_of(struct runtime *runtime, value piece) {
  value images[SYMMETRY_COUNT];
  for (unsigned symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
    images[symmetry] = anchored(runtime, grid_image(runtime, piece, symmetry));
  const struct list *distinct = as_list(set_of(runtime, &type_grid, images, SYMMETRY_COUNT));
  struct poses poses = {.count = (size_t)distinct->length};
  for (size_t i = 0; i < poses.count; i++)
    poses.cells[i] = set_elements(runtime, distinct->items[i]);
  return poses;
}

/* The pose at the anchor, or SET_EMPTY if the grid does not hold it. */
static value place(struct runtime *runtime, const struct list *pose, value anchor, value grid) {
  value *mark = runtime_mark(runtime);
  struct list *cells = list_new(runtime, pose->length);
  cells->items[0] = anchor;
  for (int64_t i = 1; i < pose->length; i++) {
    value row = 0;
    value column = 0;
    bool overflows = checked_add(cell_row(anchor), cell_row(pose->items[i]), &row) ||
                     checked_add(cell_column(anchor), cell_column(pose->items[i]), &column);
    cells->items[i] = pair_of(runtime, row, column);
    if (overflows || !set_contains(runtime->context, &type_cell, grid, cells->items[i])) {
      runtime_release(runtime, mark);
      return SET_EMPTY;
    }
  }
  return set_of_ascending(runtime, &type_cell, cells);
}

static value listed_placements(struct runtime *runtime, value piece, value grid) {
  struct poses poses = poses_of(runtime, piece);
  struct builder builder = builder_start(runtime);
  value anchor;
  for (struct set_cursor cursor = set_cursor(grid); set_next(&cursor, &anchor);) {
    context_poll(runtime->context);
    for (size_t i = 0; i < poses.count; i++) {
      value placement = place(runtime, poses.cells[i], anchor, grid);
      if (placement != SET_EMPTY) builder_push_word(runtime, placement);
    }
  }
  return builder_finish_list(runtime, &builder, &type_grid);
}

/* The poses of one piece that fit under one tag, as bits. */
struct stencils {
  value piece;
  unsigned tag, count;
  uint64_t cells[SYMMETRY_COUNT];   /* with the anchor at bit 0 */
  uint64_t anchors[SYMMETRY_COUNT]; /* where the pose does not wrap round a side */
};

enum { PIECE_CACHE_BITS = 4 };

/* The poses of one piece, each aligned, and so a word as the piece is. */
struct outlines {
  value piece;
  size_t count;
  value words[SYMMETRY_COUNT];
};

/* What is known of the pieces that share one hash. */
struct piece_cache {
  struct stencils stencils[SET_TAG_INTEGERS];
  struct outlines outlines;
};

static struct piece_cache *cache_of(struct runtime *runtime, value piece) {
  if (!runtime->pieces)
    runtime->pieces =
        arena_allocate(&runtime->permanent, 1 << PIECE_CACHE_BITS, sizeof *runtime->pieces);
  return &runtime->pieces[hash_word((uint64_t)piece) >> (64 - PIECE_CACHE_BITS)];
}

static void add_stencil(struct stencils *stencils, const struct list *pose) {
  const struct layout *layout = &layouts[stencils->tag];
  int64_t left = 0;
  int64_t right = 0;
  for (int64_t i = 0; i < pose->length; i++) {
    int64_t column = cell_column(pose->items[i]);
    if (column < left) left = column;
    if (column > right) right = column;
  }
  if (right - left >= layout->stride || cell_row(pose->items[pose->length - 1]) >= layout->rows)
    return;
  uint64_t cells = 0;
  for (int64_t i = 0; i < pose->length; i++)
    cells |=
        UINT64_C(1) << (cell_row(pose->items[i]) * layout->stride + cell_column(pose->items[i]));
  stencils->cells[stencils->count] = cells;
  stencils->anchors[stencils->count++] =
      columns_mask(stencils->tag, layout->stride - (unsigned)(right - left)) << -left;
}

static const struct stencils *stencils_of(struct runtime *runtime, value piece, unsigned tag) {
  struct stencils *stencils = &cache_of(runtime, piece)->stencils[tag];
  if (stencils->piece == piece && optimisation_fires(runtime->context, OPTIMISATION_PIECE_CACHE))
    return stencils;
  value *mark = runtime_mark(runtime);
  struct poses poses = poses_of(runtime, piece);
  *stencils = (struct stencils){.piece = piece, .tag = tag};
  for (size_t i = 0; i < poses.count; i++) add_stencil(stencils, poses.cells[i]);
  runtime_release(runtime, mark);
  return stencils;
}

static value word_placements(struct runtime *runtime, value piece, value grid) {
  const struct stencils *stencils = stencils_of(runtime, piece, set_tag(grid));
  unsigned count = stencils->count;
  uint64_t fits[SYMMETRY_COUNT];
  uint64_t anchors = 0;
  for (unsigned i = 0; i < count; i++) {
    fits[i] = stencils->anchors[i];
    for (uint64_t cells = stencils->cells[i]; cells; cells &= cells - 1)
      fits[i] &= set_bits(grid) >> lowest_bit(cells);
    anchors |= fits[i];
  }
  struct list *placements = stack_list(&runtime->stack, count * SET_BITS + 1);
  uint64_t tag_bits = (uint64_t)grid & ~SET_BITS_MASK;
  uint64_t length = 0;
  for (; anchors; anchors &= anchors - 1)
    for (unsigned i = 0, bit = lowest_bit(anchors); i < count; i++) {
      placements->items[length] = (value)(tag_bits | stencils->cells[i] << bit);
      length += fits[i] >> bit & 1;
    }
  return list_shorten(runtime, placements, (int64_t)length);
}

static const struct outlines *outlines_of(struct runtime *runtime, value piece) {
  struct outlines *cached = &cache_of(runtime, piece)->outlines;
  if (cached->piece == piece && optimisation_fires(runtime->context, OPTIMISATION_PIECE_CACHE))
    return cached;
  struct poses poses = poses_of(runtime, piece);
  struct outlines outlines = {.piece = piece, .count = poses.count};
  for (size_t i = 0; i < poses.count; i++)
    outlines.words[i] =
        grid_image(runtime, set_of_ascending(runtime, &type_cell, poses.cells[i]), 0);
  *cached = outlines;
  return cached;
}

/* The columns in which the pose's anchor can lie, in this row of the grid. */
static uint64_t anchors_in_row(struct rows pose, struct rows grid, unsigned row) {
  uint64_t fits = UINT64_MAX;
  for (unsigned i = 0; i < pose.count; i++)
    for (uint64_t cells = pose.bits[i]; cells; cells &= cells - 1)
      fits &= rows_at(grid, row + i) >> lowest_bit(cells);
  return fits << lowest_bit(pose.bits[0]);
}

static value lay(struct runtime *runtime, struct rows pose, unsigned row, unsigned anchor) {
  uint64_t *bits = rows_start_empty(runtime, row + pose.count);
  for (unsigned i = 0; i < pose.count; i++)
    bits[row + i] = pose.bits[i] << (anchor - lowest_bit(pose.bits[0]));
  return rows_finish(runtime, WIDE_CELLS, bits);
}

static value wide_placements(struct runtime *runtime, value piece, struct rows grid) {
  const struct outlines *outlines = outlines_of(runtime, piece);
  size_t count = outlines->count;
  uint64_t spare[SYMMETRY_COUNT][WIDE_ROWS];
  struct rows poses[SYMMETRY_COUNT];
  for (size_t i = 0; i < count; i++) poses[i] = rows_of(outlines->words[i], spare[i]);
  struct builder builder = builder_start(runtime);
  for (unsigned row = 0; row < grid.count; row++) {
    uint64_t fits[SYMMETRY_COUNT];
    uint64_t anchors = 0;
    for (size_t i = 0; i < count; i++) anchors |= fits[i] = anchors_in_row(poses[i], grid, row);
    for (; anchors; anchors &= anchors - 1)
      for (unsigned i = 0, anchor = lowest_bit(anchors); i < count; i++)
        if (fits[i] >> anchor & 1) builder_push_word(runtime, lay(runtime, poses[i], row, anchor));
  }
  return builder_finish_list(runtime, &builder, &type_grid);
}

BUILTIN(primitive_placements) {
  value piece = arguments[0];
  value grid = arguments[1];
  if (piece == SET_EMPTY) FAIL(runtime, "the piece of placements cannot be empty");
  if (set_tag(piece) && set_tag(grid)) return word_placements(runtime, piece, grid);
  if (set_tag(piece) && set_is_wide(grid)) return wide_placements(runtime, piece, wide_rows(grid));
  return listed_placements(runtime, piece, grid);
}
