/* A grid's rotations and reflections, for grids of any size. */
#ifndef GAMEC_VALUE_SETS_IMAGES_H
#define GAMEC_VALUE_SETS_IMAGES_H

#include "value/runtime.h"

/* A symmetry is a sum of these three, done in this order. */
enum { FLIPS_ROWS = 1, FLIPS_COLUMNS = 2, TRANSPOSES = 4, SYMMETRY_COUNT = 8 };

/* The grid under a symmetry, and then aligned. */
value grid_image(struct runtime *runtime, value grid, unsigned symmetry);

/* `shape`, a cell at a time. */
value least_image(struct runtime *runtime, value grid);

#endif
