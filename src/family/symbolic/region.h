/* Sets of integer points, each given by linear forms that are at least 0 on it.

   Every answer errs on one side only: a region that is called empty is empty, and a bound holds
   at every point. Where a step could only be made by adding points, the region says so. */
#ifndef GAMEC_FAMILY_SYMBOLIC_REGION_H
#define GAMEC_FAMILY_SYMBOLIC_REGION_H

#include "base/memory.h"
#include "family/symbolic/form.h"

enum { REGION_CAPACITY = 24 };

struct region {
  size_t count;
  bool empty;
  bool inexact; /* it may hold more points than it should */
  struct form constraints[REGION_CAPACITY];
};

/* Empty if `least` is above `most`. An open end is -WIDE_INFINITY or WIDE_INFINITY. */
struct interval {
  wide least, most;
};

/* Makes it the whole space. */
void region_init(struct region *region);
void region_copy(struct region *copy, const struct region *region);

/* Each keeps the points where the form is at least 0, below 0, or within the interval. */
void region_require(struct region *region, struct form form);
void region_forbid(struct region *region, struct form form);
void region_confine(struct region *region, struct form form, struct interval interval);

void region_substitute(struct region *region, size_t column, struct form replacement);

/* Finds an equation that gives the column in terms of the others. */
bool region_solve(const struct region *region, size_t column, struct form *solution);

/* Drops the columns in the mask: what is left are the points for which they have some values. */
void region_project(struct region *region, unsigned columns);

struct interval region_bounds(const struct region *region, struct form form);
bool region_is_empty(const struct region *region);

/* The mask of the columns from `first` up to `end`. */
static inline unsigned columns_between(size_t first, size_t end) {
  return (1U << end) - (1U << first);
}

/* A compact list of regions that are not empty. It starts as `{.context = context}`. */
struct regions {
  struct context *context;
  VECTOR(struct form) constraints;
  VECTOR(size_t) ends;
};

static inline size_t regions_count(const struct regions *regions) { return regions->ends.count; }

void regions_push(struct regions *regions, const struct region *region);
void regions_get(const struct regions *regions, size_t index, struct region *region);
void regions_clear(struct regions *regions);
void regions_drop_first(struct regions *regions, size_t count);

/* Takes the points of `cut` out of every region. Points stay where that would need more
   constraints than a region holds. */
void regions_subtract(struct regions *regions, const struct region *cut);

/* It takes a `struct regions *`, and so serves as a cleanup. */
void regions_free(void *regions);

#endif
