#include "pattern/formula.h"

#include "value/arithmetic.h"

#include <string.h>

/* So that 2 * n + 1 is preferred to n + 1 + n. */
enum { COEFFICIENT_DISCOUNT = 5 };

static bool is_member(const struct formula *set, int64_t key) {
  int64_t low = 0, high = set->number;
  while (low < high) {
    int64_t middle = low + (high - low) / 2;
    if (set->items[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low < set->number && set->items[low] == key;
}

bool formula_evaluate(const struct factor_table *primes, const struct formula *formula,
                      const int64_t *variables, int64_t *result) {
  enum operation operation = formula->operation;
  const struct formula *const *operands = formula->operands;
  if (!operands[0]) {
    *result = operation == OP_VARIABLE ? variables[formula->number] : formula->number;
    return true;
  }
  int64_t left = 0, right = 0;
  if (!formula_evaluate(primes, operands[0], variables, &left)) return false;
  switch (operation) {
  case OP_LOOKUP:
    if (left < 0 || left >= formula->number) return false;
    *result = formula->items[left];
    return true;
  case OP_MEMBER:
  case OP_NOT_MEMBER: *result = is_member(formula, left) == (operation == OP_MEMBER); return true;
  case OP_IF: return formula_evaluate(primes, operands[left ? 1 : 2], variables, result);
  case OP_AND:
  case OP_OR:
    *result = left;
    return left == (operation == OP_OR) || formula_evaluate(primes, operands[1], variables, result);
  default:
    if (operands[1] && !formula_evaluate(primes, operands[1], variables, &right)) return false;
    return operator_apply(primes, operation, left, right, result);
  }
}

bool formula_equal(const struct formula *left, const struct formula *right) {
  if (left == right) return true;
  if (!left || !right || left->operation != right->operation || left->number != right->number ||
      left->boolean != right->boolean)
    return false;
  for (size_t i = 0; i < COUNT_OF(left->operands); i++)
    if (!formula_equal(left->operands[i], right->operands[i])) return false;
  return !left->items ||
         memcmp(left->items, right->items, (size_t)left->number * sizeof *left->items) == 0;
}

bool formula_reads(const struct formula *formula, size_t variable) {
  for (size_t i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++)
    if (formula_reads(formula->operands[i], variable)) return true;
  return formula->operation == OP_VARIABLE && formula->number == (int64_t)variable;
}

int64_t constant_cost(int64_t number) {
  uint64_t size = magnitude(number);
  unsigned cost = size <= 3 ? (unsigned)size + 1 : size <= 10 ? 5 : 2 + bit_length(size) * 3 / 2;
  return cost + (number < 0 ? 2 : 0);
}

struct formula formula_node(enum operation operation, const struct formula *left,
                            const struct formula *right) {
  return (struct formula){.operation = operation,
                          .boolean = operator_has(operation, TRAIT_BOOLEAN),
                          .cost =
                              operators[operation].cost + left->cost + (right ? right->cost : 0),
                          .operands = {left, right}};
}

static struct formula *keep(struct arena *arena, struct formula formula) {
  return arena_copy(arena, &formula, 1, sizeof formula);
}

static struct formula *copy_parts(struct arena *arena, const struct formula *formula,
                                  const struct formula *replacement) {
  if (replacement && formula->operation == OP_VARIABLE) return copy_parts(arena, replacement, NULL);
  struct formula *copy = keep(arena, *formula);
  if (formula->items)
    copy->items =
        arena_copy(arena, formula->items, (size_t)formula->number, sizeof *formula->items);
  for (size_t i = 0; i < COUNT_OF(copy->operands) && copy->operands[i]; i++)
    copy->operands[i] = copy_parts(arena, formula->operands[i], replacement);
  return copy;
}

const struct formula *formula_copy(struct arena *arena, const struct formula *formula,
                                   const struct formula *replacement) {
  if (!formula) return NULL;
  struct formula *copy = copy_parts(arena, formula, replacement);
  copy->cost = formula->cost + (replacement ? replacement->cost : 0);
  return copy;
}

const struct formula *formula_constant(struct arena *arena, int64_t number, bool boolean) {
  return keep(arena, (struct formula){.operation = OP_CONSTANT,
                                      .boolean = boolean,
                                      .cost = boolean ? 1 : constant_cost(number),
                                      .number = number});
}

const struct formula *formula_variable(struct arena *arena, size_t index) {
  return keep(arena, (struct formula){.operation = OP_VARIABLE,
                                      .cost = operators[OP_VARIABLE].cost,
                                      .number = (int64_t)index});
}

const struct formula *formula_binary(struct arena *arena, enum operation operation,
                                     const struct formula *left, const struct formula *right) {
  return left && right ? keep(arena, formula_node(operation, left, right)) : NULL;
}

const struct formula *formula_unary(struct arena *arena, enum operation operation,
                                    const struct formula *operand) {
  return operand ? keep(arena, formula_node(operation, operand, NULL)) : NULL;
}

const struct formula *formula_ternary(struct arena *arena, enum operation operation,
                                      const struct formula *first, const struct formula *second,
                                      const struct formula *third) {
  if (!first || !second || !third) return NULL;
  struct formula *formula = keep(arena, formula_node(operation, first, second));
  formula->operands[2] = third;
  formula->cost += third->cost;
  return formula;
}

const struct formula *formula_with_operands(struct arena *arena, const struct formula *formula,
                                            const struct formula *const *operands) {
  struct formula *copy = keep(arena, *formula);
  for (size_t i = 0; i < COUNT_OF(copy->operands); i++) copy->operands[i] = operands[i];
  return copy;
}

const struct formula *formula_by_constant(struct arena *arena, enum operation operation,
                                          const struct formula *left, int64_t right) {
  if (operation == OP_ADD && right == 0) return left;
  if ((operation == OP_MULTIPLY || operation == OP_DIVIDE) && right == 1) return left;
  if (operation == OP_ADD && right < 0 && right != INT64_MIN)
    return formula_by_constant(arena, OP_SUBTRACT, left, -right);
  return formula_binary(arena, operation, left, formula_constant(arena, right, false));
}

static enum operation opposite(enum operation operation) {
  static const enum operation pairs[][2] = {{OP_EQUAL, OP_NOT_EQUAL},
                                            {OP_LESS, OP_GREATER_EQUAL},
                                            {OP_GREATER, OP_LESS_EQUAL},
                                            {OP_MEMBER, OP_NOT_MEMBER}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    for (size_t side = 0; side < 2; side++)
      if (pairs[i][side] == operation) return pairs[i][!side];
  return OP_NOT;
}

const struct formula *formula_not(struct arena *arena, const struct formula *condition) {
  if (!condition) return NULL;
  if (condition->operation == OP_NOT) return condition->operands[0];
  if (opposite(condition->operation) == OP_NOT) return formula_unary(arena, OP_NOT, condition);
  struct formula *negation = keep(arena, *condition);
  negation->operation = opposite(condition->operation);
  return negation;
}

static bool is_truth(const struct formula *formula) {
  return formula->boolean && formula->operation == OP_CONSTANT;
}

const struct formula *formula_if(struct arena *arena, const struct formula *condition,
                                 const struct formula *then, const struct formula *otherwise) {
  if (!condition || !then || !otherwise) return NULL;
  if (is_truth(then) && is_truth(otherwise) && then->number != otherwise->number)
    return then->number ? condition : formula_not(arena, condition);
  if (is_truth(then) && otherwise->boolean)
    return then->number ? formula_binary(arena, OP_OR, condition, otherwise)
                        : formula_binary(arena, OP_AND, formula_not(arena, condition), otherwise);
  if (is_truth(otherwise) && then->boolean)
    return formula_if(arena, formula_not(arena, condition), otherwise, then);
  struct formula *choice = keep(arena, formula_node(OP_IF, condition, then));
  choice->boolean = then->boolean && otherwise->boolean;
  choice->operands[2] = otherwise;
  choice->cost += otherwise->cost;
  return choice;
}

static const struct formula *scaled(struct arena *arena, const struct formula *term,
                                    int64_t factor) {
  if (factor == 1) return term;
  struct formula product = formula_node(OP_MULTIPLY, formula_constant(arena, factor, false), term);
  product.cost -= COEFFICIENT_DISCOUNT;
  return keep(arena, product);
}

const struct formula *formula_linear(struct arena *arena, const struct formula *const *terms,
                                     const int64_t *coefficients, size_t count, int64_t constant) {
  const struct formula *sum = NULL;
  for (size_t i = 0; i < count; i++) {
    if (!terms[i] || coefficients[i] == INT64_MIN) return NULL;
    if (coefficients[i] <= 0) continue;
    const struct formula *term = scaled(arena, terms[i], coefficients[i]);
    sum = sum ? formula_binary(arena, OP_ADD, sum, term) : term;
  }
  if (!sum && constant) {
    sum = formula_constant(arena, constant, false);
    constant = 0;
  }
  for (size_t i = 0; i < count; i++) {
    if (coefficients[i] >= 0) continue;
    const struct formula *term = scaled(arena, terms[i], -coefficients[i]);
    sum =
        sum ? formula_binary(arena, OP_SUBTRACT, sum, term) : formula_unary(arena, OP_NEGATE, term);
  }
  return sum ? formula_by_constant(arena, OP_ADD, sum, constant)
             : formula_constant(arena, 0, false);
}

static struct formula *with_items(struct arena *arena, enum operation operation,
                                  const struct formula *key, const int64_t *items, size_t count) {
  struct formula *formula = keep(arena, formula_node(operation, key, NULL));
  formula->items = arena_copy(arena, items, count, sizeof *items);
  formula->number = (int64_t)count;
  return formula;
}

/* A set costs its members but for those inside a run, or a bit for each number that it spans if
 * that is less. */
const struct formula *formula_member(struct arena *arena, const struct formula *key,
                                     const int64_t *members, size_t count) {
  if (!key || count == 1) return formula_by_constant(arena, OP_EQUAL, key, members[0]);
  struct formula *formula = with_items(arena, OP_MEMBER, key, members, count);
  int64_t listed = 0;
  for (size_t i = 1; i < count; i++)
    if (i + 1 == count || members[i + 1] - 1 != members[i - 1] + 1)
      listed += constant_cost(members[i]);
  uint64_t span = (uint64_t)members[count - 1] - (uint64_t)members[0];
  formula->cost += constant_cost(members[0]) + (span < (uint64_t)listed ? (int64_t)span : listed);
  return formula;
}

const struct formula *formula_as_truth(struct arena *arena, const struct formula *number) {
  if (number->operation == OP_CONSTANT) return formula_constant(arena, number->number != 0, true);
  return formula_by_constant(arena, OP_NOT_EQUAL, number, 0);
}

const struct formula *formula_as_number(struct arena *arena, const struct formula *formula) {
  if (!formula->boolean) return formula;
  if (formula->operation == OP_CONSTANT) return formula_constant(arena, formula->number, false);
  return formula_if(arena, formula, formula_constant(arena, 1, false),
                    formula_constant(arena, 0, false));
}

static bool compares_with_constant(const struct formula *test) {
  return test->operation == OP_EQUAL && test->operands[1]->operation == OP_CONSTANT;
}

static bool tests_same_variable(const struct formula *left, const struct formula *right) {
  const struct formula *first = left->operands[0], *second = right->operands[0];
  return first->operation == OP_VARIABLE && second->operation == OP_VARIABLE &&
         first->number == second->number;
}

/* n == 1 or n == 4 becomes n in {1, 4}. */
const struct formula *formula_either(struct arena *arena, const struct formula *left,
                                     const struct formula *right) {
  if (!left || !right) return NULL;
  bool single = compares_with_constant(left);
  if (!(single || left->operation == OP_MEMBER) || !compares_with_constant(right) ||
      !tests_same_variable(left, right))
    return formula_binary(arena, OP_OR, left, right);
  size_t count = single ? 1 : (size_t)left->number, at = count;
  const int64_t *old = single ? &left->operands[1]->number : left->items;
  int64_t *members = arena_allocate(arena, count + 1, sizeof *members);
  int64_t added = right->operands[1]->number;
  memcpy(members, old, count * sizeof *members);
  for (; at > 0 && members[at - 1] > added; at--) members[at] = members[at - 1];
  members[at] = added;
  return formula_member(arena, left->operands[0], members, count + 1);
}

static const struct formula *lookup_truth(struct arena *arena, const struct formula *key,
                                          const int64_t *values, size_t count) {
  size_t trues = 0, changes = 0, change = 0;
  for (size_t i = 0; i < count; i++) {
    trues += values[i] != 0;
    if (i && values[i] != values[i - 1]) changes++, change = i;
  }
  bool rare = trues * 2 < count || (trues * 2 == count && values[0]);
  if (changes == 1 && change > 1 && change + 1 < count)
    return formula_by_constant(arena, values[0] ? OP_LESS : OP_GREATER_EQUAL, key, (int64_t)change);
  int64_t *members = arena_allocate(arena, count / 2, sizeof *members);
  size_t member_count = 0;
  for (size_t i = 0; i < count; i++)
    if (values[i] == rare) members[member_count++] = (int64_t)i;
  const struct formula *member = formula_member(arena, key, members, member_count);
  return rare ? member : formula_not(arena, member);
}

const struct formula *formula_lookup(struct arena *arena, const struct formula *key,
                                     const int64_t *values, size_t count, bool boolean) {
  int64_t least = values[0], most = values[0];
  for (size_t i = 1; i < count; i++) {
    if (values[i] < least) least = values[i];
    if (values[i] > most) most = values[i];
  }
  if (!key) return NULL;
  if (least == most) return formula_constant(arena, least, boolean);
  if (boolean) return lookup_truth(arena, key, values, count);
  struct formula *formula = with_items(arena, OP_LOOKUP, key, values, count);
  int64_t entry_cost = 1 + bit_length((uint64_t)most - (uint64_t)least);
  formula->cost += constant_cost(least) + entry_cost * (int64_t)count;
  return formula;
}
