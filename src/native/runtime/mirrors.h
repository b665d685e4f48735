/* Transposed copies of a table's box, in which a run along a slow field is contiguous. The table
   keeps them up as their observer, and drops them when its box changes. */
#ifndef GAMEC_NATIVE_RUNTIME_MIRRORS_H
#define GAMEC_NATIVE_RUNTIME_MIRRORS_H

#include "solve/store/table.h"

enum { MOST_MIRRORED_FIELDS = 3 }; /* with more, the sides are short and the mirrors many */

struct mirrors {
  struct table_observer observer;
  uint16_t *arrays[MOST_MIRRORED_FIELDS - 1]; /* or NULL: the box with that field moved last */
  uint16_t cells[];
};

/* NULL if the table has none. */
static inline const struct mirrors *mirrors_of(const struct table *table) {
  return (const struct mirrors *)table->observer;
}

/* Bit i of `fields` asks for a mirror along field i, which is not the last. False if the table has
   no box, or memory is short. */
bool mirrors_make(struct context *context, struct table *table, unsigned fields);

#endif
