/* Heap games for the tests, and their values by the definition, with none of the solver's code. */
#ifndef GAMEC_TESTS_SOLVE_HEAP_GAMES_H
#define GAMEC_TESTS_SOLVE_HEAP_GAMES_H

#include "support/random.h"
#include "support/run.h"

#include "solve/heap/heap.h"

enum { MOST_RULES = 16, MOST_SPECIAL = 48, NO_STATE = -1 };

/* `rules` points into the game, which must not move. */
struct game {
  struct heap_rules rules;
  struct heap_take takes[MOST_RULES];
  struct heap_split splits[MOST_RULES];
  uint64_t nimbers[MOST_RULES];
  int special[MOST_SPECIAL]; /* a value, or NO_STATE */
  bool (*growing)(uint64_t amount);

  int *values; /* by the definition */
  uint64_t count;
  struct context context;
  struct heap_solver *solver;
};

/* With no moves. */
void game_init(struct game *game);
void game_add_take(struct game *game, uint64_t least, uint64_t most, uint64_t least_rest);
void game_add_split(struct game *game, struct heap_split split);
void game_add_nimber(struct game *game, uint64_t nimber);
void game_set_growing(struct game *game, bool (*member)(uint64_t amount), uint64_t least_rest);

/* From an octal or hexadecimal code, such as "0.137". */
void game_init_code(struct game *game, const char *code);
void game_init_grundy(struct game *game);

enum family {
  FAMILY_FINITE,
  FAMILY_ONE_RANGE,
  FAMILY_INTERVALS,
  FAMILY_ALL_BUT,
  FAMILY_GROWING,
  FAMILY_BREAKING,
  FAMILY_WIDE_SPLITS,
  FAMILY_TRIPLES,
  FAMILY_LASKER,
  FAMILY_COUNT
};

/* Often with special heaps, holes among them, and moves to constants. */
void game_init_random(struct game *game, enum family family, uint64_t seed);

bool is_square(uint64_t amount);

/* The mex of a heap's options, given the values of the smaller heaps. It is 1 for a heap with no
   move under `misere` play, where the constants 0 and 1 are also exchanged. */
int game_mex(const struct game *game, const int *values, uint64_t heap, bool misere);

/* Fills `values` for this many heaps. */
void game_define(struct game *game, uint64_t count);

/* Replaces the game's solver. */
struct heap_solver *game_solve(struct game *game, struct heap_settings settings);

/* The solver must agree with all of `values`. */
void game_expect_values(struct game *game);

/* The test fails if the solver leaked. */
void game_free(struct game *game);

static const struct heap_settings ONE_THREAD = {.threads = 1};

#endif
