#include "report/plot.h"

#include "report/picture.h"
#include "report/saving.h"

#include <string.h>
#include <strings.h>

struct picture {
  struct chart chart;
  enum picture_format format;
  struct engine *engine;
  const struct query *query;
};

static enum picture_format format_of(struct context *context, const char *path) {
  const char *ending = strrchr(path, '.');
  if (ending && strcasecmp(ending, ".svg") == 0) return PICTURE_SVG;
  if (ending && strcasecmp(ending, ".png") == 0) return PICTURE_PNG;
  fail(context, NOWHERE, "plot writes FILE.svg or FILE.png, and '%s' is neither", path);
}

/* The file is opened before the table is computed, so that a bad path costs no work. */
static void write_picture(void *data, struct output *output) {
  struct picture *picture = data;
  const struct painter *painter = painter_load(output->context);
  chart_gather(&picture->chart, picture->engine, picture->query);
  struct drawing drawing = plot_as_drawing(&picture->chart);
  picture_write(painter, &drawing, picture->format, output);
}

void report_plot(struct report *report, struct engine *engine, const struct query *query,
                 const char *path) {
  struct picture picture = {.engine = engine, .query = query};
  struct cleanup cleanup;
  cleanup_push(report->context, &cleanup, chart_free, &picture.chart);
  if (path) {
    picture.format = format_of(report->context, path);
    save_file(report->context, path, write_picture, &picture);
  } else {
    chart_gather(&picture.chart, engine, query);
    plot_as_text(&picture.chart, report->output);
  }
  cleanup_finish(report->context);
}
