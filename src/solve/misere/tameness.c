#include "solve/misere/tameness.h"

#include "solve/oracle.h"

#include <assert.h>

bool find_misere_heap(struct state state, int64_t *size) {
  if (!state.ruleset) {
    *size = (int64_t)state.key;
    return true;
  }
  struct oracle *oracle = state.ruleset->oracle;
  int64_t misere;
  if (!oracle_may_prove_tame(state.ruleset) || !oracle->find_tame(oracle, state.key, &misere))
    return false;
  *size = misere < 2 ? misere ^ 1 : misere;
  return true;
}

bool stops_at_misere_heaps(void *data, struct state state) {
  (void)data;
  int64_t size;
  return find_misere_heap(state, &size);
}

/* Most profiles get small words, which a dense table holds best. From the low bits up: the kind,
   the normal nimber, and for KIND_OTHER the misère one. A mex is at most the number of options, and
   so fits in NIMBER_BITS. */
enum { KIND_FIRM, KIND_FICKLE, KIND_WILD_EQUAL, KIND_WILD_UNKNOWN, KIND_WILD_OTHER };
enum { KIND_BITS = 3, NIMBER_BITS = 30 };

static uint64_t pack(struct profile profile) {
  assert(profile.normal >> NIMBER_BITS == 0 && (!profile.tame || profile_is_as_in_nim(profile)));
  uint64_t word = (uint64_t)profile.normal << KIND_BITS;
  if (profile.misere == profile.normal) return word | (profile.tame ? KIND_FIRM : KIND_WILD_EQUAL);
  if (profile.tame) return word | KIND_FICKLE;
  if (profile.misere == MISERE_UNKNOWN) return word | KIND_WILD_UNKNOWN;
  return word | KIND_WILD_OTHER | (uint64_t)profile.misere << (KIND_BITS + NIMBER_BITS);
}

static struct profile unpack(uint64_t word) {
  int64_t normal = (int64_t)(word >> KIND_BITS) & ((1 << NIMBER_BITS) - 1);
  switch (word & ((1 << KIND_BITS) - 1)) {
  case KIND_FIRM: return tame_profile(normal, false);
  case KIND_FICKLE: return tame_profile(normal, true);
  case KIND_WILD_EQUAL: return (struct profile){normal, normal, false};
  case KIND_WILD_UNKNOWN: return (struct profile){normal, MISERE_UNKNOWN, false};
  default: return (struct profile){normal, (int64_t)(word >> (KIND_BITS + NIMBER_BITS)), false};
  }
}

static bool find_by_theorem(struct tameness *tameness, struct state state,
                            struct profile *profile) {
  int64_t size;
  if (find_misere_heap(state, &size)) {
    *profile = heap_profile(size);
    return true;
  }
  if (!tameness->oracle || !oracle_may_prove_tame(state.ruleset) ||
      walk_has_word(&tameness->walk, state))
    return false;
  if (tameness->oracle->find_profile(tameness->oracle, state, profile)) return true;
  tameness->oracle->refuse_search(tameness->oracle, state);
  return false;
}

static bool has_theorem(void *data, struct state state) {
  struct profile profile;
  return find_by_theorem(data, state, &profile);
}

struct profile tameness_of_state(struct tameness *tameness, struct state state) {
  struct profile profile;
  if (find_by_theorem(tameness, state, &profile)) return profile;
  return unpack(walk_word(&tameness->walk, state));
}

struct profile_sum tameness_of_sum(struct tameness *tameness, struct sum sum) {
  struct profile_sum total = {0};
  for (size_t i = 0; i < sum.count; i++) {
    context_poll(tameness->walk.context);
    profile_sum_count(&total, tameness_of_state(tameness, sum.parts[i]), 1);
  }
  return total;
}

static uint64_t combine(void *data, const struct options *options, size_t first) {
  struct tameness *tameness = data;
  size_t count = options->ends.count - first;
  if (count >> NIMBER_BITS)
    fail_limit(tameness->walk.context, NOWHERE, "misère play allows a state 2**%d moves at most",
               NIMBER_BITS);
  profiler_start(tameness->walk.context, &tameness->profiler, count);
  for (size_t i = first; i < options->ends.count; i++) {
    struct profile_sum total = tameness_of_sum(tameness, options_sum(options, i));
    profiler_add(&tameness->profiler, profile_sum_total(&total));
  }
  return pack(profiler_finish(&tameness->profiler));
}

void tameness_init(struct tameness *tameness, struct context *context, struct heap_oracle *oracle) {
  static const struct walk_method method = {has_theorem, NULL, combine};
  *tameness = (struct tameness){.oracle = oracle};
  walk_init(&tameness->walk, context, &method, tameness);
}

void tameness_free(struct tameness *tameness) {
  profiler_free(tameness->walk.context, &tameness->profiler);
  walk_free(&tameness->walk);
}
