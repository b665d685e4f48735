/* The built-in functions as a user meets them: their corners, their errors and their limits. */
#include "base/context.h"
#include "support/run.h"

#include <stdio.h>

struct example {
  const char *expression, *expected;
};

static const char *printing(const char *expression) {
  static char source[400];
  snprintf(source, sizeof source, "let MAX = 0x7fffffffffffffff\nlet MIN = -MAX - 1\nprint %s\n",
           expression);
  return source;
}

static void corners(void **state) {
  (void)state;
  static const struct example examples[] = {
      {"gcd(-12, 18), lcm(-4, 6), gcd(MIN, 6), primes(-5)", "6 12 2 []\n"},
      {"mul_mod(MAX, MAX, 10), mul_mod(-1, 3, 7), pow_mod(-2, 3, 5), pow_mod(5, 0, 1)",
       "9 4 2 0\n"},
      {"mul_div(MAX, MAX, MAX), mul_div(MIN, MIN, MIN), mul_div(-7, 3, 2), mul_div(7, 3, -2)",
       "9223372036854775807 -9223372036854775808 -11 -11\n"},
      {"mul_sqrt(1e18, 5), mul_sqrt(-1e18, 5), mul_sqrt(3e9, MAX)",
       "2236067977499789696 -2236067977499789697 9111001499928149076\n"},
      {"mul_sqrt(MIN, 1) == MIN, mul_sqrt(MAX, 1) == MAX, mul_sqrt(MAX, 0), mul_sqrt(-3, 4)",
       "true true 0 -6\n"},
      {"fibonacci(0), fibonacci(92), zeckendorf(0), zeckendorf(100), sum(zeckendorf(MAX)) == MAX",
       "0 7540113804746346429 [] [89, 8, 3] true\n"},
      {"len(divisors(897612484786617600)), digits(MAX, MAX)", "103680 [1, 0]\n"},
      {"len(MIN..MAX by MAX), MAX in MIN..MAX, MIN in MAX..<MIN by -1", "3 true false\n"},
      {"{9..0 by -4}, [1][:0] * MAX, [1, 2, 3][2:1]", "{1, 5, 9} [] []\n"},
      {"\"abc\"[1 = \"é\"], [\"a\"][0 += \"b\"], [{1, 2}][0 -= {1}]", "aéc [\"ab\"] [{2}]\n"},
      {"find(\"aabaabaaab\", \"aabaaa\"), count(\"aaaaa\", \"aa\"), find(\"a\", \"b\")",
       "3 2 -1\n"},
      {"split(\",a,,b\", \",\"), split(\"\", \"--\")", "[\"\", \"a\", \"\", \"b\"] [\"\"]\n"},
      {"join([(1, \"a\"), (2, \"b\")], \"→\")", "(1, \"a\")→(2, \"b\")\n"},
      {"int(\" +7 \"), ints([\"１２，−3\", \"4　5\"])", "7 [12, -3, 4, 5]\n"},
      {"*1 + *2 + *1 == *1 + *1 + *2, *1 + *2 + *2 == *1 + *1 + *2, *3 + *1 in [*1 + *3]",
       "true false true\n"},
      {"len(subsets(1..1000, 999)), subsets([1], MAX), product([[1][:0]] + [[1, 2]] * 99)",
       "1000 [] []\n"},
      {"components({0, 1, 2}, [[2], [1], [0][:0]]), len(components(grid(300, 300)))",
       "[{0, 2}, {1}] 1\n"},
      {"placements(grid(1, 2), {(0, MAX), (0, MIN)}), components({(0, MAX), (1, MIN)})[0]",
       "[] {(0, 9223372036854775807)}\n"}};
  for (size_t i = 0; i < COUNT_OF(examples); i++)
    expect_output(printing(examples[i].expression), NULL, examples[i].expected);
}

static void errors(void **state) {
  (void)state;
  static const struct example examples[] = {{"2 ** 63", "overflow"},
                                            {"2 ** -1", "exponent cannot be negative"},
                                            {"abs(MIN)", "overflow"},
                                            {"gcd(MIN, 0)", "overflow"},
                                            {"lcm(MAX, 2)", "overflow"},
                                            {"nim_mul(1 << 31, 1 << 32)", "the sign bit"},
                                            {"nim_mul(1, -1)", "nim_mul"},
                                            {"isqrt(-1)", "isqrt"},
                                            {"popcount(-1)", "popcount"},
                                            {"bit_length(-1)", "bit_length"},
                                            {"digits(-1)", "digits"},
                                            {"digits(5, 1)", "base"},
                                            {"divisors(0)", "divisors"},
                                            {"factors(-4)", "factors"},
                                            {"mul_mod(1, 2, 0)", "modulus"},
                                            {"mul_div(1, 2, 0)", "division by zero"},
                                            {"mul_div(MIN, 1, -1)", "overflow"},
                                            {"mul_sqrt(MAX, 2)", "overflow"},
                                            {"mul_sqrt(MIN, MAX)", "overflow"},
                                            {"mul_sqrt(1, -1)", "mul_sqrt"},
                                            {"fibonacci(93)", "overflow"},
                                            {"fibonacci(-1)", "fibonacci"},
                                            {"zeckendorf(-1)", "zeckendorf"},
                                            {"pow_mod(2, -1, 7)", "exponent"},
                                            {"1..5 by MAX - MAX", "by 0"},
                                            {"len(MIN..MAX)", "overflow"},
                                            {"[1] * (1 - 2)", "repeat count"},
                                            {"[1][MIN:]", "negative"},
                                            {"[1][1 = 0]", "index 1 is past the end"},
                                            {"[MAX][0 += 1]", "overflow"},
                                            {"\"ab\"[0 = \"xy\"]", "one character"},
                                            {"\"ab\"[2]", "index 2"},
                                            {"min([1][:0])", "empty"},
                                            {"last(\"\")", "empty"},
                                            {"zip([1], [1, 2])", "1 and 2"},
                                            {"subsets([1], -1)", "negative"},
                                            {"partitions(-1)", "partitions"},
                                            {"int(\"-\")", "expected an integer, not \"-\""},
                                            {"ints(\"1 2x 3\")", "\"2x\""},
                                            {"int(\"9223372036854775808\")", "overflow"},
                                            {"split(\"a\", \"\")", "separator"},
                                            {"grid(2, -1)", "columns"},
                                            {"neighbors((MAX, 0))", "overflow"},
                                            {"shape({(MIN, 0), (MAX, 0)})", "overflow"},
                                            {"placements(grid(0, 0), grid(2, 2))", "empty"},
                                            {"adjacency(2, [(0, 2)])", "vertex 2"},
                                            {"components({5}, [[0]])", "vertex 5"},
                                            {"components({-1}, [[0]])", "vertex -1"}};
  for (size_t i = 0; i < COUNT_OF(examples); i++)
    expect_failure(printing(examples[i].expression), NULL, STATUS_ERROR, examples[i].expected);
}

static void too_large_is_refused_before_it_is_built(void **state) {
  (void)state;
  static const char *const expressions[] = {"0..200_000_000",
                                            "{MIN..MAX}",
                                            "[0, 1] * MAX",
                                            "\"a\" * 200_000_001",
                                            "1e9 * *1",
                                            "subsets(1..28)",
                                            "subsets(1..99, 50)",
                                            "product([[0, 1]] * 64)",
                                            "partitions(120)",
                                            "partitions(MAX)",
                                            "grid(1e5, 1e5)",
                                            "primes(5e9)",
                                            "flatten([[0] * 1e5] * 1e5)",
                                            "adjacency(MAX, [])"};
  for (size_t i = 0; i < COUNT_OF(expressions); i++)
    expect_failure(printing(expressions[i]), WORDS("--max-memory", "50M"), STATUS_LIMIT,
                   "size limit");
}

static void what_is_allowed_still_keeps_to_the_budget(void **state) {
  (void)state;
  static const char *const expressions[] = {"0..<200_000_000", "subsets(1..20)", "primes(1e9)",
                                            "[[n] for n in 0..1e18]", "join([[0] * 1e4] * 1e4)"};
  for (size_t i = 0; i < COUNT_OF(expressions); i++)
    expect_failure(printing(expressions[i]), WORDS("--max-memory", "8M"), STATUS_LIMIT,
                   "--max-memory");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(corners), cmocka_unit_test(errors),
                                     cmocka_unit_test(too_large_is_refused_before_it_is_built),
                                     cmocka_unit_test(what_is_allowed_still_keeps_to_the_budget)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
