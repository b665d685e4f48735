/* Each limit on program text, from both sides, and large programs below the limits. */
#include "lang/fixture.h"

#include "lang/loader.h"
#include "syntax/parser_state.h"

#include <stdio.h>
#include <unistd.h>

static const char *const *caps(void) {
  static const char *const flags[] = {"--timeout", "120", "--max-memory", "1G", NULL};
  return flags;
}

/* `before`, then `count` copies of `opening`, `middle`, and as many copies of `closing`. */
struct shape {
  const char *before, *opening, *middle, *closing;
};

static const char *spell(struct fixture *fixture, struct shape shape, size_t count) {
  struct text *text = &fixture->text;
  text_truncate(text, 0);
  text_append(text, shape.before);
  for (size_t i = 0; i < count; i++) text_append(text, shape.opening);
  text_append(text, shape.middle);
  for (size_t i = 0; i < count; i++) text_append(text, shape.closing);
  return text_string(text);
}

static void expect_limit(struct fixture *fixture, struct shape shape, size_t most,
                         const char *output, const char *mention) {
  expect_output(spell(fixture, shape, most), caps(), output);
  expect_failure(spell(fixture, shape, most + 1), caps(), STATUS_LIMIT, mention);
  expect_failure(spell(fixture, shape, most * 30), caps(), STATUS_LIMIT, mention);
}

static void nesting(void **state) {
  expect_limit(*state, (struct shape){"print ", "(", "1", ")"}, NESTING_LIMIT, "1\n",
               "nesting limit");
}

static void expression_length(void **state) {
  static const struct shape shapes[] = {{"print ", "", "1", " * 1"},
                                        {"print ", "- ", "1", ""},
                                        {"print ", "1 ** ", "1", ""},
                                        {"print ", "if false then 0 else ", "1", ""}};
  for (size_t i = 0; i < COUNT_OF(shapes); i++)
    expect_limit(*state, shapes[i], EXPRESSION_DEPTH_LIMIT, "1\n", "expression is too long");
}

static void clauses(void **state) {
  expect_limit(*state, (struct shape){"print 1", " for _ in 1..1", "", ""}, CLAUSE_LIMIT, "1\n",
               "clauses");
}

static void local_names(void **state) {
  expect_limit(*state, (struct shape){"print f() def f() {", " let x = 1", " return x }", ""},
               SCOPE_LIMIT, "1\n", "local names");
}

static void type_size(void **state) {
  expect_limit(*state, (struct shape){"print (", "1, ", ")[0]", ""}, TYPE_SIZE_LIMIT - 1, "1\n",
               "this type");
}

static void imports(void **state) {
  char name[32], text[96];
  for (int i = 0; i <= IMPORT_LIMIT; i++) {
    snprintf(name, sizeof name, "%d.game", i);
    snprintf(text, sizeof text, "import \"%d.game\"  let N%d = N%d + 1", i - 1, i, i - 1);
    put_file(name, i ? text : "let N0 = 0");
  }
  snprintf(text, sizeof text, "import \"%d.game\"", IMPORT_LIMIT - 1);
  add(*state, text);
  snprintf(text, sizeof text, "import \"%d.game\"", IMPORT_LIMIT);
  expect_failure(text, caps(), STATUS_LIMIT, "imported files");
}

static void size_of_a_file(void **state) {
  put_file("large.game", "let N = 1 # The rest is a hole.");
  assert_int_equal(truncate("large.game", FILE_SIZE_LIMIT), 0);
  add(*state, "import \"large.game\"");
  assert_int_equal(truncate("large.game", FILE_SIZE_LIMIT + 1), 0);
  expect_failure("import \"large.game\"", caps(), STATUS_LIMIT, "file size limit");
}

static void a_long_list(void **state) {
  expect_output(spell(*state, (struct shape){"print sum([", "3, ", "])", ""}, 2000000), caps(),
                "6000000\n");
}

/* Each definition uses the next one, and the one before it. */
static void a_long_chain_of_definitions(void **state) {
  enum { COUNT = 5000 };
  struct text *text = &((struct fixture *)*state)->text;
  for (int i = 1; i < COUNT; i++) {
    text_format(text, "let C%d = C%d + 1\n", i, i + 1);
    text_format(text, "def f%d(n) = if n > 0 then f%d(n - 1) else f%d(n)\n", i, i + 1, i - 1);
  }
  text_format(text, "let C%d = 1  def f%d(n) = f%d(n)\n", COUNT, COUNT, COUNT - 1);
  text_append(text, "def f0(n) = if n == 0 then \"end\" else f1(n)  print C1, f0(9)");
  expect_output(text_string(text), caps(), "5000 end\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {PROGRAM_TEST(nesting),
                                     PROGRAM_TEST(expression_length),
                                     PROGRAM_TEST(clauses),
                                     PROGRAM_TEST(local_names),
                                     PROGRAM_TEST(type_size),
                                     PROGRAM_TEST(imports),
                                     PROGRAM_TEST(size_of_a_file),
                                     PROGRAM_TEST(a_long_list),
                                     PROGRAM_TEST(a_long_chain_of_definitions)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
