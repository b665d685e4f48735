#include "query/chart.h"

#include "query/bindings.h"
#include "value/arithmetic.h"

static void check_columns(const struct chart *chart, const struct query *query) {
  struct context *context = chart->arena.context;
  if (query->variable_count < 1 || query->variable_count > 2)
    fail(context, query->span, "plot needs one or two 'for' variables, and this has %zu",
         query->variable_count);
  size_t most = chart_is_map(chart) ? 1 : CHART_SERIES_LIMIT;
  if (query->count > most)
    fail(context, query->exprs[most]->span,
         "plot shows up to %d expressions over one variable, and one over two", CHART_SERIES_LIMIT);
  for (size_t at = 0; at < chart->heading.count; at++) {
    const struct column *column = &chart->heading.columns[at];
    if (!type_is_scalar(column->type) && column->losing != LOSING_LETTER_P)
      fail(context, query->span, "plot needs numbers, and '%s' is neither an int nor a bool",
           column->name);
  }
}

static void extend(struct extent *extent, int64_t number) {
  if (!extent->seen) *extent = (struct extent){number, number, 0, true};
  uint64_t distance = number < extent->least ? (uint64_t)extent->least - (uint64_t)number
                                             : (uint64_t)number - (uint64_t)extent->least;
  if (extent->stride != 1)
    extent->stride = distance >> 63 ? 1 : binary_gcd(extent->stride, distance);
  if (number < extent->least) extent->least = number;
  if (number > extent->most) extent->most = number;
}

static void add_point(struct chart *chart, struct point point, struct cell cell) {
  const struct column *column = chart_series(chart, point.series);
  point.losing = cell_is_losing(column, cell);
  point.infinite = cell.infinite;
  point.height = cell.value;
  if (column->losing == LOSING_LETTER_P) {
    point.infinite = as_list(cell.value)->items[0] == 'D';
    point.height = !point.losing;
  }
  VECTOR_PUSH(chart->arena.context, chart->points, point);
  if (!point.infinite) extend(&chart->heights, point.height);
  chart->losing_count += point.losing;
  chart->infinite_count += point.infinite;
}

static bool add_row(void *data, const struct cell *cells) {
  struct chart *chart = data;
  struct point point = {.x = cells[0].value, .y = chart_is_map(chart) ? cells[1].value : 0};
  extend(&chart->x, point.x);
  extend(&chart->y, point.y);
  for (; point.series < chart_series_count(chart); point.series++)
    add_point(chart, point, cells[chart->heading.variable_count + point.series]);
  return true;
}

static const char *title_of(struct chart *chart) {
  const char *title = chart_series(chart, 0)->name;
  for (size_t series = 1; series < chart_series_count(chart); series++)
    title = arena_format(&chart->arena, "%s, %s", title, chart_series(chart, series)->name);
  return title;
}

/* Counting first refuses a plot that is too large before anything is solved for it. */
static void reserve_points(struct chart *chart, struct engine *engine, const struct query *query) {
  struct context *context = chart->arena.context;
  size_t series = chart_series_count(chart);
  size_t count = series * bindings_count(engine, query, CHART_POINT_LIMIT / series);
  if (!count) fail(context, query->span, "there is nothing to plot: the clauses give no rows");
  if (count > CHART_POINT_LIMIT)
    fail_limit(context, query->span, "this is past the size limit of a plot, %d points",
               CHART_POINT_LIMIT);
  VECTOR_RESERVE(context, chart->points, count);
}

/* Both heights count as seen, so that each has the same shade in every map. */
static void name_heights(struct chart *chart) {
  static const char *const truths[] = {"false", "true"};
  static const char *const outcomes[] = {"P", "N"};
  const struct column *column = chart_series(chart, 0);
  if (column->type->kind == TYPE_BOOL) chart->height_names = truths;
  if (column->losing == LOSING_LETTER_P) chart->height_names = outcomes;
  if (chart->height_names) chart->heights = (struct extent){0, 1, 1, true};
}

void chart_gather(struct chart *chart, struct engine *engine, const struct query *query) {
  chart->arena.context = engine_runtime(engine)->context;
  chart->heading = rows_heading(&chart->arena, query);
  check_columns(chart, query);
  chart->title = title_of(chart);
  if (chart_is_map(chart)) name_heights(chart);
  reserve_points(chart, engine, query);
  rows_visit(engine, query, add_row, chart);
}

void chart_free(void *chart) {
  struct chart *owner = chart;
  VECTOR_FREE(owner->arena.context, owner->points);
  arena_free(&owner->arena);
}
