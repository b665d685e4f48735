/* A key gives its values back, and equal values always give one key. */
#include "value/compare.h"
#include "value/fixture.h"
#include "value/keys/key.h"
#include "value/print.h"
#include "value/sets/set.h"

enum { ROUNDS = 400, MOST_TYPES = 4 };

static void check_round_trips(struct runtime *runtime, const struct type *const *types,
                              size_t count) {
  struct key_codec *codec = key_codec_new(runtime, types, count);
  struct random random = {count};
  uint64_t keys[ROUNDS];
  value values[ROUNDS][MOST_TYPES];
  for (size_t round = 0; round < ROUNDS; round++) {
    for (size_t i = 0; i < count; i++) values[round][i] = random_value(runtime, &random, types[i]);
    keys[round] = key_pack(codec, values[round]);
  }
  for (size_t round = 0; round < ROUNDS; round++) {
    value back[MOST_TYPES];
    key_unpack(codec, keys[round], back);
    for (size_t i = 0; i < count; i++)
      assert_string_equal(shown(runtime, types[i], back[i]),
                          shown(runtime, types[i], values[round][i]));
    assert_int_equal(key_pack(codec, back), keys[round]);
    assert_int_equal(key_pack(codec, values[round]), keys[round]);
  }
  key_codec_free(codec);
}

static void every_type_round_trips(void **state) {
  const struct type *const types[] = {&type_int,
                                      &type_nat,
                                      &type_bool,
                                      &type_string,
                                      &type_position,
                                      &type_cell,
                                      &type_grid,
                                      LIST_OF(&type_int),
                                      LIST_OF(&type_bool),
                                      LIST_OF(LIST_OF(&type_nat)),
                                      LIST_OF(&type_string),
                                      SET_OF(&type_int),
                                      SET_OF(&type_bool),
                                      SET_OF(SET_OF(&type_int)),
                                      TUPLE_OF(&type_bool, TUPLE_OF(&type_nat, &type_int))};
  for (size_t count = 0; count <= MOST_TYPES; count++)
    for (size_t first = 0; first + count <= COUNT_OF(types); first++)
      check_round_trips(*state, types + first, count);
}

static uint64_t key_of(struct runtime *runtime, const struct type *const *types, size_t count,
                       const value *values) {
  struct key_codec *codec = key_codec_new(runtime, types, count);
  uint64_t key = key_pack(codec, as_list(list_of(runtime, values, (int64_t)count))->items);
  key_codec_free(codec);
  return key;
}

static void scalars_lie_side_by_side(void **state) {
  assert_int_equal(key_of(*state, TYPES(&type_nat), 1, (value[]){INT64_MAX}), INT64_MAX);
  assert_int_equal(key_of(*state, TYPES(&type_nat, &type_int), 2, (value[]){5, -2}),
                   UINT64_C(5) << 31 | 3);
  value cell = list_of(*state, (value[]){1, 2}, 2);
  assert_int_equal(key_of(*state, TYPES(&type_cell, &type_bool), 2, (value[]){cell, 1}),
                   UINT64_C(2) << 42 | 4 << 21 | 1);
  assert_int_equal(key_of(*state, TYPES(&type_nat, &type_nat), 2, (value[]){0, INT64_C(1) << 31}),
                   KEY_INTERNED);
}

static void common_states_are_not_interned(void **state) {
  struct list *rows = list_new(*state, 14);
  for (int64_t i = 0; i < rows->length; i++) rows->items[i] = 14;
  assert_true(key_of(*state, TYPES(LIST_OF(&type_nat)), 1, (value[]){from_pointer(rows)}) <
              KEY_INTERNED);
  static const char signs[] = "++-++++---++++++-+-+++++++--++++++++++-+++++++++++++";
  value string = string_from_utf8(*state, signs, sizeof signs - 1);
  assert_true(key_of(*state, TYPES(&type_string), 1, &string) < KEY_INTERNED);
  value board = primitive_grid(*state, NULL, (value[]){3, 20});
  assert_int_equal(key_of(*state, TYPES(&type_grid), 1, &board), board);
}

static void a_grid_has_one_key_under_every_stride(void **state) {
  value square = primitive_grid(*state, NULL, (value[]){2, 2});
  for (value columns = 3; columns <= 30; columns++) {
    value wide = primitive_grid(*state, NULL, (value[]){2, columns});
    value loose = set_combine(*state, &type_cell, SET_INTERSECTION, wide, square);
    assert_int_not_equal(loose, square);
    for (size_t count = 1; count <= 2; count++)
      assert_int_equal(key_of(*state, TYPES(&type_grid, &type_nat), count, (value[]){loose, 1}),
                       key_of(*state, TYPES(&type_grid, &type_nat), count, (value[]){square, 1}));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {RUNTIME_TEST(every_type_round_trips),
                                     RUNTIME_TEST(scalars_lie_side_by_side),
                                     RUNTIME_TEST(common_states_are_not_interned),
                                     RUNTIME_TEST(a_grid_has_one_key_under_every_stride)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
