#include "base/cap.h"

#include "base/thread.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { STACK_SHARE = 8 };

static void tighten(struct cap *cap, rlim_t bytes, const char *command) {
  if (bytes != RLIM_INFINITY && bytes < cap->bytes)
    *cap = (struct cap){.command = command, .bytes = bytes};
}

struct cap cap_in_force(void) {
  struct cap cap = {.bytes = SIZE_MAX};
  struct rlimit limit;
  if (!getrlimit(RLIMIT_AS, &limit)) tighten(&cap, limit.rlim_cur, "ulimit -v");
  if (!getrlimit(RLIMIT_DATA, &limit)) tighten(&cap, limit.rlim_cur, "ulimit -d");
  cap.stack = cap.bytes / STACK_SHARE;
  cap.heap = cap.bytes - cap.stack;
  return cap;
}

/* glibc gives each a stack as large as `ulimit -s`, and 64 MB for `malloc`. */
void cap_restrain_threads(void) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes)) return;
  pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

bool cap_has_room(size_t bytes) {
  void *trial = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return trial != MAP_FAILED && !munmap(trial, bytes);
}
