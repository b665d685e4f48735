/* `print` and `assert`, the queries whose results are plain values. */
#ifndef GAMEC_REPORT_VALUES_H
#define GAMEC_REPORT_VALUES_H

#include "engine/engine.h"
#include "report/report.h"

void report_print(struct report *report, struct engine *engine, const struct query *query);

/* Fails with STATUS_ASSERTION if there is a counterexample. */
void report_assert(struct report *report, struct engine *engine, const struct query *query);

#endif
