/* Trials are silent. Text that has an error or a warning is loaded once more, to give it. */
#include "cli/paste.h"

#include <stdlib.h>

enum {
  LOOKAHEAD_DEFINITIONS = 100, /* below an entry that are tried, to supply a name that it lacks */
  LONGEST_RUN = 1 << 16
};

/* Definitions that follow one another. */
struct run {
  struct strings texts;
  size_t *ends; /* of their entries in the console's queue */
};

static enum gamec_status try_silently(struct session *session, char *const *texts, size_t count) {
  session->muted_a_warning = false;
  session->mutes_warnings = true;
  enum gamec_status status =
      gamec_try_texts(session->workspace, REPL_ORIGIN, (const char *const *)texts, count);
  session->mutes_warnings = false;
  return status;
}

/* The REPL's text, and the definitions that have arrived right below it. */
static enum gamec_status gather_run(struct repl *repl, struct run *run) {
  struct entry entry = {.kind = ENTRY_DEFINITION};
  enum gamec_status status = GAMEC_OK;
  while (!status && entry.kind == ENTRY_DEFINITION) {
    run->ends[run->texts.count] = entry.end;
    strings_add(&run->texts, repl->text.bytes, repl->text.length);
    if (run->texts.count == repl->run_length) break;
    buffer_cut(&repl->text, 0);
    status = entry_read(repl->session, entry.end, false, &entry, &repl->text);
  }
  buffer_set(&repl->text, run->texts.items[0]);
  return status;
}

/* Halves the run until it loads, or until `*count` is 1 and nothing has. A limit is for one entry,
   so a run that meets it has only been too long. */
static enum gamec_status load_longest(struct session *session, const struct run *run,
                                      size_t *count) {
  for (*count = run->texts.count;; *count /= 2) {
    enum gamec_status status = session_start_clock(session);
    if (status || *count == 1) return status;
    status = try_silently(session, run->texts.items, *count);
    if (!status && session->muted_a_warning)
      return gamec_try_texts(session->workspace, REPL_ORIGIN, (const char *const *)run->texts.items,
                             *count);
    if (!status || status == GAMEC_CANCELLED) return status;
  }
}

/* When a file is pasted again, each definition on its own would have all that depends on it checked
   anew. So a run of them is one load. The next run may be twice as long as what loaded, which keeps
   the work on failures within a few times that on the rest. */
static enum gamec_status load_with_run(struct repl *repl, bool *loaded) {
  if (!repl->run_length) repl->run_length = LONGEST_RUN;
  struct run run = {.ends = allocated(malloc(repl->run_length * sizeof *run.ends))};
  size_t count = 1;
  session_stop_clock(repl->session);
  enum gamec_status status = gather_run(repl, &run);
  if (!status) status = load_longest(repl->session, &run, &count);
  repl->run_length = 2 * count < LONGEST_RUN ? 2 * count : LONGEST_RUN;
  *loaded = !status && count > 1;
  if (*loaded) {
    console_drop(repl->session->console, 0, run.ends[count - 1]);
    buffer_set(&repl->previous, run.texts.items[count - 1]);
  }
  strings_free(&run.texts);
  free(run.ends);
  return status;
}

/* A file may use a name above its definition. So when pasted text fails, it is tried again with
   the definitions that have arrived below it, one more each time. */
static enum gamec_status load_with_later_definitions(struct repl *repl) {
  struct session *session = repl->session;
  struct entry taken[LOOKAHEAD_DEFINITIONS];
  struct entry entry = {0};
  size_t count = 0;
  enum gamec_status status = GAMEC_ERROR;
  while (status == GAMEC_ERROR && count < COUNT_OF(taken) &&
         definition_follows(session->console, entry.end)) {
    size_t length = repl->text.length;
    enum gamec_status reading = entry_read(session, entry.end, false, &entry, &repl->text);
    if (reading) return reading;
    if (entry.kind == ENTRY_STATEMENT) {
      buffer_cut(&repl->text, length);
      continue;
    }
    if (entry.kind != ENTRY_DEFINITION) break;
    taken[count++] = entry;
    status = try_silently(session, &repl->text.bytes, 1);
  }
  while (!status && count--)
    console_drop(session->console, taken[count].first, taken[count].end - taken[count].first);
  return status;
}

static enum gamec_status load_entry(struct repl *repl) {
  struct session *session = repl->session;
  size_t length = repl->text.length;
  enum gamec_status status = try_silently(session, &repl->text.bytes, 1);
  if (status == GAMEC_ERROR) status = load_with_later_definitions(repl);
  if (status == GAMEC_ERROR) buffer_cut(&repl->text, length);
  if (status == GAMEC_ERROR || (!status && session->muted_a_warning))
    status = gamec_load_text(session->workspace, REPL_ORIGIN, repl->text.bytes);
  return status;
}

enum gamec_status paste_run(struct repl *repl, const struct entry *entry) {
  bool loaded = false;
  enum gamec_status status =
      entry->kind == ENTRY_DEFINITION ? load_with_run(repl, &loaded) : GAMEC_OK;
  if (!status && !loaded) status = load_entry(repl);
  return status ? status : run_loaded_queries(repl->session);
}
