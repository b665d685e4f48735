/* Random rules, with and without the passes.

   For a long run: GAMEC_SEED=1000 GAMEC_ROUNDS=50000 tests/lang/passes/random_test */
#include "lang/fixture.h"

#include "base/optimisation.h"
#include "eval/instance.h"
#include "eval/moves.h"
#include "lang/print.h"
#include "support/random.h"
#include "value/position.h"
#include "value/print.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ROUNDS = 1200, ROUNDS_PER_COMMAND = 8, STATES = 24, STATE_STEPS = 2000 };

static const enum optimisation SWITCHES[] = {
    OPTIMISATION_INLINE,      OPTIMISATION_SPECIALISE,    OPTIMISATION_CONSTANTS,
    OPTIMISATION_TUPLES,      OPTIMISATION_COMPARISONS,   OPTIMISATION_FUSE_LOOPS,
    OPTIMISATION_COLLECTIONS, OPTIMISATION_HOIST,         OPTIMISATION_UNROLL,
    OPTIMISATION_RANGE_ENDS,  OPTIMISATION_RECOUNT,       OPTIMISATION_OWN_STATES,
    OPTIMISATION_BATCH,       OPTIMISATION_FIX_PARAMETERS};

static const char DEFINITIONS[] =
    "let TWO = 1 + 1\n"
    "let STEPS = [(1, 0), (0, 1), (TWO, -1)]\n"
    "let TAKES = [k * k for k in 1..3]\n"
    "let BROKEN = 1 / (TWO - 2)\n"
    "def twice(x) = x + x\n"
    "def first(x, y) = x\n"
    "def half(x: nat) -> nat = x / 2\n"
    "def less(x) -> nat = x - 1\n"
    "def sign(x) {\n"
    "  let y = 0 - x\n"
    "  return 1 if y < 0\n"
    "  return z with z = 6 / y if z > 2\n"
    "  return 0\n"
    "}\n"
    "def swap(t: (int, int)) = (t[1], t[0])\n"
    "def cuts(x) = [(a, x - a) for a in 1..x / 2]\n"
    "def rests(x: nat, y) -> [nat] = [x - k for k in 1..min(x + y, 4)]\n"
    "def halves(x) -> [nat] = [x - k for k in x / 2..<0 by -1]\n"
    "def lower(xs: [int], i, k) = xs[i -= k]\n"
    "def lows(x: nat) -> [nat] = [x - 2 - k for k in 0..(x - 3) / 2]\n"
    "def heap(x) = *x\n";

/* A capital after $ is a choice from its row. $K may read k, $J also j, and $I neither. */
static const struct {
  char letter;
  const char *choices;
} GRAMMAR[] = {
    {'i', "n;n;n;m;m;c;v;p[0];p[1];0;1;2;3;7;TWO"},
    {'I', "$i;$i;$i;$i;$i;$i;($I + $I);($I - $I);(2 * $I);($I / 2);min($I, $I);max($I, $I);"
          "twice($I);half($I);sign($I);first($I, $I);swap($T)[0];$r"},
    {'r', "less($I);(12 / $I);TAKES[$i];[$I, $I][$i % 3];(if n == 5 then BROKEN else 1);$i % 3;"
          "sum($K for k in $L);count($B for k in $L);xor($K for k in $L if $B);$i * $i"},
    {'K', "k;k;k;k;$I;($K + $I);($I - $K);($K - $K);(3 * $K);(0 - $K);k * k;k ** "
          "2;half($K);less($K);twice($K);$k"},
    {'k', "k * m;(m * k);k * $i;(k * 4e18);(12 / (k - 4));min(k, $I);(k % 3);sign($K);(k + "
          "9223372036854775800)"},
    {'J', "j;j;$K;($J + $K);($K - j)"},
    {'O', "<;<=;<=;>;>=;==;!="},
    {'B', "$K $O $I;k * m $O $I;$K $O $I;$I $O $K;$K $O $K;$I <= $K < $I;not ($B);$B and $B;($B or "
          "$B);$b"},
    {'b', "$K in $I..$I;$I - k * k $O $I;k * m + $I $O $I;($K, $I) == $T;(1, 2) != (k, $I);any(x "
          "$O $K for x in $L);true;"
          "all([x $O $K for x in $L]);[k] == [$I];$K $O sum(12 / x for x in 1 - c..n);$K in {$I, "
          "$K};$K not in [$K, $I]"},
    {'T', "p;($I, $I);($I, 1);swap($T);STEPS[0]"},
    {'R', "1..n;1..n;0..<n;$I..$I;$I..<$I;$I..n;n..1 by -1;$I..<$I by -1;$I..$I by 2;$I..$I by -3;"
          "1..1e18"},
    {'L', "TAKES;[1, 2];[$I, $I];[$I];[$K for k in 0..$i];[$K for k in 1..$i $G];$L + $L;"
          "rests($I, 0);rests(n, $I);halves($I);lows($I);(if $I $O $I then $L else []);"
          "[$J for k in 0..2 for j in k..$i];lower(lower([$I, $I], 0, $I), $i % 3, 1);"
          "[$I, 2][1 = $I][$i % 2 += $I]"},
    {'G', "if $B;if $B;while $B;$G $G;with j = $K if j $O $I;with j = $K while $J $O $I"},
    {'F', "for k in $R;for k in $R $G;for k in $R $G;for k in $R $G;for k in $L;for k in $L $G;"
          "for k in set($L);for k in set($L) $G;for k in {3, 1} $G;for k in ws;for k in {$K for k "
          "in 0..3};with ys = $L for k in ys;if $I $O $I $F;"
          "for j, k in enumerate($L);for k, j in cuts($I);for k, j in STEPS + cuts(n) $G;"
          "for j in 1..2 for k in $L;for k in 0..3 $G for d, j in STEPS;with [k, j] = [$I, $I];"
          "for d, e in STEPS for j in 1..n with (k, y) = (n - j * d, j * e) $G"},
    {'S', "g(min(n - 1, $K), ($K) % 4, p, c);g(n - 1, m, (($K) % 2, p[0] % 2), c)"},
    {'P', "$S;$S;$S;$S;$S + $S;heap(($K) % 3 - 1) + $S;sum($S for k in [k, $K]);"
          "sum($S for ks in [[k, $I]] for k in ks);"
          "(if $B then $S else *0)"},
    {'M', "move to $P $F;move to q for q in [$P $F];move to $P $F;move to $P $F\n  $M"},
    {'H', ";;;;stop $F;stop if n < 2"},
    {'W', "[1];(if n < 3 then [] else [6 / (n - 4)]);[n - k for k in 1..n];[6 / (n - k) for k in "
          "1..2]"}};

static void expand(struct random *random, struct text *text, const char *from, size_t length,
                   int depth) {
  for (const char *at = from; at < from + length; at++) {
    if (*at != '$') {
      text_format(text, "%c", *at);
      continue;
    }
    size_t row = 0;
    while (GRAMMAR[row].letter != at[1]) row++;
    const char *choice = GRAMMAR[row].choices;
    int count = 0;
    for (const char *next = choice; *next; next++) count += *next == ';';
    for (int skips = depth > 5 ? 0 : random_between(random, 0, count); skips; skips--)
      choice = strchr(choice, ';') + 1;
    expand(random, text, choice, strcspn(choice, ";"), depth + 1);
    at++;
  }
}

static void write_game(struct random *random, struct text *text) {
  static const char game[] = "game g(n, m, p: (nat, nat), c: int) {\n"
                             "  let v = n - m\n  let ws = $W\n  $H\n  $M\n}\n";
  text_truncate(text, 0);
  text_append(text, DEFINITIONS);
  expand(random, text, game, strlen(game), 0);
}

static uint64_t setting(const char *name, uint64_t otherwise) {
  const char *text = getenv(name);
  return text ? strtoull(text, NULL, 10) : otherwise;
}

/* The moves of one state under some rules. */
struct listing {
  struct machine *machine;
  const struct definition *rules;
  const value *arguments;
  struct text moves;
  enum status status;
};

static bool note_move(void *data, const struct move *move) {
  struct listing *listing = data;
  value_print(&listing->moves, &type_position, move->target);
  text_append(&listing->moves, "\n");
  return true;
}

static void visit_moves(void *data) {
  struct listing *listing = data;
  struct component *component =
      component_new(machine_runtime(listing->machine), &listing->rules->header);
  memcpy(component->arguments, listing->arguments, 4 * sizeof(value));
  machine_visit_moves(listing->machine, component,
                      &(struct move_visitor){listing, .visit = note_move});
}

static struct listing list_moves(struct machine *machine, const struct definition *rules,
                                 const value *arguments) {
  struct context *context = machine_runtime(machine)->context;
  struct listing listing = {machine, rules, arguments, {.context = context}, STATUS_OK};
  text_append(&listing.moves, "\n");
  if (!machine_attempt(machine, STATE_STEPS, visit_moves, &listing))
    listing.status = context->diagnostic.status;
  return listing;
}

static bool has_each_move(const struct listing *listing, const struct listing *other) {
  char line[256];
  for (const char *at = text_string(&other->moves); at[1]; at = strchr(at + 1, '\n')) {
    snprintf(line, sizeof line, "%.*s", (int)strcspn(at + 1, "\n") + 2, at);
    if (!strstr(text_string(&listing->moves), line)) return false;
  }
  return true;
}

struct trial {
  struct fixture *fixture;
  struct random random;
  size_t errors, agreements, needless_failures;
};

static const char *compare_state(struct trial *trial, struct machine *machine,
                                 const struct definition *game, const struct definition *rules,
                                 const value *arguments, bool any_order, bool is_small) {
  struct listing source = list_moves(machine, game, arguments);
  struct listing optimised = list_moves(machine, rules, arguments);
  const char *fault = NULL;
  if (source.status == STATUS_ERROR && optimised.status == STATUS_OK) fault = "an error is hidden";
  if (source.status == STATUS_OK && optimised.status == STATUS_OK) {
    trial->agreements++;
    if (any_order ? !has_each_move(&source, &optimised) || !has_each_move(&optimised, &source)
                  : strcmp(text_string(&source.moves), text_string(&optimised.moves)) != 0)
      fault = "the moves differ";
  }
  trial->errors += source.status == STATUS_ERROR;
  trial->needless_failures += is_small && !source.status && optimised.status == STATUS_ERROR;
  text_free(&source.moves);
  text_free(&optimised.moves);
  return fault;
}

static void compare_rules(struct trial *trial, struct machine *machine) {
  static const value LARGE[] = {INT64_MAX, INT64_MAX - 2, INT64_C(1) << 62, INT64_C(1) << 32};
  struct random *random = &trial->random;
  struct fixture *fixture = trial->fixture;
  const struct definition *game = expr_of(fixture, "g(0, 0, (0, 0), 0)")->definition;
  value *mark = runtime_mark(fixture->runtime);
  value arguments[] = {0, 2, list_of(fixture->runtime, (value[]){3, 1}, 2),
                       random_between(random, -2, 4)};
  bool any_order = random_chance(random, 50);
  bool specialises = random_chance(random, 50);
  const struct definition *rules =
      machine_optimise(machine, game, specialises ? arguments : NULL, any_order);
  for (int state = 0; state < STATES; state++) {
    bool is_small = state % 3;
    value numbers[4];
    for (size_t i = 0; i < 4; i++)
      numbers[i] = !is_small && random_chance(random, 30) ? RANDOM_PICK(random, LARGE)
                                                          : random_between(random, 0, 9);
    arguments[0] = numbers[0];
    if (!specialises) { /* else these may be fixed */
      arguments[1] = numbers[1];
      arguments[2] = list_of(fixture->runtime, numbers + 2, 2);
    }
    const char *fault = compare_state(trial, machine, game, rules, arguments, any_order, is_small);
    if (!fault) continue;
    print_rules(&fixture->text, rules);
    fprintf(stderr, "%s", text_string(&fixture->text));
    fail_msg("%s at n = %lld, m = %lld, c = %lld", fault, (long long)arguments[0],
             (long long)arguments[1], (long long)arguments[3]);
  }
  runtime_release(fixture->runtime, mark);
}

static void run_round(void *data) {
  struct trial *trial = data;
  struct machine *machine = machine_new(trial->fixture->runtime, (struct machine_hooks){0});
  compare_rules(trial, machine);
  machine_free(machine);
}

/* The contract of lang/passes/passes.h, state by state. Every other round has one switch off. */
static void optimised_rules_give_the_same_moves(void **state) {
  struct fixture *fixture = *state;
  struct trial trial = {fixture, {setting("GAMEC_SEED", 1)}, 0, 0, 0};
  for (uint64_t round = 0; round < setting("GAMEC_ROUNDS", DEFAULT_ROUNDS); round++) {
    program_free(fixture->program);
    fixture->program = program_new(&fixture->context, fixture->runtime);
    fixture->context.switched_off = (round % 2) << SWITCHES[round / 2 % COUNT_OF(SWITCHES)];
    write_game(&trial.random, &fixture->text);
    add(fixture, text_string(&fixture->text));
    assert_int_equal(context_try(&fixture->context, run_round, &trial), STATUS_OK);
  }
  print_message("%zu states agreed, %zu had errors, and %zu small ones failed needlessly\n",
                trial.agreements, trial.errors, trial.needless_failures);
  assert_in_range(trial.errors, trial.agreements / 20, trial.agreements);
  assert_in_range(trial.needless_failures, 0, trial.agreements / 50);
  for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
    assert_true(fixture->context.firings[SWITCHES[i]] > 0);
}

/* The search meets states in the plain engine's order, and so must meet the same error first. */
static void commands_agree_with_the_plain_engine(void **state) {
  struct fixture *fixture = *state;
  struct random random = {setting("GAMEC_SEED", 1)};
  size_t counts[STATUS_LIMIT + 1] = {0};
  for (uint64_t round = 0; round < setting("GAMEC_ROUNDS", DEFAULT_ROUNDS) / ROUNDS_PER_COMMAND;
       round++) {
    do write_game(&random, &fixture->text);
    while (strstr(text_string(&fixture->text), "1e18"));
    text_append(&fixture->text, "print sg(g(n, 3, (2, 1), 2)) for n in [1, 3, 6]\n");
    const char *source = text_string(&fixture->text);
    struct run plain = run_source(source, WORDS("--engine", "plain"));
    counts[plain.status]++;
    for (int is_whole = 0; is_whole < 2; is_whole++) {
      const char *off = optimisation_name(SWITCHES[round % COUNT_OF(SWITCHES)]);
      struct run run = run_source(source, WORDS("--no-native", is_whole ? NULL : "--without", off));
      if (strcmp(run.output, plain.output) != 0 || strcmp(run.errors, plain.errors) != 0) {
        fprintf(stderr, "%s%s%s---\n%s%s", source, plain.output, plain.errors, run.output,
                run.errors);
        fail_msg("the plain engine differs");
      }
      run_free(&run);
    }
    run_free(&plain);
  }
  assert_in_range(counts[STATUS_ERROR], counts[STATUS_OK] / 8, counts[STATUS_OK] * 8);
}

int main(void) {
  const struct CMUnitTest tests[] = {PROGRAM_TEST(optimised_rules_give_the_same_moves),
                                     PROGRAM_TEST(commands_agree_with_the_plain_engine)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
