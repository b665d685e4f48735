/* Results as data. */
#include "api/call.h"
#include "query/bindings.h"
#include "query/rows.h"
#include "query/solution.h"

SAME_VALUE(GAMEC_LOSS, OUTCOME_P);
SAME_VALUE(GAMEC_WIN, OUTCOME_N);
SAME_VALUE(GAMEC_DRAW, OUTCOME_DRAW);

struct solving {
  const struct query *query;
  size_t most_moves;
  bool (*visit)(void *data, const struct gamec_solution *solution);
  void *data;
  struct runtime *runtime;
};

static bool take_solution(void *data, const struct solution *solution) {
  const struct solving *solving = data;
  size_t count = 0;
  for (const struct shown_move *move = solution->winning_moves; move; move = move->next) count++;
  value *mark = runtime_mark(solving->runtime);
  struct gamec_move *moves = runtime_scratch(solving->runtime, count, sizeof *moves), *next = moves;
  for (const struct shown_move *move = solution->winning_moves; move; move = move->next)
    *next++ = (struct gamec_move){move->component, move->label,
                                  solution->components[move->component].position, move->to, NULL};
  struct valuation whole = solution->whole;
  bool goes_on =
      solving->visit(solving->data, &(struct gamec_solution){whole.position,
                                                             (enum gamec_outcome)solution->outcome,
                                                             whole.has_nimber,
                                                             whole.has_nimber ? whole.nimber : 0,
                                                             {count, moves, solution->more_moves}});
  runtime_release(solving->runtime, mark);
  return goes_on;
}

static void solve(struct gamec_workspace *workspace, void *data) {
  struct solving *solving = data;
  expect_query_kind(&workspace->context, solving->query, QUERY_SOLVE);
  solving->runtime = workspace->inner.runtime;
  solutions_visit(workspace->inner.engine, solving->query, solving->most_moves,
                  (struct solution_visitor){solving, take_solution, NULL});
}

enum gamec_status gamec_solve(struct gamec_workspace *workspace, const struct gamec_query *query,
                              size_t most_moves,
                              bool (*visit)(void *data, const struct gamec_solution *solution),
                              void *data) {
  struct solving solving = {query_of(query), most_moves, visit, data, NULL};
  return call_run(workspace, (struct call){solve, &solving, .query = solving.query});
}

struct tabulation {
  const struct query *query;
  bool (*visit)(void *data, const struct gamec_cell *cells, size_t count);
  void *data;
  struct heading heading;
  struct gamec_cell *cells;
  struct arena arena, row_arena;
};

static bool take_row(void *data, const struct cell *cells) {
  struct tabulation *table = data;
  arena_free(&table->row_arena);
  for (size_t at = 0; at < table->heading.count; at++) {
    const struct column *column = &table->heading.columns[at];
    const struct type *type = cells[at].infinite ? &type_string : column->type;
    table->cells[at] = (struct gamec_cell){
        column->name, spell_value(&table->row_arena, type, cells[at].value), type_is_scalar(type),
        type_is_scalar(type) ? cells[at].value : 0, cell_is_losing(column, cells[at])};
  }
  return table->visit(table->data, table->cells, table->heading.count);
}

static void end_tabulation(void *data) {
  struct tabulation *table = data;
  arena_free(&table->row_arena);
  arena_free(&table->arena);
}

static void tabulate(struct gamec_workspace *workspace, void *data) {
  struct tabulation *table = data;
  expect_query_kind(&workspace->context, table->query, QUERY_TABLE);
  table->arena.context = table->row_arena.context = &workspace->context;
  struct cleanup cleanup;
  cleanup_push(&workspace->context, &cleanup, end_tabulation, table);
  table->heading = rows_heading(&table->arena, table->query);
  table->cells = arena_allocate(&table->arena, table->heading.count, sizeof *table->cells);
  rows_visit(workspace->inner.engine, table->query, take_row, table);
  cleanup_finish(&workspace->context);
}

enum gamec_status
gamec_rows(struct gamec_workspace *workspace, const struct gamec_query *query,
           bool (*visit)(void *data, const struct gamec_cell *cells, size_t count), void *data) {
  struct tabulation table = {query_of(query), visit, .data = data};
  return call_run(workspace, (struct call){tabulate, &table, .query = table.query});
}
