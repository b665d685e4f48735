/* Errors and warnings: the place, the cause, the source line with a caret, and the notes. */
#ifndef GAMEC_REPORT_DIAGNOSTIC_H
#define GAMEC_REPORT_DIAGNOSTIC_H

#include "report/output.h"

enum severity { SEVERITY_ERROR, SEVERITY_WARNING };

/* Neither allocates. */
void report_diagnostic(struct output *output, enum severity severity,
                       const struct diagnostic *diagnostic);

void report_diagnostic_json(struct output *output, enum severity severity,
                            const struct diagnostic *diagnostic);

/* The span's line with a caret under the span, and the hint beside that. */
void write_excerpt(struct output *output, enum style style, struct span span, const char *hint);

#endif
