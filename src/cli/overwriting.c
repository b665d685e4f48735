#include "cli/overwriting.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* The path "-" is standard input. */
static bool leads_to(const char *path, const struct stat *file) {
  struct stat found;
  return !(strcmp(path, "-") ? stat(path, &found) : fstat(STDIN_FILENO, &found)) &&
         found.st_dev == file->st_dev && found.st_ino == file->st_ino;
}

/* What the run uses the file for, or NULL. Writing to a device or a pipe replaces nothing. */
static const char *use_of(const struct session *session, const char *path) {
  struct stat file;
  if (stat(path, &file) || !S_ISREG(file.st_mode)) return NULL;
  const char *read;
  for (size_t at = 0; (read = gamec_loaded_file(session->workspace, at)); at++)
    if (leads_to(read, &file)) return "a file that definitions were read from";
  if (leads_to("-", &file)) return "the file that is standard input";
  const char *input = session->arguments.input_path;
  return input && leads_to(input, &file) ? "the file of --input" : NULL;
}

static bool ends_in_game(const char *path) {
  const char *ending = strrchr(path, '.');
  return ending && !strcasecmp(ending, ".game");
}

enum gamec_status check_output_path(struct session *session) {
  const char *path = session->arguments.output_path, *use = use_of(session, path);
  char resolved[PATH_MAX];
  if (!use && (ends_in_game(path) || (realpath(path, resolved) && ends_in_game(resolved))))
    use = "a .game file";
  if (!use) return GAMEC_OK;
  return complain(&session->complaint, "-o names the result: choose another name",
                  "-o will not write to '%s', since it is %s", path, use);
}

enum gamec_status check_save_path(struct session *session, const char *path) {
  const char *use = use_of(session, path);
  if (!use) return GAMEC_OK;
  return complain(&session->complaint,
                  ":save writes only definitions, so queries and comments would be lost; choose "
                  "another name",
                  ":save will not write to '%s', since it is %s", path, use);
}
