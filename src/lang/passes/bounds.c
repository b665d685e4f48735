/* A test that bounds the variable of a range becomes an end of that range:

     move to heap(n - k) for k in 1..n while k <= limit
     move to heap(rest) for rest in 0..<n if n - rest <= limit
     move to heap(n - k * k) for k in 1..n if k * k <= n
     move to pair(a - k * b, b) for k in 1..a while k * b <= a
     move to heap(a) + heap(b) for a in 1..n for b in 1..n if a + b == n

   The turns that are cut off must hide no error. What they would evaluate is monotonic in the
   variable wherever it may overflow, so it is enough to evaluate it at the two ends. */
#include "lang/passes/rewriter.h"

struct narrowing {
  struct rewriter *rewriter;
  struct clause *loop;
  bool rises;
  const struct clause *test;          /* the clause in hand */
  bool follows_if, follows_while;     /* some test comes before the one in hand */
  bool may_overflow;                  /* in what has been passed */
  bool needs_turn;                    /* it evaluates what only a turn of the loop may */
  const struct clause *passed, **end; /* all that is evaluated up to here, as binds */
};

static bool is_set_outside(void *data, const struct expr *local) {
  const struct narrowing *narrowing = data;
  for (const struct clause *clause = narrowing->loop; clause != narrowing->test;
       clause = clause->next)
    if (clause->slot == local->slot) return false;
  return true;
}

static bool is_invariant(struct narrowing *narrowing, const struct expr *expr) {
  return each_read(NULL, expr, is_set_outside, narrowing);
}

static bool has_invariant_terms(struct narrowing *narrowing, const struct linear *sum) {
  for (size_t i = 0; i < sum->count; i++)
    if (!is_invariant(narrowing, sum->terms[i].atom)) return false;
  return true;
}

/* Of the loop's variable, where that is never negative. */
static bool is_square(const struct narrowing *narrowing, const struct expr *expr) {
  expr = value_behind(narrowing->rewriter, expr);
  bool squares = expr->kind == EXPR_MULTIPLY
                     ? is_same_expr(expr->operands[0], expr->operands[1])
                     : is_primitive(expr, PRIMITIVE_POWER) && is_literal(expr->operands[1], 2);
  return squares && expr->operands[0]->kind == EXPR_LOCAL &&
         expr->operands[0]->slot == narrowing->loop->slot &&
         value_range(narrowing->rewriter, expr->operands[0]).low >= 0;
}

/* `b`, if the expression is the loop's variable times a `b` that is invariant and never negative.
 */
static const struct expr *multiplier(struct narrowing *narrowing, const struct expr *expr) {
  expr = value_behind(narrowing->rewriter, expr);
  for (size_t side = 0; expr->kind == EXPR_MULTIPLY && side < 2; side++) {
    const struct expr *variable = expr->operands[side], *other = expr->operands[!side];
    if (variable->kind == EXPR_LOCAL && variable->slot == narrowing->loop->slot &&
        other->kind == EXPR_LOCAL && is_invariant(narrowing, other) &&
        value_range(narrowing->rewriter, other).low >= 0)
      return other;
  }
  return NULL;
}

static bool is_linear(struct narrowing *narrowing, const struct expr *expr) {
  struct linear sum = {0};
  if (!linear_add(narrowing->rewriter, &sum, expr, 1)) return false;
  linear_remove(&sum, narrowing->loop->slot);
  return has_invariant_terms(narrowing, &sum);
}

/* Whether the expression fails at an end of the range if it fails anywhere. */
static bool fails_at_an_end(struct narrowing *narrowing, const struct expr *expr) {
  struct rewriter *rewriter = narrowing->rewriter;
  if (!may_fail(rewriter, expr) || is_square(narrowing, expr) || multiplier(narrowing, expr))
    return true;
  bool is_arithmetic = expr->kind >= EXPR_ADD && expr->kind <= EXPR_MULTIPLY;
  if (is_arithmetic ? !may_fail_itself(rewriter, expr) || is_linear(narrowing, expr)
                    : is_operator(expr->kind) && !may_fail_itself(rewriter, expr))
    return fails_at_an_end(narrowing, expr->operands[0]) &&
           fails_at_an_end(narrowing, expr->operands[1]);
  narrowing->needs_turn = true;
  return !narrowing->follows_if && !narrowing->follows_while && is_invariant(narrowing, expr) &&
         is_pure(expr);
}

static bool pass_over(struct narrowing *narrowing, size_t slot, const struct expr *expr) {
  narrowing->may_overflow |= may_fail(narrowing->rewriter, expr);
  narrowing->end = insert_clause(narrowing->rewriter, narrowing->end, CLAUSE_BIND, slot, expr);
  return fails_at_an_end(narrowing, expr);
}

/* The least and greatest values that pass a test; NULL where there is no bound. */
struct ends {
  const struct expr *low, *high;
  bool is_single; /* they are the same */
};

static const struct expr *number(const struct narrowing *narrowing, exact literal) {
  return make_literal(narrowing->rewriter, narrowing->loop->expr, &type_int, (value)literal);
}

/* Adds the end that `factor` * variable + `sign` * `rest` + `gap` <= 0 gives. */
static void add_end(const struct narrowing *narrowing, exact factor, struct linear rest, int sign,
                    bool gap, struct ends *ends) {
  struct rewriter *rewriter = narrowing->rewriter;
  exact divisor = factor < 0 ? -factor : factor;
  rest.constant += sign * (gap + (factor < 0 ? divisor - 1 : 0));
  const struct expr *end = duplicate(
      rewriter, linear_expr(rewriter, narrowing->test->expr, &rest, factor < 0 ? sign : -sign));
  if (divisor > 1) end = make_binary(rewriter, EXPR_DIVIDE, end, number(narrowing, divisor));
  *(factor < 0 ? &ends->low : &ends->high) = end;
}

static const struct expr *quotient_end(const struct narrowing *narrowing, const struct expr *limit,
                                       const struct expr *factor) {
  struct rewriter *rewriter = narrowing->rewriter;
  const struct expr *zero = number(narrowing, 0);
  const struct expr *all_or_none = number(narrowing, INT64_MAX);
  if (value_range(rewriter, limit).low < 0)
    all_or_none =
        make_if(rewriter, make_binary(rewriter, EXPR_LESS, duplicate(rewriter, limit), zero),
                number(narrowing, INT64_MIN), all_or_none);
  return make_if(rewriter, make_binary(rewriter, EXPR_GREATER, factor, zero),
                 make_binary(rewriter, EXPR_DIVIDE, limit, factor), all_or_none);
}

/* The greatest value at which a square or a multiple of the variable is within the limit. */
static const struct expr *product_end(struct narrowing *narrowing, const struct expr *product,
                                      const struct expr *limit, bool gap) {
  struct rewriter *rewriter = narrowing->rewriter;
  const struct expr *factor = multiplier(narrowing, product);
  if (!(factor || is_square(narrowing, product)) || !is_invariant(narrowing, limit)) return NULL;
  limit = duplicate(rewriter, limit);
  if (gap) limit = make_binary(rewriter, EXPR_SUBTRACT, limit, number(narrowing, 1));
  if (factor) return quotient_end(narrowing, limit, factor);
  if (value_range(rewriter, limit).low < 0) {
    if (value_range(rewriter, value_behind(rewriter, product)->operands[0]).low < 1) return NULL;
    limit = make_binary(rewriter, EXPR_MAX, limit, number(narrowing, 0));
  }
  return make_primitive(rewriter, PRIMITIVE_ISQRT, &type_int, 1, &limit);
}

/* The same where the product is a term of a sum that is at most 0, as in n - k * k >= 0. */
static const struct expr *product_end_in_sum(struct narrowing *narrowing, struct linear sum,
                                             bool gap) {
  size_t at = 0;
  while (at < sum.count && is_invariant(narrowing, sum.terms[at].atom)) at++;
  if (at == sum.count || sum.terms[at].factor != 1) return NULL;
  const struct expr *product = sum.terms[at].atom;
  sum.terms[at] = sum.terms[--sum.count];
  return product_end(narrowing, product, linear_expr(narrowing->rewriter, product, &sum, -1), gap);
}

static struct ends solve(struct narrowing *narrowing, const struct expr *test) {
  struct ends ends = {0};
  if (!is_comparison(test->kind) || test->kind == EXPR_NOT_EQUAL) return ends;
  bool falls = test->kind >= EXPR_GREATER;
  bool gap = test->kind == EXPR_LESS || test->kind == EXPR_GREATER;
  const struct expr *small = test->operands[falls], *large = test->operands[!falls];
  if (test->kind != EXPR_EQUAL) ends.high = product_end(narrowing, small, large, gap);
  struct linear rest = {0};
  if (ends.high || !linear_add(narrowing->rewriter, &rest, small, 1) ||
      !linear_add(narrowing->rewriter, &rest, large, -1))
    return ends;
  exact factor = linear_remove(&rest, narrowing->loop->slot);
  if (!factor && test->kind != EXPR_EQUAL) ends.high = product_end_in_sum(narrowing, rest, gap);
  if (!factor || !has_invariant_terms(narrowing, &rest)) return ends;
  add_end(narrowing, factor, rest, 1, gap, &ends);
  if (test->kind == EXPR_EQUAL) add_end(narrowing, -factor, rest, -1, false, &ends);
  ends.is_single = test->kind == EXPR_EQUAL && (factor == 1 || factor == -1);
  return ends;
}

/* `steps` further on in the direction of the range. */
static const struct expr *further(const struct narrowing *narrowing, const struct expr *place,
                                  int steps) {
  return make_binary(narrowing->rewriter,
                     narrowing->rises == (steps > 0) ? EXPR_ADD : EXPR_SUBTRACT,
                     duplicate(narrowing->rewriter, place), number(narrowing, 1));
}

static const struct clause **evaluate_at(const struct narrowing *narrowing,
                                         const struct clause **link, const struct expr *place) {
  struct rewriter *rewriter = narrowing->rewriter;
  struct copier copier = copier_new(rewriter, rewriter->slots.count);
  link = insert_clause(rewriter, link, CLAUSE_BIND, copy_slot(&copier, narrowing->loop->slot),
                       duplicate(rewriter, place));
  for (const struct clause *bind = copy_clauses(&copier, narrowing->passed, NULL); bind;
       bind = bind->next) {
    const struct clause **added = link;
    link = insert_clause(rewriter, link, CLAUSE_BIND,
                         bind->slot == NO_SLOT ? new_slot(rewriter, NULL) : bind->slot, bind->expr);
    edit(*added)->checks_overflow = !narrowing->needs_turn && type_is_scalar(bind->expr->type);
  }
  return link;
}

/* A square root is at most its number. */
static bool is_root_of(struct rewriter *rewriter, const struct expr *root,
                       const struct expr *number) {
  return is_primitive(root, PRIMITIVE_ISQRT) && is_same_expr(root->operands[0], number) &&
         !may_fail(rewriter, number);
}

static void move_ends(struct narrowing *narrowing, const struct clause **link,
                      const struct expr *start, const struct expr *stop) {
  struct rewriter *rewriter = narrowing->rewriter;
  struct clause *loop = narrowing->loop;
  enum expr_kind sooner = narrowing->rises ? EXPR_MIN : EXPR_MAX;
  const struct expr *last = loop->inclusive ? loop->bound : further(narrowing, loop->bound, -1);
  if (narrowing->needs_turn)
    link =
        insert_clause(rewriter, link, CLAUSE_IF, NO_SLOT,
                      make_binary(rewriter, narrowing->rises ? EXPR_LESS_EQUAL : EXPR_GREATER_EQUAL,
                                  duplicate(rewriter, loop->expr), duplicate(rewriter, last)));
  if (stop) {
    loop->bound = narrowing->rises && is_root_of(rewriter, stop, last)
                      ? stop
                      : make_binary(rewriter, sooner, last, stop);
    loop->inclusive = true;
  }
  /* A `while` sees just one turn past its end, however far the range would go. */
  if (narrowing->test->kind == CLAUSE_WHILE && !narrowing->follows_if &&
      is_literal(loop->step, narrowing->rises ? 1 : -1))
    last = further(narrowing, loop->bound, 1);
  if (narrowing->may_overflow)
    evaluate_at(narrowing, evaluate_at(narrowing, link, loop->expr), last);
  if (start)
    loop->expr = make_binary(rewriter, narrowing->rises ? EXPR_MAX : EXPR_MIN, loop->expr, start);
}

/* A range that can have only this one turn is a bind and a test. */
static void keep_one_turn(struct narrowing *narrowing, const struct expr *turn) {
  struct rewriter *rewriter = narrowing->rewriter;
  struct clause *loop = narrowing->loop;
  const struct expr *variable = make_local(rewriter, turn, loop->slot);
  enum expr_kind up_to = narrowing->rises ? EXPR_LESS_EQUAL : EXPR_GREATER_EQUAL;
  enum expr_kind before = narrowing->rises ? EXPR_LESS : EXPR_GREATER;
  size_t bound_slot = new_slot(rewriter, loop->bound); /* `and` would skip its errors */
  const struct expr *within =
      make_binary(rewriter, EXPR_AND, make_binary(rewriter, up_to, loop->expr, variable),
                  make_binary(rewriter, loop->inclusive ? up_to : before, variable,
                              make_local(rewriter, turn, bound_slot)));
  insert_clause(rewriter,
                insert_clause(rewriter, &loop->next, CLAUSE_BIND, bound_slot, loop->bound),
                CLAUSE_IF, NO_SLOT, within);
  *loop = (struct clause){CLAUSE_BIND,           loop->span,        loop->slot, turn,
                          .index_slot = NO_SLOT, .next = loop->next};
}

/* Goes through the sides of an `and` until one has become an end, and leaves `true` in its place.
   False when there is no going on. */
static bool narrow_by(struct narrowing *narrowing, const struct clause **link,
                      const struct expr **test) {
  struct rewriter *rewriter = narrowing->rewriter;
  if ((*test)->kind == EXPR_AND) {
    const struct expr *sides[] = {(*test)->operands[0], (*test)->operands[1]};
    bool goes_on = narrow_by(narrowing, link, &sides[0]) && narrow_by(narrowing, link, &sides[1]);
    *test = with_operands(rewriter, *test, sides);
    return goes_on;
  }
  if (!pass_over(narrowing, NO_SLOT, *test)) return false;
  bool is_while = narrowing->test->kind == CLAUSE_WHILE;
  struct ends ends = solve(narrowing, *test);
  const struct expr *start = narrowing->rises ? ends.low : ends.high;
  const struct expr *stop = narrowing->rises ? ends.high : ends.low;
  bool may_skip =
      !is_while && !narrowing->follows_while && magnitude(narrowing->loop->step->literal) == 1;
  if (start ? may_skip : stop != NULL) {
    bool is_single = ends.is_single && !has_own_while(narrowing->loop);
    move_ends(narrowing, link, is_single ? NULL : start, is_single ? NULL : stop);
    if (is_single) keep_one_turn(narrowing, start);
    *test = fire_with(rewriter, make_literal(rewriter, *test, &type_bool, true));
    return false;
  }
  *(is_while ? &narrowing->follows_while : &narrowing->follows_if) = true;
  return true;
}

/* A variable that nothing reads is there for its errors alone, as those are that an inner range has
   left. It too need only be evaluated at the ends. False when there is no going on. */
static bool pass_bind(struct narrowing *narrowing, const struct clause **link,
                      struct clause *bind) {
  struct rewriter *rewriter = narrowing->rewriter;
  if (!pass_over(narrowing, bind->slot, bind->expr)) return false;
  if (rewriter->slots.items[bind->slot].uses || !may_fail(rewriter, bind->expr) ||
      narrowing->follows_if || has_own_while(narrowing->loop))
    return true;
  move_ends(narrowing, link, NULL, NULL);
  bind->expr = fire_with(rewriter, number(narrowing, 0));
  return false;
}

static void narrow_range(struct rewriter *rewriter, struct body *body, const struct clause **link) {
  (void)body;
  struct clause *loop = edit(*link);
  if (loop->kind != CLAUSE_RANGE || loop->step->kind != EXPR_LITERAL || !loop->step->literal ||
      (effects_of(NULL, loop->expr) | effects_of(NULL, loop->bound)) & ~(unsigned)EFFECT_FAILS ||
      !may_grow(rewriter, 0))
    return;
  struct narrowing narrowing = {rewriter, loop, loop->step->literal > 0, .end = &narrowing.passed};
  for (const struct clause *clause = loop->next; clause && !is_loop(clause);
       clause = clause->next) {
    narrowing.test = clause;
    if (clause->kind == CLAUSE_BIND ? !pass_bind(&narrowing, link, edit(clause))
                                    : !narrow_by(&narrowing, link, &edit(clause)->expr))
      return;
  }
}

const struct pass bounds_pass = {OPTIMISATION_RANGE_ENDS, NULL, narrow_range, NULL};
