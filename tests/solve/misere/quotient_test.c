/* Misère quotients: their published orders, and their answers against a walk over every sum. */
#include "solve/misere/genus.h"
#include "solve/misere/quotient.h"
#include "solve/misere/simplifier.h"
#include "support/random.h"
#include "support/run.h"

enum { MOST_GAMES = 32, AMPLE_WORK = 100000000 };

struct fixture {
  struct context context;
  struct forms forms;
  struct simplifier simplifier;
  struct quotient quotient;
  struct genus_table genera;
  struct text found, expected;
  form games[MOST_GAMES];
  form sum;
};

static void expand(void *data, struct state state, struct options *options) {
  form_expand(data, (form)state.key, options);
}

static void fixture_start(struct fixture *fixture) {
  *fixture = (struct fixture){.simplifier.forms = &fixture->forms,
                              .found.context = &fixture->context,
                              .expected.context = &fixture->context};
  context_init(&fixture->context);
  forms_init(&fixture->forms, &fixture->context);
  quotient_init(&fixture->quotient, &fixture->forms);
  genus_table_init(&fixture->genera, &fixture->context,
                   (struct genus_game){&fixture->forms, expand, NULL});
}

static void fixture_end(struct fixture *fixture) {
  text_free(&fixture->found);
  text_free(&fixture->expected);
  genus_table_free(&fixture->genera);
  quotient_free(&fixture->quotient);
  simplifier_free(&fixture->simplifier);
  forms_free(&fixture->forms);
  assert_int_equal(fixture->context.memory_used, 0);
}

static form add(struct fixture *fixture, form a, form b) {
  draft_start(&fixture->forms);
  draft_add(&fixture->forms, a);
  draft_add(&fixture->forms, b);
  draft_close(&fixture->forms);
  return draft_keep(&fixture->forms);
}

/* Rows of 0 to `longest` pins, of which a move takes `fewest` to two. The sum is of them all. */
static void make_rows(struct fixture *fixture, int fewest, int longest) {
  form *rows = fixture->games;
  for (int pins = 0; pins <= longest; pins++) {
    simplifier_start(&fixture->simplifier);
    for (int taken = fewest; taken <= 2; taken++)
      for (int left = 0; left + taken <= pins; left++)
        simplifier_add(&fixture->simplifier, add(fixture, rows[left], rows[pins - taken - left]));
    rows[pins] = simplifier_finish(&fixture->simplifier);
    fixture->sum = add(fixture, fixture->sum, rows[pins]);
  }
}

static void decide(void *data) {
  struct fixture *fixture = data;
  fixture->forms.work += AMPLE_WORK;
  assert_int_not_equal(quotient_decide(&fixture->quotient, fixture->sum), VERDICT_NONE);
}

static void expect_order(const struct fixture *fixture, size_t order, size_t lost) {
  const struct monoid *proved = &fixture->quotient.proved;
  assert_int_equal(proved->order, order);
  size_t count = 0;
  for (size_t i = 0; i < order; i++) count += proved->lost.items[i];
  assert_int_equal(count, lost);
}

/* The source is that of games/dawsons_kayles.game. */
static void dawsons_kayles_has_the_published_orders(void **state) {
  (void)state;
  static const size_t cases[][3] = {{9, 6, 2}, {13, 12, 3}, {24, 24, 5}, {26, 144, 23}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    struct fixture fixture;
    fixture_start(&fixture);
    make_rows(&fixture, 2, (int)cases[i][0]);
    decide(&fixture);
    expect_order(&fixture, cases[i][1], cases[i][2]);
    fixture_end(&fixture);
  }
}

static void it_recovers_from_each_failed_allocation(void **state) {
  (void)state;
  size_t fault = 0;
  for (bool failed = true; failed;) {
    struct fixture fixture;
    fixture_start(&fixture);
    make_rows(&fixture, 2, 24);
    fixture.context.allocations_until_fault = ++fault;
    failed = context_try(&fixture.context, decide, &fixture) != STATUS_OK;
    fixture.context.allocations_until_fault = 0;
    decide(&fixture);
    expect_order(&fixture, 24, 5);
    fixture_end(&fixture);
  }
  assert_true(fault > 20);
}

static void it_waits_for_credit(void **state) {
  (void)state;
  struct fixture fixture;
  fixture_start(&fixture);
  make_rows(&fixture, 1, 27);
  int refusals = 0;
  for (; quotient_decide(&fixture.quotient, fixture.sum) == VERDICT_NONE; refusals++)
    fixture.forms.work += 100000;
  assert_in_range(refusals, 10, 1000);
  expect_order(&fixture, 40, 9);
  fixture_end(&fixture);
}

static void make_random_games(struct fixture *fixture, struct random *random, int count) {
  form *games = fixture->games;
  for (int i = 0; i < 4; i++) games[i] = forms_heap(&fixture->forms, i);
  for (int i = 4; i < count; i++) {
    simplifier_start(&fixture->simplifier);
    for (int moves = random_between(random, 1, 4); moves > 0; moves--) {
      form other = random_chance(random, 25) ? games[random_between(random, 1, i / 2)] : FORM_ZERO;
      simplifier_add(&fixture->simplifier,
                     add(fixture, games[random_between(random, 0, i - 1)], other));
    }
    games[i] = simplifier_finish(&fixture->simplifier);
  }
}

/* False if the quotient gives no genus. The first exponent says who wins. */
static bool compare_genus(struct fixture *fixture, form sum) {
  struct quotient *quotient = &fixture->quotient;
  fixture->forms.work += AMPLE_WORK / 20;
  if (!quotient_find_genus(quotient, sum)) return false;
  text_truncate(&fixture->found, 0);
  text_truncate(&fixture->expected, 0);
  genus_write(quotient->terms.items, quotient->terms.count, &fixture->found);
  genus_table_write(&fixture->genera, form_state(&fixture->forms, sum), NULL, &fixture->expected);
  assert_string_equal(text_string(&fixture->found), text_string(&fixture->expected));
  assert_int_equal(quotient_decide(quotient, sum),
                   quotient->terms.items[1] ? VERDICT_WON : VERDICT_LOST);
  return true;
}

static void random_sums_have_the_genus_of_a_full_walk(void **state) {
  (void)state;
  enum { TRIALS = 200, GAMES = 8, SUMS = 8 };
  struct random random = {1};
  int wild = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    struct fixture fixture;
    fixture_start(&fixture);
    make_random_games(&fixture, &random, GAMES);
    for (int i = 0; i < SUMS; i++) {
      form sum = FORM_ZERO;
      for (int parts = random_between(&random, 1, 5); parts > 0; parts--)
        sum = add(&fixture, sum, fixture.games[random_between(&random, 1, GAMES - 1)]);
      wild += compare_genus(&fixture, sum) && !form_facts(&fixture.forms, sum)->profile.tame;
    }
    fixture_end(&fixture);
  }
  assert_in_range(wild, 100, TRIALS * SUMS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(dawsons_kayles_has_the_published_orders),
      cmocka_unit_test(it_recovers_from_each_failed_allocation),
      cmocka_unit_test(it_waits_for_credit),
      cmocka_unit_test(random_sums_have_the_genus_of_a_full_walk),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
