#include "config.h"

#include <stdbool.h>
#include <stdio.h>

#ifdef HAVE_LIBEDIT

#include "cli/history.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HISTORY_LINES = 1000 };

struct path {
  char text[PATH_MAX]; /* empty if there is none */
};

static struct path state_path(const char *name) {
  const char *state = getenv("XDG_STATE_HOME");
  const char *home = getenv("HOME");
  struct path path;
  int length = 0;
  if (state && *state == '/')
    length = snprintf(path.text, sizeof path.text, "%s/gamec/%s", state, name);
  else if (home && *home)
    length = snprintf(path.text, sizeof path.text, "%s/.local/state/gamec/%s", home, name);
  if (length <= 0 || (size_t)length >= sizeof path.text) *path.text = '\0';
  return path;
}

History *history_new(void) {
  History *lines = history_init();
  HistEvent event;
  if (lines) history(lines, &event, H_SETSIZE, HISTORY_LINES);
  if (lines) history(lines, &event, H_SETUNIQUE, 1);
  return lines;
}

void history_load(History *lines) {
  struct path path = state_path("history");
  history(lines, &(HistEvent){0}, H_LOAD, path.text);
}

/* A descriptor that holds the lock, or -1. The file is replaced whole, so it cannot be the lock. */
static int lock_history(void) {
  struct path lock = state_path("history.lock");
  for (char *slash = lock.text; *slash && (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(lock.text, S_IRWXU);
    *slash = '/';
  }
  int descriptor = open(lock.text, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor >= 0) flock(descriptor, LOCK_EX);
  return descriptor;
}

static void replace_file(History *lines) {
  struct path draft = state_path("history.new"), path = state_path("history");
  FILE *file = fopen(draft.text, "we");
  if (!file) return;
  bool written = history(lines, &(HistEvent){0}, H_SAVE_FP, file) >= 0 && !ferror(file);
  if (fclose(file) || !written || rename(draft.text, path.text)) unlink(draft.text);
}

void history_save(History *lines) {
  HistEvent oldest, event;
  if (history(lines, &oldest, H_LAST) < 0) return;
  int lock = lock_history();
  History *all = lock < 0 ? NULL : history_new();
  if (all) {
    history_load(all);
    do history(all, &event, H_ENTER, oldest.str);
    while (history(lines, &oldest, H_PREV) >= 0);
    replace_file(all);
    history_end(all);
  }
  if (lock >= 0) close(lock);
  history(lines, &event, H_CLEAR);
}

#endif
