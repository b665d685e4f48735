#include "lang/check/lints.h"

#include "base/memory.h"
#include "base/order.h"
#include "lang/check/growth.h"
#include "lang/walk.h"
#include "syntax/ast.h"

#include <inttypes.h>

struct linter {
  struct context *context;
  struct growth_scope scope;
  const struct rule *rule; /* NULL in a query */
};

/* Walls are drawn with these characters, so a board of nothing else is meant to be empty. */
static bool is_wall(value character) {
  return character == '#' || character == 'X' || character == 'x';
}

bool warn_of_undotted_rows(struct context *context, const struct expr *call,
                           const struct list *rows) {
  bool only_walls = true;
  for (int64_t row = 0; row < rows->length; row++) {
    const struct list *line = as_list(rows->items[row]);
    context_poll(context);
    for (int64_t column = 0; column < line->length; column++) {
      if (line->items[column] == '.') return false;
      only_walls &= is_wall(line->items[column]);
    }
  }
  if (!only_walls)
    context_warn(
        context, call->span,
        "these rows have no dot, so the grid is empty: draw each of its cells as '.', or "
        "write {(r, c) for r, row in enumerate(ROWS) for c, x in enumerate(row) if x == \"0\"}");
  return !only_walls;
}

/* The first `while` that can end the loop, or NULL. */
static const struct clause *first_while(const struct clause *loop) {
  const struct clause *clause = loop->next;
  while (clause && !is_loop(clause) && clause->kind != CLAUSE_WHILE) clause = clause->next;
  return clause && !is_loop(clause) ? clause : NULL;
}

/* One item out of place after a right start is left alone: a rule may mean to end there. */
bool warn_of_disorder(struct context *context, const struct clause *loop,
                      const struct list *items) {
  int64_t extreme = 0, late = 0, passed = 0, misplaced = 0;
  bool starts_wrong = false;
  for (int64_t at = 1; at < items->length; at++) {
    if (THREE_WAY(items->items[at], items->items[extreme]) != -loop->order) {
      extreme = at;
      continue;
    }
    starts_wrong |= THREE_WAY(items->items[at], items->items[0]) == -loop->order;
    if (!misplaced++) late = at, passed = extreme;
  }
  if (!starts_wrong && misplaced < 2) return false;
  context_warn(context, first_while(loop)->span,
               "this 'while' can end the loop at %" PRId64 ", before %" PRId64
               " is tried, as the list is not in order: write 'if', or sort the list",
               items->items[passed], items->items[late]);
  return true;
}

/* 1 if the condition bounds the slot from above, -1 if from below, and else 0. */
static int order_wanted(struct linter *linter, const struct expr *condition, size_t slot) {
  if (condition->kind < EXPR_LESS || condition->kind > EXPR_GREATER_EQUAL) return 0;
  struct growth gap = growth_of(&linter->scope, condition->operands[0]);
  if (!growth_add(&gap, growth_of(&linter->scope, condition->operands[1]), -1)) return 0;
  int order = 0;
  for (size_t i = 0; i < gap.count; i++) {
    const struct expr *unknown = gap.terms[i].unknown;
    if (unknown->kind == EXPR_LOCAL && unknown->slot == slot)
      order = gap.terms[i].coefficient > 0 ? 1 : -1;
    else if (growth_reads(unknown, slot))
      return 0;
  }
  return condition->kind <= EXPR_LESS_EQUAL ? order : -order;
}

struct passing {
  const struct definition *game;
  size_t slot;
  bool changes;
};

static void note_change(void *data, const struct expr *expr) {
  struct passing *passing = data;
  if (expr->kind != EXPR_STATE || expr->definition != passing->game) return;
  const struct expr *argument = expr->operands[passing->slot];
  passing->changes |= argument->kind != EXPR_LOCAL || argument->slot != passing->slot;
}

/* A list that changes in play may well be meant as a stack, to be read as far as some item. */
static bool is_part_of_rules(const struct linter *linter, const struct expr *list) {
  const struct definition *owner = linter->scope.definition;
  if (!growth_reads(list, 0)) return true;
  if (list->kind != EXPR_LOCAL || owner->kind != DEFINITION_GAME ||
      list->slot >= owner->header.parameter_count)
    return false;
  struct passing passing = {owner, list->slot, false};
  for (const struct rule *rule = owner->rules; rule; rule = rule->next)
    walk_expr(rule->target, note_change, &passing);
  return !passing.changes;
}

static void lint_direction(struct linter *linter, const struct clause *range) {
  const struct clause *ender = first_while(range);
  if (ender && range->step->kind == EXPR_LITERAL && range->step->literal < 0 && linter->rule &&
      range->expr->kind == EXPR_LITERAL && order_wanted(linter, ender->expr, range->slot) > 0)
    context_warn(linter->context, ender->span,
                 "this 'while' can end the loop before the smaller numbers "
                 "are tried, as the range counts down: write 'if', or count up");
}

static void lint_while(struct linter *linter, struct clause *loop) {
  const struct clause *ender = first_while(loop);
  if (!ender || !linter->scope.definition || loop->expr->type->kind != TYPE_LIST ||
      type_element(loop->expr->type)->kind != TYPE_INT || !is_part_of_rules(linter, loop->expr))
    return;
  loop->order = order_wanted(linter, ender->expr, loop->slot);
  const struct expr *list = literal_behind(loop->expr);
  if (!list || !loop->order) return;
  warn_of_disorder(linter->context, loop, as_list(list->literal));
  loop->order = 0;
}

/* Whether the range is empty in all but the least states. */
static bool counts_down(struct linter *linter, const struct expr *first, const struct expr *bound) {
  context_check_stack(linter->context);
  if (first->kind == EXPR_MIN)
    return counts_down(linter, first->operands[0], bound) &&
           counts_down(linter, first->operands[1], bound);
  if (bound->kind == EXPR_MAX)
    return counts_down(linter, first, bound->operands[0]) &&
           counts_down(linter, first, bound->operands[1]);
  struct growth fall = growth_of(&linter->scope, first);
  struct growth end = growth_of(&linter->scope, bound);
  if (!growth_add(&fall, end, -1) || !growth_goes(&linter->scope, fall, 1)) return false;
  if (!fall.count) return fall.constant >= 2 || (fall.constant >= 1 && linter->rule);
  return fall.constant >= -1 || (!end.count && end.constant <= 1);
}

/* A step that is not written has the span of the whole range. */
static void lint_range(struct linter *linter, const struct expr *first, const struct expr *bound,
                       const struct expr *step) {
  if (step->span.start <= first->span.start && counts_down(linter, first, bound))
    context_warn(
        linter->context, step->span,
        "'%s' counts up, and so is empty when it starts past its end: to count down, add 'by -1'",
        excerpt_of(step->span).text);
}

static void lint_clauses(struct linter *linter, const struct clause *clauses) {
  for (const struct clause *clause = clauses; clause; clause = clause->next)
    if (clause->slot != NO_SLOT) linter->scope.binders[clause->slot] = clause;
  for (const struct clause *clause = clauses; clause; clause = clause->next) {
    if (clause->kind == CLAUSE_RANGE) lint_range(linter, clause->expr, clause->bound, clause->step);
    if (clause->kind == CLAUSE_RANGE) lint_direction(linter, clause);
    if (clause->kind == CLAUSE_EACH) lint_while(linter, (struct clause *)clause);
  }
}

/* The parser warns of `2^k`. This is for `BASE^k`, with a small constant and a loop variable. */
static void lint_caret(struct linter *linter, const struct expr *caret) {
  const struct expr *left = caret->operands[0], *right = caret->operands[1];
  const struct expr *base = left->kind == EXPR_GLOBAL ? literal_behind(left) : NULL;
  const struct clause *loop = right->kind == EXPR_LOCAL ? linter->scope.binders[right->slot] : NULL;
  if (base && base->literal >= 2 && base->literal <= 16 && loop && loop->kind == CLAUSE_RANGE &&
      linter->rule && left->span.end + 1 == right->span.start)
    context_warn(linter->context, caret->span, "'^' is XOR; for a power, write '**'");
}

static void lint_expr(void *data, const struct expr *expr) {
  struct linter *linter = data;
  if (expr->kind == EXPR_BIT_XOR) lint_caret(linter, expr);
  if (expr->kind == EXPR_FOLD) lint_clauses(linter, expr->fold.clauses);
  if (is_primitive(expr, PRIMITIVE_RANGE) && linter->rule)
    lint_range(linter, expr->operands[0], expr->operands[1], expr->operands[2]);
  if (is_primitive(expr, PRIMITIVE_GRID_FROM_ROWS) && literal_behind(expr->operands[0]))
    warn_of_undotted_rows(linter->context, expr,
                          as_list(literal_behind(expr->operands[0])->literal));
}

/* What the parts of a sum do at one end of a loop. */
struct overhang {
  const struct expr *negative; /* an argument that is below 0 there, in all large states */
  bool is_clipped;             /* some argument is written with max */
};

static void find_overhang(struct linter *linter, const struct expr *target,
                          struct overhang *found) {
  context_check_stack(linter->context);
  for (size_t i = 0; i < target->count; i++) {
    const struct expr *operand = target->operands[i];
    if (is_primitive(target, PRIMITIVE_CONCATENATE)) find_overhang(linter, operand, found);
    if (target->kind != EXPR_STATE || !target->definition->header.parameter_types[i]->natural)
      continue;
    struct growth size = growth_of(&linter->scope, operand);
    found->is_clipped |= operand->kind == EXPR_MAX;
    if (size.constant <= (size.count ? 0 : -1) && growth_goes(&linter->scope, size, -1))
      found->negative = operand;
  }
}

static struct overhang overhang_at(struct linter *linter, const struct clause *loop, bool last) {
  struct overhang found = {0};
  linter->scope.pin = growth_of(&linter->scope, last ? loop->bound : loop->expr);
  linter->scope.pin.constant -= last && !loop->inclusive ? (double)loop->step->literal : 0;
  linter->scope.pinned = loop;
  find_overhang(linter, linter->rule->target, &found);
  linter->scope.pinned = NULL;
  return found;
}

static bool is_filtered(const struct clause *loop) {
  for (const struct clause *clause = loop->next; clause; clause = clause->next)
    if (clause->slot == NO_SLOT && growth_reads(clause->expr, loop->slot)) return true;
  return false;
}

/* A loop that overshoots at one end is the usual way to leave the bound to `nat`. One that loses
   a move at each end was written for a piece that may hang over the edge. */
static void lint_split(struct linter *linter, const struct clause *loop) {
  if (loop->kind != CLAUSE_RANGE || !(is_literal(loop->step, 1) || is_literal(loop->step, -1)) ||
      is_filtered(loop))
    return;
  struct overhang first = overhang_at(linter, loop, false), last = overhang_at(linter, loop, true);
  const struct expr *negative = first.negative ? first.negative : last.negative;
  bool at_both_ends = first.negative && last.negative && first.negative != last.negative;
  /* A loop over half of the row has the mirror image of its first move in place of the last. */
  bool is_halved =
      first.negative && loop->bound->kind == EXPR_DIVIDE && is_literal(loop->bound->operands[1], 2);
  if (negative && (at_both_ends || is_halved || first.is_clipped))
    context_warn(
        linter->context, negative->span,
        "'%s' is negative at one end of the loop, which drops that whole move: if the part is "
        "only absent there, write max(0, %s); else shorten the range",
        excerpt_of(negative->span).text, excerpt_of(negative->span).text);
}

struct binders {
  struct cleanup cleanup;
  struct linter linter;
};

static void free_binders(void *data) {
  struct linter *linter = data;
  memory_free(linter->context, linter->scope.binders);
}

/* `cleanup_finish` closes it. */
static struct linter *open_linter(struct binders *binders, struct context *context,
                                  size_t slot_count) {
  binders->linter = (struct linter){
      context, .scope.binders = memory_allocate(context, slot_count + 1, sizeof(struct clause *))};
  cleanup_push(context, &binders->cleanup, free_binders, &binders->linter);
  return &binders->linter;
}

void warn_of_definition(struct context *context, const struct definition *definition) {
  struct binders binders;
  struct linter *linter = open_linter(&binders, context, definition->slot_count);
  linter->scope.definition = definition;
  for (const struct rule *rule = linter->rule = definition->rules; rule;
       rule = linter->rule = rule->next) {
    lint_clauses(linter, rule->clauses);
    walk_rule(rule, lint_expr, linter);
    if (rule->kind != RULE_MOVE || !is_primitive(rule->target, PRIMITIVE_CONCATENATE)) continue;
    for (const struct clause *clause = rule->clauses; clause; clause = clause->next)
      lint_split(linter, clause);
  }
  cleanup_finish(context);
}

void warn_of_query(struct context *context, const struct query *query) {
  struct binders binders;
  struct linter *linter = open_linter(&binders, context, query->slot_count);
  lint_clauses(linter, query->clauses);
  walk_clauses(query->clauses, lint_expr, linter);
  for (size_t i = 0; i < query->count; i++) walk_expr(query->exprs[i], lint_expr, linter);
  cleanup_finish(context);
}
