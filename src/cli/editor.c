#include "cli/editor.h"

#include "config.h"

#ifdef HAVE_LIBEDIT

#include "cli/completion.h"
#include "cli/console.h"
#include "cli/history.h"
#include "cli/suspension.h"

#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

struct editor {
  struct session *session;
  struct keyboard *keyboard;
  EditLine *line;
  History *history;
  History *unsaved; /* the lines that are not yet in the file */
  const char *prompt;
  struct completion completion;
};

static struct editor *editor_of(EditLine *line) {
  struct editor *editor = NULL;
  el_get(line, EL_CLIENTDATA, &editor);
  return editor;
}

static const char *give_prompt(EditLine *line) { return editor_of(line)->prompt; }

static int give_character(EditLine *line, wchar_t *character) {
  struct editor *editor = editor_of(line);
  mbstate_t state = {0};
  for (size_t size = (size_t)-2; size == (size_t)-2;) {
    int byte = keyboard_take(editor->keyboard);
    if (byte < 0) return byte == KEYBOARD_END ? 0 : -1;
    size = mbrtowc(character, &(char){(char)byte}, 1, &state);
    if (size == (size_t)-1) *character = 0xfffd;
  }
  if (*character != '\n' && *character != '\r') return 1;
  /* The rest of a paste is taken in now, before the terminal goes back to echoing. */
  keyboard_gather(editor->keyboard);
  return 1;
}

static void list_candidates(struct editor *editor) {
  enum { MOST_LISTED = 200 };
  const struct completion *completion = &editor->completion;
  struct stream *output = &editor->session->errors;
  size_t width = stream_width(output);
  for (size_t at = 0, column = width; at < completion->candidates.count && at < MOST_LISTED; at++) {
    const char *candidate = completion->candidates.items[at];
    size_t needed = gamec_write_escaped(NULL, candidate) + 2;
    bool fits = needed < width - column;
    stream_string(output, fits ? "  " : "\n");
    stream_escaped(output, candidate);
    column = fits ? column + needed : needed < width ? needed : width;
  }
  stream_string(output, "\n");
}

/* A Tab in pasted text is a blank, unless it plainly asks for the rest of a word. */
static bool is_blank_tab(const struct editor *editor) {
  const struct completion *completion = &editor->completion;
  int next = keyboard_peek(editor->keyboard);
  if (next < 0) return completion->indents;
  return completion->candidates.count != 1 || !completion->addition.length || strchr("#= \t", next);
}

static unsigned char on_tab(EditLine *line, int key) {
  (void)key;
  struct editor *editor = editor_of(line);
  const LineInfo *typed = el_line(line);
  struct completion *completion = &editor->completion;
  completion_find(completion, editor->session->workspace, typed->buffer,
                  (size_t)(typed->cursor - typed->buffer));
  const char *addition = is_blank_tab(editor) ? "  " : buffer_string(&completion->addition);
  unsigned char action = CC_ERROR;
  if (*addition) {
    if (!el_insertstr(line, addition)) action = CC_REFRESH;
  } else if (completion->candidates.count > 1) {
    list_candidates(editor);
    action = CC_REDISPLAY;
  }
  completion_free(completion);
  return action;
}

/* A shell takes the terminal as it finds it, and hands it back in a mode of its own. */
static void follow_suspension(void *data) {
  struct editor *editor = data;
  if (!suspension_is_due()) return;
  el_set(editor->line, EL_PREP_TERM, 0);
  if (!suspension_serve()) return;
  el_resize(editor->line);
  el_set(editor->line, EL_PREP_TERM, 1);
  el_set(editor->line, EL_REFRESH);
}

/* Programs are UTF-8, whatever the locale says. */
static void choose_locale(void) {
  if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
    setlocale(LC_CTYPE, "C.UTF-8");
}

static void configure(struct editor *editor) {
  history_load(editor->history);
  editor->keyboard->on_waking = follow_suspension;
  editor->keyboard->data = editor;
  el_set(editor->line, EL_CLIENTDATA, editor);
  el_set(editor->line, EL_EDITOR, "emacs");
  el_set(editor->line, EL_PROMPT, give_prompt);
  el_set(editor->line, EL_GETCFN, give_character);
  el_set(editor->line, EL_HIST, history, editor->history);
  /* The narrow form of this call leaks its copies of the strings. */
  el_wset(editor->line, EL_ADDFN, L"complete", L"Complete a word", on_tab);
  el_set(editor->line, EL_BIND, "^I", "complete", NULL);
  el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
  el_set(editor->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
  el_set(editor->line, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
  el_source(editor->line, NULL);
}

struct editor *editor_new(struct session *session, struct keyboard *keyboard) {
  struct editor *editor = allocated(calloc(1, sizeof *editor));
  choose_locale();
  editor->session = session;
  editor->keyboard = keyboard;
  editor->history = history_new();
  editor->unsaved = history_new();
  editor->line = el_init("gamec", stdin, stderr, stderr);
  if (editor->history && editor->unsaved && editor->line) {
    configure(editor);
    return editor;
  }
  editor_free(editor);
  return NULL;
}

void editor_free(struct editor *editor) {
  if (!editor) return;
  if (editor->unsaved) history_save(editor->unsaved);
  if (editor->unsaved) history_end(editor->unsaved);
  /* This sets the terminal's mode, which would stop a job that is killed in the background. */
  if (editor->line && !suspension_in_background()) el_end(editor->line);
  if (editor->history) history_end(editor->history);
  free(editor);
}

/* What `play` asks and what it is told is not worth recalling. */
static void remember(struct editor *editor, const char *line) {
  HistEvent event;
  bool is_statement =
      !strcmp(editor->prompt, PROMPT) || !strcmp(editor->prompt, CONTINUATION_PROMPT);
  if (is_statement && line[strspn(line, " \t")]) {
    history(editor->history, &event, H_ENTER, line);
    history(editor->unsaved, &event, H_ENTER, line);
  }
  if (keyboard_peek(editor->keyboard) < 0) history_save(editor->unsaved);
}

bool editor_read(struct editor *editor, const char *prompt, struct buffer *line) {
  int count = 0;
  editor->prompt = prompt;
  el_resize(editor->line);
  /* Left to itself, libedit shows the prompt first, and the terminal may act on an early key. */
  el_set(editor->line, EL_PREP_TERM, 1);
  if (keyboard_has_early_end(editor->keyboard)) {
    el_set(editor->line, EL_PREP_TERM, 0);
    return false;
  }
  const char *typed = el_gets(editor->line, &count);
  if (!typed || count <= 0) return false;
  buffer_add_bytes(line, typed, strcspn(typed, "\n"));
  remember(editor, buffer_string(line));
  return true;
}

#else

struct editor *editor_new(struct session *session, struct keyboard *keyboard) {
  (void)session, (void)keyboard;
  return NULL;
}

void editor_free(struct editor *editor) { (void)editor; }

bool editor_read(struct editor *editor, const char *prompt, struct buffer *line) {
  (void)editor, (void)prompt, (void)line;
  return false;
}

#endif
