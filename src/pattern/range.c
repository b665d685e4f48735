#include "pattern/range.h"

#include "value/arithmetic.h"

#include <assert.h>

enum { MOST_DIVISORS = 161280 /* of a number of 63 bits */, WIDEST_POWER = 120 };

static range_end lower(range_end left, range_end right) { return left < right ? left : right; }
static range_end higher(range_end left, range_end right) { return left > right ? left : right; }

static struct range single(range_end number) { return (struct range){number, number}; }

/* An end that is out of reach moves outward, so that sums of ends always fit. */
static struct range between(range_end least, range_end most) {
  const range_end reach = UNBOUNDED / 4;
  return (struct range){least < -reach ? -UNBOUNDED : lower(least, reach),
                        most > reach ? UNBOUNDED : higher(most, -reach)};
}

struct range range_meet(struct range left, struct range right) {
  return (struct range){higher(left.least, right.least), lower(left.most, right.most)};
}

static struct range join(struct range left, struct range right) {
  if (range_is_empty(left)) return right;
  if (range_is_empty(right)) return left;
  return (struct range){lower(left.least, right.least), higher(left.most, right.most)};
}

static const struct range NOTHING = {1, 0}, TRUTHS = {0, 1};

struct range range_add(struct range left, struct range right) {
  return between(left.least + right.least, left.most + right.most);
}

struct range range_negate(struct range range) {
  return (struct range){-range.most, -range.least};
}

static struct range absolute(struct range range) {
  return (struct range){higher(0, higher(range.least, -range.most)),
                        higher(range.most, -range.least)};
}

static range_end times(range_end left, range_end right) {
  if (!left || !right) return 0;
  range_end size = higher(left, -left), other = higher(right, -right);
  if (size < UNBOUNDED / other) return left * right;
  return (left < 0) == (right < 0) ? UNBOUNDED : -UNBOUNDED;
}

static range_end over(range_end left, range_end right) {
  assert(right != 0);
  if (left == UNBOUNDED || left == -UNBOUNDED) return right < 0 ? -left : left;
  return left / right - (left % right != 0 && (left < 0) != (right < 0));
}

/* For an operation that is monotonic in each operand. */
static struct range at_corners(range_end (*operation)(range_end, range_end), struct range left,
                               struct range right) {
  if (range_is_empty(left) || range_is_empty(right)) return NOTHING;
  struct range hull = join(
      join(single(operation(left.least, right.least)), single(operation(left.least, right.most))),
      join(single(operation(left.most, right.least)), single(operation(left.most, right.most))));
  return between(hull.least, hull.most);
}

struct range range_divide(struct range left, struct range right) {
  return join(at_corners(over, left, (struct range){higher(right.least, 1), right.most}),
              at_corners(over, left, (struct range){right.least, lower(right.most, -1)}));
}

static struct range remainders(struct range left, struct range right) {
  if (left.least >= 0 && left.most < right.least) return left;
  range_end most = right.most == UNBOUNDED ? UNBOUNDED : higher(right.most - 1, 0);
  return between(lower(right.least + 1, 0), left.least >= 0 ? lower(left.most, most) : most);
}

/* Of a number that is not negative. */
static range_end bits_of(range_end number) {
  if (number == UNBOUNDED) return UNBOUNDED;
  return number >> 64 ? 64 + bit_length((uint64_t)(number >> 64)) : bit_length((uint64_t)number);
}

static range_end two_to(range_end exponent) {
  return exponent > WIDEST_POWER ? UNBOUNDED : (range_end)1 << exponent;
}

static struct range powers_of_two(struct range exponents) {
  return between(two_to(lower(exponents.least, WIDEST_POWER)), two_to(exponents.most));
}

static struct range bitwise(enum operation operation, struct range left, struct range right) {
  if (operation == OP_BIT_AND && (left.least >= 0 || right.least >= 0))
    return between(
        0, lower(left.least < 0 ? UNBOUNDED : left.most, right.least < 0 ? UNBOUNDED : right.most));
  struct range both = join(left, right);
  range_end power = two_to(bits_of(higher(0, higher(both.most, -1 - both.least))));
  if (both.least == -UNBOUNDED) return ANY_INTEGER;
  if (both.least < 0) return between(-power, power - 1);
  range_end most = lower(power - 1, left.most + right.most);
  if (operation == OP_BIT_OR) return between(higher(left.least, right.least), most);
  return between(higher(0, higher(left.least - right.most, right.least - left.most)), most);
}

/* The numbers below each Fermat power form a field, and one of them multiplies each of another
   number's digits in that base separately. */
static struct range nim_products(struct range left, struct range right) {
  range_end digit = 1, bits = bits_of(higher(left.most, right.most));
  while (digit <= WIDEST_POWER && two_to(digit) <= lower(left.most, right.most)) digit *= 2;
  return between(left.least > 0 && right.least > 0, two_to((bits + digit - 1) / digit * digit) - 1);
}

static struct range arithmetic(enum operation operation, struct range left, struct range right) {
  switch (operation) {
  case OP_ADD: return range_add(left, right);
  case OP_SUBTRACT: return range_add(left, range_negate(right));
  case OP_MULTIPLY: return at_corners(times, left, right);
  case OP_DIVIDE: return range_divide(left, right);
  case OP_REMAINDER: return remainders(left, right);
  case OP_MIN: return between(lower(left.least, right.least), lower(left.most, right.most));
  case OP_MAX: return between(higher(left.least, right.least), higher(left.most, right.most));
  case OP_DISTANCE: return absolute(range_add(left, range_negate(right)));
  case OP_GCD:
    left = absolute(left), right = absolute(right);
    return between(left.least > 0 || right.least > 0,
                   lower(left.least ? left.most : higher(left.most, right.most),
                         right.least ? right.most : higher(left.most, right.most)));
  case OP_LCM:
    left = absolute(left), right = absolute(right);
    return between(left.least && right.least ? higher(left.least, right.least) : 0,
                   times(left.most, right.most));
  case OP_SHIFT_LEFT: return at_corners(times, left, powers_of_two(right));
  case OP_SHIFT_RIGHT: return range_divide(left, powers_of_two(right));
  case OP_NIM_PRODUCT: return nim_products(left, right);
  case OP_NEGATE: return range_negate(left);
  default: return bitwise(operation, left, right);
  }
}

static struct range roots(struct range range) {
  int64_t least = 0, most = 0;
  checked_isqrt((int64_t)lower(range.least, INT64_MAX), &least);
  if (range.most > INT64_MAX) return between(least, range.most);
  checked_isqrt((int64_t)range.most, &most);
  return between(least, most);
}

static struct range rebased(struct range number, range_end base) {
  range_end most = 1;
  for (range_end i = 0; i < bits_of(number.most) && most < UNBOUNDED; i++) most = times(most, base);
  return between(number.least, most);
}

static struct range surds(enum operation operation, struct range x, struct range radicand) {
  struct range slope = range_add(roots(operation == OP_GOLDEN ? single(5) : radicand), TRUTHS);
  if (operation != OP_SURD) slope = between((slope.least + 1) / 2, (slope.most + 2) / 2);
  return at_corners(times, x, slope);
}

static struct range function_of(enum operation operation, struct range x, struct range right) {
  range_end positive = x.least > 0, bits = bits_of(higher(x.most, 0));
  switch (operation) {
  case OP_SQUARE: return at_corners(times, absolute(x), absolute(x));
  case OP_TRIANGLE:
    x = range_divide(at_corners(times, x, range_add(x, single(1))), single(2));
    return between(higher(x.least, 0), x.most);
  case OP_POWER_OF_TWO: return powers_of_two(x);
  case OP_ROOT: return roots(x);
  case OP_TRIANGLE_ROOT: return between(positive, roots(range_add(x, x)).most);
  case OP_GOLDEN:
  case OP_SURD:
  case OP_HALF_SURD: return surds(operation, x, right);
  case OP_REBASE: return rebased(x, right.most);
  case OP_PARITY: return TRUTHS;
  case OP_BIT_LENGTH: return between(bits_of(x.least), bits);
  case OP_TWOS: return between(positive - 1, bits - 1);
  case OP_RULER:
  case OP_POPCOUNT: return between(positive, bits);
  case OP_FIBONACCI_COUNT: return between(positive, 2 * bits);
  case OP_DIGIT_COUNT: return between(1, higher(bits, 1));
  case OP_DIGIT_SUM: return between(positive, times(bits, right.most));
  case OP_LEADING_DIGIT: return between(positive, right.most - 1);
  case OP_FACTOR_COUNT:
  case OP_DISTINCT_FACTOR_COUNT: return between(x.least > 1, bits);
  case OP_MULTIPLICITY:
  case OP_EXPONENT_XOR: return between(0, bits);
  case OP_DIVISOR_COUNT: return between(1, x.most > INT64_MAX ? x.most : MOST_DIVISORS);
  case OP_LEAST_FACTOR:
  case OP_GREATEST_FACTOR: return between(2, x.most);
  case OP_PRIME_COUNT: return between(x.least > 1, x.most);
  default: return between(positive, x.most); /* a part of x, such as one of its bits */
  }
}

static struct range truths(bool always, bool never) { return (struct range){always, !never}; }

static struct range comparison(enum operation operation, struct range left, struct range right) {
  bool apart = range_is_empty(range_meet(left, right));
  bool same = left.least == right.most && left.most == right.least;
  switch (operation) {
  case OP_NOT: return truths(left.most == 0, left.least == 1);
  case OP_EQUAL: return truths(same, apart);
  case OP_NOT_EQUAL: return truths(apart, same);
  case OP_LESS: return truths(left.most < right.least, left.least >= right.most);
  case OP_LESS_EQUAL: return truths(left.most <= right.least, left.least > right.most);
  case OP_GREATER: return comparison(OP_LESS, right, left);
  default: return comparison(OP_LESS_EQUAL, right, left);
  }
}

static struct range among_items(const struct formula *formula, struct range key) {
  struct range values = NOTHING;
  if (formula->operation == OP_LOOKUP) {
    for (range_end i = key.least; i <= key.most; i++)
      values = join(values, single(formula->items[i]));
    return values;
  }
  range_end inside = 0;
  for (int64_t i = 0; i < formula->number; i++)
    inside += range_within(single(formula->items[i]), key);
  bool all = inside > key.most - key.least;
  return formula->operation == OP_MEMBER ? truths(all, !inside) : truths(!inside, all);
}

struct range operand_domain(const struct formula *formula, size_t index) {
  enum operation operation = formula->operation;
  switch (operation) {
  case OP_LOOKUP: return between(0, formula->number - 1);
  case OP_SHIFT_LEFT:
  case OP_SHIFT_RIGHT:
  case OP_POWER_OF_TWO_MODULO:
  case OP_NIM_PRODUCT: return between(0, UNBOUNDED);
  case OP_SQUARE:
  case OP_TRIANGLE: return ANY_INTEGER;
  case OP_ODD_PART:
  case OP_ZECKENDORF: return between(1, UNBOUNDED);
  case OP_LEAST_FACTOR:
  case OP_GREATEST_FACTOR: return between(2, UNBOUNDED);
  default:
    if (operation < OP_LOWEST_BIT || index > 0) return ANY_INTEGER;
    return between(operation >= OP_FACTOR_COUNT, UNBOUNDED);
  }
}

static struct range of_operand(const struct facts *facts, const struct formula *formula,
                               size_t index) {
  if (!formula->operands[index]) return single(0);
  return range_meet(range_of(facts, formula->operands[index]), operand_domain(formula, index));
}

static struct range of_branch(const struct facts *facts, const struct formula *formula,
                              size_t index) {
  struct facts inner = *facts;
  return facts_enter(&inner, formula, index) ? range_of(&inner, formula->operands[index]) : NOTHING;
}

static struct range of_operation(const struct facts *facts, const struct formula *formula) {
  enum operation operation = formula->operation;
  if (operation == OP_IF) return join(of_branch(facts, formula, 1), of_branch(facts, formula, 2));
  struct range left = of_operand(facts, formula, 0);
  if (operation == OP_AND || operation == OP_OR)
    return join(range_meet(left, single(operation == OP_OR)), of_branch(facts, formula, 1));
  struct range right = of_operand(facts, formula, 1), third = of_operand(facts, formula, 2);
  if (range_is_empty(left) || range_is_empty(right) || range_is_empty(third)) return NOTHING;
  if (formula->items) return among_items(formula, left);
  if (operation == OP_PRODUCT_MODULO) return remainders(at_corners(times, left, right), third);
  if (operation == OP_PRODUCT_OVER) return range_divide(at_corners(times, left, right), third);
  if (operation == OP_POWER_OF_TWO_MODULO) return remainders(powers_of_two(left), right);
  if (operation < OP_ADD) return comparison(operation, left, right);
  if (operation < OP_LOWEST_BIT) return arithmetic(operation, left, right);
  return formula->boolean ? TRUTHS : function_of(operation, left, right);
}

struct range range_of(const struct facts *facts, const struct formula *formula) {
  if (formula->operation == OP_CONSTANT) return single(formula->number);
  if (formula->operation == OP_VARIABLE) return facts->variables[formula->number];
  struct range range = of_operation(facts, formula);
  for (size_t i = 0; i < facts->count; i++)
    if (formula_equal(facts->items[i].term, formula))
      range = range_meet(range, facts->items[i].range);
  return range;
}

/* With no room left a fact is forgotten, which only makes ranges wider. */
static void learn(struct facts *facts, const struct formula *term, struct range range) {
  if (term->operation == OP_VARIABLE)
    facts->variables[term->number] = range_meet(facts->variables[term->number], range);
  else if (term->operation != OP_CONSTANT && facts->count < FACT_LIMIT)
    facts->items[facts->count++] = (struct fact){term, range};
}

static struct range without(struct range range, struct range point) {
  if (point.least != point.most) return range;
  return (struct range){range.least + (range.least == point.least),
                        range.most - (range.most == point.least)};
}

static void assume_order(struct facts *facts, const struct formula *small,
                         const struct formula *large, bool strict) {
  learn(facts, small, between(-UNBOUNDED, range_of(facts, large).most - strict));
  learn(facts, large, between(range_of(facts, small).least + strict, UNBOUNDED));
}

static void assume_membership(struct facts *facts, const struct formula *set, bool member) {
  struct range key = range_of(facts, set->operands[0]);
  if (member) key = between(set->items[0], set->items[set->number - 1]);
  for (int64_t i = 0; i < set->number && !member; i++) key = without(key, single(set->items[i]));
  learn(facts, set->operands[0], key);
}

static void assume(struct facts *facts, const struct formula *condition, bool truth) {
  enum operation operation = condition->operation;
  const struct formula *left = condition->operands[0], *right = condition->operands[1];
  switch (operation) {
  case OP_NOT: assume(facts, left, !truth); break;
  case OP_AND:
  case OP_OR:
    if (truth == (operation == OP_AND)) assume(facts, left, truth), assume(facts, right, truth);
    break;
  case OP_MEMBER:
  case OP_NOT_MEMBER: assume_membership(facts, condition, truth == (operation == OP_MEMBER)); break;
  case OP_EQUAL:
  case OP_NOT_EQUAL: {
    struct range other = range_of(facts, right);
    bool equal = truth == (operation == OP_EQUAL);
    learn(facts, left, equal ? other : without(range_of(facts, left), other));
    break;
  }
  case OP_LESS:
  case OP_LESS_EQUAL:
  case OP_GREATER:
  case OP_GREATER_EQUAL: {
    bool ascending = truth == (operation <= OP_LESS_EQUAL);
    assume_order(facts, ascending ? left : right, ascending ? right : left,
                 truth == (operation == OP_LESS || operation == OP_GREATER));
    break;
  }
  default: break;
  }
}

bool facts_enter(struct facts *facts, const struct formula *formula, size_t index) {
  enum operation operation = formula->operation;
  if (index == 0 || (operation != OP_IF && operation != OP_AND && operation != OP_OR)) return true;
  bool truth = index == 1 && operation != OP_OR;
  if (!range_within(single(truth), range_of(facts, formula->operands[0]))) return false;
  assume(facts, formula->operands[0], truth);
  return true;
}
