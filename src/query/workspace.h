/* A program together with the engine that answers questions about it. */
#ifndef GAMEC_QUERY_WORKSPACE_H
#define GAMEC_QUERY_WORKSPACE_H

#include "engine/engine.h"
#include "lang/program.h"
#include "value/runtime.h"

/* The most bytes that input() reads. */
#define INPUT_SIZE_LIMIT ((size_t)1 << 30)

struct workspace {
  struct runtime *runtime;
  struct program *program;
  struct engine *engine;
  const char *input_path;     /* where input() reads; "-" is standard input */
  const char *input_conflict; /* or NULL: what else standard input is used for */
};

/* The workspace must be zeroed, and must not move. It needs closing even if this fails. */
void workspace_open(struct workspace *workspace, struct context *context,
                    struct engine_settings settings);
void workspace_close(struct workspace *workspace);

/* Frees every value that has been solved, and keeps the definitions. */
void workspace_forget(struct workspace *workspace, struct engine_settings settings);

#endif
