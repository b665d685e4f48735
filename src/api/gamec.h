/* libgamec solves impartial games that are written as text. docs/library.md is the guide.

   The library never exits, prints, installs a signal handler or jumps over a frame of its caller's:
   a call that fails returns a status, and leaves its workspace usable.

   Workspaces share nothing, so each may run on a thread of its own. One workspace takes one call at
   a time, but for `gamec_cancel`. The work is done on a thread with a large stack while the caller
   waits, and callbacks run there. A callback must return, and may not use its workspace, except
   through the functions that are marked "(any time)".

   Text is UTF-8. What a callback is given is valid until it returns. */
#ifndef GAMEC_H
#define GAMEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct gamec_workspace; /* definitions, and all that has been solved of them */
struct gamec_query;     /* a checked question; it lives as long as its workspace */
struct gamec_match;     /* a position that moves are made in */

/* These are also the exit codes of the command. After a failure, `gamec_error` gives the cause. */
enum gamec_status {
  GAMEC_OK = 0,
  GAMEC_ASSERTION = 1, /* an `assert` has a counterexample */
  GAMEC_ERROR = 2,     /* a mistake in the program, or a failed read or write */
  GAMEC_LIMIT = 3,     /* of memory, time, depth or size */
  GAMEC_BUSY = 4,      /* a callback called its own workspace; nothing was done or recorded */
  GAMEC_CANCELLED = 130
};

const char *gamec_version(void);

/* ---- Sinks: where text goes ---- */

struct gamec_sink {
  /* Takes all the bytes and returns 0, or returns an errno, which fails the call. */
  int (*write)(void *data, const char *bytes, size_t length);
  void *data;
  const char *name; /* for the error of a failed write; it may be NULL */
  bool colour;      /* with ANSI escape codes */
  bool by_line;     /* each line is passed on as soon as it is whole */
  size_t columns;   /* that tables and plots must fit; 0 if there is no edge */
};

enum gamec_format {
  GAMEC_TEXT,
  GAMEC_CSV, /* these four change only tables */
  GAMEC_MARKDOWN,
  GAMEC_BFILE,
  GAMEC_C,
  GAMEC_JSON /* one object on one line for each result */
};

/* Writes text with control characters and invalid bytes spelt out, so that it cannot drive a
   terminal. Gives its width in columns. With no sink it only measures. */
size_t gamec_write_escaped(const struct gamec_sink *sink, const char *text);

/* ---- Diagnostics ---- */

/* Lines and columns count from 1, and columns count characters. The offset counts bytes from 0, in
   the text as UTF-8 with "\n" line ends and no byte-order mark. */
struct gamec_place {
  size_t line, column, offset;
};

struct gamec_diagnostic {
  bool is_warning;
  const char *message;
  const char *hint;              /* a few words for beside the caret, or "" */
  const char *notes;             /* lines that each end in "\n", or "" */
  const char *file;              /* NULL if there is no place; then the rest is zero */
  struct gamec_place start, end; /* the end is just past the last character */
  const char *source;            /* the whole text of the file */
  size_t source_length;
};

/* Error number `index`, from 0, of the last call that returned a status; false past the last. Its
   texts are valid until the next such call. */
bool gamec_error(const struct gamec_workspace *workspace, size_t index,
                 struct gamec_diagnostic *error);

/* As JSON, or else with its source line and a caret. False if the sink refused. */
bool gamec_write_diagnostic(const struct gamec_sink *sink, enum gamec_format format,
                            const struct gamec_diagnostic *diagnostic);

/* ---- Workspaces ---- */

enum gamec_native { GAMEC_NATIVE_WHEN_HOT, GAMEC_NATIVE_NEVER, GAMEC_NATIVE_ALWAYS };

struct gamec_progress {
  const char *unit;     /* such as "heaps"; NULL when there is nothing to count */
  uint64_t done, total; /* the total is 0 when it is not known */
};

/* Zero is the default of each. Strings are not copied, and must last while they are set. */
struct gamec_settings {
  size_t memory_limit;      /* bytes; by default, half of the machine's */
  unsigned threads;         /* by default, one for each core */
  enum gamec_native native; /* when to call a C compiler */
  bool plain;               /* mex by the definition, with no theorem or optimisation */
  bool check_reduce;        /* in every state, and not only in a sample */
  uint64_t without;         /* bit n switches off `gamec_optimisation(n)` */
  bool shows_c;             /* `gamec_write_stats` also gives the C that was compiled */

  /* What input() reads, once: the text, else the file ("-" is standard input). With neither it
     fails, with the message `no_input` if there is one. */
  const char *input_text, *input_path, *no_input;

  void (*on_warning)(void *listener, const struct gamec_diagnostic *warning);
  /* Called ten times a second, once the clock has run for a second. */
  void (*on_progress)(void *listener, const struct gamec_progress *progress);
  void *listener;
};

/* Empty, with the default settings. NULL if there is no memory. */
struct gamec_workspace *gamec_open(void);

/* Its matches must have been ended. It may be NULL. */
void gamec_close(struct gamec_workspace *workspace);

/* Replaces all the settings, stops the clock, and forgets what has been solved. */
enum gamec_status gamec_configure(struct gamec_workspace *workspace,
                                  const struct gamec_settings *settings);

/* Frees what has been solved, and keeps the definitions. */
enum gamec_status gamec_forget(struct gamec_workspace *workspace);

/* The name of an optimisation, from number 0; NULL past the last. */
const char *gamec_optimisation(size_t index);

/* Runs `body` on the workspace's thread, and gives its status. The body may use the workspace
   freely, and its calls start no thread: this is for a client that makes very many. */
enum gamec_status gamec_call(struct gamec_workspace *workspace,
                             enum gamec_status (*body)(void *data), void *data);

/* ---- Limits ---- */

/* Starts timing a job afresh. After `timeout` seconds, unless that is 0, work fails with
   GAMEC_LIMIT until the clock is started again or stopped. */
enum gamec_status gamec_start_clock(struct gamec_workspace *workspace, double timeout);
void gamec_stop_clock(struct gamec_workspace *workspace);

/* Makes the work that is under way, and all later work, fail with GAMEC_CANCELLED, until
   `gamec_resume`. Any thread or signal handler may call it. (any time) */
void gamec_cancel(struct gamec_workspace *workspace);
void gamec_resume(struct gamec_workspace *workspace);

/* GAMEC_CANCELLED or GAMEC_LIMIT if work should stop, for a sink that may wait long. (any time) */
enum gamec_status gamec_stop_due(const struct gamec_workspace *workspace);

struct gamec_memory {
  size_t used, peak, limit; /* bytes */
};

struct gamec_memory gamec_memory(const struct gamec_workspace *workspace); /* (any time) */

/* Lines on the methods used and the states solved. No limit keeps them back. */
enum gamec_status gamec_write_stats(struct gamec_workspace *workspace,
                                    const struct gamec_sink *sink);

/* ---- Loading ----
   A load adds definitions, in place of any with the same names, and runs no query. One that fails
   changes nothing, and has an error for each mistake. Errors call a text by its `name`. */

/* An expression to replace that of a top-level `let`. */
struct gamec_override {
  const char *name, *text;
};

/* The path "-" is standard input. A file that was loaded before loses its old definitions. */
enum gamec_status gamec_load_file(struct gamec_workspace *workspace, const char *path,
                                  const struct gamec_override *overrides, size_t override_count);
enum gamec_status gamec_load_text(struct gamec_workspace *workspace, const char *name,
                                  const char *text);

/* Shows the bundled games to all that is loaded or compiled later. */
enum gamec_status gamec_load_classics(struct gamec_workspace *workspace);

/* Query number `index` of the last file or text that was loaded; NULL past the last. */
const struct gamec_query *gamec_loaded_query(const struct gamec_workspace *workspace, size_t index);

/* The path of each file that has been read, imported or not; NULL past the last. */
const char *gamec_loaded_file(const struct gamec_workspace *workspace, size_t index);

/* Gives the warnings that would wait until a loaded game is first used. It solves nothing. */
enum gamec_status gamec_review(struct gamec_workspace *workspace);

/* ---- Queries ---- */

enum gamec_verb {
  GAMEC_SOLVE,
  GAMEC_TABLE,
  GAMEC_PATTERN,
  GAMEC_PRINT,
  GAMEC_ASSERT,
  GAMEC_NO_VERB /* `solve` for one position, and else `print` */
};

/* Checks the query "VERB TEXT". */
enum gamec_status gamec_compile(struct gamec_workspace *workspace, enum gamec_verb verb,
                                const char *name, const char *text,
                                const struct gamec_query **query);

/* Where results go, and in what form. Those that came before a failure stay valid. */
struct gamec_report {
  struct gamec_sink sink;
  enum gamec_format format;
  size_t most_moves; /* that `solve` lists for each position */
  const char *path;  /* or NULL: a file for a plot or graph, whose ending chooses the form */
  /* Or NULL: counts the tables that share a sink, which then get an empty line between them, and
     in C different names. */
  size_t *table_count;
};

/* These write what the command would. The first takes any query, `gamec_plot` a GAMEC_TABLE, and
   the others a GAMEC_SOLVE. */
enum gamec_status gamec_run(struct gamec_workspace *workspace, const struct gamec_query *query,
                            const struct gamec_report *report);
enum gamec_status gamec_explain(struct gamec_workspace *workspace, const struct gamec_query *query,
                                const struct gamec_report *report);
enum gamec_status gamec_plot(struct gamec_workspace *workspace, const struct gamec_query *query,
                             const struct gamec_report *report);
enum gamec_status gamec_graph(struct gamec_workspace *workspace, const struct gamec_query *query,
                              const struct gamec_report *report);

/* ---- Results as data. A visitor returns false to end the visit, which is no failure. ---- */

/* For the player to move. */
enum gamec_outcome { GAMEC_LOSS, GAMEC_WIN, GAMEC_DRAW };

struct gamec_move {
  size_t component;      /* of the sum, from 0 */
  const char *label;     /* or NULL */
  const char *from, *to; /* that component, and what replaces it */
  const char *caption;   /* in a match, a line for a menu; else NULL */
};

struct gamec_moves {
  size_t count;
  const struct gamec_move *items;
  bool more; /* the list was cut short */
};

struct gamec_solution {
  const char *position;
  enum gamec_outcome outcome;
  bool has_value; /* not under misère play, nor where the value is not finite */
  int64_t value;  /* Sprague-Grundy */
  struct gamec_moves winning_moves;
};

/* Visits the solution of each position of a GAMEC_SOLVE query. */
enum gamec_status gamec_solve(struct gamec_workspace *workspace, const struct gamec_query *query,
                              size_t most_moves,
                              bool (*visit)(void *data, const struct gamec_solution *solution),
                              void *data);

struct gamec_cell {
  const char *column; /* the variable, or the expression as written */
  const char *text;   /* as `print` shows it */
  bool is_number;     /* an int, a bool, or a position with a finite value */
  int64_t number;
  bool losing; /* it shows that the player to move loses */
};

/* Visits each row of a GAMEC_TABLE query: its `for` variables, then its expressions. */
enum gamec_status
gamec_rows(struct gamec_workspace *workspace, const struct gamec_query *query,
           bool (*visit)(void *data, const struct gamec_cell *cells, size_t count), void *data);

/* ---- Matches. Moves are valid until the next move, undo or end of their match. ---- */

#define GAMEC_EVERY_COMPONENT SIZE_MAX

/* From the one position of a GAMEC_SOLVE query, which is solved first. */
enum gamec_status gamec_start_match(struct gamec_workspace *workspace,
                                    const struct gamec_query *query, struct gamec_match **match);
void gamec_end_match(struct gamec_match *match); /* it may be NULL */

struct gamec_standing {
  bool misere;
  bool stopped; /* by a `stop all` */
  enum gamec_outcome outcome;
};

enum gamec_status gamec_standing(struct gamec_match *match, struct gamec_standing *standing);

/* The position with its boards drawn; and who wins from it, and why. */
enum gamec_status gamec_write_position(struct gamec_match *match, const struct gamec_sink *sink);
enum gamec_status gamec_write_reasons(struct gamec_match *match, const struct gamec_sink *sink);

/* A page of the moves in a component, in rule order, after the first `skipped`. */
enum gamec_status gamec_list_moves(struct gamec_match *match, size_t component, uint64_t skipped,
                                   struct gamec_moves *moves);

/* The moves that a label, a target, "FROM -> TO" or "LABEL: FROM -> TO" stands for. */
enum gamec_status gamec_find_moves(struct gamec_match *match, const char *name,
                                   struct gamec_moves *moves);

/* One that wins, else one that draws, else any; none only if there is no move. */
enum gamec_status gamec_best_move(struct gamec_match *match, struct gamec_moves *moves);

/* The move must be one of the items that the last three gave, and not a copy. */
enum gamec_status gamec_make_move(struct gamec_match *match, const struct gamec_move *move);
enum gamec_status gamec_undo_move(struct gamec_match *match);

/* ---- For editors and read-eval-print loops ---- */

enum gamec_name_kind { GAMEC_KEYWORD, GAMEC_BUILTIN, GAMEC_CONSTANT, GAMEC_FUNCTION, GAMEC_GAME };

struct gamec_name {
  enum gamec_name_kind kind;
  const char *name;
  const char *signature; /* as in "game nim(n: nat)" */
  const char *help;      /* one line, perhaps empty; of a definition, the comment above it */
};

/* Visits the names that a query can use: loaded ones, imported ones, then the language's own. */
enum gamec_status gamec_visit_names(struct gamec_workspace *workspace,
                                    void (*visit)(void *data, const struct gamec_name *name),
                                    void *data);

/* How many slips of the keys lie between two words; SIZE_MAX unless one could be a misspelling of
   the other. */
size_t gamec_spelling_distance(const char *word, const char *other);

/* The types of a query's expressions, with commas between. */
enum gamec_status gamec_write_types(struct gamec_workspace *workspace,
                                    const struct gamec_query *query, const struct gamec_sink *sink);

/* The loaded definitions, as a file that runs. A file is replaced whole or not at all. */
enum gamec_status gamec_write_definitions(struct gamec_workspace *workspace,
                                          const struct gamec_sink *sink);
enum gamec_status gamec_save_definitions(struct gamec_workspace *workspace, const char *path);

/* Writes the bytes of a file as the loader reads them: as UTF-8 with "\n" line ends. */
enum gamec_status gamec_decode(struct gamec_workspace *workspace, const char *name,
                               const char *bytes, size_t length, const struct gamec_sink *sink);

enum gamec_text_kind {
  GAMEC_BLANK,      /* only blanks and comments */
  GAMEC_UNFINISHED, /* no mistake so far, but it cannot end here */
  GAMEC_STATEMENTS, /* for `gamec_load_text` */
  GAMEC_EXPRESSIONS /* for `gamec_compile` with GAMEC_NO_VERB */
};

enum gamec_status gamec_classify(struct gamec_workspace *workspace, const char *text,
                                 enum gamec_text_kind *kind);

/* `*length` bytes of the text are known to be unfinished. It is raised as far as the text is
   unfinished at every line end, in one pass. */
enum gamec_status gamec_extend_unfinished(struct gamec_workspace *workspace, const char *text,
                                          size_t *length);

/* Whether a line can only go on with the statement above it, as a clause does. */
bool gamec_line_continues(const char *line);

/* As `gamec_load_text`, for when errors will not be shown, and so need no advice. Several texts are
   loaded as one, and then none may hold a query. */
enum gamec_status gamec_try_texts(struct gamec_workspace *workspace, const char *name,
                                  const char *const *texts, size_t count);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
