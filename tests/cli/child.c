#include "cli/child.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The patience only keeps a broken build from hanging the tests. */
enum { PATIENCE_SECONDS = 30, MOST_WORDS = 16 };

_Noreturn static void become(const char *program, const char *const *arguments,
                             const int streams[3]) {
  const char *words[MOST_WORDS] = {program};
  for (int at = 0; arguments[at] && at + 2 < MOST_WORDS; at++) words[at + 1] = arguments[at];
  /* The tests may themselves run in a script's background, or under nohup. */
  signal(SIGINT, SIG_DFL);
  signal(SIGHUP, SIG_DFL);
  setsid();
  if (isatty(streams[0])) ioctl(streams[0], TIOCSCTTY, 0);
  for (int stream = 0; stream < 3; stream++) dup2(streams[stream], stream);
  if (words[0]) execvp(words[0], (char *const *)words);
  _exit(127);
}

static struct child *start(const char *program, const char *const *arguments, const int streams[3],
                           int keys, int screen) {
  fcntl(keys, F_SETFD, FD_CLOEXEC);
  fcntl(screen, F_SETFD, FD_CLOEXEC);
  pid_t process = fork();
  assert_true(process >= 0);
  if (!process) become(program, arguments, streams);
  struct child *child = calloc(1, sizeof *child);
  child->process = process;
  child->keys = keys;
  child->screen = screen;
  return child;
}

static struct child *start_on_terminal(const char *program, const char *const *arguments) {
  int near;
  int far;
  assert_int_equal(openpty(&near, &far, NULL, NULL, &(struct winsize){24, 80, 0, 0}), 0);
  struct child *child = start(program, arguments, (int[]){far, far, far}, near, dup(near));
  close(far);
  return child;
}

struct child *child_on_terminal(const char *const *arguments) {
  return start_on_terminal(getenv("GAMEC"), arguments);
}

struct child *child_shell(void) {
  const char *prompt = "PS1=" SHELL_PROMPT;
  return start_on_terminal("env", WORDS("--default-signal", prompt, "ENV=", "sh", "-i"));
}

struct child *child_on_pipes(const char *const *arguments, int output) {
  int input[2] = {-1, -1};
  int errors[2] = {-1, -1};
  assert_false(pipe(input) || pipe(errors));
  struct child *child =
      start(getenv("GAMEC"), arguments,
            (int[]){input[0], output < 0 ? errors[1] : output, errors[1]}, input[1], errors[0]);
  close(input[0]);
  close(errors[1]);
  return child;
}

void child_type(struct child *child, const char *keys) {
  assert_int_equal(write(child->keys, keys, strlen(keys)), strlen(keys));
}

/* False at the end of its output. */
static bool read_more(struct child *child) {
  if (poll(&(struct pollfd){.fd = child->screen, .events = POLLIN}, 1, 1000 * PATIENCE_SECONDS) <=
      0)
    kill(child->process, SIGKILL);
  ssize_t count = read(child->screen, child->transcript + child->shown,
                       sizeof child->transcript - 1 - child->shown);
  if (count > 0) child->shown += (size_t)count;
  return count > 0;
}

void child_expect(struct child *child, const char *text) {
  while (!strstr(child->transcript + child->seen, text) && read_more(child)) continue;
  expect_mention(child->transcript + child->seen, text);
  child->seen =
      (size_t)(strstr(child->transcript + child->seen, text) - child->transcript) + strlen(text);
}

static void expect_end(struct child *child, int status, int signal) {
  while (read_more(child)) continue;
  int ending = 0;
  assert_int_equal(waitpid(child->process, &ending, 0), child->process);
  if (WIFEXITED(ending) ? WEXITSTATUS(ending) != status : WTERMSIG(ending) != signal)
    fail_msg("wait status %#x, not exit code %d or signal %d, after:\n%s", ending, status, signal,
             child->transcript);
  close(child->keys);
  close(child->screen);
  free(child);
}

void child_expect_exit(struct child *child, int status) { expect_end(child, status, 0); }
void child_expect_death(struct child *child, int signal) { expect_end(child, -1, signal); }
