/* Canonical forms: equal games share one, however they are written. */
#include "solve/misere/canon.h"
#include "support/random.h"
#include "support/run.h"

enum { BORN_BY_DAY_FOUR = 22 };

struct fixture {
  struct context context;
  struct forms forms;
  struct simplifier simplifier;
  struct canon canon;
};

static void fixture_start(struct fixture *fixture) {
  context_init(&fixture->context);
  forms_init(&fixture->forms, &fixture->context);
  fixture->simplifier = (struct simplifier){.forms = &fixture->forms};
  canon_init(&fixture->canon, &fixture->forms);
}

static void fixture_end(struct fixture *fixture) {
  canon_free(&fixture->canon);
  simplifier_free(&fixture->simplifier);
  forms_free(&fixture->forms);
  assert_int_equal(fixture->context.memory_used, 0);
}

/* The game whose options are those of `games` at the bits of `chosen`. */
static form choose(struct fixture *fixture, const form *games, uint32_t chosen) {
  simplifier_start(&fixture->simplifier);
  for (; chosen; chosen >>= 1, games++)
    if (chosen & 1) simplifier_add(&fixture->simplifier, *games);
  return simplifier_finish(&fixture->simplifier);
}

/* Replaces the games born by one day with those born by the next, and counts them. */
static size_t next_day(struct fixture *fixture, form *games, size_t count) {
  form born[32];
  for (uint32_t chosen = 0; chosen < 1U << count; chosen++)
    born[chosen] = choose(fixture, games, chosen);
  count = sort_forms(born, (size_t)1 << count);
  for (size_t i = 0; i < count; i++) games[i] = born[i];
  return count;
}

static form canonical_sum(struct fixture *fixture, form a, form b) {
  uint64_t allowance = UINT64_MAX;
  draft_start(&fixture->forms);
  draft_add(&fixture->forms, a);
  draft_add(&fixture->forms, b);
  draft_close(&fixture->forms);
  return canon_form(&fixture->canon, draft_keep(&fixture->forms), &allowance);
}

/* The counts are Conway's. */
static void twenty_two_games_are_born_by_day_four(void **state) {
  (void)state;
  static const size_t counts[] = {1, 2, 3, 5, BORN_BY_DAY_FOUR};
  struct fixture fixture;
  fixture_start(&fixture);
  form games[32];
  size_t count = 0;
  for (size_t day = 0; day < COUNT_OF(counts); day++) {
    count = next_day(&fixture, games, count);
    assert_int_equal(count, counts[day]);
  }
  fixture_end(&fixture);
}

static void a_sum_has_the_form_of_its_tree(void **state) {
  (void)state;
  struct fixture fixture;
  fixture_start(&fixture);
  form heaps[] = {forms_heap(&fixture.forms, 2), forms_heap(&fixture.forms, 3)};
  assert_int_equal(canonical_sum(&fixture, heaps[0], heaps[0]), choose(&fixture, heaps, 3));
  assert_int_not_equal(canonical_sum(&fixture, heaps[0], heaps[0]), FORM_ZERO);
  fixture_end(&fixture);
}

/* Conway's cancellation theorem: G + T equals H + T only if G equals H. */
static void sums_associate_and_cancel(void **state) {
  (void)state;
  struct fixture fixture;
  fixture_start(&fixture);
  form games[32];
  for (size_t count = 0; count < BORN_BY_DAY_FOUR;) count = next_day(&fixture, games, count);
  struct random random = {1};
  for (int trial = 0; trial < 200; trial++) {
    form a = games[random_between(&random, 0, BORN_BY_DAY_FOUR - 1)];
    form b = games[random_between(&random, 0, BORN_BY_DAY_FOUR - 1)];
    form c = games[random_between(&random, 0, BORN_BY_DAY_FOUR - 1)];
    form ab = canonical_sum(&fixture, a, b);
    form ac = canonical_sum(&fixture, a, c);
    assert_int_equal(ab == ac, b == c);
    assert_int_equal(canonical_sum(&fixture, ab, c), canonical_sum(&fixture, ac, b));
  }
  fixture_end(&fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(twenty_two_games_are_born_by_day_four),
      cmocka_unit_test(a_sum_has_the_form_of_its_tree),
      cmocka_unit_test(sums_associate_and_cancel),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
