/* Several errors in one addition, and none that only follows from another. */
#include "lang/fixture.h"
#include "support/random.h"

#include "base/error_list.h"

#include <ctype.h>
#include <string.h>

/* The lines of the latest errors, as in "2 5 ". */
static const char *error_lines(struct fixture *fixture) {
  text_truncate(&fixture->text, 0);
  for (const struct diagnostic *error = &fixture->context.diagnostic; error; error = error->next)
    text_format(&fixture->text, "%zu ", span_locate(error->span).line);
  return text_string(&fixture->text);
}

static void expect_errors(struct fixture *fixture, const char *text, const char *lines) {
  if (try_adding(fixture, text) != STATUS_ERROR) fail_msg("no error in:\n%s", text);
  if (strcmp(error_lines(fixture), lines) != 0)
    fail_msg("errors on lines %sand not %sof:\n%s", error_lines(fixture), lines, text);
}

static void each_statement_and_rule_has_its_error(void **state) {
  expect_errors(*state, "print x\nlet A = (1\ndef f(n) = n + true\nprint \"a\nprint 1 1",
                "1 2 3 4 5 ");
  expect_errors(*state, "print 1 +; print y; print 1.5; print 2 2", "1 1 1 1 ");
  expect_errors(*state, "let A = (1 2)\ngmae g(n) {\n  move to g(A)\n}\nsolve g(1)", "1 2 ");
  expect_errors(*state, "// my game\nGame g(n) { move to g(n - 1) }", "1 2 ");
  expect_errors(*state, "x = 1\ny = 2\npritn x\nprint x + y + z", "1 2 3 4 ");
  expect_errors(*state,
                "game g(n) {\n  move to g(n - 1\n  move to n\n  move g(0)\n  move to h(n)\n}",
                "2 3 4 5 ");
  expect_errors(*state, "game g(n) {\n  move to g(m)\n}\nsolve g(1, 2)\nsolve g(true)", "2 4 5 ");
  expect_errors(*state, "def f(n) = n\nprint f(1, 2)\nprint f(\"a\")\nprint f(1) + true", "2 3 4 ");
  expect_errors(*state, "def f(n) = g(n) + a\ndef g(n) = f(n) + b", "1 2 ");
  expect_errors(*state, "let A = 1\nlet A = 2\nlet B = B\nprint A + B + C", "2 3 4 ");
  expect_errors(*state, "def f(n) = (\nprint f(1) + f(missing)", "2 2 ");
}

static void one_mistake_is_one_error(void **state) {
  static const struct {
    const char *text, *line;
  } cases[] = {
      {"let N = \"5\"\nprint 1..N\nprint N - 1\nprint k - 1 for k in [N]", "2 "},
      {"let (A, B) = (1, 2 +)\nprint A\nprint len(B)", "1 "},
      {"def max(a, b, c) = a +* \"\nprint max(1) + [2]", "1 "},
      {"def (n) = n\nprint f(1)\nprint f(2)", "1 "},
      {"let table = [1]\nprint table[0]\nprint len(table)", "1 "},
      {"def f(n) -> int = n > 0\nassert f(1)\nassert f(2)", "1 "},
      {"def f(a) = a + b\nprint f(1, 2)\nprint f(3, 4)", "1 "},
      {"def f(a, b) = a\nprint f(1)\nprint f(2)", "2 "},
      {"game g(xs) {\n  move to g(xs[1:])\n  move to g(xs[2:])\n}\nsolve g([1])", "2 "},
      {"let P = g([1])\ngame g(xs) { move to g(xs[1:]) }", "1 "},
      {"game g(a) {\n  move to g(a - 1, b)\n  move to g(a, b - 1)\n}\nsolve g(1, 1)", "2 "},
      {"game g(n) {\n  let m = n +\n  move to g(m)\n}", "3 "},
      {"game g(n) {\n  move to g(n - 1) }\n  let m = n\n  move to g(m)\n}\nsolve g(1)", "4 "},
      {"game g(n {\nlet m = n\nmove to g(m)\n}\nsolve g(1)", "1 "},
      {"game g(n) {\n  move to g(n - 1)\n\nlet N = 3\nsolve g(N)", "1 "},
      {"game g(n) {\n  move to g(n // 2) }\nsolve g(1)", "2 "},
      {"game f(n) { return n }\nprint f(1) + 1", "1 "},
      {"def f(n):\n  if n < 1:\n    return 0\n  return n\nprint f(1)", "1 "},
      {"for k in 1..3\nprint k", "1 "},
      {"/* let us\nprint the\nanswer */\nprint 1", "1 "},
      {"print \"two\nlines\"\nprint 1", "1 "},
      {"let XS = [\n  1,\n// the rest\n  2]\nprint XS", "3 "},
      {"\n\"a\\q\"\nprint 1", "2 "},
      {"print 1\n\"a\\q\"\nprint 1", "2 "},
      {"solve nim(1)\nsolve kayles(2)", "1 "},
      {"import clasics\nsolve nim(1)", "1 "},
      {"improt classics\nsolve nim(1)", "1 "},
      {"import \"absent.game\"\nprint f(N)", "1 "}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) expect_errors(*state, cases[i].text, cases[i].line);
}

/* Each line, and then independent mistakes in it. */
static const char *const sample[][5] = {
    {"import classics"},
    {"let TAKES = [1, 3, 4]", "let TAKES = [1, 3, 4", "TAKES = [1, 3, 4]", "let TAKES = [1, true]"},
    {"let (LOW, HIGH) = (2, 9)", "let (LOW, HIGH) = (2, 9, 1)", "let (LOW, HIGH) = (2.5, 9)"},
    {"def half(n) = n / 2", "def half(n) = n // 2", "def half(n) = m1 / 2", "fn half(n) = n / 2"},
    {"def depth(n) {"},
    {"  return 0 if n < 2", "  return 0 if n = 2", "  return 0 if n <> 2"},
    {"  return 1 + depth(half(n))"},
    {"}"},
    {"game coins(n, last: int) where n <= 99 {"},
    {"  let rest = n - LOW", "  let rest = n -- ;", "  rest = n - LOW", "  let rest = n - L0W"},
    {"  move \"take {k}\" to coins(n - k, k) for k in TAKES if k != last",
     "  move \"take {k} to coins(n - k, k) for k in TAKES", "  move coins(n - k, k) for k in TAKES",
     "  move to coins(n - k, k for k in TAKES"},
    {"  move to coins(rest, 0) + nim(depth(n))", "  move to 1", "  mvoe to coins(rest, 0)",
     "  move to coins(rest, 0) + nim(1, 2)"},
    {"}"},
    {"solve coins(HIGH, 0) + kayles(3)", "solve coins(HIGH, 0", "solve coins(HIGH, 0) + kales(3)"},
    {"print {half(k) for k in 1..HIGH}, \"done\"", "print 'done'", "print {half(k) for k 1..HIGH}"},
    {"assert sg(coins(n, 0)) >= 0 for n in 0..<HIGH", "assert 1", "assert sg(coins(1, 0)) => 0"}};

static void independent_mistakes_all_come_out(void **state) {
  struct fixture *fixture = *state;
  struct random random = {1};
  struct text text = {.context = &fixture->context}, lines = text;
  for (int round = 0; round < 500; round++) {
    text_truncate(&text, 0);
    text_truncate(&lines, 0);
    for (size_t line = 0; line < COUNT_OF(sample); line++) {
      const char *mistake =
          random_chance(&random, 40) ? sample[line][random_between(&random, 1, 4)] : NULL;
      text_format(&text, "%s\n", mistake ? mistake : sample[line][0]);
      if (mistake) text_format(&lines, "%zu ", line + 1);
    }
    if (lines.length) expect_errors(fixture, text.bytes, lines.bytes);
  }
  text_free(&text);
  text_free(&lines);
}

struct trial {
  struct fixture *fixture;
  const char *text;
};

static void add_until_first_error(void *data) {
  struct trial *trial = data;
  struct program *program = trial->fixture->program;
  program_try_text(program, "sample", trial->text);
}

static void renew_program(struct fixture *fixture) {
  program_free(fixture->program);
  fixture->program = program_new(&fixture->context, fixture->runtime);
}

static size_t token_length(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length])) length++;
  return length ? length : 1;
}

static void a_deleted_token_gives_only_the_first_error(void **state) {
  struct fixture *fixture = *state;
  struct text whole = {.context = &fixture->context}, text = whole;
  for (size_t line = 0; line < COUNT_OF(sample); line++)
    text_format(&whole, "%s\n", sample[line][0]);
  size_t mistakes = 0;
  for (const char *at = whole.bytes; *at; at += token_length(at)) {
    text_truncate(&text, 0);
    if (*at == '\n') continue;
    text_format(&text, "%.*s%s", (int)(at - whole.bytes), whole.bytes, at + token_length(at));
    renew_program(fixture);
    if (!context_try_deep(&fixture->context, add_until_first_error,
                          &(struct trial){fixture, text.bytes}))
      continue;
    struct diagnostic first = fixture->context.diagnostic;
    assert_int_equal(try_adding(fixture, text.bytes), STATUS_ERROR);
    if (fixture->context.diagnostic.next)
      fail_msg("errors on lines %sof:\n%s", error_lines(fixture), text.bytes);
    assert_string_equal(fixture->context.diagnostic.message, first.message);
    mistakes++;
  }
  assert_true(mistakes > 100);
  text_free(&whole);
  text_free(&text);
}

static void errors_are_capped(void **state) {
  struct fixture *fixture = *state;
  static const char *const lines[] = {"print 1 1\n", "print -true\n"};
  for (size_t kind = 0; kind < COUNT_OF(lines); kind++) {
    text_truncate(&fixture->text, 0);
    for (int i = 0; i < 1000; i++) text_append(&fixture->text, lines[kind]);
    assert_int_equal(try_adding(fixture, fixture->text.bytes), STATUS_ERROR);
    const struct diagnostic *last = &fixture->context.diagnostic;
    while (last->next) last = last->next;
    assert_int_equal(span_locate(last->span).line, ERROR_LIMIT);
    expect_mention(last->notes, "more errors");
  }
}

static void a_limit_ends_the_addition_alone(void **state) {
  struct fixture *fixture = *state;
  text_append(&fixture->text, "print 1 1\nprint ");
  for (int i = 0; i < 2000; i++) text_append(&fixture->text, "(");
  assert_int_equal(try_adding(fixture, fixture->text.bytes), STATUS_LIMIT);
  assert_null(fixture->context.diagnostic.next);
}

static void a_failed_addition_leaves_nothing(void **state) {
  struct fixture *fixture = *state;
  add(fixture, "let N = 1\ndef f(k) = k + N\ndef g(k) = k - N\ndef h(k) = -N");
  expect_errors(fixture, "let N = [1]", "2 ");
  expect_errors(fixture, "let N = \"a\" +* ]\nlet M = 2\nprint x", "1 3 ");
  assert_int_equal(expr_of(fixture, "N")->type->kind, TYPE_INT);
  expect_errors(fixture, "print M", "1 ");
}

static void imported_files_have_their_errors_once(void **state) {
  struct fixture *fixture = *state;
  put_file("low.game", "let A = (\nlet B = 2\nlet C = -true\n");
  put_file("middle.game", "import \"low.game\"\nlet D = A\n");
  expect_errors(fixture, "import \"low.game\"\nimport \"middle.game\"\n\nprint A + B + D\nprint E",
                "2 3 5 ");
  /* A sound file that was checked while one of its names was in doubt is not kept. */
  put_file("sound.game", "let P = \"p\"\nlet Q = P\n");
  expect_errors(fixture, "let P = )\nimport \"sound.game\"", "1 ");
  add(fixture, "import \"sound.game\"");
  assert_int_equal(expr_of(fixture, "Q")->type->kind, TYPE_STRING);
}

static void the_command_shows_all_and_runs_nothing(void **state) {
  (void)state;
  const char *source =
      "print 1\nlet A = \"a\ngame g(n) {\n  move g(n)\n  move to n\n}\nprint A, b\n";
  struct run run = run_source(source, NULL);
  assert_int_equal(run.status, STATUS_ERROR);
  assert_string_equal(run.output, "");
  expect_mention(run.errors, ":2:9: error: unclosed string");
  expect_mention(run.errors, ":7:10: error: unknown name 'b'");
  run_free(&run);
  expect_faults_survived(source, WORDS("check", "-"), STATUS_ERROR);
}

int main(void) {
  const struct CMUnitTest tests[] = {PROGRAM_TEST(each_statement_and_rule_has_its_error),
                                     PROGRAM_TEST(one_mistake_is_one_error),
                                     PROGRAM_TEST(independent_mistakes_all_come_out),
                                     PROGRAM_TEST(a_deleted_token_gives_only_the_first_error),
                                     PROGRAM_TEST(errors_are_capped),
                                     PROGRAM_TEST(a_limit_ends_the_addition_alone),
                                     PROGRAM_TEST(a_failed_addition_leaves_nothing),
                                     PROGRAM_TEST(imported_files_have_their_errors_once),
                                     cmocka_unit_test(the_command_shows_all_and_runs_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
