/* Checks a module's definitions: first the headers, then constants and functions after what they
   use, then games.

   The types of a group of recursive functions start unknown, and each pass over the group can only
   add to them. The pass that adds nothing has checked every call against its function's final
   type, and its IR is kept. */
#include "lang/check/builtins.h"
#include "lang/check/lints.h"

#include <assert.h>

enum { INFERENCE_PASS_LIMIT = 32 };

static const struct type *parameter_type(struct checker *checker, const struct node *parameter,
                                         bool game) {
  const struct node *written = parameter->first->next;
  if (!written) return game ? &type_nat : &type_int;
  const struct type *type = written_type(checker, written);
  if (game && type_holds_position(type))
    fail_hinting(checker->context, parameter->span, "a state is made of plain data",
                 "a game's parameter cannot hold a position");
  return type;
}

static void declare(struct checker *checker, void *data) {
  struct entry *entry = data;
  struct definition *definition = &entry->definition;
  const struct statement *statement = entry->statement;
  bool game = definition->kind == DEFINITION_GAME;
  size_t count = node_count(statement->parameters), slot = 0;
  const char **names = arena_allocate(checker->arena, count + 1, sizeof *names);
  const struct type **types = arena_allocate(checker->arena, count + 1, sizeof *types);
  checker->scope = NULL;
  for (const struct node *parameter = statement->parameters; parameter;
       parameter = parameter->next, slot++) {
    names[slot] = parameter->first->text;
    types[slot] = parameter_type(checker, parameter, game);
    bind_name(checker, parameter->first, without_naturals(checker, types[slot]), slot, NULL)
        ->untyped = !parameter->first->next;
  }
  definition->header.parameter_count = count;
  definition->header.parameter_types = types;
  definition->parameter_names = names;
  definition->scope = checker->scope;
  definition->loopy = statement->loopy;
  definition->result = game                ? &type_position
                       : statement->result ? written_type(checker, statement->result)
                                           : &type_unknown;
}

/* The tuple of the names in scope, outermost first. */
static const struct expr *tuple_of_scope(struct checker *checker, struct span span) {
  size_t count = scope_depth(checker->scope);
  const struct expr **parts = arena_allocate(checker->arena, count + 1, sizeof *parts);
  for (const struct variable *local = checker->scope; local; local = local->outer)
    parts[scope_depth(local) - 1] = new_local(checker, local->type, span, local->slot);
  return new_tuple(checker, span, (struct operands){count, parts});
}

static void check_constant(struct checker *checker, struct entry *entry) {
  const struct statement *statement = entry->statement;
  struct span span = entry->definition.span;
  struct rule *rule = ARENA_NEW(checker->arena, struct rule);
  *rule = (struct rule){.kind = RULE_RETURN, .span = statement->span};
  checker->entry = entry;
  checker->scope = NULL;
  checker->slot_count = 0;
  if (entry->anonymous) {
    rule->clauses = check_binding(checker, statement->name, statement->exprs);
    rule->target = tuple_of_scope(checker, span);
  } else if (entry->whole && entry->whole->broken) {
    rule->target = new_doubtful(checker, span);
  } else if (entry->whole) {
    rule->target = new_field(checker, new_global(checker, span, entry->whole), entry->field, span);
  } else {
    rule->target = check_expr(checker, entry->override ? entry->override : statement->exprs);
  }
  if (is_primitive(rule->target, PRIMITIVE_MAKE_MOVES))
    rule->target = new_primitive(checker, PRIMITIVE_KEEP_MOVES, rule->target->type,
                                 rule->target->span, operands_of(rule->target));
  entry->definition.rules = rule;
  entry->definition.result = rule->target->type;
  entry->definition.slot_count = checker->slot_count;
}

static _Noreturn void fail_inference(struct checker *checker, const struct entry *function,
                                     const char *reason) {
  fail_hinting(
      checker->context, function->definition.span,
      arena_format(checker->arena, "or state it, as in 'def %s(...) -> int'", entry_name(function)),
      "cannot infer the result type of the recursive function '%s': %s", entry_name(function),
      reason);
}

/* Gives a function whose type grew, or NULL. */
static struct entry *check_functions(struct checker *checker, struct entry *group) {
  struct entry *grown = NULL;
  for (struct entry *entry = group; entry; entry = entry->next_in_group) {
    const struct type *result = check_function_rules(checker, entry);
    if (result != entry->definition.result) grown = entry;
    entry->definition.result = result;
  }
  return grown;
}

static struct entry *reverse_group(struct entry *group) {
  struct entry *reversed = NULL;
  while (group) {
    struct entry *entry = group;
    group = entry->next_in_group;
    entry->next_in_group = reversed;
    reversed = entry;
  }
  return reversed;
}

/* Passes go back and forth, so that a type travels the length of a chain of calls in two. Gives
   the group in its new order. */
static struct entry *infer_results(struct checker *checker, struct entry *group, bool guessing) {
  checker->guessing = guessing;
  size_t passes = 0;
  for (const struct entry *grown; (grown = check_functions(checker, group));
       group = reverse_group(group))
    if (++passes == INFERENCE_PASS_LIMIT)
      fail_inference(checker, grown, "make it the same at every depth");
  return group;
}

/* Until the base cases are known, sum() cannot tell whether it adds numbers or positions. */
static void check_recursive_functions(struct checker *checker, struct entry *group) {
  group = infer_results(checker, infer_results(checker, group, true), false);
  for (struct entry *entry = group; entry; entry = entry->next_in_group) {
    if (entry->definition.result == &type_unknown && !has_errors(recovery_of(checker)))
      fail_inference(checker, entry, "give the recursion a base case");
    entry->definition.recursive = true;
  }
}

static const struct reference *reference_within(const struct entry *entry,
                                                const struct entry *group) {
  const struct reference *reference = entry->references;
  while (reference && !(reference->name && reference_is_in_group(reference, group)))
    reference = reference->next;
  return reference;
}

/* Of the group's constants, or only of those that call the solver, blames the one reached first. */
static void forbid_cycle(struct checker *checker, const struct entry *group, bool only_solving) {
  const struct entry *constant = NULL;
  for (const struct entry *entry = group; entry; entry = entry->next_in_group)
    if (!entry_is_callable(entry) && (entry->solver || !only_solving) &&
        reference_within(entry, group))
      constant = entry;
  if (!constant) return;
  const struct reference *reference = reference_within(constant, group);
  const char *hint =
      reference->target == constant
          ? "that makes a cycle; only a 'def' may be recursive"
          : arena_format(checker->arena, "'%s' needs it in turn, which makes a cycle",
                         reference->name->text);
  fail_hinting(checker->context, reference->name->span, hint, "the constant '%s' depends on itself",
               entry_name(constant));
}

static bool calls_solver(const struct reference *reference) {
  const struct entry *target = reference->target;
  if (!reference->called) return false;
  if (target) return target->definition.kind == DEFINITION_FUNCTION && target->solver;
  const struct builtin *builtin = builtin_find(reference->name->text);
  return builtin && builtin_is_solver(builtin);
}

static const struct reference *find_solver_call(const struct entry *entry) {
  const struct reference *reference = entry->references;
  while (reference && !calls_solver(reference)) reference = reference->next;
  return reference;
}

/* The members of a group all reach one another, so they share the call that leaves it. */
static void note_solver_calls(struct entry *group) {
  const struct reference *call = NULL;
  for (struct entry *entry = group; entry && !call; entry = entry->next_in_group)
    call = find_solver_call(entry);
  for (struct entry *entry = group; entry; entry = entry->next_in_group) entry->solver = call;
}

static void check_member(struct checker *checker, void *data) {
  struct entry *entry = data;
  if (entry_is_callable(entry))
    entry->definition.result = check_function_rules(checker, entry);
  else
    check_constant(checker, entry);
}

static void check_members(struct checker *checker, void *group) {
  checker->entry = group;
  forbid_cycle(checker, group, false);
  if (reference_within(group, group))
    check_recursive_functions(checker, group);
  else
    check_member(checker, group);
}

/* After an error the parameters of a function are still known, and nothing of a constant is. */
static void abandon(struct checker *checker, struct entry *entry) {
  cast_doubt(recovery_of(checker), entry, DOUBT_TYPE);
  entry->broken |= !entry_is_callable(entry);
  if (entry_is_callable(entry) && !entry->statement->result)
    entry->definition.result = &type_unknown;
}

/* If a group fails, no type in it can be inferred, but its other members are still checked. */
static void check_group(void *data, struct entry *group) {
  struct checker *checker = data;
  assert(group);
  note_solver_calls(group);
  size_t size = 0;
  for (const struct entry *entry = group; entry; entry = entry->next_in_group) size++;
  /* Inference reorders the links. */
  struct entry **members =
      size > 1 ? arena_allocate(checker->arena, size, sizeof *members) : &group;
  bool is_sound = true;
  size_t count = 0;
  for (struct entry *entry = group; entry; entry = entry->next_in_group) {
    members[count++] = entry;
    is_sound &= !is_excused(checker, entry);
  }
  checker->entry = NULL;
  checker->scope = NULL;
  if (is_sound && try_check(checker, group->statement, check_members, group)) return;
  const struct entry *culprit = checker->entry;
  checker->guessing = false;
  for (size_t i = 0; i < count; i++) abandon(checker, members[i]);
  for (size_t i = 0; i < count; i++) {
    struct entry *entry = members[i];
    checker->scope = NULL;
    if (entry != culprit && !is_excused(checker, entry))
      try_check(checker, entry->statement, check_member, entry);
  }
}

static void forbid_solver_call(struct checker *checker, void *data) {
  const struct entry *game = data;
  const struct reference *call = find_solver_call(game), *last = call;
  if (!call) return;
  while (last->target) last = last->target->solver;
  struct diagnostic *diagnostic = diagnose(checker->context, STATUS_ERROR, call->name->span,
                                           "the rules of '%s' cannot call the solver, as '%s' does",
                                           entry_name(game), call->name->text);
  diagnostic_hint(diagnostic, "rules may read a 'let' that asks the solver about another game");
  if (last != call)
    diagnostic_note(diagnostic, "'%s' leads to the call of '%s' at %s:%zu", call->name->text,
                    last->name->text, last->name->span.source->name,
                    span_locate(last->name->span).line);
  context_raise(checker->context);
}

/* A game's states reach other rules only inside a position. */
static unsigned find_traits(const struct entry *entry) {
  unsigned traits = 0;
  for (const struct rule *rule = entry->definition.rules; rule; rule = rule->next)
    traits |=
        (rule->stops_all ? TRAIT_STOPS_ALL : 0) | (rule->kind == RULE_REDUCE ? TRAIT_REDUCES : 0);
  for (const struct reference *use = entry->references; use; use = use->next)
    if (use->target && type_holds_position(use->target->definition.result))
      traits |= use->target->definition.traits;
  return traits;
}

static void forbid_solving_cycle(struct checker *checker, void *group) {
  forbid_cycle(checker, group, true);
}

/* A constant that only names a state needs nothing of that game's rules; one that solves it does.
   The members of a group all reach one another, so they share their traits. */
static void finish_group(void *data, struct entry *group) {
  bool is_sound = true;
  for (const struct entry *entry = group; entry; entry = entry->next_in_group)
    is_sound &= !entry->broken;
  if (is_sound) try_check(data, NULL, forbid_solving_cycle, group);
  if (has_errors(recovery_of(data))) return;
  unsigned traits = 0;
  for (const struct entry *entry = group; entry; entry = entry->next_in_group)
    traits |= find_traits(entry);
  for (struct entry *entry = group; entry; entry = entry->next_in_group)
    entry->definition.traits = traits;
}

void check_definitions(struct checker *checker) {
  const struct module *module = checker->module;
  struct entry **entries = module->entries;
  for (size_t i = 0; i < module->count; i++)
    if (!entries[i]->checked && !try_check(checker, NULL, declare, entries[i]))
      entries[i]->broken = true;
  visit_groups(module, false, check_group, checker);
  for (size_t i = 0; i < module->count; i++) {
    struct entry *game = entries[i];
    if (game->checked || game->definition.kind != DEFINITION_GAME || is_excused(checker, game))
      continue;
    check_game_rules(checker, game);
    if (!is_excused(checker, game) && !try_check(checker, NULL, forbid_solver_call, game))
      game->broken = true;
  }
  visit_groups(module, true, finish_group, checker);
  for (size_t i = 0; i < module->count; i++)
    if (!entries[i]->checked && !has_errors(recovery_of(checker)))
      warn_of_definition(checker->context, &entries[i]->definition);
  for (size_t i = 0; i < module->count; i++) entries[i]->checked = true;
}
