/* Options as the pruned search holds them: reduced, and with what is known taken out. */
#ifndef GAMEC_SOLVE_PRUNED_CANDIDATE_H
#define GAMEC_SOLVE_PRUNED_CANDIDATE_H

#include "solve/pruned/pruned.h"
#include "solve/pruned/pruned_game.h"
#include "solve/pruned/replay.h"

#define NO_CHANCE UINT64_MAX

struct part {
  struct pruned_game *game;
  uint64_t key;
  nimber_set possible; /* as last looked up */
  uint32_t weight;
};

/* A reduced sum: the XOR of the parts that are known, and a run of those that are not. Until
   it is reduced, `first` is the number of its option. */
struct candidate {
  int64_t known;
  size_t first, count;
  uint64_t cost;
};

struct pruned {
  struct context *context;
  struct search *search;
  measures_finder *measures_of;
  VECTOR(struct pruned_game *) games; /* by ruleset number; NULL until needed */
  struct options options;
  VECTOR(struct part) parts;
  VECTOR(struct candidate) candidates;
  size_t depth;
  struct failed_question failure;
};

static inline struct pruned_game *pruned_game_find(const struct pruned *pruned,
                                                   const struct ruleset *ruleset) {
  return ruleset->number < pruned->games.count ? pruned->games.items[ruleset->number] : NULL;
}

struct pruned_game *pruned_game_new(struct pruned *pruned, struct ruleset *ruleset);

static inline struct pruned_game *pruned_game_of(struct pruned *pruned, struct ruleset *ruleset) {
  struct pruned_game *game = pruned_game_find(pruned, ruleset);
  return game ? game : pruned_game_new(pruned, ruleset);
}

/* Pushes a candidate for each option from this one up, in the order in which to look at them. */
void candidates_push(struct pruned *pruned, const struct pruned_game *game, size_t first_option);

/* The candidate's parts are on top of their stack. */
void candidate_add(struct pruned *pruned, struct candidate *sum, struct state state);

/* Adds what the state reduces to; false if it is to be searched as it is. */
bool candidate_add_reduction(struct pruned *pruned, struct candidate *sum, struct state state);

/* Takes in the parts whose nimbers have become known. */
void candidate_refresh(struct pruned *pruned, struct candidate *sum);

/* Puts the heaviest part first, and returns it. */
const struct part *candidate_hardest(struct pruned *pruned, const struct candidate *sum);

/* Sets `cost` to a guess at the work of testing the sum for the nimber, or to NO_CHANCE if it is
   known or cannot have it. */
void candidate_price(struct pruned *pruned, struct candidate *sum, int64_t nimber,
                     uint32_t parent_weight);

#endif
