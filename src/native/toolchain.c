/* All that can fail the context happens before the thread starts. From then until it publishes its
   state, the thread alone touches the build, but for `cancelled`. */
#include "native/toolchain.h"

#include "base/arena.h"
#include "base/memory.h"

#include <assert.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

enum { NAP_NANOSECONDS = 500000, REMOVAL_TRIES = 100 };

/* The code needs no system header, and runs only on this processor. Its one library is the
   compiler's own, for what takes a call on some processors: atomics on ARM, and counts of bits. */
static const char *const flags[] = {"-std=gnu11",
                                    "-O2",
#ifdef __x86_64__
                                    "-march=native",
#endif
#ifdef __APPLE__
                                    "-Wl,-undefined,dynamic_lookup",
#else
                                    "-nostdlib",
#endif
                                    "-ffreestanding",
                                    "-fno-math-errno",
                                    "-fno-stack-protector",
                                    "-fvisibility=hidden",
                                    "-fPIC",
                                    "-shared",
                                    "-pipe",
                                    "-w",
                                    "-o"};

static const char *const libraries[] = {
#ifndef __APPLE__
    "-lgcc",
#endif
    NULL};

struct build {
  struct arena arena;
  const char *source;
  char *folder; /* these four start with the same template, until the folder is made */
  char *source_path, *library_path, *folder_variable;
  char **arguments, **environment;

  struct thread thread;
  bool has_thread;
  atomic_bool cancelled;
  atomic_int state;
  void *library;
  char failure[320];
};

static bool refuse(struct build *build, const char *format, ...) PRINTF_LIKE(2, 3);

static bool refuse(struct build *build, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(build->failure, sizeof build->failure, format, arguments);
  va_end(arguments);
  return false;
}

static void nap(void) { nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL); }

static bool make_folder(struct build *build) {
  size_t length = strlen(build->folder);
  if (!mkdtemp(build->folder))
    return refuse(build, "no temporary folder can be made: %s", strerror(errno));
  memcpy(build->source_path, build->folder, length);
  memcpy(build->library_path, build->folder, length);
  memcpy(strchr(build->folder_variable, '=') + 1, build->folder, length);
  return true;
}

/* Removes whatever the compiler has put in the open folder, and closes it. */
static void empty_folder(int descriptor) {
  DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const char *name = entry->d_name;
    if (!strcmp(name, ".") || !strcmp(name, "..") || !unlinkat(descriptor, name, 0)) continue;
    empty_folder(openat(descriptor, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    unlinkat(descriptor, name, AT_REMOVEDIR);
  }
  closedir(folder);
}

/* The children of a killed compiler may still be writing. */
static void remove_folder(const struct build *build) {
  for (int tries = 0; tries < REMOVAL_TRIES; tries++, nap()) {
    empty_folder(open(build->folder, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!rmdir(build->folder) || errno == ENOENT) return;
  }
}

static bool write_source(struct build *build) {
  FILE *file = fopen(build->source_path, "we");
  bool written = file && fputs(build->source, file) >= 0;
  if (file && fclose(file)) written = false;
  return written || refuse(build, "the temporary folder cannot be written: %s", strerror(errno));
}

/* The compiler leads a process group, so that its children can be stopped with it. */
static bool spawn_compiler(struct build *build, pid_t *compiler) {
  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;
  sigset_t no_signals;
  sigemptyset(&no_signals);
  posix_spawn_file_actions_init(&files);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  const char *name = build->arguments[0];
  int error =
      posix_spawnp(compiler, name, &files, &attributes, build->arguments, build->environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return !error || refuse(build, "the C compiler '%s' cannot be run: %s", name, strerror(error));
}

/* Only the thread that reaps the compiler kills it, so its number cannot have been reused. */
static bool await_compiler(struct build *build, pid_t compiler) {
  int status = 0;
  while (waitpid(compiler, &status, WNOHANG) == 0) {
    if (atomic_load(&build->cancelled)) kill(-compiler, SIGKILL);
    nap();
  }
  return !status || refuse(build, "the C compiler '%s' failed", build->arguments[0]);
}

static bool load_library(struct build *build) {
  build->library = dlopen(build->library_path, RTLD_NOW | RTLD_LOCAL);
  return build->library || refuse(build, "the compiled code cannot be loaded: %s", dlerror());
}

static void *run_build(void *data) {
  struct build *build = data;
  bool loaded = false;
  pid_t compiler;
  if (make_folder(build)) {
    loaded = write_source(build) && spawn_compiler(build, &compiler) &&
             await_compiler(build, compiler) && load_library(build);
    remove_folder(build);
  }
  atomic_store(&build->state, loaded ? BUILD_LOADED : BUILD_FAILED);
  return NULL;
}

static char *copy_of(struct build *build, const char *string) {
  return arena_string(&build->arena, string, strlen(string));
}

static void prepare_paths(struct build *build) {
  const char *parent = getenv("TMPDIR");
  build->folder =
      arena_format(&build->arena, "%s/gamec-XXXXXX", parent && *parent ? parent : "/tmp");
  build->source_path = arena_format(&build->arena, "%s/code.c", build->folder);
  build->library_path = arena_format(&build->arena, "%s/code.so", build->folder);
  build->folder_variable = arena_format(&build->arena, "TMPDIR=%s", build->folder);
}

/* $CC is a program and its first arguments, between blanks. */
static void prepare_arguments(struct build *build) {
  static const char blanks[] = " \t\n";
  const char *setting = getenv("CC");
  char *command = copy_of(build, setting && setting[strspn(setting, blanks)] ? setting : "cc");
  char **next = arena_allocate(
      &build->arena, strlen(command) + COUNT_OF(flags) + 2 + COUNT_OF(libraries), sizeof *next);
  char *rest;
  build->arguments = next;
  for (char *word = strtok_r(command, blanks, &rest); word; word = strtok_r(NULL, blanks, &rest))
    *next++ = word;
  for (size_t flag = 0; flag < COUNT_OF(flags); flag++) *next++ = copy_of(build, flags[flag]);
  *next++ = build->library_path;
  *next++ = build->source_path;
  for (const char *const *name = libraries; *name; name++) *next++ = copy_of(build, *name);
}

/* The compiler's own temporary files go in the private folder too. The variables are copied, as
   the program that holds this library may change them while the compiler starts. */
static void prepare_environment(struct build *build) {
  size_t count = 0;
  while (environ[count]) count++;
  char **next = arena_allocate(&build->arena, count + 2, sizeof *next);
  build->environment = next;
  *next++ = build->folder_variable;
  for (size_t at = 0; at < count; at++)
    if (strncmp(environ[at], "TMPDIR=", strlen("TMPDIR=")) != 0)
      *next++ = copy_of(build, environ[at]);
}

static void start_thread(struct build *build) {
  int error = thread_start(&build->thread, run_build, build);
  build->has_thread = !error;
  if (!error) return;
  refuse(build, "no thread can be started: %s", strerror(error));
  atomic_store(&build->state, BUILD_FAILED);
}

static void discard(void *build) { build_free(build); }

struct build *build_start(struct context *context, const char *source) {
  struct build *build = memory_allocate(context, 1, sizeof *build);
  struct cleanup cleanup;
  build->arena.context = context;
  cleanup_push(context, &cleanup, discard, build);
  build->source = copy_of(build, source);
  prepare_paths(build);
  prepare_arguments(build);
  prepare_environment(build);
  cleanup_pop(context);
  start_thread(build);
  return build;
}

void build_free(struct build *build) {
  if (!build) return;
  atomic_store(&build->cancelled, true);
  if (build->has_thread) thread_join(build->thread);
  if (build->library) dlclose(build->library);
  struct context *context = build->arena.context;
  arena_free(&build->arena);
  memory_free(context, build);
}

enum build_state build_state(struct build *build) {
  enum build_state state = (enum build_state)atomic_load(&build->state);
  if (state != BUILD_RUNNING && build->has_thread) {
    thread_join(build->thread);
    build->has_thread = false;
  }
  return state;
}

enum build_state build_wait(struct build *build) {
  for (; build_state(build) == BUILD_RUNNING; nap()) context_poll(build->arena.context);
  return build_state(build);
}

const void *build_symbol(const struct build *build, const char *name) {
  assert(build->library);
  return dlsym(build->library, name);
}

const char *build_failure(const struct build *build) { return build->failure; }
