/* How a game's fused function is called, and what it works with. Native code embeds this header. */
#ifndef GAMEC_NATIVE_RUNTIME_DESK_H
#define GAMEC_NATIVE_RUNTIME_DESK_H

#include "native/runtime/marks.h"
#include "solve/ruleset.h"
#include "value/value.h"

/* A state that was solved, as resume.c needs it. */
struct resumption {
  const struct ruleset *ruleset; /* NULL unless its range had a turn */
  uint64_t key;                  /* without the fields that only bound the range */
  value last;
  uint16_t stamp; /* with `bits`, its marks */
  uint64_t bits[MARK_BITS / 64];
};

/* The marks are wiped after the last stamp. */
static inline bool resumption_holds(const struct resumption *before, const struct resumption *now) {
  return before->ruleset == now->ruleset && before->key == now->key && before->last <= now->last &&
         before->stamp != UINT16_MAX;
}

/* One thread's own. Ready when zeroed. */
struct desk {
  struct resumption before;
  size_t count; /* of entries that the table has yet to count */
  struct marks marks;
};

/* The states from `key` to `last`, a `unit` apart. */
struct line {
  uint64_t key; /* it is left at the last state that was tried */
  uint64_t last, unit;
  struct native_host *host; /* these two are NULL but in a sweep that threads share */
  struct desk *desk;
  bool is_for_neighbour;
  bool is_nested;       /* in a descent, so it may not start another */
  struct state outside; /* after a miss: perhaps another game's state, for which it has no cell */
};

/* What `native_fused` gives in place of a nimber. */
enum { FUSED_MISS = -1, FUSED_NO_STATE = -2 };

/* Solves and stores a state in the table's box, if all its options are solved cells. With a line,
   which starts at that state, it goes on to the end or to a miss, and gives no nimber.
   `arguments` holds the instance's fixed parameters in their places. */
typedef int64_t native_fused(struct ruleset *ruleset, const value *arguments, uint64_t key,
                             struct line *line);

struct fused_traits {
  unsigned mirrored; /* the mirrors that it needs, and keeps up */
  bool is_shareable; /* it writes to nothing but its desk and the table's cells */
};

/* How fused code goes on from a state whose options are not all solved. */
struct settling {
  size_t next_notice; /* from this count of values on, each state goes through the engine */
  bool descends;      /* a state's unsolved options are solved on the way */
  size_t pause;       /* but not for so many states yet */
  size_t chances_to_slide, next_slide; /* see native/fill/slide.c */
};

enum { DEEPEST_DESCENT = 1 << 16 };

/* Whether a state may wait, as number `depth`, while an option is solved. If the descent fails, the
   search will walk the same way, and there are no others for that long. */
static inline bool settling_may_descend(struct settling *settling, size_t depth) {
  if (!settling->descends || depth == DEEPEST_DESCENT) return false;
  if (!depth && settling->pause) {
    settling->pause--;
    return false;
  }
  settling->pause = depth + 1;
  return true;
}

static inline unsigned cell_bits_of(const struct table *table) {
  return __atomic_load_n(&table->cell_bits, __ATOMIC_ACQUIRE);
}

/* A thread that can see the cell can see its bits in `cell_bits`. */
static inline void table_publish(struct table *table, uint16_t *cell, unsigned contents) {
  if (__builtin_expect(contents & ~cell_bits_of(table), 0))
    __atomic_fetch_or(&table->cell_bits, contents, __ATOMIC_RELEASE);
  __atomic_store_n(cell, (uint16_t)contents, __ATOMIC_RELEASE);
}

/* Whether `cell_bits` was right for all the cells that have been read since it was. */
static inline bool table_bits_held(const struct table *table, unsigned cell_bits) {
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  return __atomic_load_n(&table->cell_bits, __ATOMIC_RELAXED) == cell_bits;
}

#endif
