/* The table of values: its cells, and the choice of the kernel that fills them. */
#include "solve/heap/general.h"
#include "solve/heap/splitting.h"
#include "solve/heap/subtraction.h"

#include <inttypes.h>

/* The kernels index arrays by value. */
#define HEAP_VALUE_LIMIT (UINT64_C(1) << 31)

enum {
  LEAST_VALUE_LIMIT = 32,
  SPARE_SHARE = 64 /* the cells grow by at least one part in this many */
};

static void reserve(struct heap_solver *solver, uint64_t count) {
  if (count <= solver->capacity) return;
  uint64_t capacity = greater(count, solver->capacity + solver->capacity / SPARE_SHARE + 256);
  solver->table.cells =
      memory_resize(solver->context, solver->table.cells, capacity, solver->table.width);
  solver->capacity = capacity;
}

/* In place, from the top down, so that the narrow and the wide cells never both take memory. */
static void widen(struct heap_solver *solver) {
  struct heap_table *table = &solver->table;
  table->cells = memory_resize(solver->context, table->cells, solver->capacity, 2 * table->width);
  uint8_t *bytes = table->cells;
  for (uint64_t heap = table->count; heap-- > 0;) {
    if (table->width == 1) {
      uint16_t cell = bytes[heap];
      __builtin_memcpy(bytes + 2 * heap, &cell, sizeof cell);
    } else {
      uint32_t cell = heap_table_get(table, heap);
      __builtin_memcpy(bytes + 4 * heap, &cell, sizeof cell);
    }
  }
  table->width *= 2;
}

static void raise_value_limit(struct heap_solver *solver) {
  solver->value_limit = greater(solver->value_limit, LEAST_VALUE_LIMIT);
  while (solver->value_limit <= solver->largest ||
         moves_to_nimber(&solver->rules, solver->value_limit))
    solver->value_limit *= 2;
}

void table_admit(struct heap_solver *solver, uint64_t nimber) {
  if (nimber >= HEAP_VALUE_LIMIT)
    fail_limit(solver->context, NOWHERE,
               "heap %" PRIu64 " of '%s' has the value %" PRIu64
               ", but a table holds only values under %" PRIu64,
               solver->table.count, solver->name, nimber, HEAP_VALUE_LIMIT);
  while (nimber >> (8 * solver->table.width) != 0) widen(solver);
  solver->largest = (uint32_t)nimber;
  raise_value_limit(solver);
}

static void append_special(struct heap_solver *solver) {
  const struct heap_rules *given = &solver->rules.given;
  uint64_t heap = solver->table.count, nimber = 0;
  context_poll(solver->context);
  bool exists = given->special(given->data, heap, &nimber);
  reserve(solver, heap + 1);
  VECTOR_RESERVE(solver->context, solver->special_states, heap + 1);
  table_append(solver, exists ? nimber : 0);
  solver->special_states.items[solver->special_states.count++] = exists;
  if (!exists) solver->solid = heap + 1;
}

static void stop_kernel(struct heap_solver *solver) {
  if (!solver->kernel_state) return;
  solver->kernel->stop(solver->context, solver->kernel_state);
  memory_free(solver->context, solver->kernel_state);
  solver->kernel_state = NULL;
}

void table_rest(struct heap_solver *solver) {
  stop_kernel(solver);
  thread_pool_stop(&solver->pool);
}

/* Also lowers `end` to where a faster kernel can take over. */
static const struct kernel *choose_kernel(const struct heap_solver *solver, uint64_t *end) {
  if (subtraction_applies(solver)) return &subtraction_kernel;
  uint64_t first = block_least_heap(solver);
  if (solver->table.count >= first) return &splitting_kernel;
  *end = lesser(*end, first);
  return &general_kernel;
}

static void run_kernel(struct heap_solver *solver, uint64_t end) {
  const struct kernel *kernel = choose_kernel(solver, &end);
  if (kernel != solver->kernel) stop_kernel(solver);
  if (!solver->kernel_state) {
    solver->kernel = kernel;
    solver->kernel_state = memory_allocate(solver->context, 1, kernel->state_size);
    kernel->start(solver, solver->kernel_state);
  }
  uint64_t value_limit = solver->value_limit;
  kernel->run(solver, solver->kernel_state, end);
  if (solver->value_limit != value_limit) stop_kernel(solver);
}

static void abandon(void *solver) { table_rest(solver); }

void table_extend(struct heap_solver *solver, uint64_t count) {
  struct context *context = solver->context;
  while (solver->table.count < lesser(count, solver->rules.given.threshold)) append_special(solver);
  if (solver->table.count >= count) return;
  canonical_rules_grow(context, &solver->rules, count - 1);
  reserve(solver, count);
  raise_value_limit(solver);
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, abandon, solver);
  while (solver->table.count < count) {
    uint64_t done = solver->table.count;
    context->progress =
        (struct progress){"heaps", done, solver->expected > done ? solver->expected : 0};
    context_poll(context);
    run_kernel(solver, count);
  }
  cleanup_pop(context);
}

const char *table_method(const struct heap_solver *solver) {
  if (subtraction_applies(solver)) return subtraction_kernel.name;
  if (block_least_heap(solver) != HEAP_ENDLESS) return splitting_kernel.name;
  return solver->rules.splits.count > 0 ? general_kernel.name : "a sliding-window mex";
}
