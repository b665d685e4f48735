/* A chart sorted into a grid of bins, so that drawing costs the same for any number of points. */
#ifndef GAMEC_REPORT_RASTER_H
#define GAMEC_REPORT_RASTER_H

#include "query/chart.h"
#include "report/drawing.h"

enum { AXIS_MOST_TICKS = 16 };

/* Each number of the extent has an equal share of the axis. */
struct axis {
  struct extent extent;
  double shares;
  size_t tick_count;
  int64_t ticks[AXIS_MOST_TICKS]; /* round numbers, ascending */
};

/* With about `ticks` ticks, and at least one. */
struct axis axis_over(struct extent extent, size_t ticks);

/* The second variable of a map; else the heights, with room above for points that have none. */
struct axis upward_axis(const struct chart *chart, size_t ticks);

/* The middle of the number's share, from 0 to 1. */
double axis_place(const struct axis *axis, int64_t number);

/* The same as one of `count` bins. */
size_t axis_bin(const struct axis *axis, int64_t number, size_t count);

struct bin {
  uint32_t count, losing, infinite;
  uint8_t series; /* of the latest point */
  double total;   /* of the heights of a map, each scaled to run from 0 to 1 */
};

/* Row 0 is at the bottom. In a scatter plot, points with no height are at the top. */
struct raster {
  const struct chart *chart;
  struct axis across, up;
  size_t width, height;
  struct bin *bins;
};

/* The bins belong to the chart's arena. A map may get fewer than asked for: one for each cell. */
struct raster raster_of(struct chart *chart, size_t width, size_t height, size_t ticks_across,
                        size_t ticks_up);

static inline const struct bin *raster_bin(const struct raster *raster, size_t x, size_t y) {
  return &raster->bins[y * raster->width + x];
}

enum shade_kind { SHADE_EMPTY, SHADE_LOSING, SHADE_INFINITE, SHADE_LEVEL };

struct shade {
  enum shade_kind kind;
  double level; /* from 0 to 1 */
};

/* How a map shows a bin. It counts as losing if it has more than its share of losing cells, so
   that a thin line of them survives however far the map is shrunk. */
struct shade raster_shade(const struct raster *raster, const struct bin *bin);

/* Safe for colour-blind readers: levels differ in lightness, and run from dark blue to pale. */
struct colour shade_colour(struct shade shade);
struct colour series_colour(size_t series);

#endif
