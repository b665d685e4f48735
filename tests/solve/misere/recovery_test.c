/* After any allocation fails, the same solvers must still give the right answers and leak nothing.
 */
#include "engine/conventions/conventions.h"
#include "solve/store/store.h"
#include "support/run.h"

enum { RING_SIZE = 9 };

struct trial {
  struct ruleset kayles, ring;
  struct context context;
  struct search *search;
  struct conventions *conventions;
  struct text answers;
};

static void expand_kayles(struct ruleset *ruleset, uint64_t pins, struct options *options) {
  struct context *context = &((struct trial *)ruleset)->context;
  for (uint64_t taken = 1; taken <= 2; taken++) {
    for (uint64_t left = 0; 2 * left + taken <= pins; left++) {
      options_add_part(context, options, (struct state){ruleset, left});
      options_add_part(context, options, (struct state){ruleset, pins - taken - left});
      options_close(context, options);
    }
  }
}

/* A token goes round a ring, and may leave every third place for a row of Kayles. */
static void expand_ring(struct ruleset *ruleset, uint64_t place, struct options *options) {
  struct trial *trial = (struct trial *)((char *)ruleset - offsetof(struct trial, ring));
  options_add_part(&trial->context, options, (struct state){ruleset, (place + 1) % RING_SIZE});
  options_close(&trial->context, options);
  if (place % 3) return;
  options_add_part(&trial->context, options, (struct state){&trial->kayles, place});
  options_close(&trial->context, options);
}

static void ask(void *data) {
  struct trial *trial = data;
  struct conventions *conventions = trial->conventions;
  struct state rows[] = {{&trial->kayles, 7}, {&trial->kayles, 5}, {NULL, 2}};
  struct sum wild = {rows, COUNT_OF(rows)};
  text_truncate(&trial->answers, 0);
  text_append_integer(&trial->answers, conventions_misere_outcome(conventions, wild) == OUTCOME_N);
  text_append_integer(&trial->answers, conventions_misere_nimber(conventions, wild));
  text_append_integer(&trial->answers, conventions_remoteness(conventions, wild));
  conventions_genus(conventions, wild, &trial->answers);
  for (uint64_t place = 0; place < RING_SIZE; place++) {
    struct state tokens[] = {{&trial->ring, place}, {NULL, 1}};
    struct sum loopy = {tokens, COUNT_OF(tokens)};
    loopy_value_write(conventions_loopy_value(conventions, loopy), &trial->answers);
  }
}

static void trial_start(struct trial *trial, bool plain) {
  *trial = (struct trial){.kayles = {.expand = expand_kayles, .number = 1},
                          .ring = {.expand = expand_ring, .number = 2, .loopy = true},
                          .answers = {.context = &trial->context}};
  context_init(&trial->context);
  trial->search = search_new(&trial->context, REDUCE_IGNORE);
  trial->context.switched_off = plain ? UINT64_MAX : 0;
  trial->conventions = conventions_new(&trial->context, trial->search, !plain);
}

static void trial_end(struct trial *trial) {
  conventions_free(trial->conventions);
  search_free(trial->search);
  store_free(&trial->context, &trial->kayles);
  store_free(&trial->context, &trial->ring);
  text_free(&trial->answers);
  assert_int_equal(trial->context.memory_used, 0);
}

static void fail_each_allocation(bool plain) {
  struct trial reference;
  trial_start(&reference, true);
  ask(&reference);
  size_t fault = 0;
  for (bool failed = true; failed;) {
    struct trial trial;
    trial_start(&trial, plain);
    trial.context.allocations_until_fault = ++fault;
    failed = context_try(&trial.context, ask, &trial) != STATUS_OK;
    trial.context.allocations_until_fault = 0;
    assert_int_equal(context_try(&trial.context, ask, &trial), STATUS_OK);
    assert_string_equal(text_string(&trial.answers), text_string(&reference.answers));
    trial_end(&trial);
  }
  assert_true(fault > 20);
  trial_end(&reference);
}

static void the_theories_recover(void **state) {
  (void)state;
  fail_each_allocation(false);
}

static void the_search_over_whole_sums_recovers(void **state) {
  (void)state;
  fail_each_allocation(true);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_theories_recover),
      cmocka_unit_test(the_search_over_whole_sums_recovers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
