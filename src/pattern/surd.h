/* x times a quadratic irrational, rounded down, by 64-bit modular products alone.

   Let p/q be a fraction on the path of the Stern-Brocot tree to an irrational f in (0, 1). No
   fraction between them has a smaller denominator, so for 0 <= x < q the whole parts of x f and
   x p / q agree. That is (x p - r) / q with r = x p % q, and being below p it is r i % p, where
   i q = -1 modulo p. */
#ifndef GAMEC_PATTERN_SURD_H
#define GAMEC_PATTERN_SURD_H

#include "pattern/formula.h"

/* The product is whole * x + x * numerator % denominator * inverse % numerator, for x < 2^62. */
struct surd {
  int64_t whole, numerator, denominator, inverse;
};

/* Of a formula whose operation is OP_GOLDEN, or OP_SURD or OP_HALF_SURD of a constant that is no
   square. */
struct surd surd_of(const struct formula *formula);

#endif
