/* Writes drawings as SVG or PNG, through the painter. */
#ifndef GAMEC_REPORT_PICTURE_H
#define GAMEC_REPORT_PICTURE_H

#include "report/output.h"
#include "report/painter.h"

/* Fails if this build has none, or it cannot be loaded. */
const struct painter *painter_load(struct context *context);

void picture_write(const struct painter *painter, const struct drawing *drawing,
                   enum picture_format format, struct output *output);

#endif
