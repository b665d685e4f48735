/* The command line, read and checked. */
#ifndef GAMEC_CLI_ARGUMENTS_H
#define GAMEC_CLI_ARGUMENTS_H

#include "base/arena.h"
#include "engine/engine.h"
#include "lang/program.h"
#include "report/report.h"

enum { THREAD_LIMIT = 1024 };

enum action { ACTION_REPL, ACTION_VERB, ACTION_CHECK, ACTION_HELP, ACTION_VERSION };
enum colour_mode { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

/* A string that was not given is NULL. */
struct arguments {
  enum action action;
  const struct verb *verb; /* of ACTION_VERB */
  const char *file, *text, *input_path, *output_path;
  struct override *overrides;
  size_t override_count;
  struct engine_settings engine;
  enum table_format format;
  enum colour_mode colour;
  size_t most_moves;
  size_t memory_limit;
  double timeout; /* 0 for none */
  bool json, stats, quiet;
};

/* Fills in what is not given from the machine and the environment. Fails on bad usage. */
void arguments_read(struct arguments *arguments, struct arena *arena, int count,
                    char *const *words);

#endif
