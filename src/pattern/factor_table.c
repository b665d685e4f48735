#include "pattern/factor_table.h"

#include "value/builtins/numbers.h"

enum { SIEVE_LEAST = 1 << 14, SIEVE_MOST = 1 << 22 };

struct factor_table factor_table_new(struct arena *arena, uint64_t wanted) {
  uint32_t size = SIEVE_LEAST + (wanted < SIEVE_MOST ? (uint32_t)wanted : 0);
  uint32_t *least_factor = arena_allocate(arena, size, sizeof *least_factor);
  uint32_t *prime_count = arena_allocate(arena, size, sizeof *prime_count);
  for (uint32_t number = 2; number < size; number++) {
    prime_count[number] = prime_count[number - 1];
    if (least_factor[number]) continue;
    prime_count[number]++;
    for (uint32_t multiple = number; multiple < size; multiple += number)
      if (!least_factor[multiple]) least_factor[multiple] = number;
  }
  return (struct factor_table){size, least_factor, prime_count};
}

bool factor_table_is_prime(const struct factor_table *primes, int64_t number) {
  if (number >= primes->size) return number_is_prime(number);
  return number >= 2 && primes->least_factor[number] == number;
}

size_t factor_table_factors(const struct factor_table *primes, int64_t number, int64_t *factors) {
  if (number >= primes->size) return prime_factors(number, factors);
  size_t count = 0;
  for (uint32_t rest = (uint32_t)number; rest > 1; rest /= primes->least_factor[rest])
    factors[count++] = primes->least_factor[rest];
  return count;
}
