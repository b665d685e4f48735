#include "solve/pruned/pruned_game.h"

#include "solve/oracle.h"

enum {
  FREE_EXPANSIONS = 256,
  /* Small sets fill their box whatever the game, and a table of growing sizes begins with them.
     So a game on a set is not judged until it has had this many options. */
  FREE_OPTIONS_ON_A_SET = 1 << 20,
  /* Where values are large, states are asked about one nimber after another, and all of them are
     needed in the end. On boards where pruning pays, a state is expanded about 1.2 times. */
  MOST_EXPANSIONS_A_STATE = 2,
  /* A dense table is filled so much faster that it wins once one of its cells in this many is
     needed. */
  DENSE_ADVANTAGE = 64
};

static bool has_a_box(const struct table *table) {
  return table->fields && table->fields <= TABLE_MOST_FIELDS;
}

bool pruned_game_ask_theorem(struct pruned_game *game, uint64_t key, int64_t *nimber) {
  return oracle_find_by_theorem((struct state){game->ruleset, key}, nimber);
}

/* Native code fills more of a box than was asked for. To read it would make the course of the
   search, and so the errors that it meets, depend on when the compiler finished. Nimbers from
   another process are worth that. */
bool pruned_game_find_known(struct pruned_game *game, uint64_t key, int64_t *nimber) {
  struct state state = {game->ruleset, key};
  bool may_read = !has_a_box(&game->ruleset->values) || game->ruleset->has_merged_nimbers;
  uint64_t word;
  if (!may_read || !store_find(state, FACT_NIMBER, &word))
    return pruned_game_ask_theorem(game, key, nimber);
  *nimber = (int64_t)word;
  return true;
}

static void share_nimber(void *context, struct state state, struct fact possible) {
  if (is_one_nimber((nimber_set)possible.word) &&
      table_get(&state.ruleset->values, state.key) == ENTRY_UNKNOWN)
    store_put(context, state,
              (struct fact){FACT_NIMBER, (uint64_t)least_nimber((nimber_set)possible.word)});
}

void pruned_game_share_nimbers(struct context *context, struct pruned_game *game) {
  store_visit(context, game->ruleset, FACT_POSSIBLE_NIMBERS, share_nimber, context);
}

/* Interned keys are numbered densely, but lie in no box. */
static bool fills_its_box(struct pruned_game *game, uint64_t key) {
  const struct table *table = &game->ruleset->values;
  if (!table_key_has_fields(table, key)) return false;
  game->boxed_expansions++;
  double cells = 1;
  for (unsigned i = 0; i < table->fields; i++, key >>= table->field_bits) {
    uint64_t field = key & ((UINT64_C(1) << table->field_bits) - 1);
    if (field > game->largest[i]) game->largest[i] = field;
    cells *= (double)game->largest[i] + 1;
  }
  return 2 * game->boxed_expansions > game->expansions &&
         (double)game->boxed_expansions * DENSE_ADVANTAGE >= cells;
}

static bool is_too_soon_to_judge(const struct pruned_game *game) {
  const struct key_codec *codec = game->measures.codec;
  bool on_a_set = codec && (codec->form == KEY_MASK || codec->form == KEY_SET);
  return game->expansions <= FREE_EXPANSIONS ||
         (on_a_set && game->options <= FREE_OPTIONS_ON_A_SET);
}

void pruned_game_count_expansion(struct pruned_game *game, uint64_t key, size_t options,
                                 size_t depth) {
  game->expansions++;
  game->options += options;
  bool dense = fills_its_box(game, key);
  if (is_too_soon_to_judge(game)) return;
  /* The states on the line of play have been expanded, but have no facts yet. */
  uint64_t states = game->ruleset->possible.count + depth;
  if (dense || game->expansions > MOST_EXPANSIONS_A_STATE * states + FREE_EXPANSIONS)
    game->has_given_up = true;
}
