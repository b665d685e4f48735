/* Line editing, history and completion, through libedit. */
#ifndef GAMEC_CLI_EDITOR_H
#define GAMEC_CLI_EDITOR_H

#include "cli/keyboard.h"
#include "cli/session.h"

struct editor;

/* NULL if the build has no libedit, or if it cannot start. */
struct editor *editor_new(struct session *session, struct keyboard *keyboard);
void editor_free(struct editor *editor); /* it may be NULL */

/* Appends one line to `line`. False at the end of the input, and on Ctrl-C. */
bool editor_read(struct editor *editor, const char *prompt, struct buffer *line);

#endif
