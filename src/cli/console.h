/* Lines of standard input, for the REPL and `play`. On a terminal they come with a prompt and the
   line editor; from a pipe or a file, with neither. Lines wait in a queue, so that the REPL can
   look ahead. */
#ifndef GAMEC_CLI_CONSOLE_H
#define GAMEC_CLI_CONSOLE_H

#include "cli/session.h"

#define PROMPT "gamec> "
#define CONTINUATION_PROMPT "  ...> "

/* Does nothing if the session's console is open. */
void console_open(struct session *session);
void console_free(struct console *console); /* it may be NULL */

bool console_is_interactive(const struct console *console);

/* Why the input seems to have ended: GAMEC_OK if it has, and else Ctrl-C or a failure to read. */
enum gamec_status console_status(struct console *console);

/* Line number `index` of the queue, valid until it is dropped; NULL at the end of the input. With
   no prompt it is also NULL if the line has not begun to arrive. */
const char *console_line(struct console *console, size_t index, const char *prompt);

/* Drops `count` lines of the queue, from number `index` on. */
void console_drop(struct console *console, size_t index, size_t count);

/* Drops all that has been typed or pasted so far. */
void console_discard(struct console *console);

/* Takes the next line, without the blanks around it, and valid until the next question; NULL at the
   end of the input. --timeout does not run while it waits, and starts afresh afterwards. */
enum gamec_status console_ask(struct session *session, const char *prompt, const char **answer);

/* Whether the answer is the word or its first letter, in either case. */
bool answer_is(const char *answer, const char *word);

#endif
