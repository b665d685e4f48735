#include "query/rows.h"

#include "query/bindings.h"
#include "value/print.h"

static enum losing_sign losing_sign(const struct expr *expr) {
  if (expr->type->kind == TYPE_POSITION) return LOSING_ZERO;
  if (expr->kind != EXPR_SOLVER) return LOSING_NEVER;
  switch (expr->question) {
  case QUESTION_SG:
  case QUESTION_WINS:
  case QUESTION_MISERE_SG:
  case QUESTION_MISERE_WINS: return LOSING_ZERO;
  case QUESTION_OUTCOME: return LOSING_LETTER_P;
  default: return LOSING_NEVER;
  }
}

struct heading rows_heading(struct arena *arena, const struct query *query) {
  size_t count = query->variable_count + query->count;
  struct column *columns = arena_allocate(arena, count, sizeof *columns);
  for (size_t at = 0; at < query->variable_count; at++)
    columns[at] =
        (struct column){query->variables[at]->name, query->variables[at]->type, LOSING_NEVER};
  for (size_t at = 0; at < query->count; at++) {
    const struct expr *expr = query->exprs[at];
    columns[query->variable_count + at] = (struct column){
        spell_span(arena, expr->span), expr->type->kind == TYPE_POSITION ? &type_int : expr->type,
        losing_sign(expr)};
  }
  return (struct heading){query->variable_count, count, columns};
}

struct walk {
  struct engine *engine;
  const struct query *query;
  struct cell *cells;
  row_visitor *visit;
  void *data;
};

static struct cell position_cell(struct engine *engine, value position) {
  struct loopy_value found = engine_value(engine, position);
  if (found.finite) return (struct cell){.value = found.nimber};
  struct runtime *runtime = engine_runtime(engine);
  struct text text = {.context = runtime->context};
  struct cleanup cleanup;
  cleanup_push(runtime->context, &cleanup, text_free, &text);
  loopy_value_write(found, &text);
  value shown = string_from_utf8(runtime, text.bytes, text.length);
  cleanup_finish(runtime->context);
  return (struct cell){shown, true, found.ending == ENDING_OVER};
}

static bool take_binding(void *data, struct binding binding) {
  struct walk *walk = data;
  const struct query *query = walk->query;
  struct cell *cell = walk->cells;
  for (size_t at = 0; at < query->variable_count; at++)
    *cell++ = (struct cell){.value = binding.slots[query->variables[at]->slot]};
  for (size_t at = 0; at < query->count; at++, cell++) {
    *cell = (struct cell){.value = binding.values[at]};
    if (query->exprs[at]->type->kind == TYPE_POSITION)
      *cell = position_cell(walk->engine, binding.values[at]);
  }
  return walk->visit(walk->data, walk->cells);
}

void rows_visit(struct engine *engine, const struct query *query, row_visitor *visit, void *data) {
  struct runtime *runtime = engine_runtime(engine);
  value *mark = runtime_mark(runtime);
  struct cell *cells =
      runtime_scratch(runtime, query->variable_count + query->count, sizeof *cells);
  bindings_visit(engine, query, take_binding, &(struct walk){engine, query, cells, visit, data});
  runtime_release(runtime, mark);
}

bool cell_is_losing(const struct column *column, struct cell cell) {
  if (column->losing == LOSING_LETTER_P) return as_list(cell.value)->items[0] == 'P';
  return column->losing == LOSING_ZERO && (cell.infinite ? cell.over : !cell.value);
}
