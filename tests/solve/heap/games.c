#include "solve/heap/games.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool special_value(void *data, uint64_t heap, uint64_t *nimber) {
  const struct game *game = data;
  assert_true(heap < game->rules.threshold);
  *nimber = (uint64_t)game->special[heap];
  return game->special[heap] != NO_STATE;
}

/* In descending order and past the bound, which the interface allows. */
static void list_growing(void *data, uint64_t bound, heap_amount_sink *add, void *sink) {
  const struct game *game = data;
  for (uint64_t amount = bound + 3; amount > 0; amount--)
    if (game->growing(amount)) add(sink, amount);
}

void game_init(struct game *game) {
  *game = (struct game){.rules = {.takes = game->takes,
                                  .splits = game->splits,
                                  .nimbers = game->nimbers,
                                  .special = special_value,
                                  .data = game}};
  context_init(&game->context);
}

void game_add_take(struct game *game, uint64_t least, uint64_t most, uint64_t least_rest) {
  game->takes[game->rules.take_count++] = (struct heap_take){least, most, least_rest};
}

void game_add_split(struct game *game, struct heap_split split) {
  game->splits[game->rules.split_count++] = split;
}

void game_add_nimber(struct game *game, uint64_t nimber) {
  game->nimbers[game->rules.nimber_count++] = nimber;
}

void game_set_growing(struct game *game, bool (*member)(uint64_t amount), uint64_t least_rest) {
  game->growing = member;
  game->rules.growing = list_growing;
  game->rules.growing_least_rest = least_rest;
}

/* A heap that can be taken whole is special: it alone has a move to the constant 0. */
void game_init_code(struct game *game, const char *code) {
  game_init(game);
  uint64_t length = strlen(code) - 1;
  for (uint64_t take = 0; take < length; take++) {
    long digit = strtol((char[]){code[take + (take > 0)], '\0'}, NULL, 16);
    if (digit & 2) game_add_take(game, take, take, 1);
    if (digit & 4) game_add_split(game, (struct heap_split){take, take, 1, 2, false});
    if (digit & 8) game_add_split(game, (struct heap_split){take, take, 1, 3, false});
    game->rules.nimber_count = (size_t)(digit & 1);
    game->special[take] = game_mex(game, game->special, take, false);
  }
  game->rules.nimber_count = 0;
  game->rules.threshold = length;
}

void game_init_grundy(struct game *game) {
  game_init(game);
  game_add_split(game, (struct heap_split){0, 0, 1, 2, true});
}

bool is_square(uint64_t amount) {
  uint64_t root = (uint64_t)__builtin_sqrt((double)amount);
  return root * root == amount;
}

static bool is_power_of_two(uint64_t amount) { return (amount & (amount - 1)) == 0; }
static bool is_scattered(uint64_t amount) { return random_word(&(struct random){amount}) % 9 == 0; }

static uint64_t draw(struct random *random, int least, int most) {
  return (uint64_t)random_between(random, least, most);
}

static uint64_t draw_floor(struct random *random) {
  return random_chance(random, 70) ? 0 : draw(random, 1, random_chance(random, 80) ? 3 : 50);
}

static void add_takes(struct game *game, struct random *random, int count, int largest, int width) {
  for (int i = 0; i < count; i++) {
    uint64_t least = draw(random, 1, largest);
    game_add_take(game, least, least + draw(random, 0, width), draw_floor(random));
  }
}

static void add_split(struct game *game, struct random *random, unsigned parts, int width) {
  uint64_t least = draw(random, 0, random_chance(random, 90) ? 4 : 90);
  uint64_t part = random_chance(random, 60) ? 1 : draw(random, least == 0, 4);
  bool unequal = parts == 2 && random_chance(random, 15);
  uint64_t most = width < 0 ? HEAP_ENDLESS : least + draw(random, 0, width);
  game_add_split(game, (struct heap_split){least, most, part, parts, unequal});
}

static void add_family_rules(struct game *game, struct random *random, enum family family) {
  static bool (*const sets[])(uint64_t) = {is_square, is_power_of_two, is_scattered};
  int few = random_between(random, 0, 3), largest = random_chance(random, 70) ? 12 : 150;
  if (family != FAMILY_ONE_RANGE) add_takes(game, random, few, family > FAMILY_GROWING ? 4 : 9, 1);
  if (family == FAMILY_FINITE) add_takes(game, random, 1 + few, largest, few);
  if (family == FAMILY_INTERVALS) add_takes(game, random, 1 + few, 99, 400);
  if (family == FAMILY_ONE_RANGE && few > 0) add_takes(game, random, 1, few * few, largest);
  if (family == FAMILY_ALL_BUT || family == FAMILY_LASKER || (family == FAMILY_ONE_RANGE && !few))
    game_add_take(game, draw(random, 1, family == FAMILY_LASKER ? 2 : 12), HEAP_ENDLESS,
                  draw_floor(random));
  if (family == FAMILY_GROWING)
    game_set_growing(game, RANDOM_PICK(random, sets), draw_floor(random));
  for (int i = random_between(random, 1, 2); family == FAMILY_BREAKING && i > 0; i--)
    add_split(game, random, 2, few / 2);
  if (family == FAMILY_WIDE_SPLITS) add_split(game, random, 2, few == 0 ? -1 : 80);
  if (family == FAMILY_TRIPLES) add_split(game, random, 3, few);
  if (family == FAMILY_TRIPLES && few % 2 == 1) add_split(game, random, 2, 0);
  if (family == FAMILY_LASKER) add_split(game, random, few == 0 ? 3 : 2, 0);
}

/* Most special heaps follow the rules, as when a guard is there only to protect a subtraction. */
static void add_special_heaps(struct game *game, struct random *random) {
  game->rules.threshold = draw(random, 1, random_chance(random, 80) ? 5 : MOST_SPECIAL);
  int odd_percent = random_chance(random, 40) ? 0 : 30;
  for (uint64_t heap = 0; heap < game->rules.threshold; heap++)
    if (!random_chance(random, odd_percent))
      game->special[heap] = game_mex(game, game->special, heap, false);
    else
      game->special[heap] = random_between(random, NO_STATE, random_chance(random, 97) ? 3 : 300);
}

void game_init_random(struct game *game, enum family family, uint64_t seed) {
  struct random random = {seed * FAMILY_COUNT + family};
  game_init(game);
  add_family_rules(game, &random, family);
  while (random_chance(&random, 15) && game->rules.nimber_count < MOST_RULES)
    game_add_nimber(game, draw(&random, 0, 3) << (random_chance(&random, 80) ? 0 : 5));
  if (random_chance(&random, 60)) add_special_heaps(game, &random);
}

enum { VALUE_ROOM = 1 << 13 };

struct options {
  const int *values;
  bool any;
  bool seen[VALUE_ROOM];
};

static void see(struct options *options, int nimber) {
  options->any = true;
  options->seen[nimber] = true;
}

static void see_take(struct options *options, uint64_t rest, uint64_t least_rest) {
  if (rest >= least_rest && options->values[rest] != NO_STATE) see(options, options->values[rest]);
}

static void see_pairs(struct options *options, uint64_t total, uint64_t least_part, bool unequal,
                      int other) {
  const int *values = options->values;
  for (uint64_t part = least_part; 2 * part + unequal <= total; part++)
    if (values[part] != NO_STATE && values[total - part] != NO_STATE)
      see(options, values[part] ^ values[total - part] ^ other);
}

static void see_split(struct options *options, const struct heap_split *split, uint64_t total) {
  if (split->parts == 2) see_pairs(options, total, split->least_part, split->unequal, 0);
  for (uint64_t part = split->least_part; split->parts == 3 && 3 * part <= total; part++)
    if (options->values[part] != NO_STATE)
      see_pairs(options, total - part, part, false, options->values[part]);
}

int game_mex(const struct game *game, const int *values, uint64_t heap, bool misere) {
  const struct heap_rules *rules = &game->rules;
  struct options options = {.values = values};
  for (size_t i = 0; i < rules->nimber_count; i++)
    see(&options, (int)rules->nimbers[i] ^ (misere && rules->nimbers[i] < 2));
  for (const struct heap_take *take = game->takes; take < game->takes + rules->take_count; take++)
    for (uint64_t amount = take->least; amount <= take->most && amount <= heap; amount++)
      see_take(&options, heap - amount, take->least_rest);
  for (uint64_t amount = 1; game->growing && amount <= heap; amount++)
    if (game->growing(amount)) see_take(&options, heap - amount, rules->growing_least_rest);
  for (const struct heap_split *rule = game->splits; rule < game->splits + rules->split_count;
       rule++)
    for (uint64_t amount = rule->least; amount <= rule->most && amount <= heap; amount++)
      see_split(&options, rule, heap - amount);
  int nimber = misere && !options.any;
  while (options.seen[nimber]) nimber++;
  return nimber;
}

void game_define(struct game *game, uint64_t count) {
  free(game->values);
  game->values = calloc(count, sizeof *game->values);
  game->count = count;
  for (uint64_t heap = 0; heap < count; heap++)
    game->values[heap] = heap < game->rules.threshold ? game->special[heap]
                                                      : game_mex(game, game->values, heap, false);
}

struct heap_solver *game_solve(struct game *game, struct heap_settings settings) {
  heap_solver_free(game->solver);
  game->solver = NULL;
  game->solver = heap_solver_new(&game->context, "sample", &game->rules, settings);
  return game->solver;
}

void game_expect_values(struct game *game) {
  for (uint64_t heap = 0; heap < game->count; heap++) {
    if (game->values[heap] == NO_STATE) continue;
    uint64_t nimber = heap_value(game->solver, heap);
    if (nimber != (uint64_t)game->values[heap])
      fail_msg("heap %" PRIu64 " has the value %d, not %" PRIu64, heap, game->values[heap], nimber);
  }
}

void game_free(struct game *game) {
  heap_solver_free(game->solver);
  free(game->values);
  assert_int_equal(game->context.memory_used, 0);
}
