/* Game graphs, in Graphviz's DOT language or as JSON. */
#ifndef GAMEC_REPORT_GRAPH_H
#define GAMEC_REPORT_GRAPH_H

#include "engine/engine.h"
#include "report/report.h"

/* A graph for each binding of a `solve` query. `path` is NULL for the report's own output; one
   that ends as a picture's does gets the drawing, by Graphviz. */
void report_graph(struct report *report, struct engine *engine, const struct query *query,
                  const char *path);

#endif
