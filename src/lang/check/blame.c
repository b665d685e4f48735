/* What a failed check casts doubt on: see lang/recovery.h. */
#include "lang/check/checker.h"

#include <assert.h>

struct blame {
  struct checker *checker;
  const struct variable *scope; /* around the statement */
  bool is_indirect;             /* a name was met that a clause or a local `let` binds */
};

/* An inferred type comes from those of the definitions that are used. */
static void blame_entry(struct checker *checker, const struct entry *entry) {
  context_check_stack(checker->context);
  if (!entry || entry->broken || entry->definition.kind == DEFINITION_GAME ||
      entry->definition.span.source->bundled || is_doubted(recovery_of(checker), entry, DOUBT_TYPE))
    return;
  cast_doubt(recovery_of(checker), entry, DOUBT_TYPE);
  for (const struct reference *use = entry->references; use && !entry->statement->result;
       use = use->next)
    blame_entry(checker, use->target);
}

static void blame_name(struct blame *blame, const struct node *name, bool called) {
  struct checker *checker = blame->checker;
  const struct variable *local = called ? NULL : scope_find(blame->scope, name->text);
  const struct entry *entry =
      local ? NULL : module_resolve(checker->context, checker->module, name, called);
  if (local) cast_doubt(recovery_of(checker), local, DOUBT_TYPE);
  blame_entry(checker, entry);
  size_t parameters = checker->entry ? checker->entry->definition.header.parameter_count : 0;
  blame->is_indirect |= !called && !entry && (!local || scope_depth(local) > parameters);
}

/* Blames the names within the span. */
static void blame_nodes(struct blame *blame, const struct node *node, struct span span) {
  context_check_stack(blame->checker->context);
  for (; node; node = node->next) {
    const struct node *name = node->kind == NODE_CALL ? node->first : node;
    if (name->kind == NODE_NAME && span_holds(span, name->span))
      blame_name(blame, name, name != node);
    blame_nodes(blame, name == node ? node->first : name->next, span);
  }
}

static void blame_statement(struct blame *blame, const struct statement *statement,
                            struct span span) {
  const struct node *parts[] = {statement->where, statement->label, statement->exprs,
                                statement->clauses};
  for (size_t i = 0; i < COUNT_OF(parts); i++) blame_nodes(blame, parts[i], span);
  for (const struct statement *rule = statement->rules; rule; rule = rule->next)
    blame_statement(blame, rule, span);
}

struct step {
  struct checker *checker;
  void (*check)(struct checker *checker, void *data);
  void *data;
  const struct statement *statement;
  const struct variable *scope;
  struct span error;
};

static void run_step(void *data) {
  struct step *step = data;
  step->check(step->checker, step->data);
}

/* A type is wrong, so those of the names in the expression at fault may be. Where one is bound
   elsewhere in the statement, so may all of the statement's. */
static void blame_types(void *data) {
  const struct step *step = data;
  struct checker *checker = step->checker;
  struct blame blame = {checker, step->scope, false};
  const struct statement *statement = checker->entry ? checker->entry->statement : step->statement;
  blame_statement(&blame, statement, checker->node ? checker->node->span : step->error);
  if (blame.is_indirect) blame_statement(&blame, statement, statement->span);
}

/* An error in an earlier definition would be puzzling without this. */
static void explain_recheck(struct checker *checker) {
  struct diagnostic *diagnostic = &checker->context->diagnostic;
  for (size_t i = 0; i < checker->module->count; i++) {
    const struct entry *entry = checker->module->entries[i];
    if (!entry->renewed || !span_holds(entry->statement->span, diagnostic->span)) continue;
    diagnostic_note(diagnostic, "the change would break '%s', so nothing was changed",
                    entry_name(entry));
    return;
  }
}

bool try_check(struct checker *checker, const struct statement *statement,
               void (*check)(struct checker *checker, void *data), void *data) {
  struct error_list *errors = &recovery_of(checker)->errors;
  struct step step = {checker, check, data, statement, checker->scope, NOWHERE};
  checker->node = NULL;
  checker->has_blamed = false;
  if (error_list_try(errors, run_step, &step)) return true;
  step.error = checker->context->diagnostic.span;
  explain_recheck(checker);
  error_list_add(errors);
  if (!step.scope && checker->entry) step.scope = checker->entry->definition.scope;
  /* Looking a name up fails if it is ambiguous, which is no matter here. */
  if (statement && !checker->has_blamed) error_list_try(errors, blame_types, &step);
  checker->scope = step.scope;
  checker->later_clauses = NULL;
  return false;
}

const struct expr *new_doubtful(struct checker *checker, struct span span) {
  assert(has_errors(recovery_of(checker))); /* or else this IR would be run */
  return new_local(checker, &type_unknown, span, NO_SLOT);
}

void bind_doubtful(void *data, const struct node *name) {
  struct checker *checker = data;
  bind_name(checker, name, &type_unknown, NO_SLOT, checker->scope);
}
