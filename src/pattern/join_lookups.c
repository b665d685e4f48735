/* Tables that are a function of one key. If the key is small the function is listed; a key with
   more values is left as a split, for a search over the key alone. */
#include "pattern/joins.h"

#include "pattern/offer.h"
#include "value/arithmetic.h"

enum {
  KEY_LIMIT = 64,     /* entries in a list */
  MODULUS_LIMIT = 32, /* for the remainder of one term */
  PAIR_MODULUS_LIMIT = 8,
  REMAINDER_SHARE = 64, /* remainders are tried of one term in this many, the cheapest */
  PAIR_TERM_COST = 7,
  FEWEST_REPEATS = 8, /* probes whose key has been seen before: only these test anything */
  SEEN_SLOTS = 128
};

/* How many probes repeat a key, or 0 if two with one key have different values. */
static size_t count_repeats(const struct bank *bank, const int64_t *keys) {
  uint8_t seen[SEEN_SLOTS] = {0}; /* a probe plus one */
  size_t repeats = 0;
  for (size_t i = 0; i < bank->probe_count; i++) {
    size_t at = (uint64_t)keys[i] % SEEN_SLOTS;
    while (seen[at] && keys[seen[at] - 1] != keys[i]) at = (at + 1) % SEEN_SLOTS;
    if (seen[at] && bank->target[seen[at] - 1] != bank->target[i]) return 0;
    repeats += seen[at] != 0;
    seen[at] = (uint8_t)(i + 1);
  }
  return repeats;
}

/* Larger rows overwrite smaller ones, which may be exceptions. An unseen entry repeats the one
   before it. */
static void offer_list(struct search *search, const struct formula *key, size_t count) {
  const struct sample *sample = search->sample;
  int64_t values[KEY_LIMIT] = {0};
  uint64_t seen = 0;
  if (!search_wants(search, key->cost)) return;
  for (size_t i = 0; i < sample->fitted; i++, search->budget--) {
    int64_t index = 0;
    if (!formula_evaluate(&search->environment->primes, key, sample->items[i].variables, &index) ||
        (uint64_t)index >= KEY_LIMIT)
      continue;
    values[index] = sample->items[i].value;
    seen |= UINT64_C(1) << index;
  }
  if (!seen) return;
  if (!count) count = bit_length(seen);
  for (size_t i = 0; i < count; i++)
    if (!(seen >> i & 1)) values[i] = values[i ? i - 1 : (size_t)__builtin_ctzll(seen)];
  const struct formula *list =
      formula_lookup(&search->scratch, key, values, count, sample->boolean);
  offer(search, list);
}

static bool is_enough(const struct bank *bank, size_t repeats) {
  return repeats >= FEWEST_REPEATS || repeats * 3 >= bank->probe_count;
}

static void try_term(struct search *search, size_t term) {
  const struct bank *bank = search->bank;
  const struct formula *key = bank_formula(bank, term);
  size_t repeats = count_repeats(bank, bank_values(bank, term));
  if (!is_enough(bank, repeats) || key->operation == OP_CONSTANT) return;
  if (bank->terms[term].largest < KEY_LIMIT && !key->boolean) offer_list(search, key, 0);
  search_add_split(search, &search->keys,
                   (struct split){key, (int64_t)repeats - key->cost, repeats});
}

static void find_remainders(const struct bank *bank, size_t term, int64_t modulus, int64_t *keys) {
  for (size_t i = 0; i < bank->probe_count; i++)
    checked_remainder(bank_values(bank, term)[i], modulus, &keys[i]);
}

static const struct formula *remainder_of(struct search *search, size_t term, int64_t modulus) {
  return formula_by_constant(&search->scratch, OP_REMAINDER, bank_formula(search->bank, term),
                             modulus);
}

static void try_remainders(struct search *search, size_t term) {
  const struct bank *bank = search->bank;
  for (int64_t modulus = 2; modulus <= MODULUS_LIMIT; modulus++) {
    int64_t keys[PROBE_LIMIT];
    if ((uint64_t)modulus > bank->terms[term].largest) return;
    find_remainders(bank, term, modulus, keys);
    if (is_enough(bank, count_repeats(bank, keys)))
      offer_list(search, remainder_of(search, term, modulus), (size_t)modulus);
  }
}

static void try_two_remainders(struct search *search, size_t first, size_t second) {
  const struct bank *bank = search->bank;
  for (int64_t rows = 2; rows <= PAIR_MODULUS_LIMIT; rows++)
    for (int64_t columns = 2; columns <= PAIR_MODULUS_LIMIT; columns++) {
      int64_t keys[PROBE_LIMIT], low[PROBE_LIMIT];
      find_remainders(bank, first, rows, keys);
      find_remainders(bank, second, columns, low);
      for (size_t i = 0; i < bank->probe_count; i++) keys[i] = keys[i] * columns + low[i];
      if (!is_enough(bank, count_repeats(bank, keys))) continue;
      struct arena *arena = &search->scratch;
      const struct formula *row =
          formula_by_constant(arena, OP_MULTIPLY, remainder_of(search, first, rows), columns);
      offer_list(search, formula_binary(arena, OP_ADD, row, remainder_of(search, second, columns)),
                 (size_t)(rows * columns));
    }
}

/* Shifting a key only turns its list round, so a term with a constant in it adds nothing. */
static bool is_pairable(const struct formula *term) {
  return term->cost <= PAIR_TERM_COST && term->operation != OP_CONSTANT &&
         (!term->operands[1] || term->operands[1]->operation != OP_CONSTANT);
}

void join_lookups(struct search *search) {
  const struct bank *bank = search->bank;
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    context_poll(search->scratch.context);
    try_term(search, t);
    if (bank_formula(bank, t)->operation == OP_CONSTANT) continue;
    if (t < bank->leaf_count || t < bank->count / REMAINDER_SHARE) try_remainders(search, t);
    if (t >= bank->leaf_count || !is_pairable(bank_formula(bank, t))) continue;
    for (size_t u = 0; u < t; u++)
      if (is_pairable(bank_formula(bank, u))) try_two_remainders(search, u, t);
  }
}
