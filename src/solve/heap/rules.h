/* A heap game's rules in canonical form: sorted, merged, and divided by how they are computed. */
#ifndef GAMEC_SOLVE_HEAP_RULES_H
#define GAMEC_SOLVE_HEAP_RULES_H

#include "base/memory.h"
#include "base/order.h"
#include "solve/heap/heap.h"

/* No table is longer, so a tabulated heap and any take from it fit 32 bits. */
#define HEAP_TABLE_LIMIT UINT64_C(4000000000)

static inline uint64_t round_up(uint64_t a, uint64_t unit) { return (a + unit - 1) / unit * unit; }

struct single_take {
  uint32_t amount, least_rest;
};

struct canonical_rules {
  struct heap_rules given; /* only its scalars and callbacks */
  VECTOR(struct heap_take) takes;
  VECTOR(struct heap_split) splits;
  VECTOR(uint64_t) nimbers; /* ascending */

  /* For tables, the takes are divided into wide intervals and single amounts. */
  VECTOR(struct heap_take) intervals;
  VECTOR(struct single_take) singles; /* ascending; with the growing takes up to `grown` */
  uint64_t grown;

  uint64_t least_take;    /* splits included; 0 if the takes grow */
  uint64_t largest_take;  /* of the bounds that are not endless, splits included */
  uint64_t largest_floor; /* of every `least_rest` and `least_part` */
  unsigned most_parts;    /* 1 if nothing splits */
  bool endless_take, endless_split, unequal;
};

/* `rules` starts zeroed, and must be freed even if this fails. */
void canonical_rules_init(struct context *context, struct canonical_rules *rules,
                          const struct heap_rules *given);
void canonical_rules_free(struct context *context, struct canonical_rules *rules);

/* Makes `singles` complete for heaps up to `last`. */
void canonical_rules_grow(struct context *context, struct canonical_rules *rules, uint64_t last);

/* How many of `singles` take less than `amount`. */
size_t singles_below(const struct canonical_rules *rules, uint64_t amount);

bool moves_to_nimber(const struct canonical_rules *rules, uint64_t nimber);

#endif
