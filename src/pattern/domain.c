#include "pattern/domain.h"

#include "base/map.h"
#include "base/order.h"

enum { TEST_VALUES = 3 * 61, PROBE_COUNT = 6 * TEST_VALUES };

struct facts domain_of(const struct sample *sample) {
  struct facts domain = {0};
  for (size_t i = 0; i < sample->variable_count; i++)
    domain.variables[i] = sample->tags[i] ? (struct range){sample->least[i], sample->most[i]}
                                          : contest_range(sample->least[i], sample->most[i]);
  return domain;
}

static bool divides_by(const struct formula *formula, size_t index) {
  return index == 1 && (formula->operation == OP_DIVIDE || formula->operation == OP_REMAINDER);
}

static bool admits(const struct formula *formula, size_t index, struct range operand) {
  return range_within(operand, operand_domain(formula, index)) &&
         !(divides_by(formula, index) && operand.least <= 0 && operand.most >= 0);
}

static bool is_surely_total(const struct facts *facts, const struct formula *formula) {
  for (size_t i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++) {
    struct facts inner = *facts;
    if (facts_enter(&inner, formula, i) &&
        !(is_surely_total(&inner, formula->operands[i]) &&
          admits(formula, i, range_of(&inner, formula->operands[i]))))
      return false;
  }
  return true;
}

/* A term that is only too large to evaluate is not undefined. */
static bool is_undefined_at(const struct factor_table *primes, const struct formula *formula,
                            const int64_t *point) {
  enum operation operation = formula->operation;
  int64_t value = 0;
  for (size_t i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++) {
    if (!formula_evaluate(primes, formula->operands[i], point, &value))
      return is_undefined_at(primes, formula->operands[i], point);
    if (!admits(formula, i, (struct range){value, value})) return true;
    if (operation == OP_IF) return is_undefined_at(primes, formula->operands[value ? 1 : 2], point);
    if (operation == (value ? OP_OR : OP_AND)) break;
  }
  return false;
}

/* One of 27 numbers, for how each two of the variables compare. */
static unsigned order_of(const int64_t *point, size_t count) {
  int order = 0;
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < i; j++) order = 3 * order + 1 + THREE_WAY(point[i], point[j]);
  return (unsigned)order;
}

/* Counts of bits and of factors go to their extremes at the powers of two and beside them. */
static int64_t near_power_of_two(struct range range, uint64_t index) {
  range_end number = ((range_end)1 << index / 3) + (range_end)(index % 3) - 1;
  if (number < range.least) number += range.least;
  return (int64_t)(number < range.least || number > range.most ? range.most : number);
}

struct walk {
  struct facts domain;
  size_t variable_count;
  uint32_t orders; /* a bit for each that some row has */
  uint64_t step;
  int64_t point[VARIABLE_LIMIT];
};

static struct walk start_walk(const struct sample *sample) {
  struct walk walk = {domain_of(sample), .variable_count = sample->variable_count};
  for (size_t i = 0; i < sample->count; i++)
    walk.orders |= UINT32_C(1) << order_of(sample->items[i].variables, walk.variable_count);
  return walk;
}

static bool next_point(struct walk *walk) {
  while (walk->step < (walk->variable_count == 1 ? TEST_VALUES : PROBE_COUNT)) {
    uint64_t step = walk->step++;
    for (size_t i = 0; i < walk->variable_count; i++) {
      uint64_t index = i ? hash_word(hash_word(step * VARIABLE_LIMIT + i) >> 7) >> 32 : step;
      walk->point[i] = near_power_of_two(walk->domain.variables[i], index % TEST_VALUES);
    }
    if (walk->orders >> order_of(walk->point, walk->variable_count) & 1) return true;
  }
  return false;
}

bool domain_has_undefined_point(const struct factor_table *primes, const struct sample *sample,
                                const struct formula *formula) {
  struct facts domain = domain_of(sample);
  if (is_surely_total(&domain, formula)) return false;
  for (struct walk walk = start_walk(sample); next_point(&walk);)
    if (is_undefined_at(primes, formula, walk.point)) return true;
  return false;
}

bool domain_tells_apart(const struct factor_table *primes, const struct sample *sample,
                        const struct formula *left, const struct formula *right) {
  int64_t first = 0, second = 0;
  for (struct walk walk = start_walk(sample); next_point(&walk);)
    if (formula_evaluate(primes, left, walk.point, &first) &&
        formula_evaluate(primes, right, walk.point, &second) && first != second)
      return true;
  return false;
}
