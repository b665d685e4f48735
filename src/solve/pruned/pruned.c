/* After Lemoine and Viennot, and Beling and Rogalski. Two facts about the mex do the pruning:

     if some option has the nimber k, the state does not;
     if none has, the state's nimber is at most k.

   So "is it k?" is mostly refuted by one option, and each state keeps the set of nimbers that are
   not yet ruled out. A sum is k when its hardest part is k XOR the rest, so only the easier parts
   need exact values. The facts hold only what is proved: a failure leaves them valid.

   Nothing marks a state as in progress. A cycle runs into the limit on depth, and the general
   search that takes over reports it. */
#include "solve/pruned/pruned.h"

#include "base/optimisation.h"
#include "solve/pruned/candidate.h"

#include <assert.h>

enum {
  DEPTH_LIMIT = 4000,
  STACKED_PART_LIMIT = 1 << 20,
  SMALL_NIMBERS = 3,
  LOOKAHEAD = 1,     /* options are reduced this far ahead of their look-up, to hide its wait */
  ORDERED_TRIES = 64 /* if this many options do not refute, the order of the rest matters little */
};

enum { ANY_TARGET = -1, OTHER_NIMBER = -1 };

/* An expanded state. Its first `reduced` candidates have been reduced. */
struct node {
  struct pruned_game *game;
  uint64_t key;
  nimber_set possible;
  size_t first_option, first_candidate, count, reduced;
};

/* The heights of the stacks, which may move whenever a rule or a search runs. */
struct heights {
  struct pruned *pruned;
  size_t options, parts, candidates, depth;
};

static struct heights heights_of(struct pruned *pruned) {
  return (struct heights){pruned, pruned->options.ends.count, pruned->parts.count,
                          pruned->candidates.count, pruned->depth};
}

static void restore(const struct heights *heights) {
  struct pruned *pruned = heights->pruned;
  options_truncate(&pruned->options, heights->options);
  pruned->parts.count = heights->parts;
  pruned->candidates.count = heights->candidates;
  pruned->depth = heights->depth;
}

static void reduce_next_option(struct pruned *pruned, struct node *node) {
  size_t place = node->first_candidate + node->reduced++;
  size_t option = pruned->candidates.items[place].first;
  struct candidate sum = {.first = pruned->parts.count};
  context_poll(pruned->context);
  size_t end = pruned->options.ends.items[option];
  for (size_t at = options_start(&pruned->options, option); at < end; at++) {
    struct state part = pruned->options.parts.items[at];
    if (!candidate_add_reduction(pruned, &sum, part)) candidate_add(pruned, &sum, part);
  }
  pruned->candidates.items[place] = sum;
}

static int64_t probe(struct pruned *pruned, struct pruned_game *game, uint64_t key, int64_t target);

/* As `probe`, of a sum. The candidate is left with no parts if its nimber has been found. */
static int64_t probe_sum(struct pruned *pruned, struct candidate *sum, int64_t target) {
  if (sum->count > 1) candidate_hardest(pruned, sum);
  for (; sum->count; sum->count--) {
    struct part part = pruned->parts.items[sum->first + sum->count - 1];
    bool aimed = sum->count == 1 && target != ANY_TARGET;
    int64_t nimber = probe(pruned, part.game, part.key, aimed ? target ^ sum->known : ANY_TARGET);
    if (nimber == OTHER_NIMBER) return OTHER_NIMBER;
    sum->known ^= nimber;
  }
  return sum->known;
}

static void rule_out(struct node *node, int64_t nimber) {
  if (nimber >= 0 && nimber < LARGE_NIMBER) node->possible &= ~nimber_bit(nimber);
}

static bool is_open(const struct node *node, int64_t nimber) {
  return (node->possible & nimber_bit(nimber)) && !is_one_nimber(node->possible);
}

/* Looks the options up, until one is known to have the nimber. */
static void look_up_options(struct pruned *pruned, struct node *node, int64_t nimber) {
  for (size_t i = 0; i < node->count && is_open(node, nimber); i++) {
    while (node->reduced < node->count && node->reduced <= i + LOOKAHEAD)
      reduce_next_option(pruned, node);
    struct candidate *sum = &pruned->candidates.items[node->first_candidate + i];
    candidate_refresh(pruned, sum);
    if (!sum->count) rule_out(node, sum->known);
  }
}

static void price_options(struct pruned *pruned, const struct node *node, int64_t nimber) {
  uint32_t parent_weight = pruned_game_weigh(node->game, node->key);
  for (size_t i = 0; i < node->count; i++)
    candidate_price(pruned, &pruned->candidates.items[node->first_candidate + i], nimber,
                    parent_weight);
}

static size_t cheapest(const struct candidate *candidates, size_t count) {
  size_t best = 0;
  uint64_t least = NO_CHANCE;
  for (size_t i = 0; i < count; i++) {
    best = candidates[i].cost < least ? i : best;
    least = candidates[i].cost < least ? candidates[i].cost : least;
  }
  return best;
}

/* False if the option had no chance, or has been tried. */
static bool try_option(struct pruned *pruned, struct node *node, size_t option, int64_t nimber) {
  struct candidate sum = pruned->candidates.items[node->first_candidate + option];
  if (sum.cost == NO_CHANCE) return false;
  rule_out(node, probe_sum(pruned, &sum, nimber));
  sum.cost = NO_CHANCE;
  pruned->candidates.items[node->first_candidate + option] = sum;
  return true;
}

/* Rules out the nimber, or else all greater ones. */
static void test_nimber(struct pruned *pruned, struct node *node, int64_t nimber) {
  look_up_options(pruned, node, nimber);
  if (!is_open(node, nimber)) return;
  price_options(pruned, node, nimber);
  size_t ordered = optimisation_fires(pruned->context, OPTIMISATION_MOVE_ORDER) ? ORDERED_TRIES : 0;
  for (size_t tries = 0; tries < ordered && is_open(node, nimber); tries++) {
    size_t best = cheapest(pruned->candidates.items + node->first_candidate, node->count);
    if (!try_option(pruned, node, best, nimber)) break;
  }
  for (size_t i = 0; i < node->count && is_open(node, nimber); i++)
    try_option(pruned, node, i, nimber);
  if (is_open(node, nimber)) node->possible &= 2 * nimber_bit(nimber) - 1;
}

/* Whether the set leaves the question open. */
static bool is_undecided(nimber_set possible, int64_t target) {
  return !is_one_nimber(possible) && (target == ANY_TARGET || (possible & nimber_bit(target)));
}

/* Narrows the set until it answers the question, or holds only large nimbers. The target is
   tested first; if no option has it, the lesser nimbers are tested from the least up. */
static nimber_set search_moves(struct pruned *pruned, struct pruned_game *game, uint64_t key,
                               nimber_set possible, int64_t target) {
  struct node node = {
      game, key, possible, pruned->options.ends.count, pruned->candidates.count, .reduced = 0};
  game->ruleset->expand(game->ruleset, key, &pruned->options);
  node.count = pruned->options.ends.count - node.first_option;
  pruned_game_count_expansion(game, key, node.count, pruned->depth);
  candidates_push(pruned, game, node.first_option);
  if (node.count < LARGE_NIMBER) node.possible &= 2 * nimber_bit((int64_t)node.count) - 1;
  if (target != ANY_TARGET && target < LARGE_NIMBER && node.possible >> target > 1)
    test_nimber(pruned, &node, target);
  while (is_undecided(node.possible, target) && least_nimber(node.possible) < LARGE_NIMBER)
    test_nimber(pruned, &node, least_nimber(node.possible));
  return node.possible;
}

static nimber_set narrow(struct pruned *pruned, struct pruned_game *game, uint64_t key,
                         nimber_set possible, int64_t target) {
  struct candidate sum = {.first = pruned->parts.count};
  if (!candidate_add_reduction(pruned, &sum, (struct state){game->ruleset, key}))
    return search_moves(pruned, game, key, possible, target);
  int64_t nimber = probe_sum(pruned, &sum, target < LARGE_NIMBER ? target : ANY_TARGET);
  return nimber == OTHER_NIMBER ? possible & ~nimber_bit(target) : nimber_bit(nimber);
}

static nimber_set descend(struct pruned *pruned, struct pruned_game *game, uint64_t key,
                          nimber_set possible, int64_t target) {
  assert(is_undecided(possible, target) && !game->ruleset->loopy);
  struct heights heights = heights_of(pruned);
  context_poll(pruned->context);
  context_check_stack(pruned->context);
  if (++pruned->depth > DEPTH_LIMIT || pruned->options.parts.count > STACKED_PART_LIMIT)
    game->has_given_up = true;
  if (!game->has_given_up) {
    possible = narrow(pruned, game, key, possible, target);
    store_put(pruned->context, (struct state){game->ruleset, key},
              (struct fact){FACT_POSSIBLE_NIMBERS, possible});
    pruned->context->progress = (struct progress){"states", game->ruleset->possible.count, 0};
  }
  restore(&heights);
  return possible;
}

/* The state's nimber, or OTHER_NIMBER if all that is known is that it is not the target. */
static int64_t probe(struct pruned *pruned, struct pruned_game *game, uint64_t key,
                     int64_t target) {
  nimber_set possible = store_possible_nimbers(game->ruleset, key);
  if (is_undecided(possible, target) && !game->has_given_up) {
    int64_t nimber;
    if (pruned_game_find_known(game, key, &nimber)) return nimber;
    possible = descend(pruned, game, key, possible, target);
  }
  if (is_one_nimber(possible)) return least_nimber(possible);
  if (!is_undecided(possible, target)) return OTHER_NIMBER;
  game->has_given_up = true; /* if not before, then because the nimber is large */
  return search_nimber(pruned->search, (struct state){game->ruleset, key});
}

struct inquiry {
  struct pruned *pruned;
  struct question_asked question;
  int64_t answer;
};

static void inquire(void *data) {
  struct inquiry *inquiry = data;
  struct pruned *pruned = inquiry->pruned;
  struct sum sum = inquiry->question.sum;
  struct candidate whole = {.first = pruned->parts.count};
  for (size_t i = 0; i < sum.count; i++) candidate_add(pruned, &whole, sum.parts[i]);
  inquiry->answer = probe_sum(pruned, &whole, inquiry->question.target);
}

static int64_t ask(struct pruned *pruned, struct sum sum, int64_t target) {
  struct inquiry inquiry = {.pruned = pruned, .question = {sum, target}};
  replay_repeat_failure(pruned, inquiry.question);
  pruned->failure.replayed = 0;
  struct heights heights = heights_of(pruned);
  enum status status = context_try(pruned->context, inquire, &inquiry);
  restore(&heights);
  if (status == STATUS_ERROR) replay_report(pruned, inquiry.question);
  if (status != STATUS_OK) context_raise(pruned->context);
  return inquiry.answer;
}

bool pruned_sum_is(struct pruned *pruned, struct sum sum, int64_t nimber) {
  return ask(pruned, sum, nimber) == nimber;
}

/* A loop of questions about a game that is best left to others costs little more than theirs. */
bool pruned_state_is(struct pruned *pruned, struct state state, int64_t nimber) {
  if (!state.ruleset) return (int64_t)state.key == nimber;
  struct pruned_game *game = pruned_game_of(pruned, state.ruleset);
  int64_t found;
  if (!game->has_given_up && pruned_game_find_known(game, state.key, &found))
    return found == nimber;
  uint64_t known;
  if (game->has_given_up && store_find(state, FACT_NIMBER, &known)) return (int64_t)known == nimber;
  return pruned_sum_is(pruned, (struct sum){&state, 1}, nimber);
}

static bool find_nimber(struct pruned_game *game, uint64_t key, int64_t *nimber) {
  struct sum alone = {&(struct state){game->ruleset, key}, 1};
  replay_repeat_failure(game->pruned, (struct question_asked){alone, ANY_TARGET});
  if (game->has_given_up && !is_one_nimber(store_possible_nimbers(game->ruleset, key)))
    return false;
  *nimber = ask(game->pruned, alone, ANY_TARGET);
  return true;
}

/* After a miss the general search asks about the state's options, and must be left to solve them.
   It gets the known nimbers all at once, which spares it a second look-up for each state. */
static bool find_small_nimber(struct pruned_game *game, uint64_t key, int64_t *nimber) {
  uint32_t weight = pruned_game_weigh(game, key);
  if (weight < game->least_weight) return false;
  if (game->has_given_up || is_one_nimber(store_possible_nimbers(game->ruleset, key)))
    return find_nimber(game, key, nimber);
  struct state state = {game->ruleset, key};
  for (*nimber = 0; *nimber < SMALL_NIMBERS; ++*nimber)
    if (pruned_sum_is(game->pruned, (struct sum){&state, 1}, *nimber)) return true;
  pruned_game_share_nimbers(game->pruned->context, game);
  game->least_weight = weight + 1;
  return false;
}

struct pruned *pruned_new(struct context *context, struct search *search,
                          measures_finder *measures_of) {
  struct pruned *pruned = memory_allocate(context, 1, sizeof *pruned);
  *pruned = (struct pruned){.context = context, .search = search, .measures_of = measures_of};
  return pruned;
}

void pruned_free(struct pruned *pruned) {
  if (!pruned) return;
  struct context *context = pruned->context;
  for (size_t i = 0; i < pruned->games.count; i++) memory_free(context, pruned->games.items[i]);
  VECTOR_FREE(context, pruned->games);
  VECTOR_FREE(context, pruned->failure.parts);
  VECTOR_FREE(context, pruned->parts);
  VECTOR_FREE(context, pruned->candidates);
  options_free(context, &pruned->options);
  memory_free(context, pruned);
}

void pruned_adopt(struct pruned *pruned, struct ruleset *ruleset, enum nimber_goal goal) {
  if (goal != FIND_NO_NIMBERS) pruned_game_of(pruned, ruleset)->goal = goal;
}

bool pruned_find_nimber(struct pruned *pruned, struct state state, int64_t *nimber) {
  struct pruned_game *game = pruned_game_of(pruned, state.ruleset);
  if (game->goal == FIND_ALL_NIMBERS) return find_nimber(game, state.key, nimber);
  return game->goal == FIND_SMALL_NIMBERS && find_small_nimber(game, state.key, nimber);
}

bool pruned_has_given_up(const struct pruned *pruned, const struct ruleset *ruleset) {
  const struct pruned_game *game = pruned_game_find(pruned, ruleset);
  return game && game->has_given_up;
}

bool pruned_has_adopted(const struct pruned *pruned, struct sum sum) {
  for (size_t i = 0; i < sum.count; i++) {
    const struct ruleset *ruleset = sum.parts[i].ruleset;
    const struct pruned_game *game = ruleset ? pruned_game_find(pruned, ruleset) : NULL;
    if (game && game->goal == FIND_ALL_NIMBERS) return true;
  }
  return false;
}

size_t pruned_state_count(const struct pruned *pruned, const struct ruleset *ruleset) {
  const struct pruned_game *game = pruned_game_find(pruned, ruleset);
  return game ? ruleset->possible.count : 0;
}
