/* Answers from a closed form if there is one, else from a table that grows until it either holds
   the heap or proves a period. */
#include "solve/heap/closed_form.h"
#include "solve/heap/period.h"

#include <inttypes.h>
#include <string.h>

/* A table runs ahead of its caller by one part in this many, since callers tend to go on. */
enum { OVERSHOOT_SHARE = 128, LEAST_OVERSHOOT = 16 };

static void free_solver(void *solver) { heap_solver_free(solver); }

struct heap_solver *heap_solver_new(struct context *context, const char *name,
                                    const struct heap_rules *rules, struct heap_settings settings) {
  assert(settings.threads >= 1);
  struct heap_solver *solver = memory_allocate(context, 1, sizeof *solver);
  solver->context = context;
  solver->table.width = 1;
  solver->vector =
      vector_routines(settings.portable || !optimisation_is_on(context, OPTIMISATION_AVX2));
  thread_pool_init(&solver->pool, settings.threads);
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, free_solver, solver);
  size_t size = strlen(name) + 1;
  solver->name = memcpy(memory_allocate(context, size, 1), name, size);
  canonical_rules_init(context, &solver->rules, rules);
  cleanup_pop(context);
  return solver;
}

void heap_solver_free(struct heap_solver *solver) {
  if (!solver) return;
  struct context *context = solver->context;
  table_rest(solver);
  canonical_rules_free(context, &solver->rules);
  VECTOR_FREE(context, solver->special_states);
  memory_free(context, solver->table.cells);
  memory_free(context, solver->name);
  memory_free(context, solver);
}

bool solver_advance(struct heap_solver *solver, uint64_t count, bool eager) {
  while (!solver->period.theorem && solver->table.count < count) {
    uint64_t attempt = period_next_attempt(solver, eager);
    table_extend(solver, lesser(count, attempt));
    if (solver->table.count >= attempt && period_attempt(solver)) table_rest(solver);
  }
  return solver->period.theorem != NULL;
}

static bool fits_table(const struct heap_solver *solver, uint64_t heap) {
  return heap < HEAP_TABLE_LIMIT &&
         heap < solver->capacity + memory_available(solver->context) / solver->table.width;
}

static _Noreturn void refuse(const struct heap_solver *solver, uint64_t heap) {
  const char *obstacle = period_obstacle(solver);
  struct diagnostic *diagnostic =
      diagnose(solver->context, STATUS_LIMIT, NOWHERE,
               "heap %" PRIu64 " of '%s' is too large to tabulate%s, and %s", heap, solver->name,
               heap < HEAP_TABLE_LIMIT ? " in the memory that --max-memory allows" : "",
               obstacle ? obstacle : "no period was found");
  if (!obstacle)
    diagnostic_note(diagnostic, "the search for a period stops at %" PRIu64 " heaps",
                    HEAP_PERIOD_LIMIT);
  if (heap >= HEAP_TABLE_LIMIT)
    diagnostic_note(diagnostic, "a table holds at most %" PRIu64 " heaps", HEAP_TABLE_LIMIT);
  context_raise(solver->context);
}

/* Whether there is a proof once `count` heaps are tabulated, if not before. */
static bool search_period(struct heap_solver *solver, uint64_t count) {
  return solver_advance(solver, count, true) || period_attempt(solver);
}

static uint64_t with_overshoot(const struct heap_solver *solver, uint64_t heap) {
  uint64_t count = heap + 1 + greater(heap / OVERSHOOT_SHARE, LEAST_OVERSHOOT);
  return fits_table(solver, count) ? count : heap + 1;
}

/* Gets the heap into the table, or proves a period. */
static void reach(struct heap_solver *solver, uint64_t heap) {
  if (!fits_table(solver, heap)) {
    solver->expected = 0;
    if (period_obstacle(solver) || !search_period(solver, HEAP_PERIOD_LIMIT)) refuse(solver, heap);
    return;
  }
  uint64_t count = with_overshoot(solver, heap);
  bool leaps = heap / 2 > solver->table.count;
  solver->expected = leaps ? count : 0;
  solver_advance(solver, count, leaps);
}

/* The value of a heap that is too small for any take. */
static uint64_t mex_of_nimbers(const struct canonical_rules *rules) {
  uint64_t nimber = 0;
  while (moves_to_nimber(rules, nimber)) nimber++;
  return nimber;
}

uint64_t heap_value_beyond_table(struct heap_solver *solver, uint64_t heap) {
  if (heap < solver->rules.given.threshold) {
    if (!fits_table(solver, heap)) refuse(solver, heap);
    table_extend(solver, heap + 1);
    return tabulated(solver, heap);
  }
  if (heap < solver->rules.least_take) return mex_of_nimbers(&solver->rules);
  if (!heap_has_period(solver)) reach(solver, heap);
  if (solver->closed_form.holds) return closed_form_value(solver, heap);
  if (heap < solver->table.count) return tabulated(solver, heap);
  return period_value(solver, heap);
}

bool heap_has_period(struct heap_solver *solver) {
  return solver->period.theorem || closed_form_find(solver);
}

const struct heap_period *heap_known_period(const struct heap_solver *solver) {
  return solver->period.theorem ? &solver->period : NULL;
}

bool heap_may_prove_period(const struct heap_solver *solver) {
  if (solver->period.theorem || !period_obstacle(solver)) return true;
  return !solver->closed_form_tried && closed_form_may_hold(solver);
}

const struct heap_period *heap_prove_period(struct heap_solver *solver, uint64_t last) {
  if (heap_has_period(solver)) return &solver->period;
  if (period_obstacle(solver)) return NULL;
  solver->expected = last < HEAP_PERIOD_LIMIT ? last + 1 : 0;
  if (search_period(solver, lesser(last, HEAP_PERIOD_LIMIT - 1) + 1)) return &solver->period;
  if (last >= HEAP_PERIOD_LIMIT)
    fail_limit(solver->context, NOWHERE,
               "the first %" PRIu64 " heaps of '%s' prove no period, and the search stops there",
               HEAP_PERIOD_LIMIT, solver->name);
  return NULL;
}

const char *heap_algorithm(const struct heap_solver *solver) {
  if (solver->closed_form_tried ? solver->closed_form.holds : closed_form_may_hold(solver))
    return "a closed form";
  return table_method(solver);
}
