#include "cli/completion.h"

#include "cli/directives.h"
#include "cli/entry.h"
#include "cli/verbs.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_with(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

static void offer(struct completion *completion, const char *name, const char *ending) {
  if (!starts_with(name, completion->word)) return;
  struct buffer candidate = {0};
  buffer_add(&candidate, name);
  buffer_add(&candidate, ending);
  strings_add(&completion->candidates, candidate.bytes, candidate.length);
  buffer_free(&candidate);
}

static void offer_entry(void *completion, const struct gamec_name *entry) {
  offer(completion, entry->name, "");
}

static void offer_paths(struct completion *completion, const char *path) {
  const char *slash = strrchr(path, '/');
  completion->word = slash ? slash + 1 : path;
  char *parent = allocated(strndup(path, (size_t)(completion->word - path)));
  DIR *folder = opendir(*parent ? parent : ".");
  free(parent);
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    struct stat status;
    if (entry->d_name[0] == '.' && completion->word[0] != '.') continue;
    bool is_folder = !fstatat(dirfd(folder), entry->d_name, &status, 0) && S_ISDIR(status.st_mode);
    offer(completion, entry->d_name, is_folder ? "/" : "");
  }
  closedir(folder);
}

/* The path that the line ends in, or NULL. */
static const char *path_in(const char *line) {
  const char *argument;
  const struct directive *directive = directive_in(line, &argument);
  if (directive) return directive->takes_path && argument[-1] == ' ' ? argument : NULL;
  const char *quote = strchr(line, '"');
  return starts_with(line, "import") && quote && !strchr(quote + 1, '"') ? quote + 1 : NULL;
}

static void offer_words(struct completion *completion, struct gamec_workspace *workspace,
                        const char *line) {
  const char *word = line + strlen(line);
  while (word > line && is_word_byte(word[-1])) word--;
  completion->word = word;
  if (word == line + 1 && *line == ':') {
    for (const struct directive *directive = directives; directive->name; directive++)
      offer(completion, directive->name, "");
    return;
  }
  completion->indents = !*word;
  if (completion->indents) return;
  for (const struct verb *verb = verbs; verb->name && word == line; verb++)
    offer(completion, verb->name, "");
  gamec_visit_names(workspace, offer_entry, completion);
}

static int compare_strings(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void find_addition(struct completion *completion) {
  char **items = completion->candidates.items;
  qsort(items, completion->candidates.count, sizeof *items, compare_strings);
  size_t count = 1;
  for (size_t at = 1; at < completion->candidates.count; at++)
    if (strcmp(items[at], items[count - 1]) != 0)
      items[count++] = items[at];
    else
      free(items[at]);
  completion->candidates.count = count;
  size_t typed = strlen(completion->word);
  size_t shared = typed;
  while (items[0][shared] && items[0][shared] == items[count - 1][shared]) shared++;
  while (shared && (items[0][shared] & 0xc0) == 0x80) shared--; /* to a whole character */
  if (shared > typed) buffer_add_bytes(&completion->addition, items[0] + typed, shared - typed);
}

void completion_find(struct completion *completion, struct gamec_workspace *workspace,
                     const char *line, size_t length) {
  *completion = (struct completion){0};
  buffer_add_bytes(&completion->line, line, length);
  line = completion->line.bytes + strspn(completion->line.bytes, " ");
  const char *path = path_in(line);
  if (path)
    offer_paths(completion, path);
  else
    offer_words(completion, workspace, line);
  if (completion->candidates.count) find_addition(completion);
}

void completion_free(struct completion *completion) {
  strings_free(&completion->candidates);
  buffer_free(&completion->addition);
  buffer_free(&completion->line);
}
