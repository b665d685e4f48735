/* What the shades of a plot mean, for the terminal and for pictures alike. */
#ifndef GAMEC_REPORT_LEGEND_H
#define GAMEC_REPORT_LEGEND_H

#include "report/raster.h"

struct legend_key {
  struct shade shade;
  const char *meaning;
};

struct legend {
  const char *least, *most; /* the ends of a scale of levels; NULL if there is no scale */
  size_t key_count;
  struct legend_key keys[3];
};

/* Its text belongs to the arena. */
struct legend legend_of(struct arena *arena, const struct raster *raster);

#endif
