/* A box of a table's states, and the order in which to go through it. */
#ifndef GAMEC_NATIVE_FILL_SUBBOX_H
#define GAMEC_NATIVE_FILL_SUBBOX_H

#include "solve/store/table.h"

#include <assert.h>

/* A lexicographic order on fields, the slowest first. */
struct order {
  unsigned count;
  unsigned fields[TABLE_MOST_FIELDS];
  unsigned descending; /* bit i: field i runs downward */
};

/* The states whose fields keep some order among themselves. When zeroed, it has them all. */
struct wedge {
  uint32_t ceilings[TABLE_MOST_FIELDS]; /* bit j of number i: field i is at most field j */
  bool is_narrow;                       /* some bit is set */
};

/* The wedge of the states whose fields are all equal. */
struct wedge wedge_of_diagonal(const struct table *table);
void wedge_widen(struct wedge *wedge, const struct table *table, uint64_t key);

struct subbox {
  const struct table *table;
  struct order order;
  uint64_t low[TABLE_MOST_FIELDS], high[TABLE_MOST_FIELDS]; /* of each field, both included */
  struct wedge wedge; /* only the states in it are to be solved */
};

static inline bool order_descends(const struct order *order, unsigned field) {
  return order->descending >> field & 1;
}

static inline uint64_t subbox_side(const struct subbox *subbox, unsigned field) {
  return subbox->high[field] - subbox->low[field] + 1;
}

double subbox_volume(const struct subbox *subbox);

/* The key with every field at its highest. */
uint64_t subbox_corner(const struct subbox *subbox);

/* Grows the subbox until it holds the key. */
void subbox_widen(struct subbox *subbox, uint64_t key);

/* The part that lies from `start` steps along the field, for `length` steps or to the end. */
struct subbox subbox_slice(const struct subbox *subbox, unsigned field, uint64_t start,
                           uint64_t length);

/* How many steps along the field the key lies, in the subbox's order. */
uint64_t subbox_steps(const struct subbox *subbox, uint64_t key, unsigned field);

/* What one such step adds to a key. */
uint64_t subbox_unit(const struct subbox *subbox, unsigned field);

/* Steps along a field, from `start` to just before `end`. */
struct stretch {
  uint64_t start, end;
};

/* Where the line through the key, along the field, is in the subbox's wedge. It may be nowhere. */
struct stretch subbox_stretch(const struct subbox *subbox, uint64_t key, unsigned field);

uint64_t subbox_first(const struct subbox *subbox);

/* Moves to the next key. False after the last. */
bool subbox_advance(const struct subbox *subbox, uint64_t *key);

#endif
