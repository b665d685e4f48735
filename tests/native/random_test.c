/* Random programs under native code, the evaluator and the plain engine.

   For a long run: GAMEC_SEED=1000 GAMEC_ROUNDS=5000 tests/native/random_test */
#include "base/optimisation.h"
#include "native/forced.h"
#include "native/generator.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 10, TRIES = 60, DEFAULT_ROUNDS = 6 };

#define BINDINGS " for a in [0, 3, -2, 17] for b in 0..2 for xs in [[2, 5, 1], [a]]]\n"

struct trial {
  struct context context;
  struct text source;
  struct text switched_off; /* names, with commas between */
  struct generator generator;
};

/* In one round of three, each of native code's optimisations is off by chance. */
static void switch_some_off(struct trial *trial, uint64_t seed) {
  struct random random = {~seed};
  struct text *names = &trial->switched_off;
  *names = (struct text){.context = &trial->context};
  for (int which = OPTIMISATION_FUSED_MEX; seed % 3 == 0 && which <= OPTIMISATION_KEEP_BOX; which++)
    if (random_chance(&random, 35))
      text_format(names, "%s%s", names->length ? "," : "",
                  optimisation_name((enum optimisation)which));
}

static void trial_free(struct trial *trial) {
  text_free(&trial->source);
  text_free(&trial->switched_off);
}

static void trial_start(struct trial *trial, uint64_t seed) {
  context_init(&trial->context);
  trial->source = (struct text){.context = &trial->context};
  trial->generator = (struct generator){.random = {seed}, .text = &trial->source};
  text_format(&trial->source, "# seed %llu\n", (unsigned long long)seed);
  switch_some_off(trial, seed);
  generate_definitions(&trial->generator);
}

/* The evaluator is quick to start, so it weeds out what would waste a compilation. */
static int evaluator_status(const struct trial *trial) {
  const char *source = text_string(&trial->source);
  struct run run = run_command(source, WORDS("check", "-"));
  if (run.status) fprintf(stderr, "%s%s", source, run.errors);
  assert_int_equal(run.status, 0);
  run_free(&run);
  run = run_source(source, WORDS("--no-native", "--timeout", "0.5", "--max-memory", "200M"));
  int status = strstr(run.errors, "'reduce' is wrong") ? -1 : run.status;
  run_free(&run);
  return status;
}

/* Where the plain engine fails, a faster one may get further. The pruned search may do so with
   no more output, and then meet another error. */
static const char *difference_from_plain(const struct run *forced, const struct run *plain) {
  bool same_output = strcmp(forced->output, plain->output) == 0;
  if (!plain->status) return forced->status || !same_output ? "prints something else" : NULL;
  bool same_place = plain->status == STATUS_ERROR && forced->status && same_output &&
                    !strstr(forced->errors, "pruned search");
  return same_place && !strstr(forced->errors, plain->errors) ? "gives another error" : NULL;
}

static void compare_engines(const struct trial *trial, bool with_plain) {
  const char *source = text_string(&trial->source);
  struct run plain = run_source(source, WORDS("--engine", "plain", "--timeout", "2"));
  struct run forced = expect_same_without(
      source, trial->switched_off.length ? text_string(&trial->switched_off) : NULL);
  const char *difference = with_plain ? difference_from_plain(&forced, &plain) : NULL;
  if (difference) {
    fprintf(stderr, "%s--- plain:\n%s--- native code:\n%s", source, plain.errors, forced.errors);
    fail_msg("the plain engine %s", difference);
  }
  run_free(&plain);
  run_free(&forced);
}

/* Adds an expression to `columns` on which the evaluator ends with this status. */
static void add_column(struct trial *trial, struct text *columns, enum status wanted) {
  struct text *source = &trial->source;
  size_t start = source->length;
  for (int tries = 0; tries < TRIES; tries++) {
    text_append(source, "print [");
    size_t column = source->length;
    generate_value(&trial->generator);
    size_t length = source->length - column;
    text_append(source, BINDINGS);
    bool suits = evaluator_status(trial) == (int)wanted;
    if (suits) text_format(columns, ", %.*s", (int)length, text_string(source) + column);
    text_truncate(source, start);
    if (suits) return;
  }
}

static void try_expressions(uint64_t seed) {
  struct trial trial;
  trial_start(&trial, seed);
  struct text columns = {.context = &trial.context};
  trial.generator.may_solve = true;
  declare(&trial.generator, 'I', "a");
  declare(&trial.generator, 'I', "b");
  declare(&trial.generator, 'L', "xs");
  for (int column = 0; column < COLUMNS; column++) add_column(&trial, &columns, STATUS_OK);
  text_format(&trial.source, "print [(a%s)" BINDINGS, text_string(&columns));
  text_truncate(&columns, 0);
  if (seed % 2) add_column(&trial, &columns, STATUS_ERROR);
  if (columns.length) text_format(&trial.source, "print [(a%s)" BINDINGS, text_string(&columns));
  compare_engines(&trial, true);
  text_free(&columns);
  trial_free(&trial);
}

static void try_game(uint64_t seed) {
  struct trial trial;
  trial_start(&trial, seed);
  size_t start = trial.source.length;
  for (int tries = 0; tries < TRIES; tries++) {
    bool is_honest = generate_game(&trial.generator);
    if (evaluator_status(&trial) == (seed % 4 ? STATUS_OK : STATUS_ERROR)) {
      compare_engines(&trial, is_honest);
      break;
    }
    text_truncate(&trial.source, start);
  }
  trial_free(&trial);
}

static uint64_t setting(const char *name, uint64_t otherwise) {
  const char *text = getenv(name);
  return text ? strtoull(text, NULL, 10) : otherwise;
}

static void run_rounds(void (*try_one)(uint64_t seed)) {
  uint64_t first = setting("GAMEC_SEED", 1);
  for (uint64_t round = 0; round < setting("GAMEC_ROUNDS", DEFAULT_ROUNDS); round++) {
    print_message("GAMEC_SEED=%" PRIu64 " GAMEC_ROUNDS=1\n", first + round);
    try_one(first + round);
  }
}

static void expressions_agree(void **state) {
  (void)state;
  run_rounds(try_expressions);
}

static void games_agree(void **state) {
  (void)state;
  run_rounds(try_game);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(expressions_agree),
                                     cmocka_unit_test(games_agree)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
