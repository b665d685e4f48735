/* Address space, on POSIX. */
#include "base/platform.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { STACK_SHARE = 8 };

static void *map(void *place, size_t bytes, int flags) {
  void *start =
      mmap(place, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

void *pages_map(size_t bytes) { return map(NULL, bytes, 0); }

void *pages_reserve(void *place, size_t bytes) {
  void *start = map(place, bytes, MAP_NORESERVE);
  if (!start || !place || start == place) return start;
  pages_unmap(start, bytes);
  return NULL;
}

void *pages_resize(void *start, size_t old_bytes, size_t bytes) {
#ifdef MREMAP_MAYMOVE
  void *moved = mremap(start, old_bytes, bytes, MREMAP_MAYMOVE);
  return moved == MAP_FAILED ? NULL : moved;
#else
  void *moved = pages_map(bytes);
  if (!moved) return NULL;
  memcpy(moved, start, old_bytes < bytes ? old_bytes : bytes);
  pages_unmap(start, old_bytes);
  return moved;
#endif
}

bool pages_unmap(void *start, size_t bytes) { return !munmap(start, bytes); }

/* Not every system has these two, and `madvise` refuses advice that it does not know. */
#ifndef MADV_HUGEPAGE
#define MADV_HUGEPAGE (-1)
#endif
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE (-1)
#endif

void pages_prefer_huge(void *start, size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }
void pages_discard(void *start, size_t bytes) { madvise(start, bytes, MADV_DONTNEED); }
bool pages_prefault(void *start, size_t bytes) {
  return !madvise(start, bytes, MADV_POPULATE_WRITE);
}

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
