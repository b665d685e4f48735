/* The REPL's own commands, which start with a colon. */
#ifndef GAMEC_CLI_DIRECTIVES_H
#define GAMEC_CLI_DIRECTIVES_H

#include "cli/repl.h"

struct directive {
  const char *name;
  const char *argument; /* as help shows it: "" for none, and in brackets if it may be left out */
  const char *help;
  enum gamec_status (*run)(struct repl *repl, const char *argument);
  bool takes_path;
};

/* It ends with a NULL name. */
extern const struct directive directives[];

/* The directive that the line names, and where its argument starts; or NULL. A name may be cut to
   its start. `help`, `quit` and `exit` by themselves need no colon. */
const struct directive *directive_in(const char *line, const char **argument);

enum gamec_status directive_run(struct repl *repl, const char *line);

/* Without the blanks around it, and a path without its quotes. */
const char *tidy_argument(struct strings *owner, const char *argument, bool is_path);

/* As :load. */
enum gamec_status repl_load(struct repl *repl, const char *path);

#endif
