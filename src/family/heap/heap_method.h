/* The theorems on games of one heap, as a row of the table of methods. */
#ifndef GAMEC_FAMILY_HEAP_HEAP_METHOD_H
#define GAMEC_FAMILY_HEAP_HEAP_METHOD_H

#include "family/method.h"

/* Its `self` is a `struct heap_plan`. */
extern const struct method heap_method;

#endif
