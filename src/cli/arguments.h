/* The command line, read and checked. */
#ifndef GAMEC_CLI_ARGUMENTS_H
#define GAMEC_CLI_ARGUMENTS_H

#include "api/gamec.h"
#include "cli/complaint.h"

enum { THREAD_LIMIT = 1024 };

enum action { ACTION_REPL, ACTION_VERB, ACTION_CHECK, ACTION_HELP, ACTION_VERSION };
enum colour_mode { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

/* A string that was not given is NULL. */
struct arguments {
  enum action action;
  const struct verb *verb; /* of ACTION_VERB */
  const char *file, *text, *input_path, *output_path;
  struct gamec_override *overrides;
  size_t override_count;
  struct strings names; /* of the overrides */
  struct gamec_settings settings;
  enum gamec_format format;
  enum colour_mode colour;
  size_t most_moves;
  double timeout; /* 0 for none */
  bool json, stats, quiet;
};

/* The arguments need freeing, even after bad usage. */
enum gamec_status arguments_read(struct arguments *arguments, struct complaint *complaint,
                                 int count, char *const *words);
void arguments_free(struct arguments *arguments);

#endif
