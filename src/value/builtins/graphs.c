/* Graphs, and the connected parts of graphs and grids. Sets that are held as bits are flooded,
   many bits at a time; those that list their elements go through a union-find forest. */
#include "value/sets/rows.h"

#include "base/map.h"
#include "base/optimisation.h"

#include <string.h>

enum { SPAN_FOR_A_VERTEX = 8, GRAPH_CACHE_BITS = 3, WIDE_VERTICES = WIDE_INTEGER_ROWS * ROW_BITS };

static const struct type *const integer_parts[] = {&type_int};
static const struct type type_integers = {.kind = TYPE_SET, .count = 1, .parts = integer_parts};

static void require_vertex(struct runtime *runtime, int64_t vertex, int64_t count) {
  if (vertex < 0 || vertex >= count)
    FAIL(runtime, "vertex %" PRId64 " is out of range: the graph's vertices are 0..<%" PRId64,
         vertex, count);
}

/* Owners come in no order, so a large deal would wait twice for memory at each item: for the
   address of its list, and then for that list. */
static void prefetch_hands(const struct list *dealt, const int64_t *owners, int64_t left) {
  enum { LISTS_AHEAD = 16, ADDRESSES_AHEAD = 32 };
  if (left <= ADDRESSES_AHEAD) return;
  __builtin_prefetch(&dealt->items[owners[ADDRESSES_AHEAD]]);
  __builtin_prefetch(as_list(dealt->items[owners[LISTS_AHEAD]]));
}

/* Item i of the result is a list of the `items` whose `owners` is i, in their order. */
static struct list *deal(struct runtime *runtime, int64_t hands, const int64_t *owners,
                         const value *items, int64_t count) {
  struct list *dealt = list_new(runtime, hands);
  for (int64_t hand = 0; hand < hands; hand++) {
    context_poll(runtime->context);
    dealt->items[hand] = 0;
  }
  for (int64_t i = 0; i < count; i++) {
    context_poll(runtime->context);
    dealt->items[owners[i]]++;
  }
  for (int64_t hand = 0; hand < hands; hand++) {
    context_poll(runtime->context);
    struct list *list = list_new(runtime, dealt->items[hand]);
    list->length = 0;
    dealt->items[hand] = from_pointer(list);
  }
  for (int64_t i = 0; i < count; i++) {
    context_poll(runtime->context);
    prefetch_hands(dealt, owners + i, count - i);
    struct list *list = (struct list *)as_list(dealt->items[owners[i]]);
    list->items[list->length++] = items[i];
  }
  return dealt;
}

BUILTIN(primitive_adjacency) {
  const struct list *edges = as_list(arguments[1]);
  require_natural(runtime, "the number of vertices", arguments[0]);
  value *sources = stack_take(&runtime->stack, (size_t)edges->length);
  value *targets = stack_take(&runtime->stack, (size_t)edges->length);
  for (int64_t i = 0; i < edges->length; i++) {
    context_poll(runtime->context);
    sources[i] = as_list(edges->items[i])->items[0];
    targets[i] = as_list(edges->items[i])->items[1];
    require_vertex(runtime, sources[i], arguments[0]);
    require_vertex(runtime, targets[i], arguments[0]);
  }
  return from_pointer(deal(runtime, arguments[0], sources, targets, edges->length));
}

BUILTIN(primitive_undirected) {
  const struct list *edges = as_list(arguments[0]);
  struct list *both = list_new(runtime, 2 * edges->length);
  for (int64_t i = 0; i < edges->length; i++) {
    context_poll(runtime->context);
    const value *ends = as_list(edges->items[i])->items;
    both->items[i] = edges->items[i];
    both->items[edges->length + i] = pair_of(runtime, ends[1], ends[0]);
  }
  return from_pointer(both);
}

/* A forest over the indexes of a set's elements, in which no parent comes after its child. */
static int64_t *forest_new(struct runtime *runtime, int64_t count) {
  int64_t *parents = stack_take(&runtime->stack, (size_t)count);
  for (int64_t i = 0; i < count; i++) {
    context_poll(runtime->context);
    parents[i] = i;
  }
  return parents;
}

static int64_t root_of(int64_t *parents, int64_t index) {
  while (parents[index] != index) index = parents[index] = parents[parents[index]];
  return index;
}

static void join(int64_t *parents, int64_t left, int64_t right) {
  left = root_of(parents, left);
  right = root_of(parents, right);
  parents[left > right ? left : right] = left > right ? right : left;
}

/* The trees as sets, by least element. Each parent gives way to the number of its tree. */
static value forest_parts(struct runtime *runtime, const struct type *element,
                          const struct list *elements, int64_t *parents) {
  int64_t trees = 0;
  for (int64_t i = 0; i < elements->length; i++)
    parents[i] = parents[i] == i ? trees++ : parents[parents[i]];
  struct list *parts = deal(runtime, trees, parents, elements->items, elements->length);
  for (int64_t i = 0; i < trees; i++)
    parts->items[i] = set_of_ascending(runtime, element, as_list(parts->items[i]));
  return from_pointer(parts);
}

/* Whether `other` comes before the cell that is above `cell`, which is not in the first row. */
static bool is_before_cell_above(value other, value cell) {
  int64_t above = cell_row(cell) - 1;
  return cell_row(other) < above ||
         (cell_row(other) == above && cell_column(other) < cell_column(cell));
}

static value listed_grid_components(struct runtime *runtime, const struct list *cells) {
  int64_t *parents = forest_new(runtime, cells->length);
  const value *items = cells->items;
  for (int64_t i = 1, above = 0; i < cells->length; i++) {
    context_poll(runtime->context);
    int64_t row = cell_row(items[i]);
    int64_t column = cell_column(items[i]);
    if (cell_row(items[i - 1]) == row && cell_column(items[i - 1]) + 1 == column)
      join(parents, i - 1, i);
    if (row == cell_row(items[0])) continue;
    while (is_before_cell_above(items[above], items[i])) above++;
    if (cell_row(items[above]) == row - 1 && cell_column(items[above]) == column)
      join(parents, above, i);
  }
  return forest_parts(runtime, &type_cell, cells, parents);
}

/* Spreads a step up, down and left and, by a carry, right to the end of each run of cells. No
   direction waits for another. */
static inline uint64_t flood(uint64_t part, uint64_t cells, uint64_t has_right, unsigned stride) {
  uint64_t rightwards = ((part & has_right) + has_right) ^ has_right;
  return part | ((part << stride | part >> stride) & cells) | (part >> 1 & has_right) | rightwards;
}

static value word_grid_components(struct runtime *runtime, value grid) {
  unsigned tag = set_tag(grid);
  unsigned stride = layouts[tag].stride;
  uint64_t rest = set_bits(grid);
  uint64_t has_right = (rest & rest << 1 & ~layouts[tag].first_column) >> 1;
  struct list *parts = stack_list(&runtime->stack, SET_BITS);
  int64_t count = 0;
  while (rest) {
    uint64_t part = rest & -rest;
    /* Four steps to a test, since a wrong guess at the loop's end costs more than a step. */
    for (uint64_t before = 0; (part != before) & (part != rest);) {
      part = flood(flood(part, rest, has_right, stride), rest, has_right, stride);
      before = flood(part, rest, has_right, stride);
      part = flood(before, rest, has_right, stride);
    }
    parts->items[count++] = set_from_bits(tag, part);
    rest ^= part;
  }
  return list_shorten(runtime, parts, count);
}

/* The run of ones in `bits` that holds the lowest of the seeds. */
static uint64_t run_around(uint64_t bits, uint64_t seeds) {
  uint64_t gaps_below = ~bits & ((seeds & -seeds) - 1);
  return bits & ~(bits + (UINT64_C(1) << bit_length(gaps_below)));
}

/* Moves the part that holds the first cell of row `top` out of `rest`, a run of cells at a time.
   A row is pending when the part has grown next to it. */
static void flood_grid(uint64_t *rest, unsigned count, unsigned top, uint64_t *part) {
  part[top] = run_around(rest[top], rest[top]);
  rest[top] ^= part[top];
  for (uint64_t pending = UINT64_C(2) << top; pending;) {
    unsigned row = lowest_bit(pending);
    if (row >= count) break;
    pending &= pending - 1;
    uint64_t touched = (row ? part[row - 1] : 0) | (row + 1 < count ? part[row + 1] : 0);
    uint64_t left = rest[row];
    while (left & touched) left ^= run_around(left, left & touched);
    uint64_t taken = rest[row] ^ left;
    part[row] |= taken;
    rest[row] = left;
    bool spreads_up = row && (taken & rest[row - 1]);
    pending |= (uint64_t)spreads_up << row >> 1 | (uint64_t)(taken != 0) << row << 1;
  }
}

/* The vertex's index among the ascending vertices, or -1. */
static int64_t index_of(const struct list *vertices, value vertex) {
  int64_t at = 0;
  for (int64_t count = vertices->length; count > 1; count -= count / 2)
    if (vertices->items[at + count / 2] <= vertex) at += count / 2;
  return vertices->items[at] == vertex ? at : -1;
}

/* The same for every number from the least vertex to the greatest, or NULL if they are sparse. */
static const int64_t *index_table(struct runtime *runtime, const struct list *vertices) {
  int64_t least = vertices->items[0];
  size_t span = (size_t)(vertices->items[vertices->length - 1] - least) + 1;
  if (span > (size_t)vertices->length * SPAN_FOR_A_VERTEX) return NULL;
  int64_t *indexes = memset(stack_take(&runtime->stack, span), -1, span * sizeof *indexes);
  for (int64_t i = 0; i < vertices->length; i++) indexes[vertices->items[i] - least] = i;
  return indexes;
}

static value listed_graph_components(struct runtime *runtime, const struct list *vertices,
                                     const struct list *adjacency) {
  if (!vertices->length) return from_pointer(vertices);
  value least = vertices->items[0];
  value greatest = vertices->items[vertices->length - 1];
  require_vertex(runtime, least, adjacency->length);
  require_vertex(runtime, greatest, adjacency->length);
  const int64_t *indexes = index_table(runtime, vertices);
  int64_t *parents = forest_new(runtime, vertices->length);
  for (int64_t i = 0; i < vertices->length; i++) {
    context_poll(runtime->context);
    const struct list *targets = as_list(adjacency->items[vertices->items[i]]);
    for (int64_t j = 0; j < targets->length; j++) {
      value target = targets->items[j];
      if (target < least || target > greatest) continue;
      int64_t index = indexes ? indexes[target - least] : index_of(vertices, target);
      if (index >= 0) join(parents, i, index);
    }
  }
  return forest_parts(runtime, &type_int, vertices, parents);
}

/* For each vertex, a run of rows: those that an edge in either direction joins to it. */
struct neighbours {
  uint64_t *bits;
  unsigned rows;
};

static void add_edges(struct neighbours near, const struct list *adjacency, uint64_t vertex,
                      uint64_t count) {
  const struct list *targets = as_list(adjacency->items[vertex]);
  for (int64_t i = 0; i < targets->length; i++) {
    uint64_t target = (uint64_t)targets->items[i];
    if (target >= count) continue;
    near.bits[vertex * near.rows + target / ROW_BITS] |= UINT64_C(1) << target % ROW_BITS;
    near.bits[target * near.rows + vertex / ROW_BITS] |= UINT64_C(1) << vertex % ROW_BITS;
  }
}

/* An address stands for one graph only if it is permanent. */
struct graph_cache {
  const struct list *adjacency;
  bool permanent;
  uint64_t *bits; /* with room for any graph */
};

/* The neighbours in the whole of a permanent graph; with no bits for any other. */
static struct neighbours cached_neighbours(struct runtime *runtime, const struct list *adjacency) {
  if (stack_holds(&runtime->stack, runtime->stack.base, from_pointer(adjacency)) ||
      !optimisation_fires(runtime->context, OPTIMISATION_GRAPH_CACHE))
    return (struct neighbours){0};
  if (!runtime->graphs)
    runtime->graphs =
        arena_allocate(&runtime->permanent, 1 << GRAPH_CACHE_BITS, sizeof *runtime->graphs);
  struct graph_cache *entry =
      &runtime->graphs[hash_word((uintptr_t)adjacency) >> (64 - GRAPH_CACHE_BITS)];
  if (!entry->bits)
    entry->bits =
        arena_allocate(&runtime->permanent, WIDE_VERTICES, WIDE_INTEGER_ROWS * sizeof *entry->bits);
  size_t count = adjacency->length < WIDE_VERTICES ? (size_t)adjacency->length : WIDE_VERTICES;
  struct neighbours near = {entry->bits, (unsigned)(count + ROW_BITS - 1) / ROW_BITS};
  if (entry->adjacency != adjacency) {
    entry->adjacency = adjacency;
    entry->permanent = arena_holds(&runtime->permanent, adjacency);
    memset(near.bits, 0, count * near.rows * sizeof *near.bits);
    for (size_t vertex = 0; entry->permanent && vertex < count; vertex++)
      add_edges(near, adjacency, vertex, count);
  }
  return entry->permanent ? near : (struct neighbours){0};
}

/* They are right at least among these vertices, whose rows are given too. */
ALWAYS_INLINE struct neighbours neighbours_among(struct runtime *runtime,
                                                 const struct list *adjacency, value vertices,
                                                 struct rows rows) {
  size_t count = (rows.count - 1) * ROW_BITS + bit_length(rows.bits[rows.count - 1]);
  require_vertex(runtime, (int64_t)count - 1, adjacency->length);
  struct neighbours near = cached_neighbours(runtime, adjacency);
  if (near.bits) return near;
  near = (struct neighbours){rows_start_empty(runtime, (unsigned)count * rows.count), rows.count};
  value vertex;
  for (struct set_cursor cursor = set_cursor(vertices); set_next(&cursor, &vertex);)
    add_edges(near, adjacency, (uint64_t)vertex, count);
  return near;
}

static value word_graph_components(struct runtime *runtime, value vertices,
                                   const struct list *adjacency) {
  uint64_t rest = set_bits(vertices);
  struct neighbours near =
      neighbours_among(runtime, adjacency, vertices, (struct rows){&(uint64_t){rest}, 1});
  struct list *parts = stack_list(&runtime->stack, SET_BITS);
  int64_t count = 0;
  while (rest) {
    uint64_t before = rest;
    uint64_t pending = rest & -rest;
    for (rest ^= pending; (pending != 0) & (rest != 0);) {
      uint64_t reached = near.bits[(size_t)lowest_bit(pending) * near.rows] & rest;
      pending = (pending & (pending - 1)) | reached;
      rest ^= reached;
    }
    parts->items[count++] = set_from_bits(SET_TAG_INTEGERS, before ^ rest);
  }
  return list_shorten(runtime, parts, count);
}

/* Moves the part that holds the first vertex of row `top` out of `rest`. */
static void flood_graph(struct neighbours near, uint64_t *rest, unsigned count, unsigned top,
                        uint64_t *part) {
  uint64_t frontier[WIDE_INTEGER_ROWS] = {0};
  frontier[top] = part[top] = rest[top] & -rest[top];
  rest[top] ^= part[top];
  for (unsigned pending = 1U << top; pending;) {
    unsigned from = lowest_bit(pending);
    uint64_t sources = frontier[from];
    frontier[from] = 0;
    pending &= pending - 1;
    for (unsigned to = top; to < count; to++) {
      const uint64_t *bits = near.bits + (size_t)from * ROW_BITS * near.rows + to;
      uint64_t reached = 0;
      for (uint64_t left = sources; left; left &= left - 1)
        reached |= bits[(size_t)lowest_bit(left) * near.rows];
      reached &= rest[to];
      rest[to] ^= reached;
      part[to] |= reached;
      frontier[to] |= reached;
      pending |= (unsigned)(reached != 0) << to;
    }
  }
}

/* Of a grid if there are no neighbours. Parts stay where they are made, so none is copied. */
static value wide_components(struct runtime *runtime, value set, const struct neighbours *near) {
  struct rows rows = wide_rows(set);
  uint64_t rest[WIDE_ROWS];
  memcpy(rest, rows.bits, rows.count * sizeof *rest);
  struct builder builder = builder_start(runtime);
  for (unsigned top = 0; top < rows.count; top++)
    while (rest[top]) {
      uint64_t *part = rows_start_empty(runtime, rows.count);
      if (near)
        flood_graph(*near, rest, rows.count, top, part);
      else
        flood_grid(rest, rows.count, top, part);
      builder_push_word(runtime, rows_finish(runtime, set_wide_kind(set), part));
    }
  return builder_finish_list(runtime, &builder, near ? &type_integers : &type_grid);
}

BUILTIN(primitive_grid_components) {
  value grid = arguments[0];
  if (set_tag(grid)) return word_grid_components(runtime, grid);
  if (set_is_wide(grid)) return wide_components(runtime, grid, NULL);
  return listed_grid_components(runtime, set_elements(runtime, grid));
}

BUILTIN(primitive_graph_components) {
  value vertices = arguments[0];
  const struct list *adjacency = as_list(arguments[1]);
  if (set_tag(vertices)) return word_graph_components(runtime, vertices, adjacency);
  if (!set_is_wide(vertices))
    return listed_graph_components(runtime, set_elements(runtime, vertices), adjacency);
  struct neighbours near = neighbours_among(runtime, adjacency, vertices, wide_rows(vertices));
  return wide_components(runtime, vertices, &near);
}
