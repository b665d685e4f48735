/* `dot` reads and complains through temporary files, so neither side can wait on a full pipe. */
#include "report/graphviz.h"

#include "base/arena.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

const char *graphviz_format(const char *path) {
  static const char *const formats[] = {"avif", "bmp", "emf",  "eps", "gif",  "heic",
                                        "ico",  "jpe", "jpeg", "jpg", "pdf",  "png",
                                        "ps",   "svg", "svgz", "tif", "tiff", "webp"};
  const char *ending = strrchr(path, '.');
  for (size_t at = 0; ending && at < COUNT_OF(formats); at++)
    if (!strcasecmp(ending + 1, formats[at])) return formats[at];
  return NULL;
}

struct rendering {
  struct arena arena;
  FILE *graph, *complaints;
  pid_t process; /* until it is reaped; else zero */
};

static void end_rendering(void *data) {
  struct rendering *rendering = data;
  if (rendering->process) kill(rendering->process, SIGKILL);
  while (rendering->process && waitpid(rendering->process, NULL, 0) < 0 && errno == EINTR) continue;
  if (rendering->graph) fclose(rendering->graph);
  if (rendering->complaints) fclose(rendering->complaints);
  arena_free(&rendering->arena);
}

static FILE *temporary_file(struct context *context) {
  FILE *file = tmpfile();
  if (!file) fail(context, NOWHERE, "no temporary file can be made: %s", strerror(errno));
  return file;
}

static void start_dot(struct rendering *rendering, const struct output *picture,
                      const char *format) {
  char *words[] = {(char[]){"dot"}, arena_format(&rendering->arena, "-T%s", format), NULL};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, picture->descriptor, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(rendering->graph), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(rendering->complaints), STDERR_FILENO);
  pid_t process;
  int error = posix_spawnp(&process, words[0], &files, NULL, words, environ);
  posix_spawn_file_actions_destroy(&files);
  if (!error) {
    rendering->process = process;
    return;
  }
  struct diagnostic *diagnostic =
      diagnose(picture->context, STATUS_ERROR, NOWHERE,
               "drawing %s needs the 'dot' command of Graphviz, which cannot be run: %s",
               picture->name, strerror(error));
  diagnostic_hint(diagnostic, "install it, as with: apt install graphviz");
  diagnostic_note(diagnostic,
                  "or save the graph with -o FILE.dot, and draw it elsewhere with: "
                  "dot -T%s -O FILE.dot",
                  format);
  context_raise(picture->context);
}

/* Whether it succeeded. */
static bool await_dot(struct rendering *rendering) {
  enum { NAP_MILLISECONDS = 10 };
  int status = 0;
  for (; waitpid(rendering->process, &status, WNOHANG) == 0; poll(NULL, 0, NAP_MILLISECONDS))
    context_poll(rendering->arena.context);
  rendering->process = 0;
  context_poll(rendering->arena.context); /* a Ctrl-C reaches `dot` too, and is no fault of its */
  return !status;
}

static const char *first_complaint(struct rendering *rendering) {
  char line[512];
  rewind(rendering->complaints);
  if (!fgets(line, sizeof line, rendering->complaints)) return "";
  return arena_string(&rendering->arena, line, strcspn(line, "\n"));
}

void graphviz_draw(struct output *picture, const char *format,
                   void (*write)(void *data, struct output *output), void *data) {
  struct context *context = picture->context;
  struct rendering rendering = {.arena = {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, end_rendering, &rendering);
  rendering.graph = temporary_file(context);
  rendering.complaints = temporary_file(context);
  struct output *graph = ARENA_NEW(&rendering.arena, struct output);
  output_to_file(graph, context, fileno(rendering.graph), "a temporary file");
  write(data, graph);
  output_flush(graph);
  lseek(graph->descriptor, 0, SEEK_SET);
  start_dot(&rendering, picture, format);
  bool drawn = await_dot(&rendering);
  const char *complaint = first_complaint(&rendering);
  if (!drawn)
    fail(context, NOWHERE, "Graphviz failed to draw %s%s%s", picture->name, *complaint ? ": " : "",
         complaint);
  if (*complaint) context_warn(context, NOWHERE, "Graphviz says: %s", complaint);
  cleanup_finish(context);
}
