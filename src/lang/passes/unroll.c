/* A loop over a short list that is constant or written out gives way to a copy for each item, in
   which the item folds. A move becomes several moves, and a fold becomes a chain of operators:

     move to queen(a - k * dx, b - k * dy) for dx, dy in [(1, 0), (0, 1), (1, 1)] for k in 1..a + b
 */
#include "lang/passes/rewriter.h"

enum { MOST_TURNS = 8 };

/* Zero unless the clause is such a loop. */
static size_t count_turns(const struct clause *loop) {
  const struct expr *list = loop->expr;
  if (loop->kind != CLAUSE_EACH || list->type->kind != TYPE_LIST || loop->order) return 0;
  size_t count = list->kind == EXPR_LITERAL ? (size_t)as_list(list->literal)->length
                 : list->kind == EXPR_LIST  ? list->count
                                            : 0;
  return count <= MOST_TURNS ? count : 0;
}

/* Turns a copy of the loop into the binds of one turn. */
static void take_turn(struct rewriter *rewriter, struct clause *loop, size_t turn) {
  if (loop->index_slot != NO_SLOT)
    insert_clause(rewriter, &loop->next, CLAUSE_BIND, loop->index_slot,
                  make_literal(rewriter, loop->expr, &type_int, (value)turn));
  loop->kind = CLAUSE_BIND;
  loop->index_slot = NO_SLOT;
  loop->expr = make_field(rewriter, loop->expr, turn);
}

static void unroll_move(struct rewriter *rewriter, const struct rule **link) {
  const struct rule *rule = *link;
  const struct clause *loop = rule->clauses;
  while (loop && !count_turns(loop)) loop = loop->next;
  if (!loop || !may_split_at(rewriter, rule, loop) ||
      !may_grow(rewriter, count_turns(loop) * size_of(rule->clauses, rule->target)))
    return;
  *link = rule->next;
  for (size_t turn = count_turns(loop); turn-- > 0;)
    take_turn(rewriter, insert_rule_copy(rewriter, link, rule, loop), turn);
  fire(rewriter);
}

static bool is_unrollable(struct rewriter *rewriter, const struct expr *fold) {
  const struct clause *loop = fold->fold.clauses;
  if (!loop || !count_turns(loop) || count_loops(loop->next, NULL) || has_while(loop) ||
      !may_grow(rewriter, count_turns(loop) * size_of(NULL, fold)))
    return false;
  switch (fold->fold.kind) {
  case FOLD_POSITION: return clauses_only_bind(loop->next);
  case FOLD_SUM:
  case FOLD_XOR: return true;
  case FOLD_ANY:
  case FOLD_ALL: return !may_fail(rewriter, loop->expr);
  default: return false;
  }
}

static const struct expr *combine(struct rewriter *rewriter, enum fold_kind kind,
                                  const struct expr *left, const struct expr *right) {
  static const enum expr_kind operators[] = {[FOLD_SUM] = EXPR_ADD,
                                             [FOLD_XOR] = EXPR_BIT_XOR,
                                             [FOLD_ANY] = EXPR_OR,
                                             [FOLD_ALL] = EXPR_AND};
  if (kind != FOLD_POSITION) return make_binary(rewriter, operators[kind], left, right);
  return make_primitive(rewriter, PRIMITIVE_CONCATENATE, &type_position, 2,
                        (const struct expr *[]){left, right});
}

static const struct expr *unroll_fold(struct rewriter *rewriter, const struct expr *fold) {
  if (fold->kind != EXPR_FOLD || !is_unrollable(rewriter, fold)) return fold;
  enum fold_kind kind = fold->fold.kind;
  const struct expr *neutral = make_literal(rewriter, fold, fold->type, kind == FOLD_ALL);
  const struct expr *total = NULL;
  for (size_t turn = 0; turn < count_turns(fold->fold.clauses); turn++) {
    const struct expr *copy = duplicate(rewriter, fold);
    const struct expr *term = copy->operands[0];
    if (term->type->kind != fold->type->kind) /* a bool that is counted */
      term = make_if(rewriter, term, make_literal(rewriter, fold, fold->type, 1), neutral);
    take_turn(rewriter, edit(copy->fold.clauses), turn);
    term = make_guarded(rewriter, copy->fold.clauses, term, neutral);
    total = total ? combine(rewriter, kind, total, term) : term;
  }
  return fire_with(rewriter, total);
}

const struct pass unroll_pass = {OPTIMISATION_UNROLL, unroll_fold, NULL, unroll_move};
