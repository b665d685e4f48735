/* Lays a plot out as a drawing. */
#include "report/legend.h"
#include "report/plot.h"
#include "report/visible.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  SCATTER_WIDTH = 900,
  SCATTER_HEIGHT = 500,
  MAP_SIDE = 640,
  TOP = 56,
  BOTTOM = 64,
  LEGEND_WIDTH = 270,
  LEGEND_LINE = 24,
  SWATCH = 14,
  DIGIT_WIDTH = 9,
  FONT_SIZE = 13,
  MOST_DOTS = 4000, /* more points than this are drawn as pixels, darker where they crowd */
  MOST_GLYPHS = 400 /* more than fit across a picture */
};

static const struct colour INK = {40, 40, 40};

/* The plot itself is the box at (left, TOP) of this width and height. */
struct canvas {
  struct raster raster;
  int left, width, height;
  struct arena *arena;
  VECTOR(struct graphic) graphics;
};

static void free_graphics(void *data) {
  struct canvas *canvas = data;
  VECTOR_FREE(canvas->arena->context, canvas->graphics);
}

static int whole_width(const struct canvas *canvas) {
  return canvas->left + canvas->width + LEGEND_WIDTH;
}

static void add(struct canvas *canvas, struct graphic graphic) {
  VECTOR_PUSH(canvas->arena->context, canvas->graphics, graphic);
}

/* It has room up to the right edge of the picture. */
static struct graphic text_at(const struct canvas *canvas, double x, double y, double anchor,
                              const char *text) {
  char shown[MOST_GLYPHS * sizeof((struct glyph){0}.shown) + 1];
  char *end = shown;
  for (size_t length = strlen(text), count = 0; length && count < MOST_GLYPHS; count++) {
    struct glyph glyph = visible_glyph(text, length);
    end = stpcpy(end, glyph.shown);
    text += glyph.consumed;
    length -= glyph.consumed;
  }
  return (struct graphic){GRAPHIC_TEXT,
                          INK,
                          x,
                          y,
                          whole_width(canvas) - x - 4,
                          FONT_SIZE,
                          .text = arena_string(canvas->arena, shown, (size_t)(end - shown)),
                          .anchor = anchor};
}

static void draw_text(struct canvas *canvas, double x, double y, double anchor, const char *text) {
  add(canvas, text_at(canvas, x, y, anchor, text));
}

static void draw_number(struct canvas *canvas, double x, double y, double anchor, int64_t number) {
  draw_text(canvas, x, y, anchor, arena_format(canvas->arena, "%lld", (long long)number));
}

static void draw_line(struct canvas *canvas, double x, double y, double across, double down) {
  add(canvas, (struct graphic){GRAPHIC_LINE, INK, x, y, across, .height = down});
}

static void fill_box(struct canvas *canvas, double x, double y, double width, double height,
                     struct colour colour) {
  add(canvas, (struct graphic){GRAPHIC_BOX, colour, x, y, width, .height = height});
}

static void draw_ticks(struct canvas *canvas) {
  const struct axis *across = &canvas->raster.across;
  const struct axis *up = &canvas->raster.up;
  double floor = TOP + canvas->height;
  for (size_t tick = 0; tick < across->tick_count; tick++) {
    double x = canvas->left + axis_place(across, across->ticks[tick]) * canvas->width;
    draw_line(canvas, x, floor + 4, 0, 5);
    draw_number(canvas, x, floor + 20, 0.5, across->ticks[tick]);
  }
  for (size_t tick = 0; tick < up->tick_count; tick++) {
    double y = floor - axis_place(up, up->ticks[tick]) * canvas->height;
    draw_line(canvas, canvas->left - 4, y, -5, 0);
    draw_number(canvas, canvas->left - 13, y, 1, up->ticks[tick]);
  }
}

static void draw_axes(struct canvas *canvas) {
  const struct chart *chart = canvas->raster.chart;
  double floor = TOP + canvas->height + 4.5;
  draw_line(canvas, canvas->left - 4.5, floor, canvas->width + 4.5, 0);
  draw_line(canvas, canvas->left - 4.5, floor, 0, TOP - floor);
  draw_ticks(canvas);
  struct graphic across = text_at(canvas, canvas->left + canvas->width / 2.0, floor + 40, 0.5,
                                  chart->heading.columns[0].name);
  across.width = canvas->width;
  add(canvas, across);
  struct graphic up = text_at(canvas, 18, TOP + canvas->height / 2.0, 0.5,
                              chart_is_map(chart) ? chart->heading.columns[1].name : "value");
  up.width = canvas->height;
  up.runs_upward = true;
  add(canvas, up);
}

static struct colour point_colour(const struct bin *bin) {
  if (!bin->losing && !bin->infinite) return series_colour(bin->series);
  return shade_colour((struct shade){bin->losing ? SHADE_LOSING : SHADE_INFINITE, 0});
}

static void draw_dots(struct canvas *canvas) {
  const struct raster *raster = &canvas->raster;
  double diameter = raster->chart->points.count > MOST_DOTS / 10 ? 4 : 7;
  for (size_t y = 0; y < raster->height; y++)
    for (size_t x = 0; x < raster->width; x++) {
      if (!raster_bin(raster, x, y)->count) continue;
      add(canvas, (struct graphic){GRAPHIC_DOT, point_colour(raster_bin(raster, x, y)),
                                   canvas->left + (double)x + 0.5,
                                   TOP + canvas->height - (double)y - 0.5, .width = diameter});
    }
}

static uint32_t pixel_of(struct colour colour, double strength) {
  uint32_t pixel = 0;
  const uint8_t channels[] = {colour.red, colour.green, colour.blue};
  for (size_t i = 0; i < COUNT_OF(channels); i++)
    pixel = pixel << 8 | (uint32_t)lround(255 - (255 - channels[i]) * strength);
  return pixel;
}

static uint32_t bin_pixel(const struct raster *raster, const struct bin *bin, uint32_t fullest) {
  if (!bin->count || chart_is_map(raster->chart))
    return pixel_of(shade_colour(raster_shade(raster, bin)), 1);
  double crowding = bin->losing ? 1 : log1p(bin->count) / log1p(fullest);
  return pixel_of(point_colour(bin), 0.25 + 0.75 * crowding);
}

/* The image has a pixel for each of the picture's, so that no viewer smooths it. */
static void draw_pixels(struct canvas *canvas) {
  const struct raster *raster = &canvas->raster;
  size_t width = (size_t)canvas->width;
  size_t height = (size_t)canvas->height;
  uint32_t fullest = 1;
  for (size_t at = 0; at < raster->width * raster->height; at++)
    if (raster->bins[at].count > fullest) fullest = raster->bins[at].count;
  uint32_t *pixels = arena_allocate(canvas->arena, width * height, sizeof *pixels);
  for (size_t y = 0; y < height; y++)
    for (size_t x = 0; x < width; x++)
      pixels[(height - 1 - y) * width + x] = bin_pixel(
          raster, raster_bin(raster, x * raster->width / width, y * raster->height / height),
          fullest);
  add(canvas, (struct graphic){GRAPHIC_IMAGE, .x = canvas->left, .y = TOP, .width = canvas->width,
                               .height = canvas->height, .pixels = pixels});
}

static double draw_key(struct canvas *canvas, double x, double y, struct colour colour,
                       const char *meaning) {
  fill_box(canvas, x, y, SWATCH, SWATCH, colour);
  draw_text(canvas, x + SWATCH + 8, y + SWATCH / 2.0, 0, meaning);
  return y + LEGEND_LINE;
}

static double draw_scale(struct canvas *canvas, double x, double y, const struct legend *legend) {
  enum { STEPS = 40, STEP_HEIGHT = 5 };
  for (int step = 0; step < STEPS; step++)
    fill_box(canvas, x, y + step * STEP_HEIGHT, SWATCH, STEP_HEIGHT,
             shade_colour((struct shade){SHADE_LEVEL, 1 - step / (STEPS - 1.0)}));
  draw_text(canvas, x + SWATCH + 8, y + STEP_HEIGHT, 0, legend->most);
  draw_text(canvas, x + SWATCH + 8, y + (STEPS - 1) * STEP_HEIGHT, 0, legend->least);
  return y + STEPS * STEP_HEIGHT + LEGEND_LINE;
}

static void draw_legend(struct canvas *canvas) {
  const struct chart *chart = canvas->raster.chart;
  struct legend legend = legend_of(canvas->arena, &canvas->raster);
  double x = canvas->left + canvas->width + 20;
  double y = TOP;
  if (legend.least) y = draw_scale(canvas, x, y, &legend);
  for (size_t series = 0; !chart_is_map(chart) && series < chart_series_count(chart); series++)
    y = draw_key(canvas, x, y, series_colour(series), chart_series(chart, series)->name);
  for (size_t key = 0; key < legend.key_count; key++)
    y = draw_key(canvas, x, y, shade_colour(legend.keys[key].shade), legend.keys[key].meaning);
}

static bool has_dots(const struct chart *chart) {
  return !chart_is_map(chart) && chart->points.count <= MOST_DOTS;
}

static void draw(struct canvas *canvas) {
  const struct chart *chart = canvas->raster.chart;
  if (has_dots(chart))
    draw_dots(canvas);
  else
    draw_pixels(canvas);
  struct graphic title = text_at(canvas, canvas->left, TOP / 2.0, 0, chart->title);
  title.height = FONT_SIZE + 4;
  add(canvas, title);
  draw_axes(canvas);
  draw_legend(canvas);
}

static int label_width(struct extent extent) {
  int least = snprintf(NULL, 0, "%lld", (long long)extent.least);
  int most = snprintf(NULL, 0, "%lld", (long long)extent.most);
  return DIGIT_WIDTH * (least > most ? least : most);
}

/* Crowded points share bins of two pixels or more each way, which a lone point needs to be seen. */
static size_t bins_along(const struct chart *chart, struct axis axis, int pixels) {
  if (has_dots(chart) || chart_is_map(chart)) return (size_t)pixels;
  return (size_t)fmin(axis.shares, pixels / 2.0);
}

static struct canvas canvas_for(struct chart *chart) {
  bool is_map = chart_is_map(chart);
  struct canvas canvas = {.left = 48 + label_width(is_map ? chart->y : chart->heights),
                          .width = is_map ? MAP_SIDE : SCATTER_WIDTH,
                          .height = is_map ? MAP_SIDE : SCATTER_HEIGHT,
                          .arena = &chart->arena};
  canvas.raster = raster_of(chart, bins_along(chart, axis_over(chart->x, 1), canvas.width),
                            bins_along(chart, upward_axis(chart, 1), canvas.height),
                            (size_t)(canvas.width / (label_width(chart->x) + 40)), 10);
  return canvas;
}

struct drawing plot_as_drawing(struct chart *chart) {
  struct canvas canvas = canvas_for(chart);
  struct cleanup cleanup;
  cleanup_push(chart->arena.context, &cleanup, free_graphics, &canvas);
  draw(&canvas);
  size_t count = canvas.graphics.count;
  struct drawing drawing = {
      whole_width(&canvas), TOP + canvas.height + BOTTOM,
      arena_copy(&chart->arena, canvas.graphics.items, count, sizeof *drawing.graphics), count};
  cleanup_finish(chart->arena.context);
  return drawing;
}
