/* `pattern`: the period or formula, how sure it is, and a statement that tests it. */
#ifndef GAMEC_REPORT_PATTERN_H
#define GAMEC_REPORT_PATTERN_H

#include "query/pattern.h"
#include "report/report.h"

void write_pattern_text(struct output *output, const struct pattern *pattern);
void write_pattern_json(struct output *output, const struct pattern *pattern);

/* A claim's values one period to a line, with the exceptions marked. It must have a cycle. */
void write_periods(struct output *output, const struct claim *claim);

enum { VALUE_TEXT_SIZE = 24 };

/* As the language prints it. The result may be in `buffer`, of VALUE_TEXT_SIZE bytes. */
const char *pattern_value_text(enum value_form form, int64_t number, char *buffer);

#endif
