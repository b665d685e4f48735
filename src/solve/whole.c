#include "solve/whole.h"

#include "base/optimisation.h"
#include "solve/ending.h"
#include "solve/loopy/retrograde.h"
#include "solve/misere/genus.h"
#include "solve/misere/tameness.h"
#include "solve/product.h"

struct whole {
  struct context *context;
  struct product product;
  struct walk misere;           /* whether the player to move wins */
  struct walk remoteness;       /* of ordinary sums */
  struct retrograde retrograde; /* the remoteness of loopy ones */
  struct retrograde misere_retrograde;
  struct misere_judge judge;
  struct tameness tameness; /* of nimbers that owe nothing to `reduce` */
  struct genus_table genera;
  struct options options;
  VECTOR(int64_t) exits;
};

static void add_move_to_star(struct whole *whole, struct options *options) {
  options_add_part(whole->context, options, (struct state){NULL, 1});
  options_close(whole->context, options);
}

/* After a blunder the other player wins with one move, as from *1. */
static void expand(void *data, struct state state, struct options *options) {
  struct whole *whole = data;
  product_expand(&whole->product, state, NULL, options);
  if (sum_has_blunder(product_parts(&whole->product, &state))) add_move_to_star(whole, options);
}

struct winner {
  struct tameness *tameness;
  int64_t nimber; /* of the whole sum */
};

static bool restores_zero(void *data, struct state part, struct sum target) {
  const struct winner *winner = data;
  return tameness_of_sum(winner->tameness, target).normal ==
         (winner->nimber ^ tameness_of_state(winner->tameness, part).normal);
}

/* A winner's remoteness rests on the winning moves alone. A lone part with no theorem is not worth
   a test for tameness, which would walk all its states once more. */
static void expand_best_play(void *data, struct state state, struct options *options) {
  struct whole *whole = data;
  struct sum sum = product_parts(&whole->product, &state);
  struct winner winner = {&whole->tameness, 0};
  if (sum.count > 1 || stops_at_misere_heaps(NULL, state))
    winner.nimber = tameness_of_sum(&whole->tameness, sum).normal;
  if (winner.nimber && optimisation_fires(whole->context, OPTIMISATION_BEST_PLAY))
    product_expand(&whole->product, state, &(struct move_filter){restores_zero, &winner}, options);
  else
    expand(whole, state, options);
}

static struct state with_heap(struct whole *whole, struct sum sum, int64_t size) {
  return product_state(&whole->product, sum, (struct state){NULL, (uint64_t)size});
}

static uint64_t combine_misere(void *data, const struct options *options, size_t first) {
  struct whole *whole = data;
  for (size_t i = first; i < options->ends.count; i++)
    if (!walk_get(&whole->misere, options_state(options, i))) return true;
  return first == options->ends.count;
}

/* A lone nim heap is taken whole, whatever its size. */
static int64_t ordinary_remoteness(struct whole *whole, struct state state) {
  return state.ruleset ? (int64_t)walk_word(&whole->remoteness, state) : state.key != 0;
}

static uint64_t combine_remoteness(void *data, const struct options *options, size_t first) {
  int64_t quickest_win = INT64_MAX;
  int64_t slowest_loss = 0;
  for (size_t i = first; i < options->ends.count; i++) {
    int64_t moves = ordinary_remoteness(data, options_state(options, i)) + 1;
    if (moves % 2 == 1 && moves < quickest_win) quickest_win = moves;
    if (moves > slowest_loss) slowest_loss = moves;
  }
  return (uint64_t)(quickest_win < INT64_MAX ? quickest_win : slowest_loss);
}

static bool find_ordinary_remoteness(void *data, struct state state, int64_t *remoteness) {
  struct whole *whole = data;
  if (sum_is_loopy(product_parts(&whole->product, &state))) return false;
  *remoteness = ordinary_remoteness(whole, state);
  return true;
}

/* A player with no move has won, as though by a last move to *1, which is a misère loss. */
static void expand_misere(void *data, struct state state, struct options *options) {
  size_t count = options->ends.count;
  expand(data, state, options);
  if (options->ends.count == count) add_move_to_star(data, options);
}

static bool judge_ordinary_misere(void *data, struct state state, int64_t *distance) {
  struct whole *whole = data;
  struct sum sum = product_parts(&whole->product, &state);
  if (sum_is_loopy(sum)) return false;
  *distance = whole->judge.wins(whole->judge.data, sum);
  return true;
}

struct whole *whole_new(struct context *context) {
  static const struct walk_method misere = {NULL, expand, combine_misere};
  static const struct walk_method remoteness = {walk_stops_at_heaps, expand, combine_remoteness};
  static const struct walk_method best_play = {walk_stops_at_heaps, expand_best_play,
                                               combine_remoteness};
  struct whole *whole = memory_allocate(context, 1, sizeof *whole);
  whole->context = context;
  product_init(&whole->product, context);
  walk_init(&whole->misere, context, &misere, whole);
  walk_init(&whole->remoteness, context,
            optimisation_is_on(context, OPTIMISATION_BEST_PLAY) ? &best_play : &remoteness, whole);
  tameness_init(&whole->tameness, context, NULL);
  retrograde_init(&whole->retrograde, context,
                  (struct retrograde_game){whole, expand, find_ordinary_remoteness});
  retrograde_init(&whole->misere_retrograde, context,
                  (struct retrograde_game){whole, expand_misere, judge_ordinary_misere});
  genus_table_init(&whole->genera, context, (struct genus_game){whole, expand, NULL});
  return whole;
}

void whole_free(struct whole *whole) {
  if (!whole) return;
  product_free(&whole->product);
  walk_free(&whole->misere);
  walk_free(&whole->remoteness);
  tameness_free(&whole->tameness);
  retrograde_free(&whole->retrograde);
  retrograde_free(&whole->misere_retrograde);
  genus_table_free(&whole->genera);
  options_free(whole->context, &whole->options);
  VECTOR_FREE(whole->context, whole->exits);
  memory_free(whole->context, whole);
}

bool whole_misere_wins(struct whole *whole, struct sum sum) {
  return walk_word(&whole->misere, with_heap(whole, sum, 0));
}

int64_t whole_misere_nimber(struct whole *whole, struct sum sum) {
  int64_t size = 0;
  while (walk_word(&whole->misere, with_heap(whole, sum, size))) size++;
  return size;
}

void whole_genus(struct whole *whole, struct sum sum, struct text *text) {
  genus_table_write(&whole->genera, with_heap(whole, sum, 0), NULL, text);
}

int64_t whole_misere_distance(struct whole *whole, struct sum sum, struct misere_judge judge) {
  whole->judge = judge;
  return retrograde_remoteness(&whole->misere_retrograde, with_heap(whole, sum, 0));
}

static int64_t remoteness_of(struct whole *whole, struct state state) {
  int64_t remoteness;
  if (find_ordinary_remoteness(whole, state, &remoteness)) return remoteness;
  return retrograde_remoteness(&whole->retrograde, state);
}

int64_t whole_remoteness(struct whole *whole, struct sum sum) {
  return remoteness_of(whole, with_heap(whole, sum, 0));
}

static enum outcome outcome_of(struct whole *whole, struct state state) {
  return outcome_of_remoteness(remoteness_of(whole, state));
}

enum outcome whole_outcome(struct whole *whole, struct sum sum) {
  return outcome_of(whole, with_heap(whole, sum, 0));
}

/* If some heap makes the sum a loss then every other makes it a win, so a draw ends the hunt. */
static bool find_nimber(struct whole *whole, struct state state, int64_t *nimber) {
  for (*nimber = 0;; ++*nimber) {
    struct sum parts = product_parts(&whole->product, &state);
    enum outcome outcome = outcome_of(whole, with_heap(whole, parts, *nimber));
    if (outcome != OUTCOME_N) return outcome == OUTCOME_P;
  }
}

struct loopy_value whole_loopy_value(struct whole *whole, struct sum sum) {
  struct state state = with_heap(whole, sum, 0);
  int64_t nimber;
  if (find_nimber(whole, state, &nimber))
    return (struct loopy_value){.finite = true, .nimber = nimber};
  options_truncate(&whole->options, 0);
  product_expand(&whole->product, state, NULL, &whole->options);
  whole->exits.count = 0;
  for (size_t i = 0; i < whole->options.ends.count; i++)
    if (find_nimber(whole, options_state(&whole->options, i), &nimber))
      VECTOR_PUSH(whole->context, whole->exits, nimber);
  size_t count = sort_exits(whole->exits.items, whole->exits.count);
  return (struct loopy_value){.exits = whole->exits.items, .exit_count = count};
}

uint64_t whole_state_count(const struct whole *whole) {
  return whole->misere.stack.solved + whole->remoteness.stack.solved +
         whole->genera.walk.stack.solved + whole->retrograde.graph.states.count +
         whole->misere_retrograde.graph.states.count;
}
