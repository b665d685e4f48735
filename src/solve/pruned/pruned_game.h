/* What the pruned search keeps of one ruleset, and whether pruning still pays there. */
#ifndef GAMEC_SOLVE_PRUNED_PRUNED_GAME_H
#define GAMEC_SOLVE_PRUNED_PRUNED_GAME_H

#include "solve/pruned/pruned.h"
#include "solve/store/store.h"

struct pruned_game {
  struct pruned *pruned;
  struct ruleset *ruleset;
  struct measures measures;
  enum nimber_goal goal;
  bool has_given_up;     /* and left the game to the general search, for good */
  uint32_t least_weight; /* lighter states than this are not tried for a small nimber */
  uint64_t expansions, options;
  uint64_t boxed_expansions;           /* of keys that a dense table could hold */
  uint64_t largest[TABLE_MOST_FIELDS]; /* of each field of the keys so far */
};

static inline uint32_t pruned_game_weigh(const struct pruned_game *game, uint64_t key) {
  return (uint32_t)game->measures.weight(game->measures.codec, key);
}

bool pruned_game_ask_theorem(struct pruned_game *game, uint64_t key, int64_t *nimber);

/* Whether a theorem or the general search has the state's nimber at hand. */
bool pruned_game_find_known(struct pruned_game *game, uint64_t key, int64_t *nimber);

/* Copies the nimbers that are known into the table of the general search. */
void pruned_game_share_nimbers(struct context *context, struct pruned_game *game);

/* Counts an expansion of the state, and gives up if the general search would now be faster. */
void pruned_game_count_expansion(struct pruned_game *game, uint64_t key, size_t options,
                                 size_t depth);

#endif
