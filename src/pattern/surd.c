#include "pattern/surd.h"

#include "base/order.h"
#include "value/arithmetic.h"

#include <assert.h>

/* (offset + sqrt(radicand)) / divisor, where the divisor divides radicand - offset^2. */
struct quadratic {
  int64_t offset, radicand, divisor;
};

/* One step of the continued fraction: gives the whole part, and leaves 1 over the rest. */
static int64_t take_whole(struct quadratic *number) {
  int64_t root = 0;
  checked_isqrt(number->radicand, &root);
  int64_t whole = (number->offset + root) / number->divisor;
  number->offset = whole * number->divisor - number->offset;
  number->divisor = (number->radicand - number->offset * number->offset) / number->divisor;
  return whole;
}

struct surd surd_of(const struct formula *formula) {
  int64_t radicand = formula->operation == OP_GOLDEN ? 5 : formula->operands[1]->number;
  struct quadratic number = {0, radicand, 1};
  if (formula->operation != OP_SURD) number = (struct quadratic){2, 4 * radicand, 4};
  int64_t whole = take_whole(&number), p = 0, q = 1, earlier_p = 1, earlier_q = 0;
  for (bool above = true;; above = !above) {
    assert(q > 0);
    int64_t wanted = take_whole(&number);
    int64_t steps = (int64_t)lesser((uint64_t)wanted, (uint64_t)((INT64_MAX - earlier_q) / q));
    int64_t next_p = earlier_p + steps * p, next_q = earlier_q + steps * q;
    /* Of neighbours in the tree, p' q - p q' is 1 if p'/q' is the greater, and else -1. */
    if (next_q > INT64_MAX / 2) return (struct surd){whole, next_p, next_q, above ? p : next_p - p};
    earlier_p = p, earlier_q = q, p = next_p, q = next_q;
  }
}
