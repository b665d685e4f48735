#include "value/builtins/prime_sieve.h"

#include "value/builtins/numbers.h"

#include <assert.h>
#include <string.h>

enum {
  SEGMENT = 1 << 17, /* numbers */
  NUMBERS_IN_WORD = 128,
  TRIAL_DIVISORS = 310, /* the primes below 2^11, and the next */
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

void prime_sieve_extend(struct context *context, struct prime_sieve *sieve, uint64_t last) {
  assert(last < UINT32_MAX - SEGMENT);
  while (sieve_end(sieve) <= last) {
    context_poll(context);
    add_segment(context, sieve);
  }
}

/* It has all the room that `add_segment` will ask for. */
struct prime_sieve prime_sieve_in(struct arena *arena, uint64_t last) {
  size_t end = (last / SEGMENT + 1) * SEGMENT;
  struct prime_sieve sieve = {.composite.capacity = end / NUMBERS_IN_WORD,
                              .primes.capacity = end / 8};
  sieve.composite.items = arena_allocate(arena, sieve.composite.capacity, sizeof(uint64_t));
  sieve.primes.items = arena_allocate(arena, sieve.primes.capacity, sizeof(uint32_t));
  prime_sieve_extend(arena->context, &sieve, last);
  return sieve;
}

bool prime_sieve_is_prime(const struct prime_sieve *sieve, int64_t number) {
  assert(number >= 0);
  if (number % 2 == 0) return number == 2;
  return (uint64_t)number < sieve_end(sieve) ? !is_struck(sieve->composite.items, (uint64_t)number)
                                             : number_is_prime(number);
}

size_t prime_sieve_count(const struct prime_sieve *sieve, int64_t last) {
  assert((uint64_t)last < sieve_end(sieve));
  size_t count = 0;
  for (size_t end = sieve->primes.count; count < end;) {
    size_t middle = (count + end) / 2;
    if (sieve->primes.items[middle] <= last)
      count = middle + 1;
    else
      end = middle;
  }
  return count;
}

/* Trial division goes on only while what is left is composite. */
size_t prime_sieve_factors(const struct prime_sieve *sieve, int64_t number, int64_t *factors) {
  assert(number > 0 && sieve->primes.count > TRIAL_DIVISORS);
  const uint32_t *primes = sieve->primes.items;
  size_t count = 0;
  for (; number % 2 == 0; number /= 2) factors[count++] = 2;
  for (size_t next = 1; number > 1 && !prime_sieve_is_prime(sieve, number);) {
    if (next == TRIAL_DIVISORS) return count + prime_factors(number, factors + count);
    while (next < TRIAL_DIVISORS && number % primes[next]) next++;
    for (; number % primes[next] == 0; number /= primes[next]) factors[count++] = primes[next];
  }
  if (number > 1) factors[count++] = number;
  return count;
}
