#include "report/saving.h"

#include "base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAMES_TRIED = 100 };

struct saving {
  struct arena arena;
  const char *path;
  const char *draft; /* the new file beside the old, while it exists */
  int descriptor;
};

static void end_saving(void *data) {
  struct saving *saving = data;
  if (saving->descriptor >= 0) close(saving->descriptor);
  if (saving->draft) unlink(saving->draft);
  arena_free(&saving->arena);
}

static _Noreturn void fail_saving(const struct saving *saving) {
  fail(saving->arena.context, NOWHERE, "cannot write to %s: %s", saving->path, strerror(errno));
}

static void open_draft(struct saving *saving, const char *target) {
  const char *slash = strrchr(target, '/');
  int folder_length = slash ? (int)(slash + 1 - target) : 0;
  for (int attempt = 0; attempt < NAMES_TRIED; attempt++) {
    const char *draft = arena_format(&saving->arena, "%.*s.gamec-%ld-%d", folder_length, target,
                                     (long)getpid(), attempt);
    saving->descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (saving->descriptor >= 0) saving->draft = draft;
    if (saving->descriptor >= 0 || errno != EEXIST) return;
  }
}

static bool is_standard_output(const struct stat *file) {
  struct stat output;
  return !fstat(STDOUT_FILENO, &output) && output.st_dev == file->st_dev &&
         output.st_ino == file->st_ino;
}

/* A file that exists keeps its permissions, and is not replaced if they forbid writing. */
static void open_output(struct saving *saving, const char *target) {
  struct stat old;
  bool exists = stat(target, &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
    saving->descriptor = open(target, O_WRONLY | O_CLOEXEC);
  else if (exists && is_standard_output(&old)) /* as in -o /dev/stdout >>log */
    saving->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  else if (!exists || access(target, W_OK) == 0)
    open_draft(saving, target);
  if (saving->descriptor < 0) fail_saving(saving);
  if (exists && saving->draft)
    fchmod(saving->descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

static void commit(struct saving *saving, const char *target) {
  int descriptor = saving->descriptor;
  if (saving->draft && fsync(descriptor) && errno != EINVAL) fail_saving(saving);
  saving->descriptor = -1;
  if (close(descriptor) || (saving->draft && rename(saving->draft, target))) fail_saving(saving);
  saving->draft = NULL;
}

void save_file(struct context *context, const char *path,
               void (*write)(void *data, struct output *output), void *data) {
  struct saving saving = {{.context = context}, path, NULL, -1};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, end_saving, &saving);
  char resolved[PATH_MAX];
  const char *target = realpath(path, resolved) ? resolved : path; /* a link stays a link */
  struct output *output = ARENA_NEW(&saving.arena, struct output);
  open_output(&saving, target);
  output_init(output, context, saving.descriptor, path);
  write(data, output);
  output_flush(output);
  commit(&saving, target);
  cleanup_finish(context);
}
