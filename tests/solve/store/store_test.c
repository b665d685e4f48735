/* The store lists just what was put in, and merges only what can be true. */
#include "solve/store/store.h"
#include "support/random.h"
#include "support/run.h"

struct model {
  struct map words; /* each plus one, until it has been listed */
  struct context *context;
  size_t listed;
};

static void cross_off(void *data, struct state state, struct fact fact) {
  struct model *model = data;
  assert_int_equal(map_get(&model->words, state.key), fact.word + 1);
  map_put(model->context, &model->words, state.key, UINT64_MAX);
  model->listed++;
}

/* Most keys fill a box, and the rest are hashed. */
static void check_kind(enum fact_kind kind, unsigned fields) {
  struct context context;
  context_init(&context);
  struct ruleset ruleset = {.values = {.fields = fields, .field_bits = fields ? 63 / fields : 0}};
  struct model model = {.context = &context};
  struct random random = {kind};
  for (size_t round = 0; round < 5000; round++) {
    struct state state = {&ruleset, 0};
    for (unsigned field = 0; field < fields; field++)
      state.key = state.key << ruleset.values.field_bits | random_word(&random) % 12;
    if (!fields || round > 1000 + random_word(&random) % 8000) state.key = random_word(&random);
    uint64_t word = random_word(&random) % (random_chance(&random, 90) ? 100 : ANY_NIMBER) + 1;
    uint64_t found;
    assert_int_equal(store_find(state, kind, &found), map_get(&model.words, state.key) != 0);
    store_put(&context, state, (struct fact){kind, word});
    map_put(&context, &model.words, state.key, word + 1);
    assert_true(store_find(state, kind, &found));
    assert_int_equal(found, word);
  }
  if (kind != FACT_POSSIBLE_NIMBERS) {
    struct table *table = store_table(&context, &ruleset, kind);
    assert_int_equal(table->cells != NULL, fields == 3);
    table_put(&context, table, 12, ENTRY_IN_PROGRESS);
  }
  for (enum fact_kind each = 0; each < FACT_KIND_COUNT; each++)
    store_visit(&context, &ruleset, each, cross_off, &model);
  assert_int_equal(model.listed, model.words.count);
  map_free(&context, &model.words);
  store_free(&context, &ruleset);
  assert_int_equal(context.memory_used, 0);
}

static void each_fact_is_listed_once(void **unused) {
  (void)unused;
  for (enum fact_kind kind = 0; kind < FACT_KIND_COUNT; kind++) {
    check_kind(kind, 0);
    check_kind(kind, 3);
  }
}

static void merging_narrows_and_refuses_contradictions(void **unused) {
  (void)unused;
  struct context context;
  context_init(&context);
  struct ruleset ruleset = {0};
  struct state state = {&ruleset, 0};
  assert_false(store_merge(&context, state, (struct fact){FACT_POSSIBLE_NIMBERS, 0}));
  assert_false(store_merge(&context, state, (struct fact){FACT_KIND_COUNT, 1}));
  assert_false(store_merge(&context, state, (struct fact){FACT_NIMBER, UINT64_MAX}));
  assert_true(store_merge(&context, state, (struct fact){FACT_POSSIBLE_NIMBERS, 0xe}));
  assert_true(store_merge(&context, state, (struct fact){FACT_POSSIBLE_NIMBERS, 0x7}));
  assert_false(store_merge(&context, state, (struct fact){FACT_POSSIBLE_NIMBERS, 0x9}));
  assert_false(store_merge(&context, state, (struct fact){FACT_NIMBER, 3}));
  assert_true(store_merge(&context, state, (struct fact){FACT_NIMBER, 2}));
  assert_true(store_merge(&context, state, (struct fact){FACT_NIMBER, 2}));
  assert_false(store_merge(&context, state, (struct fact){FACT_NIMBER, 1}));
  assert_false(store_merge(&context, state, (struct fact){FACT_POSSIBLE_NIMBERS, 0x2}));
  assert_int_equal(store_possible_nimbers(&ruleset, 0), 0x6);
  store_free(&context, &ruleset);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_fact_is_listed_once),
                                     cmocka_unit_test(merging_narrows_and_refuses_contradictions)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
