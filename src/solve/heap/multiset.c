/* Each level has room for one position past the limit, which stays clear and ends every search. */
#include "solve/heap/multiset.h"

#include <assert.h>

void multiset_init(struct context *context, struct multiset *multiset, uint64_t limit) {
  multiset->counts = memory_allocate(context, limit, sizeof *multiset->counts);
  for (unsigned level = 0; level < MULTISET_LEVELS; level++) {
    limit /= 64;
    multiset->levels[level] = memory_allocate(context, limit + 1, sizeof(uint64_t));
  }
}

void multiset_free(struct context *context, struct multiset *multiset) {
  memory_free(context, multiset->counts);
  for (unsigned level = 0; level < MULTISET_LEVELS; level++)
    memory_free(context, multiset->levels[level]);
}

void multiset_add(struct multiset *multiset, uint64_t nimber) {
  if (multiset->counts[nimber]++ > 0) return;
  for (uint64_t level = 0, at = nimber;; level++, at /= 64) {
    uint64_t *word = &multiset->levels[level][at / 64];
    *word |= UINT64_C(1) << at % 64;
    if (*word != UINT64_MAX) return;
  }
}

void multiset_remove(struct multiset *multiset, uint64_t nimber) {
  assert(multiset->counts[nimber] > 0);
  if (--multiset->counts[nimber] > 0) return;
  for (uint64_t level = 0, at = nimber;; level++, at /= 64) {
    uint64_t *word = &multiset->levels[level][at / 64];
    bool was_full = *word == UINT64_MAX;
    *word &= ~(UINT64_C(1) << at % 64);
    if (!was_full) return;
  }
}

uint64_t multiset_next_absent(const struct multiset *multiset, uint64_t nimber) {
  unsigned level = 0;
  uint64_t at = nimber, clear;
  while ((clear = ~multiset->levels[level][at / 64] >> at % 64) == 0) {
    at = at / 64 + 1;
    level++;
  }
  at += (uint64_t)__builtin_ctzll(clear);
  while (level-- > 0) at = 64 * at + (uint64_t)__builtin_ctzll(~multiset->levels[level][at]);
  return at;
}
