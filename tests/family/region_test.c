/* Random regions inside a small cube, against a list of their points. */
#include "support/random.h"
#include "support/run.h"

#include "family/symbolic/region.h"

enum { SIDE = 7, COLUMNS = 3, POINTS = SIDE * SIDE * SIDE, ROUNDS = 1500 };

static wide value_at(const struct form *form, int point) {
  wide sum = form->constant;
  for (size_t column = 0; column < COLUMNS; column++, point /= SIDE)
    sum += form->coefficients[column] * (point % SIDE);
  return sum;
}

static bool holds(const struct region *region, int point) {
  for (size_t i = 0; i < region->count; i++)
    if (value_at(&region->constraints[i], point) < 0) return false;
  return !region->empty;
}

static struct form random_form(struct random *random) {
  struct form form = form_constant(random_between(random, -6, 9));
  for (size_t column = 0; column < COLUMNS; column++)
    form.coefficients[column] = random_between(random, -2, 2);
  return form;
}

static void random_region(struct random *random, struct region *region) {
  region_init(region);
  for (size_t column = 0; column < COLUMNS; column++)
    region_confine(region, form_variable(column), (struct interval){0, SIDE - 1});
  for (int left = random_between(random, 1, 3); left--;)
    region_confine(region, random_form(random),
                   (struct interval){0, random_chance(random, 20) ? 0 : WIDE_INFINITY});
}

static void bounds_hold_at_every_point(void **state) {
  (void)state;
  struct random random = {1};
  int empty = 0;
  for (int round = 0; round < ROUNDS; round++) {
    struct region region;
    random_region(&random, &region);
    struct form form = random_form(&random);
    struct interval bounds = region_bounds(&region, form);
    bool is_empty = region_is_empty(&region);
    empty += is_empty;
    for (int point = 0; point < POINTS; point++)
      if (holds(&region, point))
        assert_true(!is_empty && bounds.least <= value_at(&form, point) &&
                    value_at(&form, point) <= bounds.most);
  }
  assert_in_range(empty, ROUNDS / 20, ROUNDS / 2);
}

static void a_projection_is_exact_or_says_so(void **state) {
  (void)state;
  struct random random = {2};
  int exact = 0;
  for (int round = 0; round < ROUNDS; round++) {
    struct region region;
    struct region shadow;
    random_region(&random, &region);
    region_copy(&shadow, &region);
    region_project(&shadow, 1);
    exact += !shadow.inexact;
    for (int line = 0; line < POINTS; line += SIDE) {
      bool meets = false;
      for (int point = line; point < line + SIDE; point++) meets |= holds(&region, point);
      if (meets || !shadow.inexact) assert_int_equal(holds(&shadow, line), meets);
    }
  }
  assert_in_range(exact, ROUNDS / 2, ROUNDS - 1);
}

static void a_difference_has_each_point_once(void **state) {
  (void)state;
  struct random random = {3};
  struct context context;
  context_init(&context);
  struct regions rest = {.context = &context};
  for (int round = 0; round < ROUNDS; round++) {
    struct region whole;
    struct region cut;
    random_region(&random, &whole);
    random_region(&random, &cut);
    regions_clear(&rest);
    regions_push(&rest, &whole);
    regions_subtract(&rest, &cut);
    int counts[POINTS] = {0};
    for (size_t i = 0; i < regions_count(&rest); i++) {
      struct region piece;
      regions_get(&rest, i, &piece);
      for (int point = 0; point < POINTS; point++) counts[point] += holds(&piece, point);
    }
    for (int point = 0; point < POINTS; point++)
      assert_int_equal(counts[point], holds(&whole, point) && !holds(&cut, point));
  }
  regions_free(&rest);
}

static void a_form_that_is_too_large_bounds_nothing(void **state) {
  (void)state;
  struct form form = form_scale(form_scale(form_variable(0), COEFFICIENT_LIMIT), 2);
  assert_true(form_plus(form, 1).wild);
  struct region region;
  region_init(&region);
  region_require(&region, form);
  assert_true(region.inexact && !region.empty && !region.count);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bounds_hold_at_every_point),
      cmocka_unit_test(a_projection_is_exact_or_says_so),
      cmocka_unit_test(a_difference_has_each_point_once),
      cmocka_unit_test(a_form_that_is_too_large_bounds_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
