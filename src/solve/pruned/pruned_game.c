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

static const double GOLDEN_SECTION = 0.6180339887498949;

static bool has_a_box(const struct table *table) {
  return table->fields && table->fields <= TABLE_MOST_FIELDS;
}

bool pruned_game_ask_theorem(struct pruned_game *game, uint64_t key, int64_t *nimber) {
  return oracle_find_by_theorem((struct state){game->ruleset, key}, nimber);
}

/* Native code fills more of a box than was asked for. To read it would make the course of the
   search, and so the errors that it meets, depend on when the compiler finished. */
bool pruned_game_find_known(struct pruned_game *game, uint64_t key, int64_t *nimber) {
  const struct table *table = &game->ruleset->values;
  uint64_t entry = has_a_box(table) ? ENTRY_UNKNOWN : table_get(table, key);
  if (entry < ENTRY_NIMBER) return pruned_game_ask_theorem(game, key, nimber);
  *nimber = (int64_t)(entry - ENTRY_NIMBER);
  return true;
}

void pruned_game_narrow(struct context *context, struct pruned_game *game, uint64_t key,
                        nimber_set set) {
  nimber_set *known = facts_find(&game->facts, key);
  if (known)
    *known = set;
  else
    facts_add(context, &game->facts, key, set);
}

/* Keys that came in the order of their hashes would crowd one end of a growing table. An odd stride
   still meets each of the buckets once, as their number is a power of two. */
void pruned_game_share_nimbers(struct context *context, struct pruned_game *game) {
  struct table *table = &game->ruleset->values;
  size_t count = game->facts.bucket_count;
  size_t stride = (size_t)((double)count * GOLDEN_SECTION) | 1;
  for (size_t turn = 0; turn < count; turn++) {
    const struct bucket *bucket = &game->facts.buckets[turn * stride & (count - 1)];
    context_poll(context);
    for (uint32_t i = 0; i < bucket->count; i++)
      if (is_one_nimber(bucket->sets[i]) && table_get(table, bucket->keys[i]) == ENTRY_UNKNOWN)
        table_put(context, table, bucket->keys[i],
                  (uint64_t)least_nimber(bucket->sets[i]) + ENTRY_NIMBER);
  }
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
  uint64_t states = game->facts.count + depth;
  if (dense || game->expansions > MOST_EXPANSIONS_A_STATE * states + FREE_EXPANSIONS)
    game->has_given_up = true;
}
