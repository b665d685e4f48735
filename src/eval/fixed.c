/* A parameter is fixed when every state of the game that its rules write passes it on as it is,
   perhaps under another name or through a function that makes the position.

   A game that never names itself, or that gets positions from a recursive function, has no fixed
   parameter. That would not be wrong, since each state finds its own instance, but it could make
   an instance for every state. */
#include "eval/fixed.h"

#include "lang/reads.h"
#include "lang/walk.h"

/* Functions are followed this deep, which also ends a recursion. */
enum { CALL_DEPTH_LIMIT = 3 };

/* Names can stand for a tree of choices that is far larger than its text. */
enum { LIKENESS_STEPS = 1000 };

/* The game's rules, or those of a function that `call` in the `caller` runs. */
struct activation {
  const struct definition *definition;
  const struct expr *call;
  const struct activation *caller;
  size_t depth;
  size_t *steps; /* of the whole scan */
};

/* Whether the expression is sure to agree with the game's parameter, in some respect. */
typedef bool likeness(const struct expr *expr, const struct activation *at, size_t parameter);

struct scan {
  const struct definition *game;
  likeness *is_like;
  bool *fixed;
  bool names_itself, gets_positions;
  const struct activation *activation;
};

/* What a `let` or `with` sets the slot to, or NULL. */
static const struct expr *bound_to(const struct definition *definition, size_t slot) {
  for (const struct rule *rule = definition->rules; rule; rule = rule->next)
    for (const struct clause *clause = rule->clauses; clause; clause = clause->next)
      if (clause->kind == CLAUSE_BIND && clause->slot == slot) return clause->expr;
  return NULL;
}

/* Follows names as far as a parameter of the game, or an expression that is no name. Or NULL. */
static const struct expr *resolve(const struct expr *expr, const struct activation **at) {
  while (expr && expr->kind == EXPR_LOCAL) {
    if (expr->slot >= (*at)->definition->header.parameter_count) {
      expr = bound_to((*at)->definition, expr->slot);
    } else if ((*at)->caller) {
      expr = (*at)->call->operands[expr->slot];
      *at = (*at)->caller;
    } else {
      break;
    }
  }
  return expr;
}

static bool is_parameter(const struct expr *expr, const struct activation *at, size_t parameter) {
  expr = resolve(expr, &at);
  return expr && expr->kind == EXPR_LOCAL && expr->slot == parameter;
}

static likeness is_as_long;

static bool binds_as_often(const struct clause *loop, const struct activation *at,
                           size_t parameter) {
  if (!loop || !is_loop(loop) || !clauses_only_bind(loop->next)) return false;
  if (loop->kind == CLAUSE_EACH) return is_as_long(loop->expr, at, parameter);
  const struct expr *bound = resolve(loop->bound, &at);
  return bound && is_as_long(list_of_places(loop, bound), at, parameter);
}

static bool returns_as_long(const struct expr *call, const struct activation *at,
                            size_t parameter) {
  struct activation callee = {call->definition, call, at, at->depth + 1, at->steps};
  if (at->depth >= CALL_DEPTH_LIMIT || call->definition->recursive) return false;
  for (const struct rule *rule = call->definition->rules; rule; rule = rule->next)
    if (rule->kind == RULE_RETURN && !is_as_long(rule->target, &callee, parameter)) return false;
  return true;
}

static bool is_as_long(const struct expr *expr, const struct activation *at, size_t parameter) {
  expr = resolve(expr, &at);
  if (!expr || *at->steps == LIKENESS_STEPS) return false;
  ++*at->steps;
  switch (expr->kind) {
  case EXPR_LOCAL: return expr->slot == parameter;
  case EXPR_IF:
    return is_as_long(expr->operands[1], at, parameter) &&
           is_as_long(expr->operands[2], at, parameter);
  case EXPR_FOLD:
    return expr->fold.kind == FOLD_LIST && binds_as_often(expr->fold.clauses, at, parameter);
  case EXPR_CALL: return returns_as_long(expr, at, parameter);
  default:
    return (is_primitive(expr, PRIMITIVE_UPDATE) || is_primitive(expr, PRIMITIVE_SORTED) ||
            is_primitive(expr, PRIMITIVE_REVERSED)) &&
           is_as_long(expr->operands[0], at, parameter);
  }
}

static void scan_expr(void *data, const struct expr *expr);

static void scan_rules(struct scan *scan, struct activation activation) {
  scan->activation = &activation;
  for (const struct rule *rule = activation.definition->rules; rule; rule = rule->next)
    walk_rule(rule, scan_expr, scan);
  scan->activation = activation.caller;
}

static void scan_expr(void *data, const struct expr *expr) {
  struct scan *scan = data;
  const struct activation *at = scan->activation;
  if (expr->kind == EXPR_CALL && type_holds_position(expr->type) && !scan->gets_positions) {
    scan->gets_positions = at->depth == CALL_DEPTH_LIMIT;
    scan_rules(scan, (struct activation){expr->definition, expr, at, at->depth + 1, at->steps});
  }
  if (expr->kind != EXPR_STATE || expr->definition != scan->game) return;
  scan->names_itself = true;
  for (size_t i = 0; i < expr->count; i++)
    scan->fixed[i] = scan->fixed[i] && scan->is_like(expr->operands[i], at, i);
}

static void scan_game(const struct definition *game, likeness *is_like, bool *fixed) {
  struct scan scan = {.game = game, .is_like = is_like, .fixed = fixed};
  size_t steps = 0;
  size_t count = game->header.parameter_count;
  for (size_t i = 0; i < count; i++) fixed[i] = true;
  scan_rules(&scan, (struct activation){.definition = game, .steps = &steps});
  if (scan.names_itself && !scan.gets_positions) return;
  for (size_t i = 0; i < count; i++) fixed[i] = false;
}

void find_fixed_parameters(const struct definition *game, bool *fixed) {
  scan_game(game, is_parameter, fixed);
}

void find_fixed_lengths(const struct definition *game, bool *fixed) {
  scan_game(game, is_as_long, fixed);
}

static bool is_fixed(void *fixed, const struct expr *local) {
  return ((const bool *)fixed)[local->slot];
}

bool where_varies(const struct definition *game, const bool *fixed) {
  return !each_read(NULL, game->where, is_fixed, (void *)fixed);
}
