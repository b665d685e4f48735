#include "cli/entry.h"

#include "cli/directives.h"

#include <ctype.h>
#include <string.h>

struct reader {
  struct console *console;
  struct gamec_workspace *workspace;
  struct entry *entry;
  struct buffer *text;
  size_t start; /* of the entry in the text */
};

bool is_word_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80; }

static size_t indent_of(const char *line) { return strspn(line, " \t"); }
static const char *content_of(const char *line) { return line + indent_of(line); }
static bool is_empty(const char *line) { return !*content_of(line) || *content_of(line) == '#'; }

static bool starts_with_word(const char *line, const char *word) {
  line = content_of(line);
  return !strncmp(line, word, strlen(word)) && !is_word_byte(line[strlen(word)]);
}

static bool is_directive(const char *line) { return directive_in(line, &(const char *){NULL}); }

static bool is_definition(const char *line) {
  static const char *const keywords[] = {"game", "loopy", "def", "let", "import"};
  for (size_t at = 0; at < COUNT_OF(keywords); at++)
    if (starts_with_word(line, keywords[at])) return true;
  return false;
}

/* These verbs are not reserved words, so `graph[0]` and `graph + 1` are still expressions. */
static const struct verb *verb_in(const char *line) {
  line = content_of(line);
  size_t length = strcspn(line, " \t");
  const struct verb *verb = verb_named(line, length);
  if (!verb || verb == &verbs[verb->reads_as] || !line[length]) return NULL;
  return line_continues(content_of(line + length)) ? NULL : verb;
}

bool line_continues(const char *line) {
  bool could_start =
      strchr("-*{", *line) || starts_with_word(line, "if") || !strncmp(line, "not", 3);
  return !could_start && gamec_line_continues(line);
}

static void take_lines(struct reader *reader, size_t end) {
  for (; reader->entry->end < end; reader->entry->end++) {
    if (reader->text->length) buffer_add(reader->text, "\n");
    buffer_add(reader->text, console_line(reader->console, reader->entry->end, NULL));
  }
}

/* The first line from `index` on that is not empty, if it has arrived. */
static const char *next_filled(struct reader *reader, size_t *index) {
  const char *line;
  while ((line = console_line(reader->console, *index, NULL)) && is_empty(line)) ++*index;
  return line;
}

static void take_arrived(struct reader *reader, size_t indent) {
  const char *line;
  for (size_t next = reader->entry->end; (line = next_filled(reader, &next));) {
    bool closes = strchr(")]}", *content_of(line));
    if (indent_of(line) <= indent && !closes && !line_continues(content_of(line))) return;
    take_lines(reader, ++next);
  }
}

static void take_head(struct reader *reader, size_t head) {
  struct entry *entry = reader->entry;
  const char *line = console_line(reader->console, head, NULL);
  entry->verb = verb_in(line);
  entry->kind = is_definition(line) ? ENTRY_DEFINITION : entry->verb ? ENTRY_VERB : ENTRY_STATEMENT;
  if (*content_of(line) == ':' || is_directive(line)) entry->kind = ENTRY_DIRECTIVE;
  /* The comment above a definition is its help. */
  entry->end = head;
  while (entry->kind == ENTRY_DEFINITION && entry->end > entry->first &&
         *content_of(console_line(reader->console, entry->end - 1, NULL)))
    entry->end--;
  take_lines(reader, head + 1);
  if (entry->verb)
    memset(reader->text->bytes + reader->text->length - strlen(content_of(line)), ' ',
           strlen(entry->verb->name));
}

/* Takes the next line, and those that have arrived below it as far as the entry cannot end. It
   looks at twice as much each time, since to parse it all again for each line would be quadratic.
 */
static enum gamec_status take_unfinished(struct reader *reader) {
  struct entry *entry = reader->entry;
  struct buffer *text = reader->text;
  size_t end = entry->end, length = text->length, known = length - reader->start;
  const char *line;
  while (text->length < length + known &&
         (line = console_line(reader->console, entry->end, NULL)) && !is_directive(line))
    take_lines(reader, entry->end + 1);
  size_t unfinished = known;
  enum gamec_status status =
      gamec_extend_unfinished(reader->workspace, text->bytes + reader->start, &unfinished);
  if (status) return status;
  entry->end = end;
  buffer_cut(text, length);
  do take_lines(reader, entry->end + 1);
  while (text->length < reader->start + unfinished);
  return GAMEC_OK;
}

static enum gamec_status take_rest(struct reader *reader, size_t indent, bool waits) {
  struct entry *entry = reader->entry;
  for (;;) {
    take_arrived(reader, indent);
    enum gamec_text_kind kind;
    enum gamec_status status =
        gamec_classify(reader->workspace, reader->text->bytes + reader->start, &kind);
    if (status) return status;
    if (kind == GAMEC_EXPRESSIONS && entry->kind == ENTRY_STATEMENT) entry->kind = ENTRY_BARE;
    if (kind != GAMEC_UNFINISHED) return GAMEC_OK;
    const char *line =
        console_line(reader->console, entry->end, waits ? CONTINUATION_PROMPT : NULL);
    if (!line || is_directive(line)) return GAMEC_OK;
    if ((status = take_unfinished(reader))) return status;
  }
}

bool definition_follows(struct console *console, size_t index) {
  const char *line;
  for (; index < LOOKAHEAD_LINES && (line = console_line(console, index, NULL)); index++)
    if (is_definition(line)) return true;
  return false;
}

enum gamec_status entry_read(struct session *session, size_t first, bool waits, struct entry *entry,
                             struct buffer *text) {
  struct reader reader = {session->console, session->workspace, entry, text, text->length};
  entry->kind = ENTRY_END;
  if (!console_line(reader.console, first, waits ? PROMPT : NULL) || console_status(reader.console))
    return console_status(reader.console);
  /* A paste is shown whole, before any of its results. */
  if (console_is_interactive(reader.console)) console_line(reader.console, SIZE_MAX, NULL);
  size_t head = first;
  const char *line = next_filled(&reader, &head);
  *entry = (struct entry){ENTRY_NOTHING, first, head, NULL};
  if (line) take_head(&reader, head);
  enum gamec_status status = console_status(reader.console);
  if (!status && line && entry->kind != ENTRY_DIRECTIVE)
    status = take_rest(&reader, indent_of(line), waits);
  return status ? status : console_status(reader.console);
}
