/* The sieve that the primitives about primes share. */
#ifndef GAMEC_VALUE_BUILTINS_PRIMES_H
#define GAMEC_VALUE_BUILTINS_PRIMES_H

#include "base/context.h"

struct prime_sieve;

void prime_sieve_free(struct context *context, struct prime_sieve *sieve); /* it may be NULL */

#endif
