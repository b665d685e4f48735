#include "cli/console.h"

#include "cli/editor.h"
#include "cli/signals.h"
#include "cli/suspension.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Roughly what a queued line takes beside its bytes. */
enum { LINE_OVERHEAD = 48 };

struct console {
  struct session *session;
  bool interactive, started;
  enum gamec_status failure; /* that has ended the input */
  struct editor *editor;     /* or NULL */
  const char *prompt;        /* of the line that is being read */
  struct strings lines;
  size_t dropped; /* the queue starts after this many of `lines` */
  size_t queued_bytes;
  struct buffer line; /* that is being read */
  struct buffer answer;
  struct keyboard keyboard;
};

static void show_prompt(struct console *console) {
  if (console->interactive) stream_string(&console->session->errors, console->prompt);
  stream_flush(&console->session->errors);
}

static void prompt_after_suspension(void *data) {
  struct console *console = data;
  if (suspension_is_due() && suspension_serve()) show_prompt(console);
}

void console_open(struct session *session) {
  if (session->console) return;
  struct console *console = session->console = allocated(calloc(1, sizeof *console));
  console->session = session;
  console->interactive = isatty(STDIN_FILENO);
  console->keyboard.on_waking = prompt_after_suspension;
  console->keyboard.data = console;
  if (console->interactive && session->errors.terminal)
    console->editor = editor_new(session, &console->keyboard);
}

void console_free(struct console *console) {
  if (!console) return;
  console_discard(console);
  editor_free(console->editor);
  free(console->lines.items);
  buffer_free(&console->line);
  buffer_free(&console->answer);
  free(console);
}

bool console_is_interactive(const struct console *console) { return console->interactive; }

enum gamec_status console_status(struct console *console) {
  return signals_interrupted() ? session_poll(console->session) : console->failure;
}

static bool is_arriving(struct console *console) {
  /* The editor gathers by itself, while the terminal is in its mode. */
  if (!console->editor && keyboard_peek(&console->keyboard) < 0)
    keyboard_gather(&console->keyboard);
  return keyboard_peek(&console->keyboard) >= 0;
}

static bool ends_line(int byte) { return byte == '\n' || byte == '\r'; }

/* False, with a failure, once input that never ends has filled its share of the memory. */
static bool has_room(struct console *console) {
  struct session *session = console->session;
  size_t limit = gamec_memory(session->workspace).limit;
  if (console->queued_bytes + console->line.length < limit / 2) return true;
  complain(&session->complaint, "",
           "the memory limit of %.4g MB was reached; --max-memory raises it",
           (double)limit / (1 << 20));
  console->failure = GAMEC_LIMIT;
  return false;
}

static bool read_plainly(struct console *console) {
  show_prompt(console);
  int byte = KEYBOARD_END;
  while (has_room(console) && (byte = keyboard_take(&console->keyboard)) >= 0 && !ends_line(byte))
    buffer_add_bytes(&console->line, &(char){(char)byte}, 1);
  if (byte == '\r' && is_arriving(console) && keyboard_peek(&console->keyboard) == '\n')
    keyboard_take(&console->keyboard);
  return byte >= 0 || console->line.length;
}

static bool read_typed(struct console *console) {
  suspension_hold();
  bool read = console->editor ? editor_read(console->editor, console->prompt, &console->line)
                              : read_plainly(console);
  suspension_release();
  return read;
}

static void enqueue(struct console *console, const char *text, size_t length) {
  static const char mark[] = "\xef\xbb\xbf";
  if (!strncmp(text, mark, strlen(mark))) text += strlen(mark), length -= strlen(mark);
  char *line = strings_add(&console->lines, text, length);
  console->queued_bytes += length + LINE_OVERHEAD;
  /* A zero byte would cut the line short unseen; its stand-in is an error wherever it matters. */
  for (size_t at = 0; at < length; at++)
    if (!line[at]) line[at] = '\032';
}

/* Both orders of UTF-16's byte-order mark start with a byte that UTF-8 never has. */
static bool starts_in_utf16(struct console *console) {
  if (console->interactive || console->started) return false;
  console->started = true;
  int first = keyboard_await(&console->keyboard);
  return first == 0xfe || first == 0xff;
}

static int take_decoded(void *decoded, const char *bytes, size_t length) {
  buffer_add_bytes(decoded, bytes, length);
  return 0;
}

/* Such input is a saved file and no dialogue, so it is read to its end. */
static bool enqueue_whole_input(struct console *console) {
  for (int byte; has_room(console) && (byte = keyboard_take(&console->keyboard)) >= 0;)
    buffer_add_bytes(&console->line, &(char){(char)byte}, 1);
  if (console_status(console)) return false;
  struct buffer decoded = {0};
  console->failure = gamec_decode(console->session->workspace, "standard input",
                                  console->line.bytes, console->line.length,
                                  &(struct gamec_sink){.write = take_decoded, .data = &decoded});
  buffer_add(&decoded, "\n");
  for (const char *line = decoded.bytes, *end = line + decoded.length; line < end;) {
    const char *line_end = memchr(line, '\n', (size_t)(end - line));
    enqueue(console, line, (size_t)(line_end - line));
    line = line_end + 1;
  }
  buffer_free(&decoded);
  return !console->failure;
}

static bool read_line(struct console *console, const char *prompt) {
  struct session *session = console->session;
  if (!console->failure) console->failure = session_flush(session);
  if (console_status(console)) return false;
  stream_flush(&session->errors);
  buffer_cut(&console->line, 0);
  if (starts_in_utf16(console)) return enqueue_whole_input(console);
  console->prompt = prompt;
  bool read = console->interactive ? read_typed(console) : read_plainly(console);
  if (!read && console->interactive) stream_string(&session->errors, "\n");
  if (!read || console_status(console)) return false;
  enqueue(console, buffer_string(&console->line), console->line.length);
  return true;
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
  for (size_t at = 0; at < count; at++) {
    console->queued_bytes -= strlen(queue[index + at]) + LINE_OVERHEAD;
    free(queue[index + at]);
  }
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
  console->failure = GAMEC_OK;
}

enum gamec_status console_ask(struct session *session, const char *prompt, const char **answer) {
  struct console *console = session->console;
  session_stop_clock(session);
  const char *line = console_line(console, 0, prompt);
  *answer = NULL;
  if (!line) return console_status(console);
  line += strspn(line, " \t");
  size_t length = strlen(line);
  while (length && strchr(" \t", line[length - 1])) length--;
  buffer_set(&console->answer, line);
  buffer_cut(&console->answer, length);
  *answer = console->answer.bytes;
  console_drop(console, 0, 1);
  return session_start_clock(session);
}

bool answer_is(const char *answer, const char *word) {
  return !strcasecmp(answer, word) || (strlen(answer) == 1 && !strncasecmp(answer, word, 1));
}
