/* The IR as text, for tests and maintainers. A parameter has its name, and any other variable the
   number of its slot, as in $3. */
#ifndef GAMEC_LANG_PRINT_H
#define GAMEC_LANG_PRINT_H

#include "lang/ir.h"

/* A line for each rule. */
void print_rules(struct text *text, const struct definition *definition);

#endif
