/* The pruned search against the plain mex, on random graphs of states with sums and reductions. */
#include "solve/pruned/pruned.h"
#include "solve/store/store.h"
#include "support/random.h"
#include "support/run.h"

enum { GAMES = 300, STATES = 120 };

/* A state's rules are drawn afresh from its key, and lead to lesser keys. */
struct game {
  struct ruleset ruleset;
  struct context *context;
  struct game *partner;
  uint64_t seed;
  int most_moves, most_parts, largest_heap;
  bool has_cycle; /* state 0 then leads to itself, and nowhere else */
};

static void add_sum(struct game *game, struct random *random, uint64_t key,
                    struct options *options) {
  for (int parts = random_between(random, 1, game->most_parts); parts > 0; parts--) {
    struct state part = {random_chance(random, 90) ? &game->ruleset : &game->partner->ruleset,
                         random_word(random) % key};
    if (!game->has_cycle && random_chance(random, 5))
      part = (struct state){NULL, (uint64_t)random_between(random, 1, game->largest_heap)};
    options_add_part(game->context, options, part);
  }
  options_close(game->context, options);
}

static void expand(struct ruleset *ruleset, uint64_t key, struct options *options) {
  struct game *game = (struct game *)ruleset;
  struct random random = {game->seed * STATES + key};
  if (key == 0 && game->has_cycle) {
    options_add_part(game->context, options, (struct state){ruleset, 0});
    options_close(game->context, options);
  }
  for (int moves = random_between(&random, 0, game->most_moves); key && moves > 0; moves--)
    add_sum(game, &random, key, options);
}

static bool reduce(struct ruleset *ruleset, uint64_t key, struct options *options) {
  struct game *game = (struct game *)ruleset;
  struct random random = {~(game->seed * STATES + key)};
  if (key == 0 || random_chance(&random, 80)) return false;
  add_sum(game, &random, key, options);
  return true;
}

static void describe(struct ruleset *ruleset, uint64_t key, struct text *text) {
  text_format(text, "game%u(%u)", ruleset->number, (unsigned)key);
}

static int32_t weigh(struct key_codec *codec, uint64_t key) {
  (void)codec;
  return (int32_t)key;
}

static int32_t relieve(struct key_codec *codec, uint64_t key) { return weigh(codec, key) % 5; }

static int32_t count_pieces(struct key_codec *codec, uint64_t key) {
  return weigh(codec, key) % 13 - 6;
}

static struct measures measures_of(struct ruleset *ruleset) {
  if (((struct game *)ruleset)->seed % 3)
    return (struct measures){NULL, weigh, relieve, count_pieces};
  return (struct measures){.weight = weigh};
}

struct solver {
  struct context context;
  struct game games[2];
  struct search *search;
  struct pruned *pruned;
};

static void solver_open(struct solver *solver, uint64_t seed, enum nimber_goal goal) {
  struct random random = {seed};
  context_init(&solver->context);
  solver->search = search_new(&solver->context, REDUCE_TRUST);
  solver->pruned = pruned_new(&solver->context, solver->search, measures_of);
  for (uint32_t i = 0; i < 2; i++) {
    struct game *game = &solver->games[i];
    *game =
        (struct game){{.expand = expand, .reduce = reduce, .describe = describe, .number = i + 1},
                      &solver->context,
                      &solver->games[1 - i],
                      .seed = 2 * seed + i};
    game->most_moves = random_chance(&random, 80) ? 8 : 150;
    game->most_parts = random_between(&random, 1, 4);
    game->largest_heap = random_chance(&random, 80) ? 3 : 70;
  }
  pruned_adopt(solver->pruned, &solver->games[0].ruleset, goal);
}

static void solver_close(struct solver *solver) {
  pruned_free(solver->pruned);
  search_free(solver->search);
  for (size_t i = 0; i < 2; i++) store_free(&solver->context, &solver->games[i].ruleset);
  assert_int_equal(solver->context.memory_used, 0);
}

static struct state state_of(struct solver *solver, int number) {
  return (struct state){&solver->games[number % 2].ruleset, (uint64_t)number / 2};
}

static void ask_both(struct solver *plain, struct solver *fast, struct random *random) {
  int first = random_between(random, 0, 2 * STATES - 1);
  int second = random_between(random, 0, 2 * STATES - 1);
  int64_t nimber = search_nimber(plain->search, state_of(plain, first));
  int64_t total = nimber ^ search_nimber(plain->search, state_of(plain, second));
  int64_t guess = random_between(random, 0, random_chance(random, 90) ? 4 : 40);
  struct state parts[] = {state_of(fast, first), state_of(fast, second)};
  switch (random_between(random, 0, 3)) {
  case 0: assert_int_equal(search_nimber(fast->search, parts[0]), nimber); break;
  case 1: assert_true(pruned_sum_is(fast->pruned, (struct sum){parts, 2}, total)); break;
  case 2:
    assert_int_equal(pruned_sum_is(fast->pruned, (struct sum){parts, 2}, guess), guess == total);
    break;
  default: assert_int_equal(pruned_state_is(fast->pruned, parts[0], guess), guess == nimber);
  }
}

static void agrees_with_the_general_search(void **state) {
  (void)state;
  size_t pruned_states = 0;
  for (uint64_t seed = 0; seed < GAMES; seed++) {
    struct solver plain;
    struct solver fast;
    struct random random = {seed};
    solver_open(&plain, seed, FIND_NO_NIMBERS);
    solver_open(&fast, seed, (enum nimber_goal)(seed % 3));
    for (int question = 0; question < 40; question++) ask_both(&plain, &fast, &random);
    pruned_states += pruned_state_count(fast.pruned, &fast.games[0].ruleset);
    solver_close(&plain);
    solver_close(&fast);
  }
  assert_true(pruned_states > GAMES * STATES / 3);
}

static void solve_last(void *solver) {
  search_nimber(((struct solver *)solver)->search, state_of(solver, 2 * STATES - 2));
}

static void a_failure_leaves_the_facts_true(void **state) {
  (void)state;
  struct solver plain;
  solver_open(&plain, 7, FIND_NO_NIMBERS);
  size_t fault = 0;
  for (enum status status = STATUS_LIMIT; status != STATUS_OK;) {
    struct solver fast;
    solver_open(&fast, 7, FIND_ALL_NIMBERS);
    fast.context.allocations_until_fault = ++fault;
    status = context_try(&fast.context, solve_last, &fast);
    fast.context.allocations_until_fault = 0;
    struct random random = {fault};
    for (int question = 0; question < 40; question++) ask_both(&plain, &fast, &random);
    solver_close(&fast);
  }
  assert_true(fault > 5);
  solver_close(&plain);
}

static void solve_first(void *solver) {
  search_nimber(((struct solver *)solver)->search, state_of(solver, 0));
}

static void a_cycle_is_reported(void **state) {
  (void)state;
  struct solver solver;
  solver_open(&solver, 1, FIND_ALL_NIMBERS);
  solver.games[0].has_cycle = true;
  assert_int_equal(context_try_deep(&solver.context, solve_first, &solver), STATUS_ERROR);
  assert_string_equal(solver.context.diagnostic.message,
                      "play can go round a cycle: game1(0) -> game1(0)");
  solver_close(&solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_the_general_search),
                                     cmocka_unit_test(a_failure_leaves_the_facts_true),
                                     cmocka_unit_test(a_cycle_is_reported)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
