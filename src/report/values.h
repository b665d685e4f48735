/* `print` and `assert`, the queries whose results are plain values. */
#ifndef GAMEC_REPORT_VALUES_H
#define GAMEC_REPORT_VALUES_H

#include "query/assertion.h"
#include "report/report.h"

/* One line of `print`: a value for each of the query's expressions. */
void report_values(struct report *report, const struct query *query, const value *values);

/* Only JSON has a result; in text, a counterexample is an error. */
void report_assertion(struct report *report, const struct assertion *assertion);

#endif
