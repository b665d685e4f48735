/* Pango finds a font for each character, and cairo turns text into outlines, so nothing that a user
   wrote can become markup. */
#include "report/painter.h"

#include <cairo-svg.h>
#include <pango/pangocairo.h>

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned length) {
  return fwrite(bytes, 1, length, file) == length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static PangoLayout *lay_out(cairo_t *pen, const struct graphic *graphic) {
  PangoLayout *layout = pango_cairo_create_layout(pen);
  PangoFontDescription *font = pango_font_description_from_string("sans-serif");
  pango_font_description_set_absolute_size(font, graphic->height * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  /* A formula runs from left to right, whatever the script of its first name. */
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_width(layout, pango_units_from_double(graphic->width));
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text(layout, graphic->text, -1);
  return layout;
}

static void paint_text(cairo_t *pen, const struct graphic *graphic) {
  cairo_translate(pen, graphic->x, graphic->y);
  if (graphic->runs_upward) cairo_rotate(pen, -G_PI / 2);
  PangoLayout *layout = lay_out(pen, graphic);
  int width;
  pango_layout_get_pixel_size(layout, &width, NULL);
  cairo_move_to(pen, -graphic->anchor * width,
                graphic->height / 3 - pango_units_to_double(pango_layout_get_baseline(layout)));
  pango_cairo_show_layout(pen, layout);
  g_object_unref(layout);
}

static void paint_image(cairo_t *pen, const struct graphic *graphic) {
  int width = (int)graphic->width;
  cairo_surface_t *image = cairo_image_surface_create_for_data(
      (unsigned char *)graphic->pixels, CAIRO_FORMAT_RGB24, width, (int)graphic->height,
      width * (int)sizeof *graphic->pixels);
  cairo_set_source_surface(pen, image, graphic->x, graphic->y);
  cairo_paint(pen);
  cairo_surface_destroy(image);
}

static void paint_graphic(cairo_t *pen, const struct graphic *graphic) {
  struct colour colour = graphic->colour;
  cairo_save(pen);
  cairo_new_path(pen);
  cairo_set_source_rgb(pen, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0);
  switch (graphic->kind) {
  case GRAPHIC_BOX:
    cairo_rectangle(pen, graphic->x, graphic->y, graphic->width, graphic->height);
    cairo_fill(pen);
    break;
  case GRAPHIC_LINE:
    cairo_move_to(pen, graphic->x, graphic->y);
    cairo_rel_line_to(pen, graphic->width, graphic->height);
    cairo_stroke(pen);
    break;
  case GRAPHIC_DOT:
    cairo_arc(pen, graphic->x, graphic->y, graphic->width / 2, 0, 2 * G_PI);
    cairo_fill(pen);
    break;
  case GRAPHIC_IMAGE: paint_image(pen, graphic); break;
  case GRAPHIC_TEXT: paint_text(pen, graphic); break;
  }
  cairo_restore(pen);
}

static cairo_status_t paint_on(cairo_surface_t *surface, const struct drawing *drawing) {
  cairo_t *pen = cairo_create(surface);
  cairo_set_source_rgb(pen, 1, 1, 1);
  cairo_paint(pen);
  cairo_set_line_width(pen, 1);
  for (size_t at = 0; at < drawing->count; at++) paint_graphic(pen, &drawing->graphics[at]);
  cairo_status_t status = cairo_status(pen);
  cairo_destroy(pen);
  return status;
}

static const char *paint(const struct drawing *drawing, enum picture_format format, FILE *file) {
  cairo_surface_t *surface =
      format == PICTURE_SVG
          ? cairo_svg_surface_create_for_stream(write_bytes, file, drawing->width, drawing->height)
          : cairo_image_surface_create(CAIRO_FORMAT_RGB24, drawing->width, drawing->height);
  cairo_status_t status = paint_on(surface, drawing);
  if (!status && format == PICTURE_PNG)
    status = cairo_surface_write_to_png_stream(surface, write_bytes, file);
  cairo_surface_finish(surface);
  if (!status) status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  return status ? cairo_status_to_string(status) : NULL;
}

const struct painter gamec_painter = {paint};
