/* Files, on POSIX. */
#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAMES_TRIED = 100, NAP_MILLISECONDS = 20 };

_Static_assert(PATH_MAX <= PATH_LIMIT, "realpath must fit its buffer");

bool path_resolve(const char *path, char resolved[PATH_LIMIT]) { return realpath(path, resolved); }
int file_open(const char *path) { return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); }
void file_close(int descriptor) { close(descriptor); }

uint64_t file_size(int descriptor) {
  struct stat file;
  return !fstat(descriptor, &file) && S_ISREG(file.st_mode) ? (uint64_t)file.st_size : 0;
}

ptrdiff_t file_read(int descriptor, char *buffer, size_t size, int milliseconds) {
  int ready = poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds);
  ptrdiff_t count = ready > 0 ? read(descriptor, buffer, size) : -1;
  if (!ready || (count < 0 && errno == EINTR)) errno = EAGAIN;
  return count;
}

ptrdiff_t file_write(int descriptor, const char *bytes, size_t length) {
  return write(descriptor, bytes, length);
}

bool file_is_writable_within(int descriptor, int milliseconds) {
  return poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, milliseconds) > 0;
}

static bool fits(int length) {
  if (length >= PATH_LIMIT) errno = ENAMETOOLONG;
  return length < PATH_LIMIT;
}

/* Beside the target, since a rename cannot cross file systems. */
static int open_temporary(struct replacement *replacement) {
  const char *target = replacement->target, *slash = strrchr(target, '/');
  int descriptor = -1;
  for (int attempt = 0; attempt < NAMES_TRIED; attempt++) {
    if (!fits(snprintf(replacement->temporary, PATH_LIMIT, "%.*s.gamec-%ld-%d",
                       slash ? (int)(slash + 1 - target) : 0, target, (long)getpid(), attempt)))
      break;
    descriptor = open(replacement->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 || errno != EEXIST) break;
  }
  if (descriptor < 0) replacement->temporary[0] = '\0';
  return descriptor;
}

static bool is_standard_output(const struct stat *file) {
  struct stat output;
  return !fstat(STDOUT_FILENO, &output) && output.st_dev == file->st_dev &&
         output.st_ino == file->st_ino;
}

static int open_pipe(const char *path) {
  int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor >= 0) fcntl(descriptor, F_SETFL, 0);
  if (descriptor >= 0 || errno != ENXIO) return descriptor;
  poll(NULL, 0, NAP_MILLISECONDS);
  errno = EAGAIN;
  return -1;
}

/* A link stays a link. A file keeps its permissions, and is not replaced if they forbid writing. */
bool replacement_open(struct replacement *replacement, const char *path) {
  *replacement = (struct replacement){.descriptor = -1};
  char *target = replacement->target;
  if (!path_resolve(path, target) && !fits(snprintf(target, PATH_LIMIT, "%s", path))) return false;
  struct stat old;
  bool exists = stat(target, &old) == 0;
  if (exists && S_ISFIFO(old.st_mode))
    replacement->descriptor = open_pipe(target);
  else if (exists && !S_ISREG(old.st_mode))
    replacement->descriptor = open(target, O_WRONLY | O_CLOEXEC);
  else if (exists && is_standard_output(&old)) /* as in -o /dev/stdout >>log */
    replacement->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  else if (!exists || access(target, W_OK) == 0)
    replacement->descriptor = open_temporary(replacement);
  if (exists && *replacement->temporary)
    fchmod(replacement->descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  return replacement->descriptor >= 0;
}

bool replacement_commit(struct replacement *replacement) {
  int descriptor = replacement->descriptor;
  char *temporary = replacement->temporary;
  if (*temporary && fsync(descriptor) && errno != EINVAL) return false;
  replacement->descriptor = -1;
  if (close(descriptor) || (*temporary && rename(temporary, replacement->target))) return false;
  *temporary = '\0';
  return true;
}

void replacement_close(struct replacement *replacement) {
  if (replacement->descriptor >= 0) close(replacement->descriptor);
  if (*replacement->temporary) unlink(replacement->temporary);
}
