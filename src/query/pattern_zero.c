#include "query/pattern_zero.h"

#include "query/bindings.h"

enum { ASKED_ROW_LIMIT = 1 << 16 };

static const struct expr zero = {.kind = EXPR_LITERAL, .type = &type_int};

static bool fails_at_zero(const struct factor_table *primes, const struct sample *sample,
                          const struct formula *formula, size_t variable) {
  for (size_t i = 0; i < sample->count && sample->least[variable] == 1; i++) {
    struct row row = sample->items[i];
    if (row.variables[variable]-- == 1 &&
        !formula_evaluate(primes, formula, row.variables, &row.value))
      return true;
  }
  return false;
}

/* A copy in which the variable's range starts at 0. NULL unless it was written to start at 1. */
static const struct clause *from_zero(struct arena *arena, const struct clause *clause,
                                      size_t slot) {
  if (!clause) return NULL;
  struct clause *copy = arena_copy(arena, clause, 1, sizeof *clause);
  if (clause->kind != CLAUSE_RANGE || clause->slot != slot) {
    copy->next = from_zero(arena, clause->next, slot);
    return copy->next ? copy : NULL;
  }
  copy->expr = &zero;
  bool from_one = clause->expr->kind == EXPR_LITERAL && clause->expr->literal == 1;
  return from_one && clause->step->kind == EXPR_LITERAL && clause->step->literal == 1 ? copy : NULL;
}

struct asking {
  struct engine *engine;
  struct arena *arena;
  struct query query;
  struct pattern_rows rows;
};

static void ask(void *data) {
  struct asking *asking = data;
  asking->rows =
      pattern_rows_compute(asking->engine, asking->arena, &asking->query, PERIOD_NO_THEOREM);
}

/* The user did not ask for these rows, so it is no error if they are not states. */
static bool try_asking(struct asking *asking) {
  struct runtime *runtime = engine_runtime(asking->engine);
  struct checkpoint checkpoint = runtime_checkpoint(runtime);
  enum status status = context_try(runtime->context, ask, asking);
  if (status == STATUS_OK) return !asking->rows.infinite;
  if (status != STATUS_ERROR) context_raise(runtime->context);
  runtime_restore(runtime, checkpoint);
  return false;
}

/* Whether the rows that pass the test have one value, and there are any. */
static bool common_value(const struct factor_table *primes, const struct pattern_rows *rows,
                         const struct formula *test, int64_t *common) {
  size_t count = 0;
  for (const struct row *row = rows->items; row < rows->items + rows->count; row++) {
    int64_t passes = 0;
    if (!formula_evaluate(primes, test, row->variables, &passes) || !passes) continue;
    if (count++ && row->value != *common) return false;
    *common = row->value;
  }
  return count > 0;
}

const struct formula *cover_zero(struct engine *engine, struct arena *arena,
                                 const struct query *query, const struct sample *sample,
                                 const struct formula *formula, struct facts *domain) {
  if (sample->count > ASKED_ROW_LIMIT) return formula;
  struct factor_table primes = factor_table_new(arena, 2 * sample->largest_variable);
  struct asking asking = {engine, arena, .query = *query};
  struct facts lowered = *domain;
  const struct formula *test = NULL;
  for (size_t i = 0; i < sample->variable_count; i++) {
    const struct clause *clauses =
        from_zero(arena, asking.query.clauses, query->variables[i]->slot);
    if (!clauses || sample->tags[i] || !fails_at_zero(&primes, sample, formula, i)) continue;
    asking.query.clauses = clauses;
    lowered.variables[i].least = 0;
    const struct formula *is_zero =
        formula_by_constant(arena, OP_EQUAL, formula_variable(arena, i), 0);
    test = test ? formula_either(arena, test, is_zero) : is_zero;
  }
  int64_t common = 0;
  if (!test || !try_asking(&asking) || !common_value(&primes, &asking.rows, test, &common))
    return formula;
  /* A table of who wins may have come from one of values, or of outcomes that had no draw. */
  if (sample->boolean && common > 1 && query->exprs[0]->type->kind == TYPE_STRING) return formula;
  if (sample->boolean) common = common != 0;
  *domain = lowered;
  return formula_if(arena, test, formula_constant(arena, common, sample->boolean), formula);
}
