/* Other ways to write a term, that keep clear of a large intermediate value.

   Each is equal to the term, over the integers, wherever that has a value in the domain. None is
   sure to help: overflow.h decides that. */
#ifndef GAMEC_PATTERN_IDENTITIES_H
#define GAMEC_PATTERN_IDENTITIES_H

#include "pattern/range.h"

enum { IDENTITY_LIMIT = 16 };

struct identities {
  size_t count;
  const struct formula *items[IDENTITY_LIMIT];
};

struct identities identities_of(struct arena *arena, const struct facts *domain,
                                const struct formula *whole);

#endif
