/* The flags: one table gives each its spelling, its help and its effect. */
#ifndef GAMEC_CLI_FLAGS_H
#define GAMEC_CLI_FLAGS_H

#include "cli/arguments.h"

/* A flag as it was given. */
struct flag_use {
  struct arguments *arguments;
  struct complaint *complaint; /* for a bad argument */
  const struct flag *flag;
  const char *text; /* its argument */
};

struct flag {
  const char *name;     /* with its dashes */
  const char *argument; /* as --help shows it, or NULL; "a|b" lists the choices */
  const char *help;
  void (*apply)(const struct flag_use *use);
};

/* It ends with a NULL name. */
extern const struct flag flags[];

#endif
