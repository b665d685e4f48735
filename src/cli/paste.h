/* Loads an entry, with regard to what has been pasted below it. */
#ifndef GAMEC_CLI_PASTE_H
#define GAMEC_CLI_PASTE_H

#include "cli/entry.h"
#include "cli/repl.h"

/* Loads the REPL's text, and runs its queries. Definitions that are loaded with it leave the
   console's queue. */
enum gamec_status paste_run(struct repl *repl, const struct entry *entry);

#endif
