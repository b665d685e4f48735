#include "base/cap.h"

#include "base/thread.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { STACK_SHARE = 8 };

static void tighten(struct cap *cap, int resource, const char *command) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) || limit.rlim_cur == RLIM_INFINITY) return;
  if (limit.rlim_cur < cap->bytes) *cap = (struct cap){.command = command, .bytes = limit.rlim_cur};
}

struct cap cap_in_force(void) {
  struct cap cap = {.bytes = SIZE_MAX};
  tighten(&cap, RLIMIT_AS, "ulimit -v");
  tighten(&cap, RLIMIT_DATA, "ulimit -d");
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
