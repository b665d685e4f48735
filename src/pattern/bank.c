#include "pattern/bank.h"

#include "base/map.h"
#include "pattern/probes.h"
#include "value/arithmetic.h"

#include <string.h>

enum {
  COST_LIMIT = 48,
  LARGEST_CONSTANT = 32,
  SEED_LIMIT = 96,
  TRIES_PER_TERM = 6, /* most formulas repeat an earlier one; this bounds the time spent on them */
  NEIGHBOUR_COST = 4, /* of n + 1 and n - 1 */
  SYMMETRIC_COST = 4, /* of min, max and distance of variables that can be swapped */
  UNSYMMETRIC_COST = 7,
  CHEAP_COST = 5 /* only terms this cheap are factored when they are large */
};

struct builder {
  struct bank *bank;
  struct arena *arena;
  uint64_t ceiling; /* terms with larger values are of no use */
  size_t tries_left;
  size_t starts[COST_LIMIT + 2]; /* the first term of each cost */
  size_t seed_count;
  struct formula seeds[SEED_LIMIT];
};

static uint64_t probe_weight(size_t probe) {
  uint64_t word = hash_word(hash_word(probe + 1) >> 7);
  return (word ^ word >> 31) | 1;
}

static uint64_t hash_values(const struct bank *bank, const int64_t *values) {
  uint64_t hash = 0;
  for (size_t i = 0; i < bank->probe_count; i++) hash += (uint64_t)values[i] * bank->weights[i];
  return hash_word(hash);
}

static uint64_t *find_slot(const struct bank *bank, const int64_t *values, uint64_t hash) {
  for (size_t at = hash >> 32;; at++) {
    uint64_t *slot = &bank->slots[at & bank->slot_mask];
    if (!*slot ||
        (*slot >> 32 == hash >> 32 && memcmp(bank_values(bank, (uint32_t)*slot - 1), values,
                                             bank->probe_count * sizeof *values) == 0))
      return slot;
  }
}

const struct formula *bank_find(const struct bank *bank, const int64_t *values) {
  uint64_t slot = *find_slot(bank, values, hash_values(bank, values));
  return slot ? bank_formula(bank, (uint32_t)slot - 1) : NULL;
}

static bool is_full(const struct builder *builder) {
  return builder->bank->count == builder->bank->capacity || builder->tries_left == 0;
}

static int64_t *next_values(struct bank *bank) {
  return &bank->values[bank->count * bank->probe_count];
}

/* Keeps the formula whose values are in `next_values`, if they are new. */
static void admit(struct builder *builder, struct formula formula) {
  struct bank *bank = builder->bank;
  const int64_t *values = next_values(bank);
  uint64_t hash = hash_values(bank, values), *slot = find_slot(bank, values, hash);
  if (*slot) return;
  struct term term = {.formula = formula};
  bool varies = false;
  for (size_t i = 0; i < bank->probe_count; i++) {
    term.agreement |= (uint64_t)(values[i] == bank->target[i]) << i;
    term.largest |= magnitude(values[i]);
    varies |= values[i] != values[0];
  }
  if (term.largest > builder->ceiling || (!varies && formula.operation != OP_CONSTANT)) return;
  bank->terms[bank->count++] = term;
  *slot = hash >> 32 << 32 | bank->count;
}

static void try_operation(struct builder *builder, enum operation operation, size_t left,
                          size_t right) {
  struct bank *bank = builder->bank;
  const struct factor_table *primes = &bank->environment->primes;
  const struct term *first = &bank->terms[left];
  if (operator_has(operation, TRAIT_FACTORING) && first->largest >= (uint64_t)primes->size &&
      first->formula.cost > CHEAP_COST)
    return;
  builder->tries_left--;
  if (!operator_apply_all(primes, operation, bank_values(bank, left), bank_values(bank, right),
                          next_values(bank), bank->probe_count))
    return;
  const struct formula *second = operators[operation].arity == 2 ? bank_formula(bank, right) : NULL;
  admit(builder, formula_node(operation, &first->formula, second));
}

static bool is_constant(const struct bank *bank, size_t term) {
  return bank_formula(bank, term)->operation == OP_CONSTANT;
}

/* A commutative operation is tried one way round: the costlier operand first, as in n * n + n, and
   a constant last, as in n + 1, unless it is a factor. A constant is never reduced: 1 % n is a
   puzzling way to write a test. */
static void try_pair(struct builder *builder, enum operation operation, size_t left, size_t right) {
  const struct bank *bank = builder->bank;
  bool left_constant = is_constant(bank, left), right_constant = is_constant(bank, right);
  if (left_constant && (right_constant || operation == OP_REMAINDER)) return;
  if (operator_has(operation, TRAIT_CONSTANT_RIGHT) && !right_constant) return;
  if (operator_has(operation, TRAIT_COMMUTATIVE)) {
    bool same_cost = bank_formula(bank, left)->cost == bank_formula(bank, right)->cost;
    if (left_constant || right_constant ? left_constant != (operation == OP_MULTIPLY)
        : same_cost                     ? left > right
                                        : left < right)
      return;
  }
  try_operation(builder, operation, left, right);
}

static void try_operands(struct builder *builder, enum operation operation, int64_t cost) {
  const size_t *starts = builder->starts;
  bool unary = operators[operation].arity == 1;
  for (size_t left = unary ? starts[cost] : 0; left < starts[cost + 1] && !is_full(builder);
       left++) {
    context_poll(builder->arena->context);
    if (unary) {
      if (!is_constant(builder->bank, left)) try_operation(builder, operation, left, left);
      continue;
    }
    int64_t rest = cost - bank_formula(builder->bank, left)->cost;
    for (size_t right = starts[rest]; right < starts[rest + 1] && !is_full(builder); right++)
      try_pair(builder, operation, left, right);
  }
}

static bool try_seed(struct builder *builder, const struct formula *seed) {
  struct bank *bank = builder->bank;
  for (size_t i = 0; i < bank->probe_count; i++)
    if (!formula_evaluate(&bank->environment->primes, seed, bank->probes[i]->variables,
                          &next_values(bank)[i]))
      return false;
  admit(builder, *seed);
  return seed->operation != OP_CONSTANT;
}

static void build_level(struct builder *builder, int64_t cost) {
  struct bank *bank = builder->bank;
  for (size_t i = 0; i < builder->seed_count && !is_full(builder); i++)
    if (builder->seeds[i].cost == cost && try_seed(builder, &builder->seeds[i]))
      bank->leaf_count = bank->count;
  for (enum operation operation = 0; operation < OPERATION_COUNT; operation++)
    if (!operator_has(operation, TRAIT_DERIVED) && bank->environment->allowed[operation] &&
        operators[operation].cost < cost)
      try_operands(builder, operation, cost - operators[operation].cost);
  builder->starts[cost + 1] = bank->count;
}

static void add_seed(struct builder *builder, const struct formula *formula, int64_t cost) {
  if (!builder->bank->environment->allowed[formula->operation]) return;
  builder->seeds[builder->seed_count] = *formula;
  builder->seeds[builder->seed_count++].cost = cost;
}

/* Games of several heaps mostly turn on the largest, the smallest, or their difference. */
static void add_extremes(struct builder *builder, const struct formula *const *variables,
                         size_t count) {
  int64_t cost = sample_is_symmetric(builder->bank->sample) ? SYMMETRIC_COST : UNSYMMETRIC_COST;
  static const enum operation extremes[] = {OP_MIN, OP_MAX, OP_DISTANCE};
  for (size_t i = 0; count > 1 && i < COUNT_OF(extremes) - (count > 2); i++) {
    const struct formula *extreme = variables[0];
    for (size_t v = 1; v < count; v++)
      extreme = formula_binary(builder->arena, extremes[i], extreme, variables[v]);
    add_seed(builder, extreme, cost);
  }
}

static void add_seeds(struct builder *builder) {
  struct arena *arena = builder->arena;
  const struct sample *sample = builder->bank->sample;
  const struct formula *variables[VARIABLE_LIMIT];
  size_t count = 0;
  for (size_t i = 0; i < sample->variable_count; i++) {
    if (!sample_varies_in(sample, i)) continue;
    const struct formula *variable = variables[count++] = formula_variable(arena, i);
    add_seed(builder, variable, variable->cost);
    add_seed(builder, formula_by_constant(arena, OP_ADD, variable, 1), NEIGHBOUR_COST);
    add_seed(builder, formula_by_constant(arena, OP_ADD, variable, -1), NEIGHBOUR_COST);
  }
  add_extremes(builder, variables, count);
  for (int64_t number = 0; number <= LARGEST_CONSTANT; number++)
    add_seed(builder, formula_constant(arena, number, false), constant_cost(number));
  /* A large constant inside a formula, as in `100 / n + n`, tends to show in the first row. */
  for (int64_t offset = -1, number = 0; offset <= 1; offset++)
    if (!checked_add(sample->items[0].value, offset, &number) && number > LARGEST_CONSTANT)
      add_seed(builder, formula_constant(arena, number, false), constant_cost(number));
}

/* Room for a product of three variables, or for the square of a value. */
static uint64_t find_ceiling(const struct sample *sample) {
  unsigned variable_bits = 3 * bit_length(sample->largest_variable) + 4;
  unsigned value_bits = 2 * bit_length(sample->largest_value) + 8;
  unsigned bits = variable_bits > value_bits ? variable_bits : value_bits;
  return bits < 64 ? UINT64_C(1) << bits : UINT64_MAX;
}

struct bank *bank_build(struct arena *arena, const struct environment *environment,
                        const struct sample *sample, struct round round, int64_t bound) {
  size_t capacity = round.capacity;
  struct bank *bank = ARENA_NEW(arena, struct bank);
  *bank = (struct bank){.environment = environment, .sample = sample, .capacity = capacity};
  probes_choose(arena, bank, round);
  for (size_t i = 0; i < PROBE_LIMIT; i++) bank->weights[i] = probe_weight(i);
  bank->terms = arena_allocate(arena, capacity, sizeof *bank->terms);
  bank->values = arena_allocate(arena, capacity * bank->probe_count, sizeof *bank->values);
  bank->slot_mask = ((size_t)2 << bit_length(capacity)) - 1;
  bank->slots = arena_allocate(arena, bank->slot_mask + 1, sizeof *bank->slots);

  struct builder *builder = ARENA_NEW(arena, struct builder);
  *builder =
      (struct builder){bank, arena, find_ceiling(sample), .tries_left = TRIES_PER_TERM * capacity};
  add_seeds(builder);
  for (int64_t cost = 1; cost < bound && cost <= COST_LIMIT && !is_full(builder); cost++) {
    build_level(builder, cost);
    if (!is_full(builder)) bank->reach = cost;
  }
  return bank;
}
