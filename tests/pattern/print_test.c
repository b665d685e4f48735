/* Formulas over every operation are simplified, made exact and written out. The language, and C
   under the undefined-behaviour sanitizer, must then give the values of the definitions at the
   arguments where 64 bits are tightest.

   With the arguments SEED COUNT it runs that many random formulas, and prints its counts. */
#include "pattern/definitions.h"
#include "pattern/tables.h"

#include "base/text.h"
#include "pattern/domain.h"
#include "pattern/exact.h"
#include "pattern/simplify.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS_EACH = 24, POINT_TRIES = 200, NO_COMPILER = 127 << 8 };

static const struct formula *random_number(struct arena *arena, struct random *random, int depth);

static const struct formula *random_test(struct arena *arena, struct random *random, int depth) {
  static const int64_t members[] = {-3, 0, 1, 2, 3, 5, 8, 10, 12, 14, 16, 18, 20, 64};
  static const enum operation tests[] = {OP_IS_POWER_OF_TWO, OP_IS_SQUARE, OP_IS_TRIANGLE,
                                         OP_IS_FIBONACCI, OP_IS_PRIME};
  switch (random_between(random, 0, depth > 0 ? 4 : 2)) {
  case 0: return random_formula(arena, random, tests, COUNT_OF(tests), 2, 1);
  case 1: {
    const int64_t *first = &members[random_between(random, 0, 2)];
    size_t count = (size_t)random_between(random, 1, 12);
    return formula_member(arena, random_number(arena, random, depth - 1), first, count);
  }
  case 2: {
    enum operation comparison = (enum operation)random_between(random, OP_EQUAL, OP_GREATER_EQUAL);
    const struct formula *left = random_number(arena, random, depth - 1);
    return formula_binary(arena, comparison, left, random_number(arena, random, 0));
  }
  case 3: return formula_not(arena, random_test(arena, random, depth - 1));
  default: {
    enum operation connective = random_chance(random, 50) ? OP_AND : OP_OR;
    const struct formula *left = random_test(arena, random, depth - 1);
    return formula_binary(arena, connective, left, random_test(arena, random, depth - 1));
  }
  }
}

static const struct formula *random_tree(struct arena *arena, struct random *random) {
  enum operation operations[OPERATION_COUNT - OP_ADD];
  for (size_t i = 0; i < COUNT_OF(operations); i++) operations[i] = (enum operation)(OP_ADD + i);
  size_t count = random_chance(random, 50) ? COUNT_OF(operations) : OP_LOWEST_BIT - OP_ADD;
  return random_formula(arena, random, operations, count, 2, random_between(random, 0, 3));
}

static const struct formula *random_number(struct arena *arena, struct random *random, int depth) {
  static const int64_t list[] = {4, -7, 100000, 0, 1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3};
  int kind = depth > 0 ? random_between(random, 0, 3) : 0;
  if (kind == 0) return random_tree(arena, random);
  const struct formula *inner = random_number(arena, random, depth - 1);
  if (kind == 1) {
    int first = random_between(random, 0, 5), count = random_between(random, 2, 10);
    return formula_lookup(arena, formula_by_constant(arena, OP_REMAINDER, inner, count),
                          &list[first], (size_t)count, false);
  }
  if (kind == 2) return formula_copy(arena, random_tree(arena, random), inner);
  const struct formula *condition = random_test(arena, random, depth - 1);
  return formula_if(arena, condition, inner, random_number(arena, random, depth - 1));
}

/* Each holds one statement for each formula and point. */
struct programs {
  struct text language, c, c_helpers;
  size_t check_count, formula_count, rewritten_count, refused_count;
  bool alternatives;             /* the built-ins that have them are hidden */
  bool checked[OPERATION_COUNT]; /* at some point past 2^32 */
};

static void add_helpers(struct arena *arena, struct text *all, const char *helpers) {
  while (*helpers) {
    size_t length = (size_t)(strstr(helpers, "\n}\n") + 3 - helpers);
    const char *helper = arena_string(arena, helpers, length);
    if (!strstr(text_string(all), helper)) text_append(all, helper);
    helpers += length;
  }
}

/* Where squares, cubes, products and shifts reach 2^63, and where rounding is closest. */
static int64_t random_argument(struct random *random, int64_t least) {
  static const int64_t edges[] = {0,
                                  0,
                                  2,
                                  63,
                                  2097152,
                                  2147483648,
                                  3037000500,
                                  4294967296,
                                  1000000007,
                                  999999874000003969,
                                  679891637638612258,
                                  420196140727489673,
                                  345869461223138161,
                                  922337203685477580,
                                  999999999999999989,
                                  CONTEST_SIZE};
  int64_t number = random_chance(random, 60)
                       ? RANDOM_PICK(random, edges) + random_between(random, -1, 1)
                       : (int64_t)(random_word(random) >> random_between(random, 4, 63));
  return number < least ? least : number > CONTEST_SIZE ? CONTEST_SIZE : number;
}

static void note_operations(const struct formula *formula, bool *checked) {
  checked[formula->operation] = true;
  for (size_t i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++)
    note_operations(formula->operands[i], checked);
}

/* False if the formula has no exact form. */
static bool add_formula(struct arena *arena, struct random *random, struct programs *programs,
                        const struct formula *formula, int64_t least) {
  struct setting setting = plain_setting(2, least);
  static const char *const hidden[] = {"mul_div", "fibonacci"};
  if (programs->alternatives) setting.hidden = hidden, setting.hidden_count = COUNT_OF(hidden);
  bool allowed[OPERATION_COUNT];
  setting_list_allowed(&setting, allowed);
  const struct formula *simple = formula_simplify(arena, &setting.domain, formula);
  const struct formula *exact = formula_exact(arena, allowed, &setting.domain, simple);
  programs->formula_count++;
  programs->refused_count += !exact;
  programs->rewritten_count += exact && exact != simple;
  struct written_formula written = formula_write(arena, &setting, exact);
  if (!exact || !written.text) return false;
  add_helpers(arena, &programs->c_helpers, written.c_helpers);
  text_format(&programs->c, "CHECK((%s), ", written.c);
  const char *points = "";
  for (int tries = 0, count = 0; tries < POINT_TRIES && count < POINTS_EACH; tries++) {
    int64_t a = random_argument(random, least), b = random_argument(random, least), value = 0;
    if (a > 9 && tries % 4 == 0) b = INT64_MAX / a + random_between(random, 0, 1);
    if (!value_by_definition(formula, (const int64_t[VARIABLE_LIMIT]){a, b}, &value)) continue;
    const char *point = arena_format(arena, "%" PRId64 ", %" PRId64 ", %" PRId64, a, b, value);
    points = arena_format(arena, "%s(%s), ", points, point);
    text_format(&programs->c, "{%s},", point);
    if ((a | b) >> 32) note_operations(exact, programs->checked);
    programs->check_count++, count++;
  }
  text_append(&programs->c, ")\n");
  if (*points)
    text_format(&programs->language, "assert %s == %s for a, b, value in [%s]\n", written.operand,
                formula->boolean ? "(value == 1)" : "value", points);
  return true;
}

static void write_c_program(const char *path, const struct programs *programs) {
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fprintf(file,
          "#include <stdio.h>\n#include <stdlib.h>\n%s"
          "#define CHECK(formula, ...) { static const long long p[][3] = {__VA_ARGS__ {0}}; "
          "for (size_t i = 0; i + 1 < sizeof p / sizeof *p; i++) { long long a = p[i][0], "
          "b = p[i][1]; if (formula != p[i][2]) return puts(#formula), 1; checks++; } }\n"
          "int main(void) {\nlong checks = 0;\n%sreturn checks != %zu;\n}\n",
          text_string(&programs->c_helpers), text_string(&programs->c), programs->check_count);
  assert_int_equal(fclose(file), 0);
}

static int compile_and_run(struct arena *arena, const struct programs *programs) {
  char folder[] = "pattern-c-XXXXXX";
  assert_non_null(mkdtemp(folder));
  write_c_program(arena_format(arena, "%s/checks.c", folder), programs);
  return system(arena_format(arena,
                             "cd %s && cc -std=c11 -w -fsanitize=undefined "
                             "-fsanitize-undefined-trap-on-error checks.c -o checks && ./checks; "
                             "status=$?; cd .. && rm -r %s; exit $status",
                             folder, folder));
}

/* Each operation alone, and in the settings that need rewriting. All must have an exact form. */
static void add_every_operation(struct arena *arena, struct random *random,
                                struct programs *programs) {
  for (enum operation operation = OP_ADD; operation < OPERATION_COUNT; operation++)
    for (int64_t least = 0; least <= 1; least++)
      assert_true(add_formula(arena, random, programs,
                              random_formula(arena, random, &operation, 1, 2, 1), least));
  const struct formula *a = formula_variable(arena, 0), *b = formula_variable(arena, 1);
  for (int64_t radicand = 2, root = 2; radicand <= 32; radicand++) {
    if (radicand == root * root && root++) continue;
    for (enum operation surd = OP_SURD; surd <= OP_HALF_SURD; surd++)
      assert_true(
          add_formula(arena, random, programs, formula_by_constant(arena, surd, a, radicand), 0));
  }
  const struct formula *large[] = {
      formula_binary(arena, OP_MULTIPLY, a, b), formula_by_constant(arena, OP_MULTIPLY, a, 25),
      formula_unary(arena, OP_SQUARE, a), formula_unary(arena, OP_TRIANGLE, a),
      formula_unary(arena, OP_POWER_OF_TWO, a)};
  static const enum operation uses[] = {OP_REMAINDER, OP_LESS, OP_GREATER_EQUAL, OP_EQUAL,
                                        OP_MIN,       OP_GCD,  OP_BIT_AND};
  for (size_t i = 0; i < COUNT_OF(large); i++)
    for (size_t j = 0; j < COUNT_OF(uses); j++)
      assert_true(
          add_formula(arena, random, programs, formula_binary(arena, uses[j], large[i], b), 1));
  for (size_t i = 0; i + 1 < COUNT_OF(large); i++) {
    assert_true(add_formula(arena, random, programs,
                            formula_by_constant(arena, OP_DIVIDE, large[i], 7), 0));
    assert_true(
        add_formula(arena, random, programs, formula_binary(arena, OP_SUBTRACT, large[i], b), 0));
  }
  const struct formula *squares_apart =
      formula_binary(arena, OP_MULTIPLY, formula_binary(arena, OP_ADD, a, b),
                     formula_binary(arena, OP_DISTANCE, a, b));
  assert_true(add_formula(arena, random, programs,
                          formula_binary(arena, OP_DIVIDE, squares_apart, large[0]), 1));
  assert_true(
      add_formula(arena, random, programs, formula_by_constant(arena, OP_DIVIDE, large[0], 7), -9));
  programs->alternatives = true;
  assert_true(add_formula(arena, random, programs, formula_unary(arena, OP_TRIANGLE, a), -9));
  assert_true(add_formula(arena, random, programs, formula_unary(arena, OP_IS_FIBONACCI, a), 0));
  assert_true(
      add_formula(arena, random, programs, formula_by_constant(arena, OP_DIVIDE, large[1], 7), 0));
  programs->alternatives = false;
}

struct trial {
  uint64_t seed, count;
  int status; /* of the C */
  struct programs programs;
};

static void check_formulas(struct arena *arena, void *data) {
  static const int64_t leasts[] = {0, 0, 1, -9};
  struct trial *trial = data;
  struct text empty = {.context = arena->context};
  struct programs *programs = &trial->programs;
  *programs = (struct programs){.language = empty, .c = empty, .c_helpers = empty};
  struct random random = {trial->seed};
  add_every_operation(arena, &random, programs);
  for (uint64_t i = 0; i < trial->count; i++) {
    const struct formula *formula = random_chance(&random, 30) ? random_test(arena, &random, 2)
                                                               : random_number(arena, &random, 2);
    add_formula(arena, &random, programs, formula, RANDOM_PICK(&random, leasts));
  }
  struct run run = run_source(text_string(&programs->language), NULL);
  assert_string_equal(run.errors, ""); /* no warning either */
  assert_int_equal(run.status, 0);
  run_free(&run);
  trial->status = compile_and_run(arena, programs);
  text_free(&programs->language);
  text_free(&programs->c);
  text_free(&programs->c_helpers);
}

static void both_spellings_are_exact_at_contest_sizes(void **state) {
  (void)state;
  struct trial trial = {.seed = 1, .count = 400};
  with_arena(check_formulas, &trial);
  const struct programs *programs = &trial.programs;
  assert_true(programs->check_count > trial.count * POINTS_EACH / 2);
  assert_true(programs->refused_count < trial.count / 5);
  for (enum operation operation = 0; operation < OPERATION_COUNT; operation++)
    assert_true(programs->checked[operation]);
  if (trial.status == NO_COMPILER) skip();
  assert_int_equal(trial.status, 0);
}

static void check_names(struct arena *arena, void *data) {
  (void)data;
  struct setting setting = {2, {"long", "long_"}, .hidden_count = 1, .hidden = WORDS("int")};
  const struct formula *first = formula_variable(arena, 0), *second = formula_variable(arena, 1);
  const struct formula *formula =
      formula_binary(arena, OP_ADD, formula_binary(arena, OP_LESS, first, second), first);
  struct written_formula written = formula_write(arena, &setting, formula);
  assert_string_equal(written.text, "(if long < long_ then 1 else 0) + long");
  assert_string_equal(written.c, "(long__ < long_) + long__");
}

static void names_do_not_clash(void **state) {
  (void)state;
  with_arena(check_names, NULL);
}

int main(int argument_count, char **arguments) {
  if (argument_count == 3) {
    struct trial trial = {.seed = strtoull(arguments[1], NULL, 10),
                          .count = strtoull(arguments[2], NULL, 10)};
    with_arena(check_formulas, &trial);
    printf("%zu formulas, %zu rewritten, %zu with no exact form; %zu values %s\n",
           trial.programs.formula_count, trial.programs.rewritten_count,
           trial.programs.refused_count, trial.programs.check_count,
           trial.status ? "differ in C" : "agree");
    return trial.status != 0;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(both_spellings_are_exact_at_contest_sizes),
                                     cmocka_unit_test(names_do_not_clash)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
