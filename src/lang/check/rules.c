/* The block of a game or a function, and which rule may stand where. */
#include "lang/check/checker.h"

static const char *const rule_words[] = {[STATEMENT_LET] = "let",
                                         [STATEMENT_MOVE] = "move",
                                         [STATEMENT_STOP] = "stop",
                                         [STATEMENT_REDUCE] = "reduce",
                                         [STATEMENT_RETURN] = "return"};

static void check_reduce_placement(struct checker *checker, const struct statement *rule,
                                   bool below_moves) {
  if (below_moves)
    fail_hinting(checker->context, rule->span, "put it first",
                 "'reduce' must stand above every 'move' and 'stop'");
  for (const struct node *clause = rule->clauses; clause; clause = clause->next)
    if (clause->kind == NODE_FOR || clause->kind == NODE_WHILE)
      fail_hinting(checker->context, clause->span,
                   "to split into parts, write 'reduce to sum(g(part) for part in ...)'",
                   "'reduce' takes only 'if' and 'with' clauses, not '%s'",
                   clause->kind == NODE_FOR ? "for" : "while");
}

static void check_game_placement(struct checker *checker, void *data) {
  const struct statement *game = ((struct entry *)data)->statement;
  const struct statement *idle_stop = NULL;
  bool below_moves = false, has_moved = false;
  for (const struct statement *rule = game->rules; rule; rule = rule->next) {
    if (rule->kind == STATEMENT_RETURN) {
      checker->entry->broken = true; /* it may be meant as a function */
      fail_hinting(checker->context, rule->span, "a game lists its moves: 'move to POSITION'",
                   "'return' belongs in a 'def', not in a game");
    }
    if (rule->kind == STATEMENT_REDUCE) check_reduce_placement(checker, rule, below_moves);
    if (rule->all && has_moved)
      fail_hinting(checker->context, rule->span,
                   "once the game is over no move is left: put it first",
                   "'stop all' must stand above every 'move'");
    if (rule->kind == STATEMENT_STOP && !idle_stop) idle_stop = rule;
    if (rule->kind == STATEMENT_MOVE || rule->kind == STATEMENT_BROKEN || rule->all)
      idle_stop = NULL;
    has_moved |= rule->kind == STATEMENT_MOVE;
    below_moves |= rule->kind == STATEMENT_MOVE || rule->kind == STATEMENT_STOP;
  }
  if (idle_stop)
    fail_hinting(checker->context, idle_stop->span,
                 "rules run from top to bottom: put it above the moves that it forbids",
                 "this 'stop' has no 'move' below it, so it stops nothing");
}

static void check_function_placement(struct checker *checker, const struct statement *function) {
  bool returns = false;
  for (const struct statement *rule = function->rules; rule; rule = rule->next) {
    if (rule->kind >= STATEMENT_MOVE && rule->kind <= STATEMENT_REDUCE)
      fail_hinting(checker->context, rule->span, "a function's block holds 'let' and 'return'",
                   "'%s' belongs in a game, not in a 'def'", rule_words[rule->kind]);
    returns |= rule->kind != STATEMENT_LET;
  }
  if (!returns)
    fail(checker->context, function->name->span, "'%s' has no 'return'", function->name->text);
}

/* A game with `loopy` missing, or with it in error, would upset rule after rule. */
static bool is_first_doubt(struct checker *checker, const struct definition *game) {
  bool is_first = !is_doubted(recovery_of(checker), game, DOUBT_LOOPY);
  cast_doubt(recovery_of(checker), game, DOUBT_LOOPY);
  return is_first;
}

/* Fails on a loopy state that an ordinary game names, and gives how many components the position
   is sure to have. The evaluator checks what the text does not show. */
static size_t check_destinations(struct checker *checker, const struct definition *game,
                                 const struct expr *target) {
  context_check_stack(checker->context);
  if (target->kind == EXPR_STATE) {
    if (target->definition->loopy && !game->loopy && is_first_doubt(checker, game))
      fail_hinting(checker->context, target->span,
                   arena_format(checker->arena, "declare it 'loopy game %s'", game->header.name),
                   "the ordinary game '%s' cannot lead to the loopy game '%s'", game->header.name,
                   target->definition->header.name);
    return 1;
  }
  if (!is_primitive(target, PRIMITIVE_CONCATENATE)) return 0;
  size_t count = check_destinations(checker, game, target->operands[0]);
  return count + check_destinations(checker, game, target->operands[1]);
}

/* The evaluator checks what the text does not show. */
static void check_symmetry(struct checker *checker, const struct definition *game,
                           const struct expr *target) {
  if (target->kind == EXPR_NIMBER || target->kind == EXPR_FOLD ||
      is_primitive(target, PRIMITIVE_CONCATENATE) ||
      (target->kind == EXPR_STATE && !target->definition->loopy))
    fail_hinting(checker->context, target->span, "a state on a cycle may have no value to keep",
                 "'reduce' in a loopy game is a symmetry, and must give one loopy state");
  for (size_t i = 0; target->kind == EXPR_STATE && !game->where && i < target->count; i++) {
    const struct expr *argument = target->operands[i];
    if (argument->kind == EXPR_REMAINDER && argument->operands[0]->kind == EXPR_LOCAL &&
        argument->operands[0]->slot < game->header.parameter_count)
      fail_hinting(
          checker->context, argument->span,
          "take the remainder in the moves, or bound the states with 'where'",
          "'reduce' in a loopy game is a symmetry, but this folds endlessly many states into one");
  }
}

static const struct expr *check_target(struct checker *checker, const struct definition *game,
                                       const struct statement *rule) {
  const struct expr *target =
      check_as(checker, rule->exprs, &type_position,
               rule->kind == STATEMENT_MOVE ? "the target of a move" : "the target of 'reduce'");
  if (game->loopy && rule->kind == STATEMENT_REDUCE) check_symmetry(checker, game, target);
  if (check_destinations(checker, game, target) > 1 && game->loopy && is_first_doubt(checker, game))
    fail(checker->context, target->span,
         "a move of the loopy game '%s' must lead to at most one component, not to a sum",
         game->header.name);
  return target;
}

static struct rule *check_rule(struct checker *checker, const struct definition *definition,
                               const struct statement *written) {
  static const enum rule_kind kinds[] = {[STATEMENT_LET] = RULE_LET,
                                         [STATEMENT_MOVE] = RULE_MOVE,
                                         [STATEMENT_STOP] = RULE_STOP,
                                         [STATEMENT_REDUCE] = RULE_REDUCE,
                                         [STATEMENT_RETURN] = RULE_RETURN};
  struct rule *rule = ARENA_NEW(checker->arena, struct rule);
  *rule =
      (struct rule){.kind = kinds[written->kind], .span = written->span, .stops_all = written->all};
  if (rule->kind == RULE_LET) {
    rule->clauses = check_binding(checker, written->name, written->exprs);
    return rule;
  }
  const struct variable *outer = checker->scope;
  rule->clauses = check_clauses(checker, written->clauses);
  if (written->label) rule->label = check_expr(checker, written->label);
  if (rule->kind == RULE_RETURN) rule->target = check_expr(checker, written->exprs);
  if (rule->kind == RULE_MOVE || rule->kind == RULE_REDUCE)
    rule->target = check_target(checker, definition, written);
  checker->scope = outer;
  return rule;
}

static const struct type *unite_returns(struct checker *checker, const struct entry *entry,
                                        struct rule *rules) {
  const char *role = arena_format(checker->arena, "the result of '%s'", entry_name(entry));
  const struct type *result = entry->definition.result;
  for (const struct rule *rule = rules; rule; rule = rule->next)
    if (rule->kind == RULE_RETURN) result = widen(checker, result, rule->target, role);
  for (struct rule *rule = rules; rule; rule = (struct rule *)rule->next)
    if (rule->kind == RULE_RETURN) rule->target = coerce(checker, rule->target, result, role);
  return result;
}

struct block {
  const struct statement *written; /* the rule in hand */
  struct rule *first, *last;
};

static void add_rule(struct checker *checker, void *data) {
  struct block *block = data;
  struct rule *rule = check_rule(checker, &checker->entry->definition, block->written);
  if (block->last) block->last->next = rule;
  if (!block->first) block->first = rule;
  block->last = rule;
}

/* Binds the names of a rule that has an error. False if they are not all known, in which case the
   rules below cannot be checked. */
static bool skip_rule(struct checker *checker, const struct statement *rule) {
  for (const struct node *name = rule->name; name; name = name->next)
    pattern_visit_names(name, bind_doubtful, checker);
  return rule->kind != STATEMENT_BROKEN || !rule->all;
}

static void open_block(struct checker *checker, struct entry *entry) {
  checker->entry = entry;
  checker->scope = entry->definition.scope;
  checker->slot_count = entry->definition.header.parameter_count;
}

const struct type *check_function_rules(struct checker *checker, struct entry *function) {
  open_block(checker, function);
  check_function_placement(checker, function->statement);
  struct block block = {.written = function->statement->rules};
  for (; block.written; block.written = block.written->next) {
    if (block.written->kind != STATEMENT_BROKEN) {
      add_rule(checker, &block);
      continue;
    }
    cast_doubt(recovery_of(checker), function, DOUBT_TYPE);
    if (!skip_rule(checker, block.written)) break;
  }
  function->definition.rules = block.first;
  function->definition.slot_count = checker->slot_count;
  return unite_returns(checker, function, block.first);
}

static void check_where(struct checker *checker, void *data) {
  struct entry *game = data;
  game->definition.where =
      check_as(checker, game->statement->where, &type_bool, "the condition after 'where'");
}

void check_game_rules(struct checker *checker, struct entry *game) {
  const struct statement *statement = game->statement;
  open_block(checker, game);
  try_check(checker, NULL, check_game_placement, game);
  if (game->broken) return;
  if (statement->where) try_check(checker, statement, check_where, game);
  struct block block = {.written = statement->rules};
  for (; block.written && !is_excused(checker, game); block.written = block.written->next) {
    if (block.written->kind != STATEMENT_BROKEN &&
        try_check(checker, block.written, add_rule, &block))
      continue;
    if (!skip_rule(checker, block.written)) break;
  }
  game->definition.rules = block.first;
  game->definition.slot_count = checker->slot_count;
}
