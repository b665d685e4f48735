/* A plane is all the states that agree in the field which the questions raise most slowly. The
   planes just behind the key show how far the other fields go, and whether all between is wanted.

   What is solved but never asked for is at most a small share of the time so far, or of the planes
   so far. */
#include "native/fill/lookahead.h"

#include <math.h>

enum {
  FEWEST_STEADY_NOTICES = 6,
  NOTICE_GAP = 97, /* a prime, so that notices do not keep step with an inner loop */
  SAMPLED_CELLS = 256,
  PLANES_PER_RISK = 8, /* one plane may be solved in vain for so many that were wanted */
  TIME_PER_RISK = 48,
  PATIENCE = 8,
  MOST_FAILURES = 4
};

static const double LEAST_DENSITY = 0.75;
static const double SHORTEST_SECONDS = 2e-3;
static const double GRACE_SECONDS = 0.1;

/* False if no field has been rising. */
static bool find_slowest(struct lookahead *self, const struct table *table, uint64_t key,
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

static struct subbox whole_box(const struct table *table, unsigned slowest) {
  struct subbox box = {.table = table, .order = {.count = 1, .fields = {slowest}}};
  for (unsigned field = 0; field < table->fields; field++) {
    box.high[field] = table->extents[field] - 1;
    if (field != slowest) box.order.fields[box.order.count++] = field;
  }
  return box;
}

/* Shrinks the subbox round its solved states. False unless they nearly fill it then. */
static bool shrink_to_solved(struct context *context, struct subbox *subbox) {
  struct subbox solved = *subbox;
  for (unsigned field = 0; field < subbox->table->fields; field++)
    if (field != subbox->order.fields[0]) solved.low[field] = UINT64_MAX, solved.high[field] = 0;
  double count = 0;
  uint64_t key = subbox_first(subbox);
  do {
    context_poll(context);
    if (!(*table_cell(subbox->table, key) & CELL_SOLVED)) continue;
    subbox_widen(&solved, key);
    count++;
  } while (subbox_advance(subbox, &key));
  *subbox = solved;
  return count > 0 && count >= LEAST_DENSITY * subbox_volume(subbox);
}

static uint64_t planes_to_risk(const struct lookahead *self, const struct filler *filler,
                               double plane_cells, uint64_t planes_so_far) {
  double seconds = fmax(SHORTEST_SECONDS, (clock_seconds() - self->start) / TIME_PER_RISK);
  double for_threads = filler->solver.traits.is_shareable ? 2 * filler->workers->pool.size : 1;
  double planes = fmax(fmax(filler->rate * seconds, SAMPLED_CELLS) / plane_cells, for_threads);
  return (uint64_t)fmin(planes, (double)planes_so_far / PLANES_PER_RISK);
}

/* The subbox to fill, from the plane `at` on. False if there is none. */
static bool plan_ahead(const struct lookahead *self, const struct filler *filler, uint64_t at,
                       struct subbox *subbox) {
  const struct table *table = &filler->solver.ruleset->values;
  unsigned field = self->field;
  *subbox = whole_box(table, field);
  double plane_cells = subbox_volume(subbox) / (double)subbox_side(subbox, field);
  uint64_t sampled = (uint64_t)ceil(SAMPLED_CELLS / plane_cells);
  if (at < sampled || at < PLANES_PER_RISK || at > table->extents[field]) return false;
  *subbox = subbox_slice(subbox, field, at - sampled, sampled);
  if (!shrink_to_solved(filler->solver.host->runtime->context, subbox)) return false;
  uint64_t planes = planes_to_risk(self, filler, subbox_volume(subbox) / (double)sampled, at);
  subbox->low[field] = at;
  subbox->high[field] = at + planes - 1;
  return planes && !(subbox->high[field] >> table->field_bits);
}

size_t lookahead_notice(struct lookahead *lookahead, struct filler *filler, uint64_t key) {
  const struct table *table = &filler->solver.ruleset->values;
  struct context *context = filler->solver.host->runtime->context;
  size_t long_gap = NOTICE_GAP + table->count / 16;
  unsigned field = 0;
  if (lookahead->failures == MOST_FAILURES ||
      !optimisation_is_on(context, OPTIMISATION_SOLVE_AHEAD))
    return SIZE_MAX / 2;
  if (!table->cells || !table_key_has_fields(table, key)) return long_gap;
  if (lookahead->start <= 0) lookahead->start = clock_seconds();
  if (!find_slowest(lookahead, table, key, &field)) return NOTICE_GAP + table->count / 64;
  uint64_t at = table_field(table, key, field);
  if (field == lookahead->field && at < lookahead->frontier) return NOTICE_GAP;
  lookahead->field = field;
  lookahead->frontier = 0;
  struct subbox subbox;
  if (!plan_ahead(lookahead, filler, at, &subbox)) return long_gap;
  optimisation_fires(context, OPTIMISATION_SOLVE_AHEAD);
  double now = clock_seconds();
  struct fill_report report =
      fill_subbox(filler, &subbox, now + GRACE_SECONDS + PATIENCE * (now - lookahead->start));
  lookahead->frontier = subbox.high[field] + 1;
  if (report.finished && report.missed <= report.visited / PLANES_PER_RISK) return 0;
  lookahead->failures++;
  return table->count;
}
