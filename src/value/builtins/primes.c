/* The primitives about primes. Small numbers are looked up in a sieve that grows by segments;
   large ones go to value/builtins/numbers.h. */
#include "value/builtins/primes.h"

#include "base/memory.h"
#include "value/builtins/builtin.h"
#include "value/builtins/numbers.h"
#include "value/compare.h"

#include <string.h>

enum {
  SEGMENT = 1 << 17, /* numbers */
  NUMBERS_IN_WORD = 128,
  SIEVE_WORTHWHILE = 1 << 22, /* a test of one number sieves no further than this */
  TRIAL_DIVISORS = 310,       /* the primes below 2^11, and the next */
};

/* There are more than COLLECTION_LIMIT primes up to here, and all fit in 32 bits. */
#define PRIMES_TOO_MANY INT64_C(4222234742)

struct prime_sieve {
  VECTOR(uint64_t) composite; /* a bit for each odd number */
  VECTOR(uint32_t) primes;
};

void prime_sieve_free(struct context *context, struct prime_sieve *sieve) {
  if (!sieve) return;
  VECTOR_FREE(context, sieve->composite);
  VECTOR_FREE(context, sieve->primes);
}

static uint64_t sieve_end(const struct prime_sieve *sieve) {
  return (uint64_t)sieve->composite.count * NUMBERS_IN_WORD;
}

static bool is_struck(const uint64_t *composite, uint64_t odd) {
  return composite[odd / NUMBERS_IN_WORD] >> (odd / 2 % 64) & 1;
}

static void strike_segment(uint64_t *composite, uint64_t start) {
  memset(composite + start / NUMBERS_IN_WORD, 0, SEGMENT / NUMBERS_IN_WORD * sizeof *composite);
  composite[0] |= 1;
  for (uint64_t prime = 3; prime * prime < start + SEGMENT; prime += 2) {
    if (is_struck(composite, prime)) continue;
    uint64_t factor = (start + prime - 1) / prime | 1;
    if (factor < prime) factor = prime;
    for (uint64_t bit = prime * factor / 2; bit < (start + SEGMENT) / 2; bit += prime)
      composite[bit / 64] |= UINT64_C(1) << bit % 64;
  }
}

static void add_segment(struct context *context, struct prime_sieve *sieve) {
  uint64_t start = sieve_end(sieve);
  size_t words = sieve->composite.count + SEGMENT / NUMBERS_IN_WORD;
  VECTOR_RESERVE(context, sieve->composite, words);
  VECTOR_RESERVE(context, sieve->primes, sieve->primes.count + SEGMENT / 8);
  strike_segment(sieve->composite.items, start);
  if (!start) sieve->primes.items[sieve->primes.count++] = 2;
  for (size_t word = sieve->composite.count; word < words; word++)
    for (uint64_t bits = ~sieve->composite.items[word]; bits; bits &= bits - 1)
      sieve->primes.items[sieve->primes.count++] =
          (uint32_t)(word * NUMBERS_IN_WORD + 2 * (size_t)__builtin_ctzll(bits) + 1);
  sieve->composite.count = words;
}

static const struct prime_sieve *sieve_up_to(struct runtime *runtime, uint64_t last) {
  if (!runtime->sieve) runtime->sieve = ARENA_NEW(&runtime->permanent, struct prime_sieve);
  while (sieve_end(runtime->sieve) <= last) {
    context_poll(runtime->context);
    add_segment(runtime->context, runtime->sieve);
  }
  return runtime->sieve;
}

static bool is_prime(struct runtime *runtime, uint64_t number) {
  if (number % 2 == 0) return number == 2;
  const struct prime_sieve *sieve = sieve_up_to(runtime, number < SIEVE_WORTHWHILE ? number : 0);
  return number < sieve_end(sieve) ? !is_struck(sieve->composite.items, number)
                                   : number_is_prime((int64_t)number);
}

struct factors {
  value primes[MOST_FACTORS];
  int64_t count;
};

/* Returns what trial division leaves. */
static uint64_t divide_out(struct runtime *runtime, uint64_t number, struct factors *factors) {
  size_t next = 0;
  while (number > 1 && next < TRIAL_DIVISORS && !is_prime(runtime, number)) {
    const uint32_t *primes = sieve_up_to(runtime, 0)->primes.items;
    while (next < TRIAL_DIVISORS && number % primes[next]) next++;
    for (; number % primes[next] == 0; number /= primes[next])
      factors->primes[factors->count++] = primes[next];
  }
  return number;
}

static void factorise(struct runtime *runtime, const char *function, int64_t number,
                      struct factors *factors) {
  if (number < 1) FAIL(runtime, "%s needs a number from 1 up, not %" PRId64, function, number);
  context_poll(runtime->context);
  factors->count = 0;
  uint64_t rest = divide_out(runtime, (uint64_t)number, factors);
  if (rest > 1 && is_prime(runtime, rest))
    factors->primes[factors->count++] = (value)rest;
  else
    factors->count += (int64_t)prime_factors((int64_t)rest, factors->primes + factors->count);
}

BUILTIN(primitive_is_prime) {
  return arguments[0] > 1 && is_prime(runtime, (uint64_t)arguments[0]);
}

BUILTIN(primitive_primes) {
  int64_t last = arguments[0] < 0 ? 0 : arguments[0];
  if (last > PRIMES_TOO_MANY) fail_collection_size(runtime);
  const struct prime_sieve *sieve = sieve_up_to(runtime, (uint64_t)last);
  size_t count = 0;
  for (size_t end = sieve->primes.count; count < end;) {
    size_t middle = (count + end) / 2;
    if (sieve->primes.items[middle] <= last)
      count = middle + 1;
    else
      end = middle;
  }
  struct list *primes = list_new(runtime, (int64_t)count);
  for (size_t i = 0; i < count; i++) {
    context_poll(runtime->context);
    primes->items[i] = sieve->primes.items[i];
  }
  return from_pointer(primes);
}

BUILTIN(primitive_factors) {
  struct factors factors;
  factorise(runtime, "factors", arguments[0], &factors);
  return list_of(runtime, factors.primes, factors.count);
}

/* Each factor multiplies all the divisors so far or, if it is a repeat, those that it last made. */
BUILTIN(primitive_divisors) {
  struct factors factors;
  factorise(runtime, "divisors", arguments[0], &factors);
  struct list *divisors = list_new(runtime, 1);
  divisors->items[0] = 1;
  int64_t block = 1;
  for (int64_t i = 0; i < factors.count; i++) {
    if (i && factors.primes[i] != factors.primes[i - 1]) block = divisors->length;
    value *next = stack_take(&runtime->stack, (size_t)block);
    for (int64_t j = 0; j < block; j++) next[j] = next[j - block] * factors.primes[i];
    divisors->length += block;
  }
  values_sort(runtime, &type_int, divisors->items, divisors->length);
  return from_pointer(divisors);
}
