/* The built command as a process of its own, for what cannot happen inside a test's. */
#ifndef GAMEC_TESTS_CLI_CHILD_H
#define GAMEC_TESTS_CLI_CHILD_H

#include "cli/expect.h"

#include <sys/types.h>

struct child {
  pid_t process;
  int keys, screen;   /* where its input is typed, and where its output is read */
  size_t seen, shown; /* of the transcript: how much has been matched, and read */
  char transcript[1 << 17];
};

/* All three of its streams are one pseudo-terminal, 80 columns wide. */
struct child *child_on_terminal(const char *const *arguments);

#define SHELL_PROMPT "shell> "

/* An interactive shell on such a terminal, for job control. The command is "$GAMEC" there. */
struct child *child_shell(void);

/* Its input and its errors are pipes. Its output is `output`, or else goes with the errors. */
struct child *child_on_pipes(const char *const *arguments, int output);

void child_type(struct child *child, const char *keys);

/* Waits until the text appears after the last match. */
void child_expect(struct child *child, const char *text);

/* These wait for its exit code, or for the signal that ends it, and free the child. */
void child_expect_exit(struct child *child, int status);
void child_expect_death(struct child *child, int signal);

#endif
