#include "query/numbering.h"

#include "query/bindings.h"

#include <assert.h>

enum { PREVIEW_ROWS = 10000000 };

bool numbering_advance(struct numbering *numbering, int64_t index) {
  if (numbering->count && (numbering->last == INT64_MAX || index != numbering->last + 1))
    return false;
  *numbering = (struct numbering){numbering->count + 1, index};
  return true;
}

struct preview {
  struct engine *engine;
  struct query clauses_alone;
  struct numbering numbering;
  int64_t index;
  bool has_gap;
};

static bool preview_row(void *data, struct binding binding) {
  struct preview *preview = data;
  preview->index = binding.slots[preview->clauses_alone.variables[0]->slot];
  preview->has_gap = !numbering_advance(&preview->numbering, preview->index);
  return !preview->has_gap && preview->numbering.count < PREVIEW_ROWS;
}

static void preview_rows(void *data) {
  struct preview *preview = data;
  bindings_visit(preview->engine, &preview->clauses_alone, preview_row, preview);
}

/* As in `for n in 0..N with s = sg(g(n)) while s < 9`, where a preview would double the work. */
static bool plainly_counts(const struct query *query) {
  for (const struct clause *clause = query->clauses; clause; clause = clause->next) {
    bool counts = clause->kind == CLAUSE_RANGE && is_literal(clause->step, 1) &&
                  clause->slot == query->variables[0]->slot;
    if (clause->kind == CLAUSE_IF || (is_loop(clause) && !counts)) return false;
  }
  return true;
}

/* An error in the clauses is left for the table to meet again, after the rows before it. */
bool numbering_find_gap(struct engine *engine, const struct query *query, struct gap *gap) {
  assert(query->variable_count == 1);
  if (plainly_counts(query)) return false;
  struct runtime *runtime = engine_runtime(engine);
  struct checkpoint checkpoint = runtime_checkpoint(runtime);
  struct preview preview = {engine, .clauses_alone = *query};
  preview.clauses_alone.count = 0;
  enum status status = context_try(runtime->context, preview_rows, &preview);
  if (status != STATUS_OK && status != STATUS_ERROR) context_raise(runtime->context);
  runtime_restore(runtime, checkpoint);
  *gap = (struct gap){preview.numbering.last, preview.index};
  return preview.has_gap;
}
