/* The nimbers of one state's options, gathered for their mex. A nimber is marked when the stamp
   of its cell is the current one, or when it is small and has its bit in `bits`. Cells that are not
   solved have stamps too, so that a lone cell can be marked with no test. */
#ifndef GAMEC_NATIVE_RUNTIME_MARKS_H
#define GAMEC_NATIVE_RUNTIME_MARKS_H

#include "solve/store/table.h"

enum {
  MARK_BITS = 128,
  MARK_BLOCK = 16 /* stamps and cells are read this many at a time */
};

/* Another thread may be solving the cell, so it is read just once. Generated code, which is
   freestanding, does without the atomic load, as GCC moves no other load across one. */
static inline unsigned cell_read(const uint16_t *cell) {
  return __STDC_HOSTED__ ? __atomic_load_n(cell, __ATOMIC_RELAXED)
                         : *(const volatile uint16_t *)cell;
}

/* Ready when zeroed. */
struct marks {
  uint64_t bits[MARK_BITS / 64];
  uint16_t stamp;
  bool vectors;                                  /* as `marks_have_vectors` says, or false */
  uint16_t stamps[2 * CELL_SOLVED + MARK_BLOCK]; /* the last block is never marked */
};

bool marks_have_vectors(void);
void marks_wipe(struct marks *marks);

/* Forgets every mark, and gives the new stamp. */
static inline uint16_t marks_begin(struct marks *marks) {
  marks->bits[0] = marks->bits[1] = 0;
  if (++marks->stamp == 0) marks_wipe(marks);
  return marks->stamp;
}

static inline bool marks_hold_unsolved(const struct marks *marks) {
  return marks->stamps[ENTRY_UNKNOWN] == marks->stamp ||
         marks->stamps[ENTRY_IN_PROGRESS] == marks->stamp ||
         marks->stamps[CELL_ELSEWHERE] == marks->stamp;
}

/* Evenly spaced cells of one array. */
struct cell_run {
  const uint16_t *first, *last;
};

/* Marks the XOR of each `steps + 1` cells of one run with those of the other, if there are two.
   `steps` is at least MARK_BLOCK - 1, and `cell_bits` is the table's. The result has the bit
   CELL_SOLVED only if every cell has; if not, the marks mean nothing. */
unsigned marks_add_runs(struct marks *marks, const struct cell_run *runs, unsigned count,
                        uint64_t steps, unsigned cell_bits);

/* At most CELL_SOLVED. */
unsigned marks_mex(const struct marks *marks);

#endif
