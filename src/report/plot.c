#include "report/plot.h"

#include <string.h>
#include <strings.h>

enum picture_format plot_format(struct context *context, const char *path) {
  const char *ending = strrchr(path, '.');
  if (ending && strcasecmp(ending, ".svg") == 0) return PICTURE_SVG;
  if (ending && strcasecmp(ending, ".png") == 0) return PICTURE_PNG;
  fail(context, NOWHERE, "plot writes FILE.svg or FILE.png, and '%s' is neither", path);
}
