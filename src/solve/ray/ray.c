/* The options along a ray are the earlier points of its line. So each line keeps the set of its
   values so far, and a point's nimber is the mex of a few such sets, found 256 bits at a time.

   The points with a value are closed towards the origin. They therefore make up the start of every
   line, and the table can grow in any direction with nothing computed twice. It is kept as rows
   along the last axis. A point's value is at most the sum of its coordinates, the longest play. */
#include "solve/ray/ray.h"

#include "base/memory.h"
#include "solve/ray/line.h"

#include <assert.h>

#define EXTENT_LIMIT (UINT64_C(1) << RAY_EXTENT_BITS)
#define BOX_LIMIT (UINT64_C(1) << RAY_BOX_BITS)

/* A row runs ahead of its caller by one part in this many, since callers tend to go on. */
enum { OVERSHOOT_SHARE = 32, LEAST_OVERSHOOT = 16 };

/* The lines of this many points on are fetched into the cache. */
enum { LOOK_AHEAD = 4 };

enum { LEAST_LINE_BYTES = sizeof(struct line) + sizeof(union block) };

/* Inlined, so that a loop over a few rays can be unrolled. */
#define UNROLLED static inline __attribute__((always_inline))
#define EACH_RAY(count) _Pragma("GCC unroll 4") for (size_t i = 0; i < (count); i++)

struct row {
  uint16_t *low, *high; /* halves of the values; `high` is NULL while none can need it */
  uint32_t length, capacity;
};

typedef VECTOR(struct row) plane;

typedef VECTOR(struct line) sheaf;
typedef VECTOR(sheaf) face;

/* Lines are filed by their first point, under the axis along which no step is left there. */
struct ray {
  struct ray_step step;
  bool divides; /* the step takes more than 1 from some coordinate */
  face faces[RAY_AXES];
};

struct ray_solver {
  struct context *context;

  struct ray_step leaps[RAY_STEP_LIMIT];
  size_t ray_count, leap_count;
  VECTOR(plane) planes;
  struct line_store store;
  uint64_t point_count;
  struct ray rays[];
};

struct ray_solver *ray_solver_new(struct context *context, const struct ray_step *steps,
                                  size_t count) {
  struct ray_solver *solver =
      memory_allocate(context, 1, sizeof *solver + count * sizeof *solver->rays);
  solver->context = solver->store.arena.context = context;
  for (size_t i = 0; i < count; i++) {
    const uint32_t *takes = steps[i].takes;
    if (steps[i].repeats)
      solver->rays[solver->ray_count++] =
          (struct ray){.step = steps[i], .divides = (takes[0] | takes[1] | takes[2]) > 1};
    else
      solver->leaps[solver->leap_count++] = steps[i];
  }
  return solver;
}

static void free_face(struct context *context, face *sheaves) {
  for (size_t i = 0; i < sheaves->count; i++) VECTOR_FREE(context, sheaves->items[i]);
  VECTOR_FREE(context, *sheaves);
}

void ray_solver_free(struct ray_solver *solver) {
  if (!solver) return;
  struct context *context = solver->context;
  for (size_t i = 0; i < solver->ray_count; i++)
    for (size_t axis = 0; axis < RAY_AXES; axis++) free_face(context, &solver->rays[i].faces[axis]);
  for (size_t i = 0; i < solver->planes.count; i++) {
    plane *rows = &solver->planes.items[i];
    for (size_t j = 0; j < rows->count; j++) {
      memory_free(context, rows->items[j].low);
      memory_free(context, rows->items[j].high);
    }
    VECTOR_FREE(context, *rows);
  }
  VECTOR_FREE(context, solver->planes);
  arena_free(&solver->store.arena);
  memory_free(context, solver);
}

static const struct row *find_row(const struct ray_solver *solver, uint64_t x, uint64_t y) {
  if (x >= solver->planes.count || y >= solver->planes.items[x].count) return NULL;
  return &solver->planes.items[x].items[y];
}

static uint32_t row_length(const struct ray_solver *solver, uint64_t x, uint64_t y) {
  const struct row *row = find_row(solver, x, y);
  return row ? row->length : 0;
}

bool ray_look_up(const struct ray_solver *solver, const uint64_t point[RAY_AXES],
                 uint32_t *nimber) {
  const struct row *row = find_row(solver, point[0], point[1]);
  if (!row || point[2] >= row->length) return false;
  *nimber = row->low[point[2]] | (row->high ? (uint32_t)row->high[point[2]] << 16 : 0);
  return true;
}

/* A line starts at each point of the box from which there is no step. */
static uint64_t count_lines(const struct ray_step *step, const uint64_t point[RAY_AXES],
                            uint64_t box) {
  uint64_t inner = 1;
  for (size_t axis = 0; axis < RAY_AXES; axis++)
    inner *= point[axis] < step->takes[axis] ? 0 : point[axis] + 1 - step->takes[axis];
  return box - inner;
}

uint64_t ray_box_size(const uint64_t point[RAY_AXES]) {
  uint64_t box = 1;
  for (size_t axis = 0; axis < RAY_AXES; axis++) {
    if (point[axis] >= EXTENT_LIMIT || point[axis] >= BOX_LIMIT / box) return 0;
    box *= point[axis] + 1;
  }
  return box;
}

bool ray_fits(const struct ray_solver *solver, const uint64_t point[RAY_AXES]) {
  uint64_t box = ray_box_size(point);
  if (!box) return false;
  uint64_t bytes = box * sizeof(uint16_t);
  for (size_t i = 0; i < solver->ray_count; i++)
    bytes += count_lines(&solver->rays[i].step, point, box) * LEAST_LINE_BYTES;
  return bytes <= solver->context->memory_limit;
}

static void make_line(struct context *context, face *sheaves, size_t sheaf_number, size_t number) {
  while (sheaves->count <= sheaf_number) VECTOR_PUSH(context, *sheaves, (sheaf){0});
  sheaf *lines = &sheaves->items[sheaf_number];
  while (lines->count <= number) VECTOR_PUSH(context, *lines, (struct line){0});
}

/* The lines through the next `count` points of a row, which lie `stride` apart in one sheaf. */
struct crossing {
  struct line *line;
  ptrdiff_t stride;
  size_t count;
};

/* Along a row, lines that start on another face keep their sheaf and count up. Those that start on
   the row's own face count down, until the middle axis is the one to run out. */
static struct crossing cross(const struct ray *ray, const uint32_t point[RAY_AXES], size_t stop,
                             const sheaf *lines, size_t number) {
  const uint32_t *takes = ray->step.takes;
  struct line *line = &lines->items[number];
  if (stop != 2) return (struct crossing){line, 1, lines->count - number};
  if (takes[0] || takes[2] != 1) return (struct crossing){line, 0, 1};
  size_t count = takes[1] ? point[1] / takes[1] - point[2] : SIZE_MAX;
  return (struct crossing){line, -(ptrdiff_t)takes[1], count};
}

/* Valid until the next call for the same ray. */
static struct crossing find_lines(struct context *context, struct ray *ray,
                                  const uint32_t point[RAY_AXES]) {
  const uint32_t *takes = ray->step.takes;
  uint32_t steps = UINT32_MAX;
  size_t stop = 0;
  for (size_t axis = 0; axis < RAY_AXES; axis++) {
    if (!takes[axis]) continue;
    uint32_t room = ray->divides ? point[axis] / takes[axis] : point[axis];
    if (room >= steps) continue;
    steps = room;
    stop = axis;
  }
  size_t major = stop == 0 ? 1 : 0;
  size_t minor = stop == 2 ? 1 : 2;
  size_t sheaf_number = (size_t)(point[major] - steps * takes[major]) * takes[stop] +
                        (point[stop] - steps * takes[stop]);
  size_t number = point[minor] - steps * takes[minor];
  face *sheaves = &ray->faces[stop];
  if (sheaf_number >= sheaves->count || number >= sheaves->items[sheaf_number].count)
    make_line(context, sheaves, sheaf_number, number);
  return cross(ray, point, stop, &sheaves->items[sheaf_number], number);
}

static size_t collect_leaps(const struct ray_solver *solver, const uint32_t point[RAY_AXES],
                            uint32_t *nimbers) {
  size_t count = 0;
  for (size_t i = 0; i < solver->leap_count; i++) {
    uint64_t target[RAY_AXES]; /* one that is off the board wraps round, and is not found */
    for (size_t axis = 0; axis < RAY_AXES; axis++)
      target[axis] = (uint64_t)point[axis] - solver->leaps[i].takes[axis];
    count += ray_look_up(solver, target, &nimbers[count]);
  }
  return count;
}

UNROLLED uint32_t mex(struct line *const *lines, size_t line_count, const uint32_t *nimbers,
                      size_t nimber_count) {
  uint32_t block = 0;
  EACH_RAY (line_count)
    if (lines[i]->full > block) block = lines[i]->full;
  for (;; block++) {
    union block seen = {.words = {0}};
    EACH_RAY (line_count) line_gather(lines[i], block, &seen);
    for (size_t i = 0; i < nimber_count; i++)
      if (nimbers[i] / BLOCK_BITS == block) block_add(&seen, nimbers[i]);
    if (!block_is_full(&seen)) return block * BLOCK_BITS + block_mex(&seen);
  }
}

/* Whatever can fail comes before the first change. */
UNROLLED void append_point(struct ray_solver *solver, struct row *row,
                           const uint32_t point[RAY_AXES], struct line *const *lines,
                           size_t count) {
  uint32_t nimbers[RAY_STEP_LIMIT];
  uint32_t nimber = mex(lines, count, nimbers, collect_leaps(solver, point, nimbers));
  EACH_RAY (count) line_reserve(&solver->store, lines[i], nimber);
  EACH_RAY (count) line_add(lines[i], nimber);
  if (row->high) row->high[row->length] = (uint16_t)(nimber >> 16);
  row->low[row->length++] = (uint16_t)nimber;
}

UNROLLED void append_points(struct ray_solver *solver, struct row *row, uint32_t x, uint32_t y,
                            uint32_t length, size_t count) {
  struct crossing crossings[RAY_STEP_LIMIT];
  struct line *lines[RAY_STEP_LIMIT];
  EACH_RAY (count) crossings[i].count = 0;
  while (row->length < length) {
    const uint32_t point[RAY_AXES] = {x, y, row->length};
    context_poll(solver->context);
    EACH_RAY (count) {
      struct crossing *crossing = &crossings[i];
      if (crossing->count)
        crossing->line += crossing->stride;
      else
        *crossing = find_lines(solver->context, &solver->rays[i], point);
      crossing->count--;
      lines[i] = crossing->line;
      if (crossing->count >= LOOK_AHEAD) line_prefetch(lines[i] + LOOK_AHEAD * crossing->stride);
    }
    append_point(solver, row, point, lines, count);
  }
}

static struct row *make_row(struct ray_solver *solver, uint32_t x, uint32_t y, uint32_t length) {
  struct context *context = solver->context;
  if (x == solver->planes.count) VECTOR_PUSH(context, solver->planes, (plane){0});
  plane *rows = &solver->planes.items[x];
  if (y == rows->count) VECTOR_PUSH(context, *rows, (struct row){0});
  struct row *row = &rows->items[y];
  if (length <= row->capacity) return row;
  row->low = memory_resize(context, row->low, length, sizeof *row->low);
  if (row->high)
    row->high = memory_resize(context, row->high, length, sizeof *row->high);
  else if (x + y + length > UINT16_MAX)
    row->high = memory_allocate(context, length, sizeof *row->high);
  row->capacity = length;
  return row;
}

static void extend_row(struct ray_solver *solver, uint32_t x, uint32_t y, uint32_t length) {
  struct row *row = make_row(solver, x, y, length);
  solver->point_count += length - row->length;
  solver->context->progress = (struct progress){"states", solver->point_count, 0};
  switch (solver->ray_count) {
  case 2: append_points(solver, row, x, y, length, 2); break;
  case 3: append_points(solver, row, x, y, length, 3); break;
  case 4: append_points(solver, row, x, y, length, 4); break;
  default: append_points(solver, row, x, y, length, solver->ray_count);
  }
}

/* Rows get no longer away from the origin, so those that are too short are found from the far end.
 */
static void extend_box(struct ray_solver *solver, uint32_t last_x, uint32_t last_y,
                       uint32_t length) {
  uint32_t x = last_x;
  while (x > 0 && row_length(solver, x - 1, last_y) < length) x--;
  for (; x <= last_x; x++) {
    uint32_t y = last_y;
    while (y > 0 && row_length(solver, x, y - 1) < length) y--;
    for (; y <= last_y; y++) extend_row(solver, x, y, length);
  }
}

uint32_t ray_value(struct ray_solver *solver, const uint64_t point[RAY_AXES]) {
  uint32_t nimber = 0;
  if (ray_look_up(solver, point, &nimber)) return nimber;
  assert(ray_box_size(point));
  uint64_t length = point[2] + 1 + point[2] / OVERSHOOT_SHARE + (point[2] ? LEAST_OVERSHOOT : 0);
  if (length > EXTENT_LIMIT) length = EXTENT_LIMIT;
  extend_box(solver, (uint32_t)point[0], (uint32_t)point[1], (uint32_t)length);
  bool found = ray_look_up(solver, point, &nimber);
  assert(found);
  (void)found;
  return nimber;
}
