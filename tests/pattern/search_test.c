/* The search on made-up tables: it must find small formulas, and believe nothing of noise.

   With the arguments FIRST COUNT it runs only the two random tests, on those seeds and at full
   effort, and prints its counts. */
#include "pattern/tables.h"

#include <stdio.h>
#include <stdlib.h>

struct seeds {
  uint64_t first, count;
};

/* A search that finds nothing takes about a second, so most noise gets only the first round. */
static struct seeds briefly_searched_noise = {0, 1000}, searched_noise = {1000, 4},
                    formulas = {0, 30};

enum noise { NOISE_UNIFORM, NOISE_COINS, NOISE_SPARSE, NOISE_WALK, NOISE_ON_A_LINE, NOISE_KINDS };

static int64_t draw_noise(struct random *random, enum noise noise, int spread, int64_t index,
                          int64_t previous) {
  switch (noise) {
  case NOISE_UNIFORM: return random_between(random, 0, spread);
  case NOISE_COINS: return random_chance(random, 50);
  case NOISE_SPARSE: return random_chance(random, 20);
  case NOISE_WALK: return previous + random_between(random, 0, 1);
  default: return index + random_between(random, 0, spread);
  }
}

struct trial {
  uint64_t seed;
  enum search_effort effort;
  bool found;
};

static void try_noise(struct arena *arena, void *data) {
  static const int sides[][2] = {{20, 300}, {5, 20}, {3, 7}};
  struct trial *trial = data;
  struct random random = {trial->seed};
  size_t variable_count = 1 + trial->seed % 3, count = 0;
  enum noise noise = (enum noise)(trial->seed / 3 % NOISE_KINDS);
  int side = random_between(&random, sides[variable_count - 1][0], sides[variable_count - 1][1]);
  int spread = 1 << random_between(&random, 0, 6);
  struct row *rows = box_of_rows(arena, variable_count, 0, side, &count);
  for (size_t i = 0; i < count; i++)
    rows[i].value = draw_noise(&random, noise, spread, (int64_t)i, i ? rows[i - 1].value : 0);
  struct sample sample = sample_arrange(arena->context, rows, count, variable_count,
                                        noise == NOISE_COINS || noise == NOISE_SPARSE);
  struct setting setting = plain_setting(variable_count, 0);
  const struct formula *formula = conjecture_find(arena, &setting, &sample, trial->effort).formula;
  trial->found = formula != NULL;
  if (formula)
    print_error("seed %d: %s\n", (int)trial->seed, formula_write(arena, &setting, formula).text);
}

static uint64_t count_found(void (*attempt)(struct arena *, void *), struct seeds seeds,
                            enum search_effort effort) {
  uint64_t found = 0;
  for (uint64_t seed = seeds.first; seed < seeds.first + seeds.count; seed++) {
    struct trial trial = {seed, effort, false};
    with_arena(attempt, &trial);
    found += trial.found;
  }
  return found;
}

static void noise_has_no_formula(void **state) {
  (void)state;
  assert_int_equal(count_found(try_noise, briefly_searched_noise, EFFORT_LOW), 0);
  assert_int_equal(count_found(try_noise, searched_noise, EFFORT_FULL), 0);
}

static bool fill(const struct factor_table *primes, const struct formula *formula, struct row *rows,
                 size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!formula_evaluate(primes, formula, rows[i].variables, &rows[i].value)) return false;
  return true;
}

static bool gives(const struct factor_table *primes, const struct formula *formula,
                  const struct row *rows, size_t count) {
  for (size_t i = 0; i < count; i++) {
    int64_t value = 0;
    if (!formula_evaluate(primes, formula, rows[i].variables, &value) || value != rows[i].value)
      return false;
  }
  return true;
}

/* What is found counts only if it equals the hidden formula on ranges twice as wide. */
static void try_formula(struct arena *arena, void *data) {
  static const enum operation operations[] = {
      OP_ADD,     OP_SUBTRACT, OP_MULTIPLY,   OP_DIVIDE,     OP_REMAINDER,
      OP_BIT_XOR, OP_BIT_AND,  OP_BIT_OR,     OP_MIN,        OP_MAX,
      OP_GCD,     OP_POPCOUNT, OP_BIT_LENGTH, OP_LOWEST_BIT, OP_ROOT};
  static const int64_t sides[] = {200, 32, 16};
  struct trial *trial = data;
  struct random random = {trial->seed};
  struct factor_table primes = factor_table_new(arena, 0);
  size_t variable_count = 1 + trial->seed % 3, count = 0, wide_count = 0;
  int64_t side = sides[variable_count - 1];
  struct row *rows = box_of_rows(arena, variable_count, 1, side, &count);
  struct row *wide = box_of_rows(arena, variable_count, 1, 2 * side, &wide_count);
  const struct formula *hidden = NULL;
  do
    hidden = random_formula(arena, &random, operations, COUNT_OF(operations), variable_count,
                            random_between(&random, 2, 3));
  while (!fill(&primes, hidden, wide, wide_count));
  fill(&primes, hidden, rows, count);
  struct sample sample = sample_arrange(arena->context, rows, count, variable_count, false);
  struct setting setting = plain_setting(variable_count, 1);
  const struct formula *found = conjecture_find(arena, &setting, &sample, trial->effort).formula;
  trial->found = found && gives(&primes, found, wide, wide_count);
}

static void small_formulas_are_found(void **state) {
  (void)state;
  uint64_t found = count_found(try_formula, formulas, EFFORT_FULL);
  assert_true(found * 10 >= formulas.count * 9);
}

static void report_long_run(struct seeds seeds) {
  printf("conjectures on noise: %d\n", (int)count_found(try_noise, seeds, EFFORT_FULL));
  printf("formulas found: %d\n", (int)count_found(try_formula, seeds, EFFORT_FULL));
}

int main(int argument_count, char **arguments) {
  if (argument_count == 3) {
    report_long_run(
        (struct seeds){strtoull(arguments[1], NULL, 10), strtoull(arguments[2], NULL, 10)});
    return 0;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(noise_has_no_formula),
                                     cmocka_unit_test(small_formulas_are_found)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
