/* What the checker says of a wrong type or an unknown name. */
#include "lang/check/builtins.h"
#include "lang/loader.h"
#include "syntax/parse.h"
#include "syntax/spelling.h"

#include <string.h>

void fail_type(struct checker *checker, const struct expr *expr, const char *role,
               const char *wanted, const char *hint) {
  fail_hinting(checker->context, expr->span, hint, "%s must be %s, but '%s' is %s", role, wanted,
               excerpt_of(expr->span).text, type_name(checker, expr->type));
}

const char *declaration_advice(const struct expr *expr, const char *otherwise) {
  for (const struct variable *local = expr->scope; local && expr->kind == EXPR_LOCAL;
       local = local->outer)
    if (local->slot == expr->slot && as_local(local)->untyped)
      return "a parameter with no type is an integer: declare it, as in 'xs: [int]' or 's: str'";
  return otherwise;
}

const char *conversion_advice(const struct type *found, const struct type *wanted) {
  static const struct {
    enum type_kind found, wanted;
    const char *advice;
  } table[] = {
      {TYPE_INT, TYPE_BOOL, "an int is never a bool: compare it, as in 'x != 0'"},
      {TYPE_LIST, TYPE_BOOL, "to ask whether it has elements, write 'xs != []'"},
      {TYPE_SET, TYPE_BOOL, "to ask whether it has elements, write 'xs != {}'"},
      {TYPE_STRING, TYPE_BOOL, "compare it, as in 's != \"\"'"},
      {TYPE_POSITION, TYPE_BOOL, "to ask whether the first player wins, write wins(p)"},
      {TYPE_BOOL, TYPE_INT, "a bool is never an int: write int(b)"},
      {TYPE_STRING, TYPE_INT, "int(s) reads a number from a string"},
      {TYPE_POSITION, TYPE_INT, "its value is sg(p)"},
      {TYPE_INT, TYPE_POSITION, "name the game, as in nim(n), or write the nim heap *n"},
      {TYPE_TUPLE, TYPE_POSITION, "name the game, and join components with '+'"},
      {TYPE_LIST, TYPE_POSITION, "add positions up with sum(...), or move to each with a 'for'"},
      {TYPE_INT, TYPE_STRING, "write str(x), or fill it in as \"{x}\""},
      {TYPE_LIST, TYPE_STRING, "join(xs) makes one string"},
      {TYPE_LIST, TYPE_SET, "write a set with braces, or convert with set(xs)"},
      {TYPE_TUPLE, TYPE_SET, "a set is written with braces, as in {x}"},
      {TYPE_INT, TYPE_SET, "a set of one element is {x}"},
      {TYPE_SET, TYPE_LIST, "write a list with brackets, or convert with list(xs)"},
      {TYPE_TUPLE, TYPE_LIST, "a list is written with brackets, as in [x]"},
      {TYPE_INT, TYPE_LIST, "a list of one element is [x]"},
      {TYPE_LIST, TYPE_TUPLE, "a tuple is written with parentheses, as in (a, b)"}};
  for (size_t i = 0; i < COUNT_OF(table); i++)
    if (table[i].found == found->kind && table[i].wanted == wanted->kind) return table[i].advice;
  return "";
}

static const struct foreign_word foreign_values[] = {
    {"None null nil NULL undefined", "there is no empty value; the empty position is *0"},
    {"inf INF infinity INT_MAX LLONG_MAX",
     "there is no infinity: use a large integer, such as 1e18"},
    {"self this", "there are no objects"},
    {"misère Misere", "write 'solve misere POSITION'"}};

static const struct foreign_word foreign_functions[] = {
    {"range xrange", "a range is written a..b, or a..<b without its end"},
    {"pow power", "a power is a ** b"},
    {"sqrt", "isqrt(n) is the square root, rounded down"},
    {"floor ceil round", "all numbers are integers, and '/' rounds down"},
    {"log log2", "bit_length(n) counts the binary digits"},
    {"length size strlen sizeof", "write len(xs)"},
    {"sort", "write sorted(xs)"},
    {"reverse", "write reversed(xs)"},
    {"append push push_back insert add", "nothing changes in place: write xs + [x], or s | {x}"},
    {"remove pop erase discard", "nothing changes in place: write xs[:i] + xs[i + 1:], or s - {x}"},
    {"map filter", "write a comprehension, as in [f(x) for x in xs if c]"},
    {"index indexOf index_of", "write find(xs, x)"},
    {"contains includes has", "write 'x in xs'"},
    {"combinations powerset", "write subsets(xs, k), or subsets(xs)"},
    {"bin hex", "digits(n, base) gives the digits"},
    {"bit_count __builtin_popcount __builtin_popcountll", "write popcount(n)"},
    {"string to_string toString repr format", "write str(x), or fill it in as \"{x}\""},
    {"parseInt atoi stoi", "write int(s)"},
    {"bool", "compare it, as in 'x != 0'"},
    {"tuple", "a tuple is written (a, b); a list may be a game's parameter as it is"},
    {"frozenset", "write set(xs)"},
    {"divmod", "write (a / b, a % b)"},
    {"mod", "write a % b"},
    {"first head", "write xs[0]"},
    {"nimber grundy_value value", "a position's value is sg(p)"},
    {"loses lose losing", "write 'not wins(p)'"},
    {"scanf read readline raw_input", "input() gives the lines, and ints(input()) the numbers"}};

struct suggestion {
  struct spelling spelling;
  bool called;
  const struct entry *namesake; /* of the kind that this use cannot see */
};

static void consider_entry(void *data, const struct entry *entry) {
  struct suggestion *suggestion = data;
  if (entry_is_callable(entry) == suggestion->called)
    spelling_consider(&suggestion->spelling, entry_name(entry));
  else if (!suggestion->namesake && strcmp(entry_name(entry), suggestion->spelling.word) == 0)
    suggestion->namesake = entry;
}

static struct suggestion suggest(struct checker *checker, const char *word, bool called) {
  struct suggestion suggestion = {.spelling = {.word = word}, .called = called};
  for (const struct variable *local = called ? NULL : checker->scope; local; local = local->outer)
    spelling_consider(&suggestion.spelling, local->name);
  module_visit(checker->module, consider_entry, &suggestion);
  for (size_t i = 0; called && builtin_at(i); i++)
    spelling_consider(&suggestion.spelling, builtin_at(i)->name);
  spelling_consider(&suggestion.spelling, called ? "not" : "true");
  spelling_consider(&suggestion.spelling, called ? "if" : "false");
  return suggestion;
}

static void notice_name(void *data, const struct node *name) {
  const char **wanted = data;
  if (*wanted && strcmp(*wanted, name->text) == 0) *wanted = NULL;
}

static bool is_bound_later(const struct checker *checker, const char *name) {
  for (const struct node *clause = checker->later_clauses; clause; clause = clause->next)
    if (clause->kind == NODE_FOR || clause->kind == NODE_WITH)
      pattern_visit_names(clause->first, notice_name, &name);
  return !name;
}

/* Why a name that exists somewhere cannot be seen from here, or NULL. */
static const char *visibility_advice(struct checker *checker, const char *name, bool called) {
  if (!called && is_bound_later(checker, name))
    return "it is bound further on, and clauses nest from left to right";
  for (const struct import *import = checker->module->imports; import; import = import->next) {
    if (name[0] == '_' && module_find(import->module, name))
      return "a name that starts with '_' stays in its own file";
    for (const struct import *inner = import->module->imports; inner; inner = inner->next)
      if (name[0] != '_' && module_find(inner->module, name))
        return arena_format(checker->arena, "imports are not passed on: it is in '%s'",
                            inner->module->source->name);
  }
  if (called && name[0] != '_' && module_find(load_classics(checker->loader), name))
    return "it is in the bundled library: add 'import classics'";
  return NULL;
}

static void explain_namesake(struct checker *checker, const struct node *name, bool called,
                             const struct entry *namesake) {
  if (called && (namesake || scope_find(checker->scope, name->text)))
    fail_hinting(checker->context, name->span, "to index it write xs[i], and to multiply, '*'",
                 "'%s' is a value, so it cannot be called", name->text);
  if (called || (!namesake && !builtin_find(name->text))) return;
  bool game = namesake && namesake->definition.kind == DEFINITION_GAME;
  fail_hinting(checker->context, name->span,
               arena_format(checker->arena, "call it, as in %s(...)", name->text),
               "'%s' is a %s, not a value", name->text, game ? "game" : "function");
}

/* A name in the classics may lack its import, and a value in a definition may lack its parameter.
   Gives false if an earlier error has shown as much. */
static bool blame_unknown_name(struct checker *checker, const struct node *name, bool called) {
  struct recovery *recovery = recovery_of(checker);
  const struct entry *entry = called ? NULL : checker->entry;
  const struct module *classics = called ? load_classics(checker->loader) : NULL;
  if (classics && !module_find(classics, name->text)) classics = NULL;
  if ((recovery && recovery->has_lost_names) || is_doubted(recovery, classics, DOUBT_IMPORT) ||
      (entry && !entry->is_called && is_doubted(recovery, entry, DOUBT_ARITY)))
    return false;
  if (classics) cast_doubt(recovery, classics, DOUBT_IMPORT);
  if (entry) cast_doubt(recovery, entry, DOUBT_PARAMETERS);
  cast_doubt_on_name(recovery, name->text);
  return checker->has_blamed = true;
}

void reject_unknown_name(struct checker *checker, const struct node *name, bool called) {
  if (!blame_unknown_name(checker, name, called)) return;
  if (is_wildcard(name))
    fail_hinting(checker->context, name->span, "give the value a name", "'_' cannot be read");
  struct suggestion suggestion = suggest(checker, name->text, called);
  if (!is_bound_later(checker, name->text))
    explain_namesake(checker, name, called, suggestion.namesake);
  const char *hint = visibility_advice(checker, name->text, called),
             *best = suggestion.spelling.best;
  if (!hint)
    hint = called ? foreign_advice(foreign_functions, COUNT_OF(foreign_functions), name->text)
                  : foreign_advice(foreign_values, COUNT_OF(foreign_values), name->text);
  if (!hint && best) hint = arena_format(checker->arena, "did you mean '%s'?", best);
  if (!hint && !called) hint = "no parameter, 'let', 'for' or 'with' binds it here";
  const struct entry *meant = best ? module_find(checker->module, best) : NULL;
  if (best && !meant && checker->module->classics)
    meant = module_find(checker->module->classics, best);
  const char *kind = !called                                              ? "name"
                     : !best                                              ? "game or function"
                     : meant && meant->definition.kind == DEFINITION_GAME ? "game"
                                                                          : "function";
  fail_hinting(checker->context, name->span, hint ? hint : "", "unknown %s '%s'", kind, name->text);
}
