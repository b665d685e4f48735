#include "report/legend.h"

static void add_key(struct legend *legend, struct shade shade, const char *meaning) {
  legend->keys[legend->key_count++] = (struct legend_key){shade, meaning};
}

static bool has_middle_shades(const struct raster *raster) {
  for (size_t at = 0; at < raster->width * raster->height; at++) {
    struct shade shade = raster_shade(raster, &raster->bins[at]);
    if (shade.kind == SHADE_LEVEL && shade.level > 0 && shade.level < 1) return true;
  }
  return false;
}

/* A map of two values needs a scale only where one bin holds some of each. */
static void explain_two_heights(struct legend *legend, const struct raster *raster) {
  const char *const *names = raster->chart->height_names;
  enum losing_sign losing = chart_series(raster->chart, 0)->losing;
  if (has_middle_shades(raster)) {
    legend->least = names[0];
    legend->most = names[1];
    return;
  }
  add_key(legend, (struct shade){SHADE_LEVEL, 1},
          losing == LOSING_LETTER_P ? "the player to move wins" : names[1]);
  if (losing == LOSING_NEVER) add_key(legend, (struct shade){SHADE_LEVEL, 0}, names[0]);
}

struct legend legend_of(struct arena *arena, const struct raster *raster) {
  const struct chart *chart = raster->chart;
  struct legend legend = {0};
  if (chart->height_names) {
    explain_two_heights(&legend, raster);
  } else if (chart_is_map(chart) && chart->heights.seen) {
    legend.least = arena_format(arena, "%lld", (long long)chart->heights.least);
    legend.most = arena_format(arena, "%lld", (long long)chart->heights.most);
  }
  bool false_loses = chart->height_names && chart_series(chart, 0)->losing == LOSING_ZERO;
  if (chart->losing_count || false_loses)
    add_key(&legend, (struct shade){SHADE_LOSING, 0},
            false_loses ? "false: the player to move loses" : "the player to move loses");
  if (chart->infinite_count)
    add_key(&legend, (struct shade){SHADE_INFINITE, 0}, "a draw, or no nimber");
  return legend;
}
