/* Proves that a formula, as spelt in either language, stays within 64 bits wherever its value does.

   Ranges go up the formula, and then down it: given that the whole fits, so do the terms of a sum
   of positives. Where that is not enough the box of the variables is halved, by orders of
   magnitude, which shows such things as that (a + b) / max(a, b) is small. */
#ifndef GAMEC_PATTERN_OVERFLOW_H
#define GAMEC_PATTERN_OVERFLOW_H

#include "pattern/range.h"

enum { PATH_DEPTH = 6 };

/* A term that may overflow, and then the terms that it stands in, from the inside out. */
struct path {
  size_t count; /* 0 if there is none */
  const struct formula *terms[PATH_DEPTH];
};

struct path overflow_find(struct context *context, const struct facts *domain,
                          const struct formula *formula);

#endif
