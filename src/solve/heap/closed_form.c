#include "solve/heap/closed_form.h"

bool closed_form_may_hold(const struct heap_solver *solver) {
  const struct canonical_rules *rules = &solver->rules;
  return optimisation_is_on(solver->context, OPTIMISATION_CLOSED_FORM) && rules->takes.count == 1 &&
         rules->splits.count == 0 && rules->nimbers.count == 0 && !rules->given.growing &&
         rules->given.threshold <= HEAP_PERIOD_LIMIT;
}

/* Both bounds are below 2^63, so a finite cycle does not overflow. */
static uint64_t cycle_of(const struct closed_form *form) {
  return form->most == HEAP_ENDLESS ? HEAP_ENDLESS : form->least + form->most;
}

static uint64_t formula(const struct closed_form *form, uint64_t heap) {
  uint64_t place = heap - form->origin;
  if (form->most != HEAP_ENDLESS) place %= cycle_of(form);
  return form->least == 1 ? place : place / form->least;
}

uint64_t closed_form_value(const struct heap_solver *solver, uint64_t heap) {
  const struct closed_form *form = &solver->closed_form;
  if (heap < form->origin) return heap < solver->table.count ? tabulated(solver, heap) : 0;
  uint64_t step = formula(form, heap);
  return step < form->permuted ? tabulated(solver, form->origin + step) : step;
}

static bool is_permutation(const struct heap_solver *solver, uint64_t first, uint64_t count) {
  bool *seen = memory_allocate(solver->context, count + 1, sizeof *seen);
  uint64_t distinct = 0;
  for (uint64_t heap = first; heap < first + count; heap++) {
    uint64_t nimber = tabulated(solver, heap);
    if (nimber >= count || seen[nimber]) break;
    seen[nimber] = true;
    distinct++;
  }
  memory_free(solver->context, seen);
  return distinct == count;
}

/* How many heaps from the origin it takes to fill the gaps between the special heaps' values. */
static uint64_t count_permuted(struct heap_solver *solver) {
  const struct closed_form *form = &solver->closed_form;
  uint64_t special = lesser(solver->rules.given.threshold - form->origin, cycle_of(form));
  uint64_t count = special;
  for (uint64_t step = 0; step < special; step++)
    count = greater(count, (uint64_t)tabulated(solver, form->origin + step) + 1);
  if (count > lesser(cycle_of(form), HEAP_PERIOD_LIMIT)) return special;
  table_extend(solver, form->origin + count);
  return count;
}

static bool fit_special_heaps(struct heap_solver *solver) {
  struct closed_form *form = &solver->closed_form;
  uint64_t threshold = solver->rules.given.threshold;
  while (form->origin < threshold && !is_state(solver, form->origin)) form->origin++;
  if (solver->solid > form->origin) return false;
  if (form->least == 1 && form->origin < threshold) {
    form->permuted = count_permuted(solver);
    if (!is_permutation(solver, form->origin, form->permuted)) return false;
  }
  for (uint64_t heap = form->origin; heap < threshold; heap++)
    if (tabulated(solver, heap) != closed_form_value(solver, heap)) return false;
  return true;
}

static bool repeats(const struct heap_solver *solver, uint64_t heap) {
  const struct heap_period *period = &solver->period;
  return is_state(solver, heap) && closed_form_value(solver, heap) + period->saltus ==
                                       closed_form_value(solver, heap + period->period);
}

/* The formula has its least period from the origin on, and chance can extend that downward. */
static void record_period(struct heap_solver *solver) {
  const struct closed_form *form = &solver->closed_form;
  bool endless = form->most == HEAP_ENDLESS;
  struct heap_period *period = &solver->period;
  *period = (struct heap_period){
      .theorem = endless ? "the formula for taking any amount from p on"
                         : "the formula for taking any amount from p to q",
      .preperiod = form->origin + (endless ? form->permuted : 0),
      .period = endless ? form->least : cycle_of(form),
      .saltus = endless,
  };
  while (period->preperiod > 0 && repeats(solver, period->preperiod - 1)) period->preperiod--;
}

bool closed_form_find(struct heap_solver *solver) {
  struct closed_form *form = &solver->closed_form;
  if (solver->closed_form_tried || !closed_form_may_hold(solver)) return form->holds;
  table_extend(solver, solver->rules.given.threshold);
  const struct heap_take *take = solver->rules.takes.items;
  *form = (struct closed_form){false, take->least_rest, take->least, take->most, 0};
  form->holds =
      fit_special_heaps(solver) && optimisation_fires(solver->context, OPTIMISATION_CLOSED_FORM);
  if (form->holds) record_period(solver);
  solver->closed_form_tried = true;
  return form->holds;
}

static uint64_t step_of_value(const struct heap_solver *solver, uint64_t nimber) {
  const struct closed_form *form = &solver->closed_form;
  for (uint64_t step = 0; nimber < form->permuted && step < form->permuted; step++)
    if (tabulated(solver, form->origin + step) == nimber) return step;
  return nimber;
}

bool closed_form_nearest(const struct heap_solver *solver, uint64_t from, bool upward,
                         uint64_t nimber, uint64_t *heap) {
  const struct closed_form *form = &solver->closed_form;
  uint64_t cycle = cycle_of(form), first;
  if (__builtin_mul_overflow(step_of_value(solver, nimber), form->least, &first) || first >= cycle)
    return false;
  uint64_t last = first + lesser(form->least, cycle - first) - 1;
  uint64_t place = (from - form->origin) % cycle, distance = 0;
  if (place < first) distance = upward ? first - place : place + (cycle - last);
  if (place > last) distance = upward ? cycle - place + first : place - last;
  if (place > last && upward && form->most == HEAP_ENDLESS) return false;
  if (place < first && !upward && form->most == HEAP_ENDLESS) return false;
  if (distance > (upward ? INT64_MAX - from : from - form->origin)) return false;
  *heap = upward ? from + distance : from - distance;
  return true;
}
