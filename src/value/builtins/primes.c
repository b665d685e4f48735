/* The primitives about primes. */
#include "base/memory.h"
#include "base/optimisation.h"
#include "value/arithmetic.h"
#include "value/builtins/builtin.h"
#include "value/builtins/numbers.h"
#include "value/builtins/prime_sieve.h"
#include "value/compare.h"

enum { SIEVE_WORTHWHILE = 1 << 22 }; /* a test of one number sieves no further than this */

/* There are more than COLLECTION_LIMIT primes up to here, and all fit in 32 bits. */
#define PRIMES_TOO_MANY INT64_C(4222234742)

static const struct prime_sieve *sieve_up_to(struct runtime *runtime, uint64_t last) {
  if (!runtime->sieve) runtime->sieve = ARENA_NEW(&runtime->permanent, struct prime_sieve);
  prime_sieve_extend(runtime->context, runtime->sieve, last);
  return runtime->sieve;
}

/* NULL if it is switched off. */
static const struct prime_sieve *sieve_for(struct runtime *runtime, int64_t number) {
  if (!optimisation_fires(runtime->context, OPTIMISATION_PRIME_SIEVE)) return NULL;
  return sieve_up_to(runtime, number < SIEVE_WORTHWHILE ? (uint64_t)number : 0);
}

struct factors {
  value primes[MOST_FACTORS];
  int64_t count;
};

static void factorise(struct runtime *runtime, const char *function, int64_t number,
                      struct factors *factors) {
  if (number < 1) FAIL(runtime, "%s needs a number from 1 up, not %" PRId64, function, number);
  context_poll(runtime->context);
  const struct prime_sieve *sieve = sieve_for(runtime, number);
  factors->count = (int64_t)(sieve ? prime_sieve_factors(sieve, number, factors->primes)
                                   : prime_factors(number, factors->primes));
}

BUILTIN(primitive_is_prime) {
  if (arguments[0] < 2) return false;
  const struct prime_sieve *sieve = sieve_for(runtime, arguments[0]);
  return sieve ? prime_sieve_is_prime(sieve, arguments[0]) : number_is_prime(arguments[0]);
}

BUILTIN(primitive_primes) {
  int64_t last = arguments[0] < 0 ? 0 : arguments[0];
  if (last > PRIMES_TOO_MANY) fail_collection_size(runtime);
  /* A list that cannot fit is refused before the long sieving. There are over n / log2(n) primes.
   */
  size_t least_bytes = (size_t)last / (bit_length((uint64_t)last) + 1) * sizeof(value);
  memory_charge(runtime->context, least_bytes);
  memory_refund(runtime->context, least_bytes);
  const struct prime_sieve *sieve = sieve_up_to(runtime, (uint64_t)last);
  size_t count = prime_sieve_count(sieve, last);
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
