/* One operation on a term and a constant, as in `100 / n` or `min(n, 250)`. The bank enumerates
   only small constants; here the constant is solved for from the table. */
#include "pattern/joins.h"

#include "pattern/offer.h"
#include "value/arithmetic.h"

enum {
  REDUCED_SHARE = 64, /* c % t is tried for one term in this many, the cheapest */
  LEAST_REDUCED = 4,  /* 1 % n is a puzzling way to write a test */
  LARGEST_MODULUS = 1 << 13
};

/* The greatest m for which the values modulo m could be the table's, or 0. */
static int64_t find_modulus(const struct bank *bank, const int64_t *values) {
  int64_t modulus = 0, excess = 0;
  for (size_t i = 0; i < bank->probe_count; i++)
    if (bank->target[i] < 0 || checked_subtract(values[i], bank->target[i], &excess) ||
        checked_gcd(modulus, excess, &modulus) || (modulus && modulus <= bank->target[i]))
      return 0;
  return modulus;
}

/* The greatest m for which the values divided by m are the table's, or 0. */
static int64_t find_divisor(const struct bank *bank, const int64_t *values) {
  int64_t above = 0, most = INT64_MAX;
  for (size_t i = 0; i < bank->probe_count; i++) {
    int64_t value = values[i], quotient = bank->target[i];
    if (quotient < 0 || value < quotient || quotient == INT64_MAX) return 0;
    if (quotient && value / quotient < most) most = value / quotient;
    if (value / (quotient + 1) > above) above = value / (quotient + 1);
    if (above >= most) return 0;
  }
  return most;
}

/* The constants from `least` to `most`. */
struct dividends {
  int64_t least, most;
};

/* Keeps the constants c with c / divisor == quotient. If there are none, it fails and keeps all. */
static bool narrow_dividends(struct dividends *dividends, int64_t divisor, int64_t quotient) {
  int64_t least = 0, most = 0;
  if (divisor < 1 || checked_multiply(quotient, divisor, &least) ||
      checked_add(least, divisor - 1, &most) || least > dividends->most || most < dividends->least)
    return false;
  if (least > dividends->least) dividends->least = least;
  if (most < dividends->most) dividends->most = most;
  return true;
}

/* The probes seldom pin c down, so the other fitted rows narrow it, but for any exceptions. */
static void try_dividend(struct search *search, size_t term) {
  const struct bank *bank = search->bank;
  const struct formula *divisor = bank_formula(bank, term);
  struct dividends dividends = {INT64_MIN, INT64_MAX};
  for (size_t i = 0; i < bank->probe_count; i++)
    if (!narrow_dividends(&dividends, bank_values(bank, term)[i], bank->target[i])) return;
  for (size_t i = search->sample->fitted; i-- > 0; search->budget--) {
    const struct row *row = &search->sample->items[i];
    int64_t value = 0;
    if (formula_evaluate(&search->environment->primes, divisor, row->variables, &value))
      narrow_dividends(&dividends, value, row->value);
  }
  offer(search,
        formula_binary(&search->scratch, OP_DIVIDE,
                       formula_constant(&search->scratch, dividends.least, false), divisor));
}

/* The least c for which c modulo the values is the table, by the Chinese remainder theorem; or 0.
 */
static int64_t find_reduced(const struct bank *bank, const int64_t *values) {
  for (size_t i = 0; i < bank->probe_count; i++)
    if (bank->target[i] < 0 || values[i] <= bank->target[i] || values[i] > LARGEST_MODULUS)
      return 0;
  int64_t constant = 0, step = 1;
  for (size_t i = 0; i < bank->probe_count; i++) {
    for (int64_t tries = values[i]; constant % values[i] != bank->target[i];)
      if (!--tries || checked_add(constant, step, &constant)) return 0;
    if (checked_lcm(step, values[i], &step)) step = INT64_MAX;
  }
  return constant;
}

static void try_constant(struct search *search, enum operation operation, size_t term,
                         int64_t constant) {
  const struct bank *bank = search->bank;
  for (size_t i = 0; i < bank->probe_count; i++)
    if (!bank_gives(bank, operation, bank_values(bank, term)[i], constant, i)) return;
  if (search->environment->allowed[operation])
    offer(search,
          formula_by_constant(&search->scratch, operation, bank_formula(bank, term), constant));
}

/* In a lattice, if the table is the meet of t and c, then its own join will do for c. */
static const enum operation duals[][2] = {
    {OP_MIN, OP_MAX}, {OP_GCD, OP_LCM}, {OP_BIT_AND, OP_BIT_OR}};

static void try_lattice(struct search *search, enum operation operation, enum operation dual) {
  const struct bank *bank = search->bank;
  int64_t constant = bank->target[0];
  for (size_t i = 0; i < search->sample->fitted; i++)
    if (!operator_apply(NULL, dual, constant, search->sample->items[i].value, &constant)) return;
  int64_t spent = operators[operation].cost + constant_cost(constant);
  for (size_t t = 0; t < bank->count && search_wants(search, spent + bank_formula(bank, t)->cost);
       t++)
    try_constant(search, operation, t, constant);
}

void join_constants(struct search *search) {
  const struct bank *bank = search->bank;
  struct arena *arena = &search->scratch;
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    const int64_t *values = bank_values(bank, t);
    int64_t constant = find_modulus(bank, values);
    if (constant) try_constant(search, OP_REMAINDER, t, constant);
    constant = find_divisor(bank, values);
    if (constant) try_constant(search, OP_DIVIDE, t, constant);
    if (bank_formula(bank, t)->operation == OP_CONSTANT) continue;
    try_constant(search, OP_BIT_XOR, t, values[0] ^ bank->target[0]);
    if (!checked_add(values[0], bank->target[0], &constant))
      try_constant(search, OP_DISTANCE, t, constant);
    if (!checked_subtract(values[0], bank->target[0], &constant))
      try_constant(search, OP_DISTANCE, t, constant);
    try_dividend(search, t);
    constant = t < bank->leaf_count + bank->count / REDUCED_SHARE ? find_reduced(bank, values) : 0;
    if (constant >= LEAST_REDUCED)
      offer(search, formula_binary(arena, OP_REMAINDER, formula_constant(arena, constant, false),
                                   bank_formula(bank, t)));
  }
  for (size_t i = 0; i < COUNT_OF(duals); i++)
    for (size_t side = 0; side < 2; side++) try_lattice(search, duals[i][side], duals[i][!side]);
}
