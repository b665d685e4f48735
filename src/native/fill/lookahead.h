/* Where states are asked for in order, as by a table or a loop, solves the next few planes of them
   before they are. That saves a call for each, and lets threads share the work. */
#ifndef GAMEC_NATIVE_FILL_LOOKAHEAD_H
#define GAMEC_NATIVE_FILL_LOOKAHEAD_H

#include "native/fill/fill.h"

/* One for an instance. Ready when zeroed. */
struct lookahead {
  uint64_t last_key;
  unsigned steady[TABLE_MOST_FIELDS]; /* for how many notices each field has not fallen */
  unsigned risen;                     /* bit i: field i has risen in that time */
  unsigned field;
  uint64_t frontier; /* along that field, the first plane that has not been filled */
  double start;
  unsigned failures;
};

/* Notes a key that was asked for, and perhaps runs ahead of it. Gives how many more states may be
   solved before the next notice. */
size_t lookahead_notice(struct lookahead *lookahead, struct filler *filler, uint64_t key);

#endif
