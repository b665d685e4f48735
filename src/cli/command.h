/* The gamec command. */
#ifndef GAMEC_CLI_COMMAND_H
#define GAMEC_CLI_COMMAND_H

#include "api/gamec.h"

/* Runs the command line in a fresh workspace, writing to the two descriptors, and gives the exit
   code. It leaves the process's signal handlers as they were. */
enum gamec_status command_run(struct gamec_workspace *workspace, int count, char *const *words,
                              int results, int errors);

#endif
