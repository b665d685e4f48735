#include "solve/misere/verifier.h"

#include <assert.h>
#include <string.h>

#define NO_SUM UINT32_MAX

struct verifier_link {
  uint32_t previous; /* sum of the same element */
  element product;
};

void verifier_free(struct verifier *verifier) {
  VECTOR_FREE(verifier->context, verifier->losses);
  VECTOR_FREE(verifier->context, verifier->sums);
  VECTOR_FREE(verifier->context, verifier->links);
  VECTOR_FREE(verifier->context, verifier->gaps);
  VECTOR_FREE(verifier->context, verifier->latest);
  VECTOR_FREE(verifier->context, verifier->other_sum.counts);
}

static uint64_t has(const uint64_t *set, size_t member) {
  return set[member / 64] >> member % 64 & 1;
}

static const uint64_t *losses_of(const struct verifier *verifier, element factor) {
  return verifier->losses.items + factor * verifier->width;
}

static uint64_t *gaps_of(const struct verifier *verifier, size_t sum) {
  return verifier->gaps.items + sum * verifier->width;
}

/* The gaps of the next sum are written in place before it is kept. */
static void make_room(struct verifier *verifier) {
  size_t count = verifier->sums.count + 1;
  VECTOR_RESERVE(verifier->context, verifier->sums, count);
  VECTOR_RESERVE(verifier->context, verifier->links, count);
  VECTOR_RESERVE(verifier->context, verifier->gaps, count * verifier->width);
}

static void keep(struct verifier *verifier, struct growth growth, element product) {
  size_t sum = verifier->sums.count++;
  verifier->sums.items[sum] = growth;
  verifier->links.items[sum] = (struct verifier_link){verifier->latest.items[product], product};
  verifier->latest.items[product] = (uint32_t)sum;
}

static void forget_from(struct verifier *verifier, size_t first) {
  while (verifier->sums.count > first) {
    struct verifier_link link = verifier->links.items[--verifier->sums.count];
    verifier->latest.items[link.product] = link.previous;
  }
}

static void start(struct verifier *verifier, const struct monoid *monoid) {
  size_t order = monoid->order;
  size_t width = verifier->width = (order + 63) / 64;
  VECTOR_RESERVE(verifier->context, verifier->losses, order * width);
  VECTOR_RESERVE(verifier->context, verifier->latest, order);
  memset(verifier->losses.items, 0, order * width * sizeof(uint64_t));
  for (size_t factor = 0; factor < order; factor++) {
    const element *row = monoid_row(monoid, factor);
    uint64_t *losses = verifier->losses.items + factor * width;
    for (size_t other = 0; other < order; other++)
      losses[other / 64] |= (uint64_t)monoid->lost.items[row[other]] << other % 64;
    verifier->latest.items[factor] = NO_SUM;
  }
  verifier->sums.count = 0;
  make_room(verifier);
  for (size_t i = 0; i < width; i++) gaps_of(verifier, 0)[i] = ~losses_of(verifier, IDENTITY)[i];
  keep(verifier, (struct growth){0}, IDENTITY);
}

static void find_answered(struct verifier *verifier, const struct atom_list *atom_list,
                          const struct monoid *monoid, size_t atom, uint64_t *allowance) {
  memset(verifier->answered, 0, sizeof verifier->answered);
  size_t first = atom_list_first_option(atom_list, atom);
  size_t end = atom_list->atom_ends.items[atom];
  for (size_t option = first; option < end; option++) {
    element product = IDENTITY;
    for (size_t i = atom_list_first_part(atom_list, option);
         i < atom_list->option_ends.items[option]; i++)
      product = monoid_row(monoid, product)[monoid->images.items[atom_list->parts.items[i]]];
    for (size_t i = 0; i < verifier->width; i++)
      verifier->answered[i] |= losses_of(verifier, product)[i];
  }
  spend(verifier->context, allowance, (end - first) * (verifier->width + 4));
}

/* The first element beside which the atom would be lost, and have a move to a loss. */
static bool find_clash(const struct verifier *verifier, element image, size_t *clash) {
  for (size_t i = 0; i < verifier->width; i++) {
    uint64_t both = verifier->answered[i] & losses_of(verifier, image)[i];
    if (!both) continue;
    *clash = i * 64 + (size_t)__builtin_ctzll(both);
    return true;
  }
  return false;
}

static bool is_subset(const uint64_t *part, const uint64_t *whole, size_t width) {
  for (size_t i = 0; i < width; i++)
    if (part[i] & ~whole[i]) return false;
  return true;
}

static bool is_new(struct verifier *verifier, element product, uint64_t *allowance) {
  static const uint64_t none[MOST_ELEMENTS / 64];
  const uint64_t *gaps = gaps_of(verifier, verifier->sums.count);
  if (is_subset(gaps, none, verifier->width)) return false;
  uint64_t steps = 0;
  uint32_t sum = verifier->latest.items[product];
  for (; sum != NO_SUM && !is_subset(gaps, gaps_of(verifier, sum), verifier->width); steps += 4)
    sum = verifier->links.items[sum].previous;
  spend(verifier->context, allowance, steps);
  return sum == NO_SUM;
}

static void join_gaps(struct verifier *verifier, const struct monoid *monoid, size_t sum,
                      element image, const uint64_t *atom_gaps) {
  const element *with_atom = monoid_row(monoid, image);
  const element *with_sum = monoid_row(monoid, verifier->links.items[sum].product);
  const uint64_t *sum_gaps = gaps_of(verifier, sum);
  uint64_t *joined = gaps_of(verifier, verifier->sums.count);
  for (size_t i = 0; i < verifier->width; i++) {
    uint64_t word = 0;
    for (size_t other = i * 64; other < monoid->order && other < i * 64 + 64; other++)
      word |= (has(sum_gaps, with_atom[other]) & has(atom_gaps, with_sum[other])) << other % 64;
    joined[i] = word;
  }
}

/* Adds the atom of `answered` to each sum in order, new ones too. At a fault, `*sum` is the one
   that it was added to. If the atom alone is not new, no sum with it is. */
static enum finding grow(struct verifier *verifier, const struct monoid *monoid, size_t atom,
                         element image, size_t *sum, uint64_t *allowance) {
  uint64_t atom_gaps[MOST_ELEMENTS / 64];
  for (size_t i = 0; i < verifier->width; i++)
    atom_gaps[i] = ~losses_of(verifier, image)[i] & ~verifier->answered[i];
  for (*sum = 0; *sum < verifier->sums.count; ++*sum) {
    if (!spend(verifier->context, allowance, monoid->order + 16) || verifier->sums.count == NO_SUM)
      return FOUND_TOO_COSTLY;
    make_room(verifier);
    join_gaps(verifier, monoid, *sum, image, atom_gaps);
    if (has(gaps_of(verifier, verifier->sums.count), IDENTITY)) return FOUND_FAULT;
    element product = monoid_row(monoid, image)[verifier->links.items[*sum].product];
    if (is_new(verifier, product, allowance))
      keep(verifier, (struct growth){(uint32_t)*sum, (uint32_t)atom}, product);
    else if (!*sum)
      break;
  }
  return FOUND_NOTHING;
}

/* Sum number `sum` of the list is wrong with the atom added. */
static void note_fault(struct verifier *verifier, const struct growth *list, size_t sum,
                       size_t atom, size_t atom_count, struct multiset *fault) {
  multiset_take(verifier->context, &verifier->other_sum, atom_count, list, sum);
  verifier->other_sum.counts.items[atom]++;
  if (fault->counts.count && !multiset_is_earlier(&verifier->other_sum, fault)) return;
  struct multiset earlier = verifier->other_sum;
  verifier->other_sum = *fault;
  *fault = earlier;
}

enum finding verify_all(struct verifier *verifier, const struct atom_list *atom_list,
                        const struct monoid *monoid, struct multiset *fault, uint64_t *allowance) {
  size_t atom_count = monoid->images.count;
  enum finding growing = FOUND_NOTHING;
  start(verifier, monoid);
  spend(verifier->context, allowance, monoid->order * monoid->order);
  fault->counts.count = 0;
  for (size_t atom = 0; atom < atom_count; atom++) {
    element image = monoid->images.items[atom];
    size_t sum;
    find_answered(verifier, atom_list, monoid, atom, allowance);
    if (find_clash(verifier, image, &sum))
      note_fault(verifier, monoid->earliest.items, sum, atom, atom_count, fault);
    if (growing == FOUND_FAULT) continue;
    growing = grow(verifier, monoid, atom, image, &sum, allowance);
    if (growing == FOUND_TOO_COSTLY) return growing;
    if (growing == FOUND_FAULT)
      note_fault(verifier, verifier->sums.items, sum, atom, atom_count, fault);
  }
  return fault->counts.count ? FOUND_FAULT : FOUND_NOTHING;
}

enum finding verify_next(struct verifier *verifier, const struct atom_list *atom_list,
                         const struct monoid *monoid, element *image, uint64_t *allowance) {
  size_t atom = monoid->images.count;
  assert(atom + 1 == atom_list->atom_ends.count);
  size_t proved = verifier->sums.count;
  size_t furthest = 0;
  *image = IDENTITY;
  find_answered(verifier, atom_list, monoid, atom, allowance);
  for (size_t candidate = 0; candidate < monoid->order; candidate++) {
    size_t sum;
    if (find_clash(verifier, (element)candidate, &sum)) continue;
    enum finding finding = grow(verifier, monoid, atom, (element)candidate, &sum, allowance);
    if (finding == FOUND_NOTHING || sum >= furthest) *image = (element)candidate, furthest = sum;
    if (finding != FOUND_NOTHING) forget_from(verifier, proved);
    if (finding != FOUND_FAULT) return finding;
  }
  return FOUND_FAULT;
}
