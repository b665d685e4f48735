#include "pattern/spelling.h"

#include "value/arithmetic.h"

#include <ctype.h>
#include <string.h>

// clang-format off
#define CHOICE(template) {BINDING_CHOICE, template}
#define TEST(template) {BINDING_COMPARISON, template}
#define BITS(template) {BINDING_BITS, template}
#define SUM(template) {BINDING_SUM, template}
#define PRODUCT(template) {BINDING_PRODUCT, template}
#define ATOM(template) {BINDING_ATOM, template}
#define BOTH(spelling) {spelling, spelling}
// clang-format on

const struct spellings spellings[OPERATION_COUNT] = {
    [OP_LOOKUP] = {ATOM("[$L][$0e]"), ATOM("(const long long[]){$L}[$0e]")},
    [OP_MEMBER] = {TEST("$0s in {$L}"), {BINDING_OR, "$L"}},
    [OP_NOT_MEMBER] = {TEST("$0s not in {$L}"), {BINDING_AND, "$L"}},
    [OP_PRODUCT_MODULO] = BOTH(ATOM("mul_mod($0e, $1e, $2e)")),
    [OP_PRODUCT_OVER] = BOTH(ATOM("mul_div($0e, $1e, $2e)")),
    [OP_POWER_OF_TWO_MODULO] = BOTH(ATOM("pow_mod(2, $0e, $1e)")),
    [OP_IF] = {CHOICE("if $0o then $1o else $2e"), CHOICE("$0o ? $1o : $2e")},
    [OP_AND] = {{BINDING_AND, "$0n and $1n"}, {BINDING_AND, "$0n && $1n"}},
    [OP_OR] = {{BINDING_OR, "$0B or $1B"}, {BINDING_OR, "$0B || $1B"}},
    [OP_NOT] = {TEST("not $0a"), TEST("!$0a")},

    [OP_EQUAL] = BOTH(TEST("$0s == $1s")),
    [OP_NOT_EQUAL] = BOTH(TEST("$0s != $1s")),
    [OP_LESS] = BOTH(TEST("$0s < $1s")),
    [OP_LESS_EQUAL] = BOTH(TEST("$0s <= $1s")),
    [OP_GREATER] = BOTH(TEST("$0s > $1s")),
    [OP_GREATER_EQUAL] = BOTH(TEST("$0s >= $1s")),

    [OP_ADD] = BOTH(SUM("$0s + $1p")),
    [OP_SUBTRACT] = BOTH(SUM("$0s - $1p")),
    [OP_MULTIPLY] = BOTH(PRODUCT("$0p * $1a")),
    [OP_DIVIDE] = BOTH(PRODUCT("$0p / $1a")),
    [OP_REMAINDER] = BOTH(PRODUCT("$0p % $1a")),
    [OP_BIT_XOR] = BOTH(BITS("$0b ^ $1b")),
    [OP_BIT_AND] = BOTH(BITS("$0b & $1b")),
    [OP_BIT_OR] = BOTH(BITS("$0b | $1b")),
    [OP_MIN] = {ATOM("min($0e, $1e)"), CHOICE("$0s < $1s ? $0s : $1s")},
    [OP_MAX] = {ATOM("max($0e, $1e)"), CHOICE("$0s > $1s ? $0s : $1s")},
    [OP_DISTANCE] = {ATOM("abs($0s - $1p)"), ATOM("llabs($0s - $1p)")},
    [OP_GCD] = BOTH(ATOM("gcd($0e, $1e)")),
    [OP_LCM] = BOTH(ATOM("lcm($0e, $1e)")),
    [OP_SHIFT_LEFT] = {BITS("$0a << $1a"), BITS("(long long)$0a << $1a")},
    [OP_SHIFT_RIGHT] = {BITS("$0a >> $1a"), BITS("(long long)$0a >> $1a")},
    [OP_NIM_PRODUCT] = BOTH(ATOM("nim_mul($0e, $1e)")),

    [OP_NEGATE] = BOTH(SUM("-$0a")),
    [OP_LOWEST_BIT] = BOTH(BITS("$0a & -$0a")),
    [OP_RULER] = {ATOM("bit_length($0a & -$0a)"), ATOM("__builtin_ffsll($0e)")},
    [OP_TWOS] = {SUM("bit_length($0a & -$0a) - 1"), SUM("__builtin_ffsll($0e) - 1")},
    [OP_ODD_PART] = BOTH(PRODUCT("$0a / ($0a & -$0a)")),
    [OP_BIT_LENGTH] = {ATOM("bit_length($0e)"), CHOICE("$0s > 0 ? 64 - __builtin_clzll($0e) : 0")},
    [OP_HIGHEST_BIT] = {PRODUCT("(1 << bit_length($0e)) / 2"),
                        CHOICE("$0s > 0 ? 1LL << (63 - __builtin_clzll($0e)) : 0")},
    [OP_POPCOUNT] = {ATOM("popcount($0e)"), ATOM("__builtin_popcountll($0e)")},
    [OP_PARITY] = {PRODUCT("popcount($0e) % 2"), ATOM("__builtin_parityll($0e)")},
    [OP_POWER_OF_TWO] = {BITS("1 << $0a"), BITS("1LL << $0a")},
    [OP_IS_POWER_OF_TWO] = {TEST("popcount($0e) == 1"), TEST("__builtin_popcountll($0e) == 1")},

    [OP_SQUARE] = {PRODUCT("$0a ** 2"), PRODUCT("$0a * $0a")},
    [OP_ROOT] = BOTH(ATOM("isqrt($0e)")),
    [OP_IS_SQUARE] = {TEST("isqrt($0e) ** 2 == $0s"), ATOM("is_square($0e)")},
    [OP_TRIANGLE] = BOTH(ATOM("mul_div($0e, $0s + 1, 2)")),
    [OP_TRIANGLE_ROOT] = BOTH(PRODUCT("(isqrt(8 * $0a + 1) - 1) / 2")),
    [OP_IS_TRIANGLE] = {TEST("isqrt(8 * $0a + 1) ** 2 == 8 * $0a + 1"),
                        ATOM("is_square(8 * $0a + 1)")},
    [OP_GOLDEN] = BOTH(PRODUCT("($0s + mul_sqrt($0e, 5)) / 2")),
    [OP_SURD] = BOTH(ATOM("mul_sqrt($0e, $1e)")),
    [OP_HALF_SURD] = BOTH(PRODUCT("($0s + mul_sqrt($0e, $1e)) / 2")),
    [OP_IS_FIBONACCI] = {TEST("$0s in {fibonacci($V) for $V in 0..92}"), ATOM("is_fibonacci($0e)")},

    [OP_FIBONACCI_COUNT] = {ATOM("count(fibonacci($V) <= $0s for $V in 2..92)"),
                            ATOM("fibonacci_count($0e)")},
    [OP_ZECKENDORF] = {ATOM("min(zeckendorf($0e))"), ATOM("zeckendorf_least($0e)")},

    [OP_REBASE] = {ATOM("sum((($0a >> $V) & 1) * $1a ** $V for $V in 0..<bit_length($0e))"),
                   ATOM("rebase($0e, $1e)")},
    [OP_DIGIT_SUM] = {ATOM("sum(digits($0e, $1e))"), ATOM("digit_sum($0e, $1e)")},
    [OP_DIGIT_COUNT] = {ATOM("len(digits($0e, $1e))"), ATOM("digit_count($0e, $1e)")},
    [OP_LEADING_DIGIT] = {ATOM("digits($0e, $1e)[0]"), ATOM("leading_digit($0e, $1e)")},

    [OP_IS_PRIME] = BOTH(ATOM("is_prime($0e)")),
    [OP_PRIME_COUNT] = {ATOM("len(primes($0e))"), ATOM("prime_count($0e)")},
    [OP_FACTOR_COUNT] = {ATOM("len(factors($0e))"), ATOM("factor_count($0e)")},
    [OP_DISTINCT_FACTOR_COUNT] = {ATOM("len(set(factors($0e)))"), ATOM("distinct_factors($0e)")},
    [OP_LEAST_FACTOR] = {ATOM("factors($0e)[0]"), ATOM("least_factor($0e)")},
    [OP_GREATEST_FACTOR] = {ATOM("last(factors($0e))"), ATOM("greatest_factor($0e)")},
    [OP_DIVISOR_COUNT] = {ATOM("len(divisors($0e))"), ATOM("divisor_count($0e)")},
    [OP_EXPONENT_XOR] = {ATOM("xor(count(factors($0e), $V) for $V in set(factors($0e)))"),
                         ATOM("exponent_xor($0e)")},
    [OP_MULTIPLICITY] = {ATOM("count(factors($0e), $1e)"), ATOM("multiplicity($0e, $1e)")},
};

const struct spelling alternative_spellings[OPERATION_COUNT] = {
    [OP_TRIANGLE] = PRODUCT("($0s + 1) / 2 * ($0a | 1)"),
    [OP_IS_FIBONACCI] = TEST("len(zeckendorf($0e)) <= 1"),
};

const char *const glosses[OPERATION_COUNT] = {
    [OP_LOWEST_BIT] = "x & -x is the lowest set bit of x",
    [OP_RULER] = "bit_length(x & -x) is 1 more than the trailing zero bits of x",
    [OP_TWOS] = "bit_length(x & -x) - 1 counts the trailing zero bits of x",
    [OP_ODD_PART] = "x / (x & -x) is the odd part of x",
    [OP_TRIANGLE_ROOT] = "(isqrt(8 * x + 1) - 1) / 2 counts the triangular numbers in 1..x",
    [OP_IS_TRIANGLE] = "8 * x + 1 is a square just when x is a triangular number",
    [OP_GOLDEN] = "(x + mul_sqrt(x, 5)) / 2 is x times the golden ratio, rounded down",
    [OP_PRIME_COUNT] =
        "len(primes(x)) sieves every number up to x, which is practical only to about 1e8",
    [OP_REBASE] = "the sum reads binary digits in another base",
};

const struct spellings interval_spellings = {TEST("$F <= $0s <= $T"),
                                             {BINDING_AND, "$F <= $0s && $0s <= $T"}};

const struct spellings *floored_spellings(enum operation operation) {
  static const struct spellings divide = {.c = ATOM("floor_div($0e, $1e)")};
  static const struct spellings remainder = {.c = ATOM("floor_mod($0e, $1e)")};
  return operation == OP_DIVIDE ? &divide : &remainder;
}

int64_t spelling_ceiling(const struct formula *formula, size_t index) {
  switch (formula->operation) {
  case OP_SHIFT_LEFT:
  case OP_SHIFT_RIGHT: return index == 1 ? 63 : INT64_MAX;
  case OP_TRIANGLE_ROOT:
  case OP_IS_TRIANGLE: return INT64_MAX / 8;
  case OP_GOLDEN:
  case OP_HALF_SURD: { /* the sum is halved last */
    int64_t root = 0;
    checked_isqrt(formula->operands[1] ? formula->operands[1]->number : 5, &root);
    return INT64_MAX / (root + 2);
  }
  case OP_HIGHEST_BIT:
  case OP_IS_FIBONACCI:
  case OP_FIBONACCI_COUNT:
  case OP_ZECKENDORF: return INT64_MAX / 2;
  default: return INT64_MAX;
  }
}

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

/* Whether the name stands in the text as a whole word, with `next` after it. */
static bool has_word(const char *text, const char *name, char next) {
  size_t length = strlen(name);
  for (const char *at = text; at && (at = strstr(at, name)); at++)
    if ((at == text || !is_name_character(at[-1])) && at[length] == next) return true;
  return false;
}

bool code_calls(const char *code, const char *name) { return has_word(code, name, '('); }

bool spelling_reserves_in_c(const char *name) {
  static const char words[] =
      "asm auto bool break case char const continue default do double enum extern float "
      "goto inline int linux long register restrict short signed sizeof static struct "
      "switch typedef typeof union unix unsigned void volatile INFINITY NAN NULL ";
  for (enum operation operation = 0; operation < OPERATION_COUNT; operation++)
    if (code_calls(spellings[operation].c.template, name)) return true;
  return has_word(words, name, ' ');
}
