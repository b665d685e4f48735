/* The caps of `ulimit -v` and `ulimit -d`. They count writable address space as soon as it is
   mapped, touched or not, so under one nothing may be reserved that might never be needed. */
#ifndef GAMEC_BASE_CAP_H
#define GAMEC_BASE_CAP_H

#include <stdbool.h>
#include <stddef.h>

struct cap {
  const char *command; /* that sets it; NULL if there is no cap */
  size_t bytes;        /* SIZE_MAX if there is none */
  size_t stack;        /* the most of that for the stack of recursion */
  size_t heap;         /* the rest */
};

/* The tighter of the two. */
struct cap cap_in_force(void);

/* Keeps the C library from reserving much for each thread that is started from now on. */
void cap_restrain_threads(void);

/* Whether this much more can be mapped now. */
bool cap_has_room(size_t bytes);

#endif
