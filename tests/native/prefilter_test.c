/* Random games on strings, whose moves open with tests of characters, against the plain engine.

   For a long run: GAMEC_ROUNDS=500 tests/native/prefilter_test */
#include "base/text.h"
#include "native/forced.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ROUNDS = 12, RULES = 3, ROWS = 150 };

/* Keys of one, two and three bits a letter. The longest rows do not fit a key. */
static const char *const letters[] = {"a", "b", "c", "é", "d"};

static void add_letters(struct text *text, struct random *random, int kinds, int count) {
  text_append(text, "\"");
  for (int i = 0; i < count; i++) text_append(text, letters[random_between(random, 0, kinds - 1)]);
  text_append(text, "\"");
}

static void add_place(struct text *text, int offset) {
  text_append(text, "i");
  if (offset) text_format(text, " %c %d", offset < 0 ? '-' : '+', abs(offset));
}

/* It reads from `i - 1` to `i + 1`, or in a slice further. Some slices have the wrong length. */
static void add_test(struct text *text, struct random *random, int kinds) {
  int offset = random_between(random, -1, 1);
  int length = random_between(random, 1, 3);
  bool is_slice = random_chance(random, 50);
  text_append(text, "s[");
  add_place(text, offset);
  if (is_slice) text_append(text, ":");
  if (is_slice) add_place(text, offset + length + random_chance(random, 15));
  text_append(text, random_chance(random, 10) ? "] != " : "] == ");
  add_letters(text, random, kinds, is_slice ? length : 1);
}

static void add_rule(struct text *text, struct random *random, int kinds) {
  static const char *const joins[] = {" and ", " and ", " and ", " or ", " if "};
  text_format(text, "  move to g(s[:i]) + g(s[i + 1:]) for i in %d..<len(s) - %d if ",
              random_between(random, 1, 2), random_between(random, 1, 3));
  add_test(text, random, kinds);
  while (random_chance(random, 40)) {
    text_append(text, RANDOM_PICK(random, joins));
    add_test(text, random, kinds);
  }
  text_append(text, "\n");
}

/* Whether some line is the nimber 2: where all are 0, a lost move would not show. */
static bool compare_with_plain(const char *source) {
  struct run plain = run_source(source, WORDS("--engine", "plain"));
  struct run forced = expect_same_when_forced(source);
  assert_int_equal(plain.status, 0);
  expect_mention(forced.errors, "g: native code");
  assert_string_equal(forced.output, plain.output);
  bool is_telling = strstr(plain.output, "\n2\n") != NULL;
  run_free(&plain);
  run_free(&forced);
  return is_telling;
}

static void random_windows_agree_with_plain(void **state) {
  (void)state;
  const char *setting = getenv("GAMEC_ROUNDS");
  long rounds = setting ? strtol(setting, NULL, 10) : DEFAULT_ROUNDS;
  struct context context;
  context_init(&context);
  long telling = 0;
  for (int round = 0; round < rounds; round++) {
    struct random random = {(uint64_t)round};
    struct text text = {.context = &context};
    int kinds = 2 + round % 4;
    text_append(&text, "game g(s: str) {\n");
    for (int rule = 0; rule < RULES; rule++) add_rule(&text, &random, kinds);
    text_append(&text, "}\n");
    for (int row = 0; row < ROWS; row++) {
      text_append(&text, "print sg(g(");
      add_letters(&text, &random, random_between(&random, 1, kinds), row % 62);
      text_append(&text, "))\n");
    }
    telling += compare_with_plain(text_string(&text));
    text_free(&text);
  }
  assert_true(2 * telling > rounds);
}

static void expect_forced_error(const char *source) {
  struct run run = expect_same_when_forced(source);
  assert_int_equal(run.status, STATUS_ERROR);
  run_free(&run);
}

/* In each, a later test would rule out the turn in which an earlier one fails. */
static void no_error_is_skipped(void **state) {
  (void)state;
  expect_forced_error(
      "game g(s: str) {\n"
      "  move to g(s[:i]) for i in 0..<len(s) if s[i + 1] == \"a\" and s[i] == \"b\"\n"
      "}\nprint sg(g(\"aaaa\"))");
  expect_forced_error(
      "game g(s: str) {\n"
      "  move to g(s[:i]) for i in 0..<len(s) if s[i - 1] == \"a\" and s[i] == \"b\"\n"
      "}\nprint sg(g(\"aaaa\"))");
  expect_forced_error(
      "game g(s: str) {\n"
      "  move to g(s[:i]) for i in 0..<len(s) if 1 / (i - 2) < 9 and s[i] == \"b\"\n"
      "}\nprint sg(g(\"aaaa\"))");
}

static void only_the_state_is_prefiltered(void **state) {
  (void)state;
  compare_with_plain("def holds(t: str) = len([i for i in 0..<len(t) if t[i] == \"b\"])\n"
                     "game g(s: str, mask: str) {\n"
                     "  let back = reversed(s)\n"
                     "  move to g(s[:i], mask) for i in 0..<len(s) if mask[i] == \"a\"\n"
                     "  move to g(s[:i], mask) + *1 for i in 0..<len(s) if back[i] == \"a\"\n"
                     "  move to g(s[1:], mask) + *(holds(s) + holds(mask)) if s != \"\"\n"
                     "  move to *j for i in 0..<len(s) for j in 0..<len(s) if s[i] == \"b\"\n"
                     "}\n"
                     "print [sg(g(\"aabab\" * 2 + \"b\" * n, \"baabb\" * 4)) for n in 0..9]");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(random_windows_agree_with_plain),
                                     cmocka_unit_test(no_error_is_skipped),
                                     cmocka_unit_test(only_the_state_is_prefiltered)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
