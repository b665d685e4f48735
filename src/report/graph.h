/* Game graphs, in Graphviz's DOT language or as JSON. */
#ifndef GAMEC_REPORT_GRAPH_H
#define GAMEC_REPORT_GRAPH_H

#include "query/graph.h"
#include "report/report.h"

void write_graph_dot(struct output *output, struct text *scratch, const struct game_graph *graph);
void write_graph_json(struct output *output, const struct game_graph *graph);

#endif
