/* A test that bounds the variable of a range becomes an end of that range:

     move to heap(n - k) for k in 1..n while k <= limit
     move to heap(rest) for rest in 0..<n if n - rest <= limit
     move to heap(n - k * k) for k in 1..n if k * k <= n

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

static bool is_linear(struct narrowing *narrowing, const struct expr *expr) {
  struct linear sum = {0};
  if (!linear_add(narrowing->rewriter, &sum, expr, 1)) return false;
  linear_remove(&sum, narrowing->loop->slot);
  return has_invariant_terms(narrowing, &sum);
}

/* Whether the expression fails at an end of the range if it fails anywhere. */
static bool fails_at_an_end(struct narrowing *narrowing, const struct expr *expr) {
  struct rewriter *rewriter = narrowing->rewriter;
  if (!may_fail(rewriter, expr) || is_square(narrowing, expr)) return true;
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

static const struct expr *root_end(struct narrowing *narrowing, const struct expr *square,
                                   const struct expr *limit, bool gap) {
  struct rewriter *rewriter = narrowing->rewriter;
  if (!is_square(narrowing, square) || !is_invariant(narrowing, limit)) return NULL;
  limit = duplicate(rewriter, limit);
  if (gap) limit = make_binary(rewriter, EXPR_SUBTRACT, limit, number(narrowing, 1));
  if (value_range(rewriter, limit).low < 0) {
    if (value_range(rewriter, value_behind(rewriter, square)->operands[0]).low < 1) return NULL;
    limit = make_binary(rewriter, EXPR_MAX, limit, number(narrowing, 0));
  }
  return make_primitive(rewriter, PRIMITIVE_ISQRT, &type_int, 1, &limit);
}

static struct ends solve(struct narrowing *narrowing, const struct expr *test) {
  struct ends ends = {NULL, NULL};
  if (!is_comparison(test->kind) || test->kind == EXPR_NOT_EQUAL) return ends;
  bool falls = test->kind >= EXPR_GREATER;
  bool gap = test->kind == EXPR_LESS || test->kind == EXPR_GREATER;
  const struct expr *small = test->operands[falls], *large = test->operands[!falls];
  if (test->kind != EXPR_EQUAL) ends.high = root_end(narrowing, small, large, gap);
  struct linear rest = {0};
  if (ends.high || !linear_add(narrowing->rewriter, &rest, small, 1) ||
      !linear_add(narrowing->rewriter, &rest, large, -1))
    return ends;
  exact factor = linear_remove(&rest, narrowing->loop->slot);
  if (!factor || !has_invariant_terms(narrowing, &rest)) return ends;
  add_end(narrowing, factor, rest, 1, gap, &ends);
  if (test->kind == EXPR_EQUAL) add_end(narrowing, -factor, rest, -1, false, &ends);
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
       bind = bind->next)
    link = insert_clause(rewriter, link, CLAUSE_BIND,
                         bind->slot == NO_SLOT ? new_slot(rewriter, NULL) : bind->slot, bind->expr);
  return link;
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
    loop->bound = make_binary(rewriter, sooner, last, stop);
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
    move_ends(narrowing, link, start, stop);
    *test = fire_with(rewriter, make_literal(rewriter, *test, &type_bool, true));
    return false;
  }
  *(is_while ? &narrowing->follows_while : &narrowing->follows_if) = true;
  return true;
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
    if (clause->kind == CLAUSE_BIND ? !pass_over(&narrowing, clause->slot, clause->expr)
                                    : !narrow_by(&narrowing, link, &edit(clause)->expr))
      return;
  }
}

const struct pass bounds_pass = {OPTIMISATION_RANGE_ENDS, NULL, narrow_range, NULL};
