/* The rows of a table as points to plot. */
#ifndef GAMEC_QUERY_CHART_H
#define GAMEC_QUERY_CHART_H

#include "base/memory.h"
#include "query/rows.h"

enum { CHART_SERIES_LIMIT = 6, CHART_POINT_LIMIT = 100000000 };

/* Every number seen is `least` plus a multiple of `stride`. */
struct extent {
  int64_t least, most;
  uint64_t stride; /* 0 while there is one number */
  bool seen;
};

struct point {
  int64_t x, y; /* the variables; with one variable, y is 0 */
  int64_t height;
  uint8_t series;
  bool losing;
  bool infinite; /* a draw, or no nimber: there is no height */
};

/* With one variable it is a scatter plot of each expression; with two, a heat map of one. */
struct chart {
  struct arena arena;
  struct heading heading;
  const char *title;
  VECTOR(struct point) points;
  struct extent x, y, heights;
  const char *const *height_names; /* or NULL: of 0 and 1, in a map that can have no others */
  size_t losing_count, infinite_count;
};

/* The chart must be zeroed, and needs freeing even if this fails. It has at least one point. */
void chart_gather(struct chart *chart, struct engine *engine, const struct query *query);

/* Takes a `struct chart *`, and so serves as a cleanup. */
void chart_free(void *chart);

static inline bool chart_is_map(const struct chart *chart) {
  return chart->heading.variable_count == 2;
}

static inline size_t chart_series_count(const struct chart *chart) {
  return chart->heading.count - chart->heading.variable_count;
}

static inline const struct column *chart_series(const struct chart *chart, size_t series) {
  return &chart->heading.columns[chart->heading.variable_count + series];
}

#endif
