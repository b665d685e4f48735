/* The module that turns a drawing into SVG or PNG. Pango and cairo bring some forty libraries,
   which would make every run take three times as long to start, so only this links them.
   It calls nothing of the program's, and stays loaded. */
#ifndef GAMEC_REPORT_PAINTER_H
#define GAMEC_REPORT_PAINTER_H

#include "report/drawing.h"

#include <stdio.h>

struct painter {
  /* NULL, or why it failed. */
  const char *(*paint)(const struct drawing *drawing, enum picture_format format, FILE *file);
};

/* The program's run path leads to the file; see sources.am. */
#define PAINTER_FILE "gamec-painter.so"
#define PAINTER_SYMBOL "gamec_painter"

__attribute__((visibility("default"))) extern const struct painter gamec_painter;

#endif
