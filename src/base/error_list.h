/* The errors of work that goes on after an error. It starts as `{arena}`, which holds them. */
#ifndef GAMEC_BASE_ERROR_LIST_H
#define GAMEC_BASE_ERROR_LIST_H

#include "base/arena.h"

enum { ERROR_LIMIT = 20 };

struct error_list {
  struct arena *arena;
  struct diagnostic *first; /* those of one source stand together, in the order of its text */
  size_t count;
  bool is_closed; /* it takes no more, so an error unwinds as usual */
};

/* False if `body` has an error, which the context's diagnostic describes and the caller may add.
   Any other failure is passed on. */
bool error_list_try(struct error_list *errors, void (*body)(void *data), void *data);

/* Adds the context's diagnostic, unless its place has an error already. Past ERROR_LIMIT it fails
   as `error_list_raise` does. */
void error_list_add(struct error_list *errors);

/* Fails with all the errors, if there are any. */
void error_list_raise(struct error_list *errors);

#endif
