/* A picture as a list of graphics, each painted over those before it on a white ground. Lengths are
   in pixels, from the top left. */
#ifndef GAMEC_REPORT_DRAWING_H
#define GAMEC_REPORT_DRAWING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct colour {
  uint8_t red, green, blue;
};

enum graphic_kind {
  GRAPHIC_BOX,
  GRAPHIC_LINE,  /* from one corner of the box to the other */
  GRAPHIC_DOT,   /* centred on (x, y), and `width` across */
  GRAPHIC_IMAGE, /* fills the box */
  GRAPHIC_TEXT   /* centred on y, in type of size `height`, and cut short at `width` */
};

struct graphic {
  enum graphic_kind kind;
  struct colour colour;
  double x, y, width, height;
  uint32_t *pixels; /* of an image: 0xRRGGBB, row by row */
  const char *text; /* one line of valid UTF-8 */
  double anchor;    /* the part of the text that comes before (x, y) */
  bool runs_upward;
};

struct drawing {
  int width, height;
  const struct graphic *graphics;
  size_t count;
};

enum picture_format { PICTURE_SVG, PICTURE_PNG };

#endif
