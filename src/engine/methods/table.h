/* The table of methods. */
#ifndef GAMEC_ENGINE_METHODS_TABLE_H
#define GAMEC_ENGINE_METHODS_TABLE_H

#include "family/plan.h"

/* The last row has no method. */
extern const struct method_row method_table[];

#endif
