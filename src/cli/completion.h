/* What Tab offers: commands after a colon, paths where a file is named, and otherwise names. */
#ifndef GAMEC_CLI_COMPLETION_H
#define GAMEC_CLI_COMPLETION_H

#include "api/gamec.h"
#include "cli/buffer.h"

struct completion {
  struct buffer line;
  const char *word;          /* that is being typed */
  struct strings candidates; /* in order, each once */
  struct buffer addition;    /* what they all go on with */
  bool indents;              /* there is no word, so Tab is a blank */
};

/* `line` is the text before the cursor. */
void completion_find(struct completion *completion, struct gamec_workspace *workspace,
                     const char *line, size_t length);
void completion_free(struct completion *completion);

#endif
