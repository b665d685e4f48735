#include "pattern/definitions.h"

#include "value/builtins/numbers.h"

__extension__ typedef __int128 wide;

#define LARGE ((wide)1 << 126)
#define NONE (-LARGE - 1)

enum { COUNTED_PRIMES = 3000 };

static wide size(wide x) { return x < 0 ? -x : x; }
static wide times(wide x, wide y) {
  return x == NONE || y == NONE || (y && size(x) >= LARGE / size(y)) ? NONE : x * y;
}
static wide over(wide x, wide y) { return y ? x / y - (x % y && (x < 0) != (y < 0)) : NONE; }
static wide gcd(wide x, wide y) { return y ? gcd(y, x % y) : size(x); }
static wide two_to(wide x) { return x < 0 || x > 125 ? NONE : (wide)1 << x; }
static wide digit_count(wide x, wide base) { return x ? 1 + digit_count(x / base, base) : 0; }
static wide digit_sum(wide x, wide base) { return x ? x % base + digit_sum(x / base, base) : 0; }
static wide exponent(wide x, wide prime) { return x % prime ? 0 : 1 + exponent(x / prime, prime); }

static wide rebase(wide x, wide base) {
  wide rest = x ? times(rebase(x / 2, base), base) : 0;
  return rest == NONE ? NONE : rest + x % 2;
}

/* The greatest r with r * (r + step) <= x. */
static wide root(wide x, wide step) {
  wide low = 0, high = (wide)1 << 63;
  while (x >= 0 && high - low > 1) {
    wide middle = (low + high) / 2;
    *(middle * (middle + step) <= x ? &low : &high) = middle;
  }
  return x < 0 ? NONE : low;
}

static wide half_surd(wide x, wide radicand) {
  wide surd = root(times(times(x, x), radicand), 0);
  return surd == NONE ? NONE : (x + surd) / 2;
}

static wide fibonacci(enum operation operation, wide x) {
  wide term = 0, next = 1, count = -1;
  for (; next <= x; count++) next += term, term = next - term;
  if (operation == OP_IS_FIBONACCI) return term == x;
  if (operation == OP_FIBONACCI_COUNT) return x ? count : 0;
  return !x ? NONE : term == x ? x : fibonacci(operation, x - term);
}

static wide of_factors(enum operation operation, wide x) {
  int64_t factors[MOST_FACTORS];
  if (x < 1 || x > INT64_MAX) return NONE;
  size_t count = prime_factors((int64_t)x, factors);
  wide distinct = 0, divisors = 1, exponents = 0;
  for (size_t i = 0; i < count; i += (size_t)exponent(x, factors[i]))
    distinct++, divisors *= exponent(x, factors[i]) + 1, exponents ^= exponent(x, factors[i]);
  switch (operation) {
  case OP_IS_PRIME: return count == 1;
  case OP_FACTOR_COUNT: return count;
  case OP_DISTINCT_FACTOR_COUNT: return distinct;
  case OP_LEAST_FACTOR: return count ? factors[0] : NONE;
  case OP_GREATEST_FACTOR: return count ? factors[count - 1] : NONE;
  case OP_DIVISOR_COUNT: return divisors;
  default: return exponents;
  }
}

static wide prime_count(wide x) {
  wide count = 0;
  for (int64_t n = 2; n <= x; n++) count += number_is_prime(n);
  return count;
}

static wide in_base(enum operation operation, wide x, wide base) {
  switch (operation) {
  case OP_REBASE: return rebase(x, base);
  case OP_DIGIT_SUM: return digit_sum(x, base);
  case OP_DIGIT_COUNT: return x ? digit_count(x, base) : 1;
  case OP_LEADING_DIGIT: return x < base ? x : in_base(operation, x / base, base);
  default: return x ? exponent(x, base) : NONE;
  }
}

static wide of_natural(enum operation operation, wide x, wide y) {
  if (operation == OP_MULTIPLICITY || (operation >= OP_REBASE && operation <= OP_LEADING_DIGIT))
    return y < 2 ? NONE : in_base(operation, x, y);
  switch (operation) {
  case OP_SHIFT_LEFT: return y < 0 ? NONE : x ? times(x, two_to(y)) : 0;
  case OP_SHIFT_RIGHT: return y < 0 ? NONE : y > 125 ? 0 : x >> y;
  case OP_NIM_PRODUCT:
    return y < 0 || (x | y) >> 64 ? NONE : (wide)nim_product((uint64_t)x, (uint64_t)y);
  case OP_LOWEST_BIT: return x ? two_to(exponent(x, 2)) : 0;
  case OP_RULER: return x ? exponent(x, 2) + 1 : 0;
  case OP_TWOS: return x ? exponent(x, 2) : -1;
  case OP_ODD_PART: return x ? x >> exponent(x, 2) : NONE;
  case OP_BIT_LENGTH: return digit_count(x, 2);
  case OP_HIGHEST_BIT: return x ? two_to(digit_count(x, 2) - 1) : 0;
  case OP_POPCOUNT: return digit_sum(x, 2);
  case OP_PARITY: return digit_sum(x, 2) % 2;
  case OP_POWER_OF_TWO: return two_to(x);
  case OP_IS_POWER_OF_TWO: return digit_sum(x, 2) == 1;
  case OP_ROOT: return root(x, 0);
  case OP_IS_SQUARE: return root(x, 0) * root(x, 0) == x;
  case OP_TRIANGLE_ROOT: return root(times(2, x), 1);
  case OP_IS_TRIANGLE: return x > LARGE / 4 ? NONE : root(2 * x, 1) != root(2 * x - 1, 1);
  case OP_GOLDEN: return half_surd(x, 5);
  case OP_SURD: return root(times(times(x, x), y), 0);
  case OP_HALF_SURD: return half_surd(x, y);
  case OP_IS_FIBONACCI:
  case OP_FIBONACCI_COUNT:
  case OP_ZECKENDORF: return fibonacci(operation, x);
  case OP_PRIME_COUNT: return x > COUNTED_PRIMES ? NONE : prime_count(x);
  default: return operation == OP_IS_PRIME && !x ? 0 : of_factors(operation, x);
  }
}

static wide apply(enum operation operation, wide x, wide y) {
  switch (operation) {
  case OP_NOT: return !x;
  case OP_EQUAL: return x == y;
  case OP_NOT_EQUAL: return x != y;
  case OP_LESS: return x < y;
  case OP_LESS_EQUAL: return x <= y;
  case OP_GREATER: return x > y;
  case OP_GREATER_EQUAL: return x >= y;
  case OP_ADD: return x + y;
  case OP_SUBTRACT: return x - y;
  case OP_MULTIPLY: return times(x, y);
  case OP_DIVIDE: return over(x, y);
  case OP_REMAINDER: return y ? x - over(x, y) * y : NONE;
  case OP_BIT_XOR: return x ^ y;
  case OP_BIT_AND: return x & y;
  case OP_BIT_OR: return x | y;
  case OP_MIN: return x < y ? x : y;
  case OP_MAX: return x > y ? x : y;
  case OP_DISTANCE: return size(x - y);
  case OP_GCD: return gcd(x, y);
  case OP_LCM: return x && y ? times(size(x) / gcd(x, y), size(y)) : 0;
  case OP_NEGATE: return -x;
  case OP_SQUARE: return times(x, x);
  case OP_TRIANGLE: return x % 2 ? times(x, (x + 1) / 2) : times(x / 2, x + 1);
  default: return x < 0 ? NONE : of_natural(operation, x, y);
  }
}

static wide evaluate(const struct formula *formula, const int64_t *point) {
  const struct formula *const *operands = formula->operands;
  enum operation operation = formula->operation;
  if (!operands[0]) return operation == OP_VARIABLE ? point[formula->number] : formula->number;
  wide x = evaluate(operands[0], point);
  if (x == NONE) return NONE;
  if (operation == OP_LOOKUP) return x < 0 || x >= formula->number ? NONE : formula->items[x];
  if (formula->items) {
    bool member = false;
    for (int64_t i = 0; i < formula->number; i++) member |= formula->items[i] == x;
    return member == (operation == OP_MEMBER);
  }
  if (operation == OP_IF) return evaluate(operands[x ? 1 : 2], point);
  if (operation == OP_AND || operation == OP_OR)
    return x == (operation == OP_OR) ? x : evaluate(operands[1], point);
  wide y = operands[1] ? evaluate(operands[1], point) : 0;
  wide result = y == NONE ? NONE : apply(operation, x, y);
  return size(result) < LARGE ? result : NONE;
}

bool value_by_definition(const struct formula *formula, const int64_t *point, int64_t *value) {
  wide result = evaluate(formula, point);
  *value = (int64_t)result;
  return result > INT64_MIN && result <= INT64_MAX;
}
