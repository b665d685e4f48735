#include "pattern/parts.h"

#include "pattern/offer.h"

#include <string.h>

enum {
  ORIGIN_LIMIT = 64,
  KEYS_FOLLOWED = 2,
  LEAST_SCORE = 4,
  CASES_COST_LIMIT =
      96 /* with more cases and exceptions than this buys, much can be fitted that is false */
};

static const struct formula *search_lesser(struct search *search, const struct sample *part,
                                           int64_t spent) {
  return search_part(search, part, spent, search->effort - 1);
}

/* The row that has the variable `axis` from one row, and the others from another. */
static const struct row *crossing(const struct sample *sample, size_t axis, const struct row *along,
                                  const struct row *rest) {
  int64_t variables[VARIABLE_LIMIT];
  memcpy(variables, rest->variables, sizeof variables);
  variables[axis] = along->variables[axis];
  return sample_find(sample, variables);
}

/* Whether every value is the operation on the values in line with it and with the origin. */
static bool separates(const struct search *search, enum operation operation, size_t axis,
                      const struct row *origin) {
  const struct sample *sample = search->sample;
  for (size_t i = sample->count; i-- > 0;) {
    const struct row *row = &sample->items[i];
    const struct row *left = crossing(sample, axis, row, origin);
    const struct row *right = crossing(sample, axis, origin, row);
    int64_t result = 0;
    if (!left || !right ||
        !operator_apply(&search->environment->primes, operation, left->value, right->value,
                        &result) ||
        result != row->value)
      return false;
  }
  return true;
}

/* A formula for the rows through the origin along the axis, or across it. */
static const struct formula *search_slice(struct search *search, size_t axis,
                                          const struct row *origin, bool along) {
  struct arena *arena = &search->scratch;
  const struct formula *condition = formula_constant(arena, true, true);
  for (size_t i = 0; i < search->sample->variable_count; i++)
    if ((i == axis) != along)
      condition = formula_binary(
          arena, OP_AND, condition,
          formula_by_constant(arena, OP_EQUAL, formula_variable(arena, i), origin->variables[i]));
  struct sample slice =
      sample_where(arena, &search->environment->primes, search->sample, condition);
  return search_lesser(search, &slice, 0);
}

struct monoid {
  enum operation operation;
  int64_t identity;
};

/* The origin is a row whose value is the operation's identity. */
static bool try_separation(struct search *search, struct monoid monoid, size_t axis) {
  const struct sample *sample = search->sample;
  for (size_t i = 0, tried = 0; i < sample->fitted && tried < ORIGIN_LIMIT; i++) {
    const struct row *origin = &sample->items[i];
    if (origin->value != monoid.identity) continue;
    tried++;
    context_poll(search->scratch.context);
    if (!separates(search, monoid.operation, axis, origin)) continue;
    const struct formula *left = search_slice(search, axis, origin, true);
    const struct formula *right = left ? search_slice(search, axis, origin, false) : NULL;
    offer(search, formula_binary(&search->scratch, monoid.operation, left, right));
    return true;
  }
  return false;
}

void parts_by_variable(struct search *search) {
  static const struct monoid monoids[] = {{OP_BIT_XOR, 0},     {OP_ADD, 0}, {OP_MULTIPLY, 1},
                                          {OP_NIM_PRODUCT, 1}, {OP_MAX, 0}, {OP_BIT_OR, 0}};
  const struct sample *sample = search->sample;
  size_t varying = 0;
  for (size_t i = 0; i < sample->variable_count; i++) varying += sample_varies_in(sample, i);
  if (varying < 2 || sample->boolean) return;
  for (size_t axis = 0; axis < sample->variable_count; axis++)
    for (size_t i = 0; i < COUNT_OF(monoids) && sample_varies_in(sample, axis); i++)
      if (search->environment->allowed[monoids[i].operation] &&
          try_separation(search, monoids[i], axis))
        return;
}

/* False if the key has no value on some row, or the table is no function of it. */
static bool tabulate_by_key(struct search *search, const struct formula *key,
                            struct sample *table) {
  const struct sample *sample = search->sample;
  struct row *rows = arena_allocate(&search->scratch, sample->count, sizeof *rows);
  size_t count = 0;
  for (size_t i = 0; i < sample->count; i++) {
    rows[count].value = sample->items[i].value;
    if (formula_evaluate(&search->environment->primes, key, sample->items[i].variables,
                         rows[count].variables))
      count++;
  }
  if (!count) return false;
  *table = sample_arrange(search->scratch.context, rows, count, 1, sample->boolean);
  for (size_t i = 1; i < table->count; i++)
    if (rows[i].variables[0] == rows[i - 1].variables[0]) return false;
  return true;
}

void parts_by_key(struct search *search) {
  for (size_t i = 0, followed = 0; i < search->keys.count && followed < KEYS_FOLLOWED; i++) {
    const struct formula *key = search->keys.items[i].formula;
    struct sample table;
    if (!tabulate_by_key(search, key, &table)) continue;
    followed++;
    offer(search, formula_copy(&search->scratch, search_lesser(search, &table, key->cost), key));
  }
}

static void try_division(struct search *search, const struct formula *condition) {
  struct arena *arena = &search->scratch;
  const struct factor_table *primes = &search->environment->primes;
  struct sample inside = sample_where(arena, primes, search->sample, condition);
  struct sample outside =
      sample_where(arena, primes, search->sample, formula_not(arena, condition));
  int64_t forgone = search->bound > CASES_COST_LIMIT ? search->bound - CASES_COST_LIMIT : 0;
  int64_t spent = forgone + condition->cost;
  const struct formula *then = search_part(search, &inside, spent, EFFORT_LOW);
  if (!then) return;
  const struct formula *otherwise = search_lesser(search, &outside, spent + then->cost);
  offer(search, formula_if(arena, condition, then, otherwise));
}

void parts_by_condition(struct search *search) {
  size_t count = search->effort == EFFORT_FULL ? SPLIT_LIMIT : 2;
  for (size_t i = 0; i < search->conditions.count && i < count; i++)
    if (search->conditions.items[i].score >= LEAST_SCORE)
      try_division(search, search->conditions.items[i].formula);
}
