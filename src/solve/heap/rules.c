/* Rules that differ only in their range of amounts are merged wherever the ranges touch, so the way
   a game was spelt has no bearing on the method that solves it. */
#include "solve/heap/rules.h"

#include <stdlib.h>

/* From this width on, a sliding window costs less than a look at each amount. */
enum { LEAST_INTERVAL_WIDTH = 24 };

#define SORT(vector, compare)                                                                      \
  ((vector).count > 1 ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare)     \
                      : (void)0)

static int compare_nimbers(const void *left, const void *right) {
  return THREE_WAY(*(const uint64_t *)left, *(const uint64_t *)right);
}

static int compare_takes(const void *left, const void *right) {
  const struct heap_take *a = left, *b = right;
  int by_rest = THREE_WAY(a->least_rest, b->least_rest);
  return by_rest ? by_rest : THREE_WAY(a->least, b->least);
}

static int compare_split_kinds(const struct heap_split *a, const struct heap_split *b) {
  if (a->parts != b->parts) return THREE_WAY(a->parts, b->parts);
  if (a->unequal != b->unequal) return THREE_WAY(a->unequal, b->unequal);
  return THREE_WAY(a->least_part, b->least_part);
}

static int compare_splits(const void *left, const void *right) {
  const struct heap_split *a = left, *b = right;
  int by_kind = compare_split_kinds(a, b);
  return by_kind ? by_kind : THREE_WAY(a->least, b->least);
}

static int compare_singles(const void *left, const void *right) {
  const struct single_take *a = left, *b = right;
  return a->amount != b->amount ? THREE_WAY(a->amount, b->amount)
                                : THREE_WAY(a->least_rest, b->least_rest);
}

/* Extends a range that ends at `*end` over one that starts no earlier, if they touch. */
static bool absorb(uint64_t *end, uint64_t least, uint64_t most) {
  if (least > *end && least - *end > 1) return false;
  *end = greater(*end, most);
  return true;
}

size_t heap_merge_takes(struct heap_take *takes, size_t count) {
  if (count > 1) qsort(takes, count, sizeof *takes, compare_takes);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (kept == 0 || takes[kept - 1].least_rest != takes[i].least_rest ||
        !absorb(&takes[kept - 1].most, takes[i].least, takes[i].most))
      takes[kept++] = takes[i];
  return kept;
}

static void merge_splits(struct canonical_rules *rules) {
  SORT(rules->splits, compare_splits);
  struct heap_split *splits = rules->splits.items;
  size_t kept = 0;
  for (size_t i = 0; i < rules->splits.count; i++)
    if (kept == 0 || compare_split_kinds(&splits[kept - 1], &splits[i]) != 0 ||
        !absorb(&splits[kept - 1].most, splits[i].least, splits[i].most))
      splits[kept++] = splits[i];
  rules->splits.count = kept;
}

/* Of equal amounts, the one that may leave the least covers the others. */
static void merge_singles(struct canonical_rules *rules) {
  SORT(rules->singles, compare_singles);
  struct single_take *singles = rules->singles.items;
  size_t kept = 0;
  for (size_t i = 0; i < rules->singles.count; i++)
    if (kept == 0 || singles[kept - 1].amount != singles[i].amount) singles[kept++] = singles[i];
  rules->singles.count = kept;
}

static void add_single(struct context *context, struct canonical_rules *rules, uint64_t amount,
                       uint64_t least_rest) {
  if (amount > HEAP_TABLE_LIMIT || least_rest > HEAP_TABLE_LIMIT) return;
  struct single_take single = {(uint32_t)amount, (uint32_t)least_rest};
  VECTOR_PUSH(context, rules->singles, single);
}

static void divide_takes(struct context *context, struct canonical_rules *rules) {
  for (size_t i = 0; i < rules->takes.count; i++) {
    struct heap_take take = rules->takes.items[i];
    if (take.most - take.least >= LEAST_INTERVAL_WIDTH)
      VECTOR_PUSH(context, rules->intervals, take);
    else
      for (uint64_t amount = take.least; amount <= take.most; amount++)
        add_single(context, rules, amount, take.least_rest);
  }
  merge_singles(rules);
}

static void note_bounds(struct canonical_rules *rules, uint64_t least, uint64_t most,
                        uint64_t floor) {
  rules->least_take = lesser(rules->least_take, least);
  rules->largest_take = greater(rules->largest_take, most == HEAP_ENDLESS ? least : most);
  rules->largest_floor = greater(rules->largest_floor, floor);
}

static void summarise(struct canonical_rules *rules) {
  rules->most_parts = 1;
  rules->least_take = rules->given.growing ? 0 : HEAP_ENDLESS;
  if (rules->given.growing) rules->largest_floor = rules->given.growing_least_rest;
  for (size_t i = 0; i < rules->takes.count; i++) {
    const struct heap_take *take = &rules->takes.items[i];
    note_bounds(rules, take->least, take->most, take->least_rest);
    rules->endless_take |= take->most == HEAP_ENDLESS;
  }
  for (size_t i = 0; i < rules->splits.count; i++) {
    const struct heap_split *split = &rules->splits.items[i];
    note_bounds(rules, split->least, split->most, split->least_part);
    rules->endless_split |= split->most == HEAP_ENDLESS;
    rules->unequal |= split->unequal;
    if (split->parts > rules->most_parts) rules->most_parts = split->parts;
  }
}

void canonical_rules_init(struct context *context, struct canonical_rules *rules,
                          const struct heap_rules *given) {
  rules->given = *given;
  for (size_t i = 0; i < given->take_count; i++)
    VECTOR_PUSH(context, rules->takes, given->takes[i]);
  for (size_t i = 0; i < given->split_count; i++)
    VECTOR_PUSH(context, rules->splits, given->splits[i]);
  for (size_t i = 0; i < given->nimber_count; i++)
    VECTOR_PUSH(context, rules->nimbers, given->nimbers[i]);
  SORT(rules->nimbers, compare_nimbers);
  rules->takes.count = heap_merge_takes(rules->takes.items, rules->takes.count);
  merge_splits(rules);
  divide_takes(context, rules);
  summarise(rules);
}

void canonical_rules_free(struct context *context, struct canonical_rules *rules) {
  VECTOR_FREE(context, rules->takes);
  VECTOR_FREE(context, rules->splits);
  VECTOR_FREE(context, rules->nimbers);
  VECTOR_FREE(context, rules->intervals);
  VECTOR_FREE(context, rules->singles);
}

struct growth {
  struct context *context;
  struct canonical_rules *rules;
  uint64_t bound;
};

static void add_growing_take(void *sink, uint64_t amount) {
  const struct growth *growth = sink;
  struct canonical_rules *rules = growth->rules;
  if (amount > rules->grown && amount <= growth->bound)
    add_single(growth->context, rules, amount, rules->given.growing_least_rest);
}

static void restore_order(void *rules) { merge_singles(rules); }

void canonical_rules_grow(struct context *context, struct canonical_rules *rules, uint64_t last) {
  if (!rules->given.growing || last <= rules->grown) return;
  struct growth growth = {context, rules, greater(last, 2 * rules->grown)};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, restore_order, rules);
  rules->given.growing(rules->given.data, growth.bound, add_growing_take, &growth);
  cleanup_finish(context);
  rules->grown = growth.bound;
}

size_t singles_below(const struct canonical_rules *rules, uint64_t amount) {
  size_t low = 0, high = rules->singles.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (rules->singles.items[middle].amount < amount)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

bool moves_to_nimber(const struct canonical_rules *rules, uint64_t nimber) {
  return rules->nimbers.count > 0 && bsearch(&nimber, rules->nimbers.items, rules->nimbers.count,
                                             sizeof nimber, compare_nimbers) != NULL;
}
