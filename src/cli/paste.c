/* Trials are silent. Text that has an error or a warning is added once more, to give it. */
#include "cli/paste.h"

#include "base/order.h"

enum {
  LOOKAHEAD_DEFINITIONS = 100, /* below an entry that are tried, to supply a name that it lacks */
  LONGEST_RUN = 1 << 16
};

struct trial {
  struct repl *repl;
  struct query_list queries;
  VECTOR(const char *) texts; /* of a run */
  VECTOR(size_t) ends;        /* of its entries in the console's queue */
  bool added;
};

static void end_trial(void *data) {
  struct trial *trial = data;
  VECTOR_FREE(trial->repl->session->context, trial->texts);
  VECTOR_FREE(trial->repl->session->context, trial->ends);
}

static void add_text(void *data) {
  struct trial *trial = data;
  trial->queries = program_try_text(trial->repl->session->workspace.program, REPL_ORIGIN,
                                    text_string(&trial->repl->text));
  trial->added = true;
}

static void add_run(void *data) {
  struct trial *trial = data;
  trial->added = program_try_definitions(trial->repl->session->workspace.program, REPL_ORIGIN,
                                         trial->texts.items, trial->texts.count);
}

/* A failure worse than `tolerated` is passed on. */
static bool try_silently(struct trial *trial, void (*add)(void *trial), enum status tolerated) {
  struct session *session = trial->repl->session;
  trial->added = session->muted_a_warning = false;
  session->mutes_warnings = true;
  enum status status = context_try(session->context, add, trial);
  session->mutes_warnings = false;
  if (status > tolerated) context_raise(session->context);
  return trial->added;
}

static void note_text(struct trial *trial, size_t end) {
  struct repl *repl = trial->repl;
  const char *text = arena_string(&repl->arena, text_string(&repl->text), repl->text.length);
  VECTOR_PUSH(repl->session->context, trial->texts, text);
  VECTOR_PUSH(repl->session->context, trial->ends, end);
}

static void set_text(struct text *text, const char *string) {
  text_truncate(text, 0);
  text_append(text, string);
}

/* The REPL's text, and the definitions that have arrived right below it. */
static void gather_run(struct trial *trial) {
  struct repl *repl = trial->repl;
  struct entry entry = {0};
  do {
    note_text(trial, entry.end);
    text_truncate(&repl->text, 0);
  } while (trial->texts.count < repl->run_length &&
           entry_read(repl->session, entry.end, false, &entry, &repl->text) &&
           entry.kind == ENTRY_DEFINITION);
  set_text(&repl->text, trial->texts.items[0]);
}

/* When a file is pasted again, each definition on its own would have all that depends on it checked
   anew. So a run of them is one addition. It is halved until it is sound, and the next may be twice
   as long, which keeps the work on failures within a few times that on the rest. */
static bool add_with_run(struct trial *trial) {
  struct repl *repl = trial->repl;
  if (!repl->run_length) repl->run_length = LONGEST_RUN;
  session_stop_clock(repl->session);
  gather_run(trial);
  /* A limit is for one entry, so a run that meets it has only been too long. */
  for (;; trial->texts.count /= 2) {
    session_start_clock(repl->session);
    if (trial->texts.count == 1 || try_silently(trial, add_run, STATUS_LIMIT)) break;
  }
  size_t count = trial->texts.count;
  repl->run_length = lesser(2 * count, LONGEST_RUN);
  if (count == 1) return false;
  console_drop(repl->session->console, 0, trial->ends.items[count - 1]);
  set_text(&repl->previous, trial->texts.items[count - 1]);
  if (repl->session->muted_a_warning) add_run(trial);
  return true;
}

/* A file may use a name above its definition. So when pasted text fails, it is tried again with
   the definitions that have arrived below it, one more each time. */
static bool add_with_later_definitions(struct trial *trial) {
  struct repl *repl = trial->repl;
  struct entry taken[LOOKAHEAD_DEFINITIONS];
  struct entry entry = {0};
  size_t count = 0;
  while (count < COUNT_OF(taken) && definition_follows(repl->session->console, entry.end)) {
    size_t length = repl->text.length;
    if (!entry_read(repl->session, entry.end, false, &entry, &repl->text)) break;
    if (entry.kind != ENTRY_DEFINITION && entry.kind != ENTRY_STATEMENT) break;
    if (entry.kind == ENTRY_STATEMENT) {
      text_truncate(&repl->text, length);
      continue;
    }
    taken[count++] = entry;
    if (!try_silently(trial, add_text, STATUS_ERROR)) continue;
    while (count--)
      console_drop(repl->session->console, taken[count].first,
                   taken[count].end - taken[count].first);
    return true;
  }
  return false;
}

static void add_entry(struct trial *trial) {
  struct repl *repl = trial->repl;
  size_t length = repl->text.length;
  bool added = try_silently(trial, add_text, STATUS_ERROR) || add_with_later_definitions(trial);
  if (!added) text_truncate(&repl->text, length);
  if (!added || repl->session->muted_a_warning)
    trial->queries =
        program_add_text(repl->session->workspace.program, REPL_ORIGIN, text_string(&repl->text));
}

struct query_list paste_add(struct repl *repl, const struct entry *entry) {
  struct trial trial = {.repl = repl};
  struct cleanup cleanup;
  cleanup_push(repl->session->context, &cleanup, end_trial, &trial);
  if (entry->kind != ENTRY_DEFINITION || !add_with_run(&trial)) add_entry(&trial);
  cleanup_finish(repl->session->context);
  return trial.queries;
}
