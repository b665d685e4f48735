/* The portable form of a key is exact, and owes nothing to what its codec has met. */
#include "value/fixture.h"
#include "value/keys/key.h"
#include "value/keys/portable.h"
#include "value/position.h"
#include "value/print.h"
#include "value/sets/set.h"

#include <string.h>

enum { ROUNDS = 150 };

static const struct game_header *random_game;
static const struct game_list GAMES = {&random_game, 1};

#define ALL_TYPES                                                                                  \
  {                                                                                                \
    &type_int, &type_nat, &type_bool, &type_string, &type_position, &type_grid,                    \
        LIST_OF(&type_int), LIST_OF(&type_string), SET_OF(&type_int), SET_OF(SET_OF(&type_int)),   \
        SET_OF(&type_string), TUPLE_OF(&type_bool, &type_grid, &type_string)                       \
  }

static void find_random_game(struct runtime *runtime) {
  for (struct random random = {0}; !random_game;) {
    const struct list *position = as_list(random_value(runtime, &random, &type_position));
    if (position->length) random_game = as_component(position->items[0])->game;
  }
}

static struct portable_bytes written(struct runtime *runtime, const struct type *type, value word) {
  struct text text = {.context = runtime->context};
  portable_write(&text, GAMES, type, word);
  struct portable_bytes bytes = {arena_string(&runtime->permanent, text.bytes, text.length),
                                 text.length};
  text_free(&text);
  return bytes;
}

static struct portable_bytes form_of_key(struct key_codec *codec, uint64_t key) {
  value *word = runtime_scratch(codec->runtime, 1, sizeof *word);
  key_unpack(codec, key, word);
  return written(codec->runtime, codec->types[0], *word);
}

static bool are_same(struct portable_bytes left, struct portable_bytes right) {
  return left.length == right.length && !memcmp(left.start, right.start, left.length);
}

/* The second codec meets the values in the opposite order. The result is how many keys differ. */
static size_t compare_histories(struct runtime *runtime, const struct type *type) {
  struct key_codec *first = key_codec_new(runtime, &type, 1);
  struct key_codec *second = key_codec_new(runtime, &type, 1);
  struct random random = {type->kind};
  value *words = runtime_scratch(runtime, ROUNDS, sizeof *words);
  uint64_t keys[ROUNDS];
  struct portable_bytes forms[ROUNDS];
  size_t differing = 0;
  for (size_t i = 0; i < ROUNDS; i++) {
    words[i] = random_value(runtime, &random, type);
    keys[i] = key_pack(first, &words[i]);
    forms[i] = form_of_key(first, keys[i]);
    for (size_t j = 0; j < i; j++)
      assert_int_equal(are_same(forms[i], forms[j]), keys[i] == keys[j]);
  }
  for (size_t i = ROUNDS; i-- > 0;) {
    struct portable_bytes rest = forms[i];
    value *read = runtime_scratch(runtime, 1, sizeof *read);
    assert_true(portable_read(runtime, &rest, GAMES, type, read));
    assert_int_equal(rest.length, 0);
    uint64_t key = key_pack(second, read);
    assert_int_equal(key, key_pack(second, &words[i]));
    assert_true(are_same(form_of_key(second, key), forms[i]));
    differing += key != keys[i];
  }
  key_codec_free(first);
  key_codec_free(second);
  return differing;
}

static void two_histories_give_one_form(void **state) {
  const struct type *const types[] = ALL_TYPES;
  find_random_game(*state);
  size_t differing = 0;
  for (size_t i = 0; i < COUNT_OF(types); i++) differing += compare_histories(*state, types[i]);
  assert_true(differing > ROUNDS);
}

#define BYTES(literal) ((struct portable_bytes){literal, sizeof(literal) - 1})

static void the_bytes_are_as_documented(void **state) {
  assert_true(are_same(written(*state, &type_int, -65), BYTES("\x81\x01")));
  assert_true(are_same(written(*state, &type_int, INT64_MIN),
                       BYTES("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01")));
  assert_true(are_same(written(*state, &type_string, string_from_utf8(*state, "aé", 3)),
                       BYTES("\x02\x61\xe9\x01")));
  assert_true(are_same(written(*state, &type_grid, primitive_grid(*state, NULL, (value[]){1, 2})),
                       BYTES("\x02\0\0\0\x02")));
  assert_true(
      are_same(written(*state, &type_position, position_nimber(*state, 3)), BYTES("\x01\0\x06")));
}

static void only_what_a_writer_gives_is_read(void **state) {
  static const unsigned char digits[] = {0, 0, 1, 1, 2, 2, 3, 4, 0x7f, 0x80, 0xff};
  const struct type *const types[] = ALL_TYPES;
  struct random random = {1};
  find_random_game(*state);
  size_t accepted = 0;
  for (size_t round = 0; round < 20000; round++) {
    char noise[12];
    size_t length = (size_t)random_between(&random, 0, sizeof noise);
    for (size_t i = 0; i < length; i++) noise[i] = (char)RANDOM_PICK(&random, digits);
    const struct type *type = RANDOM_PICK(&random, types);
    struct portable_bytes rest = {noise, length};
    value word;
    if (!portable_read(*state, &rest, GAMES, type, &word)) continue;
    accepted++;
    assert_true(are_same(written(*state, type, word),
                         (struct portable_bytes){noise, length - rest.length}));
  }
  assert_in_range(accepted, 2000, 18000);
}

int main(void) {
  const struct CMUnitTest tests[] = {RUNTIME_TEST(two_histories_give_one_form),
                                     RUNTIME_TEST(the_bytes_are_as_documented),
                                     RUNTIME_TEST(only_what_a_writer_gives_is_read)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
