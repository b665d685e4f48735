/* Arithmetic against 128-bit integers, and number theory against its definitions. */
#include "value/arithmetic.h"
#include "value/builtins/numbers.h"
#include "value/fixture.h"

__extension__ typedef __int128 wide;

static const int64_t EDGES[] = {0,
                                1,
                                -1,
                                2,
                                -2,
                                3,
                                7,
                                -7,
                                62,
                                63,
                                64,
                                12,
                                18,
                                3037000499,
                                3037000500,
                                4294967295,
                                4294967296,
                                INT64_MAX,
                                INT64_MAX - 1,
                                INT64_MIN,
                                INT64_MIN + 1};

typedef bool checked_operation(int64_t left, int64_t right, int64_t *result);

static void check(checked_operation *operation, int64_t left, int64_t right, bool defined,
                  wide exact) {
  int64_t result = 0;
  bool fits = defined && exact >= INT64_MIN && exact <= INT64_MAX;
  assert_int_equal(operation(left, right, &result), !fits);
  if (fits) assert_int_equal(result, (int64_t)exact);
}

static wide euclid(wide left, wide right) {
  return right ? euclid(right, left % right) : left < 0 ? -left : left;
}

static void check_pair(int64_t left, int64_t right) {
  wide quotient = right ? (wide)left / right : 0;
  if (right && (right > 0 ? quotient * right > left : quotient * right < left)) quotient--;
  check(checked_divide, left, right, right, quotient);
  check(checked_remainder, left, right, right, left - quotient * right);
  bool shifts = right >= 0 && right < 64;
  check(checked_shift_left, left, right, shifts, shifts ? left * ((wide)1 << right) : 0);
  wide gcd = euclid(left, right);
  check(checked_gcd, left, right, true, gcd);
  check(checked_lcm, left, right, true, gcd ? euclid((wide)left * right, 0) / gcd : 0);
  wide power = 1;
  for (int64_t i = 0; shifts && i < right && power == (int64_t)power; i++) power *= left;
  if (right < 64) check(checked_power, left, right, shifts, power);
}

static void arithmetic_is_exact_or_fails(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(EDGES); i++)
    for (size_t j = 0; j < COUNT_OF(EDGES); j++) check_pair(EDGES[i], EDGES[j]);
}

static void isqrt_is_exact_beside_squares(void **state) {
  (void)state;
  for (int64_t root = 3037000499; root > 0; root -= root / 1000 + 1)
    for (int64_t less = 0; less <= 1; less++) {
      int64_t found = 0;
      assert_false(checked_isqrt(root * root - less, &found));
      assert_int_equal(found, root - less);
    }
}

static void sieve_and_tests_agree_with_trial_division(void **state) {
  const struct list *primes = as_list(primitive_primes(*state, NULL, (value[]){300000}));
  int64_t seen = 0;
  for (value number = -2; number <= 300000; number++) {
    bool prime = number > 1;
    for (value divisor = 2; prime && divisor * divisor <= number; divisor++)
      prime = number % divisor;
    assert_int_equal(primitive_is_prime(*state, NULL, &number), prime);
    assert_int_equal(number_is_prime(number), prime);
    if (prime) assert_int_equal(primes->items[seen++], number);
  }
  assert_int_equal(seen, primes->length);
}

static void strong_pseudoprimes_are_composite(void **state) {
  (void)state;
  assert_false(number_is_prime(INT64_C(151) * 751 * 28351));
  assert_false(number_is_prime(INT64_C(10670053) * 32010157));
  assert_false(number_is_prime(INT64_C(149491) * 747451 * 34233211));
  assert_true(number_is_prime((INT64_C(1) << 61) - 1));
}

static void check_factors(struct runtime *runtime, value number) {
  const struct list *factors = as_list(primitive_factors(runtime, NULL, &number));
  wide product = 1;
  for (int64_t i = 0; i < factors->length; i++) {
    assert_true(number_is_prime(factors->items[i]));
    assert_true(i == 0 || factors->items[i - 1] <= factors->items[i]);
    product *= factors->items[i];
  }
  assert_true(product == number);
}

static void factors_multiply_back(void **state) {
  struct random random = {1};
  for (int round = 0; round < 2000; round++)
    check_factors(*state, (value)(random_word(&random) >> (round % 62 + 2)) + 1);
  for (value root = 2000; root < 2600; root++) check_factors(*state, root * root * root);
  check_factors(*state, INT64_C(3037000493) * 3037000493);
  check_factors(*state, INT64_C(1) << 62);
}

static void divisors_are_all_there(void **state) {
  for (value number = 1; number <= 2000; number++) {
    const struct list *divisors = as_list(primitive_divisors(*state, NULL, &number));
    int64_t seen = 0;
    for (value divisor = 1; divisor <= number; divisor++)
      if (number % divisor == 0) assert_int_equal(divisors->items[seen++], divisor);
    assert_int_equal(seen, divisors->length);
  }
}

static void nim_product_is_the_mex_of_its_definition(void **state) {
  (void)state;
  enum { SIZE = 36 };
  uint8_t table[SIZE][SIZE];
  for (size_t a = 0; a < SIZE; a++)
    for (size_t b = 0; b < SIZE; b++) {
      bool seen[256] = {false};
      for (size_t x = 0; x < a; x++)
        for (size_t y = 0; y < b; y++) seen[table[x][b] ^ table[a][y] ^ table[x][y]] = true;
      for (table[a][b] = 0; seen[table[a][b]];) table[a][b]++;
      assert_int_equal(nim_product(a, b), table[a][b]);
    }
}

static void nim_product_is_associative(void **state) {
  (void)state;
  struct random random = {2};
  for (int round = 0; round < 64; round++) {
    uint64_t a = random_word(&random) >> round;
    uint64_t b = random_word(&random);
    uint64_t c = random_word(&random) >> round;
    assert_int_equal(nim_product(nim_product(a, b), c), nim_product(a, nim_product(b, c)));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(arithmetic_is_exact_or_fails),
                                     cmocka_unit_test(isqrt_is_exact_beside_squares),
                                     RUNTIME_TEST(sieve_and_tests_agree_with_trial_division),
                                     cmocka_unit_test(strong_pseudoprimes_are_composite),
                                     RUNTIME_TEST(factors_multiply_back),
                                     RUNTIME_TEST(divisors_are_all_there),
                                     cmocka_unit_test(nim_product_is_the_mex_of_its_definition),
                                     cmocka_unit_test(nim_product_is_associative)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
