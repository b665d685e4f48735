#include "solve/pruned/candidate.h"

#include "base/optimisation.h"

#include <assert.h>

enum {
  CANCELLING_REACH = 16, /* how far back a part looks for an equal one to cancel */
  RANKS = 8,
  FULL_PRICE = 64,
  DISCOUNT_IF_MET = 8,
  DISCOUNT_A_NIMBER = 4 /* for each lesser nimber that is ruled out */
};

struct pruned_game *pruned_game_new(struct pruned *pruned, struct ruleset *ruleset) {
  while (pruned->games.count <= ruleset->number) VECTOR_PUSH(pruned->context, pruned->games, NULL);
  struct pruned_game *game = memory_allocate(pruned->context, 1, sizeof *game);
  game->pruned = pruned;
  game->ruleset = ruleset;
  game->measures = pruned->measures_of(ruleset);
  return pruned->games.items[ruleset->number] = game;
}

/* Sets each candidate's cost to the rank of its option: the more pieces, the lower. */
static void rank_options(const struct options *options, const struct pruned_game *game,
                         size_t first_option, struct candidate *candidates) {
  struct measures measures = game->measures;
  const struct state *part = options->parts.items + options_start(options, first_option);
  for (size_t option = first_option; option < options->ends.count; option++) {
    int64_t rank = RANKS / 2;
    for (const struct state *end = options->parts.items + options->ends.items[option]; part < end;
         part++)
      if (part->ruleset == game->ruleset) rank -= measures.pieces(measures.codec, part->key);
    rank = rank < RANKS ? rank : RANKS - 1;
    candidates++->cost = rank > 0 ? (uint64_t)rank : 0;
  }
}

/* The middle of the rule order tends to hold the moves in the middle of a row or a board. */
static size_t from_the_middle(size_t count, size_t turn) {
  return count / 2 + (turn / 2 ^ -(turn % 2));
}

/* In a game that splits, the options in most pieces come first, as they are the likeliest to be
   known already, and then those in the middle. This order also settles ties in price. */
void candidates_push(struct pruned *pruned, const struct pruned_game *game, size_t first_option) {
  size_t count = pruned->options.ends.count - first_option;
  if (!count) return;
  VECTOR_RESERVE(pruned->context, pruned->candidates, pruned->candidates.count + count);
  struct candidate *candidates = pruned->candidates.items + pruned->candidates.count;
  pruned->candidates.count += count;
  bool splits = game->goal == FIND_ALL_NIMBERS &&
                optimisation_is_on(pruned->context, OPTIMISATION_MOVE_ORDER);
  if (!splits || !game->measures.pieces) {
    for (size_t turn = 0; turn < count; turn++)
      candidates[turn].first = first_option + (splits ? from_the_middle(count, turn) : turn);
    return;
  }
  rank_options(&pruned->options, game, first_option, candidates);
  size_t starts[RANKS + 1] = {0};
  for (size_t i = 0; i < count; i++) starts[candidates[i].cost + 1]++;
  for (size_t rank = 1; rank < RANKS; rank++) starts[rank] += starts[rank - 1];
  for (size_t turn = 0; turn < count; turn++) {
    size_t i = from_the_middle(count, turn);
    candidates[starts[candidates[i].cost]++].first = first_option + i;
  }
}

void candidate_add(struct pruned *pruned, struct candidate *sum, struct state state) {
  assert(sum->first + sum->count == pruned->parts.count);
  if (!state.ruleset) {
    sum->known ^= (int64_t)state.key;
    return;
  }
  struct pruned_game *game = pruned_game_of(pruned, state.ruleset);
  for (size_t back = 1; back <= sum->count && back <= CANCELLING_REACH; back++) {
    struct part *equal = &pruned->parts.items[pruned->parts.count - back];
    if (equal->key != state.key || equal->game != game) continue;
    if (!optimisation_fires(pruned->context, OPTIMISATION_CANCEL_PAIRS)) break;
    *equal = pruned->parts.items[--pruned->parts.count];
    sum->count--;
    return;
  }
  cell_map_prefetch(&state.ruleset->possible, state.key);
  VECTOR_PUSH(pruned->context, pruned->parts, ((struct part){game, state.key, ANY_NIMBER, 0}));
  sum->count++;
}

bool candidate_add_reduction(struct pruned *pruned, struct candidate *sum, struct state state) {
  struct options *options = &pruned->options;
  size_t first = options->parts.count;
  if (!state.ruleset || !state.ruleset->reduce ||
      !state.ruleset->reduce(state.ruleset, state.key, options))
    return false;
  for (size_t at = first; at < options->parts.count; at++)
    candidate_add(pruned, sum, options->parts.items[at]);
  options->parts.count = first;
  options->ends.count--;
  return true;
}

void candidate_refresh(struct pruned *pruned, struct candidate *sum) {
  for (size_t i = sum->count; i-- > 0;) {
    struct part *part = &pruned->parts.items[sum->first + i];
    part->possible = store_possible_nimbers(part->game->ruleset, part->key);
    if (!is_one_nimber(part->possible)) continue;
    sum->known ^= least_nimber(part->possible);
    *part = pruned->parts.items[sum->first + --sum->count];
  }
}

const struct part *candidate_hardest(struct pruned *pruned, const struct candidate *sum) {
  assert(sum->count);
  struct part *parts = &pruned->parts.items[sum->first];
  for (size_t i = 0; i < sum->count; i++) {
    struct part part = parts[i];
    if (!part.weight) part.weight = pruned_game_weigh(part.game, part.key);
    parts[i] = part;
    if (part.weight <= parts[0].weight) continue;
    parts[i] = parts[0];
    parts[0] = part;
  }
  return parts;
}

/* The part's weight, less for its shape and for what is known of it. Where play makes states grow,
   the heavier is the nearer to the end. */
static uint64_t price(const struct part *hardest, int64_t nimber, uint64_t parent_weight) {
  const struct measures *measures = &hardest->game->measures;
  uint64_t weight = hardest->weight;
  if (weight > parent_weight)
    weight = parent_weight * parent_weight / weight;
  else if (measures->relief)
    weight -= (uint64_t)measures->relief(measures->codec, hardest->key);
  if (hardest->possible == ANY_NIMBER) return weight * FULL_PRICE;
  uint64_t share = FULL_PRICE - DISCOUNT_IF_MET;
  for (nimber_set out = ~hardest->possible & (nimber_bit(nimber) - 1);
       out && share > FULL_PRICE / 2; out &= out - 1)
    share -= DISCOUNT_A_NIMBER;
  return weight * share;
}

void candidate_price(struct pruned *pruned, struct candidate *sum, int64_t nimber,
                     uint32_t parent_weight) {
  int64_t needed = nimber ^ sum->known;
  bool hopeless = !sum->count || (sum->count == 1 &&
                                  !(pruned->parts.items[sum->first].possible & nimber_bit(needed)));
  sum->cost = hopeless ? NO_CHANCE : price(candidate_hardest(pruned, sum), needed, parent_weight);
}
