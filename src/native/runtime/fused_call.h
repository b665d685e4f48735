/* How a game's fused function is called, and what it works with. Native code embeds this header. */
#ifndef GAMEC_NATIVE_RUNTIME_FUSED_CALL_H
#define GAMEC_NATIVE_RUNTIME_FUSED_CALL_H

#include "native/runtime/marks.h"
#include "native/runtime/mirrors.h"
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

/* What a fused function writes to besides the table. Each thread has one. Ready when zeroed. */
struct scratch {
  struct resumption before;
  size_t count; /* of entries that the table has yet to count */
  struct marks marks;
};

/* The states from `key` to `last`, a `unit` apart. */
struct line {
  uint64_t key; /* it is left at the last state that was tried */
  uint64_t last, unit;
  struct native_host *host; /* these two are NULL but in a sweep that threads share */
  struct scratch *scratch;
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
  bool is_shareable; /* it writes to nothing but its scratch and the table's cells */
};

/* How fused code goes on from a state whose options are not all solved. */
struct descent {
  bool descends;                       /* a state's unsolved options are solved on the way */
  size_t pause;                        /* this many states must pass before the next descent */
  size_t chances_to_slide, next_slide; /* a backoff; see fill/slide.c */
};

enum { DEEPEST_DESCENT = 1 << 16 };

/* Whether a state may wait, as number `depth`, while an option is solved. If the descent fails, the
   search will visit the same states, so no other descent starts until it has. */
static inline bool descent_may_deepen(struct descent *descent, size_t depth) {
  if (!descent->descends || depth == DEEPEST_DESCENT) return false;
  if (!depth && descent->pause) {
    descent->pause--;
    return false;
  }
  descent->pause = depth + 1;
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
