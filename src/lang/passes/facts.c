/* What the passes may take as known: the ranges of integers, and so what cannot fail. */
#include "lang/passes/rewriter.h"

#include "value/compare.h"

static const struct value_range any_word = {INT64_MIN, INT64_MAX};

static exact least(exact left, exact right) { return left < right ? left : right; }
static exact most(exact left, exact right) { return left > right ? left : right; }

bool has_own_while(const struct clause *loop) {
  for (const struct clause *clause = loop->next; clause && !is_loop(clause); clause = clause->next)
    if (clause->kind == CLAUSE_WHILE) return true;
  return false;
}

size_t count_loops(const struct clause *clauses, const struct clause *end) {
  size_t count = 0;
  for (; clauses != end; clauses = clauses->next) count += is_loop(clauses);
  return count;
}

/* Each rule runs the clauses before the loop again, so they must be cheap. */
bool may_split_at(const struct rewriter *rewriter, const struct rule *rule,
                  const struct clause *loop) {
  if (rule->kind != RULE_MOVE || has_own_while(loop) ||
      (!rewriter->options.any_order && count_loops(rule->clauses, loop)))
    return false;
  for (const struct clause *clause = rule->clauses; clause != loop; clause = clause->next)
    if (clause->kind == CLAUSE_EACH ||
        (effects_of(NULL, clause->expr) | effects_of(NULL, clause->bound)) &
            ~(unsigned)EFFECT_FAILS)
      return false;
  return true;
}

bool is_same_expr(const struct expr *left, const struct expr *right) {
  if (left->kind != right->kind || left->count != right->count) return false;
  switch (left->kind) {
  case EXPR_LET:
  case EXPR_FOLD:
  case EXPR_SOLVER: return false;
  case EXPR_LITERAL: return left->literal == right->literal && type_equal(left->type, right->type);
  case EXPR_LOCAL:
  case EXPR_FIELD:
    if (left->slot != right->slot) return false;
    break;
  case EXPR_GLOBAL:
  case EXPR_STATE:
  case EXPR_CALL:
    if (left->definition != right->definition) return false;
    break;
  case EXPR_PRIMITIVE:
    if (left->call.primitive != right->call.primitive) return false;
    break;
  default: break;
  }
  for (size_t i = 0; i < left->count; i++)
    if (!is_same_expr(left->operands[i], right->operands[i])) return false;
  return true;
}

/* The type as the game declares it, of a parameter or a part of one; else NULL. */
static const struct type *declared_type(const struct rewriter *rewriter, const struct expr *expr) {
  const struct game_header *header = &rewriter->game->header;
  if (expr->kind == EXPR_FIELD || expr->kind == EXPR_INDEX) {
    const struct type *whole = declared_type(rewriter, expr->operands[0]);
    return whole ? type_item(whole, expr->kind == EXPR_FIELD ? (int64_t)expr->slot : 0) : NULL;
  }
  if (expr->kind != EXPR_LOCAL) return NULL;
  if (expr->slot < header->parameter_count) return header->parameter_types[expr->slot];
  const struct clause *binder = rewriter->slots.items[expr->slot].binder;
  const struct type *whole = binder ? declared_type(rewriter, binder->expr) : NULL;
  if (!whole || binder->kind == CLAUSE_BIND) return whole;
  return binder->kind == CLAUSE_EACH ? type_element(whole) : NULL;
}

static struct value_range range_of_loop(struct rewriter *rewriter, const struct clause *loop) {
  if (loop->kind != CLAUSE_RANGE || loop->step->kind != EXPR_LITERAL) return any_word;
  struct value_range first = value_range(rewriter, loop->expr);
  struct value_range bound = value_range(rewriter, loop->bound);
  if (loop->step->literal > 0)
    return (struct value_range){first.low, most(first.low, bound.high - !loop->inclusive)};
  return (struct value_range){least(first.high, bound.low + !loop->inclusive), first.high};
}

static struct value_range range_of_slot(struct rewriter *rewriter, size_t slot) {
  struct slot_facts *facts = &rewriter->slots.items[slot];
  if (facts->has_range) return facts->range;
  facts->range = facts->value    ? value_range(rewriter, facts->value)
                 : facts->binder ? range_of_loop(rewriter, facts->binder)
                                 : any_word;
  facts->has_range = true;
  return facts->range;
}

static struct value_range product_range(struct value_range left, struct value_range right) {
  exact a = left.low * right.low, b = left.low * right.high;
  exact c = left.high * right.low, d = left.high * right.high;
  return (struct value_range){least(least(a, b), least(c, d)), most(most(a, b), most(c, d))};
}

static struct value_range linear_range(struct rewriter *rewriter, const struct linear *sum) {
  struct value_range range = {sum->constant, sum->constant};
  for (const struct linear_term *term = sum->terms; term < sum->terms + sum->count; term++) {
    struct value_range part = product_range(value_range(rewriter, term->atom),
                                            (struct value_range){term->factor, term->factor});
    range = (struct value_range){range.low + part.low, range.high + part.high};
  }
  return range;
}

/* Of a sum, difference or product, were there no overflow. */
static struct value_range exact_range(struct rewriter *rewriter, const struct expr *expr) {
  struct linear sum = {0};
  if (!linear_add(rewriter, &sum, expr, 1))
    return (struct value_range){any_word.low - 1, any_word.high + 1};
  if (sum.count && sum.terms[0].atom == expr)
    return product_range(value_range(rewriter, expr->operands[0]),
                         value_range(rewriter, expr->operands[1]));
  return linear_range(rewriter, &sum);
}

static exact into_word(exact number) { return most(any_word.low, least(any_word.high, number)); }

static struct value_range range_of_operator(struct rewriter *rewriter, const struct expr *expr) {
  if (expr->kind <= EXPR_MULTIPLY) {
    struct value_range range = exact_range(rewriter, expr);
    return (struct value_range){into_word(range.low), into_word(range.high)};
  }
  struct value_range left = value_range(rewriter, expr->operands[0]);
  struct value_range right = value_range(rewriter, expr->operands[1]);
  switch (expr->kind) {
  case EXPR_MIN:
    return (struct value_range){least(left.low, right.low), least(left.high, right.high)};
  case EXPR_MAX:
    return (struct value_range){most(left.low, right.low), most(left.high, right.high)};
  case EXPR_DIVIDE:
    if (right.low < 0) return any_word;
    return (struct value_range){least(left.low, 0), most(left.high, 0) / most(right.low, 1)};
  case EXPR_BIT_AND:
    return left.low < 0 && right.low < 0
               ? any_word
               : (struct value_range){0, (left.low < 0 ? right : left).high};
  case EXPR_REMAINDER:
    return right.low < 0 ? any_word : (struct value_range){0, most(right.high - 1, 0)};
  default: return any_word;
  }
}

struct value_range value_range(struct rewriter *rewriter, const struct expr *expr) {
  context_check_stack(rewriter->context);
  if (expr->kind == EXPR_LITERAL) return (struct value_range){expr->literal, expr->literal};
  if (expr->type->kind == TYPE_BOOL) return (struct value_range){0, 1};
  if (is_operator(expr->kind)) return range_of_operator(rewriter, expr);
  if (expr->kind == EXPR_LENGTH || is_primitive(expr, PRIMITIVE_SET_SIZE) ||
      is_primitive(expr, PRIMITIVE_ISQRT))
    return (struct value_range){0, INT64_MAX / (value)sizeof(value)};
  if (is_primitive(expr, PRIMITIVE_POWER) && is_literal(expr->operands[1], 2))
    return (struct value_range){0, INT64_MAX};
  const struct type *declared = declared_type(rewriter, expr);
  if (declared && declared->natural) return (struct value_range){0, INT64_MAX};
  if (expr->kind == EXPR_LET) return value_range(rewriter, expr->operands[1]);
  return expr->kind == EXPR_LOCAL ? range_of_slot(rewriter, expr->slot) : any_word;
}

bool may_fail_itself(struct rewriter *rewriter, const struct expr *expr) {
  switch (expr->kind) {
  case EXPR_ADD:
  case EXPR_SUBTRACT:
  case EXPR_MULTIPLY: {
    struct value_range range = exact_range(rewriter, expr);
    return range.low < any_word.low || range.high > any_word.high;
  }
  case EXPR_DIVIDE:
  case EXPR_REMAINDER: return value_range(rewriter, expr->operands[1]).low < 1;
  default: return own_effects(expr) & (EFFECT_FAILS | EFFECT_FORCES | EFFECT_INTERACTS);
  }
}

bool may_fail(struct rewriter *rewriter, const struct expr *expr) {
  if (!expr) return false;
  context_check_stack(rewriter->context);
  if (may_fail_itself(rewriter, expr)) return true;
  for (const struct clause *clause = expr->kind == EXPR_FOLD ? expr->fold.clauses : NULL; clause;
       clause = clause->next)
    if (may_fail(rewriter, clause->expr) || may_fail(rewriter, clause->bound)) return true;
  for (size_t i = 0; i < expr->count; i++)
    if (may_fail(rewriter, expr->operands[i])) return true;
  return false;
}

static bool is_as_natural(const struct type *type, const struct type *wanted) {
  for (size_t i = 0; i < wanted->count; i++)
    if (!is_as_natural(type->parts[i], wanted->parts[i])) return false;
  return type->natural || !wanted->natural;
}

enum { SUBSTITUTION_DEPTH = 4 };

static bool is_never_negative(struct rewriter *rewriter, const struct linear *sum, int depth);

/* Whether the sum is not negative with `bound` + `offset` in the place of one term's atom. */
static bool holds_at(struct rewriter *rewriter, struct linear sum, size_t at,
                     const struct expr *bound, exact offset, int depth) {
  exact factor = sum.terms[at].factor;
  sum.terms[at] = sum.terms[--sum.count];
  sum.constant += factor * offset;
  return linear_add(rewriter, &sum, bound, factor) && is_never_negative(rewriter, &sum, depth - 1);
}

/* Tries the bounds on the side of the term that lowers the sum. */
static bool holds_at_a_bound(struct rewriter *rewriter, const struct linear *sum, size_t at,
                             int depth) {
  const struct expr *atom = sum->terms[at].atom;
  const struct expr *const *operands = atom->operands;
  bool wants_top = sum->terms[at].factor < 0;
  if (atom->kind == (wants_top ? EXPR_MIN : EXPR_MAX))
    return holds_at(rewriter, *sum, at, operands[0], 0, depth) ||
           holds_at(rewriter, *sum, at, operands[1], 0, depth);
  /* A quotient is at most its numerator or, if that is negative and the divisor is not, below 0. */
  if (atom->kind == EXPR_DIVIDE)
    return wants_top && holds_at(rewriter, *sum, at, operands[0], 0, depth) &&
           (value_range(rewriter, operands[0]).low >= 0 ||
            (value_range(rewriter, operands[1]).low > 0 &&
             holds_at(rewriter, *sum, at, make_literal(rewriter, atom, &type_int, -1), 0, depth)));
  if (atom->kind != EXPR_LOCAL) return false;
  struct slot_facts facts = rewriter->slots.items[atom->slot];
  if (facts.value) return holds_at(rewriter, *sum, at, facts.value, 0, depth);
  const struct clause *loop = facts.binder;
  if (!loop || loop->kind != CLAUSE_RANGE || loop->step->kind != EXPR_LITERAL) return false;
  if (wants_top != (loop->step->literal > 0))
    return holds_at(rewriter, *sum, at, loop->expr, 0, depth);
  return holds_at(rewriter, *sum, at, loop->bound, loop->inclusive ? 0 : wants_top ? -1 : 1, depth);
}

/* As n - k is, for k in 1..n / 2. */
static bool is_never_negative(struct rewriter *rewriter, const struct linear *sum, int depth) {
  if (linear_range(rewriter, sum).low >= 0) return true;
  for (size_t at = 0; depth && at < sum->count; at++)
    if (holds_at_a_bound(rewriter, sum, at, depth)) return true;
  return false;
}

bool is_surely_natural(struct rewriter *rewriter, const struct type *type,
                       const struct expr *expr) {
  if (!type_holds_natural(type)) return true;
  const struct expr *const *operands = expr->operands;
  if (expr->kind == EXPR_LET) return is_surely_natural(rewriter, type, operands[1]);
  if (expr->kind == EXPR_IF || is_primitive(expr, PRIMITIVE_CONCATENATE))
    return is_surely_natural(rewriter, type, operands[expr->count - 2]) &&
           is_surely_natural(rewriter, type, operands[expr->count - 1]);
  struct linear sum = {0};
  if (type_is_scalar(type))
    return linear_add(rewriter, &sum, expr, 1) &&
           is_never_negative(rewriter, &sum, SUBSTITUTION_DEPTH);
  if (expr->kind == EXPR_FOLD) return is_surely_natural(rewriter, type_element(type), operands[0]);
  if (expr->kind == EXPR_LITERAL) return value_is_natural(type, expr->literal);
  const struct type *declared = declared_type(rewriter, expr);
  if (declared) return is_as_natural(declared, type);
  for (size_t i = 0; expr->kind == EXPR_LIST && i < expr->count; i++)
    if (!is_surely_natural(rewriter, type_item(type, (int64_t)i), operands[i])) return false;
  return expr->kind == EXPR_LIST;
}
