/* Where a formula must hold: each variable from its least in the table up to the size of a contest
   problem, and a tag on the table's own values. */
#ifndef GAMEC_PATTERN_DOMAIN_H
#define GAMEC_PATTERN_DOMAIN_H

#include "pattern/range.h"
#include "pattern/sample.h"

#define CONTEST_SIZE INT64_C(1000000000000000000)

static inline struct range contest_range(int64_t least, int64_t most) {
  return (struct range){least, most > CONTEST_SIZE ? most : CONTEST_SIZE};
}

struct facts domain_of(const struct sample *sample);

/* These two try points throughout the domain, whose variables stand in an order that they also have
   in some row. A formula is undefined where it divides by zero, runs off a list or the like. */
bool domain_has_undefined_point(const struct factor_table *primes, const struct sample *sample,
                                const struct formula *formula);
bool domain_tells_apart(const struct factor_table *primes, const struct sample *sample,
                        const struct formula *left, const struct formula *right);

#endif
