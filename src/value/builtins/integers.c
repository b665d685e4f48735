/* The primitives on integers and ranges. */
#include "value/arithmetic.h"
#include "value/builtins/builtin.h"
#include "value/builtins/numbers.h"
#include "value/sets/set.h"

static _Noreturn void fail_overflow(struct runtime *runtime, const char *function,
                                    const value *arguments) {
  FAIL(runtime, "integer overflow: %s(%" PRId64 ", %" PRId64 ") does not fit " INTEGER, function,
       arguments[0], arguments[1]);
}

BUILTIN(primitive_power) {
  require_natural(runtime, "an exponent", arguments[1]);
  value power;
  if (checked_power(arguments[0], arguments[1], &power))
    FAIL(runtime, "integer overflow: %" PRId64 " ** %" PRId64 " does not fit " INTEGER,
         arguments[0], arguments[1]);
  return power;
}

BUILTIN(primitive_abs) {
  value result;
  if (checked_abs(arguments[0], &result))
    FAIL(runtime, "integer overflow: abs(%" PRId64 ") does not fit " INTEGER, arguments[0]);
  return result;
}

BUILTIN(primitive_gcd) {
  value result;
  if (checked_gcd(arguments[0], arguments[1], &result)) fail_overflow(runtime, "gcd", arguments);
  return result;
}

BUILTIN(primitive_lcm) {
  value result;
  if (checked_lcm(arguments[0], arguments[1], &result)) fail_overflow(runtime, "lcm", arguments);
  return result;
}

BUILTIN(primitive_isqrt) {
  require_natural(runtime, "the argument of isqrt", arguments[0]);
  value root = 0;
  checked_isqrt(arguments[0], &root);
  return root;
}

BUILTIN(primitive_popcount) {
  require_natural(runtime, "the argument of popcount", arguments[0]);
  return __builtin_popcountll((uint64_t)arguments[0]);
}

BUILTIN(primitive_bit_length) {
  require_natural(runtime, "the argument of bit_length", arguments[0]);
  return bit_length((uint64_t)arguments[0]);
}

BUILTIN(primitive_digits) {
  int64_t number = arguments[0];
  int64_t base = arguments[1];
  require_natural(runtime, "the argument of digits", number);
  if (base < 2) FAIL(runtime, "digits needs a base from 2 up, not %" PRId64, base);
  value digits[64];
  size_t first = COUNT_OF(digits);
  do {
    digits[--first] = number % base;
    number /= base;
  } while (number);
  return list_of(runtime, digits + first, (int64_t)(COUNT_OF(digits) - first));
}

static uint64_t residue(struct runtime *runtime, int64_t number, int64_t modulus) {
  if (modulus < 1) FAIL(runtime, "a modulus must be 1 or more, but it is %" PRId64, modulus);
  int64_t rest = 0;
  checked_remainder(number, modulus, &rest);
  return (uint64_t)rest;
}

BUILTIN(primitive_mul_mod) {
  return (value)multiply_modulo(residue(runtime, arguments[0], arguments[2]),
                                residue(runtime, arguments[1], arguments[2]),
                                (uint64_t)arguments[2]);
}

BUILTIN(primitive_pow_mod) {
  require_natural(runtime, "an exponent", arguments[1]);
  return (value)power_modulo(residue(runtime, arguments[0], arguments[2]), (uint64_t)arguments[1],
                             (uint64_t)arguments[2]);
}

BUILTIN(primitive_mul_div) {
  if (arguments[2] == 0) FAIL(runtime, "division by zero in mul_div");
  value result;
  if (checked_multiply_divide(arguments[0], arguments[1], arguments[2], &result))
    FAIL(runtime,
         "integer overflow: mul_div(%" PRId64 ", %" PRId64 ", %" PRId64 ") does not fit " INTEGER,
         arguments[0], arguments[1], arguments[2]);
  return result;
}

BUILTIN(primitive_mul_sqrt) {
  require_natural(runtime, "the second argument of mul_sqrt", arguments[1]);
  value result;
  if (checked_multiply_root(arguments[0], arguments[1], &result))
    fail_overflow(runtime, "mul_sqrt", arguments);
  return result;
}

BUILTIN(primitive_fibonacci) {
  require_natural(runtime, "the argument of fibonacci", arguments[0]);
  if (arguments[0] > LAST_FIBONACCI)
    FAIL(runtime, "integer overflow: fibonacci(%" PRId64 ") does not fit " INTEGER, arguments[0]);
  return fibonacci_number(arguments[0]);
}

BUILTIN(primitive_zeckendorf) {
  require_natural(runtime, "the argument of zeckendorf", arguments[0]);
  value terms[MOST_ZECKENDORF_TERMS];
  return list_of(runtime, terms, (int64_t)zeckendorf_terms(arguments[0], terms));
}

BUILTIN(primitive_nim_mul) {
  require_natural(runtime, "an argument of nim_mul", arguments[0]);
  require_natural(runtime, "an argument of nim_mul", arguments[1]);
  uint64_t product = nim_product((uint64_t)arguments[0], (uint64_t)arguments[1]);
  if (product > INT64_MAX)
    FAIL(runtime,
         "integer overflow: nim_mul(%" PRId64 ", %" PRId64 ") is %" PRIu64
         ", which needs the sign bit: " INTEGER " is at most 2 ** 63 - 1",
         arguments[0], arguments[1], product);
  return (value)product;
}

enum { FIRST, BOUND, STEP, INCLUSIVE };

static bool count_steps(struct runtime *runtime, const value *range, uint64_t *steps) {
  if (range[STEP] == 0) FAIL(runtime, "a range cannot step by 0");
  return range_steps(range[FIRST], range[BOUND], range[STEP], range[INCLUSIVE], steps);
}

static const struct list *range_members(struct runtime *runtime, const value *range,
                                        bool backwards) {
  uint64_t steps;
  if (!count_steps(runtime, range, &steps)) return list_new(runtime, 0);
  if (steps >= COLLECTION_LIMIT) fail_collection_size(runtime);
  struct list *members = list_new(runtime, (int64_t)steps + 1);
  for (uint64_t i = 0; i <= steps; i++) {
    context_poll(runtime->context);
    members->items[i] = range_member(range[FIRST], range[STEP], backwards ? steps - i : i);
  }
  return members;
}

BUILTIN(primitive_range) { return from_pointer(range_members(runtime, arguments, false)); }

BUILTIN(primitive_range_set) {
  return set_of_ascending(runtime, &type_int,
                          range_members(runtime, arguments, arguments[STEP] < 0));
}

BUILTIN(primitive_range_length) {
  uint64_t steps;
  if (!count_steps(runtime, arguments, &steps)) return 0;
  if (steps >= INT64_MAX)
    FAIL(runtime, "integer overflow: the length of this range does not fit " INTEGER);
  return (value)steps + 1;
}

BUILTIN(primitive_range_contains) {
  const value *range = arguments + 1;
  uint64_t steps;
  uint64_t steps_to_it;
  return count_steps(runtime, range, &steps) &&
         range_steps(range[FIRST], arguments[0], range[STEP], true, &steps_to_it) &&
         steps_to_it <= steps &&
         range_member(range[FIRST], range[STEP], steps_to_it) == arguments[0];
}
