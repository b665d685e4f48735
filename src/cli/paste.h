/* Adds an entry to the REPL's program, with regard to what has been pasted below it. */
#ifndef GAMEC_CLI_PASTE_H
#define GAMEC_CLI_PASTE_H

#include "cli/entry.h"
#include "cli/repl.h"

/* Adds the REPL's text, and gives its queries. Definitions that are added with it leave the
   console's queue. */
struct query_list paste_add(struct repl *repl, const struct entry *entry);

#endif
