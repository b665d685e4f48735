/* A program that grows entry by entry, as it does in the REPL. */
#include "lang/fixture.h"

#include <string.h>

static const struct definition *definition_of(struct fixture *fixture, const char *use) {
  return expr_of(fixture, use)->definition;
}

static const char *saved(struct fixture *fixture) {
  text_truncate(&fixture->text, 0);
  program_write_definitions(fixture->program, &fixture->text);
  return text_string(&fixture->text);
}

static void only_dependents_are_replaced(void **state) {
  add(*state, "let M = 3  def step(k) = k % M  game g(n) { move to g(n - step(n)) }  game h(n) {}");
  const struct definition *g = definition_of(*state, "g(1)"), *h = definition_of(*state, "h(1)");
  add(*state, "let OTHER = 1");
  assert_ptr_equal(definition_of(*state, "g(1)"), g);
  add(*state, "let M = 4");
  assert_ptr_not_equal(definition_of(*state, "g(1)"), g);
  assert_ptr_equal(definition_of(*state, "h(1)"), h);
}

static void dependents_take_the_new_type(void **state) {
  add(*state, "let A = 1  let B, C = (A, 2)  def f() = B");
  add(*state, "let A = true");
  assert_int_equal(expr_of(*state, "f()")->type->kind, TYPE_BOOL);
}

static void a_change_travels_through_patterns(void **state) {
  add(*state, "let K = 1  let A, B = (K, K)");
  add(*state, "let A, C = (2, B)");
  add(*state, "let [D, E] = [C, C]  let F, G = (E, A)");
  add(*state, "let K = true");
  assert_int_equal(expr_of(*state, "F")->type->kind, TYPE_BOOL);
  assert_int_equal(expr_of(*state, "G")->type->kind, TYPE_INT);
}

static void hiding_a_name_replaces_its_users(void **state) {
  add(*state, "import classics  def f(n) = gcd(n, 6)  def p() = nim(1)");
  add(*state, "def gcd(a, b) = \"mine\"  def nim(n) = n");
  assert_int_equal(expr_of(*state, "f(1)")->type->kind, TYPE_STRING);
  assert_int_equal(expr_of(*state, "p()")->type->kind, TYPE_INT);
}

static void a_failed_addition_changes_nothing(void **state) {
  static const char *const faulty[] = {"let M = \"a\"", "let M = f(1)", "let M = 4  print 1 + true",
                                       "import classics let"};
  add(*state, "let M = 3\ndef f(n) = n * 2 - M");
  const struct definition *f = definition_of(*state, "f(1)");
  for (size_t i = 0; i < COUNT_OF(faulty); i++) {
    assert_int_equal(try_adding(*state, faulty[i]), STATUS_ERROR);
    assert_ptr_equal(definition_of(*state, "f(1)"), f);
    assert_string_equal(saved(*state), "let M = 3\ndef f(n) = n * 2 - M\n");
  }
}

static void a_broken_dependent_is_named(void **state) {
  struct fixture *fixture = *state;
  add(fixture, "let M = 3  def f(n) = n - M");
  assert_int_equal(try_adding(fixture, "let M = true"), STATUS_ERROR);
  expect_mention(fixture->context.diagnostic.notes, "would break 'f'");
}

static void running_out_of_memory_changes_nothing(void **state) {
  struct fixture *fixture = *state;
  put_file("lib.game", "import classics  let BIG = {100, 200}  def heap(n) = nim(n)");
  add(fixture, "let M = 3");
  size_t fault = 0;
  for (enum status status = STATUS_LIMIT; status != STATUS_OK;) {
    assert_string_equal(saved(fixture), "let M = 3\n");
    fixture->context.allocations_until_fault = ++fault;
    status = try_adding(fixture, "import \"lib.game\"  let M = \"{heap(len(BIG))}\"");
    fixture->context.allocations_until_fault = 0;
    assert_true(status == STATUS_OK || status == STATUS_LIMIT);
  }
  assert_true(fault > 3);
  assert_int_equal(expr_of(fixture, "M")->type->kind, TYPE_STRING);
}

static void an_import_is_replaced_only_if_it_changed(void **state) {
  put_file("inner.game", "let K = 1");
  put_file("lib.game", "import \"inner.game\"  def k() = K");
  add(*state, "import \"lib.game\"  def f() = k()");
  const struct definition *f = definition_of(*state, "f()");
  add(*state, "import \"lib.game\"");
  assert_ptr_equal(definition_of(*state, "f()"), f);
  put_file("inner.game", "let K = true");
  add(*state, "import \"lib.game\"");
  assert_int_equal(expr_of(*state, "f()")->type->kind, TYPE_BOOL);
}

static void saved_definitions_run(void **state) {
  struct fixture *fixture = *state;
  put_file("{odd}.game", "let K = 1");
  add(fixture,
      "import \"\\{odd\\}.game\"\n# Two names.\nlet A, B = (K, 2)\nlet [C, D] = [3, 4] print 0");
  add(fixture, "let C = 30");
  expect_mention(saved(fixture), "# Two names.\nlet A, B = (K, 2)\n");
  text_append(&fixture->text, "print A, B, C, D");
  expect_output(text_string(&fixture->text), NULL, "1 2 30 4\n");
}

static void describe_name(void *data, const struct name_entry *entry) {
  text_format(data, "%s%s | %s\n", entry->own ? "own " : "", entry->signature, entry->help);
  if (!entry->own) assert_true(*entry->help);
}

static void visible_names_come_with_help(void **state) {
  struct fixture *fixture = *state;
  add(fixture, "import classics\n# Not Nim\n# at all.\ndef nim(s: str) = [s]\nlet max = 9");
  program_visit_names(fixture->program, describe_name, &fixture->text);
  const char *names = text_string(&fixture->text);
  expect_mention(names, "own def nim(s: str) -> [str] | Not Nim at all.\nown let max: int | \n");
  expect_mention(names, "game bash(n: nat, m: nat) | Take from 1 to m counters.\n");
  expect_mention(names, "max(xs) or");
  expect_mention(names, "\nwhile | ");
  assert_null(strstr(names, "game nim"));
  assert_null(strstr(names, "_takes"));
}

static void typed_text_is_classified(void **state) {
  struct program *program = ((struct fixture *)*state)->program;
  assert_int_equal(program_classify(program, " # nothing\n"), INPUT_EMPTY);
  assert_int_equal(program_classify(program, "game g(n) {\n"), INPUT_UNFINISHED);
  assert_int_equal(program_classify(program, "let x = )"), INPUT_STATEMENTS);
  assert_int_equal(program_classify(program, "if true then 1 else 2"), INPUT_BARE);
  assert_true(program_line_continues("  for k in 1..3"));
  assert_true(program_line_continues("  if k > 1"));
  assert_true(program_line_continues("+ nim(2)"));
  assert_false(program_line_continues("*1 + *2"));
  assert_false(program_line_continues("format"));
}

int main(void) {
  const struct CMUnitTest tests[] = {PROGRAM_TEST(only_dependents_are_replaced),
                                     PROGRAM_TEST(dependents_take_the_new_type),
                                     PROGRAM_TEST(a_change_travels_through_patterns),
                                     PROGRAM_TEST(hiding_a_name_replaces_its_users),
                                     PROGRAM_TEST(a_failed_addition_changes_nothing),
                                     PROGRAM_TEST(a_broken_dependent_is_named),
                                     PROGRAM_TEST(running_out_of_memory_changes_nothing),
                                     PROGRAM_TEST(an_import_is_replaced_only_if_it_changed),
                                     PROGRAM_TEST(saved_definitions_run),
                                     PROGRAM_TEST(visible_names_come_with_help),
                                     PROGRAM_TEST(typed_text_is_classified)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
