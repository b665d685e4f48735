#include "pattern/identities.h"

#include "value/arithmetic.h"

typedef const struct formula *term;

struct algebra {
  struct arena *arena;
  const struct facts *domain;
  struct identities found;
};

static void propose(struct algebra *algebra, term equal) {
  struct identities *found = &algebra->found;
  if (equal && found->count < IDENTITY_LIMIT) found->items[found->count++] = equal;
}

/* These build terms, in a function that has an `algebra`. */
#define NUMBER(number) formula_constant(algebra->arena, number, false)
#define UNARY(operation, x) formula_unary(algebra->arena, OP_##operation, x)
#define BINARY(x, operation, y) formula_binary(algebra->arena, OP_##operation, x, y)
#define BY(x, operation, number) formula_by_constant(algebra->arena, OP_##operation, x, number)
#define RANGE(x) range_of(algebra->domain, x)

static bool fits(const struct algebra *algebra, term x) { return range_within(RANGE(x), ANY_WORD); }

static bool is_sum(term x) { return x->operation == OP_ADD || x->operation == OP_SUBTRACT; }

/* factors[0] * factors[1]. */
static bool as_product(const struct algebra *algebra, term product, term *factors) {
  term x = factors[0] = product->operands[0], y = factors[1] = product->operands[1];
  switch (product->operation) {
  case OP_MULTIPLY: return true;
  case OP_SQUARE: factors[1] = x; return true;
  case OP_SHIFT_LEFT: factors[1] = UNARY(POWER_OF_TWO, y); return true;
  case OP_TRIANGLE:
    factors[0] = BY(BY(x, ADD, 1), DIVIDE, 2), factors[1] = BY(x, BIT_OR, 1);
    return true;
  case OP_LCM:
    factors[0] = BINARY(x, DIVIDE, BY(BINARY(x, GCD, y), MAX, 1));
    return RANGE(x).least >= 0 && RANGE(y).least >= 0;
  default: return false;
  }
}

/* x * y + z. */
struct affine {
  term x, y, z;
};

/* Each way to read the term so; there are four at most. */
static size_t as_affine(const struct algebra *algebra, term sum, struct affine *ways) {
  size_t count = 0;
  for (size_t side = 0; side < (is_sum(sum) ? 2 : 1); side++) {
    term product = is_sum(sum) ? sum->operands[side] : sum, factors[2];
    term rest = is_sum(sum) ? sum->operands[!side] : NUMBER(0);
    if (fits(algebra, product) || !as_product(algebra, product, factors)) continue;
    bool difference = sum->operation == OP_SUBTRACT;
    if (difference && side == 0) rest = UNARY(NEGATE, rest);
    for (size_t i = 0; i < 2; i++)
      ways[count++] = (struct affine){difference && side ? UNARY(NEGATE, factors[i]) : factors[i],
                                      factors[!i], rest};
  }
  return count;
}

/* x % modulus, which is not negative, with no large term where that can be helped. */
static term residue(const struct algebra *algebra, term x, term modulus);

static term congruent(const struct algebra *algebra, term x, term modulus) {
  return fits(algebra, x) ? x : residue(algebra, x, modulus);
}

static term residue(const struct algebra *algebra, term x, term modulus) {
  term left = x->operands[0], right = x->operands[1], factors[2];
  if (fits(algebra, x)) return BINARY(x, REMAINDER, modulus);
  if (as_product(algebra, x, factors))
    return formula_ternary(algebra->arena, OP_PRODUCT_MODULO,
                           congruent(algebra, factors[0], modulus),
                           congruent(algebra, factors[1], modulus), modulus);
  if (x->operation == OP_POWER_OF_TWO) return BINARY(left, POWER_OF_TWO_MODULO, modulus);
  if (x->operation == OP_DIVIDE && RANGE(right).least > 0)
    return BINARY(residue(algebra, left, BINARY(right, MULTIPLY, modulus)), DIVIDE, right);
  if (x->operation == OP_NEGATE) x = UNARY(NEGATE, residue(algebra, left, modulus));
  if (is_sum(x))
    x = formula_binary(algebra->arena, x->operation, congruent(algebra, left, modulus),
                       congruent(algebra, right, modulus));
  return BINARY(x, REMAINDER, modulus);
}

static term capped(const struct algebra *algebra, term x, range_end cap);

static term capped_product(const struct algebra *algebra, const term *factors, range_end cap) {
  size_t large = RANGE(factors[0]).most < RANGE(factors[1]).most;
  term other = capped(algebra, factors[!large], cap);
  term enough = BY(BINARY(NUMBER((int64_t)cap), DIVIDE, BY(other, MAX, 1)), ADD, 1);
  return BINARY(BINARY(capped(algebra, factors[large], cap + 1), MIN, enough), MULTIPLY, other);
}

/* Equal to x where that is below the positive cap, and elsewhere no less than the cap. */
static term capped(const struct algebra *algebra, term x, range_end cap) {
  if (RANGE(x).most <= INT64_MAX / 2 || cap < 1 || cap >= INT64_MAX / 2) return x;
  term left = x->operands[0], right = x->operands[1], factors[2];
  if (x->operation == OP_MULTIPLY && formula_equal(left, right)) x = UNARY(SQUARE, left);
  if (x->operation == OP_POWER_OF_TWO)
    return UNARY(POWER_OF_TWO, BY(capped(algebra, left, 64), MIN, bit_length((uint64_t)cap - 1)));
  if (x->operation == OP_SQUARE || (x->operation == OP_TRIANGLE && RANGE(left).least >= 0)) {
    int64_t root = 0;
    checked_isqrt((int64_t)cap * (x->operation == OP_SQUARE ? 1 : 2), &root);
    if (RANGE(left).least < 0) left = BY(left, DISTANCE, 0);
    return formula_unary(algebra->arena, x->operation,
                         BY(capped(algebra, left, root + 1), MIN, root + 1));
  }
  if (as_product(algebra, x, factors) && RANGE(factors[0]).least >= 0 &&
      RANGE(factors[1]).least >= 0)
    return capped_product(algebra, factors, cap);
  if (x->operation == OP_ADD && RANGE(left).least >= 0 && RANGE(right).least >= 0)
    return BINARY(capped(algebra, left, cap), ADD, capped(algebra, right, cap));
  if (is_sum(x) && fits(algebra, right)) {
    range_end loss = x->operation == OP_ADD ? -RANGE(right).least : RANGE(right).most;
    return formula_binary(algebra->arena, x->operation, capped(algebra, left, cap + loss), right);
  }
  if (x->operation == OP_DIVIDE && RANGE(right).least > 0 && fits(algebra, right))
    return BINARY(capped(algebra, left, cap * RANGE(right).most), DIVIDE, right);
  return fits(algebra, x) ? BY(x, MIN, (int64_t)cap) : x;
}

/* For an operation that cannot tell the values of one operand apart, once they pass the other. */
static void cap_operand(struct algebra *algebra, term whole, size_t side) {
  term operands[] = {whole->operands[0], whole->operands[1]};
  range_end most = RANGE(operands[!side]).most;
  operands[side] = capped(algebra, operands[side], most < 0 ? 1 : most + 1);
  propose(algebra, formula_binary(algebra->arena, whole->operation, operands[0], operands[1]));
}

/* x * y <= z just when x <= z / y. */
static void divide_order(struct algebra *algebra, term whole, size_t side) {
  term factors[2], z = whole->operands[!side];
  if (whole->operation < OP_LESS || !as_product(algebra, whole->operands[side], factors)) return;
  bool below = (whole->operation <= OP_LESS_EQUAL) == (side == 0);
  bool strict = whole->operation == OP_LESS || whole->operation == OP_GREATER;
  if (below == strict) z = BY(z, SUBTRACT, 1);
  enum operation order = below ? OP_LESS_EQUAL : OP_GREATER;
  for (size_t i = 0; i < 2; i++) {
    term y = factors[i];
    if (RANGE(y).least < 0) continue;
    propose(algebra,
            formula_if(algebra->arena, BY(y, EQUAL, 0),
                       formula_binary(algebra->arena, order, NUMBER(0), z),
                       formula_binary(algebra->arena, order, factors[!i], BINARY(z, DIVIDE, y))));
  }
}

static void rewrite_comparison(struct algebra *algebra, term whole) {
  for (size_t side = 0; side < 2; side++) {
    term x = whole->operands[side];
    if (fits(algebra, x)) continue;
    cap_operand(algebra, whole, side);
    divide_order(algebra, whole, side);
    if (!is_sum(x) || fits(algebra, x->operands[0])) continue;
    term moved[2];
    moved[side] = x->operands[0];
    moved[!side] = formula_binary(algebra->arena, x->operation == OP_ADD ? OP_SUBTRACT : OP_ADD,
                                  whole->operands[!side], x->operands[1]);
    propose(algebra, formula_binary(algebra->arena, whole->operation, moved[0], moved[1]));
  }
}

static void split_divisor(struct algebra *algebra, term dividend, term divisor) {
  term factors[2];
  if (fits(algebra, divisor) || !as_product(algebra, divisor, factors) ||
      RANGE(factors[0]).least < 0 || RANGE(factors[1]).least < 0)
    return;
  term x = factors[0], y = factors[1];
  propose(algebra, BINARY(BINARY(dividend, DIVIDE, x), DIVIDE, y));
  propose(algebra, BINARY(BINARY(dividend, DIVIDE, BINARY(x, MAX, y)), DIVIDE, BINARY(x, MIN, y)));
}

static void rewrite_quotient(struct algebra *algebra, term dividend, term divisor) {
  if (RANGE(divisor).least < 0) return;
  split_divisor(algebra, dividend, divisor);
  if (fits(algebra, dividend) || !fits(algebra, divisor)) return;
  term left = dividend->operands[0], right = dividend->operands[1], factors[2];
  if (as_product(algebra, dividend, factors))
    propose(algebra,
            formula_ternary(algebra->arena, OP_PRODUCT_OVER, factors[0], factors[1], divisor));
  struct affine ways[4];
  for (size_t i = 0, count = as_affine(algebra, dividend, ways); i < count; i++) {
    term rest =
        BINARY(BINARY(BINARY(ways[i].x, REMAINDER, divisor), MULTIPLY, ways[i].y), ADD, ways[i].z);
    if (ways[i].x->operation == OP_REMAINDER) continue; /* it has been split already */
    propose(algebra, BINARY(BINARY(BINARY(ways[i].x, DIVIDE, divisor), MULTIPLY, ways[i].y), ADD,
                            BINARY(rest, DIVIDE, divisor)));
  }
  if (!is_sum(dividend)) return;
  term rest =
      formula_binary(algebra->arena, dividend->operation, residue(algebra, left, divisor), right);
  propose(algebra, BINARY(BINARY(left, DIVIDE, divisor), ADD, BINARY(rest, DIVIDE, divisor)));
}

/* In a * b - 1 the product may overflow where the whole does not. */
static void rewrite_sum(struct algebra *algebra, term sum) {
  term left = sum->operands[0], right = sum->operands[1];
  if (sum->operation == OP_SUBTRACT && left->operation == OP_SQUARE &&
      right->operation == OP_SQUARE)
    propose(algebra, BINARY(BINARY(left->operands[0], SUBTRACT, right->operands[0]), MULTIPLY,
                            BINARY(left->operands[0], ADD, right->operands[0])));
  if (is_sum(left) && !fits(algebra, left->operands[0]) && fits(algebra, left->operands[1])) {
    term inner = left->operation == OP_ADD ? left->operands[1] : UNARY(NEGATE, left->operands[1]);
    propose(algebra, BINARY(left->operands[0], ADD,
                            formula_binary(algebra->arena, sum->operation, inner, right)));
  }
  struct affine ways[4];
  for (size_t i = 0, count = as_affine(algebra, sum, ways); i < count; i++) {
    term x = ways[i].x, y = ways[i].y, z = ways[i].z;
    if (formula_equal(y, right))
      propose(algebra, BINARY(BY(x, ADD, sum->operation == OP_ADD ? 1 : -1), MULTIPLY, y));
    if (!fits(algebra, z)) continue;
    if (RANGE(z).least < 0 && RANGE(y).least >= 0)
      propose(algebra, BINARY(BINARY(BY(x, SUBTRACT, 1), MULTIPLY, y), ADD, BINARY(y, ADD, z)));
    term half = BINARY(BINARY(BY(x, DIVIDE, 2), MULTIPLY, y), ADD, BY(z, DIVIDE, 2));
    term rest = BINARY(BINARY(BY(x, REMAINDER, 2), MULTIPLY, y), ADD, BY(z, REMAINDER, 2));
    propose(algebra, BINARY(BINARY(NUMBER(2), MULTIPLY, half), ADD, rest));
  }
}

/* A factor of 0 hides the overflow of the other. */
static void guard_zero(struct algebra *algebra, term product, term factor) {
  if (RANGE(factor).least == 0)
    propose(algebra, formula_if(algebra->arena, BY(factor, EQUAL, 0), NUMBER(0), product));
}

static void rewrite_by_residue(struct algebra *algebra, term whole, term x, term y) {
  if (fits(algebra, x) || RANGE(y).least < 0 || RANGE(y).most >= INT64_MAX / 2) return;
  if (whole->operation == OP_BIT_AND) {
    term power = NUMBER(INT64_C(1) << bit_length((uint64_t)RANGE(y).most));
    propose(algebra, BINARY(residue(algebra, x, power), BIT_AND, y));
  } else {
    propose(algebra, formula_if(algebra->arena, BY(y, EQUAL, 0), BY(x, DISTANCE, 0),
                                BINARY(residue(algebra, x, y), GCD, y)));
  }
}

static void rewrite(struct algebra *algebra, term whole) {
  term x = whole->operands[0], y = whole->operands[1];
  switch (whole->operation) {
  case OP_ADD:
  case OP_SUBTRACT: rewrite_sum(algebra, whole); break;
  case OP_MULTIPLY:
  case OP_LCM: guard_zero(algebra, whole, y), guard_zero(algebra, whole, x); break;
  case OP_SHIFT_LEFT: guard_zero(algebra, whole, x); break;
  case OP_SHIFT_RIGHT:
    if (fits(algebra, x))
      propose(algebra, BINARY(x, SHIFT_RIGHT, BY(capped(algebra, y, 63), MIN, 63)));
    break;
  case OP_DIVIDE:
    rewrite_quotient(algebra, x, y);
    if (RANGE(x).least >= 0) cap_operand(algebra, whole, 1);
    break;
  case OP_REMAINDER:
    if (RANGE(y).least >= 0) propose(algebra, residue(algebra, x, y));
    if (RANGE(x).least >= 0) cap_operand(algebra, whole, 1);
    break;
  case OP_DISTANCE:
    propose(algebra, formula_if(algebra->arena, BINARY(x, LESS, y), BINARY(y, SUBTRACT, x),
                                BINARY(x, SUBTRACT, y)));
    break;
  case OP_MIN: cap_operand(algebra, whole, fits(algebra, x)); break;
  case OP_GCD:
  case OP_BIT_AND:
    rewrite_by_residue(algebra, whole, x, y), rewrite_by_residue(algebra, whole, y, x);
    break;
  case OP_MEMBER:
  case OP_NOT_MEMBER: {
    term key = capped(algebra, x, (range_end)whole->items[whole->number - 1] + 1);
    propose(algebra, formula_with_operands(algebra->arena, whole, (const term[3]){key}));
    break;
  }
  case OP_TRIANGLE_ROOT: {
    term twice = BINARY(NUMBER(2), MULTIPLY, BY(x, ADD, 1));
    propose(algebra, BY(UNARY(ROOT, BINARY(twice, ADD, UNARY(ROOT, twice))), SUBTRACT, 1));
    break;
  }
  case OP_IS_TRIANGLE:
    propose(algebra,
            BINARY(UNARY(TRIANGLE, UNARY(ROOT, BINARY(NUMBER(2), MULTIPLY, x))), EQUAL, x));
    break;
  default:
    if (operation_is_comparison(whole->operation)) rewrite_comparison(algebra, whole);
  }
}

struct identities identities_of(struct arena *arena, const struct facts *domain,
                                const struct formula *whole) {
  struct algebra algebra = {.arena = arena, .domain = domain};
  rewrite(&algebra, whole);
  return algebra.found;
}
