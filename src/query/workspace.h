/* A program together with the engine that answers questions about it. */
#ifndef GAMEC_QUERY_WORKSPACE_H
#define GAMEC_QUERY_WORKSPACE_H

#include "engine/engine.h"
#include "lang/program.h"
#include "query/timer.h"
#include "value/runtime.h"

/* The most bytes that input() reads. */
#define INPUT_SIZE_LIMIT ((size_t)1 << 30)

/* What input() reads: the text, else the file ("-" is standard input), else nothing. */
struct input {
  const char *text, *path;
  const char *refusal; /* the error if there is neither; it may be NULL */
};

struct workspace {
  struct engine_settings settings;
  struct input input;
  struct timer timer;
  struct runtime *runtime;
  struct program *program;
  struct engine *engine;
};

/* Makes whichever of the last three are missing. The workspace must not move, and needs closing
   even if this fails. */
void workspace_open(struct workspace *workspace, struct context *context);
void workspace_close(struct workspace *workspace);

/* Frees the engine, and so every value that has been solved. */
void workspace_forget(struct workspace *workspace);

/* Gives the warnings that come when a game is first compiled, for each that is not bundled. */
void workspace_review(struct workspace *workspace);

#endif
