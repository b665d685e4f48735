/* The one seam to the operating system: address space, stack, threads, clocks and files. No type of
   the system shows here, and nothing here unwinds. platform/ holds the version for POSIX.

   A port may offer less. With no threads, `thread_start` refuses and callers do the work alone;
   with no files, `file_open` refuses; and every hint may be ignored. */
#ifndef GAMEC_BASE_PLATFORM_H
#define GAMEC_BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Address space. Pages are zero at first, and NULL is a refusal. */

void *pages_map(size_t bytes);

/* For pages of which few may ever be touched: at `place` exactly, or anywhere if that is NULL. */
void *pages_reserve(void *place, size_t bytes);

/* The pages may move. If it refuses, they stay as they were. */
void *pages_resize(void *start, size_t old_bytes, size_t bytes);

/* Any whole pages of a mapping. False if they stay mapped. */
bool pages_unmap(void *start, size_t bytes);

/* Hints: all will be used; their contents are no longer needed; they are about to be written. The
   last is false if it is ignored. */
void pages_prefer_huge(void *start, size_t bytes);
void pages_discard(void *start, size_t bytes);
bool pages_prefault(void *start, size_t bytes);

/* The caps of `ulimit -v` and `ulimit -d` count writable address space as soon as it is mapped,
   touched or not, so under one nothing may be reserved that might never be needed. */
struct cap {
  const char *command; /* that sets it; NULL if there is no cap */
  size_t bytes;        /* SIZE_MAX if there is none */
  size_t stack;        /* the most of that for the stack of recursion */
  size_t heap;         /* the rest */
};

/* The tighter of the two. */
struct cap cap_in_force(void);

/* What the process may use of the machine, in a container or not. `root` goes before /proc and
   /sys, and is "" but in tests. */
size_t host_memory(const char *root);
unsigned host_cores(const char *root);

/* The memory budget, given the one that was asked for, or 0. */
size_t host_budget(size_t asked);

/* The stack */

/* Calls `run` on a new stack of this size, and returns when it has. False if there is none. */
bool stack_run(size_t bytes, void (*run)(void *data), void *data);

/* Threads */

struct thread {
  uintptr_t handle;
};

/* With a stack of 1 MiB, and deaf to signals. The result is an errno, or zero. */
int thread_start(struct thread *thread, void *(*run)(void *data), void *data);
void thread_join(struct thread thread);
void thread_yield(void);

/* For a library that starts threads of its own: those that `run` starts are deaf to signals. */
void run_with_signals_blocked(void (*run)(void *data), void *data);

/* Where threads sleep until a condition changes. Whoever changes it then calls `monitor_notify`. */
struct monitor *monitor_new(void); /* or NULL */
void monitor_wait_while(struct monitor *monitor, bool (*condition)(void *data), void *data);
void monitor_notify(struct monitor *monitor);
void monitor_free(struct monitor *monitor);

/* A thread that calls `ring` at a time of `clock_seconds`, and again at the time that it returns.
   INFINITY is never, and is how it starts. After `alarm_set`, no earlier ring is under way. */
struct alarm *alarm_new(double (*ring)(void *data), void *data); /* or NULL */
void alarm_set(struct alarm *alarm, double time);
void alarm_free(struct alarm *alarm);

/* Clocks: monotonic time, and the processor time of the calling thread and of the process. */

double clock_seconds(void);
double thread_seconds(void);
double process_seconds(void);

/* Files. A descriptor or a count of -1, or a false result, leaves its cause in errno. */

enum { PATH_LIMIT = 4096, STANDARD_INPUT = 0 };

/* Absolute and with no links. */
bool path_resolve(const char *path, char resolved[PATH_LIMIT]);

/* For reading. It does not wait for a pipe to have a writer. */
int file_open(const char *path);
void file_close(int descriptor);

/* Zero where it is not known beforehand, as for a pipe. */
uint64_t file_size(int descriptor);

/* Gives EAGAIN if nothing comes in that time, and zero at the end. */
ptrdiff_t file_read(int descriptor, char *buffer, size_t size, int milliseconds);

ptrdiff_t file_write(int descriptor, const char *bytes, size_t length);
bool file_is_writable_within(int descriptor, int milliseconds);

/* What is written to `descriptor` goes to a temporary file, which takes the place of the target in
   one step. A device, a pipe or the standard output is written in place. */
struct replacement {
  int descriptor;
  char target[PATH_LIMIT], temporary[PATH_LIMIT];
};

/* It soon gives EAGAIN for a pipe that has no reader yet. */
bool replacement_open(struct replacement *replacement, const char *path);
bool replacement_commit(struct replacement *replacement);

/* Follows `replacement_open`, whatever came of that, and removes what was not committed. */
void replacement_close(struct replacement *replacement);

#endif
