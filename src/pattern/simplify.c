#include "pattern/simplify.h"

#include "value/arithmetic.h"

enum {
  ENTRIES_PER_TEST = 8, /* in length, one `if` is worth this much of a list */
  TERM_LIMIT = 8,
  LONGEST_CHAIN = 64,
  LONGEST_INTERVAL = 4096
};

static bool is_constant(const struct formula *formula) {
  return formula && formula->operation == OP_CONSTANT;
}

static bool is_number(const struct formula *formula, int64_t number) {
  return is_constant(formula) && formula->number == number;
}

/* The c of x + c or x - c. */
static bool is_offset(const struct formula *formula, int64_t *offset) {
  bool sum = formula->operation == OP_ADD;
  if ((!sum && formula->operation != OP_SUBTRACT) || !is_constant(formula->operands[1]))
    return false;
  return !checked_multiply(formula->operands[1]->number, sum ? 1 : -1, offset);
}

/* A sum taken apart, with like terms collected. */
struct terms {
  size_t count, written; /* `written` counts each time that a term or a constant stood in the sum */
  const struct formula *items[TERM_LIMIT];
  int64_t coefficients[TERM_LIMIT], constant;
};

static bool collect(struct terms *terms, const struct formula *formula, int sign) {
  enum operation operation = formula->operation;
  const struct formula *const *operands = formula->operands;
  if (operation == OP_NEGATE) return collect(terms, operands[0], -sign);
  if (operation == OP_ADD || operation == OP_SUBTRACT)
    return collect(terms, operands[0], sign) &&
           collect(terms, operands[1], operation == OP_ADD ? sign : -sign);
  terms->written++;
  if (is_constant(formula))
    return !(sign > 0 ? checked_add : checked_subtract)(terms->constant, formula->number,
                                                        &terms->constant);
  size_t at = 0;
  while (at < terms->count && !formula_equal(terms->items[at], formula)) at++;
  if (at == TERM_LIMIT) return false;
  if (at == terms->count) terms->items[terms->count++] = formula;
  terms->coefficients[at] += sign;
  return true;
}

/* A sum is regrouped only if terms cancel: its grouping may be what keeps it from overflowing. */
static const struct formula *tidy_sum(struct arena *arena, const struct formula *formula) {
  const struct formula *left = formula->operands[0], *right = formula->operands[1];
  struct terms terms = {0};
  if (collect(&terms, formula, 1)) {
    size_t needed = terms.constant != 0;
    for (size_t i = 0; i < terms.count; i++) needed += magnitude(terms.coefficients[i]);
    if (needed < terms.written)
      return formula_linear(arena, terms.items, terms.coefficients, terms.count, terms.constant);
  }
  int64_t offset = 0;
  if (right->operation == OP_NEGATE)
    return formula_binary(arena, formula->operation == OP_ADD ? OP_SUBTRACT : OP_ADD, left,
                          right->operands[0]);
  return is_offset(formula, &offset) ? formula_by_constant(arena, OP_ADD, left, offset) : formula;
}

static const struct formula *tidy_division(struct arena *arena, const struct facts *facts,
                                           const struct formula *formula) {
  enum operation operation = formula->operation;
  const struct formula *left = formula->operands[0], *right = formula->operands[1];
  struct range dividend = range_of(facts, left);
  if (operation == OP_DIVIDE ? is_number(right, 1)
                             : dividend.least >= 0 && dividend.most < range_of(facts, right).least)
    return left;
  if (left->operation != operation || !is_constant(left->operands[1]) || !is_constant(right) ||
      right->number < 1)
    return formula;
  int64_t divisor = right->number, inner = left->operands[1]->number;
  if (operation == OP_DIVIDE ? checked_multiply(inner, divisor, &divisor) : inner % divisor != 0)
    return formula;
  return formula_by_constant(arena, operation, left->operands[0], divisor);
}

/* Its own spelling would say n - 1 + 1. */
static const struct formula *tidy_triangle(struct arena *arena, const struct facts *facts,
                                           const struct formula *formula) {
  const struct formula *side = formula->operands[0];
  int64_t offset = 0;
  if (!is_offset(side, &offset)) return formula;
  const struct formula *next =
      formula_simplify(arena, facts, formula_by_constant(arena, OP_ADD, side, 1));
  return formula_binary(arena, OP_MULTIPLY, formula_by_constant(arena, OP_DIVIDE, next, 2),
                        formula_by_constant(arena, OP_BIT_OR, side, 1));
}

static const struct formula *tidy_extreme(const struct facts *facts,
                                          const struct formula *formula) {
  const struct formula *const *operands = formula->operands;
  for (size_t i = 0; i < 2; i++)
    if (formula_equal(operands[0], operands[1]) ||
        range_of(facts, operands[i]).most <= range_of(facts, operands[!i]).least)
      return operands[formula->operation == OP_MIN ? i : !i];
  return formula;
}

static const struct formula *tidy_comparison(struct arena *arena, const struct formula *formula) {
  enum operation operation = formula->operation;
  const struct formula *left = formula->operands[0], *right = formula->operands[1];
  int64_t offset = 0;
  if (!is_constant(right)) return formula;
  if (is_offset(left, &offset) && !checked_subtract(right->number, offset, &offset))
    return formula_by_constant(arena, operation, left->operands[0], offset);
  if (operation > OP_NOT_EQUAL) return formula;
  if (left->boolean && (uint64_t)right->number <= 1)
    return right->number == (operation == OP_EQUAL) ? left : formula_not(arena, left);
  if (left->operation == OP_LOWEST_BIT && right->number == 1)
    return formula_by_constant(arena, operation,
                               formula_by_constant(arena, OP_REMAINDER, left->operands[0], 2), 1);
  return formula;
}

static bool is_short(struct range range) {
  return !range_is_empty(range) && range.most - range.least < LONGEST_INTERVAL;
}

/* The set of a short range, which is written as 4 <= x <= 81. */
static const struct formula *interval(struct arena *arena, const struct formula *key,
                                      struct range range) {
  size_t count = (size_t)(range.most - range.least + 1);
  int64_t *members = arena_allocate(arena, count, sizeof *members);
  for (size_t i = 0; i < count; i++) members[i] = (int64_t)(range.least + i);
  return formula_member(arena, key, members, count);
}

/* What lies between the members, if they are two runs and not both single. Else it is empty. */
static struct range find_gap(const int64_t *first, const int64_t *last) {
  bool several = last - first > 1;
  while (first < last && first[1] - 1 == *first) first++;
  while (first < last && last[-1] + 1 == *last) last--;
  if (!several || last != first + 1) return (struct range){1, 0};
  return (struct range){*first + 1, *last - 1};
}

static const struct formula *tidy_membership(struct arena *arena, const struct facts *facts,
                                             const struct formula *formula) {
  const struct formula *key = formula->operands[0], *test = NULL;
  struct range keys = range_of(facts, key);
  const int64_t *first = formula->items, *last = first + formula->number - 1;
  while (first < last && *first < keys.least) first++;
  while (first<last && * last> keys.most) last--;
  bool run = last > first && (range_end)*last - *first == last - first;
  if (run && *first == keys.least)
    test = formula_by_constant(arena, OP_LESS_EQUAL, key, *last);
  else if (run && *last == keys.most)
    test = formula_by_constant(arena, OP_GREATER_EQUAL, key, *first);
  else if (*first == keys.least && *last == keys.most && is_short(find_gap(first, last)))
    test = formula_not(arena, interval(arena, key, find_gap(first, last)));
  else
    test = formula_member(arena, key, first, (size_t)(last - first + 1));
  return formula->operation == OP_MEMBER ? test : formula_not(arena, test);
}

/* A list of a few long runs becomes a chain of comparisons, and 0, 1, 2 the key itself. */
static const struct formula *tidy_lookup(struct arena *arena, const struct formula *formula) {
  const struct formula *key = formula->operands[0];
  const int64_t *items = formula->items;
  int64_t count = formula->number, changes = 0, rises = 0;
  for (int64_t i = 1; i < count; i++) {
    changes += items[i] != items[i - 1];
    rises += (range_end)items[i] - items[i - 1] == 1;
  }
  if (rises == count - 1) return formula_by_constant(arena, OP_ADD, key, items[0]);
  if (changes * ENTRIES_PER_TEST > count || changes > LONGEST_CHAIN) return formula;
  const struct formula *chain = formula_constant(arena, items[count - 1], false);
  for (int64_t i = count - 1; i > 0; i--)
    if (items[i] != items[i - 1])
      chain = formula_if(arena, formula_by_constant(arena, OP_LESS, key, i),
                         formula_constant(arena, items[i - 1], false), chain);
  return chain;
}

/* Whether the test is, or is the denial of, `key in {members}`. */
static bool lists_members(const struct formula *test, bool denied, const int64_t **members,
                          size_t *count) {
  bool set = test->operation == (denied ? OP_NOT_MEMBER : OP_MEMBER);
  if (!set &&
      (test->operation != (denied ? OP_NOT_EQUAL : OP_EQUAL) || !is_constant(test->operands[1])))
    return false;
  *members = set ? test->items : &test->operands[1]->number;
  *count = set ? (size_t)test->number : 1;
  return true;
}

/* x == 1 or x in {2, 5} becomes x in {1, 2, 5}. NULL for tests of another kind. */
static const struct formula *merge_tests(struct arena *arena, const struct formula *left,
                                         const struct formula *right, bool denied) {
  const int64_t *first = NULL, *second = NULL;
  size_t firsts = 0, seconds = 0, count = 0;
  if (!lists_members(left, denied, &first, &firsts) ||
      !lists_members(right, denied, &second, &seconds) ||
      !formula_equal(left->operands[0], right->operands[0]))
    return NULL;
  int64_t *members = arena_allocate(arena, firsts + seconds, sizeof *members);
  for (size_t i = 0, j = 0; i < firsts || j < seconds;) {
    int64_t next = j == seconds || (i < firsts && first[i] < second[j]) ? first[i++] : second[j++];
    if (!count || members[count - 1] != next) members[count++] = next;
  }
  const struct formula *test = formula_member(arena, left->operands[0], members, count);
  return denied ? formula_not(arena, test) : test;
}

/* Narrows the range to the values of its left side that pass the test, if that is an order. */
static bool narrow_by_order(const struct formula *test, struct range *range) {
  enum operation operation = test->operation;
  if (operation < OP_LESS || operation > OP_GREATER_EQUAL || !is_constant(test->operands[1]))
    return false;
  range_end bound = test->operands[1]->number;
  if (operation <= OP_LESS_EQUAL)
    *range = range_meet(*range, (struct range){-UNBOUNDED, bound - (operation == OP_LESS)});
  else
    *range = range_meet(*range, (struct range){bound + (operation == OP_GREATER), UNBOUNDED});
  return true;
}

/* x < 82 and x >= 4 becomes an interval. NULL for tests of another kind. */
static const struct formula *merge_orders(struct arena *arena, const struct formula *left,
                                          const struct formula *right) {
  struct range range = ANY_INTEGER;
  bool merges = narrow_by_order(left, &range) && narrow_by_order(right, &range) &&
                formula_equal(left->operands[0], right->operands[0]) && is_short(range);
  return merges ? interval(arena, left->operands[0], range) : NULL;
}

static const struct formula *tidy_connective(struct arena *arena, const struct facts *facts,
                                             const struct formula *formula) {
  enum operation operation = formula->operation, dual = operation == OP_OR ? OP_AND : OP_OR;
  const struct formula *left = formula->operands[0], *right = formula->operands[1];
  if (is_number(left, operation == OP_AND)) return right;
  if (is_number(right, operation == OP_AND) || formula_equal(left, right)) return left;
  const struct formula *merged = merge_tests(arena, left, right, operation == OP_AND);
  if (!merged && operation == OP_AND) merged = merge_orders(arena, left, right);
  if (!merged && left->operation == dual && right->operation == dual &&
      formula_equal(left->operands[0], right->operands[0]))
    merged =
        formula_binary(arena, dual, left->operands[0],
                       formula_binary(arena, operation, left->operands[1], right->operands[1]));
  return merged ? formula_simplify(arena, facts, merged) : formula;
}

static const struct formula *tidy(struct arena *arena, const struct facts *facts,
                                  const struct formula *formula) {
  const struct formula *left = formula->operands[0], *right = formula->operands[1];
  switch (formula->operation) {
  case OP_LOOKUP: return tidy_lookup(arena, formula);
  case OP_MEMBER:
  case OP_NOT_MEMBER: return tidy_membership(arena, facts, formula);
  case OP_IF:
    if (formula_equal(right, formula->operands[2])) return right;
    return formula_if(arena, left, right, formula->operands[2]);
  case OP_AND:
  case OP_OR: return tidy_connective(arena, facts, formula);
  case OP_NOT: return formula_not(arena, left);
  case OP_ADD:
  case OP_SUBTRACT: return tidy_sum(arena, formula);
  case OP_NEGATE: return left->operation == OP_NEGATE ? left->operands[0] : formula;
  case OP_MULTIPLY: return is_number(left, 1) ? right : is_number(right, 1) ? left : formula;
  case OP_DIVIDE:
  case OP_REMAINDER: return tidy_division(arena, facts, formula);
  case OP_BIT_XOR:
  case OP_BIT_OR: return is_number(left, 0) ? right : is_number(right, 0) ? left : formula;
  case OP_TRIANGLE: return tidy_triangle(arena, facts, formula);
  case OP_MIN:
  case OP_MAX: return tidy_extreme(facts, formula);
  default:
    return operation_is_comparison(formula->operation) ? tidy_comparison(arena, formula) : formula;
  }
}

/* NULL unless the formula has one value only. */
static const struct formula *as_constant(struct arena *arena, const struct facts *facts,
                                         const struct formula *formula) {
  struct range range = range_of(facts, formula);
  int64_t value = (int64_t)range.least;
  bool single = range.least == range.most && range_within(range, ANY_WORD);
  const struct formula *left = formula->operands[0], *right = formula->operands[1];
  if (!single && formula->operation >= OP_ADD &&
      !operator_has(formula->operation, TRAIT_FACTORING) && is_constant(left) &&
      (!right || is_constant(right)))
    single =
        operator_apply(NULL, formula->operation, left->number, right ? right->number : 0, &value);
  return single ? formula_constant(arena, value, formula->boolean) : NULL;
}

static const struct formula *simplest(struct arena *arena, const struct facts *facts,
                                      const struct formula *formula) {
  const struct formula *operands[COUNT_OF(formula->operands)] = {0};
  for (size_t i = 0; i < COUNT_OF(operands) && formula->operands[i]; i++) {
    struct facts inner = *facts;
    if (!facts_enter(&inner, formula, i))
      return formula_simplify(arena, facts,
                              formula->operands[formula->operation == OP_IF ? 3 - i : 0]);
    operands[i] = formula_simplify(arena, &inner, formula->operands[i]);
  }
  formula = formula_with_operands(arena, formula, operands);
  const struct formula *constant = as_constant(arena, facts, formula);
  return constant ? constant : tidy(arena, facts, formula);
}

const struct formula *formula_simplify(struct arena *arena, const struct facts *domain,
                                       const struct formula *formula) {
  if (!formula->operands[0]) return formula;
  const struct formula *simple = simplest(arena, domain, formula);
  return formula->boolean ? simple : formula_as_number(arena, simple);
}
