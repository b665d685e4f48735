/* A game's nimbers under normal and misère play, and Conway's theory of tame games.

   The misère nimber is the mex of the options' misère nimbers, but 1 where there is no option; it
   is 0 just when the player to move loses. The pair (normal, misère) of a position of Nim is
   fickle, (0, 1) or (1, 0), or firm, (k, k). A game is tame if it has such a pair, its
   tame options alone give that pair, and each wild option has moves to tame games with the one
   nimber and with the other. A sum of tame games is tame, and is fickle just when all its parts
   are. */
#ifndef GAMEC_SOLVE_MISERE_PROFILE_H
#define GAMEC_SOLVE_MISERE_PROFILE_H

#include "base/memory.h"

/* Only the parts of a wild sum can leave a misère nimber unknown. */
enum { MISERE_UNKNOWN = -1 };

struct profile {
  int64_t normal, misere;
  bool tame; /* proved so */
};

static inline struct profile tame_profile(int64_t nimber, bool fickle) {
  return (struct profile){nimber, nimber ^ fickle, true};
}

static inline bool profile_is_as_in_nim(struct profile profile) {
  return profile.normal == profile.misere || (profile.normal | profile.misere) == 1;
}

static inline struct profile heap_profile(int64_t size) { return tame_profile(size, size < 2); }

/* The parts of a sum, in a form from which one can be taken out again. Empty when zeroed. */
struct profile_sum {
  int64_t normal, misere; /* XORs; `misere` is of use only when one part is left */
  int64_t parts, firm, wild;
};

/* `sign` is 1 to put the part in, and -1 to take it out. */
static inline void profile_sum_count(struct profile_sum *total, struct profile part, int sign) {
  total->normal ^= part.normal;
  total->misere ^= part.misere;
  total->parts += sign;
  total->firm += part.normal == part.misere ? sign : 0;
  total->wild += part.tame ? 0 : sign;
}

static inline struct profile profile_sum_total(const struct profile_sum *total) {
  if (!total->wild) return tame_profile(total->normal, !total->firm);
  return (struct profile){total->normal, total->parts == 1 ? total->misere : MISERE_UNKNOWN, false};
}

/* Finds the least number that is not among those added. Empty when zeroed. */
struct mex {
  VECTOR(bool) seen;
};

/* Makes room for `most` calls of `mex_add`. */
void mex_start(struct context *context, struct mex *mex, size_t most);
int64_t mex_finish(const struct mex *mex);

static inline void mex_add(struct mex *mex, int64_t number) {
  if ((uint64_t)number < mex->seen.count) mex->seen.items[number] = true;
}

/* Finds a game's profile from those of its options, and calls it tame only if they all are. Empty
 * when zeroed. */
struct profiler {
  struct mex normal, misere;
  bool has_option, has_wild, has_unknown;
};

void profiler_start(struct context *context, struct profiler *profiler, size_t option_count);
struct profile profiler_finish(const struct profiler *profiler);
void profiler_free(struct context *context, struct profiler *profiler);

static inline void profiler_add(struct profiler *profiler, struct profile option) {
  mex_add(&profiler->normal, option.normal);
  mex_add(&profiler->misere, option.misere);
  profiler->has_wild |= !option.tame;
  profiler->has_unknown |= option.misere == MISERE_UNKNOWN;
}

#endif
