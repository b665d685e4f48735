/* `solve`: the winner, the values and the winning moves. */
#ifndef GAMEC_REPORT_SOLUTION_H
#define GAMEC_REPORT_SOLUTION_H

#include "query/solution.h"
#include "report/json.h"
#include "report/report.h"

/* The report in two steps, since the winning moves may take long: before they are known, and after.
 */
void report_verdict(struct report *report, const struct solution *solution);
void report_solution(struct report *report, const struct solution *solution);

/* The parts of that report, for others that show a solution. */
void write_verdict(struct output *output, const struct solution *solution);
void write_valuation(struct output *output, const struct valuation *valuation); /* normal play */
void write_genus(struct output *output, const struct valuation *valuation);     /* misère play */
void write_components(struct output *output, const struct solution *solution);
void write_move(struct output *output, const char *from,
                const struct shown_move *move); /* `from` may be NULL */
void write_solution_keys(struct json *json, const struct solution *solution);

#endif
