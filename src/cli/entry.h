/* Cuts the console's lines into entries: what the REPL runs in one step.

   An entry goes on while it is unfinished. It also takes in the lines that have already arrived and
   plainly belong to it, so that a pasted statement keeps the clauses below it. */
#ifndef GAMEC_CLI_ENTRY_H
#define GAMEC_CLI_ENTRY_H

#include "cli/console.h"
#include "cli/verbs.h"

enum { LOOKAHEAD_LINES = 2000 };

enum entry_kind {
  ENTRY_END,     /* there is no line */
  ENTRY_NOTHING, /* blanks and comments */
  ENTRY_DIRECTIVE,
  ENTRY_VERB, /* one that is not a query of the language */
  ENTRY_DEFINITION,
  ENTRY_STATEMENT,
  ENTRY_BARE
};

struct entry {
  enum entry_kind kind;
  size_t first, end;       /* its lines in the console's queue */
  const struct verb *verb; /* of ENTRY_VERB; its name is blanked out of the text */
};

/* The entry from line `first` of the queue, whose text is appended to `text`. It waits for lines
   only if `waits`. */
enum gamec_status entry_read(struct session *session, size_t first, bool waits, struct entry *entry,
                             struct buffer *text);

/* Whether a definition has arrived in the queue, between line `index` and LOOKAHEAD_LINES. */
bool definition_follows(struct console *console, size_t index);

/* Whether the line can only be more of the entry above it. */
bool line_continues(const char *line);

/* Whether the byte can be part of a name. */
bool is_word_byte(char byte);

#endif
