#include "pattern/c_helpers.h"

#include "pattern/spelling.h"

#include <string.h>

struct helper {
  const char *name, *code;
};

#define HELPER(name, parameters, body)                                                             \
  { name, "static long long " name parameters " {\n" body "}\n" }
#define OVER_FACTORS(name, start, step)                                                            \
  HELPER(name, "(long long n)",                                                                    \
         "  long long r = " start ";\n"                                                            \
         "  while (n > 1) {\n"                                                                     \
         "    long long p = least_factor(n), e = 0;\n"                                             \
         "    for (; n % p == 0; n /= p) e++;\n"                                                   \
         "    " step "\n"                                                                          \
         "  }\n"                                                                                   \
         "  return r;\n")
#define OVER_DIGITS(name, start, step, result)                                                     \
  HELPER(name, "(long long n, long long base)",                                                    \
         start "  for (; n >= base; n /= base)" step ";\n  return " result ";\n")

/* Each calls only itself and those above it. */
static const struct helper helpers[] = {
    HELPER("floor_div", "(long long a, long long b)",
           "  return a / b - (a % b != 0 && (a < 0) != (b < 0));\n"),
    HELPER("floor_mod", "(long long a, long long b)",
           "  long long r = b == -1 ? 0 : a % b;\n"
           "  return r != 0 && (r < 0) != (b < 0) ? r + b : r;\n"),
    HELPER("mul_mod", "(long long a, long long b, long long m)",
           "  long long r = (__int128)a * b % m;\n"
           "  return r < 0 ? r + m : r;\n"),
    HELPER("mul_div", "(long long a, long long b, long long c)",
           "  __int128 p = (__int128)a * b;\n"
           "  return p / c - (p % c != 0 && (p < 0) != (c < 0));\n"),
    HELPER("pow_mod", "(long long a, long long e, long long m)",
           "  long long r = 1 % m;\n"
           "  for (; e; e /= 2, a = mul_mod(a, a, m))\n"
           "    if (e % 2) r = mul_mod(r, a, m);\n"
           "  return r;\n"),
    HELPER("isqrt", "(__int128 n)",
           "  long long r = 0;\n"
           "  for (long long bit = 1LL << 62; bit; bit /= 2)\n"
           "    if ((__int128)(r + bit) * (r + bit) <= n) r += bit;\n"
           "  return r;\n"),
    HELPER("mul_sqrt", "(long long a, long long d)", "  return isqrt((__int128)a * a * d);\n"),
    HELPER("is_square", "(long long n)", "  return isqrt(n) * isqrt(n) == n;\n"),
    HELPER("gcd", "(long long a, long long b)", "  return b ? gcd(b, a % b) : llabs(a);\n"),
    HELPER("lcm", "(long long a, long long b)",
           "  return a && b ? llabs(a / gcd(a, b) * b) : 0;\n"),
    HELPER(
        "nim_mul", "(long long a, long long b)",
        "  if (a < 2 || b < 2) return a * b;\n"
        "  int k = 1;\n"
        "  while ((a | b) >> k >> k) k *= 2;\n"
        "  long long mask = (1LL << k) - 1, low = nim_mul(a & mask, b & mask);\n"
        "  long long both = nim_mul((a >> k) ^ (a & mask), (b >> k) ^ (b & mask));\n"
        "  return ((both ^ low) << k) ^ low ^ nim_mul(nim_mul(a >> k, b >> k), 1LL << (k - 1));\n"),
    HELPER("is_fibonacci", "(long long n)",
           "  long long a = 0, b = 1;\n"
           "  while (b < n) b += a, a = b - a;\n"
           "  return a == n || b == n;\n"),
    HELPER("fibonacci_count", "(long long n)",
           "  long long r = 0;\n"
           "  for (long long a = 1, b = 1; b <= n; b += a, a = b - a) r++;\n"
           "  return r;\n"),
    HELPER("zeckendorf_least", "(long long n)",
           "  long long a = 1, b = 1;\n"
           "  while (b <= n) b += a, a = b - a;\n"
           "  return a == n ? a : zeckendorf_least(n - a);\n"),
    HELPER("rebase", "(long long n, long long base)",
           "  return n ? rebase(n / 2, base) * base + n % 2 : 0;\n"),
    OVER_DIGITS("digit_sum", "  long long r = 0;\n", " r += n % base", "r + n"),
    OVER_DIGITS("digit_count", "  long long r = 1;\n", " r++", "r"),
    OVER_DIGITS("leading_digit", "", " continue", "n"),
    HELPER("is_prime", "(long long n)",
           "  for (long long a = 2; a <= 37 && a < n; a++) { /* Miller-Rabin */\n"
           "    int s = __builtin_ctzll(n - 1);\n"
           "    long long x = pow_mod(a, (n - 1) >> s, n);\n"
           "    if (x == 1) continue;\n"
           "    for (; s > 0 && x != n - 1; s--) x = mul_mod(x, x, n);\n"
           "    if (s == 0) return 0;\n"
           "  }\n"
           "  return n > 1;\n"),
    HELPER("least_factor", "(long long n)",
           "  for (long long d = 2; d < 100; d++)\n"
           "    if (n % d == 0) return d;\n"
           "  if (n < 10000 || is_prime(n)) return n;\n"
           "  long long d = n;\n"
           "  for (long long c = 1; d == n; c++) { /* Pollard's rho */\n"
           "    long long x = 2, y = 2;\n"
           "    do {\n"
           "      x = mul_mod(x, x, n) - c;\n"
           "      y = mul_mod(y, y, n) - c, y = mul_mod(y, y, n) - c;\n"
           "    } while ((d = gcd(x - y, n)) == 1);\n"
           "  }\n"
           "  long long p = least_factor(d), q = least_factor(n / d);\n"
           "  return p < q ? p : q;\n"),
    HELPER("prime_count", "(long long n)",
           "  long long r = 0;\n"
           "  char *composite = (char *)calloc(n + 1, 1);\n"
           "  if (!composite) abort();\n"
           "  for (long long p = 2; p <= n; p++) {\n"
           "    if (composite[p]) continue;\n"
           "    r++;\n"
           "    for (long long k = n / p; k >= p; k--) composite[k * p] = 1;\n"
           "  }\n"
           "  free(composite);\n"
           "  return r;\n"),
    OVER_FACTORS("factor_count", "0", "r += e;"),
    OVER_FACTORS("distinct_factors", "0", "r += e > 0;"),
    OVER_FACTORS("greatest_factor", "1", "if (e) r = p;"),
    OVER_FACTORS("divisor_count", "1", "r *= e + 1;"),
    OVER_FACTORS("exponent_xor", "0", "r ^= e;"),
    HELPER("multiplicity", "(long long n, long long p)",
           "  return n % p ? 0 : 1 + multiplicity(n / p, p);\n"),
};

void c_helpers_append(struct text *text, const char *code) {
  bool needed[COUNT_OF(helpers)];
  for (size_t i = COUNT_OF(helpers); i-- > 0;) {
    needed[i] = code_calls(code, helpers[i].name);
    for (size_t caller = i + 1; caller < COUNT_OF(helpers); caller++)
      needed[i] |= needed[caller] && code_calls(helpers[caller].code, helpers[i].name);
  }
  for (size_t i = 0; i < COUNT_OF(helpers); i++)
    if (needed[i]) text_append(text, helpers[i].code);
}

bool c_helpers_define(const char *name) {
  for (size_t i = 0; i < COUNT_OF(helpers); i++)
    if (strcmp(helpers[i].name, name) == 0) return true;
  return false;
}
