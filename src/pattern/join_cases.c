/* `if c then t else u` fits the probes when t agrees with the table on c's mask and u on the rest.
   For booleans the branches are conditions too. */
#include "pattern/joins.h"

#include "base/order.h"
#include "pattern/buckets.h"
#include "pattern/offer.h"

#include <stdlib.h>

enum {
  TESTED_SHARE = 12,   /* one term in this many, the cheapest, is compared with constants */
  COMPARED_TERMS = 96, /* and this many with each other */
  PARTNER_COST = 4,
  TESTED_CONSTANTS = 5,
  CONDITION_SHARE = 48, /* one condition for this many terms may head a choice */
  FEWEST_CONDITIONS = 256,
  BRANCH_LIMIT = 24000,
  FEWEST_IN_BRANCH = 4 /* probes */
};

/* `left OPERATION right`, or just `left` if there is no `right`. It is built only when offered. */
struct piece {
  uint64_t mask; /* of a condition, where it holds; of a branch, where it is right */
  int64_t cost;
  const struct formula *left, *right;
  enum operation operation;
  uint32_t order;
  bool negated;
};

struct pieces {
  struct piece *items;
  size_t count, capacity;
};

static struct pieces pieces_new(struct search *search, size_t capacity) {
  return (struct pieces){arena_allocate(&search->scratch, capacity, sizeof(struct piece)), 0,
                         capacity};
}

static void pieces_add(struct pieces *pieces, struct piece piece) {
  piece.order = (uint32_t)pieces->count;
  if (pieces->count < pieces->capacity) pieces->items[pieces->count++] = piece;
}

static const struct formula *build(struct search *search, const struct piece *piece) {
  const struct formula *formula =
      piece->right ? formula_binary(&search->scratch, piece->operation, piece->left, piece->right)
                   : piece->left;
  return piece->negated ? formula_not(&search->scratch, formula) : formula;
}

static struct piece negation(const struct bank *bank, struct piece condition) {
  condition.mask ^= bank->all;
  condition.negated = !condition.negated;
  return condition;
}

static size_t size_of(uint64_t mask) { return (size_t)__builtin_popcountll(mask); }

static int compare_pieces(const void *left, const void *right) {
  const struct piece *first = left, *second = right;
  if (first->cost != second->cost) return first->cost < second->cost ? -1 : 1;
  return first->order < second->order ? -1 : 1;
}

/* Sorts by cost, and keeps the cheapest with each mask. */
static void pieces_deduplicate(struct search *search, struct pieces *pieces, bool up_to_negation) {
  qsort(pieces->items, pieces->count, sizeof *pieces->items, compare_pieces);
  struct buckets masks = buckets_new(&search->scratch, pieces->count);
  size_t kept = 0, earlier = 0;
  for (size_t i = 0; i < pieces->count; i++) {
    uint64_t mask = pieces->items[i].mask;
    if (up_to_negation && (mask & 1)) mask ^= search->bank->all;
    if (mask && !buckets_add(&masks, mask, i, &earlier, 1))
      pieces->items[kept++] = pieces->items[i];
  }
  pieces->count = kept;
}

static void add_comparisons(const struct bank *bank, struct pieces *conditions, size_t left,
                            size_t right) {
  const struct formula *first = bank_formula(bank, left), *second = bank_formula(bank, right);
  const int64_t *lefts = bank_values(bank, left), *rights = bank_values(bank, right);
  uint64_t equal = 0, less = 0;
  for (size_t i = 0; i < bank->probe_count; i++) {
    equal |= (uint64_t)(lefts[i] == rights[i]) << i;
    less |= (uint64_t)(lefts[i] < rights[i]) << i;
  }
  const uint64_t masks[] = {equal, less, less | equal};
  static const enum operation operations[] = {OP_EQUAL, OP_LESS, OP_LESS_EQUAL};
  for (size_t i = 0; i < COUNT_OF(masks); i++)
    if (masks[i] && masks[i] != bank->all)
      pieces_add(conditions,
                 (struct piece){masks[i],
                                operators[operations[i]].cost + first->cost + second->cost, first,
                                second, .operation = operations[i]});
}

static uint64_t truth_mask(const struct bank *bank, const int64_t *values) {
  uint64_t mask = 0;
  for (size_t i = 0; i < bank->probe_count; i++) mask |= (uint64_t)(values[i] != 0) << i;
  return mask;
}

/* Past the cheapest terms, only variables and their like are partners. */
static bool is_comparable(const struct formula *partner, size_t term) {
  if (term < COMPARED_TERMS) return !partner->boolean;
  return partner->operation != OP_CONSTANT && partner->cost <= PARTNER_COST;
}

static struct pieces gather_conditions(struct search *search) {
  const struct bank *bank = search->bank;
  size_t tested = bank->count / TESTED_SHARE + COMPARED_TERMS, constants[TESTED_CONSTANTS];
  size_t constant_count = 0;
  struct pieces conditions =
      pieces_new(search, 2 * bank->count + (size_t)COMPARED_TERMS * COMPARED_TERMS * 2);
  for (size_t t = 0; t < bank->count && constant_count < TESTED_CONSTANTS; t++)
    if (bank_formula(bank, t)->operation == OP_CONSTANT) constants[constant_count++] = t;
  for (size_t t = 0; t < bank->count; t++) {
    const struct formula *term = bank_formula(bank, t);
    if (term->boolean)
      pieces_add(&conditions,
                 (struct piece){truth_mask(bank, bank_values(bank, t)), term->cost, .left = term});
    if (term->boolean || term->operation == OP_CONSTANT || t >= tested) continue;
    for (size_t i = 0; i < constant_count; i++) add_comparisons(bank, &conditions, t, constants[i]);
    size_t partners = t < COMPARED_TERMS ? t : t < tested / 4 ? bank->leaf_count : 0;
    for (size_t u = 0; u < partners && u < t; u++)
      if (is_comparable(bank_formula(bank, u), t)) add_comparisons(bank, &conditions, u, t);
  }
  pieces_deduplicate(search, &conditions, true);
  return conditions;
}

static struct pieces gather_truths(struct search *search, struct pieces conditions) {
  const struct bank *bank = search->bank;
  uint64_t falses = bank->all ^ truth_mask(bank, bank->target);
  struct pieces branches = pieces_new(search, 2 * conditions.count + 2);
  for (int64_t truth = 0; truth <= 1; truth++) {
    const struct formula *constant = formula_constant(&search->scratch, truth, true);
    pieces_add(&branches, (struct piece){truth ? bank->all ^ falses : falses, constant->cost,
                                         .left = constant});
  }
  for (size_t i = 0; i < conditions.count; i++) {
    struct piece branch = conditions.items[i];
    branch.mask ^= falses;
    pieces_add(&branches, branch);
    pieces_add(&branches, negation(bank, branch));
  }
  return branches;
}

static struct pieces gather_numbers(struct search *search) {
  const struct bank *bank = search->bank;
  struct pieces branches = pieces_new(search, lesser(bank->count, BRANCH_LIMIT));
  for (size_t t = 0; t < bank->count; t++) {
    const struct term *term = &bank->terms[t];
    if (size_of(term->agreement) >= FEWEST_IN_BRANCH)
      pieces_add(&branches,
                 (struct piece){term->agreement, term->formula.cost, .left = &term->formula});
  }
  pieces_deduplicate(search, &branches, false);
  return branches;
}

struct branches {
  struct pieces pieces;
  uint64_t *masks; /* side by side, to be scanned quickly */
  size_t count;
};

static const struct piece *cheapest_cover(const struct branches *branches, uint64_t mask) {
  for (size_t i = 0; i < branches->count; i++)
    if (!(mask & ~branches->masks[i])) return &branches->pieces.items[i];
  return NULL;
}

/* A branch that explains many probes cheaply is seldom an accident. */
static void note_split(struct search *search, struct piece condition, const struct piece *branch) {
  if (!branch) return;
  int64_t worth = search->sample->boolean ? 1 : 2;
  int64_t score = worth * (int64_t)size_of(condition.mask) - condition.cost - branch->cost;
  struct splits *splits = &search->conditions;
  if (splits->count < SPLIT_LIMIT || score > splits->items[SPLIT_LIMIT - 1].score)
    search_add_split(search, splits,
                     (struct split){build(search, &condition), score, condition.mask});
}

static void try_condition(struct search *search, const struct branches *branches,
                          struct piece condition) {
  struct piece opposite = negation(search->bank, condition);
  if (size_of(condition.mask) < 2 || size_of(opposite.mask) < 2) return;
  const struct piece *then = cheapest_cover(branches, condition.mask);
  const struct piece *otherwise = cheapest_cover(branches, opposite.mask);
  note_split(search, condition, then);
  note_split(search, opposite, otherwise);
  if (then && otherwise && search_wants(search, condition.cost + then->cost + otherwise->cost))
    offer(search, formula_if(&search->scratch, build(search, &condition), build(search, then),
                             build(search, otherwise)));
}

void join_cases(struct search *search) {
  struct pieces conditions = gather_conditions(search);
  struct branches branches = {.pieces = search->sample->boolean ? gather_truths(search, conditions)
                                                                : gather_numbers(search)};
  branches.count = lesser(branches.pieces.count, BRANCH_LIMIT);
  branches.masks = arena_allocate(&search->scratch, branches.count, sizeof *branches.masks);
  for (size_t i = 0; i < branches.count; i++) branches.masks[i] = branches.pieces.items[i].mask;
  size_t count = FEWEST_CONDITIONS + search->bank->count / CONDITION_SHARE;
  search->conditions.count = 0;
  for (size_t i = 0; i < count && i < conditions.count; i++) {
    context_poll(search->scratch.context);
    if (search_wants(search, conditions.items[i].cost))
      try_condition(search, &branches, conditions.items[i]);
  }
}
