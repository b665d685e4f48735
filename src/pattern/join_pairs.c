/* One operation on two terms. XOR and equality find the partner by hashing. For the others, each
   side first drops the terms that could not give the table with any partner; what is left is paired
   cheapest first, and a pair is nearly always dismissed at the first probe. */
#include "pattern/joins.h"

#include "pattern/buckets.h"
#include "pattern/offer.h"
#include "value/arithmetic.h"

enum {
  DIRECT_TOLERANCE = 6, /* a term may miss one probe in this many, and still be offered */
  PAIRS_PER_TERM = 12,  /* the ith term on one side meets this times the bank's size over i */
  PARTNER_LIMIT = 24
};

void join_direct(struct search *search) {
  const struct bank *bank = search->bank;
  offer(search, bank_find(bank, bank->target));
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    size_t misses = (size_t)__builtin_popcountll(bank->all ^ bank->terms[t].agreement);
    if (misses * DIRECT_TOLERANCE <= bank->probe_count ||
        bank->terms[t].formula.operation == OP_CONSTANT)
      offer(search, bank_formula(bank, t));
    if (search->sample->boolean && bank_formula(bank, t)->boolean &&
        (bank->probe_count - misses) * DIRECT_TOLERANCE <= bank->probe_count)
      offer(search, formula_not(&search->scratch, bank_formula(bank, t)));
  }
}

void join_xor(struct search *search) {
  const struct bank *bank = search->bank;
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    int64_t partner[PROBE_LIMIT];
    const int64_t *values = bank_values(bank, t);
    for (size_t i = 0; i < bank->probe_count; i++) partner[i] = values[i] ^ bank->target[i];
    offer(search, formula_binary(&search->scratch, OP_BIT_XOR, bank_find(bank, partner),
                                 bank_formula(bank, t)));
  }
}

static bool divides(int64_t divisor, int64_t number) {
  return divisor ? divisor == -1 || number % divisor == 0 : number == 0;
}

/* Whether the operation can give `result` with this operand on that side. */
static bool can_give(enum operation operation, bool on_left, int64_t operand, int64_t result) {
  switch (operation) {
  case OP_MULTIPLY:
  case OP_LCM: return divides(operand, result);
  case OP_GCD: return result >= 0 && divides(result, operand);
  case OP_DIVIDE: return on_left ? magnitude(operand) >= magnitude(result) : operand > 0;
  case OP_REMAINDER:
    if (!on_left) return result >= 0 && operand > result;
    return operand < 0 || operand == result || operand / 2 >= result;
  case OP_BIT_AND: return (operand & result) == result;
  case OP_BIT_OR: return (operand | result) == result;
  case OP_MIN: return operand >= result;
  case OP_MAX: return operand <= result;
  case OP_DISTANCE: return result >= 0;
  case OP_NIM_PRODUCT: return both_narrow(operand, result) && (operand || !result);
  case OP_SHIFT_LEFT: return on_left ? divides(operand, result) : (uint64_t)operand < 64;
  case OP_SHIFT_RIGHT: return on_left ? operand >= result : (uint64_t)operand < 64;
  default: return true;
  }
}

struct operand {
  int64_t first; /* its value at the first probe, at hand */
  uint32_t term, cost;
};

struct operands {
  struct operand *items;
  size_t count;
};

static void gather(const struct search *search, enum operation operation, bool on_left,
                   struct operands *operands) {
  const struct bank *bank = search->bank;
  operands->count = 0;
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    const int64_t *values = bank_values(bank, t);
    if (operation == OP_REMAINDER && on_left && bank_formula(bank, t)->operation == OP_CONSTANT)
      continue;
    size_t i = 0;
    while (i < bank->probe_count && can_give(operation, on_left, values[i], bank->target[i])) i++;
    if (i == bank->probe_count)
      operands->items[operands->count++] =
          (struct operand){values[0], (uint32_t)t, (uint32_t)bank_formula(bank, t)->cost};
  }
}

static void try_pair(struct search *search, enum operation operation, size_t left, size_t right) {
  const struct bank *bank = search->bank;
  const int64_t *lefts = bank_values(bank, left), *rights = bank_values(bank, right);
  for (size_t i = 0; i < bank->probe_count; i++)
    if (!bank_gives(bank, operation, lefts[i], rights[i], i)) return;
  offer(search, formula_binary(&search->scratch, operation, bank_formula(bank, left),
                               bank_formula(bank, right)));
}

static void scan_pairs(struct search *search, enum operation operation, struct operands lefts,
                       struct operands rights, size_t reach) {
  bool commutative = operator_has(operation, TRAIT_COMMUTATIVE);
  for (size_t i = 0; i < lefts.count; i++) {
    context_poll(search->scratch.context);
    struct operand left = lefts.items[i];
    size_t end = reach / (i + 1) < rights.count ? reach / (i + 1) : rights.count;
    if (commutative && end > i) end = i;
    int64_t spent = operators[operation].cost + (int64_t)left.cost;
    for (size_t j = 0; j < end && search_wants(search, spent + rights.items[j].cost); j++)
      if (bank_gives(search->bank, operation, left.first, rights.items[j].first, 0))
        try_pair(search, operation, left.term, rights.items[j].term);
  }
}

/* An operation that is slow, or that dismisses few pairs, gets a smaller share. */
struct scan {
  enum operation operation;
  size_t slowness;
};

static void scan_all(struct search *search, const struct scan *scans, size_t count) {
  size_t size = search->bank->count;
  struct operands lefts = {arena_allocate(&search->scratch, size, sizeof(struct operand)), 0};
  struct operands rights = {arena_allocate(&search->scratch, size, sizeof(struct operand)), 0};
  for (size_t i = 0; i < count; i++) {
    enum operation operation = scans[i].operation;
    if (!search->environment->allowed[operation]) continue;
    bool commutative = operator_has(operation, TRAIT_COMMUTATIVE);
    gather(search, operation, true, &lefts);
    if (!commutative) gather(search, operation, false, &rights);
    scan_pairs(search, operation, lefts, commutative ? lefts : rights,
               PAIRS_PER_TERM * size / scans[i].slowness);
  }
}

void join_pairs(struct search *search) {
  static const struct scan scans[] = {
      {OP_MULTIPLY, 1},   {OP_DIVIDE, 2},      {OP_REMAINDER, 2},   {OP_BIT_AND, 2}, {OP_BIT_OR, 2},
      {OP_MIN, 2},        {OP_MAX, 2},         {OP_DISTANCE, 4},    {OP_GCD, 8},     {OP_LCM, 8},
      {OP_SHIFT_LEFT, 4}, {OP_SHIFT_RIGHT, 8}, {OP_NIM_PRODUCT, 32}};
  scan_all(search, scans, COUNT_OF(scans));
}

/* Compares a term with the extreme that it reaches on the fitted rows where the table is `truth`.
 */
static void try_threshold(struct search *search, size_t term, bool truth) {
  const struct bank *bank = search->bank;
  const int64_t *values = bank_values(bank, term);
  int64_t top = INT64_MIN, bottom = INT64_MAX;
  for (size_t i = 0; i < bank->probe_count && top < bottom; i++) {
    if (bank->target[i] == truth && values[i] > top) top = values[i];
    if (bank->target[i] != truth && values[i] < bottom) bottom = values[i];
  }
  if (top >= bottom || top == INT64_MIN || bottom == INT64_MAX) return;
  const struct formula *formula = bank_formula(bank, term);
  for (size_t i = 0; i < search->sample->fitted; i++) {
    const struct row *row = &search->sample->items[i];
    int64_t value = 0;
    if (row->value == truth &&
        formula_evaluate(&search->environment->primes, formula, row->variables, &value) &&
        value > top && value < bottom)
      top = value;
  }
  search->budget -= (int64_t)search->sample->fitted;
  offer(search,
        formula_by_constant(&search->scratch, truth ? OP_LESS_EQUAL : OP_GREATER, formula, top));
}

void join_orders(struct search *search) {
  static const struct scan scans[] = {{OP_LESS, 8}, {OP_LESS_EQUAL, 8}};
  const struct bank *bank = search->bank;
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    try_threshold(search, t, true);
    try_threshold(search, t, false);
  }
  scan_all(search, scans, COUNT_OF(scans));
}

/* Terms that are equal wherever the table is `truth` fall into one bucket. */
static void match_where(struct search *search, bool truth) {
  const struct bank *bank = search->bank;
  enum operation operation = truth ? OP_EQUAL : OP_NOT_EQUAL;
  uint64_t weights[PROBE_LIMIT];
  for (size_t i = 0; i < bank->probe_count; i++)
    weights[i] = bank->target[i] == truth ? bank->weights[i] : 0;
  struct buckets buckets = buckets_new(&search->scratch, bank->count);
  for (size_t t = 0; t < bank->count && search_wants(search, bank_formula(bank, t)->cost); t++) {
    const int64_t *values = bank_values(bank, t);
    uint64_t hash = 0;
    for (size_t i = 0; i < bank->probe_count; i++) hash += (uint64_t)values[i] * weights[i];
    size_t partners[PARTNER_LIMIT];
    size_t count = buckets_add(&buckets, hash, t, partners, PARTNER_LIMIT);
    bool constant = bank_formula(bank, t)->operation == OP_CONSTANT;
    for (size_t i = 0; i < count; i++)
      try_pair(search, operation, constant ? partners[i] : t, constant ? t : partners[i]);
  }
}

void join_equalities(struct search *search) {
  match_where(search, true);
  match_where(search, false);
}
