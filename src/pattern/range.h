/* Interval arithmetic on formulas, over the integers and not just those of 64 bits. A range holds
   every value that the formula has; it says nothing of where the formula has none. */
#ifndef GAMEC_PATTERN_RANGE_H
#define GAMEC_PATTERN_RANGE_H

#include "pattern/formula.h"

__extension__ typedef __int128 range_end;

/* As `most`, or negated as `least`, this stands for no bound at all. */
#define UNBOUNDED ((range_end)1 << 125)

/* Both ends are included. It is empty if they cross. */
struct range {
  range_end least, most;
};

#define ANY_INTEGER ((struct range){-UNBOUNDED, UNBOUNDED})
#define ANY_WORD ((struct range){INT64_MIN, INT64_MAX})

static inline bool range_is_empty(struct range range) { return range.least > range.most; }

static inline bool range_within(struct range inner, struct range outer) {
  return inner.least >= outer.least && inner.most <= outer.most;
}

struct range range_meet(struct range left, struct range right);
struct range range_add(struct range left, struct range right);
struct range range_negate(struct range range);

/* Rounds down. A divisor of zero is left out. */
struct range range_divide(struct range left, struct range right);

enum { FACT_LIMIT = 8 };

/* What is known at a place in a formula: a box of the variables, and what the conditions round
   that place say of other terms. */
struct facts {
  struct range variables[VARIABLE_LIMIT];
  size_t count;
  struct fact {
    const struct formula *term;
    struct range range;
  } items[FACT_LIMIT];
};

struct range range_of(const struct facts *facts, const struct formula *formula);

/* Makes the facts at a formula those at one of its operands. False if that is never evaluated. */
bool facts_enter(struct facts *facts, const struct formula *formula, size_t index);

/* Outside this range of an operand, the operation has no value. Nor has it with a divisor of 0. */
struct range operand_domain(const struct formula *formula, size_t index);

#endif
