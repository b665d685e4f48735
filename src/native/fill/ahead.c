/* A plane is all the states that agree in the field which the questions raise most slowly. The
   planes just behind the key show how far the other fields go, and whether all between is wanted.

   What is solved in vain is at most a small share of the time so far, or of the planes so far. */
#include "native/fill/ahead.h"

#include <math.h>

enum {
  FEWEST_STEADY_NOTICES = 6,
  NOTICE_GAP = 97, /* a prime, so that notices do not keep step with an inner loop */
  WITNESS_CELLS = 256,
  PLANES_PER_RISK = 8, /* one plane may be solved in vain for so many that were wanted */
  TIME_PER_RISK = 48,
  PATIENCE = 8,
  MOST_FAILURES = 4
};

static const double LEAST_DENSITY = 0.75;
static const double SHORTEST_SECONDS = 2e-3;
static const double GRACE_SECONDS = 0.1;

/* False if no field has been rising. */
static bool find_slowest(struct forerunner *self, const struct table *table, uint64_t key,
                         unsigned *slowest) {
  unsigned longest = FEWEST_STEADY_NOTICES - 1;
  for (unsigned field = 0; field < table->fields; field++) {
    uint64_t now = table_field(table, key, field);
    uint64_t before = table_field(table, self->last_key, field);
    self->steady[field] = now < before ? 0 : self->steady[field] + 1;
    if (now < before) self->risen &= ~(1U << field);
    if (now > before) self->risen |= 1U << field;
    if (!(self->risen >> field & 1) || self->steady[field] <= longest) continue;
    longest = self->steady[field];
    *slowest = field;
  }
  self->last_key = key;
  return longest >= FEWEST_STEADY_NOTICES;
}

static struct region whole_box(const struct table *table, unsigned slowest) {
  struct region box = {.table = table, .order = {.count = 1, .fields = {slowest}}};
  for (unsigned field = 0; field < table->fields; field++) {
    box.high[field] = table->extents[field] - 1;
    if (field != slowest) box.order.fields[box.order.count++] = field;
  }
  return box;
}

/* Shrinks the region round its solved states. False unless they nearly fill it then. */
static bool shrink_to_solved(struct context *context, struct region *region) {
  struct region solved = *region;
  for (unsigned field = 0; field < region->table->fields; field++)
    if (field != region->order.fields[0]) solved.low[field] = UINT64_MAX, solved.high[field] = 0;
  double count = 0;
  uint64_t key = region_first(region);
  do {
    context_poll(context);
    if (!(*table_cell(region->table, key) & CELL_SOLVED)) continue;
    region_widen(&solved, key);
    count++;
  } while (region_advance(region, &key));
  *region = solved;
  return count > 0 && count >= LEAST_DENSITY * region_volume(region);
}

static uint64_t planes_to_risk(const struct forerunner *self, const struct filler *filler,
                               double plane_cells, uint64_t planes_so_far) {
  double seconds = fmax(SHORTEST_SECONDS, (clock_seconds() - self->start) / TIME_PER_RISK);
  double for_threads = filler->solver.traits.is_shareable ? 2 * filler->workshop->pool.size : 1;
  double planes = fmax(fmax(filler->rate * seconds, WITNESS_CELLS) / plane_cells, for_threads);
  return (uint64_t)fmin(planes, (double)planes_so_far / PLANES_PER_RISK);
}

/* The region to fill, from the plane `at` on. False if there is none. */
static bool plan_ahead(const struct forerunner *self, const struct filler *filler, uint64_t at,
                       struct region *region) {
  const struct table *table = &filler->solver.ruleset->values;
  unsigned field = self->field;
  *region = whole_box(table, field);
  double plane_cells = region_volume(region) / (double)region_side(region, field);
  uint64_t witnesses = (uint64_t)ceil(WITNESS_CELLS / plane_cells);
  if (at < witnesses || at < PLANES_PER_RISK || at > table->extents[field]) return false;
  *region = region_slice(region, field, at - witnesses, witnesses);
  if (!shrink_to_solved(filler->solver.host->runtime->context, region)) return false;
  uint64_t planes = planes_to_risk(self, filler, region_volume(region) / (double)witnesses, at);
  region->low[field] = at;
  region->high[field] = at + planes - 1;
  return planes && !(region->high[field] >> table->field_bits);
}

size_t forerunner_notice(struct forerunner *forerunner, struct filler *filler, uint64_t key) {
  const struct table *table = &filler->solver.ruleset->values;
  struct context *context = filler->solver.host->runtime->context;
  size_t long_gap = NOTICE_GAP + table->count / 16;
  unsigned field = 0;
  if (forerunner->failures == MOST_FAILURES ||
      !optimisation_is_on(context, OPTIMISATION_SOLVE_AHEAD))
    return SIZE_MAX / 2;
  if (!table->cells || !table_key_has_fields(table, key)) return long_gap;
  if (forerunner->start <= 0) forerunner->start = clock_seconds();
  if (!find_slowest(forerunner, table, key, &field)) return NOTICE_GAP + table->count / 64;
  uint64_t at = table_field(table, key, field);
  if (field == forerunner->field && at < forerunner->frontier) return NOTICE_GAP;
  forerunner->field = field;
  forerunner->frontier = 0;
  struct region region;
  if (!plan_ahead(forerunner, filler, at, &region)) return long_gap;
  optimisation_fires(context, OPTIMISATION_SOLVE_AHEAD);
  double now = clock_seconds();
  struct fill_report report =
      fill_region(filler, &region, now + GRACE_SECONDS + PATIENCE * (now - forerunner->start));
  forerunner->frontier = region.high[field] + 1;
  if (report.finished && report.missed <= report.visited / PLANES_PER_RISK) return 0;
  forerunner->failures++;
  return table->count;
}
