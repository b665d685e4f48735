/* The searches for winning moves, and misère values, against a walk through the definition. */
#include "solve/heap/games.h"

#include <stdlib.h>

enum { HEAPS = 300, QUESTIONS = 150 };

static const uint64_t HUGE_HEAP = UINT64_C(1000000000000000000);

/* With `total` negative, of the heap alone. */
static int value_at(const struct game *game, int total, int heap) {
  int left = game->values[heap], right = total < 0 ? 0 : game->values[total - heap];
  return left == NO_STATE || right == NO_STATE ? NO_STATE : left ^ right;
}

static int walk(const struct game *game, int total, int from, int to, int nimber) {
  for (int heap = from;; heap += from <= to ? 1 : -1) {
    if (value_at(game, total, heap) == nimber) return heap;
    if (heap == to) return -1;
  }
}

static void check_search(struct game *game, struct random *random, int total) {
  int last = total < 0 ? HEAPS - 1 : total;
  int from = random_between(random, 0, last), to = random_between(random, 0, last);
  int nimber = value_at(game, total, random_between(random, 0, last));
  if (nimber == NO_STATE || random_chance(random, 20)) nimber = random_between(random, 0, 20);
  uint64_t heap = 0;
  bool found = total < 0 ? heap_find_value(game->solver, (uint64_t)from, (uint64_t)to,
                                           (uint64_t)nimber, &heap)
                         : heap_find_split(game->solver, (uint64_t)total, (uint64_t)from,
                                           (uint64_t)to, (uint64_t)nimber, &heap);
  assert_int_equal(found ? (int)heap : -1, walk(game, total, from, to, nimber));
}

static void searches_agree_with_a_walk(void **state) {
  (void)state;
  static const enum family families[] = {FAMILY_FINITE,  FAMILY_ONE_RANGE, FAMILY_ALL_BUT,
                                         FAMILY_GROWING, FAMILY_BREAKING,  FAMILY_LASKER};
  for (uint64_t seed = 0; seed < 600; seed++) {
    struct random random = {seed};
    struct game game;
    game_init_random(&game, RANDOM_PICK(&random, families), seed);
    game_define(&game, HEAPS);
    game_solve(&game, ONE_THREAD);
    if (seed % 4 > 0) heap_prove_period(game.solver, HEAPS / 2);
    for (int i = 0; i < QUESTIONS; i++) {
      check_search(&game, &random, -1);
      if (game.rules.split_count > 0)
        check_search(&game, &random, random_between(&random, 0, HEAPS - 1));
    }
    game_free(&game);
  }
}

static void huge_ranges_are_not_walked(void **state) {
  (void)state;
  struct game game;
  uint64_t heap;
  game_init_code(&game, "0.77");
  game_solve(&game, ONE_THREAD);
  assert_false(heap_find_value(game.solver, 0, HUGE_HEAP, 9, &heap));
  assert_true(heap_find_value(game.solver, HUGE_HEAP, 0, 6, &heap));
  assert_int_equal(heap, 70); /* the last exception of Kayles */
  assert_false(heap_find_split(game.solver, HUGE_HEAP, 0, HUGE_HEAP, 16, &heap));
  game_free(&game);

  game_init(&game);
  game_add_take(&game, 1, HEAP_ENDLESS, 0);
  game_add_split(&game, (struct heap_split){0, 0, 1, 2, false});
  game_solve(&game, ONE_THREAD);
  assert_true(heap_find_split(game.solver, HUGE_HEAP, 1, HUGE_HEAP, 0, &heap));
  assert_int_equal(heap, HUGE_HEAP / 2);
  assert_true(heap_find_value(game.solver, 0, HUGE_HEAP, HUGE_HEAP / 2, &heap));
  assert_int_equal(heap, HUGE_HEAP / 2 - 1);
  game_free(&game);
}

static int exchanged(int nimber) { return nimber == 0 || nimber == 1 ? 1 - nimber : nimber; }

/* Each special heap is taken to be a nim heap. */
static bool special_misere(void *data, uint64_t heap, uint64_t *nimber) {
  *nimber = (uint64_t)exchanged(((const struct game *)data)->special[heap]);
  return true;
}

static bool is_tame_by_definition(const struct game *game) {
  int *misere = calloc(game->count, sizeof *misere);
  uint64_t heap = 0;
  for (; heap < game->count; heap++) {
    misere[heap] = exchanged(game->values[heap]);
    if (heap >= game->rules.threshold && game_mex(game, misere, heap, true) != misere[heap]) break;
  }
  free(misere);
  return heap == game->count;
}

static void tameness_agrees_with_misere_play(void **state) {
  (void)state;
  unsigned tame = 0, wild = 0;
  for (uint64_t seed = 0; seed < 600; seed++) {
    struct game game;
    game_init_random(&game, (enum family)(seed % (FAMILY_GROWING + 1)), seed);
    game.rules.special_misere = special_misere;
    game_define(&game, 500);
    bool defined = is_tame_by_definition(&game);
    if (heap_prove_tame(game_solve(&game, ONE_THREAD))) {
      assert_true(defined);
      assert_int_equal(heap_misere_value(game.solver, 499), exchanged(game.values[499]));
      tame++;
    }
    wild += !defined;
    game_free(&game);
  }
  assert_true(tame > 300 && wild > 30);
}

static void tameness_needs_tame_special_heaps_and_no_splits(void **state) {
  (void)state;
  struct game game;
  game_init_code(&game, "0.33");
  assert_false(heap_prove_tame(game_solve(&game, ONE_THREAD)));
  game.rules.special_misere = special_misere;
  assert_true(heap_prove_tame(game_solve(&game, ONE_THREAD)));
  game_add_split(&game, (struct heap_split){1, 2, 1, 2, false});
  assert_false(heap_prove_tame(game_solve(&game, ONE_THREAD)));
  game_free(&game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(searches_agree_with_a_walk),
      cmocka_unit_test(huge_ranges_are_not_walked),
      cmocka_unit_test(tameness_agrees_with_misere_play),
      cmocka_unit_test(tameness_needs_tame_special_heaps_and_no_splits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
