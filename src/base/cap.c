#include "base/cap.h"

#include <stdint.h>
#include <sys/resource.h>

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
