/* Pictures from DOT, through the `dot` command of Graphviz. */
#ifndef GAMEC_REPORT_GRAPHVIZ_H
#define GAMEC_REPORT_GRAPHVIZ_H

#include "report/output.h"

/* The kind of picture that the path's ending asks for, as `dot -T` calls it; or NULL. */
const char *graphviz_format(const char *path);

/* Writes to `picture` the drawing of the one graph that `write` puts out. */
void graphviz_draw(struct output *picture, const char *format,
                   void (*write)(void *data, struct output *output), void *data);

#endif
