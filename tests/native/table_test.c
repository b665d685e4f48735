/* The table, through growth, mirrors and forgetting, against a plain array of entries. */
#include "support/random.h"
#include "support/run.h"

#include "base/memory.h"
#include "native/runtime/mirrors.h"

enum { SIDE = 40, POINTS = SIDE * SIDE * SIDE, BITS = 21, CHANGES = 60000 };

static uint64_t entries[POINTS];

static uint64_t key_of(int point) {
  uint64_t first = (uint64_t)(point / SIDE / SIDE);
  return (first << BITS | (uint64_t)(point / SIDE % SIDE)) << BITS | (uint64_t)(point % SIDE);
}

static void check_mirror(const struct table *table, int point) {
  const uint16_t *cell = table_cell(table, key_of(point));
  if (!cell || !mirrors_of(table)) return;
  uint64_t at[] = {(uint64_t)(point / SIDE / SIDE), (uint64_t)(point / SIDE % SIDE),
                   (uint64_t)(point % SIDE)};
  for (int field = 0; field < 2; field++) {
    uint64_t line = at[1 - field] * table->extents[2] + at[2];
    assert_int_equal(mirrors_of(table)->arrays[field][line * table->extents[field] + at[field]],
                     *cell);
  }
}

static void check_all(const struct table *table) {
  size_t count = 0;
  for (int point = 0; point < POINTS; point++) {
    assert_int_equal(table_get(table, key_of(point)), entries[point]);
    check_mirror(table, point);
    count += entries[point] != ENTRY_UNKNOWN;
  }
  assert_int_equal(table->count, count);
}

static void change(struct context *context, struct table *table, struct random *random, int reach) {
  static const uint64_t kinds[] = {ENTRY_UNKNOWN,    ENTRY_IN_PROGRESS, ENTRY_NIMBER,
                                   ENTRY_NIMBER + 9, CELL_SOLVED + 1,   CELL_SOLVED + 2,
                                   UINT64_C(1) << 62};
  int point = 0;
  for (int field = 0; field < 3; field++) point = point * SIDE + random_between(random, 0, reach);
  entries[point] = RANDOM_PICK(random, kinds);
  if (entries[point] == ENTRY_UNKNOWN)
    table_forget(table, key_of(point));
  else
    table_put(context, table, key_of(point), entries[point]);
}

/* The points spread out as the changes go on, unless they start out `scattered`. */
static void exercise(unsigned fields, bool scattered) {
  struct context context;
  struct random random = {fields + scattered};
  struct table table = {.fields = fields, .field_bits = BITS};
  context_init(&context);
  for (int point = 0; point < POINTS; point++) entries[point] = ENTRY_UNKNOWN;
  for (int done = 0; done < CHANGES; done++) {
    change(&context, &table, &random, scattered ? SIDE - 1 : done * SIDE / CHANGES);
    if (fields && done >= CHANGES / 3 && !mirrors_of(&table)) mirrors_make(&context, &table, 3);
    if (done % (CHANGES / 10) == 100) check_all(&table);
  }
  check_all(&table);
  assert_int_equal(mirrors_of(&table) != NULL, fields != 0);
  table_free(&context, &table);
  assert_int_equal(context.memory_used, 0);
}

static void a_hashed_table_keeps_its_entries(void **state) {
  (void)state;
  exercise(0, true);
}

static void a_growing_box_keeps_its_entries(void **state) {
  (void)state;
  exercise(3, false);
}

static void hashed_entries_move_into_a_box(void **state) {
  (void)state;
  exercise(3, true);
}

static void a_box_is_not_made_past_the_budget(void **state) {
  (void)state;
  struct context context;
  struct table table = {.fields = 3, .field_bits = BITS};
  context_init(&context);
  context.memory_limit = POINTS;
  assert_false(table_cover(&context, &table, key_of(POINTS - 1)));
  assert_true(table_cover(&context, &table, key_of(SIDE + 1)));
  table_free(&context, &table);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_hashed_table_keeps_its_entries),
                                     cmocka_unit_test(a_growing_box_keeps_its_entries),
                                     cmocka_unit_test(hashed_entries_move_into_a_box),
                                     cmocka_unit_test(a_box_is_not_made_past_the_budget)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
