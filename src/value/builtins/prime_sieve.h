/* The sieve of Eratosthenes, which grows by segments. Numbers past its end are left to
   value/builtins/numbers.h. It is empty when zeroed. */
#ifndef GAMEC_VALUE_BUILTINS_PRIME_SIEVE_H
#define GAMEC_VALUE_BUILTINS_PRIME_SIEVE_H

#include "base/arena.h"
#include "base/memory.h"

struct prime_sieve {
  VECTOR(uint64_t) composite; /* a bit for each odd number */
  VECTOR(uint32_t) primes;
};

/* Makes it cover `last`, which is below 2 ** 32 by a million or more. */
void prime_sieve_extend(struct context *context, struct prime_sieve *sieve, uint64_t last);
void prime_sieve_free(struct context *context, struct prime_sieve *sieve); /* it may be NULL */

/* One that covers `last`, and is never extended or freed. */
struct prime_sieve prime_sieve_in(struct arena *arena, uint64_t last);

/* The number is not negative. */
bool prime_sieve_is_prime(const struct prime_sieve *sieve, int64_t number);

/* How many primes there are up to a number that it covers. */
size_t prime_sieve_count(const struct prime_sieve *sieve, int64_t last);

/* As `prime_factors`, of a positive number. The sieve must not be empty. */
size_t prime_sieve_factors(const struct prime_sieve *sieve, int64_t number, int64_t *factors);

#endif
