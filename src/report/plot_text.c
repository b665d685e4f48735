/* Plots made of characters. Every mark can be told apart without colour. */
#include "report/plot.h"

#include "base/order.h"
#include "report/legend.h"
#include "report/visible.h"

#include <stdio.h>
#include <string.h>

enum {
  USUAL_COLUMNS = 80,
  MOST_COLUMNS = 160,
  LEAST_PLOT_COLUMNS = 16,
  SCATTER_ROWS = 20,
  MAP_ROWS = 40
};

static const char *const SERIES_MARKS[CHART_SERIES_LIMIT] = {"•", "+", "×", "▪", "▴", "*"};
static const char *const LEVEL_MARKS[] = {"·", "░", "▒", "▓"};
enum { LEVEL_COUNT = COUNT_OF(LEVEL_MARKS) };
static const char LOSING_MARK[] = "P";
static const char INFINITE_MARK[] = "∞";

struct sketch {
  struct output *output;
  struct raster raster;
  size_t margin;     /* columns for the labels on the left */
  size_t cell_width; /* columns for each bin */
};

static size_t digits_of(int64_t number) {
  return (size_t)snprintf(NULL, 0, "%lld", (long long)number);
}

static size_t widest_in(struct extent extent) {
  size_t least = digits_of(extent.least);
  size_t most = digits_of(extent.most);
  return greater(least, most);
}

static void write_mark(struct output *output, const char *mark, struct colour colour) {
  if (output->colour)
    output_format(output, "\033[38;2;%d;%d;%dm", colour.red, colour.green, colour.blue);
  output_string(output, mark);
  output_style(output, STYLE_PLAIN);
}

static void write_shade(struct output *output, struct shade shade) {
  const char *mark = " ";
  if (shade.kind == SHADE_LOSING) mark = LOSING_MARK;
  if (shade.kind == SHADE_INFINITE) mark = INFINITE_MARK;
  if (shade.kind == SHADE_LEVEL)
    mark = output->colour ? "█" : LEVEL_MARKS[(size_t)(shade.level * (LEVEL_COUNT - 0.01))];
  write_mark(output, mark, shade_colour(shade));
}

static void write_bin(const struct sketch *sketch, const struct bin *bin) {
  if (!bin->count)
    output_character(sketch->output, ' ');
  else if (chart_is_map(sketch->raster.chart))
    write_shade(sketch->output, raster_shade(&sketch->raster, bin));
  else if (bin->losing || bin->infinite)
    write_shade(sketch->output, (struct shade){bin->losing ? SHADE_LOSING : SHADE_INFINITE, 0});
  else
    write_mark(sketch->output, SERIES_MARKS[bin->series], series_colour(bin->series));
}

static void write_row_label(const struct sketch *sketch, size_t row) {
  const struct axis *up = &sketch->raster.up;
  for (size_t tick = 0; tick < up->tick_count; tick++) {
    if (axis_bin(up, up->ticks[tick], sketch->raster.height) != row) continue;
    output_format(sketch->output, "%*lld ┤", (int)sketch->margin, (long long)up->ticks[tick]);
    return;
  }
  output_format(sketch->output, "%*s │", (int)sketch->margin, "");
}

static void write_row(const struct sketch *sketch, size_t row) {
  size_t end = sketch->raster.width;
  while (end && !raster_bin(&sketch->raster, end - 1, row)->count) end--;
  write_row_label(sketch, row);
  for (size_t column = 0; column < end * sketch->cell_width; column++)
    write_bin(sketch, raster_bin(&sketch->raster, column / sketch->cell_width, row));
  output_end_line(sketch->output);
}

static size_t tick_column(const struct sketch *sketch, size_t tick) {
  const struct axis *across = &sketch->raster.across;
  return axis_bin(across, across->ticks[tick], sketch->raster.width) * sketch->cell_width;
}

static void write_baseline(const struct sketch *sketch) {
  size_t tick = 0;
  output_format(sketch->output, "%*s └", (int)sketch->margin, "");
  for (size_t column = 0; column < sketch->raster.width * sketch->cell_width; column++) {
    size_t first = tick;
    while (tick < sketch->raster.across.tick_count && tick_column(sketch, tick) == column) tick++;
    output_string(sketch->output, tick > first ? "┬" : "─");
  }
  output_end_line(sketch->output);
}

static void write_column_labels(const struct sketch *sketch) {
  const struct axis *across = &sketch->raster.across;
  size_t written = 0;
  for (size_t tick = 0; tick < across->tick_count; tick++) {
    size_t start = sketch->margin + 2 + tick_column(sketch, tick);
    if (start <= written) continue;
    output_repeat(sketch->output, ' ', start - written);
    output_integer(sketch->output, across->ticks[tick]);
    written = start + digits_of(across->ticks[tick]);
  }
  output_string(sketch->output, "  ");
  output_visible(sketch->output, sketch->raster.chart->heading.columns[0].name);
  output_end_line(sketch->output);
}

static void write_key(struct output *output, struct legend_key key) {
  write_shade(output, key.shade);
  output_format(output, " %s", key.meaning);
  output_end_line(output);
}

static void write_scale(struct output *output, const struct legend *legend) {
  output_format(output, "%s ", legend->least);
  for (size_t step = 0; step < LEVEL_COUNT; step++)
    write_shade(output, (struct shade){SHADE_LEVEL, (double)step / (LEVEL_COUNT - 1)});
  output_format(output, " %s", legend->most);
  output_end_line(output);
}

static void write_legend(struct output *output, const struct chart *chart, struct legend legend) {
  if (legend.least) write_scale(output, &legend);
  for (size_t series = 0; !chart_is_map(chart) && series < chart_series_count(chart); series++) {
    write_mark(output, SERIES_MARKS[series], series_colour(series));
    output_character(output, ' ');
    output_visible(output, chart_series(chart, series)->name);
    output_end_line(output);
  }
  for (size_t key = 0; key < legend.key_count; key++) write_key(output, legend.keys[key]);
}

static size_t columns_for(const struct output *output, size_t taken) {
  size_t columns = output->width;
  if (columns == SIZE_MAX) columns = USUAL_COLUMNS;
  if (columns > MOST_COLUMNS) columns = MOST_COLUMNS;
  return columns > taken + LEAST_PLOT_COLUMNS ? columns - taken : LEAST_PLOT_COLUMNS;
}

/* Few numbers get a whole number of bins each, so that they are evenly spaced. */
static size_t axis_bins(struct axis axis, size_t most, size_t most_each) {
  double shares = axis.shares;
  if (shares > (double)most) return most;
  size_t each = most / (size_t)shares;
  return (size_t)shares * lesser(each, most_each);
}

static struct sketch sketch_of(struct chart *chart, struct output *output) {
  bool is_map = chart_is_map(chart);
  struct sketch sketch = {output, .margin = widest_in(is_map ? chart->y : chart->heights),
                          .cell_width = is_map ? 2 : 1};
  size_t label_width = widest_in(chart->x) + 3;
  size_t columns = columns_for(output, sketch.margin + 2 + label_width) / sketch.cell_width;
  size_t width = axis_bins(axis_over(chart->x, 1), columns, is_map ? 1 : 3);
  size_t height = is_map ? MAP_ROWS : axis_bins(upward_axis(chart, 1), SCATTER_ROWS, 1);
  sketch.raster = raster_of(chart, width, height, width * sketch.cell_width / (label_width + 2),
                            SCATTER_ROWS / 2);
  return sketch;
}

void plot_as_text(struct chart *chart, struct output *output) {
  struct sketch sketch = sketch_of(chart, output);
  output_style(output, STYLE_STRONG);
  output_visible(output, chart->title);
  output_style(output, STYLE_PLAIN);
  output_end_line(output);
  if (chart_is_map(chart)) {
    output_visible(output, chart->heading.columns[1].name);
    output_end_line(output);
  }
  for (size_t row = sketch.raster.height; row-- > 0;) write_row(&sketch, row);
  write_baseline(&sketch);
  write_column_labels(&sketch);
  write_legend(output, chart, legend_of(&chart->arena, &sketch.raster));
}
