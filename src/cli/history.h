/* The file of typed lines, which every REPL of a user shares. It is a convenience: where it cannot
   be kept, nothing fails. Only in a build with libedit. */
#ifndef GAMEC_CLI_HISTORY_H
#define GAMEC_CLI_HISTORY_H

#include <histedit.h>

/* Empty, and as long as the file may be; NULL if there is no memory. */
History *history_new(void);

void history_load(History *lines);

/* Moves the lines to the end of the file, after those that other REPLs have put there. */
void history_save(History *lines);

#endif
