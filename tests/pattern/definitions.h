/* What formulas mean, worked out from the definitions in 128 bits. It shares no arithmetic with
   src/pattern. */
#ifndef GAMEC_TESTS_PATTERN_DEFINITIONS_H
#define GAMEC_TESTS_PATTERN_DEFINITIONS_H

#include "pattern/formula.h"

/* False if the formula has no value that fits in 64 bits, or this cannot tell. */
bool value_by_definition(const struct formula *formula, const int64_t *point, int64_t *value);

#endif
