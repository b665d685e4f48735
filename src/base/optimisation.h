/* A switch and a counter for each optimisation. Only the thread that runs a context may count. */
#ifndef GAMEC_BASE_OPTIMISATION_H
#define GAMEC_BASE_OPTIMISATION_H

#include "base/context.h"

enum optimisation {
#define OPTIMISATION(constant, name) OPTIMISATION_##constant,
#include "base/optimisations.def"
#undef OPTIMISATION
  OPTIMISATION_COUNT
};

_Static_assert((int)OPTIMISATION_COUNT <= (int)OPTIMISATION_LIMIT, "each has a bit of one word");

static inline bool optimisation_is_on(const struct context *context, enum optimisation which) {
  return !(context->switched_off >> which & 1);
}

/* For the place where it has been found to apply: false if it is off, and else it counts. */
static inline bool optimisation_fires(struct context *context, enum optimisation which) {
  context->firings[which] += optimisation_is_on(context, which);
  return optimisation_is_on(context, which);
}

const char *optimisation_name(enum optimisation which);

/* Adds the optimisation to a set such as `switched_off`. False if none has that name. */
bool optimisation_add_named(uint64_t *set, const char *name, size_t length);

/* For --stats: a line with the counts that are not zero, if there are any. */
struct text;
void optimisation_describe_work(const struct context *context, struct text *text);

#endif
