#include "lang/print.h"

#include "lang/operators.h"
#include "value/print.h"

enum { LITERAL_BYTES = 60 };

struct printer {
  struct text *text;
  const struct definition *definition;
};

static void print_expr(struct printer printer, const char *before, const struct expr *expr);

static void print_slot(struct printer printer, const char *before, size_t slot) {
  if (slot < printer.definition->header.parameter_count)
    text_format(printer.text, "%s%s", before, printer.definition->parameter_names[slot]);
  else
    text_format(printer.text, "%s$%zu", before, slot);
}

static void print_clauses(struct printer printer, const struct clause *clause) {
  for (; clause; clause = clause->next) {
    if (clause->slot == NO_SLOT) {
      print_expr(printer, clause->kind == CLAUSE_IF ? " if " : " while ", clause->expr);
      continue;
    }
    print_slot(printer, is_loop(clause) ? " for " : " with ", clause->slot);
    if (clause->index_slot != NO_SLOT) print_slot(printer, " at ", clause->index_slot);
    print_expr(printer, is_loop(clause) ? " in " : " = ", clause->expr);
    if (clause->kind != CLAUSE_RANGE) continue;
    print_expr(printer, clause->inclusive ? ".." : "..<", clause->bound);
    if (!is_literal(clause->step, 1)) print_expr(printer, " by ", clause->step);
  }
}

static const char *name_of(const struct expr *expr) {
  static const char *const primitives[] = {
#define PRIMITIVE(name, function) #name,
#include "value/builtins/primitives.def"
#undef PRIMITIVE
  };
  static const char *const folds[] = {
      [FOLD_LIST] = "list", [FOLD_SET] = "set", [FOLD_POSITION] = "sum", [FOLD_SUM] = "sum",
      [FOLD_XOR] = "xor",   [FOLD_ANY] = "any", [FOLD_ALL] = "all"};
  static const char *const others[] = {
      [EXPR_NOT] = "not",     [EXPR_AND] = "and",  [EXPR_OR] = "or",        [EXPR_IF] = "if",
      [EXPR_LET] = "let",     [EXPR_LIST] = "",    [EXPR_LENGTH] = "len",   [EXPR_INDEX] = "index",
      [EXPR_FIELD] = "field", [EXPR_NIMBER] = "*", [EXPR_SOLVER] = "solver"};
  switch (expr->kind) {
  case EXPR_GLOBAL:
  case EXPR_STATE:
  case EXPR_CALL: return expr->definition->header.name;
  case EXPR_PRIMITIVE: return primitives[expr->call.primitive];
  case EXPR_FOLD: return folds[expr->fold.kind];
  default: return is_operator(expr->kind) ? operator_facts(expr->kind).symbol : others[expr->kind];
  }
}

static bool is_infix(enum expr_kind kind) {
  return kind == EXPR_AND || kind == EXPR_OR ||
         (is_operator(kind) && kind != EXPR_MIN && kind != EXPR_MAX);
}

static void print_side(struct printer printer, const struct expr *side) {
  print_expr(printer, is_infix(side->kind) ? "(" : "", side);
  if (is_infix(side->kind)) text_append(printer.text, ")");
}

static void print_expr(struct printer printer, const char *before, const struct expr *expr) {
  struct text *text = printer.text;
  context_check_stack(text->context);
  text_append(text, before);
  if (expr->kind == EXPR_LITERAL) {
    value_print_brief(text, expr->type, expr->literal, LITERAL_BYTES);
  } else if (expr->kind == EXPR_LOCAL) {
    print_slot(printer, "", expr->slot);
  } else if (is_infix(expr->kind)) {
    print_side(printer, expr->operands[0]);
    text_format(text, " %s ", name_of(expr));
    print_side(printer, expr->operands[1]);
  } else {
    text_format(text, "%s(", name_of(expr));
    if (expr->kind == EXPR_LET) print_slot(printer, "", expr->slot);
    for (size_t i = 0; i < expr->count; i++)
      print_expr(printer, i ? ", " : expr->kind == EXPR_LET ? " = " : "", expr->operands[i]);
    if (expr->kind == EXPR_FIELD) text_format(text, ", %zu", expr->slot);
    if (expr->kind == EXPR_FOLD) print_clauses(printer, expr->fold.clauses);
    text_append(text, ")");
  }
}

void print_rules(struct text *text, const struct definition *definition) {
  static const char *const keywords[] = {[RULE_LET] = "let",
                                         [RULE_MOVE] = "move to",
                                         [RULE_STOP] = "stop",
                                         [RULE_REDUCE] = "reduce to",
                                         [RULE_RETURN] = "return"};
  struct printer printer = {text, definition};
  for (const struct rule *rule = definition->rules; rule; rule = rule->next) {
    text_append(text, rule->stops_all ? "stop all" : keywords[rule->kind]);
    if (rule->target) print_expr(printer, " ", rule->target);
    print_clauses(printer, rule->clauses);
    text_append(text, "\n");
  }
}
