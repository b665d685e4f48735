/* Invariant: a key inside the box has no hashed cell but perhaps a zero one. */
#include "solve/store/table.h"

#include "base/memory.h"
#include "base/optimisation.h"

#include <assert.h>
#include <string.h>

enum {
  FIRST_REVIEW = 16,
  FREE_CELLS = 1 << 10, /* a box of this size is made however empty it is */
  CELLS_PER_ENTRY = 16, /* beyond this, a hashed entry is smaller */
  CELLS_PER_CACHE_LINE = 32
};

struct point {
  uint64_t at[TABLE_MOST_FIELDS];
};

static struct point point_of(const struct table *table, uint64_t key) {
  struct point point = {{0}};
  for (unsigned field = 0; field < table->fields; field++)
    point.at[field] = table_field(table, key, field);
  return point;
}

static uint16_t *locate(const struct table *table, const struct point *point) {
  uint64_t index = 0;
  for (unsigned field = 0; field < table->fields; field++)
    index = index * table->extents[field] + point->at[field];
  return table->cells + index;
}

static void set_cell(struct table *table, uint16_t *cell, uint16_t contents) {
  *cell = contents;
  table->cell_bits |= contents;
  if (table->observer) table->observer->on_change(table, cell);
}

static void drop_observer(struct context *context, struct table *table) {
  memory_free(context, table->observer);
  table->observer = NULL;
}

static uint16_t cell_for(uint64_t entry) {
  if (entry < ENTRY_NIMBER) return (uint16_t)entry;
  uint64_t nimber = entry - ENTRY_NIMBER;
  return (uint16_t)(nimber <= CELL_NIMBER_MASK ? CELL_SOLVED | nimber : CELL_ELSEWHERE);
}

static double volume_of(const struct table *table) {
  double volume = 1;
  for (unsigned field = 0; field < table->fields; field++) volume *= (double)table->extents[field];
  return volume;
}

/* Moves to the next line of the box along its last field. False after the last line. */
static bool next_line(const struct table *table, struct point *point) {
  for (unsigned field = table->fields - 1; field-- > 0;) {
    if (++point->at[field] < table->extents[field]) return true;
    point->at[field] = 0;
  }
  return false;
}

static void copy_cells(struct context *context, const struct table *from, const struct table *to) {
  uint64_t length = from->extents[from->fields - 1];
  assert(from->fields == to->fields && length <= to->extents[to->fields - 1]);
  struct point point = {{0}};
  do {
    context_poll(context);
    memcpy(locate(to, &point), locate(from, &point), length * sizeof *to->cells);
  } while (next_line(from, &point));
}

static bool absorb(void *data, uint64_t key, uint32_t contents) {
  uint16_t *cell = table_cell(data, key);
  if (cell) set_cell(data, cell, (uint16_t)contents);
  return cell != NULL;
}

static bool is_boxed(void *table, uint64_t key, uint32_t contents) {
  (void)contents;
  return table_cell(table, key) != NULL;
}

/* Whether the cells that are there keep their places in the wanted box. */
static bool only_lengthens(const struct table *table, const struct table *wanted) {
  return table->cells && !memcmp(table->extents + 1, wanted->extents + 1,
                                 sizeof table->extents - sizeof *table->extents);
}

static bool lengthen(struct context *context, struct table *table, uint64_t length) {
  size_t volume = (size_t)volume_of(table);
  size_t more = volume / table->extents[0] * (length - table->extents[0]);
  if (more * sizeof *table->cells > memory_available(context) / 2) return false;
  drop_observer(context, table);
  table->cells = memory_extend(context, table->cells, volume + more, sizeof *table->cells);
  memory_will_fill(context, table->cells, volume * sizeof *table->cells);
  table->extents[0] = (uint32_t)length;
  cell_map_sift(context, &table->hashed, CELLS_OF_16_BITS, absorb, table);
  return true;
}

struct draft {
  struct context *context;
  uint16_t *cells;
};

static void free_draft(void *data) {
  const struct draft *draft = data;
  memory_free(draft->context, draft->cells);
}

/* `wanted` is the table with other extents. False if memory is short, or boxes are switched off. */
static bool rebuild(struct context *context, struct table *table, struct table wanted) {
  if (!optimisation_fires(context, OPTIMISATION_DENSE_TABLE)) return false;
  double bytes = volume_of(&wanted) * (double)sizeof *table->cells;
  if (bytes > (double)context->memory_limit) return false;
  if (only_lengthens(table, &wanted)) return lengthen(context, table, wanted.extents[0]);
  if (bytes > (double)memory_available(context) / 2) return false;
  size_t volume = (size_t)volume_of(&wanted);
  drop_observer(context, table);
  wanted.observer = NULL;
  wanted.cells = memory_allocate(context, volume, sizeof *table->cells);
  memory_will_fill(context, wanted.cells, 0);
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, free_draft, &(struct draft){context, wanted.cells});
  if (table->cells) copy_cells(context, table, &wanted);
  /* The slow part of moving the hashed cells comes first, while a failure can still undo it. */
  size_t left = cell_map_offer(context, &table->hashed, CELLS_OF_16_BITS, absorb, &wanted);
  cleanup_pop(context);
  memory_free(context, table->cells);
  *table = wanted;
  if (!left)
    cell_map_free(context, &table->hashed);
  else if (left < table->hashed.count)
    cell_map_sift(context, &table->hashed, CELLS_OF_16_BITS, is_boxed, table);
  return true;
}

/* A side that must grow takes some room to spare, so that copying costs little in all. A long side
   is an odd number of cache lines, so that a column spreads over all of the cache. */
static uint32_t grown_side(const struct table *table, uint64_t side, uint64_t needed) {
  uint64_t roomy = side + side / (table->fields > 4 ? table->fields * 2 : 4);
  uint64_t most = UINT64_C(1) << table->field_bits;
  side = needed > roomy ? needed : roomy;
  if (side > 8 * CELLS_PER_CACHE_LINE)
    side = ((side + CELLS_PER_CACHE_LINE - 1) / CELLS_PER_CACHE_LINE | 1) * CELLS_PER_CACHE_LINE;
  if (most > TABLE_WIDEST_SIDE) most = TABLE_WIDEST_SIDE;
  return (uint32_t)(side < most ? side : most);
}

static struct table with_box_round(const struct table *table, uint64_t key) {
  struct table wanted = *table;
  struct point corner = point_of(table, key);
  for (unsigned field = 0; field < table->fields; field++)
    if (corner.at[field] >= table->extents[field])
      wanted.extents[field] = grown_side(table, table->extents[field], corner.at[field] + 1);
  return wanted;
}

/* A box that would be too empty is not tried again until the table has grown by a quarter. */
static void review_box(struct context *context, struct table *table) {
  struct table wanted = with_box_round(table, table->corner);
  double volume = volume_of(&wanted);
  bool grows = volume > volume_of(table);
  bool full = volume <= FREE_CELLS + CELLS_PER_ENTRY * (double)table->count;
  if (!grows || !full || !rebuild(context, table, wanted))
    table->next_review = table->count + table->count / 4;
}

bool table_nears_a_box(const struct table *table, double cells_per_entry) {
  if (table->cells || !table_key_has_fields(table, table->corner)) return table->cells != NULL;
  struct table wanted = with_box_round(table, table->corner);
  return volume_of(&wanted) <= cells_per_entry * (double)table->count;
}

/* The larger of the two keys in each field. */
static uint64_t table_corner(const struct table *table, uint64_t corner, uint64_t key) {
  uint64_t mask = (UINT64_C(1) << table->field_bits) - 1;
  for (unsigned field = 0; field < table->fields; field++, mask <<= table->field_bits)
    if ((key & mask) > (corner & mask)) corner ^= (corner ^ key) & mask;
  return corner;
}

uint16_t *table_reach(struct context *context, struct table *table, uint64_t key) {
  uint16_t *cell = table_cell(table, key);
  if (cell || !table_key_has_fields(table, key)) return cell;
  table->corner = table_corner(table, table->corner, key);
  if (table->count < FIRST_REVIEW || table->count < table->next_review) return NULL;
  review_box(context, table);
  return table_cell(table, key);
}

bool table_cover(struct context *context, struct table *table, uint64_t key) {
  if (!table_cell(table, key) && table_key_has_fields(table, key))
    rebuild(context, table, with_box_round(table, key));
  return table_cell(table, key) != NULL;
}

static uint16_t *find_cell(const struct table *table, uint64_t key) {
  uint16_t *cell = table_cell(table, key);
  return cell ? cell : cell_map_find(&table->hashed, CELLS_OF_16_BITS, key);
}

static void replace_cell(struct table *table, uint16_t *cell, uint64_t key, uint16_t contents) {
  table->count += (size_t)((contents != ENTRY_UNKNOWN) - (*cell != ENTRY_UNKNOWN));
  if (table->cells && cell == table_cell(table, key))
    set_cell(table, cell, contents);
  else
    *cell = contents;
}

void table_put(struct context *context, struct table *table, uint64_t key, uint64_t entry) {
  assert(entry != ENTRY_UNKNOWN);
  uint16_t contents = cell_for(entry);
  uint16_t *cell = find_cell(table, key);
  if (!cell) cell = table_reach(context, table, key);
  if (!cell) cell = cell_map_add(context, &table->hashed, CELLS_OF_16_BITS, key);
  if (contents == CELL_ELSEWHERE) map_put(context, &table->large, key, entry);
  replace_cell(table, cell, key, contents);
}

void table_forget(struct table *table, uint64_t key) {
  uint16_t *cell = find_cell(table, key);
  if (cell) replace_cell(table, cell, key, ENTRY_UNKNOWN);
}

struct visit {
  const struct table *table;
  entry_visitor *visit;
  void *data;
};

static bool show_cell(void *data, uint64_t key, uint32_t cell) {
  const struct visit *visit = data;
  if (cell >= CELL_ELSEWHERE) visit->visit(visit->data, key, table_entry(visit->table, key, cell));
  return true;
}

void table_visit(struct context *context, const struct table *table, entry_visitor *visit,
                 void *data) {
  struct visit whole = {table, visit, data};
  unsigned last = table->fields - 1;
  struct point point = {{0}};
  for (bool more = table->cells; more; more = next_line(table, &point)) {
    const uint16_t *line = locate(table, &point);
    uint64_t first = 0;
    for (unsigned field = 0; field < last; field++)
      first |= point.at[field] << table_field_shift(table, field);
    for (uint64_t at = 0; at < table->extents[last]; at++) {
      context_poll(context);
      show_cell(&whole, first | at, line[at]);
    }
  }
  cell_map_offer(context, &table->hashed, CELLS_OF_16_BITS, show_cell, &whole);
}

void table_free(struct context *context, struct table *table) {
  drop_observer(context, table);
  memory_free(context, table->cells);
  cell_map_free(context, &table->hashed);
  map_free(context, &table->large);
  *table = (struct table){.fields = table->fields, .field_bits = table->field_bits};
}
