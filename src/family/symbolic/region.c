/* Fourier-Motzkin elimination, with each constraint rounded to the integer points. Eliminating x
   from a x >= l and b x <= u loses nothing over the integers when a or b is 1. */
#include "family/symbolic/region.h"

#include <string.h>

void region_init(struct region *region) {
  region->count = 0;
  region->empty = region->inexact = false;
}

void region_copy(struct region *copy, const struct region *region) {
  memcpy(copy, region, offsetof(struct region, constraints) + region->count * sizeof(struct form));
}

void region_require(struct region *region, struct form form) {
  int32_t content = form_content(&form);
  region->inexact |= form.wild;
  if (!content) {
    region->empty |= form.constant < 0;
    return;
  }
  form = form_divide(form, content);
  struct form *same = NULL;
  for (size_t i = 0; i < region->count; i++) {
    struct form *other = &region->constraints[i];
    if (forms_parallel(other, &form, 1))
      same = other;
    else if (other->constant + form.constant < 0 && forms_parallel(other, &form, -1))
      region->empty = true;
  }
  if (same)
    same->constant = wide_min(same->constant, form.constant);
  else if (region->count < REGION_CAPACITY)
    region->constraints[region->count++] = form;
  else
    region->inexact = true;
}

void region_forbid(struct region *region, struct form form) {
  region_require(region, form_subtract(form_constant(-1), form));
}

void region_confine(struct region *region, struct form form, struct interval interval) {
  if (interval.least > -WIDE_INFINITY) region_require(region, form_plus(form, -interval.least));
  if (interval.most < WIDE_INFINITY) region_forbid(region, form_plus(form, -interval.most - 1));
}

/* Moves the constraints that have the column into `taken`, and gives their number. */
static size_t take_column(struct region *region, size_t column, struct form *taken) {
  size_t kept = 0;
  size_t count = 0;
  for (size_t i = 0; i < region->count; i++) {
    if (region->constraints[i].coefficients[column])
      taken[count++] = region->constraints[i];
    else
      region->constraints[kept++] = region->constraints[i];
  }
  region->count = kept;
  return count;
}

void region_substitute(struct region *region, size_t column, struct form replacement) {
  struct form taken[REGION_CAPACITY];
  size_t count = take_column(region, column, taken);
  for (size_t i = 0; i < count; i++)
    region_require(region, form_substitute(taken[i], column, replacement));
}

bool region_solve(const struct region *region, size_t column, struct form *solution) {
  for (size_t i = 0; i < region->count; i++) {
    const struct form *upper = &region->constraints[i];
    if (upper->coefficients[column] != -1) continue;
    for (size_t j = 0; j < region->count; j++) {
      const struct form *lower = &region->constraints[j];
      if (lower->constant != -upper->constant || !forms_parallel(lower, upper, -1)) continue;
      *solution = *upper;
      solution->coefficients[column] = 0;
      return true;
    }
  }
  return false;
}

static void eliminate(struct region *region, size_t column) {
  struct form taken[REGION_CAPACITY];
  size_t count = take_column(region, column, taken);
  for (size_t i = 0; i < count; i++) {
    int32_t lower = taken[i].coefficients[column];
    for (size_t j = 0; j < count && lower > 0; j++) {
      int32_t upper = -taken[j].coefficients[column];
      if (upper <= 0) continue;
      region->inexact |= lower != 1 && upper != 1;
      region_require(region, form_combine(upper, taken[i], lower, taken[j]));
    }
  }
}

/* Removes one of the columns by an equation if it can, since that is exact and adds nothing. */
static unsigned project_one(struct region *region, unsigned columns) {
  for (unsigned left = columns; left; left &= left - 1) {
    size_t column = (size_t)__builtin_ctz(left);
    struct form solution;
    if (!region_solve(region, column, &solution)) continue;
    region_substitute(region, column, solution);
    return 1U << column;
  }
  size_t last = (size_t)(31 - __builtin_clz(columns));
  eliminate(region, last);
  return 1U << last;
}

void region_project(struct region *region, unsigned columns) {
  unsigned used = 0;
  for (size_t i = 0; i < region->count; i++) used |= form_columns(&region->constraints[i]);
  for (columns &= used; columns && !region->empty;) columns &= ~project_one(region, columns);
}

/* Leaves a region of one column, which holds the values of the form less its constant. */
static size_t isolate(struct region *region, struct form form) {
  unsigned columns = form_columns(&form);
  size_t column = (size_t)__builtin_ctz(columns);
  form.constant = 0;
  if (columns != 1U << column || form.coefficients[column] != 1) {
    column = COLUMN_SCRATCH;
    region_confine(region, form_subtract(form, form_variable(column)), (struct interval){0, 0});
  }
  region_project(region, ~(1U << column));
  return column;
}

struct interval region_bounds(const struct region *region, struct form form) {
  const struct interval none = {WIDE_INFINITY, -WIDE_INFINITY};
  struct interval bounds = {-WIDE_INFINITY, WIDE_INFINITY};
  if (form.wild) return bounds;
  if (!form_columns(&form)) return (struct interval){form.constant, form.constant};
  struct region line;
  region_copy(&line, region);
  size_t column = isolate(&line, form);
  if (line.empty) return none;
  for (size_t i = 0; i < line.count; i++) {
    const struct form *constraint = &line.constraints[i];
    if (constraint->coefficients[column] > 0)
      bounds.least = form.constant - constraint->constant;
    else
      bounds.most = form.constant + constraint->constant;
  }
  return bounds;
}

bool region_is_empty(const struct region *region) {
  struct region point;
  region_copy(&point, region);
  region_project(&point, ~0U);
  return point.empty;
}

void regions_push(struct regions *regions, const struct region *region) {
  if (region->empty) return;
  for (size_t i = 0; i < region->count; i++)
    VECTOR_PUSH(regions->context, regions->constraints, region->constraints[i]);
  VECTOR_PUSH(regions->context, regions->ends, regions->constraints.count);
}

void regions_get(const struct regions *regions, size_t index, struct region *region) {
  region_init(region);
  for (size_t i = index ? regions->ends.items[index - 1] : 0; i < regions->ends.items[index]; i++)
    region->constraints[region->count++] = regions->constraints.items[i];
}

void regions_clear(struct regions *regions) {
  regions->constraints.count = regions->ends.count = 0;
}

void regions_drop_first(struct regions *regions, size_t count) {
  if (!count) return;
  size_t dropped = regions->ends.items[count - 1];
  regions->constraints.count -= dropped;
  for (size_t i = 0; i < regions->constraints.count; i++)
    regions->constraints.items[i] = regions->constraints.items[i + dropped];
  regions->ends.count -= count;
  for (size_t i = 0; i < regions->ends.count; i++)
    regions->ends.items[i] = regions->ends.items[i + count] - dropped;
}

static bool are_disjoint(const struct region *left, const struct region *right) {
  struct region both;
  region_copy(&both, left);
  for (size_t i = 0; i < right->count; i++) region_require(&both, right->constraints[i]);
  return region_is_empty(&both);
}

/* A point outside the cut breaks a first one of its constraints. */
static void push_difference(struct regions *regions, struct region *whole,
                            const struct region *cut) {
  for (size_t i = 0; i < cut->count; i++) {
    struct region outside;
    region_copy(&outside, whole);
    region_forbid(&outside, cut->constraints[i]);
    if (region_is_empty(&outside)) continue;
    regions_push(regions, &outside);
    region_require(whole, cut->constraints[i]);
  }
}

void regions_subtract(struct regions *regions, const struct region *cut) {
  size_t count = regions_count(regions);
  for (size_t i = 0; i < count; i++) {
    struct region whole;
    regions_get(regions, i, &whole);
    if (cut->empty || are_disjoint(&whole, cut))
      regions_push(regions, &whole);
    else
      push_difference(regions, &whole, cut);
  }
  regions_drop_first(regions, count);
}

void regions_free(void *regions) {
  struct regions *list = regions;
  VECTOR_FREE(list->context, list->constraints);
  VECTOR_FREE(list->context, list->ends);
}
