/* Queries. Each runs in a frame of its own. */
#include "lang/check/checker.h"
#include "lang/check/lints.h"

#include <assert.h>

static void list_loop_variables(struct checker *checker, struct query *query) {
  for (const struct variable *local = query->scope; local; local = local->outer)
    query->variable_count += as_local(local)->looped;
  size_t count = query->variable_count;
  const struct variable **variables = arena_allocate(checker->arena, count + 1, sizeof *variables);
  for (const struct variable *local = query->scope; local; local = local->outer)
    if (as_local(local)->looped) variables[--count] = local;
  query->variables = variables;
}

static const struct expr *const *
check_subjects(struct checker *checker, const struct statement *statement, struct query *query) {
  if (query->kind != QUERY_SOLVE && query->kind != QUERY_ASSERT)
    return check_all(checker, statement->exprs);
  const struct expr *subject = query->kind == QUERY_ASSERT
                                   ? check_assertion(checker, statement->exprs, query)
                                   : check_expr(checker, statement->exprs);
  if (query->kind == QUERY_SOLVE && unmade_moves(subject)->kind == EXPR_SOLVER)
    fail_type(checker, subject, "what is solved", "position",
              "'solve' takes the position itself, and 'print' shows any value");
  if (query->kind == QUERY_SOLVE)
    subject = coerce(checker, subject, &type_position, "what is solved");
  return arena_copy(checker->arena, &subject, 1, sizeof subject);
}

struct query *check_query(struct checker *checker, const struct statement *statement) {
  static const enum query_kind kinds[] = {[STATEMENT_SOLVE] = QUERY_SOLVE,
                                          [STATEMENT_TABLE] = QUERY_TABLE,
                                          [STATEMENT_PATTERN] = QUERY_PATTERN,
                                          [STATEMENT_PRINT] = QUERY_PRINT,
                                          [STATEMENT_ASSERT] = QUERY_ASSERT};
  assert(statement_is_query(statement));
  struct query *query = ARENA_NEW(checker->arena, struct query);
  *query = (struct query){.kind = kinds[statement->kind],
                          .span = statement->span,
                          .misere = statement->misere,
                          .count = node_count(statement->exprs)};
  checker->scope = NULL;
  checker->slot_count = 0;
  query->clauses = check_clauses(checker, statement->clauses);
  query->scope = checker->scope;
  list_loop_variables(checker, query);
  query->exprs = check_subjects(checker, statement, query);
  query->slot_count = checker->slot_count;
  if (!has_errors(recovery_of(checker))) warn_of_query(checker->context, query);
  return query;
}
