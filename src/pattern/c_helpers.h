/* The functions that the C of a formula may call. They use integers alone, and are exact wherever
   their result fits in a `long long`. */
#ifndef GAMEC_PATTERN_C_HELPERS_H
#define GAMEC_PATTERN_C_HELPERS_H

#include "base/text.h"

/* Appends those that the code needs, each after those that it calls. */
void c_helpers_append(struct text *text, const char *code);

bool c_helpers_define(const char *name);

#endif
