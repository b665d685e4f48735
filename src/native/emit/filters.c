/* A move often keeps the members of a set that pass a test against the one that was picked. The
   test is pure, so its answers are kept as a mask for each value of the variables that it reads,
   and the comprehension becomes one AND. */
#include "native/emit/emitter.h"

static bool tests_each_member_alone(const struct expr *fold) {
  const struct clause *loop = fold->fold.clauses;
  if (fold->fold.kind != FOLD_SET || !loop || loop->kind != CLAUSE_EACH ||
      loop->index_slot != NO_SLOT || loop->expr->kind != EXPR_LOCAL ||
      !type_equal(loop->expr->type, fold->type))
    return false;
  for (const struct clause *clause = loop->next; clause; clause = clause->next)
    if (clause->kind != CLAUSE_IF && clause->kind != CLAUSE_BIND) return false;
  return true;
}

static void emit_finding(struct emitter *emitter, const struct filter *filter) {
  emit(emitter, "struct filter_memory *memory = filter_memory_for(@, $, @, $);", filter->cache,
       filter->set, filter->scope, term_number(emitter, filter->count));
}

struct filter emit_filter_recall(struct emitter *emitter, const struct expr *fold,
                                 struct term *result) {
  if (!tests_each_member_alone(fold)) return (struct filter){0};
  struct scope scope = scope_of(emitter, fold->fold.clauses, fold->operands[0]);
  if (scope.overflows || !emitter_uses(emitter, OPTIMISATION_MEMOISE)) return (struct filter){0};
  struct filter filter = {.set = emit_expr(emitter, fold->fold.clauses->expr),
                          .cache = emit_name(emitter, "cache"),
                          .scope = term_list(emitter, scope.words, scope.count),
                          .filters = emit_name(emitter, "filters"),
                          .remembered = emit_name(emitter, "remembered"),
                          .count = scope.count};
  emit_to(emitter, &emitter->source, "static struct filter_memory @[1 << FILTER_CACHE_BITS];",
          filter.cache);
  emit(emitter, "if (@ && !set_is_listed($)) {", filter.filters, filter.set);
  emit_finding(emitter, &filter);
  emit(emitter, "$ = set_from_bits(set_tag($), $ & memory->passed);", result, filter.set,
       filter.set);
  emit(emitter, "if (!unlikely(set_bits($) & ~memory->tried)) goto @; }", filter.set,
       filter.remembered);
  return filter;
}

void emit_filter_record(struct emitter *emitter, const struct filter *filter, struct term *result,
                        bool is_filter) {
  if (!filter->set) return;
  emit_to(emitter, &emitter->locals, "enum { @ = $ };", filter->filters,
          term_number(emitter, is_filter));
  emit(emitter, "if (@ && !set_is_listed($)) {", filter->filters, filter->set);
  emit_finding(emitter, filter);
  emit(emitter, "memory->tried |= set_bits($); memory->passed |= set_bits($); }", filter->set,
       result);
  emit_label(emitter, filter->remembered);
}
