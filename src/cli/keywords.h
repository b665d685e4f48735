/* What :help teaches about the reserved words. */
#ifndef GAMEC_CLI_KEYWORDS_H
#define GAMEC_CLI_KEYWORDS_H

#include "cli/stream.h"

/* The word's form and meaning, an example to paste, and what that prints. False if it is not a
   reserved word. */
bool write_keyword_help(struct stream *output, const char *word);

#endif
