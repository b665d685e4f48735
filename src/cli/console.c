#include "cli/console.h"

#include "base/memory.h"
#include "cli/editor.h"
#include "cli/suspension.h"
#include "syntax/decode.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

struct console {
  struct session *session;
  bool interactive, started;
  struct editor *editor; /* or NULL */
  const char *prompt;    /* of the line that is being read */
  VECTOR(char *) lines;
  size_t dropped;   /* the queue starts after this many of `lines` */
  struct text line; /* that is being read */
  struct keyboard keyboard;
};

static void show_prompt(struct console *console) {
  if (console->interactive) output_string(&console->session->errors, console->prompt);
  output_flush(&console->session->errors);
}

static void prompt_after_suspension(void *data) {
  struct console *console = data;
  if (suspension_is_due() && suspension_serve(console->session->context)) show_prompt(console);
}

void console_open(struct session *session) {
  if (session->console) return;
  struct console *console = session->console =
      memory_allocate(session->context, 1, sizeof *console);
  console->session = session;
  console->line.context = session->context;
  console->interactive = isatty(STDIN_FILENO);
  session->workspace.input_conflict = "where commands are typed";
  console->keyboard.on_waking = prompt_after_suspension;
  console->keyboard.data = console;
  if (console->interactive && session->errors.terminal)
    console->editor = editor_new(session, &console->keyboard);
}

void console_free(struct console *console) {
  if (!console) return;
  struct context *context = console->session->context;
  console_discard(console);
  editor_free(console->editor);
  VECTOR_FREE(context, console->lines);
  text_free(&console->line);
  memory_free(context, console);
}

bool console_is_interactive(const struct console *console) { return console->interactive; }

static bool is_arriving(struct console *console) {
  /* The editor gathers by itself, while the terminal is in its mode. */
  if (!console->editor && keyboard_peek(&console->keyboard) < 0)
    keyboard_gather(&console->keyboard);
  return keyboard_peek(&console->keyboard) >= 0;
}

static bool ends_line(int byte) { return byte == '\n' || byte == '\r'; }

static bool read_plainly(struct console *console) {
  struct session *session = console->session;
  show_prompt(console);
  int byte;
  while ((byte = keyboard_take(&console->keyboard, session->context)) >= 0 && !ends_line(byte))
    text_append_bytes(&console->line, &(char){(char)byte}, 1);
  if (byte == '\r' && is_arriving(console) && keyboard_peek(&console->keyboard) == '\n')
    keyboard_take(&console->keyboard, session->context);
  return byte >= 0 || console->line.length;
}

static bool read_typed(struct console *console) {
  struct context *context = console->session->context;
  struct cleanup cleanup;
  suspension_hold();
  cleanup_push(context, &cleanup, suspension_release, NULL);
  bool read = console->editor ? editor_read(console->editor, console->prompt, &console->line)
                              : read_plainly(console);
  cleanup_finish(context);
  return read;
}

static void enqueue(struct console *console, const char *text, size_t length) {
  static const char mark[] = "\xef\xbb\xbf";
  struct context *context = console->session->context;
  if (!strncmp(text, mark, strlen(mark))) text += strlen(mark), length -= strlen(mark);
  VECTOR_RESERVE(context, console->lines, console->lines.count + 1);
  char *line = memory_allocate(context, length + 1, 1);
  /* A zero byte would cut the line short unseen; its stand-in is an error wherever it matters. */
  for (size_t at = 0; at < length; at++) line[at] = (char)(text[at] ? text[at] : '\032');
  console->lines.items[console->lines.count++] = line;
}

/* Both orders of UTF-16's byte-order mark start with a byte that UTF-8 never has. */
static bool starts_in_utf16(struct console *console) {
  if (console->interactive || console->started) return false;
  console->started = true;
  int first = keyboard_await(&console->keyboard, console->session->context);
  return first == 0xfe || first == 0xff;
}

/* Such input is a saved file and no dialogue, so it is read to its end. */
static void enqueue_whole_input(struct console *console) {
  struct context *context = console->session->context;
  struct text decoded = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &decoded);
  for (int byte; (byte = keyboard_take(&console->keyboard, context)) >= 0;)
    text_append_bytes(&console->line, &(char){(char)byte}, 1);
  context_poll(context);
  decode_bytes(&decoded, console->line.bytes, console->line.length, "standard input", NOWHERE);
  text_append(&decoded, "\n");
  for (const char *line = decoded.bytes, *end = line + decoded.length; line < end;) {
    const char *line_end = memchr(line, '\n', (size_t)(end - line));
    enqueue(console, line, (size_t)(line_end - line));
    line = line_end + 1;
  }
  cleanup_finish(context);
}

static bool read_line(struct console *console, const char *prompt) {
  struct session *session = console->session;
  output_flush(&session->results);
  output_flush(&session->errors);
  text_truncate(&console->line, 0);
  if (starts_in_utf16(console)) {
    enqueue_whole_input(console);
    return true;
  }
  console->prompt = prompt;
  bool read = console->interactive ? read_typed(console) : read_plainly(console);
  if (!read && console->interactive) output_end_line(&session->errors);
  context_poll(session->context);
  if (read) enqueue(console, text_string(&console->line), console->line.length);
  return read;
}

const char *console_line(struct console *console, size_t index, const char *prompt) {
  while (index >= console->lines.count - console->dropped) {
    if (!prompt && !is_arriving(console)) return NULL;
    if (!read_line(console, prompt ? prompt : CONTINUATION_PROMPT)) return NULL;
  }
  return console->lines.items[console->dropped + index];
}

/* The gap is closed from the front, since a long paste may lie behind it. */
void console_drop(struct console *console, size_t index, size_t count) {
  if (!count) return;
  char **queue = console->lines.items + console->dropped;
  for (size_t at = 0; at < count; at++) memory_free(console->session->context, queue[index + at]);
  memmove(queue + count, queue, index * sizeof *queue);
  console->dropped += count;
  if (console->dropped < console->lines.count / 2) return;
  console->lines.count -= console->dropped;
  console->dropped = 0;
  memmove(console->lines.items, queue + count, console->lines.count * sizeof *queue);
}

void console_discard(struct console *console) {
  console_drop(console, 0, console->lines.count - console->dropped);
  console->keyboard.start = console->keyboard.end;
}

const char *console_ask(struct session *session, struct arena *arena, const char *prompt) {
  session_stop_clock(session);
  const char *line = console_line(session->console, 0, prompt);
  session_start_clock(session);
  if (!line) return NULL;
  line += strspn(line, " \t");
  size_t length = strlen(line);
  while (length && strchr(" \t", line[length - 1])) length--;
  const char *answer = arena_string(arena, line, length);
  console_drop(session->console, 0, 1);
  return answer;
}

bool answer_is(const char *answer, const char *word) {
  return !strcasecmp(answer, word) || (strlen(answer) == 1 && !strncasecmp(answer, word, 1));
}
