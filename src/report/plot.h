/* Plots: one variable as a scatter plot, and two as a heat map. */
#ifndef GAMEC_REPORT_PLOT_H
#define GAMEC_REPORT_PLOT_H

#include "query/chart.h"
#include "report/drawing.h"
#include "report/report.h"

/* Fails unless the path ends in .svg or .png. */
enum picture_format plot_format(struct context *context, const char *path);

void plot_as_text(struct chart *chart, struct output *output);

/* The drawing belongs to the chart's arena. */
struct drawing plot_as_drawing(struct chart *chart);

#endif
