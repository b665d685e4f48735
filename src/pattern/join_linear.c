/* The table f is a linear combination of 1, t and u just when t and u are parallel once 1 and f
   have been projected out. Two random coordinates of that projection give each term a direction,
   and so one pass with a hash table finds every such pair, whatever the coefficients. Floating
   point only proposes: the coefficients are solved for in integers, and the offer is checked. */
#include "pattern/joins.h"

#include "pattern/buckets.h"
#include "pattern/offer.h"
#include "value/arithmetic.h"

#include <math.h>
#include <string.h>

enum {
  AXES = 3,
  DIRECTION_DROPPED_BITS = 22, /* of a double, to absorb rounding */
  PARTNER_LIMIT = 6
};

static const double NEGLIGIBLE = 1e-11;

struct projection {
  double along[AXES];
};

/* Taking differences from the first probe removes the constant. */
static struct projection project(const struct bank *bank, const int64_t *values) {
  struct projection projection = {{0}};
  for (size_t i = 1; i < bank->probe_count; i++) {
    double rise = (double)(int64_t)((uint64_t)values[i] - (uint64_t)values[0]);
    for (size_t axis = 0; axis < AXES; axis++)
      projection.along[axis] += rise * (int16_t)(bank->weights[i] >> (16 * (axis + 1)));
  }
  return projection;
}

/* divisor * f = coefficients[0] * t + coefficients[1] * u + constant. */
struct combination {
  int64_t coefficients[2], divisor, constant;
};

static bool rise_at(const int64_t *values, size_t probe, int64_t *rise) {
  return !checked_subtract(values[probe], values[0], rise);
}

/* Of the rises of two columns at two probes. */
static bool determinant(const int64_t *left, const int64_t *right, size_t i, size_t j,
                        int64_t *result) {
  int64_t a = 0, b = 0, c = 0, d = 0;
  return rise_at(left, i, &a) && rise_at(right, i, &b) && rise_at(left, j, &c) &&
         rise_at(right, j, &d) && !checked_multiply(a, d, &a) && !checked_multiply(b, c, &b) &&
         !checked_subtract(a, b, result);
}

/* By Cramer's rule. `u` is NULL for a single term. */
static bool solve_slopes(const struct bank *bank, const int64_t *t, const int64_t *u,
                         struct combination *found) {
  size_t i = 1, count = bank->probe_count;
  while (i < count && t[i] == t[0]) i++;
  if (i >= count) return false;
  if (!u) return rise_at(t, i, &found->divisor) && rise_at(bank->target, i, found->coefficients);
  for (size_t j = 1; j < count; j++)
    if (determinant(t, u, i, j, &found->divisor) && found->divisor)
      return determinant(bank->target, u, i, j, &found->coefficients[0]) &&
             determinant(t, bank->target, i, j, &found->coefficients[1]);
  return false;
}

static bool solve(const struct bank *bank, const int64_t *t, const int64_t *u,
                  struct combination *found) {
  int64_t *slopes = found->coefficients, common = 0, part = 0;
  if (!solve_slopes(bank, t, u, found) || checked_gcd(slopes[0], slopes[1], &common) ||
      checked_gcd(common, found->divisor, &common))
    return false;
  if (found->divisor < 0) common = -common;
  return !checked_divide(slopes[0], common, &slopes[0]) &&
         !checked_divide(slopes[1], common, &slopes[1]) &&
         !checked_divide(found->divisor, common, &found->divisor) &&
         !checked_multiply(found->divisor, bank->target[0], &found->constant) &&
         !checked_multiply(slopes[0], t[0], &part) &&
         !checked_subtract(found->constant, part, &found->constant) &&
         !checked_multiply(slopes[1], u ? u[0] : 0, &part) &&
         !checked_subtract(found->constant, part, &found->constant);
}

static void offer_combination(struct search *search, size_t first, size_t second) {
  const struct bank *bank = search->bank;
  size_t count = first == second ? 1 : 2;
  const struct formula *terms[] = {bank_formula(bank, first), bank_formula(bank, second)};
  struct combination found = {0};
  if (!search_wants(search, terms[0]->cost + (count == 2 ? terms[1]->cost : 0)) ||
      !solve(bank, bank_values(bank, first), count == 2 ? bank_values(bank, second) : NULL, &found))
    return;
  const struct formula *sum =
      formula_linear(&search->scratch, terms, found.coefficients, count, found.constant);
  search->budget--;
  offer(search, formula_by_constant(&search->scratch, OP_DIVIDE, sum, found.divisor));
}

/* False if the term is parallel to the table itself. */
static bool find_direction(struct projection term, struct projection table, uint64_t *direction) {
  double x = term.along[0] * table.along[2] - term.along[2] * table.along[0];
  double y = term.along[1] * table.along[2] - term.along[2] * table.along[1];
  if (fabs(y) <= NEGLIGIBLE * fabs(term.along[1] * table.along[2])) return false;
  double slope = x / y;
  memcpy(direction, &slope, sizeof slope);
  *direction >>= DIRECTION_DROPPED_BITS;
  return true;
}

void join_linear(struct search *search) {
  const struct bank *bank = search->bank;
  struct projection table = project(bank, bank->target);
  struct buckets buckets = buckets_new(&search->scratch, bank->count);
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    uint64_t direction = 0;
    if (!find_direction(project(bank, bank_values(bank, t)), table, &direction)) {
      offer_combination(search, t, t);
      continue;
    }
    size_t partners[PARTNER_LIMIT];
    size_t count = buckets_add(&buckets, direction, t, partners, PARTNER_LIMIT);
    for (size_t i = 0; i < count; i++) offer_combination(search, partners[i], t);
  }
}
